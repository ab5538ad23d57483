/* The k nearest training rows vote, each with its class's weight, by the samplers' own distance. */
#include "engine/learners/learner.h"
#include "engine/neighbors/search.h"

#include <glib/gi18n.h>
#include <string.h>

/* The neighbours of this many rows at most are held at once. */
#define NEIGHBOURS_AT_ONCE 2000000

static const CwParam param_k = {
    .id = "k",
    .label = N_("Neighbours"),
    .help = N_("How many of the nearest training rows vote."),
    .type = CW_PARAM_WHOLE,
    .min = 1,
    .max = 1000,
    .fallback = 15,
};

typedef struct {
    CwFrame *frame;
    CwIndex *index;
    guint k;
    double votes[CW_MAX_CLASSES];
} Model;

static void model_free(gpointer data)
{
    Model *self = data;
    g_clear_pointer(&self->index, cw_index_free);
    cw_frame_unref(self->frame);
    g_free(self);
}

static gpointer fit(const CwTraining *training, CwJob *job, GError **error)
{
    Model *self = g_new0(Model, 1);
    self->frame = cw_frame_ref(training->frame);
    self->k = (guint)MIN(cw_method_get(training->method, "k"), self->frame->n_rows);
    memcpy(self->votes, training->class_weights, self->frame->schema->n_classes * sizeof(double));

    CwRows rows = cw_rows_all(self->frame);
    g_autoptr(CwDistance) distance = cw_distance_new(self->frame, training->scaler);
    self->index = cw_index_new(distance, &rows, NULL, job, error);
    if (self->index)
        return self;
    model_free(self);
    return NULL;
}

static void count_votes(const Model *self, const CwNeighbor *neighbours, double *shares)
{
    guint n_classes = self->frame->schema->n_classes;
    memset(shares, 0, n_classes * sizeof(double));
    for (guint i = 0; i < self->k && neighbours[i].row != CW_NO_ROW; i++)
        shares[self->frame->labels[neighbours[i].row]]++;
    /* Weighed after counting, so that equal votes give exactly equal scores. */
    for (guint class = 0; class < n_classes; class ++)
        shares[class] *= self->votes[class];
    cw_normalise_shares(shares, n_classes);
}

static gboolean predict(gconstpointer model, const CwFrame *frame, double *probabilities,
                        CwJob *job, GError **error)
{
    const Model *self = model;
    gsize batch = MIN(NEIGHBOURS_AT_ONCE / self->k, frame->n_rows);
    g_autofree guint32 *ids = cw_try_new(guint32, batch, error);
    if (!ids)
        return FALSE;
    for (gsize first = 0; first < frame->n_rows; first += batch) {
        gsize count = MIN(batch, frame->n_rows - first);
        for (gsize i = 0; i < count; i++)
            ids[i] = first + i;
        CwSearch search = {&self->index, 1, {frame, NULL, ids, count}, .k = self->k};
        g_autofree CwNeighbor *found =
            cw_search_nearest(&search, job, (double)count / frame->n_rows, error);
        if (!found)
            return FALSE;
        for (gsize i = 0; i < count; i++)
            count_votes(self, found + i * self->k,
                        probabilities + (first + i) * frame->schema->n_classes);
    }
    return TRUE;
}

const CwLearner cw_learner_knn = {
    .info =
        {
            .id = "knn",
            .label = N_("Nearest neighbours"),
            .help = N_("Lets the most similar training rows vote."),
            .drawback = N_("Its scores are coarse, and it is slow and weak with many columns."),
            .params = {&param_k, &cw_param_weights, &cw_param_calibrate},
        },
    .fit = fit,
    .predict = predict,
    .free = model_free,
};
