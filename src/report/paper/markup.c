#include "report/paper/markup.h"

#include <string.h>

/* Text stays text, on one line. An underscore within a word means nothing in Markdown. */
static void append_text(GString *out, const char *text)
{
    g_autofree char *clean = cw_slide_clean_text(text);
    for (const char *at = clean; *at; at++) {
        gboolean within = at > clean && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        if (strchr("\\`*[]<>|&~$", *at) || (*at == '_' && !within) ||
            (at == clean && strchr("#+-", *at)))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
    }
}

static void append_block(GString *out, const char *before, const char *text, const char *after)
{
    g_string_append(out, before);
    append_text(out, text);
    g_string_append(out, after);
}

static void append_table(GString *out, const CwWriteUp *self)
{
    for (guint row = 0; row < self->table->len; row++) {
        char **cells = self->table->pdata[row];
        gboolean own = row == self->own_row;
        append_block(out, own ? "| **" : "| ", cells[0], own ? "** |" : " |");
        for (guint i = 1; cells[i]; i++)
            append_block(out, " ", cells[i], " |");
        g_string_append(out, row == 0 ? "\n|---|" : "");
        for (guint i = 1; row == 0 && cells[i]; i++)
            g_string_append(out, "--:|");
        g_string_append_c(out, '\n');
    }
    g_string_append_c(out, '\n');
}

GString *cw_write_up_to_markdown(const CwWriteUp *self)
{
    GString *out = g_string_new(NULL);
    if (self->title)
        append_block(out, "# ", self->title, "\n\n");
    for (guint i = 0; i < CW_N_SECTIONS; i++) {
        const CwSection *section = &self->sections[i];
        if (!*section->paragraphs)
            continue;
        append_block(out, "## ", section->heading, "\n\n");
        if (i == CW_SECTION_RESULTS)
            append_table(out, self);
        for (char **text = section->paragraphs; *text; text++)
            append_block(out, section->is_list ? "- " : "", *text,
                         section->is_list && text[1] ? "\n" : "\n\n");
    }
    return g_string_truncate(out, out->len - 1);
}

char *cw_write_up_to_text(const CwWriteUp *self)
{
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < CW_N_SECTIONS; i++) {
        const CwSection *section = &self->sections[i];
        if (!*section->paragraphs)
            continue;
        g_string_append_printf(out, "%s\n\n", section->heading);
        for (guint row = 0; i == CW_SECTION_RESULTS && row < self->table->len; row++) {
            g_autofree char *line = g_strjoinv("\t", self->table->pdata[row]);
            g_string_append_printf(out, "%s\n%s", line, row + 1 < self->table->len ? "" : "\n");
        }
        for (char **text = section->paragraphs; *text; text++)
            g_string_append_printf(out, "%s\n\n", *text);
    }
    return g_strchomp(g_string_free(out, FALSE));
}
