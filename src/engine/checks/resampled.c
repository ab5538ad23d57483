#include "engine/checks/resampled.h"

#include "engine/base/warnings.h"
#include "engine/checks/synthetic.h"
#include "engine/table/classes.h"

#include <math.h>

#define MIN_COPIES 10
#define MIN_COPIED_ROWS 5
#define COPIED_SHARE 0.1
/* Twins that chance could explain one by one count only when they are most of a class. */
#define TWINNED_SHARE 0.5
/* Where more than this share of the spared class repeats, real rows of any class may. */
#define NO_REPEATS 0.001
#define SPREAD 0.75
#define MIN_APPENDED_ROWS 50
#define ROUND_RATIOS 10 /* tenths */

/* Adds the warning, or the record that it is accepted. TRUE for the first. */
static gboolean object(const CwSuspicion *self, CwWarning warning)
{
    gboolean accepted = cw_accepted_covers(self->accepted, "resampled", NULL);
    if (accepted)
        warning = (CwWarning){CW_WARN_RESAMPLED_JUDGED};
    warning.table = self->table->source->name;
    cw_warnings_add(self->warnings, &warning);
    return !accepted;
}

gboolean cw_resampled_exclude_marked(const CwSuspicion *self, guint8 *excluded)
{
    const CwTable *table = self->table;
    int index = cw_table_find_column(table, "cw_origin", NULL);
    const CwColumn *origin = index >= 0 ? &table->columns[index] : NULL;
    if (!origin || !origin->codes)
        return FALSE;
    guint32 input = (guint32)cw_labels_find(origin->levels, "input");
    gsize count = 0;
    for (gsize row = 0; row < table->n_rows; row++)
        count += origin->codes[row] != input && origin->codes[row] != CW_MISSING_CODE;
    if (count == 0 || !object(self, (CwWarning){CW_WARN_MARKED_ROWS, .count = count}))
        return FALSE;
    for (gsize row = 0; row < table->n_rows; row++)
        excluded[row] |= origin->codes[row] != input && origin->codes[row] != CW_MISSING_CODE;
    return TRUE;
}

/* A row repeats if an earlier one of its class is its twin, or with `only_copies` in its set too.
 */
typedef struct {
    gboolean only_copies;
    gsize repeats[CW_MAX_CLASSES], repeated[CW_MAX_CLASSES];
    gboolean oversampled[CW_MAX_CLASSES];
} Repeats;

/* Counts them; with `excluded`, sets aside those of the oversampled classes instead. */
static void visit_repeats(Repeats *self, const CwFrame *frame, const CwCopies *copies,
                          const guint32 *table_rows, guint8 *excluded)
{
    const CwTwins *twins = &copies->twins;
    guint32 seen_in[CW_MAX_CLASSES] = {0}, repeated_in[CW_MAX_CLASSES] = {0};
    for (guint32 set = 1; set <= twins->n_distinct; set++) {
        for (guint32 row = twins->first[set - 1]; row != CW_NO_ROW; row = twins->next[row]) {
            guint label = frame->labels[row];
            gboolean repeat =
                seen_in[label] == set && (!self->only_copies || copies->first[row] != row);
            seen_in[label] = set;
            if (repeat && excluded) {
                excluded[table_rows[row]] |= self->oversampled[label];
            } else if (repeat) {
                self->repeats[label]++;
                self->repeated[label] += repeated_in[label] != set;
                repeated_in[label] = set;
            }
        }
    }
}

/* Drawing at random copies many different rows, where real repeats heap up on a few. */
static gboolean are_spread(gsize repeats, gsize repeated, gsize distinct)
{
    return repeated >= SPREAD * distinct * -expm1(-(double)repeats / distinct);
}

