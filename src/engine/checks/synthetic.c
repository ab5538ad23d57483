#include "engine/checks/synthetic.h"

#include "engine/base/random.h"
#include "engine/neighbors/search.h"

#include <math.h>

#define NEIGHBOURS 25
/* 1 − cos(0.001 radian). */
#define STRAIGHT 5e-7
/* Rows that share values line up by chance, so an end must differ clearly in this many columns: by
 * more than ten units of the last decimal. */
#define MIN_COLUMNS 3
#define CLEAR_UNITS 10
#define SUSPECT_SHARE 0.1
#define MIN_MARKED 5
/* A class with a tenth on segments passes the first look 3 times in 100; SMOTE marks most of one.
 */
#define FIRST_LOOK 32
#define FULL_LOOK 400
#define SCALE_SAMPLE 1000

typedef struct {
    const CwFrame *frame;
    CwDistance *distance; /* on the fractional columns alone */
    GArray *columns;      /* of guint: those among the numeric features */
    double *clear_steps;  /* per entry of `columns` */
} Space;

static void space_clear(Space *self)
{
    cw_distance_unref(self->distance);
    g_array_unref(self->columns);
    g_free(self->clear_steps);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Space, space_clear)

/* The unit of the last decimal that any of these values has. */
static double last_decimal(const CwFrame *sample, guint column)
{
    double per_unit = 1;
    for (gsize row = 0; row < sample->n_rows; row++) {
        double value = fabs(cw_frame_numbers(sample, row)[column]);
        while (value * per_unit < 1e11 && per_unit < 1e300 &&
               fabs(value * per_unit - round(value * per_unit)) > 1e-13 * value * per_unit)
            per_unit *= 10;
    }
    return 1 / per_unit;
}

static gboolean measure_space(Space *self, CwJob *job, GError **error)
{
    const CwFrame *frame = self->frame;
    gsize count = MIN(frame->n_rows, SCALE_SAMPLE);
    guint32 rows[SCALE_SAMPLE];
    for (gsize i = 0; i < count; i++)
        rows[i] = i * frame->n_rows / count;
    g_autoptr(CwJob) part = cw_job_part(job, 0);
    g_autoptr(CwFrame) sample = cw_frame_select(frame, rows, count, error);
    g_autoptr(CwScaler) scaler =
        sample ? cw_scaler_fit(sample, CW_SCALE_STANDARD, part, error) : NULL;
    if (!scaler)
        return FALSE;
    self->distance = cw_distance_new(sample, scaler);
    self->distance->mismatch = 0;
    self->clear_steps = g_new(double, self->columns->len);
    for (guint column = 0, next = 0; column < frame->schema->n_numeric; column++) {
        if (next < self->columns->len && g_array_index(self->columns, guint, next) == column)
            self->clear_steps[next++] = CLEAR_UNITS * last_decimal(sample, column);
        else
            self->distance->weights[column] = 0;
    }
    return TRUE;
}

/* The unit vector from one row to another; FALSE if they are too alike to show a direction. */
static gboolean find_direction(const Space *self, guint32 from, guint32 to, double *direction)
{
    const double *own = cw_frame_numbers(self->frame, from),
                 *other = cw_frame_numbers(self->frame, to);
    guint clear = 0;
    double length = 0;
    for (guint i = 0; i < self->columns->len; i++) {
        guint column = g_array_index(self->columns, guint, i);
        double step = other[column] - own[column];
        clear += fabs(step) > self->clear_steps[i];
        direction[i] = isnan(step) ? 0 : step * self->distance->weights[column];
        length += direction[i] * direction[i];
    }
    for (guint i = 0; i < self->columns->len; i++)
        direction[i] /= sqrt(length);
    return clear >= MIN_COLUMNS && isnormal(length);
}

static gboolean are_opposite(const double *a, const double *b, guint width)
{
    /* The squared length of their sum is 2 + 2 cos, and most pairs pass the limit at once. */
    double sum = 0;
    for (guint i = 0; i < width && sum <= 2 * STRAIGHT; i++)
        sum += (a[i] + b[i]) * (a[i] + b[i]);
    return sum <= 2 * STRAIGHT;
}

/* The farthest ends come first, so that the segment is long enough to be seen. `directions` is room
 * for one per neighbour. */
static gboolean find_ends(const Space *self, const CwNeighbor *near, double *directions,
                          CwSuspectSegment *segment)
{
    guint width = self->columns->len, count = 0;
    guint32 rows[NEIGHBOURS];
    for (guint i = NEIGHBOURS; i-- > 0;)
        if (near[i].row != CW_NO_ROW &&
            find_direction(self, segment->row, near[i].row, directions + (gsize)count * width))
            rows[count++] = near[i].row;
    for (guint a = 0; a < count; a++)
        for (guint b = a + 1; b < count; b++)
            if (are_opposite(directions + (gsize)a * width, directions + (gsize)b * width, width)) {
                *segment = (CwSuspectSegment){segment->row, {rows[a], rows[b]}};
                return TRUE;
            }
    return FALSE;
}

