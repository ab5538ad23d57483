#include "engine/learners/minimise.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

#define MOST_STEPS 400
#define MOST_HALVINGS 40
#define HISTORY 12
#define SUFFICIENT_DECREASE 1e-4
/* The promised decrease, as a share of the value, below which the search ends. Newton's last step
 * squares what is left, so it can stop far sooner. In between, what is left is spread over
 * more coefficients the more there are. */
#define TOLERANCE 1e-13
#define SMALL_SIZE 100
#define NEWTON_TOLERANCE 1e-9

typedef struct {
    const CwObjective *objective;
    int size;
    double value;
    double *point, *gradient, *direction, *trial, *trial_gradient;
    double *moves, *changes; /* the last HISTORY steps, of the point and of the gradient */
    guint remembered;
} Search;

static double *slot(const Search *search, double *history, guint step)
{
    return history + (gsize)(step % HISTORY) * search->size;
}

/* How far the function's own curvature misjudged the last step (Shanno and Phua 1978). */
static double find_scale(const Search *search)
{
    const double *change = slot(search, search->changes, search->remembered - 1);
    cblas_dcopy(search->size, change, 1, search->trial, 1);
    search->objective->solve(search->objective->data, search->trial);
    return cblas_ddot(search->size, slot(search, search->moves, search->remembered - 1), 1, change,
                      1) /
           cblas_ddot(search->size, change, 1, search->trial, 1);
}

/* The two-loop recursion (Nocedal 1980). The step is minus `direction`. */
static void find_direction(const Search *search)
{
    int size = search->size;
    guint oldest = search->remembered > HISTORY ? search->remembered - HISTORY : 0;
    double alphas[HISTORY] = {0}, scales[HISTORY] = {0};
    cblas_dcopy(size, search->gradient, 1, search->direction, 1);
    for (guint step = search->remembered; step-- > oldest;) {
        const double *move = slot(search, search->moves, step),
                     *change = slot(search, search->changes, step);
        guint i = step % HISTORY;
        scales[i] = cblas_ddot(size, move, 1, change, 1);
        alphas[i] = cblas_ddot(size, move, 1, search->direction, 1) / scales[i];
        cblas_daxpy(size, -alphas[i], change, 1, search->direction, 1);
    }
    search->objective->solve(search->objective->data, search->direction);
    if (search->remembered > 0)
        cblas_dscal(size, find_scale(search), search->direction, 1);
    for (guint step = oldest; step < search->remembered; step++) {
        guint i = step % HISTORY;
        double beta =
            cblas_ddot(size, slot(search, search->changes, step), 1, search->direction, 1) /
            scales[i];
        cblas_daxpy(size, alphas[i] - beta, slot(search, search->moves, step), 1, search->direction,
                    1);
    }
}

static void accept_trial(Search *search, double value)
{
    double *move = slot(search, search->moves, search->remembered);
    double *change = slot(search, search->changes, search->remembered);
    for (int i = 0; i < search->size; i++) {
        move[i] = search->trial[i] - search->point[i];
        change[i] = search->trial_gradient[i] - search->gradient[i];
    }
    gboolean useful = !search->objective->exact && cblas_ddot(search->size, move, 1, change, 1) > 0;
    search->remembered = useful ? search->remembered + 1 : 0;
    cblas_dcopy(search->size, search->trial, 1, search->point, 1);
    cblas_dcopy(search->size, search->trial_gradient, 1, search->gradient, 1);
    search->value = value;
}

/* Halves the step until it helps. `moved` stays FALSE if rounding leaves nothing to gain. */
static gboolean take_step(Search *search, double promised, gboolean curvature, gboolean *moved,
                          CwJob *job, GError **error)
{
    const CwObjective *objective = search->objective;
    for (int halving = 0; halving < MOST_HALVINGS && !*moved; halving++) {
        double length = ldexp(1, -halving), value = 0;
        cblas_dcopy(search->size, search->point, 1, search->trial, 1);
        cblas_daxpy(search->size, -length, search->direction, 1, search->trial, 1);
        if (!objective->evaluate(objective->data, search->trial, curvature, &value,
                                 search->trial_gradient, job, error))
            return FALSE;
        *moved = value < search->value - SUFFICIENT_DECREASE * length * promised;
        if (*moved)
            accept_trial(search, value);
    }
    return TRUE;
}

static double tolerance_of(const CwObjective *objective)
{
    double scale = fmax((double)objective->size / SMALL_SIZE, 1);
    return objective->exact ? NEWTON_TOLERANCE
                            : fmin(TOLERANCE * scale * scale * scale, NEWTON_TOLERANCE);
}

gboolean cw_minimise(const CwObjective *objective, double *point, CwJob *job, GError **error)
{
    gsize size = objective->size;
    g_autofree double *space = cw_try_new(double, (4 + 2 * HISTORY) * size, error);
    if (!space)
        return FALSE;
    Search search = {
        .objective = objective,
        .size = (int)size,
        .point = point,
        .gradient = space,
        .direction = space + size,
        .trial = space + 2 * size,
        .trial_gradient = space + 3 * size,
        .moves = space + 4 * size,
        .changes = space + (4 + HISTORY) * size,
    };
    if (!objective->evaluate(objective->data, point, TRUE, &search.value, search.gradient, job,
                             error))
        return FALSE;

    gboolean moved = TRUE;
    for (guint step = 1; moved && step <= MOST_STEPS; step++) {
        find_direction(&search);
        double promised = cblas_ddot(search.size, search.gradient, 1, search.direction, 1);
        if (!isfinite(promised))
            break;
        if (promised <= tolerance_of(objective) * (1 + search.value)) {
            cblas_daxpy(search.size, -1, search.direction, 1, point, 1);
            break;
        }
        /* The curvature changes most in the first steps. */
        gboolean curvature = objective->exact || (step & (step - 1)) == 0 || step % 32 == 0;
        moved = FALSE;
        if (!take_step(&search, promised, curvature, &moved, job, error))
            return FALSE;
        cw_job_advance(job, 0.1 * pow(0.9, step - 1));
    }
    return TRUE;
}
