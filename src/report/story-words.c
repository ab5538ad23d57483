#include "report/story-words.h"

#include "engine/base/format.h"

#include <glib/gi18n.h>

#define MOST_ROWS_NAMED 5

typedef struct {
    const CwStory *story;
    const CwScatter *scatter;
    const CwChapter *chapter;
    const char *method;
} Telling;

static CwText cited_row(const Telling *telling, guint index)
{
    if (index >= telling->chapter->n_cited)
        return (CwText){""};
    return cw_format_count(
        cw_scatter_row_number(telling->scatter, telling->chapter->cited[index].row));
}

static CwText cited_distance(const Telling *telling, guint index)
{
    return cw_format_number(
        index < telling->chapter->n_cited ? telling->chapter->cited[index].distance : NAN, 3);
}

/* Semicolons, since the numbers hold commas. */
static char *cited_rows(const Telling *telling)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < MIN(telling->chapter->n_cited, MOST_ROWS_NAMED); i++)
        g_string_append_printf(list, "%s%s", i ? "; " : "", cited_row(telling, i).text);
    if (telling->chapter->n_cited > MOST_ROWS_NAMED)
        g_string_append(list, "; …");
    return g_string_free(list, FALSE);
}

static char *tell_making(const Telling *telling)
{
    const CwChapter *chapter = telling->chapter;
    switch (chapter->kind) {
    case CW_CHAPTER_BLENDED:
        return g_strdup_printf(_("%s made it %s%% of the way from row %s to row %s."),
                               telling->method, cw_format_count(100 * chapter->value).text,
                               cited_row(telling, 0).text, cited_row(telling, 1).text);
    case CW_CHAPTER_COPIED:
        return g_strdup_printf(_("%s made it as a copy of row %s."), telling->method,
                               cited_row(telling, 0).text);
    case CW_CHAPTER_GENERATED:
        return g_strdup_printf(
            _("%s drew it from what it had learnt, so it has no parents. The nearest real row is %s, at a distance of %s."),
            telling->method, cited_row(telling, 0).text, cited_distance(telling, 0).text);
    default:
        return g_strdup_printf(
            ngettext("%s made %s row from it.", "%s made %s rows from it.", (gulong)chapter->value),
            telling->method, cw_format_count(chapter->value).text);
    }
}

static char *tell_ranking(const CwChapter *chapter, const char *rows, const char *cutoff)
{
    CwText mean = cw_format_number(chapter->value, 3);
    if (chapter->kind == CW_CHAPTER_NEAREST_MEAN)
        return g_strdup_printf(
            chapter->removed
                ? _("NearMiss removed it: its mean distance to its nearest rare rows (%s) is %s, and rows were kept only up to %s.")
                : _("NearMiss kept it: its mean distance to its nearest rare rows (%s) is %s, and rows were kept up to %s."),
            rows, mean.text, cutoff);
    if (chapter->kind == CW_CHAPTER_FARTHEST_MEAN)
        return g_strdup_printf(
            chapter->removed
                ? _("NearMiss removed it: its mean distance to its farthest rare rows (%s) is %s, and rows were kept only up to %s.")
                : _("NearMiss kept it: its mean distance to its farthest rare rows (%s) is %s, and rows were kept up to %s."),
            rows, mean.text, cutoff);
    return g_strdup_printf(
        chapter->removed
            ? _("NearMiss then trimmed it away: its mean distance to its nearest rare rows (%s) is %s, and rows were kept only down to %s.")
            : _("It survived the trimming: its mean distance to its nearest rare rows (%s) is %s, and rows were kept down to %s."),
        rows, mean.text, cutoff);
}

static char *tell_nearmiss(const Telling *telling)
{
    const CwChapter *chapter = telling->chapter;
    g_autofree char *rows = cited_rows(telling);
    CwText cutoff = cw_format_number(chapter->cutoff, 3);
    if (chapter->kind == CW_CHAPTER_PICKED)
        return g_strdup_printf(
            _("NearMiss picked it, as one of the nearest rows to these rare ones: %s."), rows);
    if (chapter->kind == CW_CHAPTER_NOT_PICKED)
        return g_strdup_printf(
            _("NearMiss removed it, since no rare row has it among its nearest. It lies %s from rare row %s, whose own picks lie within %s."),
            cited_distance(telling, 0).text, cited_row(telling, 0).text, cutoff.text);
    return tell_ranking(chapter, rows, cutoff.text);
}

