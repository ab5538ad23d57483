#include "engine/base/placeholders.h"

#include "engine/base/wording.h"

#include "engine/base/i18n.h"
#include <string.h>

static const char *const noun_placeholders[CW_N_NOUNS] = {
    [CW_NOUN_ROWS] = "{rows}",
    [CW_NOUN_POSITIVES] = "{positives}",
    [CW_NOUN_NEGATIVES] = "{negatives}",
    [CW_NOUN_FLAGS] = "{flags}",
};

/* The text for the placeholder that starts at `brace`, or NULL. `length` receives its own. */
static const char *look_up(const char *brace, va_list pairs, gsize *length)
{
    *length = strcspn(brace, "}") + 1;
    for (const char *name; (name = va_arg(pairs, const char *));) {
        const char *text = va_arg(pairs, const char *);
        if (strlen(name) + 2 == *length && g_str_has_prefix(brace + 1, name) && brace[*length - 1])
            return text ? text : "";
    }
    for (CwNoun noun = 0; noun < CW_N_NOUNS; noun++)
        if (g_str_has_prefix(brace, noun_placeholders[noun]))
            return cw_wording_noun(noun);
    return NULL;
}

char *cw_fill_valist(const char *pattern, va_list arguments)
{
    GString *filled = g_string_new(NULL);
    for (const char *at = pattern; *at;) {
        const char *text = NULL;
        gsize length = 0;
        if (*at == '{') {
            va_list pairs;
            va_copy(pairs, arguments);
            text = look_up(at, pairs, &length);
            va_end(pairs);
        }
        g_string_append_len(filled, text ? text : at, text ? -1 : 1);
        at += text ? length : 1;
    }
    return g_string_free(filled, FALSE);
}

char *cw_fill(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    char *text = cw_fill_valist(pattern, arguments);
    va_end(arguments);
    return text;
}

char *cw_join_sentences(char *first, char *second)
{
    if (!first || !second)
        return first ? first : second;
    /* Translators: two whole sentences, one after the other. */
    char *both = g_strdup_printf(C_("sentences", "%s %s"), first, second);
    g_free(first);
    g_free(second);
    return both;
}
