#include "engine/learners/density.h"

#include <float.h>

/* Fewer equal values than this are chance. */
#define FEWEST_REPEATS 3
#define TILE_ROWS 64

/* The cells of a column that no question has accounted for yet. */
typedef struct {
    guint n_classes;
    gsize count;
    double *values, *factors;
    guint8 *labels;
} Cells;

static gboolean is_answer(double asked, double value)
{
    return isnan(asked) ? isnan(value) : value == asked;
}

/* Takes the cells that have `value` out, counting them and the others by class. */
static void take_out(Cells *cells, double value, double *yes, double *no)
{
    gsize n_kept = 0;
    for (gsize i = 0; i < cells->count; i++) {
        gboolean taken = is_answer(value, cells->values[i]);
        (taken ? yes : no)[cells->labels[i]] += cells->factors[i];
        cells->values[n_kept] = cells->values[i];
        cells->factors[n_kept] = cells->factors[i];
        cells->labels[n_kept] = cells->labels[i];
        n_kept += !taken;
    }
    cells->count = n_kept;
}

/* Laplace's correction adds a row to each answer, which makes a seldom answer look far likelier in
 * a small class than in a large one. So but for a `category`, the rows added follow the classes'
 * mean rate, with one for the rarer answer. */
static void add_question(CwDensity *self, Cells *cells, double value, gboolean category)
{
    guint n_classes = cells->n_classes;
    g_autofree double *yes = g_new0(double, (gsize)2 * n_classes);
    double *no = yes + n_classes, yes_rates = 0, no_rates = 0;
    take_out(cells, value, yes, no);
    for (guint class = 0; class < n_classes; class ++) {
        yes_rates += yes[class] / MAX(yes[class] + no[class], 1);
        no_rates += no[class] / MAX(yes[class] + no[class], 1);
    }
    if (!category && (yes_rates == 0 || no_rates == 0))
        return;
    double extra_yes = category ? 1 : MAX(yes_rates / no_rates, 1);
    double extra_no = category ? 1 : MAX(no_rates / yes_rates, 1);
    for (guint class = 0; class < n_classes; class ++) {
        double total = yes[class] + extra_yes + no[class] + extra_no;
        yes[class] = log((yes[class] + extra_yes) / total);
        no[class] = log((no[class] + extra_no) / total);
    }
    CwQuestion question = {value, g_steal_pointer(&yes), no};
    g_array_append_val(self->questions, question);
}

/* Per class, the value that most of its cells have, or NAN (Boyer and Moore 1991). */
static void find_majorities(const Cells *cells, double *majorities)
{
    gssize leads[CW_MAX_CLASSES] = {0}, votes[CW_MAX_CLASSES] = {0}, counts[CW_MAX_CLASSES] = {0};
    for (gsize i = 0; i < cells->count; i++) {
        guint class = cells->labels[i];
        majorities[class] = leads[class] ? majorities[class] : cells->values[i];
        leads[class] += cells->values[i] == majorities[class] ? 1 : -1;
    }
    for (gsize i = 0; i < cells->count; i++) {
        counts[cells->labels[i]]++;
        votes[cells->labels[i]] += cells->values[i] == majorities[cells->labels[i]];
    }
    for (guint class = 0; class < cells->n_classes; class ++)
        if (votes[class] < FEWEST_REPEATS || 2 * votes[class] <= counts[class])
            majorities[class] = NAN;
}

static void ask_about_majorities(CwDensity *self, Cells *cells)
{
    double majorities[CW_MAX_CLASSES] = {0};
    find_majorities(cells, majorities);
    for (guint class = 0; class < cells->n_classes; class ++) {
        gboolean is_new = !isnan(majorities[class]);
        for (guint earlier = 0; earlier < class; earlier++)
            is_new &= majorities[earlier] != majorities[class];
        if (is_new)
            add_question(self, cells, majorities[class], FALSE);
    }
}

/* Welford's update, with weights (West 1979). `count` includes the value's `factor`. `variance`
 * holds the sum of squares until the curve is finished. */
static inline void add_value(CwBell *curve, double count, double value, double factor)
{
    double step = value - curve->mean;
    curve->mean += step * (factor / count);
    curve->variance += factor * step * (value - curve->mean);
}

/* A few values can lie close together by chance, so a class of n is given at least 1 ÷ n of the
 * whole column's deviation. A class with none takes the whole column's curve. */
static CwBell *fit_curves(const Cells *cells, const CwScaler *scaler, guint column)
{
    g_autofree CwBell *curves = g_new0(CwBell, cells->n_classes);
    CwBell all = {0};
    double counts[CW_MAX_CLASSES] = {0}, total = 0;
    for (gsize i = 0; i < cells->count; i++) {
        double value = cw_scaler_standard(scaler, column, cells->values[i]);
        counts[cells->labels[i]] += cells->factors[i];
        total += cells->factors[i];
        add_value(&curves[cells->labels[i]], counts[cells->labels[i]], value, cells->factors[i]);
        add_value(&all, total, value, cells->factors[i]);
    }
    all.variance /= total > 0 ? total : 1;
    if (all.variance < DBL_EPSILON * DBL_EPSILON)
        return NULL;
    for (guint class = 0; class < cells->n_classes; class ++) {
        CwBell *curve = &curves[class];
        double count = counts[class];
        if (count > 0)
            curve->variance = MAX(curve->variance, all.variance / count) / count;
        else
            *curve = all;
        curve->height_log = -log(curve->variance) / 2;
        curve->steepness = 0.5 / curve->variance;
    }
    return g_steal_pointer(&curves);
}

