/* The k nearest training rows vote, each with its weight, by the samplers' own distance.
 * Rows tied at the k-th distance share the votes that are left. */
#include "engine/learners/knn.h"

#include "engine/learners/effects.h"

#include "engine/base/i18n.h"
#include <string.h>

/* The neighbours of this many rows at most are held at once. */
#define NEIGHBOURS_AT_ONCE 2000000
/* Distances within this share of each other tie. Rounding parts equal ones, in a way that depends
 * on the columns' units and the order of the rows. */
#define TIE 1e-9
/* In standard deviations of the chi-squared statistic: with two classes, chance goes past this
 * about once in a hundred times. */
#define TELLING 4
#define BACKGROUND_ROWS 24

static const CwParam param_k = {
    .id = "k",
    .label = N_("Neighbours"),
    .help = N_("How many of the nearest training rows vote."),
    .type = CW_PARAM_WHOLE,
    .min = 1,
    .max = 1000,
    .fallback = 15,
};

static void model_free(gpointer data)
{
    CwKnn *self = data;
    g_clear_pointer(&self->index, cw_index_free);
    g_clear_pointer(&self->frame, cw_frame_unref);
    cw_frame_unref(self->background);
    cw_schema_unref(self->schema);
    cw_scaler_unref(self->scaler);
    g_array_unref(self->marked);
    g_free(self->factors);
    g_free(self->blocs);
    g_free(self->starts);
    g_free(self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwKnn, model_free)

static gsize count_bytes(gconstpointer model)
{
    const CwKnn *self = model;
    return sizeof *self + cw_scaler_bytes(self->scaler) + cw_frame_bytes(self->frame) +
           cw_frame_bytes(self->background) + cw_index_bytes(self->index) +
           self->frame->n_rows *
               (sizeof(CwBloc) + sizeof(guint32) + (self->factors ? sizeof(double) : 0)) +
           self->schema->n_numeric * sizeof(CwNumericFeature) +
           self->schema->n_categorical * sizeof(CwCategoricalFeature);
}

/* Whether the classes differ in how often the column is missing. Nothing here learns how much a
 * column matters, so cells missing by chance would only push true neighbours apart. */
static gboolean missing_tells(const CwFrame *frame, guint column)
{
    double rows[CW_MAX_CLASSES] = {0}, missing[CW_MAX_CLASSES] = {0}, rate = 0;
    for (gsize row = 0; row < frame->n_rows; row++) {
        rows[frame->labels[row]]++;
        missing[frame->labels[row]] += !!isnan(cw_frame_numbers(frame, row)[column]);
    }
    for (guint class = 0; class < frame->schema->n_classes; class ++)
        rate += missing[class];
    rate /= frame->n_rows;
    double squares = 0, freedom = frame->schema->n_classes - 1;
    for (guint class = 0; class < frame->schema->n_classes; class ++)
        squares += pow(missing[class] - rate * rows[class], 2) / MAX(rows[class], 1);
    return squares > rate * (1 - rate) * (freedom + TELLING * sqrt(2 * freedom));
}

/* Some of a frame's rows as the model compares them. */
static CwFrame *prepare_rows(const CwKnn *self, const CwFrame *frame, gsize first, gsize count,
                             GError **error)
{
    const CwScaler *scaler = self->scaler;
    guint n_codes = frame->schema->n_categorical;
    CwFrame *prepared = cw_frame_new(self->schema, count, error);
    for (gsize i = 0; prepared && i < count; i++) {
        cw_frame_copy_row(prepared, i, frame, first + i);
        double *numbers = cw_frame_numbers(prepared, i);
        for (guint nth = 0; nth < self->marked->len; nth++)
            cw_frame_codes(prepared, i)[n_codes + nth] =
                !!isnan(numbers[g_array_index(self->marked, guint, nth)]);
        for (guint column = 0; column < scaler->n_columns; column++)
            numbers[column] = cw_scaler_tamed(scaler, column, numbers[column]);
    }
    return prepared;
}

static gboolean form_blocs(CwKnn *self, GError **error)
{
    const CwTwins *twins = cw_index_twins(self->index);
    const guint8 *labels = self->frame->labels;
    self->blocs = cw_try_new(CwBloc, self->frame->n_rows, error);
    self->starts = self->blocs ? cw_try_new(guint32, self->frame->n_rows + 1, error) : NULL;
    if (!self->starts)
        return FALSE;
    guint32 ends[CW_MAX_CLASSES] = {0}, n_blocs = 0; /* per class, its latest bloc plus 1 */
    for (gsize row = 0, distinct = 0; row < self->frame->n_rows; row++) {
        gboolean is_first = distinct < twins->n_distinct && twins->first[distinct] == row;
        distinct += is_first;
        for (guint32 twin = row; is_first && twin != CW_NO_ROW; twin = twins->next[twin]) {
            if (ends[labels[twin]] <= self->starts[row])
                ends[labels[twin]] = ++n_blocs;
            CwBloc *bloc = &self->blocs[ends[labels[twin]] - 1];
            *bloc = (CwBloc){labels[twin], bloc->rows + 1,
                             bloc->factors + (self->factors ? self->factors[twin] : 1)};
        }
        self->starts[row + 1] = n_blocs;
    }
    return TRUE;
}

gboolean cw_knn_index(CwKnn *self, CwJob *job, GError **error)
{
    CwRows rows = cw_rows_all(self->frame);
    g_autoptr(CwDistance) distance = cw_distance_new(self->frame, self->scaler);
    self->index = cw_index_new(distance, &rows, NULL, job, error);
    return self->index && form_blocs(self, error);
}

static gpointer fit(const CwTraining *training, CwJob *job, GError **error)
{
    const CwSchema *schema = training->frame->schema;
    g_autoptr(CwKnn) self = g_new0(CwKnn, 1);
    self->scaler = cw_scaler_ref(training->scaler);
    self->marked = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint nth = 0; nth < self->scaler->n_incomplete; nth++)
        if (missing_tells(training->frame, self->scaler->incomplete[nth]))
            g_array_append_val(self->marked, self->scaler->incomplete[nth]);
    self->schema = cw_schema_new(schema->n_numeric, schema->n_categorical + self->marked->len,
                                 schema->n_classes);
    self->k = (guint)MIN(cw_method_get(training->method, "k"), training->frame->n_rows);
    memcpy(self->votes, training->weights->of_class, schema->n_classes * sizeof(double));
    self->frame = prepare_rows(self, training->frame, 0, training->frame->n_rows, error);
    if (!self->frame ||
        !(self->background = cw_frame_spread_sample(training->frame, BACKGROUND_ROWS, error)))
        return NULL;

    if (training->weights->factors) {
        if (!(self->factors = cw_try_new(double, self->frame->n_rows, error)))
            return NULL;
        memcpy(self->factors, training->weights->factors, self->frame->n_rows * sizeof(double));
    }
    return cw_knn_index(self, job, error) ? g_steal_pointer(&self) : NULL;
}

