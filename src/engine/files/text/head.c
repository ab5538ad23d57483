#include "engine/files/text/head.h"

#include "engine/files/text/scanner.h"
#include "engine/values/date.h"
#include "engine/values/inexact.h"
#include "engine/values/number.h"
#include "engine/values/words.h"

#include <string.h>

#define MAX_HEAD_ROWS 200
#define MIN_HEAD_ROWS 8
#define MAX_HEAD_BYTES (1 << 18)
#define MAX_ROWS_ABOVE 60
#define MAX_VOTING_COLUMNS 100

static void row_clear(gpointer row)
{
    g_strfreev(((CwHeadRow *)row)->cells);
}

static CwHeadRow copy_record(const CwRecord *record, gsize start, gsize end)
{
    CwHeadRow row = {start, end, g_new0(char *, record->n_cells + 1), record->n_cells};
    for (guint i = 0; i < record->n_cells; i++) {
        row.cells[i] = g_strdup(record->cells[i]);
        row.filled += *row.cells[i] != '\0';
        row.extent = *row.cells[i] ? i + 1 : row.extent;
    }
    return row;
}

CwHead *cw_head_read(const CwSheet *sheet, gsize offset)
{
    CwHead *self = g_new0(CwHead, 1);
    self->rows = g_array_new(FALSE, FALSE, sizeof(CwHeadRow));
    g_array_set_clear_func(self->rows, row_clear);
    g_autoptr(CwScanner) scanner = cw_scanner_new(sheet);
    gsize enough = offset + MAX_HEAD_BYTES;
    while (self->rows->len < (offset < enough ? MAX_HEAD_ROWS : MIN_HEAD_ROWS)) {
        gsize start = offset = cw_sheet_skip_blank(sheet, offset);
        const CwRecord *record =
            start < sheet->size ? cw_scanner_read(scanner, &offset, NULL) : NULL;
        if (!record)
            break;
        CwHeadRow row = copy_record(record, start, offset);
        g_array_append_val(self->rows, row);
    }
    guint most = 0;
    for (guint i = 0; i < self->rows->len; i++) {
        guint width = cw_head_row(self, i)->n_cells, count = 0;
        for (guint j = 0; j < self->rows->len; j++)
            count += cw_head_row(self, j)->n_cells == width;
        if (count > most || (count == most && width > self->width)) {
            most = count;
            self->width = width;
        }
    }
    self->agreement = (double)most / MAX(self->rows->len, 1);
    return self;
}

void cw_head_free(CwHead *self)
{
    if (!self)
        return;
    g_array_unref(self->rows);
    g_free(self);
}

static const char *cell_at(const CwHead *self, guint row, guint column)
{
    const CwHeadRow *record = cw_head_row(self, row);
    return column < record->n_cells ? record->cells[column] : "";
}

static gboolean is_value(const char *cell)
{
    double value = 0;
    const char *unit = strrchr(cell, ' ');
    return cw_number_parse(cell, '.', unit, &value) || cw_number_parse(cell, ',', unit, &value) ||
           cw_date_parse(cell, CW_DATES_DAY_FIRST, &value) ||
           cw_date_parse(cell, CW_DATES_MONTH_FIRST, &value) || cw_infinity_sign(cell) ||
           cw_bound_parse(cell, '.', unit, &value) || cw_bound_parse(cell, ',', unit, &value);
}

static gboolean recurs_below(const CwHead *self, guint row, guint column)
{
    for (guint other = row + 1; other < self->rows->len; other++)
        if (g_ascii_strcasecmp(cell_at(self, other, column), cell_at(self, row, column)) == 0)
            return TRUE;
    return FALSE;
}

typedef enum { KIND_UNCLEAR, KIND_VALUES, KIND_CATEGORIES } Kind;

/* Judged on the later rows, which are data whatever stands above. */
static Kind column_kind(const CwHead *self, guint column)
{
    guint filled = 0, values = 0, repeats = 0;
    for (guint row = (self->rows->len + 2) / 3; row < self->rows->len; row++) {
        const char *cell = cell_at(self, row, column);
        if (cw_word_is_missing_number(cell))
            continue;
        filled++;
        if (is_value(cell))
            values++;
        else
            repeats += recurs_below(self, row, column);
    }
    if (2 * values > filled)
        return KIND_VALUES;
    return 2 * repeats > filled ? KIND_CATEGORIES : KIND_UNCLEAR;
}