/* Oversampling spares the class with the most real rows, so that one shows what is usual. */
static gboolean find_oversampled(Repeats *self, const CwFrame *frame)
{
    guint n_classes = frame->schema->n_classes, spared = 0;
    gsize counts[CW_MAX_CLASSES];
    cw_frame_count_classes(frame, counts);
    for (guint label = 1; label < n_classes; label++)
        if (counts[label] - self->repeats[label] > counts[spared] - self->repeats[spared])
            spared = label;
    double usual = (double)self->repeats[spared] / counts[spared];
    double least = MAX(self->only_copies ? COPIED_SHARE : TWINNED_SHARE, 10 * usual);
    gboolean found = FALSE;
    for (guint label = 0; label < n_classes; label++) {
        gsize repeats = self->repeats[label], repeated = self->repeated[label];
        self->oversampled[label] =
            label != spared && repeated >= MIN_COPIED_ROWS &&
            repeats >= MAX(MIN_COPIES, least * counts[label]) &&
            (usual <= NO_REPEATS || are_spread(repeats, repeated, counts[label] - repeats));
        found |= self->oversampled[label];
    }
    return found;
}

gboolean cw_resampled_exclude_copies(const CwSuspicion *self, const CwFrame *frame,
                                     const CwCopies *copies, const guint32 *table_rows,
                                     guint8 *excluded)
{
    for (gboolean only_copies = FALSE; copies->first && only_copies <= TRUE; only_copies++) {
        Repeats repeats = {only_copies};
        visit_repeats(&repeats, frame, copies, NULL, NULL);
        if (!find_oversampled(&repeats, frame))
            continue;
        CwWarning warning = {CW_WARN_COPIED_ROWS};
        for (guint each = 0; each < frame->schema->n_classes; each++)
            warning.count += repeats.oversampled[each] ? repeats.repeats[each] : 0;
        if (!object(self, warning))
            return FALSE;
        visit_repeats(&repeats, frame, copies, table_rows, excluded);
        return TRUE;
    }
    return FALSE;
}

/* What any oversampler leaves, even in whole numbers: mixed rows, then a long run of one class that
 * brings it to a round share of the largest. Returns the length of that run, or 0. */
static gsize count_appended(const CwFrame *frame)
{
    guint last = frame->labels[frame->n_rows - 1];
    gsize run = 0, stretches = 0, counts[CW_MAX_CLASSES], largest = 0;
    while (run < frame->n_rows && frame->labels[frame->n_rows - 1 - run] == last)
        run++;
    if (run < MIN_APPENDED_ROWS)
        return 0;
    for (gsize row = 1; row < frame->n_rows - run; row++)
        stretches += frame->labels[row] == last && frame->labels[row - 1] != last;
    cw_frame_count_classes(frame, counts);
    for (guint label = 0; label < frame->schema->n_classes; label++)
        largest = label == last ? largest : MAX(largest, counts[label]);
    double tenths = round((double)ROUND_RATIOS * counts[last] / MAX(largest, 1));
    double slack = tenths == ROUND_RATIOS ? 1 + 0.01 * largest : 1;
    gboolean round_ratio =
        tenths <= ROUND_RATIOS && fabs(counts[last] - tenths * largest / ROUND_RATIOS) <= slack;
    return stretches >= 3 && 2 * run >= counts[last] - run && round_ratio ? run : 0;
}

gboolean cw_resampled_look_for_synthetic(const CwSuspicion *self, const CwFrame *frame,
                                         GArray **segments, CwJob *job, GError **error)
{
    if (frame->n_rows == 0)
        return TRUE;
    g_auto(CwSyntheticRows) found = {0};
    if (!cw_synthetic_rows_find(&found, frame, job, error))
        return FALSE;
    char *const *classes = frame->schema->classes;
    gsize appended = count_appended(frame);
    if (found.list)
        object(self, (CwWarning){CW_WARN_ON_SEGMENTS, .class = classes[found.label],
                                 .count = (gsize)round(100 * found.share)});
    else if (appended > 0)
        object(self,
               (CwWarning){CW_WARN_APPENDED_ROWS,
                           .class = classes[frame->labels[frame->n_rows - 1]], .count = appended});
    if (segments)
        *segments = g_steal_pointer(&found.list);
    return TRUE;
}