static char *tell_neighbors(const Telling *telling)
{
    const CwChapter *chapter = telling->chapter;
    CwText others = cw_format_count(chapter->value), all = cw_format_count(chapter->n_cited);
    CwRemoval removal =
        telling->story->fate.removed_at == chapter->step ? telling->story->fate.removal : CW_KEPT;
    if (removal == CW_REMOVED_NOISE)
        return g_strdup_printf(
            _("One-sided selection calls it noise: another class holds %s of its %s nearest neighbours."),
            others.text, all.text);
    if (removal == CW_REMOVED_BORDERLINE)
        return g_strdup_printf(
            _("One-sided selection calls it borderline rather than noise: another class holds only %s of its %s nearest neighbours."),
            others.text, all.text);
    return g_strdup_printf(
        chapter->removed ? _("%s removed it: another class holds %s of its %s nearest neighbours.")
                         : _("%s kept it: another class holds %s of its %s nearest neighbours."),
        telling->method, others.text, all.text);
}

static char *tell_link(const Telling *telling)
{
    const char *other =
        telling->scatter->projection->schema->classes[telling->chapter->cited[0].label];
    return g_strdup_printf(
        telling->story->fate.removed_at == telling->chapter->step
            ? _("It was removed as one end of a Tomek link: it and the “%s” row %s, at a distance of %s, are each other’s nearest neighbour.")
            : _("It is the kept end of a Tomek link: it and the “%s” row %s, at a distance of %s, are each other’s nearest neighbour."),
        other, cited_row(telling, 0).text, cited_distance(telling, 0).text);
}

static char *tell(const Telling *telling)
{
    const CwChapter *chapter = telling->chapter;
    switch (chapter->kind) {
    case CW_CHAPTER_BLENDED:
    case CW_CHAPTER_COPIED:
    case CW_CHAPTER_GENERATED:
    case CW_CHAPTER_PARENTED:
        return tell_making(telling);
    case CW_CHAPTER_DRAWN:
        return g_strdup_printf(chapter->removed
                                   ? _("It was removed at random; %s of its class was kept.")
                                   : _("It was kept at random, with %s of its class."),
                               cw_format_percent(chapter->value).text);
    case CW_CHAPTER_LINKED:
        return tell_link(telling);
    case CW_CHAPTER_REDUNDANT:
    case CW_CHAPTER_NEEDED:
        return g_strdup_printf(
            chapter->kind == CW_CHAPTER_REDUNDANT
                ? _("One-sided selection calls it redundant: the common row that it started from, %s, is nearer (%s) than the nearest rare row, %s (%s).")
                : _("One-sided selection did not find it redundant: the common row that it started from, %s, is farther (%s) than the nearest rare row, %s (%s)."),
            cited_row(telling, 0).text, cited_distance(telling, 0).text, cited_row(telling, 1).text,
            cited_distance(telling, 1).text);
    case CW_CHAPTER_SEED:
        return g_strdup(_("One-sided selection started from this row, which it drew at random."));
    case CW_CHAPTER_NEIGHBORS:
        return tell_neighbors(telling);
    default:
        return tell_nearmiss(telling);
    }
}

static void add_paragraph(GString *text, char *paragraph)
{
    g_string_append_printf(text, "%s%s", text->len ? "\n" : "", paragraph);
    g_free(paragraph);
}

char *cw_story_text(const CwStory *story, const CwScatter *scatter)
{
    if (story->chapters->len == 0)
        return g_strdup(_("It is an input row, and no step touched it."));
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < story->chapters->len; i++) {
        const CwChapter *chapter = &g_array_index(story->chapters, CwChapter, i);
        Telling telling = {story, scatter, chapter,
                           _(scatter->sample->chain.steps[chapter->step - 1].info->label)};
        add_paragraph(text, tell(&telling));
    }
    return g_string_free(text, FALSE);
}

guint cw_story_columns(const CwStory *story, CwStoryColumn *columns)
{
    const CwFate *fate = &story->fate;
    guint count = 0;
    if (fate->parent != CW_NO_ROW)
        columns[count++] = (CwStoryColumn){_("Parent"), fate->parent};
    columns[count++] = (CwStoryColumn){_("This row"), story->row};
    if (fate->partner != CW_NO_ROW || fate->link != CW_NO_ROW)
        columns[count++] =
            (CwStoryColumn){_("Partner"), fate->partner != CW_NO_ROW ? fate->partner : fate->link};
    return count;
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
        const CwLesson *lesson = &g_array_index(sample->lessons, CwLesson, i);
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
