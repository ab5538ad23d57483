/* The layout is that of "The Format of GNU MO Files" in the gettext manual. */
#include "engine/base/catalogue.h"

#include "config.h"
#include "engine/base/error.h"
#include "engine/base/i18n.h"
#include "engine/base/plural-rule.h"
#include "engine/base/runtime.h"

#include <string.h>

#define MAGIC 0x950412deU
#define HEADER_BYTES 20

struct CwCatalogue {
    char *data;
    gsize size;
    gboolean swapped;  /* it was compiled for the other byte order */
    GHashTable *texts; /* English → Text */
    const char *rule;  /* within the header's text, or NULL */
};

/* Plural forms follow one another, each ended by a NUL. */
typedef struct {
    const char *start;
    gsize length;
} Text;

static gsize word_at(const CwCatalogue *self, gsize offset)
{
    guint32 word;
    memcpy(&word, self->data + offset, sizeof word);
    return self->swapped ? GUINT32_SWAP_LE_BE(word) : word;
}

/* Entry `index` of the table whose place is the header's word at `table`. */
static gboolean read_text(const CwCatalogue *self, gsize table, gsize index, Text *text)
{
    guint64 entry = word_at(self, table) + 8 * (guint64)index;
    if (entry + 8 > self->size)
        return FALSE;
    guint64 length = word_at(self, entry), start = word_at(self, entry + 4);
    if (start + length >= self->size || self->data[start + length] != '\0')
        return FALSE;
    *text = (Text){self->data + start, length};
    for (const char *form = text->start; form < text->start + length; form += strlen(form) + 1)
        if (!g_utf8_validate(form, -1, NULL))
            return FALSE;
    return TRUE;
}

static gboolean read_texts(CwCatalogue *self)
{
    if (self->size < HEADER_BYTES)
        return FALSE;
    self->swapped = word_at(self, 0) != MAGIC;
    if (word_at(self, 0) != MAGIC)
        return FALSE;
    for (gsize index = 0; index < word_at(self, 8); index++) {
        Text english, text;
        if (!read_text(self, 12, index, &english) || !read_text(self, 16, index, &text))
            return FALSE;
        if (english.length > 0)
            g_hash_table_insert(self->texts, (char *)english.start, g_memdup2(&text, sizeof text));
        else
            self->rule = strstr(text.start, "plural=");
    }
    return TRUE;
}

static gboolean load(CwCatalogue *self, const char *language, GError **error)
{
    g_autofree char *folder = cw_runtime_locale_path();
    g_autofree char *path =
        g_build_filename(folder, language, "LC_MESSAGES", CW_GETTEXT_DOMAIN ".mo", NULL);
    g_autofree char *shown = g_utf8_make_valid(language, -1);
    if (!g_regex_match_simple("^[a-z][A-Za-z_@]*$", shown, 0, 0) ||
        !g_file_get_contents(path, &self->data, &self->size, NULL))
        return cw_fail(error, CW_ERROR_USAGE, _("No translation into “%s” is installed."), shown);
    return read_texts(self) ||
           cw_fail(error, CW_ERROR_FAILED,
                   _("The translation into “%s” is damaged. Install Counterweight again."), shown);
}

const CwCatalogue *cw_catalogue_find(const char *language, GError **error)
{
    static GMutex lock;
    static GHashTable *known;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!known)
        known = g_hash_table_new(g_str_hash, g_str_equal);
    const CwCatalogue *found = g_hash_table_lookup(known, language);
    if (found)
        return found;
    CwCatalogue loaded = {.texts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free)};
    if (!g_str_equal(language, "en") && !load(&loaded, language, error)) {
        g_hash_table_unref(loaded.texts);
        g_free(loaded.data);
        return NULL;
    }
    CwCatalogue *self = g_memdup2(&loaded, sizeof loaded);
    g_hash_table_insert(known, g_strdup(language), self);
    return self;
}

const char *cw_catalogue_text(const CwCatalogue *self, const char *english)
{
    const Text *text = english ? g_hash_table_lookup(self->texts, english) : NULL;
    return text ? text->start : NULL;
}

const char *cw_catalogue_plural(const CwCatalogue *self, const char *one, gulong count)
{
    const Text *text = g_hash_table_lookup(self->texts, one);
    if (!text)
        return NULL;
    gulong index = self->rule ? cw_plural_form(self->rule + strlen("plural="), count) : count != 1;
    const char *form = text->start;
    for (; index > 0; index--) {
        form += strlen(form) + 1;
        if (form > text->start + text->length)
            return text->start;
    }
    return form;
}
