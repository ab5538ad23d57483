/* A table inside a compressed file or a zip. */
#include "engine/files/formats.h"
#include "engine/files/packed/unpack.h"
#include "engine/values/words.h"

#include "engine/base/i18n.h"
#include <string.h>

/* Not the hidden files that macOS and others add. */
static gboolean is_shown(const CwZipMember *member)
{
    g_autofree char *base = g_path_get_basename(member->name);
    return *base != '.' && !g_str_has_prefix(member->name, "__MACOSX/");
}

static gboolean is_called_a_table(const char *name)
{
    g_auto(GStrv) suffixes = g_strsplit(CW_PLAIN_TABLE_SUFFIXES, " ", -1);
    const char *dot = strrchr(name, '.');
    return !dot || cw_word_in(dot + 1, (const char *const *)suffixes);
}

static const CwZipMember *choose_member(CwOpening *opening, CwRowSource *rows,
                                        const GArray *members, GError **error)
{
    /* Not found again by name, since two may differ only in their letters’ case. */
    g_autoptr(GPtrArray) offered = g_ptr_array_new();
    for (guint i = 0; i < members->len; i++) {
        const CwZipMember *member = &g_array_index(members, CwZipMember, i);
        if (!is_shown(member) || (members->len > 1 && !is_called_a_table(member->name)))
            continue;
        cw_sheets_add(rows->sheets, member->name, g_format_size(member->size),
                      (double)member->size);
        g_ptr_array_add(offered, (gpointer)member);
    }
    if (rows->sheets->len == 0) {
        g_set_error(error, CW_ERROR, CW_ERROR_INPUT,
                    _("“%s” holds no table. Save the table as CSV or .xlsx, and open that."),
                    opening->file->name);
        return NULL;
    }
    int chosen = cw_opening_choose_sheet(opening, rows->sheets, error);
    return chosen < 0 ? NULL : offered->pdata[chosen];
}

gboolean cw_archive_open(CwOpening *opening, CwRowSource *rows, GError **error)
{
    const CwSource *file = opening->file;
    if (rows->unpacked || (!opening->members && !cw_source_is_compressed(file)))
        return TRUE;
    const CwZipMember *member =
        opening->members ? choose_member(opening, rows, opening->members, error) : NULL;
    g_autoptr(CwJob) part = cw_job_part(opening->job, 0.8);
    g_autoptr(GBytes) bytes =
        member || !opening->members ? cw_unpack(file, member, G_MAXSIZE, part, error) : NULL;
    if (!bytes)
        return FALSE;
    rows->unpacked = cw_source_new(file->name, bytes);
    rows->unpacked->scratch = cw_scratch_ref(file->scratch);
    /* A sheet that was asked for named the member, so one within that is guessed. */
    g_autoptr(GArray) own = member ? g_steal_pointer(&rows->sheets) : NULL;
    const char *sheet = opening->options->sheet;
    if (own) {
        rows->sheets = cw_sheets_new();
        opening->options->sheet = NULL;
    }
    gboolean opened = cw_formats_try(
        (CwOpening){rows->unpacked, opening->options, opening->warnings, opening->job}, rows,
        error);
    if (own) {
        g_array_unref(rows->sheets);
        rows->sheets = g_steal_pointer(&own);
        opening->options->sheet = sheet;
    }
    return opened;
}

GBytes *cw_source_peek(const CwSource *self, const CwReadOptions *options, gsize enough)
{
    if (!cw_source_is_zip(self))
        return cw_source_is_compressed(self) ? cw_unpack(self, NULL, enough, NULL, NULL)
                                             : g_bytes_ref(self->bytes);
    CwReadOptions own = *options;
    g_autoptr(GArray) members = cw_zip_list(self, NULL), sheets = cw_sheets_new();
    g_autoptr(GPtrArray) warnings = cw_warnings_new();
    gboolean is_document =
        !members || cw_zip_find(members, "[Content_Types].xml") || cw_zip_find(members, "mimetype");
    const CwZipMember *member =
        is_document ? NULL
                    : choose_member(&(CwOpening){self, &own, warnings},
                                    &(CwRowSource){.sheets = sheets}, members, NULL);
    return member ? cw_unpack(self, member, enough, NULL, NULL) : NULL;
}
