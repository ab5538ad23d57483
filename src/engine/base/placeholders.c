#include "engine/base/placeholders.h"

#include "engine/base/runtime.h"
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

static gboolean is_han(gunichar character)
{
    return g_unichar_get_script(character) == G_UNICODE_SCRIPT_HAN;
}

static gboolean is_western(gunichar character)
{
    return !g_unichar_iswide(character) && (g_unichar_isalnum(character) || character == '%' ||
                                            g_unichar_type(character) == G_UNICODE_CURRENCY_SYMBOL);
}

/* Chinese takes a space beside a number or a Latin word, and none between its own characters. Which
 * of them meet at `joint` is known only once a placeholder is filled. */
static void space_joint(GString *text, gsize joint)
{
    gsize left = joint > 0 && text->str[joint - 1] == ' ' ? joint - 1 : joint;
    gsize right = left + (text->str[left] == ' ');
    if (left == 0 || right >= text->len)
        return;
    gunichar before = g_utf8_get_char(g_utf8_prev_char(text->str + left)),
             after = g_utf8_get_char(text->str + right);
    if (right > left && g_unichar_iswide(before) && g_unichar_iswide(after))
        g_string_erase(text, (gssize)left, 1);
    else if (right == left &&
             ((is_han(before) && is_western(after)) || (is_western(before) && is_han(after))))
        g_string_insert_c(text, (gssize)left, ' ');
}

char *cw_fill_valist(const char *pattern, va_list arguments)
{
    GString *filled = g_string_new(NULL);
    g_autoptr(GArray) joints = g_array_new(FALSE, FALSE, sizeof(gsize));
    for (const char *at = pattern; *at;) {
        const char *text = NULL;
        gsize length = 0;
        if (*at == '{') {
            va_list pairs;
            va_copy(pairs, arguments);
            text = look_up(at, pairs, &length);
            va_end(pairs);
        }
        if (text)
            g_array_append_vals(joints, (gsize[]){filled->len, filled->len + strlen(text)}, 2);
        g_string_append_len(filled, text ? text : at, text ? -1 : 1);
        at += text ? length : 1;
    }
    if (g_str_has_prefix(cw_runtime_language(), "zh") && g_utf8_validate(filled->str, -1, NULL))
        for (guint i = joints->len; i-- > 0;)
            space_joint(filled, g_array_index(joints, gsize, i));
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
