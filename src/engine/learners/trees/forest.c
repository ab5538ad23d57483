#include "engine/learners/trees/bagging.h"

#include "engine/base/i18n.h"

/* In rows of the lightest class, so that any ordinary row can be a leaf. */
#define LEAST_WEIGHT 0.5
/* The share of distinct rows in a bootstrap sample. */
#define BAGGED_SHARE 0.632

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
    const CwMethod *method = training->method;
    CwBagging bagging = {
        (guint)cw_method_get(method, "trees"),
        {(guint)cw_method_get(method, "depth"), .least_weight = LEAST_WEIGHT},
        cw_learner_of(method)->balances,
        BAGGED_SHARE,
    };
    return cw_bagging_fit(training, bagging, job, error);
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

const CwLearner cw_learner_balanced_forest = {
    .info =
        {
            .id = "balanced-forest",
            .label = N_("Balanced forest"),
            .help = N_(
                "A random forest in which every tree sees equally many rows of each class, drawn afresh."),
            .drawback = N_("Its scores overstate the chance of a rare class, as after resampling."),
            .params = {&param_trees, &param_depth, &cw_param_weights, &cw_param_calibrate},
        },
    .fit = fit,
    .form = &cw_form_ensemble,
    .balances = TRUE,
};
