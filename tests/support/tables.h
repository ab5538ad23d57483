/* Tables from text. */
#pragma once

#include "engine/files/output.h"
#include "engine/table/dataset.h"

CwSource *cw_test_source(const char *text);
/* With guessed options. The table must be readable. */
CwTable *cw_test_table(const char *text);
/* The dataset must be valid. `roles` may be NULL. */
CwDataset *cw_test_dataset(const char *text, const CwRoles *roles);

/* Names and cells as they were understood: "a|b / 1|x / 2|y". */
char *cw_test_describe(const CwTable *table);
/* `header`, then `count` lines of `format`, in which each # stands for the line's number from 1. */
char *cw_test_lines(const char *header, guint count, const char *format);

/* An output in the running test's private folder. */
CwOutput *cw_test_output(void);
/* Commits it, and reads what it holds. */
char *cw_test_output_text(CwOutput *output);

void cw_assert_contains(const char *text, const char *part);
/* The list has a warning with this code, and its text holds `part`. */
void cw_assert_warns(const GPtrArray *warnings, const char *code, const char *part);
