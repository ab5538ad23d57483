#include "engine/learners/cart.h"
#include "engine/learners/encoder.h"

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

typedef struct {
    CwEncoder *encoder;
    guint n_classes;
    GArray *trees[CW_MAX_CLASSES]; /* per class; of two, only the second has one */
} Model;

static void model_free(gpointer data)
{
    Model *self = data;
    g_clear_pointer(&self->encoder, cw_encoder_free);
    for (guint class = 0; class < self->n_classes; class ++)
        g_clear_pointer(&self->trees[class], g_array_unref);
    g_free(self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

static gpointer fit(const CwTraining *training, CwJob *job, GError **error)
{
    const CwFrame *frame = training->frame;
    g_autoptr(Model) self = g_new0(Model, 1);
    self->n_classes = frame->schema->n_classes;
    self->encoder = cw_encoder_new(frame, training->scaler, job, error);
    g_autofree guint8 *cells =
        self->encoder ? cw_encoder_apply(self->encoder, frame, 0, frame->n_rows, job, error) : NULL;
    if (!cells)
        return NULL;
    CwCartTask task = {cells, cw_encoder_width(self->encoder),
                       .depth = (guint)cw_method_get(training->method, "depth"),
                       .leaf_rows = (guint)cw_method_get(training->method, "leaf")};
    guint first = self->n_classes == 2 ? 1 : 0;
    for (task.class = first; task.class < self->n_classes; task.class ++) {
        g_autoptr(CwJob) part = cw_job_part(job, 1.0 / (self->n_classes - first));
        self->trees[task.class] = cw_cart_grow(training, task, part, error);
        if (!self->trees[task.class])
            return NULL;
    }
    return g_steal_pointer(&self);
}

static gboolean predict(gconstpointer model, const CwFrame *frame, double *probabilities,
                        CwJob *job, GError **error)
{
    const Model *self = model;
    g_autofree guint8 *cells = cw_encoder_apply(self->encoder, frame, 0, frame->n_rows, job, error);
    if (!cells)
        return FALSE;
    gsize width = cw_encoder_width(self->encoder);
    for (gsize row = 0; row < frame->n_rows; row++) {
        double *shares = probabilities + row * self->n_classes;
        for (guint class = 0; class < self->n_classes; class ++)
            if (self->trees[class])
                shares[class] = cw_cart_share(self->trees[class], cells + row * width);
        if (self->n_classes == 2)
            shares[0] = 1 - shares[1];
        else
            cw_normalise_shares(shares, self->n_classes);
    }
    cw_job_advance(job, 1);
    return TRUE;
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
    .predict = predict,
    .free = model_free,
};
