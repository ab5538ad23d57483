#include "engine/validation/tally.h"

#include "engine/base/warnings.h"
#include "engine/metrics/delong.h"

/* Scores are called miscalibrated when their mean is off by this factor, and by more than chance.
 */
#define MISCALIBRATED_FACTOR 1.5
#define MISCALIBRATED_ERRORS 3

static void warn_if_miscalibrated(CwScores *scores, guint column, guint class)
{
    double expected = 0, observed = scores->class_counts[class];
    for (gsize row = 0; row < scores->n_rows; row++)
        expected += scores->repeats[0].scores[row * scores->n_columns + column];
    if (MAX(expected, observed) > MISCALIBRATED_FACTOR * MIN(expected, observed) &&
        fabs(expected - observed) > MISCALIBRATED_ERRORS * sqrt(observed + 1))
        cw_warn(scores->warnings, CW_WARN_MISCALIBRATED, .class = scores->classes[class],
                .share = expected / scores->n_rows, .other_share = observed / scores->n_rows);
}

static void check_scores(CwScores *scores)
{
    gboolean binary = cw_scores_are_binary(scores);
    const char *outside = scores->scenario.score_column;
    scores->are_probabilities = TRUE;
    for (guint column = 0; column < scores->n_columns; column++) {
        scores->are_probabilities &= !isnan(cw_scores_curve(scores, column)->positive_brier);
        if (!outside)
            warn_if_miscalibrated(scores, column, binary ? 1 : column);
    }
    if (!binary)
        return;

    const CwCurve *curve = cw_scores_curve(scores, 0);
    scores->n_bins = cw_curve_calibration(curve, scores->bins);
    if (outside && !cw_warnings_find(scores->warnings, "confidence-score") &&
        curve->roc_auc + CW_NORMAL_95 * cw_delong_error(curve) < 0.5)
        cw_warn(scores->warnings, CW_WARN_REVERSED, outside, .class = scores->classes[1]);
}

gboolean cw_tally_scores(CwScores *scores, CwJob *job, GError **error)
{
    scores->curves = cw_curves_new(scores, NULL, job, error);
    if (!scores->curves)
        return FALSE;
    if (scores->inner)
        scores->inner->curves = cw_curves_ref(scores->curves->inner);
    check_scores(scores);
    return TRUE;
}

gsize cw_repeat_bytes(const CwScores *scores, const CwRepeat *repeat)
{
    gsize rows = scores->n_rows + (scores->inner ? scores->inner->n_rows : 0);
    return rows * (scores->n_columns * sizeof *repeat->scores + sizeof *repeat->fold_of) +
           cw_curves_bytes(scores->curves) / scores->n_repeats;
}

void cw_repeat_clear(CwRepeat *repeat)
{
    g_free(repeat->scores);
    g_free(repeat->fold_of);
}
