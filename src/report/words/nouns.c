#include "report/words/nouns.h"

#include "engine/base/format.h"
#include "engine/base/placeholders.h"
#include "engine/values/words.h"

#include "engine/base/i18n.h"

/* clang-format off */
static const char *const trade_nouns[][CW_N_NOUNS] = {
    [CW_PURPOSE_FRAUD] = {N_("payments"), N_("frauds"), N_("genuine payments"), N_("alerts")},
    [CW_PURPOSE_CHURN] = {N_("customers"), N_("churners"), N_("loyal customers"), N_("calls")},
    [CW_PURPOSE_SCREENING] = {N_("patients"), N_("ill patients"), N_("healthy patients"), N_("referrals")},
    [CW_PURPOSE_LENDING] = {N_("applications"), N_("defaults"), N_("good loans"), N_("refusals")},
};
/* clang-format on */

static CwWording wording_of(const CwTerms *terms)
{
    CwWording wording = *cw_wording_current();
    for (CwNoun noun = 0; noun < CW_N_NOUNS; noun++) {
        const char *usual = trade_nouns[terms->purpose][noun];
        wording.nouns[noun] = terms->nouns[noun] ? terms->nouns[noun] : (usual ? _(usual) : NULL);
    }
    return wording;
}

gboolean cw_terms_have_nouns(const CwTerms *terms)
{
    for (CwNoun noun = 0; noun < CW_N_NOUNS; noun++)
        if (terms->nouns[noun])
            return TRUE;
    return terms->purpose != CW_PURPOSE_COSTS;
}

const char *cw_terms_noun(const CwTerms *terms, CwNoun noun)
{
    CwWording wording = wording_of(terms);
    g_auto(CwWordingScope) scope = cw_wording_push(&wording);
    return cw_wording_noun(noun);
}

char *cw_say(const CwTerms *terms, const char *pattern, ...)
{
    CwWording wording = wording_of(terms);
    g_auto(CwWordingScope) scope = cw_wording_push(&wording);
    va_list arguments;
    va_start(arguments, pattern);
    char *text = cw_fill_valist(pattern, arguments);
    va_end(arguments);
    return text;
}

/* A word such as "eBooks" is left as the user wrote it. */
char *cw_capitalise(char *text)
{
    if (!*text || g_unichar_isupper(g_utf8_get_char(g_utf8_next_char(text))))
        return text;
    GString *result = g_string_new(g_utf8_next_char(text));
    g_string_prepend_unichar(result, g_unichar_totitle(g_utf8_get_char(text)));
    g_free(text);
    return g_string_free(result, FALSE);
}

char *cw_dataset_class_noun(const CwDataset *dataset, guint class)
{
    static const char *const yes[] = {"yes", "y", "true", "t", "是", "oui", "ja", NULL};
    static const char *const no[] = {"no", "n", "false", "f", "否", "non", "nein", NULL};
    const CwSchema *schema = dataset->frame->schema;
    const char *label = schema->classes[class];
    gboolean of_two = schema->n_classes == 2 && !dataset->against_rest;
    double number = 0;
    gboolean is_number = cw_parse_number(label, &number);
    g_autofree char *column = cw_word_shorten(dataset->columns[dataset->target]->name);
    g_autofree char *value = cw_word_shorten(label);
    double other = 0;
    /* Beside a 2, a 1 is a code and no yes. */
    gboolean coded = cw_parse_number(schema->classes[!class], &other) && other > 1;
    if (of_two && (is_number ? number == 1 && !coded : cw_word_in(label, yes)))
        return g_steal_pointer(&column);
    return is_number || (of_two && cw_word_in(label, no))
               ? g_strdup_printf("%s = %s", column, value)
               : g_steal_pointer(&value);
}
