#include "engine/learners/trees/cart.h"

#include "engine/base/i18n.h"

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
    g_auto(CwCells) cells = {0};
    g_autoptr(CwEnsemble) self = cw_ensemble_start(training, CW_OUTPUT_SHARES, &cells, job, error);
    if (!self)
        return NULL;
    CwCartTask task = {cells.cells, cells.width,
                       .depth = (guint)cw_method_get(training->method, "depth"),
                       .leaf_rows = (guint)cw_method_get(training->method, "leaf")};
    for (task.class = 0; task.class < self->n_classes; task.class ++) {
        if (!cw_ensemble_scores(self, task.class))
            continue;
        g_autoptr(CwJob) part = cw_job_part(job, self->n_classes == 2 ? 1 : 1.0 / self->n_classes);
        CwGrownTree tree = cw_cart_grow(training, task, part, error);
        if (!tree.nodes)
            return NULL;
        g_array_append_val(self->trees, tree);
    }
    return g_steal_pointer(&self);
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
    .form = &cw_form_ensemble,
};
