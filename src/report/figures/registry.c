#include "report/figures/registry.h"

#include "engine/base/placeholders.h"
#include "report/figures/comparison-figures.h"
#include "report/figures/decision-drawing.h"
#include "report/figures/distribution.h"
#include "report/figures/floating-bars.h"
#include "report/figures/recipe.h"
#include "report/figures/resampling-figures.h"
#include "report/figures/shares.h"
#include "report/reasons/figures.h"
#include "report/scatter/close-up-figure.h"
#include "report/words/distortion-words.h"

#include "engine/base/i18n.h"

static const char *unless_two_classes(const CwFigureParts *parts)
{
    const CwDecision *decision =
        parts->comparison ? cw_standing_decision(parts->comparison->standings) : parts->decision;
    return !decision || cw_scores_are_binary(decision->scores)
               ? NULL
               : _("This figure needs two classes. Choose a positive class to set against the rest.");
}

static const char *unless_chances(const CwFigureParts *parts)
{
    if (!parts->decision || parts->decision->scores->n_bins > 0)
        return NULL;
    const char *classes = unless_two_classes(parts);
    return classes ? classes : _("This figure needs scores from 0 to 1.");
}

static const char *unless_priced(const CwFigureParts *parts)
{
    const char *classes = unless_two_classes(parts);
    if (classes || !parts->decision || parts->decision->has_costs)
        return classes;
    return _("This figure needs costs. Give at least the cost of a miss.");
}

static const char *unless_trained_here(const CwFigureParts *parts)
{
    return !parts->decision || parts->decision->scores->importance->len > 0
               ? NULL
               : _("This figure needs a model that was trained here, not scores made elsewhere.");
}

static const char *unless_dated(const CwFigureParts *parts)
{
    const char *classes = unless_two_classes(parts);
    if (classes || !parts->decision || cw_dataset_find_dates(parts->decision->scores->dataset) >= 0)
        return classes;
    return _("This figure needs a column of dates.");
}

static const char *unless_learnt(const CwFigureParts *parts)
{
    const GArray *learnt = parts->sample ? parts->sample->lessons : NULL;
    return !learnt || (learnt->len > 0 && g_array_index(learnt, CwLearnt, 0).step <= parts->step)
               ? NULL
               : _("This figure needs a resampling method that learns from the rows, such as a Bayesian network.");
}

static CwFigure *make_shares(const CwFigureInfo *self, const CwFigureParts *parts)
{
    return cw_shares_figure_new(parts->dataset);
}

static CwFigure *make_distribution(const CwFigureInfo *self, const CwFigureParts *parts)
{
    return cw_distribution_figure_new(parts->distribution);
}

static CwFigure *make_scatter(const CwFigureInfo *self, const CwFigureParts *parts)
{
    return cw_scatter_figure_new(parts->scatter);
}

static CwFigure *make_close_up(const CwFigureInfo *self, const CwFigureParts *parts)
{
    return cw_close_up_figure_new(parts->story, parts->dataset, parts->sample);
}

static CwFigure *make_gallery(const CwFigureInfo *self, const CwFigureParts *parts)
{
    return cw_gallery_figure_new(parts->gallery, parts->results, parts->current);
}

static CwFigure *make_change(const CwFigureInfo *self, const CwFigureParts *parts)
{
    return cw_change_figure_new(parts->distortion, parts->feature, parts->label);
}

static CwFigure *make_learnt(const CwFigureInfo *self, const CwFigureParts *parts)
{
    CwFigure *figure = cw_learnt_figure_new(parts->sample, parts->step, parts->label);
    if (figure)
        figure->description =
            cw_join_sentences(figure->description,
                              cw_generator_verdict(parts->distortion, parts->sample, parts->label));
    return figure;
}

static CwFigure *make_bridge(const CwFigureInfo *self, const CwFigureParts *parts)
{
    return cw_bridge_figure_new(parts->decision, _(self->title));
}

static CwFigure *make_sensitivity(const CwFigureInfo *self, const CwFigureParts *parts)
{
    return cw_sensitivity_figure_new(parts->decision, _(self->title));
}

static CwFigure *make_overlay(const CwFigureInfo *self, const CwFigureParts *parts)
{
    return cw_overlay_figure_new(parts->comparison, parts->pins, parts->current, self->variant);
}

static CwFigure *make_winners(const CwFigureInfo *self, const CwFigureParts *parts)
{
    return cw_winners_figure_new(parts->comparison, parts->winners, parts->pins);
}

static CwFigure *make_sweep(const CwFigureInfo *self, const CwFigureParts *parts)
{
    return cw_sweep_figure_new(parts->sweep, parts->knob);
}