typedef struct {
    double rows, factors;
} Tally;

/* The count for a batch of rows. Each has a tally per class of the nearer rows, then the tied. */
typedef struct {
    const CwKnn *model;
    double *radii; /* the k-th distance */
    Tally *tallies;
    guint32 *open; /* the rows whose tie may go on past the neighbours found */
    CwNeighbor *limits;
    gsize n_open;
} Poll;

static double find_radius(const CwKnn *self, const CwNeighbor *neighbours)
{
    for (gsize n_rows = 0; neighbours->row != CW_NO_ROW; neighbours++) {
        for (guint32 i = self->starts[neighbours->row]; i < self->starts[neighbours->row + 1]; i++)
            n_rows += self->blocs[i].rows;
        if (n_rows >= self->k)
            break;
    }
    return neighbours->distance;
}

static void tally_neighbour(const Poll *poll, gsize row, CwNeighbor neighbour)
{
    const CwKnn *self = poll->model;
    gboolean tied = neighbour.distance >= poll->radii[row] * (1 - TIE);
    Tally *tally = poll->tallies + (2 * row + tied) * self->schema->n_classes;
    for (guint32 i = self->starts[neighbour.row]; i < self->starts[neighbour.row + 1]; i++) {
        tally[self->blocs[i].label].rows += self->blocs[i].rows;
        tally[self->blocs[i].label].factors += self->blocs[i].factors;
    }
}

