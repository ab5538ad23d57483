#include "engine/learners/blend/stack.h"

#include "engine/learners/minimise.h"

#include <float.h>
#include <string.h>

/* Of a class's share: see CwBlend's floors. */
#define FLOOR 0.1
/* Few rare rows cannot tell the members apart, so penalties draw the weights to the usual ones:
 * firmly in their proportions, and lightly in their sum. */
#define MIX_PENALTY 15
#define SUM_PENALTY 5
#define BIAS_PENALTY 1e-3
/* Members that show no skill still rank the rows, if faintly. */
#define LEAST_SUM 0.05
#define ROWS_PER_POLL 8192
#define MOST_PARAMETERS (CW_N_MEMBERS + CW_MAX_CLASSES)

static const double usual[CW_N_MEMBERS] = {0.35, 0.45, 0.2};

/* The parameters are the members' weights, then how far each class's bias is from its share. */
typedef struct {
    const CwFrame *frame;
    CwWeighting weights;
    guint n_classes;
    const double *evidence;      /* less that of the class's share, and less the row's mean */
    double logs[CW_MAX_CLASSES]; /* of the shares */
    gboolean fixed[CW_N_MEMBERS];
    double curvatures[MOST_PARAMETERS];
} Stack;

static double add_row(Stack *self, gsize row, const double *point, double *gradient)
{
    gsize n_classes = self->n_classes, stride = self->frame->n_rows * n_classes;
    const double *evidence = self->evidence + row * n_classes;
    double chances[CW_MAX_CLASSES] = {0},
           weight = cw_weighting_of_row(&self->weights, self->frame, row);
    for (gsize class = 0; class < n_classes; class ++) {
        chances[class] = self->logs[class] + point[CW_N_MEMBERS + class];
        for (gsize member = 0; member < CW_N_MEMBERS; member++)
            chances[class] += point[member] * evidence[member * stride + class];
    }
    cw_normalise_logs(chances, n_classes);
    for (gsize class = 0; class < n_classes; class ++) {
        double slope = weight * (chances[class] - (class == self->frame->labels[row]));
        double bend = weight * chances[class] * (1 - chances[class]);
        gradient[CW_N_MEMBERS + class] += slope;
        self->curvatures[CW_N_MEMBERS + class] += bend;
        for (gsize member = 0; member < CW_N_MEMBERS; member++) {
            double own = evidence[member * stride + class];
            gradient[member] += slope * own;
            self->curvatures[member] += bend * own * own;
        }
    }
    return -weight * log(fmax(chances[self->frame->labels[row]], DBL_MIN));
}

static double add_penalties(Stack *self, const double *point, double *gradient)
{
    double along = 0, length = 0, penalty = 0;
    for (guint member = 0; member < CW_N_MEMBERS; member++) {
        along += (point[member] - usual[member]) * usual[member];
        length += usual[member] * usual[member];
    }
    for (guint i = 0; i < CW_N_MEMBERS + self->n_classes; i++) {
        gboolean is_weight = i < CW_N_MEMBERS;
        double gap = point[i] - (is_weight ? usual[i] : 0);
        double slope =
            is_weight ? MIX_PENALTY * gap - (MIX_PENALTY - SUM_PENALTY) * along / length * usual[i]
                      : BIAS_PENALTY * gap;
        penalty += slope * gap / 2;
        gradient[i] = is_weight && self->fixed[i] ? 0 : gradient[i] + slope;
        self->curvatures[i] += is_weight ? MIX_PENALTY : BIAS_PENALTY;
    }
    return penalty;
}

