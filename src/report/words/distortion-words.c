#include "report/words/distortion-words.h"

#include "engine/base/format.h"
#include "engine/base/placeholders.h"
#include "engine/base/quantile.h"

#include "engine/base/i18n.h"

/* Of the distance from synthetic rows to real ones, over that between real ones. */
#define NEARLY_COPIED 0.4
#define AS_NEAR 1.25
#define FAR_OFF 1.8
#define MANY_COPIES 0.05
#define LOOSE_DEPENDENCE 0.12
#define NARROWED 0.7 /* of the variance */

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

/* In the median numeric column; 1 if there is none. */
static double variance_kept(const CwDistortion *distortion, guint label)
{
    g_autoptr(GArray) ratios = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < distortion->schema->n_numeric; i++) {
        const CwChange *change = &distortion->features[i].classes[label];
        double ratio = change->after.variance / change->before.variance;
        if (isfinite(ratio))
            g_array_append_val(ratios, ratio);
    }
    return ratios->len ? cw_quantile((double *)ratios->data, ratios->len, 0.5) : 1;
}

const char *cw_likeness_sentence(const CwFidelity *fidelity, double variance)
{
    double distance =
        fidelity->real_to_real > 0 ? fidelity->made_to_real / fidelity->real_to_real : 1;
    if (distance > FAR_OFF)
        return _("The synthetic rows are unlike the real ones: they lie where no real row does.");
    if (variance < NARROWED)
        return _("The synthetic rows are much less varied than the real ones.");
    if (fidelity->dependency_error > LOOSE_DEPENDENCE)
        return _(
            "The synthetic rows are only roughly like the real ones: their columns go together differently.");
    return distance > AS_NEAR
               ? _("The synthetic rows are fairly like the real ones, but a little further out.")
               : _("The synthetic rows are much like the real ones.");
}

char *cw_copying_sentence(const CwFidelity *fidelity)
{
    if (fidelity->copied_share >= MANY_COPIES)
        return g_strdup_printf(
            fidelity->real_to_real > 0
                ? _("%s of them copy a real row exactly.")
                : _("%s of them equal a real row, as many real rows equal each other."),
            cw_format_percent(fidelity->copied_share).text);
    if (fidelity->made_to_real < NEARLY_COPIED * fidelity->real_to_real)
        return g_strdup(_("They are near copies of real rows."));
    return g_strdup(fidelity->copied_share > 0 ? _("Few of them copy a real row.")
                                               : _("None of them copies a real row."));
}

char *cw_generator_verdict(const CwDistortion *distortion, const CwSample *sample, guint label)
{
    const CwFidelity *fidelity = &distortion->classes[label];
    if (!has_generator(sample, distortion->step, label) || isnan(fidelity->made_to_real) ||
        isnan(fidelity->real_to_real))
        return NULL;
    return cw_join_sentences(
        g_strdup(cw_likeness_sentence(fidelity, variance_kept(distortion, label))),
        cw_copying_sentence(fidelity));
}

static void add_fidelity(GString *text, const CwDistortion *distortion, const CwFidelity *fidelity)
{
    if (!isnan(fidelity->made_to_real) && !isnan(fidelity->real_to_real))
        add_paragraph(
            text,
            g_strdup_printf(
                _("A synthetic row typically lies %s from a real one, and real rows %s from each other."),
                cw_format_number(fidelity->made_to_real, 2).text,
                cw_format_number(fidelity->real_to_real, 2).text));
    if (!isnan(fidelity->dependency_error))
        add_paragraph(
            text,
            g_strdup_printf(
                _("Correlations between columns moved by %s on average, and most between “%s” and “%s”, by %s."),
                cw_format_fixed(fidelity->dependency_error, 2).text,
                distortion->features[fidelity->worst_pair[0]].name,
                distortion->features[fidelity->worst_pair[1]].name,
                cw_format_fixed(fidelity->worst_error, 2).text));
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
                _("%s of the synthetic “%s” rows landed nearest to a row of another class."),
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
