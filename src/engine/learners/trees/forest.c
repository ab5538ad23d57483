#include "engine/learners/trees/booster.h"

#include "engine/base/i18n.h"

static const CwParam param_trees = {
    .id = "trees",
    .label = N_("Trees"),
    .help = N_("More trees give steadier scores and take longer."),
    .type = CW_PARAM_WHOLE,
    .min = 1,
    .max = 2000,
    .fallback = 100,
};

static const CwParam param_depth = {
    .id = "depth",
    .label = N_("Depth"),
    .help = N_("The most questions a tree asks about a row."),
    .type = CW_PARAM_WHOLE,
    .min = 1,
    .max = 30,
    .fallback = 16,
};

static gpointer fit(const CwTraining *training, CwJob *job, GError **error)
{
    CwTreeSettings settings = {
        .trees = (guint)cw_method_get(training->method, "trees"),
        .depth = (guint)cw_method_get(training->method, "depth"),
    };
    return cw_trees_fit_averaged(training, settings, job, error);
}

const CwLearner cw_learner_forest = {
    .info =
        {
            .id = "forest",
            .label = N_("Random forest"),
            .help = N_(
                "Averages many deep trees, each grown on a random part of the rows and columns."),
            .drawback = N_("It is slow on large tables, and gives many rows a score of exactly 0."),
            .params = {&param_trees, &param_depth, &cw_param_weights, &cw_param_calibrate},
        },
    .fit = fit,
    .form = &cw_form_ensemble,
};
