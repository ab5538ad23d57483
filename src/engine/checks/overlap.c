#include "engine/checks/overlap.h"

#include "engine/checks/copies.h"

#include <math.h>

#define STANDARD_ERRORS 4
#define LEAST_EXCESS 0.05

/* Marks the test rows that have a twin in training, and says whether they are more than chance
 * gives. New rows should find a twin there as often as the training rows do themselves, however the
 * columns depend on each other. */
static gboolean mark_twins(const CwTwins *twins, gsize n_training, gsize n_test, guint16 *marks)
{
    gsize own = 0, found = 0;
    for (gsize i = 0; i < twins->n_distinct && twins->first[i] < n_training; i++) {
        gsize size = 0;
        for (guint32 row = twins->first[i]; row != CW_NO_ROW; row = twins->next[row]) {
            size += row < n_training;
            found += row >= n_training;
            if (row >= n_training)
                marks[row - n_training] = TRUE;
        }
        own += size > 1 ? size : 0;
    }
    double usual = (double)own / n_training, share = (double)found / n_test;
    double pooled = (double)(own + found) / (n_training + n_test);
    double noise = sqrt(pooled * (1 - pooled) * (2.0 / n_training + 1.0 / n_test));
    return share - usual > MAX(LEAST_EXCESS, STANDARD_ERRORS * noise);
}

guint16 *cw_overlap_find(const CwRows *rows, gsize n_training, CwJob *job, GError **error)
{
    gsize n_test = rows->count - n_training;
    g_auto(CwCopies) copies = {0};
    g_autofree guint16 *marks = cw_try_new(guint16, n_test, error);
    if (!marks || !cw_copies_find(&copies, rows, job, error))
        return NULL;
    if (copies.first && n_test > 0 && !mark_twins(&copies.twins, n_training, n_test, marks))
        for (gsize row = 0; row < n_test; row++)
            marks[row] = copies.first[n_training + row] < n_training;
    return g_steal_pointer(&marks);
}
