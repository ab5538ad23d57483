#include "engine/learners/trees/ensemble.h"

#include "engine/learners/trees/shapley.h"

#include <float.h>
#include <string.h>

/* So many rows go through a tree before the next, which keeps both in the cache. */
#define ROWS_PER_TASK 2048
#define ABREAST 8

static void tree_clear(gpointer tree)
{
    g_free(((CwGrownTree *)tree)->nodes);
}

GArray *cw_trees_new(void)
{
    GArray *trees = g_array_new(FALSE, TRUE, sizeof(CwGrownTree));
    g_array_set_clear_func(trees, tree_clear);
    return trees;
}

void cw_tree_scale(CwGrownTree *tree, double factor)
{
    for (guint32 node = 0; node < tree->n_nodes; node++)
        tree->nodes[node].value *= factor;
}

CwEnsemble *cw_ensemble_new(const CwEncoder *encoder, guint n_classes, CwTreeOutput output)
{
    CwEnsemble *self = g_new(CwEnsemble, 1);
    *self = (CwEnsemble){cw_encoder_ref(encoder), n_classes, output, .trees = cw_trees_new()};
    return self;
}

CwEnsemble *cw_ensemble_start(const CwTraining *training, CwTreeOutput output, CwCells *cells,
                              CwJob *job, GError **error)
{
    const CwFrame *frame = training->frame;
    g_autoptr(CwEncoder) encoder = cw_encoder_new(frame, training->scaler, job, error);
    if (!encoder || !cw_cells_init(cells, encoder, frame, job, error))
        return NULL;
    return cw_ensemble_new(encoder, frame->schema->n_classes, output);
}

void cw_ensemble_free(CwEnsemble *self)
{
    cw_encoder_unref(self->encoder);
    g_array_unref(self->trees);
    g_free(self);
}

static gsize count_bytes(gconstpointer model)
{
    const CwEnsemble *self = model;
    gsize bytes = sizeof *self + cw_encoder_bytes(self->encoder);
    for (guint i = 0; i < self->trees->len; i++)
        bytes += sizeof(CwGrownTree) +
                 g_array_index(self->trees, CwGrownTree, i).n_nodes * sizeof(CwTreeNode);
    return bytes;
}

/* Each step down a tree waits on the last, and its turn cannot be foreseen. So several rows go
 * abreast, without a branch, until none moves. */
void cw_tree_add_leaves(const CwGrownTree *tree, const CwCells *cells, const guint32 *rows,
                        gsize count, double *outputs, gsize stride)
{
    const CwTreeNode *nodes = tree->nodes;
    for (gsize first = 0; first < count; first += ABREAST) {
        const guint8 *own[ABREAST];
        guint32 at[ABREAST] = {0};
        for (gsize i = 0; i < ABREAST; i++) {
            gsize place = MIN(first + i, count - 1);
            own[i] = cw_cells_row(cells, rows ? rows[place] : place);
        }
        for (guint32 moved = TRUE; moved;) {
            moved = 0;
#pragma GCC unroll 8
            for (gsize i = 0; i < ABREAST; i++) {
                guint32 next = cw_tree_step(&nodes[at[i]], own[i]);
                moved |= next ^ at[i];
                at[i] = next;
            }
        }
        for (gsize i = 0; i < ABREAST && first + i < count; i++)
            outputs[(rows ? rows[first + i] : first + i) * stride] += nodes[at[i]].value;
    }
}

static double round_votes(double share)
{
    if (!(share >= FLT_MIN))
        return 0;
    double scale = pow(10, CW_VOTE_DIGITS - ceil(log10(share)));
    return round(share * scale) / scale;
}

void cw_ensemble_finish_row(const CwEnsemble *self, double *outputs)
{
    if (self->output == CW_OUTPUT_LOG_ODDS) {
        cw_normalise_logs(outputs, self->n_classes);
        return;
    }
    for (guint class = 0; self->output == CW_OUTPUT_VOTES && class < self->n_classes; class ++)
        outputs[class] = round_votes(outputs[class]);
    if (self->n_classes > 2) {
        cw_normalise_shares(outputs, self->n_classes);
        return;
    }
    outputs[1] = CLAMP(outputs[1], 0, 1);
    outputs[0] = 1 - outputs[1];
}

static gboolean predict_rows(gsize task, CwJob *job, gpointer data, GError **error)
{
    const CwScoring *scoring = data;
    const CwEnsemble *self = scoring->model;
    gsize first = task * ROWS_PER_TASK, count = MIN(ROWS_PER_TASK, scoring->frame->n_rows - first);
    g_autofree guint8 *cells =
        cw_encoder_apply(self->encoder, scoring->frame, first, count, job, error);
    if (!cells)
        return FALSE;
    double *outputs = scoring->probabilities + first * self->n_classes;
    for (gsize row = 0; row < count; row++)
        memcpy(outputs + row * self->n_classes, self->base, self->n_classes * sizeof(double));
    for (guint i = 0; i < self->trees->len; i++) {
        if (!cw_job_check(job, error))
            return FALSE;
        const CwGrownTree *tree = &g_array_index(self->trees, CwGrownTree, i);
        cw_tree_add_leaves(tree, &(CwCells){cells, count, self->encoder->width}, NULL, count,
                           outputs + tree->class, self->n_classes);
    }
    for (gsize row = 0; row < count; row++)
        cw_ensemble_finish_row(self, outputs + row * self->n_classes);
    return TRUE;
}

static gboolean predict(gconstpointer model, const CwFrame *frame, double *probabilities,
                        CwJob *job, GError **error)
{
    return cw_job_for_each(job, 1, (frame->n_rows + ROWS_PER_TASK - 1) / ROWS_PER_TASK,
                           predict_rows, &(CwScoring){model, frame, probabilities}, error);
}

const CwModelForm cw_form_ensemble = {predict, count_bytes, (GDestroyNotify)cw_ensemble_free,
                                      cw_ensemble_explain};
