#include "engine/table/checks.h"

#include "engine/base/format.h"
#include "engine/base/warnings.h"
#include "engine/table/classes.h"
#include "engine/table/twins.h"
#include "engine/table/words.h"

#include <glib/gi18n.h>

#define MIN_APPENDED_ROWS 50

static void checks_clear(CwChecks *self)
{
    g_ptr_array_unref(self->warnings);
}

CW_DEFINE_SHARED(CwChecks, cw_checks, checks_clear)

static gsize count_marked_as_made(const CwDataset *dataset, const CwColumn *origin)
{
    guint32 input = (guint32)cw_labels_find(origin->levels, "input");
    gsize made = 0;
    for (gsize row = 0; row < dataset->frame->n_rows; row++) {
        guint32 code = origin->codes[dataset->table_rows[row]];
        made += code != input && code != CW_MISSING_CODE;
    }
    return made;
}

/* What oversampling leaves: mixed rows, then a long run of one class that evens the counts out. */
static gsize count_appended(const CwDataset *dataset)
{
    const CwFrame *frame = dataset->frame;
    guint last = frame->labels[frame->n_rows - 1];
    gsize run = 0, stretches = 0;
    while (run < frame->n_rows && frame->labels[frame->n_rows - 1 - run] == last)
        run++;
    for (gsize row = 1; row < frame->n_rows - run; row++)
        stretches += frame->labels[row] == last && frame->labels[row - 1] != last;
    gsize earlier = dataset->class_counts[last] - run;
    return stretches >= 3 && run >= MAX(MIN_APPENDED_ROWS, earlier / 2) ? run : 0;
}

static void check_resampled(const CwDataset *dataset, GPtrArray *warnings)
{
    int index = cw_table_find_column(dataset->table, "cw_origin", NULL);
    const CwColumn *origin = index >= 0 ? dataset->columns[index] : NULL;
    gboolean marked = origin && origin->codes;
    gsize made = marked ? count_marked_as_made(dataset, origin) : count_appended(dataset);
    if (made == 0)
        return;
    cw_warnings_add(
        warnings, "resampled", marked ? origin->name : NULL,
        marked
            ? ngettext(
                  "This file is a resampled export with %s made row. Judging a model on made rows flatters it.",
                  "This file is a resampled export with %s made rows. Judging a model on made rows flatters it.",
                  made)
            : ngettext(
                  "The last %s row is of one class, as in a resampled export. Judging a model on made rows flatters it, so open the original if there is one.",
                  "The last %s rows are all of one class, as in a resampled export. Judging a model on made rows flatters it, so open the original if there is one.",
                  made),
        cw_format_count(made).text);
}

static void describe_tiny_class(GString *message, const CwSchema *schema, const gsize *counts,
                                guint label)
{
    g_autofree char *name = cw_word_shorten(schema->classes[label]);
    int intended = cw_labels_intended(schema->classes, schema->n_classes, counts, label);
    if (message->len > 0)
        g_string_append_c(message, ' ');
    if (intended >= 0)
        g_string_append_printf(
            message,
            ngettext("The class “%s” has only %zu row, and may be a typing error for “%s”.",
                     "The class “%s” has only %zu rows, and may be a typing error for “%s”.",
                     counts[label]),
            name, counts[label], schema->classes[intended]);
    else
        g_string_append_printf(message,
                               ngettext("The class “%s” has only %zu row, too few to judge.",
                                        "The class “%s” has only %zu rows, too few to judge.",
                                        counts[label]),
                               name, counts[label]);
}

static void check_tiny_classes(const CwDataset *dataset, GPtrArray *warnings)
{
    const CwSchema *schema = dataset->frame->schema;
    g_autoptr(GString) message = g_string_new(NULL);
    guint n_tiny = 0;
    for (guint label = 0; label < schema->n_classes; label++)
        if (dataset->class_counts[label] < CW_TINY_CLASS && n_tiny++ < 3)
            describe_tiny_class(message, schema, dataset->class_counts, label);
    if (n_tiny > 3) {
        g_string_append_c(message, ' ');
        g_string_append_printf(message,
                               ngettext("%u more class is too small to judge.",
                                        "%u more classes are too small to judge.", n_tiny - 3),
                               n_tiny - 3);
    }
    if (n_tiny > 0)
        cw_warnings_add(warnings, "tiny-class", dataset->columns[dataset->target]->name, "%s",
                        message->str);
}

static gboolean check_repeats(const CwDataset *dataset, GPtrArray *warnings, CwJob *job,
                              GError **error)
{
    if (!cw_dataset_require_features(dataset, NULL))
        return TRUE;
    g_autoptr(CwJob) part = cw_job_part(job, 0.4);
    g_autofree guint8 *repeats = cw_repeats_find(dataset->frame, part, error);
    if (!repeats)
        return FALSE;
    gsize duplicates = 0, conflicts = 0;
    for (gsize row = 0; row < dataset->frame->n_rows; row++) {
        duplicates += (repeats[row] & CW_REPEAT_DUPLICATE) != 0;
        conflicts += (repeats[row] & CW_REPEAT_CONFLICT) != 0;
    }
    if (duplicates > 0)
        cw_warnings_add(
            warnings, "duplicates", NULL,
            ngettext(
                "%s row repeats an earlier one in every feature. A model may be judged on a row that it has already seen.",
                "%s rows repeat an earlier one in every feature. A model may be judged on rows that it has already seen.",
                duplicates),
            cw_format_count(duplicates).text);
    if (conflicts > 0)
        cw_warnings_add(
            warnings, "conflicting-labels", NULL,
            ngettext(
                "%s row is identical to a row with another label. No model can tell them apart.",
                "%s rows are each identical to a row with another label. No model can tell them apart.",
                conflicts),
            cw_format_count(conflicts).text);
    return TRUE;
}

CwChecks *cw_checks_new(const CwDataset *dataset, CwJob *job, GError **error)
{
    cw_job_set_activity(job, _("Checking the data…"));
    g_autoptr(CwChecks) self = g_atomic_rc_box_new0(CwChecks);
    self->warnings = cw_warnings_new();
    check_resampled(dataset, self->warnings);
    g_autoptr(CwJob) part = cw_job_part(job, 0.6);
    if (!cw_checks_find_leaks(dataset, self->warnings, part, error))
        return NULL;
    check_tiny_classes(dataset, self->warnings);
    if (!check_repeats(dataset, self->warnings, job, error))
        return NULL;
    cw_warnings_extend(self->warnings, dataset->warnings);
    return g_steal_pointer(&self);
}
