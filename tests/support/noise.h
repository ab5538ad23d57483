/* Tables of pure noise, in which any gain is a fault. */
#pragma once

#include "engine/base/random.h"

#define CW_NOISE_ROWS 1000

/* One row in ten is rare. */
static inline gboolean cw_noise_is_rare(guint row)
{
    return row % 10 == 3;
}

/* A new string: the cell of one more column. */
typedef char *(*CwCellFunc)(guint row, CwRandom *random);

/* The columns x0 to x3, then `name` unless it is NULL, then `label`, which is “fraud” or “ok”. */
char *cw_noise_table(guint n_rows, guint64 seed, const char *name, CwCellFunc cell);
/* Answers from 0 to 3 in each of `n_columns`, with the same labels. */
char *cw_noise_survey(guint n_rows, guint n_columns, guint64 seed);

/* These take a table's text. */
char *cw_text_append_rows(const char *text, const char *more, guint first, guint count);
char *cw_text_shuffle_rows(const char *text, guint64 seed);