static void tally_open(gsize query, CwNeighbor neighbour, gpointer data)
{
    const Poll *poll = data;
    tally_neighbour(poll, poll->open[query], neighbour);
}

/* `neighbours` are k + 1 distinct rows, so the last shows whether the tie has ended. */
static void tally_or_defer(Poll *poll, gsize row, const CwNeighbor *neighbours)
{
    poll->radii[row] = find_radius(poll->model, neighbours);
    CwNeighbor limit = {poll->radii[row] * (1 + TIE), CW_NO_ROW};
    if (cw_neighbor_precedes(neighbours[poll->model->k], limit)) {
        poll->open[poll->n_open] = row;
        poll->limits[poll->n_open++] = limit;
        return;
    }
    for (; cw_neighbor_precedes(*neighbours, limit); neighbours++)
        tally_neighbour(poll, row, *neighbours);
}

static void share_votes(const CwKnn *self, const Tally *nearer, double *shares)
{
    guint n_classes = self->schema->n_classes;
    const Tally *tied = nearer + n_classes;
    double n_left = self->k, n_tied = 0;
    for (guint class = 0; class < n_classes; class ++) {
        n_left -= nearer[class].rows;
        n_tied += tied[class].rows;
    }
    /* One division of whole numbers, weighed afterwards, so equal votes give equal scores. */
    for (guint class = 0; class < n_classes; class ++)
        shares[class] = (nearer[class].factors * n_tied + n_left * tied[class].factors) / n_tied *
                        self->votes[class];
    cw_normalise_shares(shares, n_classes);
}

static gboolean predict_batch(const CwKnn *self, const CwFrame *batch, double *probabilities,
                              CwJob *job, double share, GError **error)
{
    gsize count = batch->n_rows, n_classes = self->schema->n_classes;
    CwSearch search = {&self->index, 1, cw_rows_all(batch), self->k + 1, .skip_twins = TRUE};
    g_autofree CwNeighbor *found = cw_search_nearest(&search, job, share, error);
    g_autofree double *radii = found ? cw_try_new(double, count, error) : NULL;
    g_autofree Tally *tallies = radii ? cw_try_new(Tally, 2 * count * n_classes, error) : NULL;
    g_autofree guint32 *open = tallies ? cw_try_new(guint32, count, error) : NULL;
    g_autofree CwNeighbor *limits = open ? cw_try_new(CwNeighbor, count, error) : NULL;
    if (!limits)
        return FALSE;
    Poll poll = {self, radii, tallies, open, limits};
    for (gsize row = 0; row < count; row++)
        tally_or_defer(&poll, row, found + row * search.k);
    search.queries = cw_rows_with(&search.queries, open, poll.n_open);
    search.limits = limits;
    if (!cw_search_visit(&search, tally_open, &poll, job, 0, error))
        return FALSE;
    for (gsize row = 0; row < count; row++)
        share_votes(self, tallies + 2 * row * n_classes, probabilities + row * n_classes);
    return TRUE;
}

static gboolean predict(gconstpointer model, const CwFrame *frame, double *probabilities,
                        CwJob *job, GError **error)
{
    const CwKnn *self = model;
    guint n_classes = self->schema->n_classes;
    gsize most = NEIGHBOURS_AT_ONCE / (self->k + n_classes);
    for (gsize first = 0; first < frame->n_rows; first += most) {
        gsize count = MIN(most, frame->n_rows - first);
        g_autoptr(CwFrame) batch = prepare_rows(self, frame, first, count, error);
        if (!batch || !predict_batch(self, batch, probabilities + first * n_classes, job,
                                     (double)count / frame->n_rows, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean explain(gconstpointer model, const CwExplaining *task, GError **error)
{
    return cw_effects_sample(cw_learner_knn.form, model, ((const CwKnn *)model)->background, task,
                             error);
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
    .form = &(const CwModelForm){predict, count_bytes, model_free, explain},
    .lazy = TRUE,
};
