/* Workbooks round hand-written XML. */
#pragma once

#include "engine/files/source.h"

/* A sheet "Notes" of one line, and then "Data" with these rows. Its styles 1 to 4 are a built-in
 * date, a Chinese date, a time and a postcode; its shared strings are `when`, 漢 with a phonetic
 * run, and a<CR>b. */
CwSource *cw_test_xlsx(const char *rows, gboolean from_1904);
/* `tables` are table:table elements. */
CwSource *cw_test_ods(const char *tables);
/* Names and contents by turns, ending with NULL. */
CwSource *cw_test_zip(const char *name, const char *const *parts);
