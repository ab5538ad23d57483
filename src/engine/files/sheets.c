/* Which of a file's sheets is read. */
#include "engine/files/formats.h"
#include "engine/values/words.h"

#include "engine/base/i18n.h"

static void sheet_clear(gpointer sheet)
{
    g_free(((CwSheetInfo *)sheet)->glimpse);
}

GArray *cw_sheets_new(void)
{
    GArray *sheets = g_array_new(FALSE, FALSE, sizeof(CwSheetInfo));
    g_array_set_clear_func(sheets, sheet_clear);
    return sheets;
}

void cw_sheets_add(GArray *sheets, const char *name, char *glimpse, double size)
{
    g_array_append_vals(sheets, &(CwSheetInfo){g_intern_string(name), glimpse, size}, 1);
}

static gboolean is_called(const char *name, const char *typed)
{
    g_autofree char *own = cw_word_key(name), *wanted = cw_word_key(typed);
    return g_str_equal(own, wanted);
}

static int find_sheet(const GArray *sheets, const char *typed)
{
    for (guint i = 0; i < sheets->len; i++)
        if (g_str_equal(g_array_index(sheets, CwSheetInfo, i).name, typed))
            return (int)i;
    for (guint i = 0; i < sheets->len; i++)
        if (is_called(g_array_index(sheets, CwSheetInfo, i).name, typed))
            return (int)i;
    guint64 number = 0;
    return g_ascii_string_to_unsigned(typed, 10, 1, sheets->len, &number, NULL) ? (int)number - 1
                                                                                : -1;
}

int cw_opening_choose_sheet(CwOpening *self, const GArray *sheets, GError **error)
{
    CwReadOptions *options = self->options;
    int chosen = options->sheet ? find_sheet(sheets, options->sheet) : -1, largest = 0;
    g_autoptr(GString) names = g_string_new(NULL);
    guint n_filled = 0;
    for (guint i = 0; i < sheets->len; i++) {
        const CwSheetInfo *sheet = &g_array_index(sheets, CwSheetInfo, i);
        largest = sheet->size > g_array_index(sheets, CwSheetInfo, largest).size ? (int)i : largest;
        n_filled += sheet->size > 0;
        cw_word_list(names, i, sheet->name);
    }
    if (chosen < 0 && options->sheet && !options->are_borrowed) {
        g_set_error(error, CW_ERROR, CW_ERROR_INPUT,
                    _("“%s” has no sheet “%s”. Its sheets are: %s."), self->file->name,
                    options->sheet, names->str);
        return -1;
    }
    options->sheet = g_array_index(sheets, CwSheetInfo, chosen < 0 ? largest : chosen).name;
    if (chosen < 0 && n_filled > 1)
        cw_warn(self->warnings, CW_WARN_SHEET_GUESSED, .table = self->file->name,
                .value = options->sheet, .count = sheets->len);
    return chosen < 0 ? largest : chosen;
}
