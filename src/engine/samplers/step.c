#include "engine/base/format.h"
#include "engine/base/warnings.h"
#include "engine/samplers/sampler.h"

#include "engine/base/i18n.h"

enum { REMOVE_MAJORITY, REMOVE_BOTH };

const CwParam cw_param_ratio = {
    "ratio", N_("Sampling ratio"),
    N_("Minority rows for each majority row afterwards; 1 makes the classes equal."),
    CW_RATIO_RANGE(1)};

const CwParam cw_param_counts = {
    "counts", N_("Rows per class"),
    N_("The rows wanted in the classes you name; the other classes follow the ratio."),
    CW_PARAM_COUNTS, .fallback = NAN};

const CwParam cw_param_remove = {
    "remove",
    N_("Remove"),
    N_("Whether minority rows may be removed as well as majority ones."),
    CW_PARAM_CHOICE,
    .max = REMOVE_BOTH,
    .choices = (const CwChoice[]){
        {"majority", N_("Majority class")}, {"both", N_("Both classes")}, {NULL}}};

static gboolean gather_rows(CwStep *self, CwSample *sample, guint number, guint after,
                            GError **error)
{
    *self = (CwStep){
        .sample = sample,
        .number = number,
        .after = after,
        .method = &sample->chain.steps[number - 1],
        .random = cw_random_branch(&sample->random, number),
        .n_classes = sample->input->schema->n_classes,
        .ids = cw_try_new(guint32, sample->n_rows, error),
    };
    if (!self->ids)
        return FALSE;
    /* No class is larger than when it entered the step. */
    gsize starts[CW_MAX_CLASSES] = {0};
    for (gsize label = 0, start = 0; label < self->n_classes; label++) {
        starts[label] = start;
        self->classes[label] = (CwRows){sample->input, sample->made, self->ids + start, 0};
        start += sample->counts[number - 1][label];
    }
    for (gsize row = 0; row < sample->n_rows; row++) {
        if (!cw_fate_present_after(&sample->fates[row], after))
            continue;
        guint label = cw_sample_label(sample, row);
        self->ids[starts[label] + self->classes[label].count++] = row;
        self->n_rows++;
    }
    return TRUE;
}

gboolean cw_step_init(CwStep *self, CwSample *sample, guint number, GError **error)
{
    return gather_rows(self, sample, number, number - 1, error);
}

gboolean cw_step_init_kept(CwStep *self, const CwStep *step, GError **error)
{
    return gather_rows(self, step->sample, step->number, step->number, error);
}

void cw_step_clear(CwStep *self)
{
    for (guint label = 0; label < self->n_classes; label++)
        g_clear_pointer(&self->indexes[label], cw_index_free);
    g_clear_pointer(&self->ids, g_free);
}

const char *cw_step_class_name(const CwStep *self, guint label)
{
    return self->sample->input->schema->classes[label];
}

const char *cw_step_name(const CwStep *self)
{
    return _(self->method->info->label);
}

static gboolean find_class(const CwStep *self, const char *name, guint *label, GError **error)
{
    for (*label = 0; *label < self->n_classes; ++*label)
        if (g_str_equal(cw_step_class_name(self, *label), name))
            return TRUE;
    g_autofree char *known = g_strjoinv(", ", self->sample->input->schema->classes);
    return cw_fail(
        error, CW_ERROR_INPUT,
        _("The rows per class of %s name “%s”, which is not a class. The classes are: %s."),
        cw_step_name(self), name, known);
}