typedef struct {
    CwDensities *densities;
    const CwFrame *frame;
    const double *factors;
} Fit;

static void question_clear(gpointer question)
{
    g_free(((CwQuestion *)question)->yes_logs);
}

static gboolean fit_column(gsize column, CwJob *job, gpointer data, GError **error)
{
    const Fit *fit = data;
    const CwFrame *frame = fit->frame;
    g_autofree double *values = cw_try_new(double, frame->n_rows, error);
    g_autofree double *factors = values ? cw_try_new(double, frame->n_rows, error) : NULL;
    g_autofree guint8 *labels = factors ? cw_try_new(guint8, frame->n_rows, error) : NULL;
    if (!labels)
        return FALSE;
    gboolean incomplete = FALSE;
    for (gsize row = 0; row < frame->n_rows; row++) {
        values[row] = cw_frame_numbers(frame, row)[column];
        factors[row] = fit->factors ? fit->factors[row] : 1;
        labels[row] = frame->labels[row];
        incomplete |= isnan(values[row]);
    }
    Cells cells = {frame->schema->n_classes, frame->n_rows, values, factors, labels};
    CwDensity *density = &fit->densities->columns[column];
    if (incomplete)
        add_question(density, &cells, NAN, FALSE);
    const CwNumericFeature *feature = &frame->schema->numeric[column];
    if (feature->two_valued && feature->min < feature->max) {
        add_question(density, &cells, feature->max, TRUE);
        return TRUE;
    }
    ask_about_majorities(density, &cells);
    density->curves = fit_curves(&cells, fit->densities->scaler, column);
    return TRUE;
}

CwDensities *cw_densities_new(const CwScaler *scaler, guint n_classes)
{
    CwDensities *self = g_new(CwDensities, 1);
    *self = (CwDensities){cw_scaler_ref(scaler), n_classes, g_new0(CwDensity, scaler->n_columns)};
    for (guint column = 0; column < scaler->n_columns; column++) {
        self->columns[column].questions = g_array_new(FALSE, TRUE, sizeof(CwQuestion));
        g_array_set_clear_func(self->columns[column].questions, question_clear);
    }
    return self;
}

CwDensities *cw_densities_fit(const CwFrame *frame, const CwScaler *scaler, const double *factors,
                              CwJob *job, GError **error)
{
    g_autoptr(CwDensities) self = cw_densities_new(scaler, frame->schema->n_classes);
    if (!cw_job_for_each(job, 1, scaler->n_columns, fit_column, &(Fit){self, frame, factors},
                         error))
        return NULL;
    return g_steal_pointer(&self);
}

void cw_densities_free(CwDensities *self)
{
    for (guint column = 0; column < self->scaler->n_columns; column++) {
        g_clear_pointer(&self->columns[column].questions, g_array_unref);
        g_free(self->columns[column].curves);
    }
    g_free(self->columns);
    cw_scaler_unref(self->scaler);
    g_free(self);
}

gsize cw_densities_bytes(const CwDensities *self)
{
    gsize bytes = sizeof *self + cw_scaler_bytes(self->scaler);
    gsize question = sizeof(CwQuestion) + 2 * sizeof(double) * self->n_classes;
    for (guint column = 0; column < self->scaler->n_columns; column++) {
        const CwDensity *density = &self->columns[column];
        bytes += sizeof *density + sizeof(GArray) + density->questions->len * question +
                 (density->curves ? self->n_classes * sizeof(CwBell) : 0);
    }
    return bytes;
}

/* Returns whether the value is left for the curves. */
static inline gboolean add_answers(const GArray *questions, guint n_classes, double value,
                                   double *logs)
{
    for (guint i = 0; i < questions->len; i++) {
        const CwQuestion *question = &g_array_index(questions, CwQuestion, i);
        gboolean yes = is_answer(question->value, value);
        if (isnan(value) && !yes)
            return FALSE;
        for (guint class = 0; class < n_classes; class ++)
            logs[class] += (yes ? question->yes_logs : question->no_logs)[class];
        if (yes)
            return FALSE;
    }
    return !isnan(value);
}

static void add_column(const CwDensities *self, const CwFrame *frame, guint column, gsize begin,
                       gsize end, double *restrict all_logs)
{
    const CwDensity density = self->columns[column];
    guint n_classes = self->n_classes;
    for (gsize row = begin; row < end; row++) {
        double value = cw_frame_numbers(frame, row)[column], *logs = all_logs + row * n_classes;
        if (!add_answers(density.questions, n_classes, value, logs) || !density.curves)
            continue;
        double standard = cw_scaler_standard(self->scaler, column, value);
        for (guint class = 0; class < n_classes; class ++) {
            const CwBell *curve = &density.curves[class];
            double gap = standard - curve->mean;
            logs[class] += curve->height_log - curve->steepness * gap * gap;
        }
    }
}

/* A few rows go through a column together, which keeps its density in the cache. */
void cw_densities_add_logs(const CwDensities *self, const CwFrame *frame, gsize begin, gsize end,
                           double *logs)
{
    for (gsize first = begin; first < end; first += TILE_ROWS)
        for (guint column = 0; column < self->scaler->n_columns; column++)
            add_column(self, frame, column, first, MIN(first + TILE_ROWS, end), logs);
}

void cw_densities_add_column(const CwDensities *self, const CwFrame *frame, guint column,
                             double *logs)
{
    for (gsize first = 0; first < frame->n_rows; first += TILE_ROWS)
        add_column(self, frame, column, first, MIN(first + TILE_ROWS, frame->n_rows), logs);
}