static CwFigure *make_leaderboard(const CwFigureInfo *self, const CwFigureParts *parts)
{
    return cw_leaderboard_figure_new(parts->comparison, parts->pins, parts->current);
}

#define NEEDS_CURVES (CW_NEEDS_DECISION | CW_SHOWS_REFERENCE | CW_SHOWS_BANDS)
#define NEEDS_REASONS (CW_NEEDS_DECISION | CW_NEEDS_FINDINGS)
#define OF_THE_BEST N_("Of the best, the current and the pinned scenarios")

/* Cards offer them in this order. */
/* clang-format off */
static const CwFigureInfo figures[] = {
    {"shares", N_("Class shares"), make_shares, CW_NEEDS_DATASET},
    {"distribution", N_("Distribution"), make_distribution, CW_NEEDS_DISTRIBUTION},
    {"scatter", N_("Scatter"), make_scatter, CW_NEEDS_SCATTER},
    {"close-up", N_("Close-up"), make_close_up, CW_NEEDS_DATASET | CW_NEEDS_SAMPLE | CW_NEEDS_STORY},
    {"gallery", N_("Methods side by side"), make_gallery, CW_NEEDS_GALLERY},
    {"change", N_("What resampling changed"), make_change, CW_NEEDS_SAMPLE | CW_NEEDS_DISTORTION},
    {"learnt", N_("What the generator learnt"), make_learnt, CW_NEEDS_SAMPLE | CW_NEEDS_DISTORTION, .obstacle = unless_learnt},

    {"roc", N_("ROC"), cw_decision_figure_new, NEEDS_CURVES, CW_FIGURE_ROC, NULL, CW_OFFERED_BY_DECISION},
    {"roc-log", N_("ROC, log axis"), cw_decision_figure_new, NEEDS_CURVES, CW_FIGURE_ROC_LOG, NULL, CW_OFFERED_BY_DECISION},
    {"pr", N_("Precision and recall"), cw_decision_figure_new, NEEDS_CURVES, CW_FIGURE_PR, NULL, CW_OFFERED_BY_DECISION},
    {"calibration", N_("Calibration"), cw_decision_figure_new, NEEDS_CURVES, CW_FIGURE_CALIBRATION, unless_chances, CW_OFFERED_BY_DECISION},
    {"gains", N_("Cumulative gains"), cw_decision_figure_new, NEEDS_CURVES, CW_FIGURE_GAINS, NULL, CW_OFFERED_BY_DECISION},
    {"importance", N_("Columns that matter"), cw_decision_figure_new, CW_NEEDS_DECISION, CW_FIGURE_IMPORTANCE, unless_trained_here},
    {"gain", N_("Net gain"), cw_decision_figure_new, CW_NEEDS_DECISION, CW_FIGURE_GAIN, unless_priced, CW_OFFERED_BY_DECISION},
    {"bridge", N_("What changes hands"), make_bridge, CW_NEEDS_DECISION, 0, unless_priced, CW_OFFERED_BY_DECISION},
    {"sensitivity", N_("If the assumptions are wrong"), make_sensitivity, CW_NEEDS_DECISION, 0, unless_priced, CW_OFFERED_BY_DECISION},
    {"cost", N_("Total cost"), cw_decision_figure_new, CW_NEEDS_DECISION | CW_SHOWS_BANDS, CW_FIGURE_COST, unless_two_classes},
    {"scores", N_("Scores"), cw_decision_figure_new, CW_NEEDS_DECISION | CW_SHOWS_BANDS, CW_FIGURE_SCORES, unless_two_classes},
    {"matrix", N_("Confusion matrix"), cw_decision_figure_new, CW_NEEDS_DECISION, CW_FIGURE_MATRIX, NULL, CW_OFFERED_BY_DECISION},

    {"drivers", N_("What drives the score"), cw_drivers_figure_new, NEEDS_REASONS, 0, unless_trained_here, CW_OFFERED_BY_DRIVERS, CW_FIND_DRIVERS},
    {"effect", N_("Effect of one column"), cw_effect_figure_new, NEEDS_REASONS, 0, unless_trained_here, CW_OFFERED_BY_EFFECT, CW_FIND_CURVE},
    {"deciles", N_("Deciles"), cw_deciles_figure_new, CW_NEEDS_DECISION, 0, unless_two_classes, CW_OFFERED_BY_EFFECT,
        .help = N_("Lift and cumulative gains, with Gini and KS")},
    {"net-benefit", N_("Net benefit"), cw_net_benefit_figure_new, CW_NEEDS_DECISION, 0, unless_chances, CW_OFFERED_BY_EFFECT,
        .help = N_("A decision curve")},
    {"reasons", N_("Why this row"), cw_waterfall_figure_new, NEEDS_REASONS, 0, unless_trained_here, CW_OFFERED_BY_ROW, CW_FIND_ROW},
    {"similar", N_("Rows like it"), cw_similar_figure_new, NEEDS_REASONS, 0, unless_trained_here, CW_OFFERED_BY_ROW, CW_FIND_ROW | CW_FIND_SIMILAR,
        N_("The nearest real rows, and what became of them")},
    {"segments", N_("Where it works"), cw_segments_figure_new, NEEDS_REASONS, 0, unless_two_classes, CW_OFFERED_BY_SEGMENTS, CW_FIND_SEGMENTS,
        N_("Whom it misses, and who is treated worse")},
    {"over-time", N_("Over time"), cw_over_time_figure_new, NEEDS_REASONS, 0, unless_dated, CW_OFFERED_BY_SEGMENTS, CW_FIND_PERIODS},

    {"compare-roc", N_("ROC curves"), make_overlay, CW_NEEDS_COMPARISON, CW_OVERLAY_ROC, NULL, CW_OFFERED_BY_COMPARISON, .help = OF_THE_BEST},
    {"compare-pr", N_("Precision and recall"), make_overlay, CW_NEEDS_COMPARISON, CW_OVERLAY_PR, NULL, CW_OFFERED_BY_COMPARISON, .help = OF_THE_BEST},
    {"compare-cost", N_("Total cost"), make_overlay, CW_NEEDS_COMPARISON, CW_OVERLAY_COST, unless_two_classes, CW_OFFERED_BY_COMPARISON, .help = OF_THE_BEST},
    {"winners", N_("Winner map"), make_winners, CW_NEEDS_COMPARISON | CW_NEEDS_WINNERS, 0, unless_two_classes, CW_OFFERED_BY_COMPARISON,
        .help = N_("Whether other costs or another prevalence would change the choice")},
    {"sweep", N_("Sweep"), make_sweep, CW_NEEDS_SWEEP, 0, NULL, CW_OFFERED_BY_COMPARISON,
        .help = N_("The current scenario at several values of one setting")},
    {"leaderboard", N_("Leaderboard"), make_leaderboard, CW_NEEDS_COMPARISON, 0, NULL, CW_OFFERED_BY_COMPARISON,
        .help = N_("The ranking as a figure, to copy or save")},
    {NULL},
};
/* clang-format on */

