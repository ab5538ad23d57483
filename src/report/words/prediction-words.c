#include "report/words/prediction-words.h"

#include "engine/values/words.h"
#include "report/words/amounts.h"
#include "report/words/nouns.h"

#include "engine/base/i18n.h"

char *cw_prediction_headline(const CwPrediction *prediction)
{
    const CwSchema *schema = cw_policy_schema(&prediction->policy);
    const CwTerms *terms = &prediction->policy.choices->terms;
    gsize rows = prediction->n_rows;
    if (schema->n_classes == 2 && cw_terms_have_nouns(terms) && rows > 1)
        return cw_say(terms, _("Flagged {count} of the {total} {rows}."), "count",
                      cw_format_count(prediction->class_counts[1]).text, "total",
                      cw_format_count(rows).text, NULL);
    if (schema->n_classes == 2) {
        g_autofree char *positive = cw_word_shorten(schema->classes[1]);
        return g_strdup_printf(
            ngettext("Flagged %s of %s row as “%s”.", "Flagged %s of %s rows as “%s”.", rows),
            cw_format_count(prediction->class_counts[1]).text, cw_format_count(rows).text,
            positive);
    }
    g_autoptr(GString) counts = g_string_new(NULL);
    for (guint label = 0; label < schema->n_classes; label++) {
        if (prediction->class_counts[label] == 0)
            continue;
        g_autofree char *name = cw_word_shorten(schema->classes[label]);
        g_string_append(counts, counts->len ? C_("between the items of a list", ", ") : "");
        g_string_append_printf(counts, C_("rows of a class", "%s “%s”"),
                               cw_format_count(prediction->class_counts[label]).text, name);
    }
    /* Translators: the second is a list such as: 12 “fast”, 3 “slow”. */
    return g_strdup_printf(ngettext("Scored %s row: %s.", "Scored %s rows: %s.", rows),
                           cw_format_count(rows).text, counts->str);
}

CwText cw_policy_threshold_text(const CwPolicy *policy)
{
    return policy->by_value ? cw_format_money(policy->threshold, policy->choices->terms.currency)
                            : cw_format_threshold(policy->threshold);
}

char *cw_prediction_detail(const CwPrediction *prediction)
{
    const CwPolicy *policy = &prediction->policy;
    g_autofree char *scenario = cw_scenario_label(&policy->choices->scenario);
    const char *table = prediction->table->source->name;
    if (!cw_policy_is_binary(policy))
        return g_strdup_printf(_("The rows are from “%s”, and were scored by %s."), table,
                               scenario);
    return g_strdup_printf(
        _("The rows are from “%s”, and were scored by %s with a threshold of %s."), table, scenario,
        cw_policy_threshold_text(policy).text);
}
