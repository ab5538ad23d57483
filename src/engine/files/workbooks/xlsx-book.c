#include "engine/files/workbooks/xlsx-book.h"

#include "engine/base/i18n.h"
#include <string.h>

#define ESCAPE_LENGTH 7
#define MOST_ENTRIES 100000

gboolean cw_xlsx_is_escape(const char *text)
{
    return text[0] == '_' && text[1] == 'x' && strspn(text + 2, "0123456789abcdefABCDEF") == 4 &&
           text[6] == '_';
}

void cw_xlsx_unescape(GString *text)
{
    char *to = strstr(text->str, "_x");
    if (!to)
        return;
    for (const char *from = to; *from;) {
        gunichar character = cw_xlsx_is_escape(from) ? g_ascii_strtoull(from + 2, NULL, 16) : 0;
        if (character && g_unichar_validate(character)) {
            to += g_unichar_to_utf8(character, to);
            from += ESCAPE_LENGTH;
        } else {
            *to++ = *from++;
        }
    }
    g_string_truncate(text, to - text->str);
}

typedef struct {
    CwXml xml;
    CwBook *book;
    const char *folder;
    GHashTable *parts; /* a relationship's id, and the last word of its type, → its CwZipMember */
    GHashTable *formats; /* a number format's id → its code */
    gboolean inside;     /* the cells' styles, or a phonetic run */
} Reader;

static void start_relationship(CwXml *xml, const char *name, const char **attributes)
{
    Reader *self = (Reader *)xml;
    const char *id = cw_xml_attribute(attributes, "Id"),
               *type = cw_xml_attribute(attributes, "Type"),
               *target = cw_xml_attribute(attributes, "Target");
    if (!id || !type || !target || !strchr(type, '/') ||
        g_hash_table_size(self->parts) > MOST_ENTRIES)
        return;
    g_autofree char *path = g_canonicalize_filename(target, self->folder);
    const CwZipMember *part = cw_zip_find(self->book->members, path + 1);
    const char *kind = strrchr(type, '/');
    if (!g_str_equal(kind, "/chartsheet"))
        g_hash_table_insert(self->parts, g_strdup(g_str_equal(kind, "/worksheet") ? id : kind),
                            (gpointer)part);
}

static void start_in_workbook(CwXml *xml, const char *name, const char **attributes)
{
    Reader *self = (Reader *)xml;
    const char *epoch = cw_xml_attribute(attributes, "date1904"),
               *id = cw_xml_attribute(attributes, "id");
    const char *title = cw_xml_attribute(attributes, "name"),
               *state = cw_xml_attribute(attributes, "state");
    if (g_str_equal(name, "workbookPr") && epoch)
        self->book->from_1904 = *epoch == '1' || *epoch == 't';
    if (!g_str_equal(name, "sheet") || !id || !title || !g_hash_table_contains(self->parts, id))
        return;
    CwWorksheet sheet = {g_intern_string(title), g_hash_table_lookup(self->parts, id),
                         state && !g_str_equal(state, "visible")};
    g_hash_table_remove(self->parts, id);
    g_array_append_val(self->book->sheets, sheet);
}

/* Past quoted text, an escaped character or a bracket; else one character on. */
static const char *next_in_format(const char *at)
{
    const char *end = *at == '"' || *at == '[' ? strchr(at + 1, *at == '"' ? '"' : ']') : NULL;
    return end ? end + 1 : at + 1 + (strchr("\\_*", *at) && at[1]);
}

/* A time of day or a duration stays a number. */
static CwCellStyle judge_format(guint64 id, const char *code)
{
    if (!code)
        return (CwCellStyle){(id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 36) ||
                             (id >= 50 && id <= 58)};
    gboolean dated = FALSE, monthly = FALSE, timed = strstr(code, "[h") || strstr(code, "[m");
    for (const char *at = code; *at && *at != ';'; at = next_in_format(at)) {
        dated |= strchr("yYdD", *at) != NULL;
        monthly |= strchr("mM", *at) != NULL;
        timed |= strchr("hHsS", *at) != NULL;
    }
    gsize zeros = strspn(code, "0");
    return (CwCellStyle){dated || (monthly && !timed), !code[zeros] && zeros < 30 ? zeros : 0};
}

static void start_in_styles(CwXml *xml, const char *name, const char **attributes)
{
    Reader *self = (Reader *)xml;
    guint64 id = cw_xml_count(attributes, "numFmtId", 0);
    self->inside |= g_str_equal(name, "cellXfs");
    if (g_str_equal(name, "numFmt") && self->book->styles->len == 0 &&
        g_hash_table_size(self->formats) < MOST_ENTRIES)
        g_hash_table_insert(self->formats, GUINT_TO_POINTER(id),
                            g_strdup(cw_xml_attribute(attributes, "formatCode")));
    if (!self->inside || !g_str_equal(name, "xf") || self->book->styles->len >= MOST_ENTRIES)
        return;
    CwCellStyle style = judge_format(id, g_hash_table_lookup(self->formats, GUINT_TO_POINTER(id)));
    g_array_append_val(self->book->styles, style);
}

