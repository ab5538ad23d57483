#include "engine/learners/booster.h"

#include <glib/gi18n.h>

static const CwParam param_depth = {
    .id = "depth",
    .label = N_("Depth"),
    .help = N_("The most questions asked about a row."),
    .type = CW_PARAM_WHOLE,
    .min = 1,
    .max = 30,
    .fallback = 6,
};

static const CwParam param_leaf = {
    .id = "leaf",
    .label = N_("Rows per leaf"),
    .help = N_("The fewest training rows that a branch may end in."),
    .type = CW_PARAM_WHOLE,
    .min = 1,
    .max = 100000,
    .fallback = 5,
};

static gpointer fit(const CwTraining *training, CwJob *job, GError **error)
{
    CwTreeSettings settings = {
        .trees = 1,
        .depth = (guint)cw_method_get(training->method, "depth"),
        .leaf_rows = cw_method_get(training->method, "leaf"),
    };
    return cw_trees_fit_averaged(training, settings, job, error);
}

const CwLearner cw_learner_tree = {
    .info =
        {
            .id = "tree",
            .label = N_("Decision tree"),
            .help = N_("Asks a few yes-or-no questions about the columns."),
            .drawback = N_("A small change in the rows can give a very different tree."),
            .params = {&param_depth, &param_leaf, &cw_param_weights, &cw_param_calibrate},
        },
    .fit = fit,
    .predict = cw_trees_predict,
    .free = cw_trees_free,
};
