/* A few rows on their way to a file, spelt in its format. Each thread fills its own. */
#pragma once

#include "engine/base/error.h"

typedef struct CwSinkFormat CwSinkFormat;

typedef struct {
    const CwSinkFormat *format;
    char *data;
    gsize size, room;
    gboolean starts_file; /* no row comes before its first */
    guint column;         /* of the next cell */
    gboolean failed;      /* memory ran out, so rows are lacking */
} CwRowBatch;

void cw_row_batch_clear(CwRowBatch *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwRowBatch, cw_row_batch_clear)

/* Each adds one cell to the current row. Text stays text in a spreadsheet. */
void cw_row_batch_text(CwRowBatch *self, const char *text);
/* One for each of these words. */
void cw_row_batch_names(CwRowBatch *self, const char *names);
/* It reads back exactly. NAN is an empty cell. */
void cw_row_batch_number(CwRowBatch *self, double value);
/* A plain number that keeps its spelling, such as 00123. */
void cw_row_batch_digits(CwRowBatch *self, const char *digits);
/* As it was typed, unless the format has dates of its own. */
void cw_row_batch_date(CwRowBatch *self, double days, const char *typed);

void cw_row_batch_end_row(CwRowBatch *self);

/* For formats: room for so many bytes after `size`, or NULL if memory has run out. */
char *cw_row_batch_reserve(CwRowBatch *self, gsize length);
void cw_row_batch_append(CwRowBatch *self, const char *bytes, gsize length);
/* For a batch that serves as a buffer which can fail: takes its bytes. */
GBytes *cw_row_batch_steal(CwRowBatch *self);
