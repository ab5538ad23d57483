#include "report/words/story-words.h"

#include "engine/base/format.h"
#include "engine/base/placeholders.h"
#include "engine/study/resampled-rows.h"

#include "engine/base/i18n.h"

#define MOST_ROWS_NAMED 5

typedef struct {
    const CwStory *story;
    const CwDataset *dataset;
    const CwSample *sample;
    const CwChapter *chapter;
    const char *method;
} Telling;

static CwText cited_row(const Telling *telling, guint index)
{
    if (index >= telling->chapter->n_cited)
        return (CwText){""};
    return cw_format_count(
        cw_sample_row_number(telling->dataset, telling->chapter->cited[index].row));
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

static gboolean is_off_the_line(const Telling *telling)
{
    const CwCitation *ends = telling->chapter->cited;
    return telling->sample->input->schema->n_categorical > 0 &&
           ends[0].distance + ends[1].distance >
               1.05 * sqrt(cw_sample_between(telling->sample, ends[0].row, ends[1].row));
}

static char *tell_making(const Telling *telling)
{
    const CwChapter *chapter = telling->chapter;
    switch (chapter->kind) {
    case CW_CHAPTER_BLENDED:
        return g_strdup_printf(
            is_off_the_line(telling)
                ? _("%s generated it with numbers %s%% of the way from row %s to row %s. Categories cannot be mixed, so it lies off the line between them.")
                : _("%s generated it %s%% of the way from row %s to row %s."),
            telling->method, cw_format_count(100 * chapter->value).text, cited_row(telling, 0).text,
            cited_row(telling, 1).text);
    case CW_CHAPTER_COPIED:
        return g_strdup_printf(_("%s added it as a copy of row %s."), telling->method,
                               cited_row(telling, 0).text);
    case CW_CHAPTER_GENERATED:
        return g_strdup_printf(
            _("%s drew it from what it had learnt, so it has no parents. The nearest real row is %s, at a distance of %s."),
            telling->method, cited_row(telling, 0).text, cited_distance(telling, 0).text);
    default:
        return g_strdup_printf(ngettext("%s generated %s row from it.",
                                        "%s generated %s rows from it.", (gulong)chapter->value),
                               telling->method, cw_format_count(chapter->value).text);
    }
}

static char *tell_ranking(const CwChapter *chapter, const char *rows, const char *cutoff)
{
    CwText mean = cw_format_number(chapter->value, 3);
    if (chapter->kind == CW_CHAPTER_NEAREST_MEAN)
        return g_strdup_printf(
            chapter->removed
                ? _("NearMiss removed it: its mean distance to its nearest minority rows (%s) is %s, and rows were kept only up to %s.")
                : _("NearMiss kept it: its mean distance to its nearest minority rows (%s) is %s, and rows were kept up to %s."),
            rows, mean.text, cutoff);
    if (chapter->kind == CW_CHAPTER_FARTHEST_MEAN)
        return g_strdup_printf(
            chapter->removed
                ? _("NearMiss removed it: its mean distance to its farthest minority rows (%s) is %s, and rows were kept only up to %s.")
                : _("NearMiss kept it: its mean distance to its farthest minority rows (%s) is %s, and rows were kept up to %s."),
            rows, mean.text, cutoff);
    return g_strdup_printf(
        chapter->removed
            ? _("NearMiss then trimmed it away: its mean distance to its nearest minority rows (%s) is %s, and rows were kept only down to %s.")
            : _("It survived the trimming: its mean distance to its nearest minority rows (%s) is %s, and rows were kept down to %s."),
        rows, mean.text, cutoff);
}

static char *tell_nearmiss(const Telling *telling)
{
    const CwChapter *chapter = telling->chapter;
    g_autofree char *rows = cited_rows(telling);
    CwText cutoff = cw_format_number(chapter->cutoff, 3);
    if (chapter->kind == CW_CHAPTER_PICKED)
        return g_strdup_printf(
            _("NearMiss picked it, as one of the nearest rows to these minority rows: %s."), rows);
    if (chapter->kind == CW_CHAPTER_NOT_PICKED)
        return g_strdup_printf(
            _("NearMiss removed it, since no minority row has it among its nearest. It lies %s from minority row %s, whose own picks lie within %s."),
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
    const char *other = telling->dataset->frame->schema->classes[telling->chapter->cited[0].label];
    char *link = g_strdup_printf(
        telling->story->fate.removed_at == telling->chapter->step
            ? _("It was removed as one end of a Tomek link: it and the “%s” row %s, at a distance of %s, are each other’s nearest neighbour.")
            : _("It is the kept end of a Tomek link: it and the “%s” row %s, at a distance of %s, are each other’s nearest neighbour."),
        other, cited_row(telling, 0).text, cited_distance(telling, 0).text);
    gboolean synthetic = telling->sample->fates[telling->chapter->cited[0].row].made_at > 0;
    return cw_join_sentences(link, synthetic ? g_strdup(_("That row is synthetic.")) : NULL);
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
                ? _("One-sided selection calls it redundant: the majority row that it started from, %s, is nearer (%s) than the nearest minority row, %s (%s).")
                : _("One-sided selection did not find it redundant: the majority row that it started from, %s, is farther (%s) than the nearest minority row, %s (%s)."),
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

char *cw_story_text(const CwStory *story, const CwDataset *dataset, const CwSample *sample)
{
    if (story->chapters->len == 0)
        return g_strdup(_("It is an original row, and no step touched it."));
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < story->chapters->len; i++) {
        const CwChapter *chapter = &g_array_index(story->chapters, CwChapter, i);
        Telling telling = {story, dataset, sample, chapter,
                           _(sample->chain.steps[chapter->step - 1].info->label)};
        g_autofree char *paragraph = tell(&telling);
        g_string_append_printf(text, i ? "\n%s" : "%s", paragraph);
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
