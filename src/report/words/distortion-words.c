#include "report/words/distortion-words.h"

#include "engine/base/format.h"

#include "engine/base/i18n.h"

static void add_paragraph(GString *text, char *paragraph)
{
    g_string_append_printf(text, "%s%s", text->len ? "\n" : "", paragraph);
    g_free(paragraph);
}

guint cw_most_changed_class(const CwSample *sample, guint step)
{
    guint best = sample->rare;
    double largest = 0;
    for (guint label = 0; label < sample->input->schema->n_classes; label++) {
        double factor =
            fabs(log((sample->counts[step][label] + 1.0) / (sample->counts[0][label] + 1.0)));
        if (factor > largest) {
            largest = factor;
            best = label;
        }
    }
    return best;
}

guint cw_most_changed_feature(const CwDistortion *distortion, guint label)
{
    guint best = 0;
    for (guint feature = 1; feature < distortion->n_features; feature++)
        if (distortion->features[feature].classes[label].shift >
            distortion->features[best].classes[label].shift)
            best = feature;
    return best;
}

static gboolean has_generator(const CwSample *sample, guint step, guint label)
{
    for (guint i = 0; i < sample->lessons->len; i++) {
        const CwLearnt *lesson = &g_array_index(sample->lessons, CwLearnt, i);
        if (lesson->step <= step && lesson->label == label)
            return TRUE;
    }
    return FALSE;
}

static void add_fidelity(GString *text, const CwDistortion *distortion, const CwFidelity *fidelity)
{
    if (!isnan(fidelity->dependency_error))
        add_paragraph(
            text,
            g_strdup_printf(
                _("Correlations between columns moved by %s on average, and most between “%s” and “%s”, by %s."),
                cw_format_fixed(fidelity->dependency_error, 2).text,
                distortion->features[fidelity->worst_pair[0]].name,
                distortion->features[fidelity->worst_pair[1]].name,
                cw_format_fixed(fidelity->worst_error, 2).text));
    if (!isnan(fidelity->made_to_real) && !isnan(fidelity->real_to_real))
        add_paragraph(
            text,
            g_strdup_printf(
                _("A made row typically lies %s from a real one, and real rows %s from each other; %s are copies."),
                cw_format_number(fidelity->made_to_real, 2).text,
                cw_format_number(fidelity->real_to_real, 2).text,
                cw_format_percent(fidelity->copied_share).text));
}

char *cw_distortion_text(const CwDistortion *distortion, const CwSample *sample, guint label)
{
    const CwFidelity *fidelity = &distortion->classes[label];
    const char *name = distortion->schema->classes[label];
    GString *text = g_string_new(NULL);
    if (fidelity->n_checked > 0)
        add_paragraph(
            text,
            g_strdup_printf(
                _("%s of the made “%s” rows landed nearest to a row of another class."),
                cw_format_percent((double)fidelity->n_strays / (double)fidelity->n_checked).text,
                name));
    double before = (double)sample->counts[0][label];
    double lost =
        before + (double)fidelity->n_made - (double)sample->counts[distortion->step][label];
    if (lost > 0)
        add_paragraph(
            text, g_strdup_printf(
                      _("%s of the real “%s” rows are gone, and with them what they could teach."),
                      cw_format_percent(lost / before).text, name));
    if (has_generator(sample, distortion->step, label))
        add_fidelity(text, distortion, fidelity);
    if (text->len == 0)
        add_paragraph(text, g_strdup_printf(_("The “%s” rows are as they were."), name));
    return g_string_free(text, FALSE);
}

char *cw_change_text(const CwFeatureChange *feature, guint label)
{
    const CwChange *change = &feature->classes[label];
    if (feature->categorical)
        return g_strdup_printf(_("Shares moved by %s"), cw_format_percent(change->shift).text);
    double before = change->before.variance, after = change->after.variance;
    if (!(before > 0) || isnan(after))
        return g_strdup(_("No variance to compare"));
    CwText share = cw_format_count(100 * (after / before - 1));
    return g_strdup_printf(_("Variance %s → %s (%s%s%%)"), cw_format_number(before, 3).text,
                           cw_format_number(after, 3).text, after / before >= 1.005 ? "+" : "",
                           share.text);
}
