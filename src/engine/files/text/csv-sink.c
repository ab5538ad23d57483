/* Writes comma-separated UTF-8. */
#include "engine/files/sink-formats.h"
#include "engine/files/text/decode.h"
#include "engine/values/number.h"

#include <csv.h>
#include <string.h>

static gboolean needs_quotes(const CwRowBatch *batch, const char *text)
{
    /* Semicolons and tabs too, or a spreadsheet that splits at them would find a formula after. */
    return strpbrk(text, ",\"\r\n;\t") ||
           (batch->starts_file && batch->size == 0 && cw_line_starts_like_other_file(text));
}

static void add_cell(CwRowBatch *batch, const char *text)
{
    cw_row_batch_append(batch, ",", batch->column > 0);
    gsize length = strlen(text), longest = 2 * length + 2;
    if (!needs_quotes(batch, text)) {
        cw_row_batch_append(batch, text, length);
        return;
    }
    char *end = cw_row_batch_reserve(batch, longest);
    if (end)
        batch->size += csv_write(end, longest, text, length);
}

static void add_text(CwRowBatch *batch, const char *text)
{
    double value = 0;
    gboolean formula =
        *text && text[1] && strchr("=+-@", *text) && !cw_number_parse_plain(text, '.', &value);
    g_autofree char *guarded = formula ? g_strconcat("'", text, NULL) : NULL;
    add_cell(batch, formula ? guarded : text);
}

static void end_row(CwRowBatch *batch)
{
    cw_row_batch_append(batch, "\n", 1);
}

/* The rows are the whole file, so they go straight to the output. */
static gpointer open_file(CwOutput *output, GError **error)
{
    return output;
}

static gboolean write_rows(gpointer output, const char *rows, gsize size, GError **error)
{
    return cw_output_append(output, rows, size, error);
}

static gboolean finish_file(gpointer output, GError **error)
{
    return cw_output_end(output, error);
}

const CwSinkFormat cw_csv_format = {
    .suffix = ".csv",
    .add_text = add_text,
    .add_digits = add_cell,
    .end_row = end_row,
    .open = open_file,
    .write = write_rows,
    .finish = finish_file,
};
