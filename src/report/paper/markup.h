/* A write-up as text. */
#pragma once

#include "report/paper/write-up.h"

GString *cw_write_up_to_markdown(const CwWriteUp *self);
/* To paste: its table has tabs between the cells. */
char *cw_write_up_to_text(const CwWriteUp *self);