/* Adds a segment for each of `queries` that lies between two of the indexed rows. */
static gboolean look(const Space *self, CwIndex *index, const guint32 *queries, gsize count,
                     GArray *segments, CwJob *job, GError **error)
{
    CwSearch search = {&index, 1, {self->frame, NULL, queries, count}, NEIGHBOURS, TRUE, TRUE};
    g_autofree CwNeighbor *found = cw_search_nearest(&search, job, 0, error);
    g_autofree double *directions = g_new(double, (gsize)NEIGHBOURS * self->columns->len);
    for (gsize i = 0; found && i < count; i++) {
        CwSuspectSegment segment = {queries[i]};
        if (find_ends(self, found + i * NEIGHBOURS, directions, &segment))
            g_array_append_val(segments, segment);
    }
    return found != NULL;
}

/* Ascending: all the rows of a class, or with `others` about `wanted` of the rest. */
static guint32 *list_rows(const CwFrame *frame, guint label, gboolean others, gsize *wanted,
                          GError **error)
{
    gsize available = others ? frame->n_rows - *wanted : *wanted, count = 0;
    guint32 *rows = cw_try_new(guint32, available, error);
    CwRandom random = cw_random_new(label, "others");
    for (gsize row = 0; rows && row < frame->n_rows; row++)
        if ((frame->labels[row] == label) != others &&
            (!others || cw_random_below(&random, available) < *wanted))
            rows[count++] = row;
    *wanted = count;
    return rows;
}

/* Columns that follow from each other, such as a price, its tax and their sum, line up rows of
 * every class. Synthetic rows lie only between rows of their own. */
static gboolean count_between_others(const Space *self, guint label, gsize size,
                                     const guint32 *queries, gsize n_queries, gsize *count,
                                     CwJob *job, GError **error)
{
    g_autofree guint32 *others = list_rows(self->frame, label, TRUE, &size, error);
    if (!others || size == 0)
        return others != NULL;
    g_autoptr(CwIndex) index =
        cw_index_new(self->distance, &(CwRows){self->frame, NULL, others, size},
                     &(CwIndexOptions){n_queries}, job, error);
    g_autoptr(GArray) segments = g_array_new(FALSE, FALSE, sizeof(CwSuspectSegment));
    if (!index || !look(self, index, queries, n_queries, segments, job, error))
        return FALSE;
    *count = segments->len;
    return TRUE;
}

static gsize choose_queries(const guint32 *rows, gsize size, guint label, guint32 *queries)
{
    gsize count = MIN(size, FULL_LOOK);
    CwRandom random = cw_random_new(label, "segments");
    for (gsize i = 0; i < count; i++) {
        gsize begin = i * size / count, end = (i + 1) * size / count;
        queries[i] = rows[begin + cw_random_below(&random, end - begin)];
    }
    cw_random_shuffle(&random, queries, count);
    return count;
}

static gboolean check_class(CwSyntheticRows *self, const Space *space, guint label, gsize size,
                            CwJob *job, GError **error)
{
    g_autofree guint32 *rows = list_rows(space->frame, label, FALSE, &size, error);
    g_autoptr(CwIndex) index =
        rows ? cw_index_new(space->distance, &(CwRows){space->frame, NULL, rows, size},
                            &(CwIndexOptions){FULL_LOOK}, job, error)
             : NULL;
    if (!index)
        return FALSE;
    guint32 queries[FULL_LOOK];
    gsize count = choose_queries(rows, size, label, queries), first = MIN(count, FIRST_LOOK),
          usual = 0;
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(CwSuspectSegment));
    if (!look(space, index, queries, first, found, job, error) ||
        (found->len > 0 && !look(space, index, queries + first, count - first, found, job, error)))
        return FALSE;
    if (found->len < MAX(MIN_MARKED, SUSPECT_SHARE * count))
        return TRUE;
    if (!count_between_others(space, label, size, queries, count, &usual, job, error))
        return FALSE;
    if (found->len < 4 * usual)
        return TRUE;
    if ((double)found->len / count > self->share)
        *self = (CwSyntheticRows){label, (double)found->len / count, self->list};
    self->list = self->list ? g_array_append_vals(self->list, found->data, found->len)
                            : g_steal_pointer(&found);
    return TRUE;
}

gboolean cw_synthetic_rows_find(CwSyntheticRows *self, const CwFrame *frame, CwJob *job,
                                GError **error)
{
    const CwSchema *schema = frame->schema;
    g_auto(Space) space = {frame, .columns = g_array_new(FALSE, FALSE, sizeof(guint))};
    *self = (CwSyntheticRows){0};
    for (guint column = 0; column < schema->n_numeric; column++)
        if (!schema->numeric[column].whole && !schema->numeric[column].two_valued)
            g_array_append_val(space.columns, column);
    if (space.columns->len < MIN_COLUMNS)
        return TRUE;
    if (!measure_space(&space, job, error))
        return FALSE;
    gsize counts[CW_MAX_CLASSES];
    cw_frame_count_classes(frame, counts);
    for (guint label = 0; label < schema->n_classes; label++) {
        /* Nobody oversamples a class to several times the size of the rest. */
        gboolean possible =
            counts[label] > NEIGHBOURS && counts[label] <= 3 * (frame->n_rows - counts[label]);
        if (possible && !check_class(self, &space, label, counts[label], job, error))
            return FALSE;
    }
    return TRUE;
}

void cw_synthetic_rows_clear(CwSyntheticRows *self)
{
    g_clear_pointer(&self->list, g_array_unref);
}
