#include "engine/projection/areas/traits.h"

#include "engine/base/format.h"
#include "engine/base/quantile.h"

#include <math.h>
#include <stdlib.h>

#define MOST_PARTS 32 /* a category's later levels count as missing, and name nothing */
#define MISSING MOST_PARTS
#define MOST_ROWS 6000
#define MOST_CELLS 300000
#define FEWEST_ROWS 400
#define LEAST_GAIN 0.04
#define LEAST_FIT 0.5
/* A few rows are well described by what most of them share and few others do, even if those others
 * outnumber them. */
#define LONGEST_ODDS 12

typedef struct {
    guint n_parts;
    double starts[MOST_PARTS]; /* of numbers: the least value of each part after the first */
    double lowest, highest;
    guint8 *of_row;
} Parts;

struct CwTraitFinder {
    const CwSchema *schema;
    gsize count;
    Parts *features;
};

gsize cw_trait_finder_room(const CwSchema *schema)
{
    return CLAMP(MOST_CELLS / cw_schema_n_features(schema), FEWEST_ROWS, MOST_ROWS);
}

/* Near equal shares of the sorted values. One that many rows have ends a part. */
static void find_starts(Parts *parts, const double *sorted, gsize count, gboolean whole)
{
    gsize share = count / MOST_PARTS + 1;
    parts->n_parts = 1;
    for (gsize at = share / 2 + 1; parts->n_parts < MOST_PARTS; at += share / 2 + 1) {
        while (at < count && sorted[at] == sorted[at - 1])
            at++;
        if (at >= count)
            break;
        double start = cw_roundest_between(nextafter(sorted[at - 1], INFINITY),
                                           sorted[MIN(at + share / 2, count - 1)]);
        start = whole ? ceil(start) : start;
        parts->starts[parts->n_parts++] = start;
        while (at < count && sorted[at] < start)
            at++;
    }
}

static void cut_numbers(Parts *parts, const CwFrame *frame, guint column, const guint32 *rows,
                        gsize count)
{
    g_autofree double *sorted = g_new0(double, count + 1);
    gsize filled = 0;
    for (gsize i = 0; i < count; i++)
        if (!isnan(cw_frame_numbers(frame, rows[i])[column]))
            sorted[filled++] = cw_frame_numbers(frame, rows[i])[column];
    qsort(sorted, filled, sizeof *sorted, cw_compare_numbers);
    find_starts(parts, sorted, filled, frame->schema->numeric[column].whole);
    parts->lowest = parts->highest = sorted[0];
    for (gsize i = 0; i < count; i++) {
        double value = cw_frame_numbers(frame, rows[i])[column];
        guint part = 0;
        while (part + 1 < parts->n_parts && value >= parts->starts[part + 1])
            part++;
        parts->of_row[i] = isnan(value) ? MISSING : part;
        parts->highest = part == 0 ? fmax(parts->highest, value) : parts->highest;
    }
}

CwTraitFinder *cw_trait_finder_new(const CwFrame *frame, const guint32 *rows, gsize count)
{
    const CwSchema *schema = frame->schema;
    CwTraitFinder *self = g_new(CwTraitFinder, 1);
    *self = (CwTraitFinder){schema, count, g_new0(Parts, cw_schema_n_features(schema))};
    for (guint feature = 0; feature < cw_schema_n_features(schema); feature++) {
        Parts *parts = &self->features[feature];
        parts->of_row = g_new0(guint8, count);
        if (feature < schema->n_numeric) {
            cut_numbers(parts, frame, feature, rows, count);
            continue;
        }
        parts->n_parts = MIN(schema->categorical[feature - schema->n_numeric].n_levels, MOST_PARTS);
        for (gsize i = 0; i < count; i++)
            parts->of_row[i] =
                MIN(cw_frame_codes(frame, rows[i])[feature - schema->n_numeric], MISSING);
    }
    return self;
}

void cw_trait_finder_free(CwTraitFinder *self)
{
    for (guint feature = 0; feature < cw_schema_n_features(self->schema); feature++)
        g_free(self->features[feature].of_row);
    g_free(self->features);
    g_free(self);
}

/* A condition holds in the parts from `first` to `last`. */
typedef struct {
    guint feature, first, last;
    double fit;
} Condition;

typedef struct {
    const CwTraitFinder *finder;
    const guint8 *inside;
    guint8 *passed; /* the conditions so far */
    double n_inside, outside_weight;
    double below[2][MISSING + 2]; /* of one feature: passed rows outside and inside, by part */
    Condition best;
} Search;

