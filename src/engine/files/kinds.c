#include "engine/files/kinds.h"

#include "engine/base/placeholders.h"
#include "engine/files/packed/unpack.h"

#include "engine/base/i18n.h"
#include <string.h>

#define OLD_OFFICE "\xd0\xcf\x11\xe0"
#define MOST_SIGNATURES 12

/* clang-format off */
static const struct {
    const char *message;
    const char *signatures[MOST_SIGNATURES];
} kinds[] = {
    {N_("“{table}” is an old Excel workbook (.xls), or another old Office file. Save it as .xlsx or CSV, and open that."), {OLD_OFFICE}},
    {N_("“{table}” is a Parquet or Arrow file. Export the table as CSV, and open that."), {"PAR1\x15", "ARROW1"}},
    {N_("“{table}” is an archive that cannot be opened here. Unpack it, and open the table inside."),
        {"PK\3\4", "\x1f\x8b", "\3757zXZ", "BZh91AY&SY", "7z\xbc\xaf", "Rar!\x1a", "\x28\xb5\x2f\xfd"}},
    {N_("“{table}” is a picture or another binary file, not a text table. Save the table as CSV, and open that."),
        {"\x89PNG", "\xff\xd8\xff", "GIF87a", "GIF89a", "\x89HDF", "SQLite format 3", "$FL2@", "$FL3@", "<stata_dta>"}},
    {N_("“{table}” is JSON, XML or a PDF, not a text table. Save the table as CSV, and open that."),
        {"{\"", "[{", "{\n", "[\n", "{\r", "[\r", "<?xml", "<!DOCTYPE", "%PDF"}},
};
/* clang-format on */

static gboolean is_web_page(const CwSource *source)
{
    static const char *const starts[] = {"<!doctype html", "<html",   "<head>",       "<meta ",
                                         "<table>",        "<table ", "mime-version:"};
    gsize size = 0;
    const char *data = g_bytes_get_data(source->bytes, &size);
    g_autofree char *head = g_strndup(size ? data : "", MIN(size, 1024));
    const char *start = head + strspn(head, "\xef\xbb\xbf \t\r\n");
    for (gsize i = 0; i < G_N_ELEMENTS(starts); i++)
        if (g_ascii_strncasecmp(start, starts[i], strlen(starts[i])) == 0)
            return TRUE;
    return FALSE;
}

/* Office keeps a workbook that has a password in its old kind of file, under this name in UTF-16.
 */
static gboolean is_locked_workbook(const CwSource *source)
{
    static const char name[] = "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e";
    gsize size = 0;
    const char *data = g_bytes_get_data(source->bytes, &size);
    return cw_source_starts_with(source, OLD_OFFICE) && memmem(data, size, name, sizeof name);
}

gboolean cw_check_kind(const CwSource *source, GError **error)
{
    if (is_locked_workbook(source))
        return cw_refuse_locked(source->name, error);
    if (is_web_page(source))
        return cw_fail(
            error, CW_ERROR_INPUT,
            _("“%s” is a web page, not a table. Download the file itself, or open the page in a spreadsheet and save it as .xlsx."),
            source->name);
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        for (const char *const *signature = kinds[i].signatures; *signature; signature++) {
            g_autofree char *message =
                cw_source_starts_with(source, *signature)
                    ? cw_fill(_(kinds[i].message), "table", source->name, NULL)
                    : NULL;
            if (message)
                return cw_fail(error, CW_ERROR_INPUT, "%s", message);
        }
    }
    return TRUE;
}
