#include "engine/table/markers.h"

#include "engine/base/list.h"
#include "engine/values/number.h"
#include "engine/values/words.h"

#include <math.h>
#include <string.h>

#define EVERY_COLUMN (-1)

typedef struct {
    int column;
    CwMarked meaning;
    char *key;
    double number; /* NAN for a word */
} Marker;

struct CwMarkers {
    GArray *list; /* of Marker */
    char *unknown_column;
};

/* A name may hold the sign too, so each is tried. `value` receives what follows it. */
static int find_column(const CwTable *table, const char *entry, const char **value)
{
    for (const char *sign = strchr(entry, '='); sign; sign = strchr(sign + 1, '=')) {
        g_autofree char *name = g_strndup(entry, sign - entry);
        int column = cw_table_find_column(table, name, NULL);
        *value = sign + 1;
        if (column >= 0)
            return column;
    }
    *value = entry;
    return EVERY_COLUMN;
}

static const char *add_markers(CwMarkers *self, const CwTable *table, const char *list,
                               CwMarked meaning)
{
    g_auto(GStrv) entries = cw_list_split(list);
    for (char **entry = entries; *entry; entry++) {
        const char *value = NULL;
        Marker marker = {find_column(table, *entry, &value), meaning, cw_word_key(value)};
        if (!cw_number_parse(marker.key, '.', NULL, &marker.number) &&
            !cw_number_parse(marker.key, ',', NULL, &marker.number))
            marker.number = NAN;
        g_array_append_val(self->list, marker);
        if (marker.column != EVERY_COLUMN) {
            char *exact = g_strconcat(table->columns[marker.column].name, "=", value, NULL);
            g_free(*entry);
            *entry = exact;
        } else if (!self->unknown_column && strchr(value, '=') && !g_ascii_ispunct(*value)) {
            self->unknown_column = g_strndup(value, strcspn(value, "="));
        }
    }
    g_autofree char *joined = g_strjoinv("\n", entries);
    return list ? g_intern_string(joined) : NULL;
}

static void marker_clear(gpointer marker)
{
    g_free(((Marker *)marker)->key);
}

CwMarkers *cw_markers_new(CwTable *table)
{
    CwMarkers *self = g_new0(CwMarkers, 1);
    self->list = g_array_new(FALSE, FALSE, sizeof(Marker));
    g_array_set_clear_func(self->list, marker_clear);
    CwReadOptions *options = &table->options;
    options->missing = add_markers(self, table, options->missing, CW_MARKED_MISSING);
    options->not_missing = add_markers(self, table, options->not_missing, CW_MARKED_PRESENT);
    return self;
}

void cw_markers_free(CwMarkers *self)
{
    g_array_unref(self->list);
    g_free(self->unknown_column);
    g_free(self);
}

gboolean cw_markers_check(const CwMarkers *self, const CwTable *table, GError **error)
{
    return !self->unknown_column || cw_table_find_column(table, self->unknown_column, error) >= 0;
}

gboolean cw_markers_apply_to(const CwMarkers *self, guint column)
{
    for (guint i = 0; i < self->list->len; i++) {
        int own = g_array_index(self->list, Marker, i).column;
        if (own == EVERY_COLUMN || own == (int)column)
            return TRUE;
    }
    return FALSE;
}

/* What is said of one column goes before what is said of all. */
static CwMarked judge(const CwMarkers *self, guint column, const char *key, double number)
{
    CwMarked own = CW_MARKED_NEITHER, general = CW_MARKED_NEITHER;
    for (guint i = 0; i < self->list->len; i++) {
        const Marker *marker = &g_array_index(self->list, Marker, i);
        if (key ? !g_str_equal(marker->key, key) : marker->number != number)
            continue;
        if (marker->column == (int)column)
            own = marker->meaning;
        else if (marker->column == EVERY_COLUMN)
            general = marker->meaning;
    }
    return own != CW_MARKED_NEITHER ? own : general;
}

CwMarked cw_markers_judge_number(const CwMarkers *self, guint column, double number)
{
    return judge(self, column, NULL, number);
}

CwMarked cw_markers_judge_text(const CwMarkers *self, guint column, const char *text)
{
    if (self->list->len == 0)
        return CW_MARKED_NEITHER;
    g_autofree char *key = cw_word_key(text);
    return *key ? judge(self, column, key, NAN) : CW_MARKED_NEITHER;
}

gboolean cw_markers_say_missing(const CwMarkers *self, guint column, const char *text,
                                gboolean among_numbers)
{
    CwMarked marked = cw_markers_judge_text(self, column, text);
    if (marked != CW_MARKED_NEITHER)
        return marked == CW_MARKED_MISSING;
    return among_numbers ? cw_word_is_missing_number(text) : cw_word_is_missing(text);
}

GPtrArray *cw_markers_list(const CwMarkers *self, guint column, CwMarked meaning)
{
    GPtrArray *keys = g_ptr_array_new();
    for (guint i = 0; i < self->list->len; i++) {
        char *key = g_array_index(self->list, Marker, i).key;
        if (*key && judge(self, column, key, NAN) == meaning)
            g_ptr_array_add(keys, key);
    }
    return keys;
}

GArray *cw_markers_list_numbers(const CwMarkers *self, guint column, CwMarked meaning)
{
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < self->list->len; i++) {
        double number = g_array_index(self->list, Marker, i).number;
        if (judge(self, column, NULL, number) == meaning)
            g_array_append_val(numbers, number);
    }
    return numbers;
}
