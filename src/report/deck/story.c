#include "report/deck/chapters.h"
#include "report/figures/recipe.h"

static const CwDeckChapter *const technical[] = {
    &cw_cover_chapter,
    &cw_recommendation_chapter,
    &cw_rarity_chapter,
    &cw_resampling_chapter,
    &cw_curves_chapter,
    &cw_comparison_chapter,
    &cw_threshold_chapter,
    &cw_outcomes_chapter,
    &cw_case_chapter,
    &cw_bridge_chapter,
    &cw_sensitivity_chapter,
    &cw_segments_chapter,
    &cw_what_if_chapter,
    &cw_winners_chapter,
    &cw_caveats_chapter,
    &cw_method_chapter,
    NULL,
};

/* Its appendix leaves out the two slides that its own part repeats. */
static const CwDeckChapter *const executive[] = {
    &cw_cover_chapter,
    &cw_decision_chapter,
    &cw_today_chapter,
    &cw_sources_chapter,
    &cw_whom_chapter,
    &cw_confidence_chapter,
    &cw_doubts_chapter,
    &cw_next_chapter,
    &cw_appendix_chapter,
    &cw_recommendation_chapter,
    &cw_rarity_chapter,
    &cw_resampling_chapter,
    &cw_curves_chapter,
    &cw_comparison_chapter,
    &cw_threshold_chapter,
    &cw_outcomes_chapter,
    &cw_case_chapter,
    &cw_segments_chapter,
    &cw_what_if_chapter,
    &cw_winners_chapter,
    &cw_caveats_chapter,
    &cw_method_chapter,
    NULL,
};

static const CwDeckChapter *const *const stories[CW_N_AUDIENCES] = {
    [CW_AUDIENCE_TECHNICAL] = technical, [CW_AUDIENCE_EXECUTIVE] = executive};

const CwDeckChapter *cw_chapter_find(CwAudience audience, const char *id)
{
    const CwDeckChapter *const *chapter = stories[audience];
    while (*chapter && g_strcmp0((*chapter)->id, id) != 0)
        chapter++;
    return *chapter;
}

int cw_slide_choices_find(const GArray *choices, const char *id)
{
    for (guint i = 0; i < choices->len; i++)
        if (g_strcmp0(cw_slide_choice_at(choices, i)->id, id) == 0)
            return (int)i;
    return -1;
}

GArray *cw_study_all_slides(const CwStudy *study, CwAudience audience)
{
    const GArray *listed = cw_study_slides(study, audience);
    const CwDeckChapter *const *story = stories[audience];
    GArray *all = g_array_new(FALSE, TRUE, sizeof(CwSlideChoice));
    for (guint i = 0; i < listed->len; i++) {
        const CwSlideChoice *choice = cw_slide_choice_at(listed, i);
        /* A slide is a chapter or an added figure, and never both. */
        if (!cw_chapter_find(audience, choice->id) != !choice->figure &&
            cw_slide_choices_find(all, choice->id) < 0)
            g_array_append_vals(all, choice, 1);
    }
    for (guint i = 0; story[i]; i++) {
        CwSlideChoice choice = {g_intern_static_string(story[i]->id)};
        if (cw_slide_choices_find(all, choice.id) < 0)
            g_array_insert_val(all, i ? cw_slide_choices_find(all, story[i - 1]->id) + 1 : 0,
                               choice);
    }
    return all;
}

const char *cw_slide_topic(CwAudience audience, const CwSlideChoice *choice)
{
    if (!choice->figure)
        return _(cw_chapter_find(audience, choice->id)->topic);
    const CwFigureInfo *info = cw_recipe_figure(choice->figure);
    return info ? _(info->title) : _("Figure");
}
