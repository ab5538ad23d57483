/* Each feature's histogram, mean and variance in each class, before and after. */
#include "engine/base/quantile.h"
#include "engine/samplers/effects/effects.h"

#include <stdlib.h>

/* The bins cover every class but for this share at either end, judged on so many of its rows. */
#define TAIL 0.01
#define RANGE_ROWS 2048
#define POLL_ROWS 65536

typedef struct {
    CwDistortion *distortion;
    const CwSample *sample;
    CwBinning *binnings;
    guint32 *examples; /* RANGE_ROWS per class */
    gsize n_examples[CW_MAX_CLASSES];
} Survey;

static void pick_examples(Survey *survey)
{
    const CwSample *sample = survey->sample;
    gsize seen[CW_MAX_CLASSES] = {0};
    for (gsize row = 0; row < sample->input->n_rows; row++) {
        guint label = sample->input->labels[row];
        if (seen[label]++ % (sample->counts[0][label] / RANGE_ROWS + 1) == 0)
            survey->examples[label * RANGE_ROWS + survey->n_examples[label]++] = row;
    }
}

static void find_range(const Survey *survey, guint column, CwFeatureChange *feature)
{
    const CwFrame *input = survey->sample->input;
    feature->low = INFINITY;
    feature->high = -INFINITY;
    for (guint label = 0; label < input->schema->n_classes; label++) {
        double values[RANGE_ROWS];
        gsize count = 0;
        for (gsize i = 0; i < survey->n_examples[label]; i++) {
            values[count] =
                cw_frame_numbers(input, survey->examples[label * RANGE_ROWS + i])[column];
            count += !isnan(values[count]);
        }
        feature->low = fmin(feature->low, cw_quantile(values, count, TAIL));
        feature->high = fmax(feature->high, cw_quantile(values, count, 1 - TAIL));
    }
}

static void bin_numbers(const Survey *survey, guint column, CwFeatureChange *feature)
{
    const CwNumericFeature *numeric = &survey->sample->input->schema->numeric[column];
    feature->name = numeric->name;
    feature->n_bins = CW_PROFILE_BINS;
    find_range(survey, column, feature);
    if (!(feature->low < feature->high) || numeric->two_valued) {
        feature->low = isfinite(numeric->min) ? numeric->min : 0;
        feature->high = isfinite(numeric->max) ? numeric->max : 0;
    }
    /* Every bin takes equally many whole numbers, or the histogram would show a false comb. */
    if (numeric->whole || feature->low == feature->high) {
        double first = numeric->whole ? floor(feature->low) : feature->low;
        double span = ceil(feature->high - first) + 1, width = ceil(span / CW_PROFILE_BINS);
        feature->n_bins = (guint)fmin(ceil(span / width), CW_PROFILE_BINS);
        feature->low = first - 0.5;
        feature->high = feature->low + feature->n_bins * width;
    }
}

typedef struct {
    guint32 level, count;
} Tally;

static int compare_tallies(const void *one, const void *other)
{
    const Tally *a = one, *b = other;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return a->level < b->level ? -1 : 1;
}

static guint8 *bin_levels(const CwFrame *input, guint column, CwFeatureChange *feature,
                          GError **error)
{
    const CwCategoricalFeature *category = &input->schema->categorical[column];
    guint n_levels = category->n_levels;
    g_autofree Tally *tallies = cw_try_new(Tally, n_levels, error);
    guint8 *of_level = tallies ? cw_try_new(guint8, n_levels, error) : NULL;
    if (!of_level)
        return NULL;
    for (guint level = 0; level < n_levels; level++)
        tallies[level].level = level;
    for (gsize row = 0; row < input->n_rows; row++)
        tallies[cw_frame_codes(input, row)[column]].count++;
    qsort(tallies, n_levels, sizeof *tallies, compare_tallies);

    feature->name = category->name;
    feature->categorical = TRUE;
    feature->n_bins = MIN(n_levels, CW_PROFILE_BINS);
    for (guint rank = 0; rank < n_levels; rank++) {
        guint bin = MIN(rank, CW_PROFILE_BINS - 1);
        of_level[tallies[rank].level] = bin;
        feature->levels[bin] = bin == rank ? category->levels[tallies[rank].level] : NULL;
    }
    return of_level;
}

