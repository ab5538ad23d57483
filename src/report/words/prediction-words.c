#include "report/words/prediction-words.h"

#include "engine/values/words.h"
#include "report/words/case-words.h"

#include "engine/base/i18n.h"

char *cw_prediction_headline(const CwPrediction *prediction)
{
    const CwScores *scores = prediction->decision->scores;
    gsize rows = prediction->n_rows;
    if (cw_scores_are_binary(scores) && cw_terms_have_nouns(&prediction->decision->terms) &&
        rows > 1)
        return cw_say(&prediction->decision->terms, _("Flagged {count} of the {total} {rows}."),
                      "count", cw_format_count(prediction->class_counts[1]).text, "total",
                      cw_format_count(rows).text, NULL);
    if (cw_scores_are_binary(scores)) {
        g_autofree char *positive = cw_word_shorten(scores->classes[1]);
        return g_strdup_printf(
            ngettext("Flagged %s of %s row as “%s”.", "Flagged %s of %s rows as “%s”.", rows),
            cw_format_count(prediction->class_counts[1]).text, cw_format_count(rows).text,
            positive);
    }
    g_autoptr(GString) counts = g_string_new(NULL);
    for (guint label = 0; label < scores->n_classes; label++) {
        if (prediction->class_counts[label] == 0)
            continue;
        g_autofree char *name = cw_word_shorten(scores->classes[label]);
        g_string_append(counts, counts->len ? C_("between the items of a list", ", ") : "");
        g_string_append_printf(counts, C_("rows of a class", "%s “%s”"),
                               cw_format_count(prediction->class_counts[label]).text, name);
    }
    /* Translators: the second is a list such as: 12 “fast”, 3 “slow”. */
    return g_strdup_printf(ngettext("Labelled %s row: %s.", "Labelled %s rows: %s.", rows),
                           cw_format_count(rows).text, counts->str);
}

char *cw_prediction_detail(const CwPrediction *prediction)
{
    const CwDecision *decision = prediction->decision;
    g_autofree char *scenario = cw_scenario_label(&decision->scores->scenario);
    const char *table = prediction->table->source->name;
    if (!cw_scores_are_binary(decision->scores))
        return g_strdup_printf(_("The rows are from “%s”, and were scored by %s."), table,
                               scenario);
    return g_strdup_printf(
        _("The rows are from “%s”, and were scored by %s with a threshold of %s."), table, scenario,
        cw_format_cut(decision, decision->threshold).text);
}