static gboolean apply_counts(const CwStep *self, gsize *wanted, GError **error)
{
    g_autoptr(GArray) counts = cw_method_counts(self->method);
    gboolean grows = cw_sampler_grows(self->method->info);
    for (guint i = 0; i < counts->len; i++) {
        const CwClassCount *count = &g_array_index(counts, CwClassCount, i);
        guint label = 0;
        if (!find_class(self, count->label, &label, error))
            return FALSE;
        gsize present = self->classes[label].count;
        gboolean reachable = grows ? present && count->rows >= present : count->rows <= present;
        wanted[label] = reachable ? count->rows : present;
        if (!reachable)
            cw_warn(self->sample->warnings, CW_WARN_COUNT_UNREACHABLE,
                    .method = self->method->info->label, .class = count->label, .count = present,
                    .total = count->rows);
    }
    return TRUE;
}

/* Halves round up, even when the product falls a hair short of one. */
static gsize nearest_row(double rows)
{
    return (gsize)round(rows * (1 + 1e-14));
}

gboolean cw_step_wanted(const CwStep *self, gsize *wanted, GError **error)
{
    double ratio = cw_method_get(self->method, "ratio");
    ratio = isnan(ratio) ? 1 : ratio;
    gboolean grows = cw_sampler_grows(self->method->info);
    guint yardstick = grows ? self->sample->common : self->sample->rare;
    gsize measure = self->classes[yardstick].count;
    for (guint label = 0; label < self->n_classes; label++) {
        gsize present = self->classes[label].count;
        if (label == yardstick || present == 0)
            wanted[label] = present;
        else if (grows)
            wanted[label] = MAX(present, nearest_row(measure * ratio));
        else
            wanted[label] = CLAMP(nearest_row(measure / ratio), 1, present);
    }
    return apply_counts(self, wanted, error);
}

guint cw_step_neighbors(const CwStep *self, const char *param, gsize available)
{
    guint asked = (guint)cw_method_get(self->method, param);
    if (asked <= available)
        return asked;
    cw_warn(self->sample->warnings, CW_WARN_K_LOWERED, .method = self->method->info->label,
            .count = asked, .total = available);
    return available;
}

gboolean cw_step_may_clean(const CwStep *self, guint label)
{
    return label != self->sample->rare || cw_method_get(self->method, "remove") == REMOVE_BOTH;
}

void cw_step_remove(const CwStep *self, guint32 row, CwRemoval removal)
{
    self->sample->fates[row].removal = removal;
    self->sample->fates[row].removed_at = self->number;
}

gboolean cw_step_search(CwStep *self, CwClassSearch *search, guint label, CwScope scope,
                        CwRows queries, guint k, CwJob *job, GError **error)
{
    search->search = (CwSearch){search->indexes, 0, queries, k, .skip_self = TRUE};
    /* An index serves the whole step, whose searches mostly start outside the common class. */
    gsize n_queries = MAX(queries.count, self->n_rows - self->classes[self->sample->common].count);
    for (guint other = 0; other < self->n_classes; other++) {
        if (!(scope & (other == label ? CW_OWN_CLASS : CW_OTHER_CLASSES)))
            continue;
        if (!self->indexes[other])
            self->indexes[other] = cw_index_new(self->sample->distance, &self->classes[other],
                                                &(CwIndexOptions){n_queries}, job, error);
        if (!self->indexes[other])
            return FALSE;
        search->indexes[search->search.n_indexes++] = self->indexes[other];
    }
    return TRUE;
}

CwNeighbor *cw_step_nearest(CwStep *self, guint label, CwScope scope, CwRows queries, guint k,
                            CwJob *job, double share, GError **error)
{
    CwClassSearch among;
    if (!cw_step_search(self, &among, label, scope, queries, k, job, error))
        return NULL;
    return cw_search_nearest(&among.search, job, share, error);
}

guint8 *cw_step_has_nearer(CwStep *self, guint label, CwScope scope, CwRows queries,
                           const CwNeighbor *limits, guint k, CwJob *job, double share,
                           GError **error)
{
    CwClassSearch among;
    if (!cw_step_search(self, &among, label, scope, queries, k, job, error))
        return NULL;
    among.search.limits = limits;
    return cw_search_has_nearer(&among.search, job, share, error);
}
