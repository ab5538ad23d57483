/* The formats that tables are written in. A new one is a file with its descriptor, and a line in
 * the table in row-sink.c. */
#pragma once

#include "engine/files/output.h"
#include "engine/files/row-batch.h"

struct CwSinkFormat {
    const char *suffix;

    /* These spell rows, on any thread and in any order. */
    void (*add_text)(CwRowBatch *batch, const char *text);
    void (*add_digits)(CwRowBatch *batch, const char *digits);
    void (*add_date)(CwRowBatch *batch, double days, const char *typed); /* or NULL */
    void (*end_row)(CwRowBatch *batch);

    /* These take the spelt rows, in order, to an output that has begun. */
    gpointer (*open)(CwOutput *output, GError **error);
    gboolean (*write)(gpointer file, const char *rows, gsize size, GError **error);
    gboolean (*finish)(gpointer file, GError **error); /* ends the output */
    GDestroyNotify free;                               /* or NULL */
};

extern const CwSinkFormat cw_csv_format, cw_xlsx_format;

/* A small workbook in memory, of short cells that were spelt in `cw_xlsx_format`. */
GBytes *cw_xlsx_pack(const CwRowBatch *rows, GError **error);