const CwFigureInfo *cw_figures(void)
{
    return figures;
}

static gpointer list_choices(gpointer unused)
{
    static CwChoice choices[G_N_ELEMENTS(figures)];
    for (gsize i = 0; figures[i].id; i++)
        choices[i] = (CwChoice){figures[i].id, figures[i].title};
    return choices;
}

const CwChoice *cw_figure_choices(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, list_choices, NULL);
}

const CwFigureInfo *cw_figure_find(const char *id)
{
    const CwFigureInfo *info = figures;
    while (!g_str_equal(info->id, id))
        info++;
    return info;
}

const char *cw_figure_obstacle(const CwFigureInfo *self, const CwFigureParts *parts)
{
    return self->obstacle ? self->obstacle(parts) : NULL;
}

static gboolean has_parts(CwNeeds needs, const CwFigureParts *parts)
{
    const struct {
        CwNeeds need;
        gconstpointer part;
    } all[] = {
        {CW_NEEDS_DATASET, parts->dataset},       {CW_NEEDS_DISTRIBUTION, parts->distribution},
        {CW_NEEDS_SCATTER, parts->scatter},       {CW_NEEDS_SAMPLE, parts->sample},
        {CW_NEEDS_DISTORTION, parts->distortion}, {CW_NEEDS_DECISION, parts->decision},
        {CW_NEEDS_COMPARISON, parts->comparison}, {CW_NEEDS_WINNERS, parts->winners},
        {CW_NEEDS_SWEEP, parts->sweep},           {CW_NEEDS_FINDINGS, parts->findings},
        {CW_NEEDS_STORY, parts->story},           {CW_NEEDS_GALLERY, parts->gallery},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(all); i++)
        if (needs & all[i].need && !all[i].part)
            return FALSE;
    return TRUE;
}

CwFigure *cw_figure_new(const char *id, const CwFigureParts *parts)
{
    const CwFigureInfo *info = cw_figure_find(id);
    CwFigure *figure = has_parts(info->needs, parts) && !cw_figure_obstacle(info, parts)
                           ? info->make(info, parts)
                           : NULL;
    if (figure)
        figure->recipe = cw_recipe_new(info, parts);
    return figure;
}
