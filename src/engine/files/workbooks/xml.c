#include "engine/files/workbooks/xml.h"

#include "engine/files/read-options.h"

#include <expat.h>
#include <string.h>

#define STEP_BYTES (1 << 17)
#define DEEPEST 200
/* Expat scans an unfinished tag again with every step. */
#define LONGEST_TAG (4 << 20)

typedef struct {
    CwXml *reader;
    const char *name;
    XML_Parser parser;
    guint depth;
} Parsing;

static const char *without_prefix(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

const char *cw_xml_attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (g_str_equal(without_prefix(attributes[0]), name) &&
            !g_str_has_prefix(attributes[0], "xmlns:"))
            return attributes[1];
    return NULL;
}

guint64 cw_xml_count(const char **attributes, const char *name, guint64 fallback)
{
    const char *text = cw_xml_attribute(attributes, name);
    return text ? MIN(g_ascii_strtoull(text, NULL, 10), G_MAXUINT32) : fallback;
}

static void give_up(Parsing *self)
{
    XML_StopParser(self->parser, XML_FALSE);
}

static void on_start(void *data, const char *name, const char **attributes)
{
    Parsing *self = data;
    if (self->reader->start && !self->reader->error)
        self->reader->start(self->reader, without_prefix(name), attributes);
    if (++self->depth > DEEPEST || self->reader->error ||
        self->reader->text->len > CW_MAX_CELL_BYTES)
        give_up(self);
}

static void on_end(void *data, const char *name)
{
    Parsing *self = data;
    self->depth--;
    if (self->reader->end && !self->reader->error)
        self->reader->end(self->reader, without_prefix(name));
    if (self->reader->error)
        give_up(self);
}

static void on_text(void *data, const char *text, int length)
{
    Parsing *self = data;
    if (self->reader->collects &&
        g_string_append_len(self->reader->text, text, length)->len > CW_MAX_CELL_BYTES)
        give_up(self);
}

/* No workbook has one, and its entities could swell. */
static void on_doctype(void *data, const char *name, const char *system, const char *public,
                       int has_subset)
{
    give_up(data);
}

static gboolean feed(Parsing *self, CwUnpacker *unpacker, gsize enough, CwJob *job, GError **error)
{
    gint64 reached = 0;
    for (gsize fed = 0; fed < enough;) {
        void *buffer = XML_GetBuffer(self->parser, STEP_BYTES);
        if (!buffer)
            return cw_fail_for_memory(error);
        gssize got = cw_unpacker_read(unpacker, buffer, STEP_BYTES, job, error);
        if (got < 0)
            return FALSE;
        fed += got;
        gboolean parsed = XML_ParseBuffer(self->parser, (int)got, got == 0) == XML_STATUS_OK;
        if (self->reader->error) {
            g_propagate_error(error, g_steal_pointer(&self->reader->error));
            return FALSE;
        }
        /* Expat gives −1 while it puts off an unfinished tag. */
        reached = MAX(reached, XML_GetCurrentByteIndex(self->parser));
        if (!parsed || (gint64)fed - reached > LONGEST_TAG)
            return cw_refuse_damaged(self->name, error);
        if (got == 0)
            break;
    }
    return TRUE;
}

gboolean cw_xml_read(CwXml *self, const CwSource *zip, const CwZipMember *part, gsize enough,
                     CwJob *job, GError **error)
{
    g_autoptr(CwUnpacker) unpacker = part ? cw_unpacker_new(zip, part, error) : NULL;
    if (!unpacker)
        return !part && cw_refuse_damaged(zip->name, error);
    Parsing parsing = {self, zip->name, XML_ParserCreate(NULL)};
    if (!parsing.parser)
        return cw_fail_for_memory(error);
    g_autoptr(GString) text = self->text = g_string_new(NULL);
    XML_SetUserData(parsing.parser, &parsing);
    XML_SetElementHandler(parsing.parser, on_start, on_end);
    XML_SetCharacterDataHandler(parsing.parser, on_text);
    XML_SetStartDoctypeDeclHandler(parsing.parser, on_doctype);
    gboolean read = feed(&parsing, unpacker, enough, job, error);
    XML_ParserFree(parsing.parser);
    self->text = NULL;
    return read;
}
