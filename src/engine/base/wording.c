#include "engine/base/wording.h"

#include "engine/base/i18n.h"

static const CwWording own;
static _Thread_local const CwWording *current = &own;

CwWordingScope cw_wording_push(const CwWording *wording)
{
    CwWordingScope scope = {current};
    current = wording ? wording : &own;
    return scope;
}

void cw_wording_pop(CwWordingScope *scope)
{
    current = scope->outer;
}

const CwWording *cw_wording_current(void)
{
    return current;
}

const char *cw_wording_noun(CwNoun noun)
{
    if (current->nouns[noun])
        return current->nouns[noun];
    switch (noun) {
    case CW_NOUN_POSITIVES:
        return C_("noun", "positives");
    case CW_NOUN_NEGATIVES:
        return C_("noun", "negatives");
    case CW_NOUN_FLAGS:
        /* Translators: rows that the model has flagged. */
        return C_("noun", "flags");
    default:
        return C_("noun", "rows");
    }
}

const char *cw_translate(const char *english)
{
    if (!current->catalogue)
        return gettext(english);
    const char *text = cw_catalogue_text(current->catalogue, english);
    return text ? text : english;
}

const char *cw_translate_in_context(const char *key, gsize offset)
{
    const char *text = cw_translate(key);
    return text == key ? key + offset : text;
}

const char *cw_translate_plural(const char *one, const char *many, gulong count)
{
    if (!current->catalogue)
        return dngettext(NULL, one, many, count);
    const char *text = cw_catalogue_plural(current->catalogue, one, count);
    if (text)
        return text;
    return count == 1 ? one : many;
}
