/* Learns a Bayesian network on a class, and draws rows from it, parents before children. */
#include "engine/samplers/generators/structure.h"

#include "engine/base/i18n.h"
#include <string.h>

#define GRAIN 256

typedef struct {
    const CwStep *step;
    const CwBatch *batch;
    const CwStatistics *statistics;
    GPtrArray *nodes; /* parents first */
} Network;

static void draw_rows(gsize begin, gsize end, gpointer data)
{
    const Network *network = data;
    g_autofree double *cells = g_new(double, network->statistics->width);
    g_autofree guint8 *contexts = g_new(guint8, network->statistics->coding->n_features);
    for (gsize nth = begin; nth < end; nth++) {
        memset(cells, 0, network->statistics->width * sizeof *cells);
        CwDraw draw = {cells, contexts, cw_batch_numbers(network->step, network->batch, nth),
                       cw_batch_codes(network->step, network->batch, nth),
                       cw_random_branch(&network->batch->random, nth)};
        for (guint i = 0; i < network->nodes->len; i++)
            cw_node_draw(network->nodes->pdata[i], &draw);
    }
}

static gboolean grow(CwStep *step, const CwBatch *batch, CwJob *job, GError **error)
{
    g_autoptr(CwCoding) coding = cw_coding_new(step, batch, job, error);
    g_auto(CwStatistics) statistics = {0};
    if (!coding || !cw_statistics_init(&statistics, coding, cw_method_get(step->method, "penalty"),
                                       job, error))
        return FALSE;

    g_autofree CwParents *parents = g_new0(CwParents, coding->n_features);
    g_autofree guint *order = g_new(guint, coding->n_features);
    g_autoptr(CwJob) learning = cw_job_part(job, 0.5);
    if (!cw_structure_learn(&statistics, (guint)cw_method_get(step->method, "parents"), parents,
                            order, learning, error))
        return FALSE;
    CwLearnt lesson = {step->number, batch->label,
                       .edges = cw_structure_edges(&statistics, parents)};
    g_array_append_val(step->sample->lessons, lesson);

    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func((GDestroyNotify)cw_node_free);
    for (guint i = 0; i < coding->n_features; i++)
        g_ptr_array_add(nodes, cw_node_new(&statistics, order[i], &parents[order[i]]));
    Network network = {step, batch, &statistics, nodes};
    return cw_job_for(job, 0.5, batch->count, GRAIN, draw_rows, &network, error);
}

static const CwParam PARAM_PARENTS = {
    "parents",
    N_("Maximum parents"),
    N_("How many other columns one column may depend on directly."),
    CW_PARAM_WHOLE,
    1,
    CW_MAX_PARENTS,
    3};

static const CwParam PARAM_PENALTY = {
    "penalty",
    N_("BIC penalty"),
    N_("How much evidence a dependency needs; 1 is the Bayesian information criterion, and less finds more."),
    CW_PARAM_REAL,
    0.1,
    10,
    1};

const CwSampler cw_sampler_bayes_net = {
    {
        "bayes-net",
        N_("Bayesian network"),
        N_("Learns which columns depend on which among the minority rows, and draws synthetic rows from that."),
        N_("With few minority rows it finds only the strongest dependencies, and loses the rest."),
        {&PARAM_PARENTS, &PARAM_PENALTY, &cw_param_ratio, &cw_param_counts},
    },
    .grow = grow,
};