static void try_parts(Search *search, guint feature, guint first, guint last)
{
    double found = search->below[1][last + 1] - search->below[1][first];
    double others = search->below[0][last + 1] - search->below[0][first];
    double fit = 2 * found / (found + search->n_inside + others * search->outside_weight);
    if (fit > search->best.fit)
        search->best = (Condition){feature, first, last, fit};
}

static void try_feature(Search *search, guint feature)
{
    const Parts *parts = &search->finder->features[feature];
    guint32 counts[2][MISSING + 1] = {{0}};
    for (gsize i = 0; i < search->finder->count; i++)
        counts[search->inside[i]][parts->of_row[i]] += search->passed[i];
    for (guint side = 0; side < 2; side++)
        for (guint part = 0; part <= MISSING; part++)
            search->below[side][part + 1] = search->below[side][part] + counts[side][part];
    if (feature >= search->finder->schema->n_numeric) {
        for (guint part = 0; part < parts->n_parts; part++)
            try_parts(search, feature, part, part);
        return;
    }
    try_parts(search, feature, MISSING, MISSING);
    for (guint part = 1; part < parts->n_parts; part++) {
        try_parts(search, feature, 0, part - 1);
        try_parts(search, feature, part, parts->n_parts - 1);
    }
}

static CwTrait trait_of(const CwTraitFinder *self, Condition condition)
{
    const Parts *parts = &self->features[condition.feature];
    if (condition.feature >= self->schema->n_numeric)
        return (CwTrait){CW_TRAIT_IS, condition.feature, condition.first};
    const CwNumericFeature *numeric = &self->schema->numeric[condition.feature];
    if (condition.first == MISSING)
        return (CwTrait){CW_TRAIT_MISSING, condition.feature};
    if (condition.last == 0 && parts->lowest == parts->highest && numeric->whole)
        return (CwTrait){CW_TRAIT_IS, condition.feature, parts->lowest};
    if (condition.first == 0)
        return (CwTrait){CW_TRAIT_BELOW, condition.feature, parts->starts[condition.last + 1]};
    if (numeric->two_valued)
        return (CwTrait){CW_TRAIT_IS, condition.feature, numeric->max};
    return (CwTrait){CW_TRAIT_AT_LEAST, condition.feature, parts->starts[condition.first]};
}

/* A second bound on a column makes a range of the first, or takes its place. */
static void add_trait(CwTraits *traits, CwTrait trait, const CwSchema *schema)
{
    CwTrait *earlier = traits->each;
    while (earlier < traits->each + traits->count && earlier->feature != trait.feature)
        earlier++;
    if (earlier == traits->each + traits->count) {
        traits->count++;
    } else if (trait.kind != CW_TRAIT_IS && earlier->kind != trait.kind) {
        double upper = earlier->kind == CW_TRAIT_BETWEEN ? earlier->limit : earlier->value;
        trait = trait.kind == CW_TRAIT_BELOW
                    ? (CwTrait){CW_TRAIT_BETWEEN, trait.feature, earlier->value, trait.value}
                    : (CwTrait){CW_TRAIT_BETWEEN, trait.feature, trait.value, upper};
        if (schema->numeric[trait.feature].whole && trait.limit == trait.value + 1)
            trait.kind = CW_TRAIT_IS;
    }
    *earlier = trait;
}

CwTraits cw_trait_finder_find(const CwTraitFinder *self, const guint8 *inside, double odds)
{
    g_autofree guint8 *passed = g_new0(guint8, self->count);
    Search search = {self, inside, passed};
    for (gsize i = 0; i < self->count; i++) {
        passed[i] = TRUE;
        search.n_inside += inside[i];
    }
    odds = fmin(odds, LONGEST_ODDS);
    search.outside_weight = odds * search.n_inside / fmax((double)self->count - search.n_inside, 1);
    CwTraits traits = {.fit = 2 / (2 + odds)};
    while (traits.count < CW_MOST_TRAITS && search.n_inside > 0) {
        search.best = (Condition){0};
        for (guint feature = 0; feature < cw_schema_n_features(self->schema); feature++)
            try_feature(&search, feature);
        if (search.best.fit < traits.fit + LEAST_GAIN)
            break;
        traits.fit = search.best.fit;
        add_trait(&traits, trait_of(self, search.best), self->schema);
        const guint8 *of_row = self->features[search.best.feature].of_row;
        for (gsize i = 0; i < self->count; i++)
            passed[i] &= of_row[i] >= search.best.first && of_row[i] <= search.best.last;
    }
    return traits.fit >= LEAST_FIT ? traits : (CwTraits){0};
}
