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
    CwTreeSettings settings = {
        .trees = (guint)cw_method_get(training->method, "trees"),
        .depth = (guint)cw_method_get(training->method, "depth"),
        .rate = cw_method_get(training->method, "rate"),
    };
    return cw_trees_fit_boosted(training, settings, job, error);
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