/* Welford's update; `variance` holds the sum of squares until the profile is finished. */
static inline void add_value(CwProfile *profile, guint bin, double value)
{
    double step = value - profile->mean;
    profile->shares[bin]++;
    profile->mean += step * (1.0 / (double)++profile->n_rows);
    profile->variance += step * (value - profile->mean);
}

static void finish_profile(CwProfile *profile, gboolean categorical)
{
    for (guint bin = 0; bin < CW_PROFILE_BINS; bin++)
        profile->shares[bin] /= MAX(profile->n_rows, 1);
    if (categorical || profile->n_rows == 0)
        profile->mean = profile->variance = NAN;
    else
        profile->variance /= profile->n_rows;
}

static gboolean add_rows(const Survey *survey, guint index, CwJob *job, GError **error)
{
    const CwSample *sample = survey->sample;
    const CwFeatureChange *feature = &survey->distortion->features[index];
    const guint8 *of_level = survey->binnings[index].of_level;
    guint n_numeric = sample->input->schema->n_numeric;
    double per_unit = feature->n_bins / (feature->high - feature->low);
    for (gsize row = 0; row < sample->n_rows; row++) {
        if (row % POLL_ROWS == 0 && !cw_job_check(job, error))
            return FALSE;
        gsize local = row;
        const CwFrame *frame = cw_sample_locate(sample, &local);
        double value = of_level ? 0 : cw_frame_numbers(frame, local)[index];
        if (isnan(value))
            continue;
        double place = of_level ? of_level[cw_frame_codes(frame, local)[index - n_numeric]]
                                : (value - feature->low) * per_unit;
        guint bin = place > 0 ? (guint)MIN(place, feature->n_bins - 1.0) : 0;
        CwChange *change = &feature->classes[frame->labels[local]];
        if (frame == sample->input)
            add_value(&change->before, bin, value);
        if (cw_fate_present_after(&sample->fates[row], survey->distortion->step))
            add_value(&change->after, bin, value);
    }
    return TRUE;
}

static gboolean survey_feature(gsize index, CwJob *job, gpointer data, GError **error)
{
    const Survey *survey = data;
    const CwFrame *input = survey->sample->input;
    CwFeatureChange *feature = &survey->distortion->features[index];
    feature->classes = cw_try_new(CwChange, input->schema->n_classes, error);
    if (!feature->classes)
        return FALSE;
    if (index < input->schema->n_numeric) {
        bin_numbers(survey, index, feature);
    } else {
        survey->binnings[index].of_level =
            bin_levels(input, index - input->schema->n_numeric, feature, error);
        if (!survey->binnings[index].of_level)
            return FALSE;
    }
    if (!add_rows(survey, index, job, error))
        return FALSE;
    for (guint label = 0; label < input->schema->n_classes; label++) {
        CwChange *change = &feature->classes[label];
        finish_profile(&change->before, feature->categorical);
        finish_profile(&change->after, feature->categorical);
        for (guint bin = 0; bin < feature->n_bins; bin++)
            change->shift += fabs(change->after.shares[bin] - change->before.shares[bin]) / 2;
    }
    return TRUE;
}

gboolean cw_measure_profiles(CwDistortion *self, const CwSample *sample, CwBinning *binnings,
                             CwJob *job, GError **error)
{
    g_autofree guint32 *examples = g_new(guint32, (gsize)self->schema->n_classes * RANGE_ROWS);
    Survey survey = {self, sample, binnings, examples};
    pick_examples(&survey);
    return cw_job_for_each(job, 0.2, self->n_features, survey_feature, &survey, error);
}
