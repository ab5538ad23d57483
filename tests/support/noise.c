#include "support/noise.h"

char *cw_noise_table(guint n_rows, guint64 seed, const char *name, CwCellFunc cell)
{
    GString *text = g_string_new("x0,x1,x2,x3,");
    g_string_append_printf(text, "%s%slabel\n", name ? name : "", name ? "," : "");
    CwRandom random = cw_random_new(seed, "noise"), own = cw_random_new(seed, "cell");
    for (guint row = 0; row < n_rows; row++) {
        for (guint column = 0; column < 4; column++)
            g_string_append_printf(text, "%.7f,", cw_random_normal(&random));
        g_autofree char *extra = name ? cell(row, &own) : g_strdup("");
        g_string_append_printf(text, "%s%s%s\n", extra, name ? "," : "",
                               cw_noise_is_rare(row) ? "fraud" : "ok");
    }
    return g_string_free(text, FALSE);
}

char *cw_noise_survey(guint n_rows, guint n_columns, guint64 seed)
{
    GString *text = g_string_new(NULL);
    for (guint column = 0; column < n_columns; column++)
        g_string_append_printf(text, "q%u,", column);
    g_string_append(text, "label\n");
    CwRandom random = cw_random_new(seed, "survey");
    for (guint row = 0; row < n_rows; row++) {
        for (guint column = 0; column < n_columns; column++)
            g_string_append_printf(text, "%zu,", cw_random_below(&random, 4));
        g_string_append(text, cw_noise_is_rare(row) ? "fraud\n" : "ok\n");
    }
    return g_string_free(text, FALSE);
}

char *cw_text_append_rows(const char *text, const char *more, guint first, guint count)
{
    g_auto(GStrv) lines = g_strsplit(more, "\n", -1);
    GString *longer = g_string_new(text);
    for (guint row = first; row < first + count; row++)
        g_string_append_printf(longer, "%s\n", lines[row + 1]);
    return g_string_free(longer, FALSE);
}

char *cw_text_shuffle_rows(const char *text, guint64 seed)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    CwRandom random = cw_random_new(seed, "shuffle");
    for (guint last = g_strv_length(lines) - 2; last > 1; last--) {
        gsize other = 1 + cw_random_below(&random, last);
        char *line = lines[last];
        lines[last] = lines[other];
        lines[other] = line;
    }
    return g_strjoinv("\n", lines);
}
