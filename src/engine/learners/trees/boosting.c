#include "engine/learners/trees/booster.h"

#include "engine/base/i18n.h"

static const CwParam param_trees = {
    .id = "trees",
    .label = N_("Trees"),
    .help = N_("How many trees are added, one after another."),
    .type = CW_PARAM_WHOLE,
    .min = 1,
    .max = 5000,
    .fallback = 100,
};

static const CwParam param_depth = {
    .id = "depth",
    .label = N_("Depth"),
    .help = N_("The most questions a tree asks about a row."),
    .type = CW_PARAM_WHOLE,
    .min = 1,
    .max = 16,
    .fallback = 6,
};

static const CwParam param_rate = {
    .id = "rate",
    .label = N_("Learning rate"),
    .help = N_("How much of each tree’s correction is applied."),
    .type = CW_PARAM_REAL,
    .min = 0.001,
    .max = 1,
    .fallback = 0.1,
};

static gpointer fit(const CwTraining *training, CwJob *job, GError **error)
{
    const CwMethod *method = training->method;
    guint rounds = (guint)cw_method_get(method, "trees");
    CwBoosting boosting = {
        {.depth = (guint)cw_method_get(method, "depth"), .penalty = 1, .least_weight = 0.5},
        cw_method_get(method, "rate"),
    };
    g_auto(CwCells) cells = {0};
    g_autoptr(CwEnsemble) self =
        cw_ensemble_start(training, CW_OUTPUT_LOG_ODDS, &cells, job, error);
    g_autoptr(CwBooster) booster =
        self ? cw_booster_new(training, &cells, boosting, NULL, 0, error) : NULL;
    if (!booster || !cw_booster_add_rounds(booster, rounds, job, error))
        return NULL;
    cw_booster_hand_over(booster, rounds, 1, self);
    return g_steal_pointer(&self);
}

const CwLearner cw_learner_boosting = {
    .info =
        {
            .id = "boosting",
            .label = N_("Boosted trees"),
            .help = N_(
                "Adds small trees one by one, each correcting those before; often the most accurate."),
            .drawback = N_("It can learn noise when rare rows are very few."),
            .params = {&param_trees, &param_depth, &param_rate, &cw_param_weights,
                       &cw_param_calibrate},
        },
    .fit = fit,
    .form = &cw_form_ensemble,
};