/* Above 0 if the row's cells are like those below them, under 0 if they are like names. A word
 * over numbers says more than a category that does not recur, which may just be rare; once the
 * columns are `named`, that says nothing, and a number says as much as a word. */
static int likeness(const CwHead *self, guint row, const Kind *kinds, guint n_kinds, gboolean named)
{
    int votes = 0;
    for (guint column = 0; column < n_kinds; column++) {
        const char *cell = cell_at(self, row, column);
        if (cw_word_is_missing_number(cell))
            continue;
        if (kinds[column] == KIND_VALUES)
            votes += is_value(cell) ? 2 + named : -3;
        else if (kinds[column] == KIND_CATEGORIES)
            votes += recurs_below(self, row, column) ? 3 : -!named;
    }
    return votes;
}

/* Names such as pandas' 0,1,2,… or 2021,2022,2023: all its numbers count up, unlike those below. */
static gboolean counts_up(const CwHead *self, guint row)
{
    guint run = 0;
    double last = 0, value = 0;
    for (char **cell = cw_head_row(self, row)->cells; *cell; cell++) {
        if (!cw_number_parse_plain(*cell, '.', &value))
            continue;
        if (strchr(*cell, '.') || (run > 0 && value != last + 1))
            return FALSE;
        last = value;
        run++;
    }
    return run >= 3 || (run == 2 && last == 1 && !is_value(cell_at(self, row, self->width - 1)) &&
                        !recurs_below(self, row, self->width - 1));
}

static gboolean is_unit(const char *cell)
{
    static const char *const units[] = {
        "%",     "-",     "$",    "€",      "£",    "USD",        "EUR",      "GBP",    "kg",
        "g",     "mg",    "cm",   "mm",     "m",    "km",         "s",        "ms",     "min",
        "h",     "°C",    "K",    "rpm",    "Nm",   "days",       "years",    "months", "unit",
        "units", "count", "text", "number", "date", "continuous", "discrete", "string", NULL};
    return *cell == '(' || *cell == '[' || cw_word_in(cell, units);
}

/* How many columns the row could name. */
static guint naming_power(const CwHeadRow *row)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **cell = row->cells; *cell; cell++)
        if (**cell && !is_unit(*cell))
            g_hash_table_add(seen, *cell);
    return g_hash_table_size(seen);
}

int cw_head_find_names(const CwHead *self, guint *first_data)
{
    Kind kinds[MAX_VOTING_COLUMNS];
    guint n_kinds = MIN(self->width, MAX_VOTING_COLUMNS), extent = 0, best = 0;
    for (guint column = 0; column < n_kinds; column++)
        kinds[column] = column_kind(self, column);
    for (guint row = self->rows->len / 2; row < self->rows->len; row++)
        extent = MAX(extent, MIN(cw_head_row(self, row)->extent, self->width));

    int names = -1;
    for (guint row = 0; row < MIN(self->rows->len, MAX_ROWS_ABOVE); row++) {
        const CwHeadRow *record = cw_head_row(self, row);
        gboolean wide = 2 * record->filled > extent || (record->extent >= extent && names < 0);
        int votes = likeness(self, row, kinds, n_kinds, names >= 0 && best + 1 >= extent);
        gboolean numbered = names < 0 && wide && row + 1 < self->rows->len &&
                            counts_up(self, row) && !counts_up(self, row + 1);
        gboolean is_data = names < 0 ? votes > 0 && (wide || votes > 2) : votes >= 0;
        *first_data = row;
        if (is_data && !numbered)
            return names;
        /* A note with more commas than the table has columns names them only as a last resort. */
        guint power = record->extent > self->width ? 1 : naming_power(record);
        if (wide && power >= best) {
            names = (int)row;
            best = power;
        }
    }
    /* Nothing looked like data, so take the plainest view. */
    *first_data = 1;
    return 0;
}

gboolean cw_head_has_row_names(const CwHead *self, guint first)
{
    for (guint row = first; row < self->rows->len; row++)
        if (recurs_below(self, row, 0))
            return FALSE;
    return TRUE;
}
