#include "engine/samplers/indicators.h"

#include <string.h>

/* The rows in which each indicator column is set, a bit to a row. */
typedef struct {
    const CwFrame *frame;
    GArray *columns; /* of guint */
    gsize n_words;
    guint64 *bits;
} Indicators;

typedef struct {
    const guint *columns;
    guint count;
    gboolean complete;
} Group;

static guint64 *bits_of(const Indicators *self, guint place)
{
    return self->bits + place * self->n_words;
}

static void fill_bits(const Indicators *self)
{
    for (gsize row = 0; row < self->frame->n_rows; row++)
        for (guint place = 0; place < self->columns->len; place++)
            bits_of(self, place)[row / 64] |=
                (guint64)(cw_frame_numbers(self->frame,
                                           row)[g_array_index(self->columns, guint, place)] == 1)
                << row % 64;
}

/* As colour_red and colour_blue do. */
static gboolean share_a_stem(const Indicators *self, guint first, guint other)
{
    const CwNumericFeature *features = self->frame->schema->numeric;
    const char *a = features[g_array_index(self->columns, guint, first)].name,
               *b = features[g_array_index(self->columns, guint, other)].name;
    gsize stem = strcspn(a, "_.=: ");
    return a[stem] && strncmp(a, b, stem + 1) == 0;
}

/* The neighbours from `first` on that are never set together. Unless they cover every row, as when
 * one level was dropped, their names must show that they belong together. */
static Group find_group(const Indicators *self, guint first)
{
    guint64 *covered =
        memset(bits_of(self, self->columns->len), 0, self->n_words * sizeof(guint64));
    Group group = {&g_array_index(self->columns, guint, first)};
    gsize n_covered = 0;
    for (guint place = first; place < self->columns->len; place++) {
        for (gsize word = 0; word < self->n_words; word++) {
            if (covered[word] & bits_of(self, place)[word])
                return group;
            covered[word] |= bits_of(self, place)[word];
            n_covered += __builtin_popcountll(bits_of(self, place)[word]);
        }
        if (n_covered == self->frame->n_rows)
            return (Group){group.columns, place - first + 1, TRUE};
        group.count += group.count == place - first && share_a_stem(self, first, place);
    }
    return group;
}

/* Of several that are set, one stays. With none, the row takes a real one's. */
static void mend_row(double *numbers, Group group, const CwRows *sources, CwRandom *random)
{
    guint n_set = 0, kept = 0;
    for (guint i = 0; i < group.count; i++)
        if (numbers[group.columns[i]] == 1 && cw_random_below(random, ++n_set) == 0)
            kept = i;
    if (n_set == 1 || (n_set == 0 && !group.complete))
        return;
    const double *real = cw_rows_at(sources, cw_random_below(random, sources->count)).numbers;
    for (guint i = 0; i < group.count; i++)
        numbers[group.columns[i]] = n_set ? i == kept : real[group.columns[i]];
}

gboolean cw_batch_mend_indicators(const CwStep *step, const CwBatch *batch, CwJob *job,
                                  GError **error)
{
    const CwFrame *frame = step->sample->input;
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint column = 0; column < frame->schema->n_numeric; column++) {
        const CwNumericFeature *feature = &frame->schema->numeric[column];
        if (feature->two_valued && feature->min == 0 && feature->max == 1)
            g_array_append_val(columns, column);
    }
    if (columns->len < 2)
        return TRUE;
    gsize n_words = frame->n_rows / 64 + 1;
    g_autofree guint64 *bits = cw_try_new(guint64, (columns->len + 1) * n_words, error);
    Indicators self = {frame, columns, n_words, bits};
    if (!bits)
        return FALSE;
    fill_bits(&self);
    CwRandom random = cw_random_branch(&batch->random, G_MAXUINT32);
    for (guint first = 0; first < columns->len && !cw_job_is_cancelled(job);) {
        Group group = find_group(&self, first);
        for (gsize nth = 0; group.count > 1 && nth < batch->count; nth++)
            mend_row(cw_batch_numbers(step, batch, nth), group, batch->sources, &random);
        first += MAX(group.count, 1);
    }
    return cw_job_check(job, error);
}