static gboolean evaluate(gpointer data, const double *point, gboolean curvature, double *value,
                         double *gradient, CwJob *job, GError **error)
{
    Stack *self = data;
    memset(gradient, 0, (CW_N_MEMBERS + self->n_classes) * sizeof *gradient);
    memset(self->curvatures, 0, sizeof self->curvatures);
    *value = 0;
    for (gsize row = 0; row < self->frame->n_rows; row++) {
        if (row % ROWS_PER_POLL == 0 && !cw_job_check(job, error))
            return FALSE;
        *value += add_row(self, row, point, gradient);
    }
    *value += add_penalties(self, point, gradient);
    return TRUE;
}

static void solve(gpointer data, double *vector)
{
    const Stack *self = data;
    for (guint i = 0; i < CW_N_MEMBERS + self->n_classes; i++)
        vector[i] /= self->curvatures[i];
}

static void find_shares(const Stack *self, double *shares)
{
    gsize counts[CW_MAX_CLASSES];
    cw_frame_count_classes(self->frame, counts);
    for (guint class = 0; class < self->n_classes; class ++)
        shares[class] = fmax((double)counts[class], 0.5) * self->weights.of_class[class];
    cw_normalise_shares(shares, self->n_classes);
}

static void turn_into_evidence(const CwBlend *blend, const double *shares, double *probabilities,
                               gsize n_rows)
{
    guint n_classes = blend->n_classes;
    for (double *row = probabilities; row < probabilities + n_rows * n_classes; row += n_classes) {
        double mean = 0;
        for (guint class = 0; class < n_classes; class ++) {
            row[class] = cw_blend_evidence(blend, class, row[class]) -
                         cw_blend_evidence(blend, class, shares[class]);
            mean += row[class] / n_classes;
        }
        for (guint class = 0; class < n_classes; class ++)
            row[class] -= mean;
    }
}

/* Holds the most negative weight at 0, or else too faint a sum at the least. FALSE if all is well.
 */
static gboolean fix_weights(Stack *self, double *point)
{
    guint lowest = 0, n_free = 0;
    double sum = 0;
    for (guint member = 0; member < CW_N_MEMBERS; member++) {
        lowest = point[member] < point[lowest] ? member : lowest;
        sum += point[member];
        n_free += !self->fixed[member];
    }
    if (point[lowest] < 0) {
        point[lowest] = 0;
        return self->fixed[lowest] = TRUE;
    }
    if (sum >= LEAST_SUM * (1 - 1e-9))
        return FALSE;
    for (guint member = 0; member < CW_N_MEMBERS; member++) {
        point[member] = LEAST_SUM * usual[member];
        self->fixed[member] = TRUE;
    }
    return TRUE;
}

gboolean cw_blend_weigh(CwBlend *self, const CwTraining *training, double *held_out, CwJob *job,
                        GError **error)
{
    const CwFrame *frame = training->frame;
    Stack stack = {frame, cw_weighting_raised(training->weights, frame, INFINITY), self->n_classes,
                   held_out};
    double shares[CW_MAX_CLASSES] = {0}, point[MOST_PARAMETERS] = {0};
    find_shares(&stack, shares);
    for (guint class = 0; class < self->n_classes; class ++) {
        self->floors[class] = FLOOR * fmax(fmin(shares[class], 1 - shares[class]), DBL_EPSILON);
        stack.logs[class] = log(shares[class]);
    }
    turn_into_evidence(self, shares, held_out, CW_N_MEMBERS * frame->n_rows);
    memcpy(point, usual, sizeof usual);
    CwObjective objective = {CW_N_MEMBERS + self->n_classes, FALSE, evaluate, solve, &stack};
    do {
        if (!cw_minimise(&objective, point, job, error))
            return FALSE;
    } while (fix_weights(&stack, point));

    memcpy(self->weights, point, sizeof self->weights);
    for (guint class = 0; class < self->n_classes; class ++) {
        self->biases[class] = stack.logs[class] + point[CW_N_MEMBERS + class];
        for (guint member = 0; member < CW_N_MEMBERS; member++)
            self->biases[class] -= point[member] * cw_blend_evidence(self, class, shares[class]);
    }
    return TRUE;
}