static void end_in_styles(CwXml *xml, const char *name)
{
    ((Reader *)xml)->inside &= !g_str_equal(name, "cellXfs");
}

static void start_in_strings(CwXml *xml, const char *name, const char **attributes)
{
    Reader *self = (Reader *)xml;
    self->inside |= g_str_equal(name, "rPh");
    xml->collects = g_str_equal(name, "t") && !self->inside;
}

static void end_in_strings(CwXml *xml, const char *name)
{
    Reader *self = (Reader *)xml;
    CwBook *book = self->book;
    xml->collects = FALSE;
    self->inside &= !g_str_equal(name, "rPh");
    if (!g_str_equal(name, "si"))
        return;
    cw_xlsx_unescape(xml->text);
    cw_row_batch_append(&book->starts, (const char *)&book->strings.size, sizeof(gsize));
    cw_row_batch_append(&book->strings, xml->text->str, xml->text->len + 1);
    g_string_truncate(xml->text, 0);
    if (book->starts.failed || book->strings.failed)
        cw_fail_for_memory(&xml->error);
}

const char *cw_book_string(const CwBook *self, guint64 index)
{
    return index < self->starts.size / sizeof(gsize)
               ? self->strings.data + ((const gsize *)self->starts.data)[index]
               : NULL;
}

static gboolean read_part(Reader *self, CwXml handlers, const CwZipMember *part, CwJob *job,
                          GError **error)
{
    g_autoptr(CwJob) quiet = cw_job_part(job, 0);
    self->xml = handlers;
    self->inside = FALSE;
    return cw_xml_read(&self->xml, self->book->file, part, G_MAXSIZE, quiet, error);
}

/* `owner` is the name of a part, or empty for the package. */
static gboolean read_relationships(Reader *self, const char *owner, CwJob *job, GError **error)
{
    const char *base = strrchr(owner, '/') ? strrchr(owner, '/') + 1 : owner;
    g_autofree char *folder = g_strdup_printf("/%.*s", (int)(base - owner), owner);
    g_autofree char *name = g_strconcat(folder + 1, "_rels/", base, ".rels", NULL);
    self->folder = folder;
    gboolean read = read_part(self, (CwXml){start_relationship},
                              cw_zip_find(self->book->members, name), job, error);
    self->folder = NULL;
    return read;
}

gboolean cw_book_read(CwBook *self, CwJob *job, GError **error)
{
    self->sheets = g_array_new(FALSE, FALSE, sizeof(CwWorksheet));
    self->styles = g_array_new(FALSE, FALSE, sizeof(CwCellStyle));
    g_autoptr(GHashTable) parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) formats = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Reader reader = {.book = self, .parts = parts, .formats = formats};
    if (!read_relationships(&reader, "", job, error))
        return FALSE;
    const CwZipMember *workbook = g_hash_table_lookup(parts, "/officeDocument");
    if (!workbook)
        return cw_refuse_damaged(self->file->name, error);
    if (g_str_has_suffix(workbook->name, ".bin"))
        return cw_fail(
            error, CW_ERROR_INPUT,
            _("“%s” is a binary Excel workbook (.xlsb). Save it as .xlsx or CSV, and open that."),
            self->file->name);
    if (!read_relationships(&reader, workbook->name, job, error) ||
        !read_part(&reader, (CwXml){start_in_workbook}, workbook, job, error))
        return FALSE;
    if (self->sheets->len == 0)
        return cw_fail(error, CW_ERROR_INPUT,
                       _("“%s” holds no table. Save the table as CSV or .xlsx, and open that."),
                       self->file->name);
    const CwZipMember *styles = g_hash_table_lookup(parts, "/styles"),
                      *strings = g_hash_table_lookup(parts, "/sharedStrings");
    return (!styles ||
            read_part(&reader, (CwXml){start_in_styles, end_in_styles}, styles, job, error)) &&
           (!strings ||
            read_part(&reader, (CwXml){start_in_strings, end_in_strings}, strings, job, error));
}

void cw_book_clear(CwBook *self)
{
    g_clear_pointer(&self->sheets, g_array_unref);
    g_clear_pointer(&self->styles, g_array_unref);
    cw_row_batch_clear(&self->strings);
    cw_row_batch_clear(&self->starts);
}
