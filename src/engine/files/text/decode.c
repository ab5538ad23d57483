#include "engine/files/text/decode.h"

#include "engine/base/i18n.h"
#include "engine/base/spool.h"
#include "engine/files/kinds.h"

#include <errno.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define VALIDATION_STEP (1 << 20)
#define PREVIEW_BYTES 65536
#define PREVIEW_LINE_CHARACTERS 300

static gboolean starts_with(GBytes *bytes, const char *prefix)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    return size >= strlen(prefix) && memcmp(data, prefix, strlen(prefix)) == 0;
}

gsize cw_count_line_ends(const char *text, gsize begin, gsize end, CwScratch *scratch)
{
    gsize count = 0;
    for (; begin < end; begin += CW_STRETCH_BYTES) {
        gsize stop = MIN(begin + CW_STRETCH_BYTES, end);
        for (gsize i = begin; i < stop; i++)
            count += text[i] == '\r' || (text[i] == '\n' && (i == 0 || text[i - 1] != '\r'));
        cw_scratch_pass(scratch, stop - begin);
    }
    return count;
}

gboolean cw_line_starts_like_other_file(const char *line)
{
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(g_string_append_c(g_string_new(line), '\n'));
    return starts_with(bytes, BYTE_ORDER_MARK) ||
           !cw_check_kind(&(CwSource){.bytes = bytes, .name = (char *)""}, NULL);
}

/* As much of the file as is text in the converter's encoding. `whole` receives whether all is. */
static GBytes *convert_start(const CwSource *source, GIConv converter, gboolean *whole,
                             GError **error)
{
    gsize left = 0;
    char *data = (char *)g_bytes_get_data(source->bytes, &left);
    g_auto(CwSpool) text = {source->scratch};
    for (;;) {
        gsize room = CW_STRETCH_BYTES, before = left;
        char *end = cw_spool_reserve(&text, room, error);
        if (!end)
            return NULL;
        /* A last call without input gives what the converter has held back. */
        gboolean failed =
            g_iconv(converter, left ? &data : NULL, &left, &end, &room) == (gsize)-1 &&
            errno != E2BIG;
        text.size += CW_STRETCH_BYTES - room;
        cw_scratch_pass(source->scratch, before - left);
        *whole = !failed;
        if (failed || before == 0)
            return cw_spool_finish(&text, error);
    }
}

static GBytes *convert(const CwSource *source, const char *encoding, GError **error)
{
    GIConv converter = g_iconv_open("UTF-8", encoding);
    if ((gintptr)converter == -1) {
        g_set_error(
            error, CW_ERROR, CW_ERROR_USAGE,
            _("“%s” is not a known encoding. Try BIG5, GB18030, CP932, WINDOWS-1252 or UTF-16."),
            encoding);
        return NULL;
    }
    gboolean whole = FALSE;
    g_autoptr(GBytes) text = convert_start(source, converter, &whole, error);
    g_iconv_close(converter);
    if (!text || whole)
        return g_steal_pointer(&text);
    /* Lines are counted in UTF-8, since in UTF-16 other characters hold the bytes of a line end. */
    gsize line = 1 + cw_count_line_ends(g_bytes_get_data(text, NULL), 0, g_bytes_get_size(text),
                                        source->scratch);
    g_set_error(error, CW_ERROR, CW_ERROR_ENCODING,
                _("Line %zu of “%s” is not %s text. Choose another encoding."), line, source->name,
                encoding);
    return NULL;
}

static gboolean refuse_text(const CwSource *source, const char *text, gsize offset, GError **error)
{
    return cw_fail(
        error, CW_ERROR_ENCODING,
        text[offset] == '\0'
            ? _("Line %zu of “%s” holds binary data, not text. Save the table as CSV (UTF-8) or, if it is UTF-16 text, choose that encoding.")
            : _("Line %zu of “%s” is not UTF-8 text. Choose the encoding it was saved in, such as WINDOWS-1252, BIG5, GB18030, CP932 or UTF-16."),
        1 + cw_count_line_ends(text, 0, offset, source->scratch), source->name);
}

static gboolean validate(const CwSource *source, GBytes *bytes, CwJob *job, GError **error)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    for (gsize done = 0; done < size;) {
        /* A step may end inside a character, and then the next one starts with it. */
        const char *end = NULL;
        g_utf8_validate_len(text + done, MIN(size - done, VALIDATION_STEP), &end);
        if (end == text + done)
            return refuse_text(source, text, done, error);
        cw_scratch_pass(source->scratch, end - text - done);
        done = end - text;
        if (!cw_job_check(job, error))
            return FALSE;
    }
    return TRUE;
}

GBytes *cw_decode(const CwSource *source, const char *encoding, CwJob *job, GError **error)
{
    if (!cw_check_kind(source, error))
        return NULL;
    g_autoptr(GBytes) text =
        encoding ? convert(source, encoding, error) : g_bytes_ref(source->bytes);
    if (!text || !validate(source, text, job, error))
        return NULL;
    gsize mark = starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    return g_bytes_new_from_bytes(text, mark, g_bytes_get_size(text) - mark);
}

char *cw_source_preview(const CwSource *self, const CwReadOptions *options, guint max_lines)
{
    const char *encoding = options->encoding;
    g_autoptr(GBytes) bytes = cw_source_peek(self, options, PREVIEW_BYTES);
    gsize size = 0, read = 0, written = 0;
    const char *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    size = MIN(size, PREVIEW_BYTES);
    if (size == 0 || !cw_check_kind(&(CwSource){.bytes = bytes, .name = self->name}, NULL))
        return g_strdup("");
    g_autofree char *converted =
        encoding ? g_convert(data, (gssize)size, "UTF-8", encoding, &read, &written, NULL) : NULL;
    g_autofree char *text = converted ? g_utf8_make_valid(converted, (gssize)written)
                                      : g_utf8_make_valid(data, (gssize)size);
    GString *preview = g_string_new(NULL);
    guint lines = 0, characters = 0;
    for (const char *at = text; *at && lines < max_lines; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == '\n' || (character == '\r' && at[1] != '\n')) {
            g_string_append_c(preview, '\n');
            lines++;
            characters = 0;
        } else if (character != '\r' && characters++ < PREVIEW_LINE_CHARACTERS) {
            gboolean unprintable = g_unichar_iscntrl(character) && character != '\t';
            g_string_append_unichar(preview, unprintable ? 0xfffd : character);
        }
    }
    return g_strchomp(g_string_free(preview, FALSE));
}
