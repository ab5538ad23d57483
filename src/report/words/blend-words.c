#include "report/words/blend-words.h"

#include "engine/metrics/deciles.h"
#include "report/words/amounts.h"
#include "report/words/case-words.h"
#include "report/words/metric-words.h"

#include "engine/base/i18n.h"

char *cw_blend_sentence(const CwScores *scores)
{
    if (!cw_scores_are_blended(scores))
        return NULL;
    /* Rounding the running sum makes them add up to 100. */
    const double *shares = scores->blend;
    double first = round(100 * shares[CW_MEMBER_BOOSTING]);
    double two = round(100 * (shares[CW_MEMBER_BOOSTING] + shares[CW_MEMBER_EXTRA_TREES]));
    return g_strdup_printf(
        _("The blend is %.0f%% boosted trees, %.0f%% extra trees and %.0f%% logistic regression."),
        first, two - first, 100 - two);
}

static double caught_within(const CwDecision *decision, double flags)
{
    return cw_curve_caught_within(cw_scores_curve(decision->scores, 0), flags,
                                  decision->terms.prevalence);
}

/* At the flags that the user has now, unless those are too few or many to show a difference. */
static char *same_flags_sentence(const CwChallenge *self)
{
    const CwConfusion *counts = &self->own->expected.confusion;
    double positives = counts->tp + counts->fn, flags = counts->tp + counts->fp;
    if (flags < positives / 2 || flags > 4 * positives)
        flags = positives;
    double own = caught_within(self->own, flags), offered = caught_within(self->offered, flags);
    if (offered < own + 2)
        return NULL;
    return cw_say(
        &self->own->terms,
        _("With {count} {flags}, the automatic blend catches {offered} {positives}, where this model catches {own}."),
        "count", cw_format_count(flags).text, "offered", cw_format_count(offered).text, "own",
        cw_format_count(own).text, NULL);
}

char *cw_challenge_sentence(const CwChallenge *self)
{
    CwMetric metric = self->comparison->metric;
    const CwDecision *own = self->own, *offered = self->offered;
    if (metric == CW_METRIC_COST) {
        g_autofree char *amount =
            cw_decision_add_period(own, cw_case_money(own, offered->saving - own->saving).text);
        return g_strdup_printf(_("The automatic blend would save a further %s."), amount);
    }
    if (metric == CW_METRIC_SPECIFICITY)
        return g_strdup_printf(
            _("For the same recall, the automatic blend cuts the false alarms from %s to %s."),
            cw_format_count(own->expected.confusion.fp).text,
            cw_format_count(offered->expected.confusion.fp).text);
    char *counted = metric == CW_METRIC_AVERAGE_PRECISION && cw_scores_are_binary(own->scores)
                        ? same_flags_sentence(self)
                        : NULL;
    if (counted)
        return counted;
    g_autofree char *label = cw_metric_label(metric, own);
    /* Translators: a metric, such as Recall, and two of its values. */
    return g_strdup_printf(_("The automatic blend does better. %s: %s, against %s."), label,
                           cw_format_metric(metric, offered->expected.metrics[metric], NULL).text,
                           cw_format_metric(metric, own->expected.metrics[metric], NULL).text);
}
