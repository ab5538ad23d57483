#include "engine/table/csv-writer.h"

#include "engine/base/format.h"
#include "engine/files/text/scanner.h"
#include "engine/values/inexact.h"
#include "engine/values/number.h"
#include "engine/values/words.h"

#include <csv.h>
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

struct CwCsvWriter {
    char *data;
    gsize size, room;
    gboolean in_row, failed;
    const CwTable *table; /* the one that `scanner` reads */
    CwScanner *scanner;
};

CwCsvWriter *cw_csv_writer_new(void)
{
    return g_new0(CwCsvWriter, 1);
}

void cw_csv_writer_free(CwCsvWriter *self)
{
    if (!self)
        return;
    cw_scanner_free(self->scanner);
    g_free(self->data);
    g_free(self);
}

static gboolean reserve(CwCsvWriter *self, gsize more)
{
    if (self->size + more > self->room && !self->failed) {
        self->room = self->size + more + self->room / 2;
        char *larger = g_try_realloc(self->data, self->room);
        self->data = larger ? larger : self->data;
        self->failed = !larger;
    }
    return !self->failed;
}

static void append(CwCsvWriter *self, const char *bytes, gsize length)
{
    if (length == 0 || !reserve(self, length))
        return;
    memcpy(self->data + self->size, bytes, length);
    self->size += length;
}

static void add_cell(CwCsvWriter *self, const char *text)
{
    append(self, ",", self->in_row);
    self->in_row = TRUE;
    gsize length = strlen(text);
    /* Semicolons and tabs too, or a spreadsheet that splits at them would find a formula after. */
    if (!strpbrk(text, ",\"\r\n;\t"))
        append(self, text, length);
    else if (reserve(self, 2 * length + 2))
        self->size += csv_write(self->data + self->size, 2 * length + 2, text, length);
}

void cw_csv_writer_text(CwCsvWriter *self, const char *text)
{
    double value = 0;
    gboolean formula =
        *text && text[1] && strchr("=+-@", *text) && !cw_number_parse_plain(text, '.', &value);
    g_autofree char *guarded = formula ? g_strconcat("'", text, NULL) : NULL;
    add_cell(self, formula ? guarded : text);
}

/* Many times faster than printing a double. */
static void add_whole(CwCsvWriter *self, gint64 value)
{
    char digits[24], *first = digits + sizeof digits;
    *--first = '\0';
    gint64 rest = ABS(value);
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0)
        *--first = '-';
    add_cell(self, first);
}

void cw_csv_writer_number(CwCsvWriter *self, double value)
{
    if (isnan(value))
        add_cell(self, "");
    else if (value == floor(value) && fabs(value) < 1e15)
        add_whole(self, (gint64)value);
    else
        add_cell(self, cw_format_exact(value).text);
}

void cw_csv_writer_level(CwCsvWriter *self, const CwColumn *column, const char *level)
{
    g_autofree char *quoted =
        column->single_quoted && *level ? g_strconcat("'", level, "'", NULL) : NULL;
    cw_csv_writer_text(self, quoted ? quoted : level);
}

void cw_csv_writer_table_names(CwCsvWriter *self, const CwTable *table)
{
    for (guint column = 0; column < table->n_columns; column++)
        cw_csv_writer_text(self, table->columns[column].name);
}

/* A bound keeps its sign. */
static void add_respelt_number(CwCsvWriter *self, const CwColumn *column, gsize row,
                               const char *typed)
{
    double limit = 0;
    const char *sign =
        column->bounds.count ? cw_bound_parse(typed, column->decimal, NULL, &limit) : NULL;
    if (!sign) {
        cw_csv_writer_number(self, column->numbers[row]);
        return;
    }
    CwText number = cw_format_exact(limit);
    g_autofree char *bound =
        *sign == '+' ? g_strconcat(number.text, sign, NULL) : g_strconcat(sign, number.text, NULL);
    cw_csv_writer_text(self, bound);
}

/* As typed, where that reads back as the same value: 00123 and a 19-digit key lose nothing. */
static void add_table_cell(CwCsvWriter *self, const CwColumn *column, gsize row, const char *typed)
{
    double value = 0;
    if (column->type == CW_TYPE_CATEGORICAL && !cw_column_is_missing(column, row))
        cw_csv_writer_level(self, column, column->levels->pdata[column->codes[row]]);
    else if (column->type != CW_TYPE_NUMERIC)
        cw_csv_writer_text(self, typed);
    else if (isnan(column->numbers[row]))
        cw_csv_writer_text(self, cw_word_is_missing_number(typed) ? "" : typed);
    else if (cw_number_parse_plain(typed, '.', &value) && value == column->numbers[row])
        add_cell(self, typed);
    else
        add_respelt_number(self, column, row, typed);
}

void cw_csv_writer_table_row(CwCsvWriter *self, const CwTable *table,
                             const CwColumn *const *columns, gsize row)
{
    if (self->table != table) {
        cw_scanner_free(self->scanner);
        self->scanner = cw_scanner_new(table->sheet);
        self->table = table;
    }
    const CwRecord *record = cw_scanner_row(self->scanner, row, NULL);
    self->failed |= !record;
    for (guint i = 0; record && i < table->n_columns; i++)
        add_table_cell(self, columns ? columns[i] : &table->columns[i], row, record->cells[i]);
}

void cw_csv_writer_end_row(CwCsvWriter *self)
{
    append(self, "\n", 1);
    self->in_row = FALSE;
}

void cw_csv_writer_append(CwCsvWriter *self, const CwCsvWriter *more)
{
    self->failed |= more->failed;
    append(self, more->data, more->size);
}

GBytes *cw_csv_writer_finish(CwCsvWriter *self, GError **error)
{
    if (self->failed) {
        g_set_error_literal(error, CW_ERROR, CW_ERROR_LIMIT,
                            _("There is not enough memory to write this many rows."));
        return NULL;
    }
    GBytes *bytes = g_bytes_new_take(g_steal_pointer(&self->data), self->size);
    self->size = self->room = 0;
    return bytes;
}
