#include "report/words/row-words.h"

#include "engine/base/format.h"
#include "report/words/nouns.h"

#include "engine/base/i18n.h"

char *cw_dataset_summary(const CwDataset *dataset, const CwTerms *terms)
{
    const CwSchema *schema = dataset->frame->schema;
    double rows = (double)dataset->frame->n_rows;
    const char *target = dataset->table->columns[dataset->target].name;
    if (schema->n_classes > 2)
        return g_strdup_printf(_("%s rows, %u classes in “%s”"), cw_format_count(rows).text,
                               schema->n_classes, target);
    if (cw_terms_have_nouns(terms))
        return cw_say(terms, _("{count} {rows}, {share} {positives}"), "count",
                      cw_format_count(rows).text, "share",
                      cw_format_percent((double)dataset->class_counts[1] / rows).text, NULL);
    /* Translators: as in: 1,570 rows, 4.5% “fraud” in “label”. The last is the column's name. */
    return g_strdup_printf(_("%s rows, %s “%s” in “%s”"), cw_format_count(rows).text,
                           cw_format_percent((double)dataset->class_counts[1] / rows).text,
                           schema->classes[1], target);
}

char *cw_class_name(const char *label)
{
    double number = 0;
    return cw_parse_number(label, &number) ? g_strdup_printf(_("Class %s"), label)
                                           : g_strdup(label);
}

char *cw_row_heading(const CwScatter *scatter, gsize row)
{
    g_autofree char *name =
        cw_class_name(scatter->projection->schema->classes[cw_sample_label(scatter->sample, row)]);
    return g_strdup_printf(_("Row %s: %s"),
                           cw_format_count(cw_scatter_row_number(scatter, row)).text, name);
}

static const char *method_of(const CwSample *sample, guint step)
{
    return _(sample->chain.steps[step - 1].info->label);
}

char *cw_made_label(const CwSample *sample, guint step)
{
    return g_strdup_printf(_("Synthetic, from %s"), method_of(sample, step));
}

char *cw_removed_label(const CwSample *sample, guint step, CwRemoval removal)
{
    if (removal == CW_REMOVED_REDUNDANT)
        return g_strdup(_("Removed as redundant"));
    if (removal == CW_REMOVED_BORDERLINE || removal == CW_REMOVED_NOISE)
        return g_strdup(removal == CW_REMOVED_NOISE ? _("Removed as noise")
                                                    : _("Removed as borderline"));
    return g_strdup_printf(_("Removed by %s"), method_of(sample, step));
}

char *cw_step_label(const CwSample *sample, guint step)
{
    return step ? g_strdup_printf(_("After %s"), method_of(sample, step)) : g_strdup(_("Original"));
}

char *cw_fate_label(const CwSample *sample, gsize row)
{
    const CwFate *fate = &sample->fates[row];
    if (fate->made_at && fate->removed_at)
        return g_strdup_printf(_("Synthetic, from %s; removed by %s"),
                               method_of(sample, fate->made_at),
                               method_of(sample, fate->removed_at));
    if (fate->removed_at)
        return cw_removed_label(sample, fate->removed_at, fate->removal);
    return fate->made_at ? cw_made_label(sample, fate->made_at) : g_strdup(_("Original row"));
}

char *cw_sample_cell_text(const CwSample *sample, gsize row, guint feature)
{
    const CwFrame *frame = cw_sample_locate(sample, &row);
    const CwSchema *schema = frame->schema;
    if (feature >= schema->n_numeric) {
        guint column = feature - schema->n_numeric;
        return g_strdup(schema->categorical[column].levels[cw_frame_codes(frame, row)[column]]);
    }
    double value = cw_frame_numbers(frame, row)[feature];
    return g_strdup(isnan(value) ? "" : cw_format_number(value, 4).text);
}
