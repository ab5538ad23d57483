#include "model/scatter/explorer-private.h"

#include "engine/projection/score-axis.h"

G_DEFINE_FINAL_TYPE(CwExplorer, cw_explorer, G_TYPE_OBJECT)

static guint changed_signal;

gpointer cw_explorer_item(CwExplorer *self, CwWork work, guint index)
{
    const CwReply *reply = cw_slot_get_result(self->slots[work]);
    return reply ? reply->items[index] : NULL;
}

/* The same, unless it was worked out for another sample than the scatter's. */
static gpointer item_of_sample(CwExplorer *self, CwWork work, const CwScatter *scatter)
{
    const CwReply *reply = cw_slot_get_result(self->slots[work]);
    return reply && scatter && reply->question->scatter->sample == scatter->sample ? reply->items[0]
                                                                                   : NULL;
}

void cw_explorer_ask(CwExplorer *self, CwWork work, char *key, const CwQuestion *question)
{
    cw_slot_request(self->slots[work], key, cw_question_copy(question));
    g_free(key);
}

static char *extent_key(const CwExtent *extent)
{
    return g_strdup_printf("%a %a %a %a", extent->low[0], extent->low[1], extent->high[0],
                           extent->high[1]);
}

static void adopt_scatter(CwExplorer *self, const CwScatter *scatter)
{
    g_autoptr(CwScatter) old = self->scatter;
    self->scatter = cw_scatter_ref(scatter);
    CwExplorerChoices *choices = &self->choices;
    if (!old || !cw_extent_equal(&old->usual, &scatter->usual)) {
        choices->screen.view = cw_zoom_to_view(&self->zoom, &scatter->usual);
        if (choices->light == CW_LIGHT_REGION)
            choices->light = CW_LIGHT_NONE;
    }
    if (old && old->sample == scatter->sample)
        return;
    /* An input row is still the same row under another sampler; a made one is not. */
    if (!old || old->dataset != scatter->dataset || choices->row >= scatter->sample->input->n_rows)
        choices->row = CW_NO_ROW;
    choices->step = CW_MAX_STEPS;
    choices->hidden &= (guint64)-1 << CW_SWITCH_LINKS;
}

/* The session's decision, if it is about the rows of the scatter. */
static const CwDecision *matching_decision(CwExplorer *self)
{
    const CwDecision *decision = cw_session_get_decision(self->session);
    return self->scatter && decision && decision->scores->dataset == self->scatter->dataset
               ? decision
               : NULL;
}

gboolean cw_explorer_has_outcomes(CwExplorer *self)
{
    return matching_decision(self) && matching_decision(self)->scores->frame_rows;
}

gboolean cw_explorer_has_score_axis(CwExplorer *self)
{
    return matching_decision(self) && cw_scores_make_an_axis(matching_decision(self)->scores);
}

static CwSceneChoices scene_choices(CwExplorer *self)
{
    const CwExplorerChoices *chosen = &self->choices;
    const CwCell *cell = cw_session_get_lit_cell(self->session);
    CwSceneChoices choices = {chosen->showing == CW_SHOW_BEFORE ? 0 : cw_explorer_get_step(self),
                              chosen->by_outcome && cw_explorer_has_outcomes(self)};
    if (chosen->light == CW_LIGHT_CELL && cell && cw_explorer_has_outcomes(self)) {
        choices.light = CW_LIGHT_CELL;
        choices.cell = *cell;
    } else if (chosen->light == CW_LIGHT_STRAYS && cw_explorer_get_distortion(self)) {
        choices.light = CW_LIGHT_STRAYS;
        choices.distortion = cw_explorer_get_distortion(self);
    } else if (chosen->light == CW_LIGHT_REGION) {
        choices.light = CW_LIGHT_REGION;
        choices.region = chosen->region;
    }
    if (choices.by_outcome || choices.light == CW_LIGHT_CELL)
        choices.decision = matching_decision(self);
    return choices;
}

static void ask_scenes(CwExplorer *self)
{
    CwQuestion question = {.scatter = self->scatter, .choices = scene_choices(self)};
    const CwSceneChoices *choices = &question.choices;
    question.side_by_side = self->choices.showing == CW_SHOW_BOTH && choices->step > 0 &&
                            !choices->by_outcome && !self->scatter->projection->held_out;
    g_autofree char *region =
        g_base64_encode((const guchar *)choices->region.corners,
                        choices->region.n_corners * sizeof *choices->region.corners);
    cw_explorer_ask(self, CW_WORK_SCENES,
                    g_strdup_printf("%p %u %d %d %d %u %u %p %p %s", self->scatter, choices->step,
                                    question.side_by_side, choices->by_outcome, choices->light,
                                    choices->cell.actual, choices->cell.predicted,
                                    choices->decision, choices->distortion, region),
                    &question);
}

static gboolean same_plane(const CwScatter *a, const CwScatter *b)
{
    return a->dataset == b->dataset && cw_extent_equal(&a->usual, &b->usual);
}

/* The scenario's regions and the reference's, as they are shown for a scene; either may be NULL. */
static void find_regions(CwExplorer *self, const CwScene *scene, CwRegions **own,
                         CwRegions **reference)
{
    const CwReply *regions = cw_slot_get_result(self->slots[CW_WORK_REGIONS]);
    *own = *reference = NULL;
    if (!scene || !regions || !same_plane(regions->question->scatter, scene->scatter))
        return;
    gboolean before =
        self->choices.showing == CW_SHOW_BEFORE && !self->choices.by_outcome && regions->items[1];
    *own = regions->items[before];
    if (!before && cw_regions_take_a_reference(*own, scene->scatter))
        *reference = regions->items[1];
}

static void ask_dots(CwExplorer *self)
{
    CwQuestion question = {.scenes = {cw_explorer_item(self, CW_WORK_SCENES, 0),
                                      cw_explorer_item(self, CW_WORK_SCENES, 1)},
                           .dots = self->choices.screen};
    const CwDotsRequest *dots = &question.dots;
    CwRegions *regions = NULL, *reference = NULL;
    find_regions(self, question.scenes[0], &regions, &reference);
    question.dots.hidden = self->choices.hidden;
    question.dots.ringed =
        self->choices.by_outcome ? NULL : cw_regions_ringed(regions, dots->hidden);
    /* A moving view lets each image finish, or a long pan would show no new one at all. */
    if (!cw_slot_get_current(self->slots[CW_WORK_SCENES]) || dots->width < 1 ||
        (self->choices.moving && cw_slot_is_busy(self->slots[CW_WORK_DOTS])))
        return;
    g_autofree char *view = extent_key(&dots->view);
    cw_explorer_ask(self, CW_WORK_DOTS,
                    g_strdup_printf("%p %p %s %" G_GUINT64_FORMAT " %a %a %a %a %a",
                                    question.scenes[0], dots->ringed, view, dots->hidden,
                                    dots->width, dots->height, dots->resolution,
                                    dots->theme.font_size, dots->theme.guide.red),
                    &question);
}

static void ask_regions(CwExplorer *self, const CwStudy *study)
{
    gboolean own_axis = self->scatter->projection->kind == CW_AXES_SCORE;
    CwQuestion question = {study, .scatter = self->scatter,
                           .choices.decision = matching_decision(self),
                           .reference = own_axis ? NULL : cw_session_get_reference(self->session),
                           .dots.view = self->choices.screen.view};
    if (!question.choices.decision || !cw_session_has_current_decision(self->session) ||
        self->choices.moving || self->scatter->projection->partial) {
        cw_slot_suspend(self->slots[CW_WORK_REGIONS]);
        return;
    }
    g_autofree char *view = extent_key(&question.dots.view);
    cw_explorer_ask(self, CW_WORK_REGIONS,
                    g_strdup_printf("%p %p %p %s", self->scatter, question.choices.decision,
                                    question.reference, view),
                    &question);
}

static void ask_details(CwExplorer *self, const CwStudy *study)
{
    CwQuestion question = {study, .scatter = self->scatter,
                           .choices.step = cw_explorer_get_step(self), .row = self->choices.row};
    if (question.row == CW_NO_ROW)
        cw_slot_reset(self->slots[CW_WORK_STORY]);
    else
        cw_explorer_ask(self, CW_WORK_STORY,
                        g_strdup_printf("%p %u", self->scatter->sample, question.row), &question);

    /* It searches for neighbours, and the verdict should not have to wait for that. */
    if (question.choices.step == 0)
        cw_slot_reset(self->slots[CW_WORK_DISTORTION]);
    else if (cw_session_has_current_decision(self->session) || cw_session_get_error(self->session))
        cw_explorer_ask(self, CW_WORK_DISTORTION,
                        g_strdup_printf("%p %u", self->scatter->sample, question.choices.step),
                        &question);
}

/* The first picture, until the whole one is in. */
static const CwScatter *ask_whole(CwExplorer *self, const CwStudy *study)
{
    const CwScatter *first = cw_explorer_item(self, CW_WORK_SCATTER, 0);
    const CwReply *whole = cw_slot_get_result(self->slots[CW_WORK_WHOLE]);
    if (!first || !first->projection->partial)
        cw_slot_reset(self->slots[CW_WORK_WHOLE]);
    else if (whole && whole->question->scatter == first)
        return whole->items[0];
    else if (cw_explorer_is_current(self))
        cw_explorer_ask(self, CW_WORK_WHOLE, g_strdup_printf("%p", first),
                        &(CwQuestion){study, first});
    else
        cw_slot_suspend(self->slots[CW_WORK_WHOLE]);
    return first;
}

static void ask_what_follows(CwExplorer *self, const CwStudy *study)
{
    const CwScatter *scatter = ask_whole(self, study);
    if (scatter && scatter != self->scatter)
        adopt_scatter(self, scatter);
    if (self->scatter) {
        ask_scenes(self);
        ask_dots(self);
    }
    if (cw_explorer_is_current(self)) {
        ask_regions(self, study);
        ask_details(self, study);
    } else {
        cw_slot_suspend(self->slots[CW_WORK_REGIONS]);
        cw_slot_suspend(self->slots[CW_WORK_DISTORTION]);
    }
}

/* The score axis waits for the session's scores, so that they are not worked out twice. */
static gboolean can_start(CwExplorer *self, const CwStudy *study)
{
    return cw_session_has_current_dataset(self->session) &&
           (study->axes.kind != CW_AXES_SCORE || cw_session_has_current_scores(self->session) ||
            cw_session_get_error(self->session));
}

void cw_explorer_update(CwExplorer *self)
{
    cw_explorer_follow_zoom(self);
    cw_explorer_keep_zoom(self);
    g_autoptr(CwStudy) shown = cw_study_copy(cw_session_get_study(self->session));
    /* Outside scores come from no resampling of ours. */
    if (shown->scenario.score_column)
        shown->scenario = cw_scenario_unsampled(shown->scenario);
    if (can_start(self, shown))
        cw_explorer_ask(self, CW_WORK_SCATTER, cw_study_scatter_key(shown), &(CwQuestion){shown});
    else
        cw_slot_suspend(self->slots[CW_WORK_SCATTER]);
    ask_what_follows(self, shown);
    cw_explorer_ask_gallery(self, shown);
    g_signal_emit(self, changed_signal, 0);
}

void cw_explorer_follow(CwExplorer *self, CwChanges changes)
{
    if (changes & CW_CHANGED_OPENED) {
        self->choices = (CwExplorerChoices){
            .showing = CW_SHOW_AFTER, .row = CW_NO_ROW, .screen = self->choices.screen};
        g_clear_pointer(&self->scatter, cw_scatter_unref);
        for (CwWork work = 0; work < CW_N_WORKS; work++)
            cw_slot_reset(self->slots[work]);
    }
    if ((changes & CW_CHANGED_LIT_CELL) && cw_session_get_lit_cell(self->session))
        self->choices.light = CW_LIGHT_CELL;
    cw_explorer_update(self);
}

CwExplorerChoices *cw_explorer_choices(CwExplorer *self)
{
    return &self->choices;
}

const CwScatter *cw_explorer_get_scatter(CwExplorer *self)
{
    return self->scatter;
}

const CwScene *cw_explorer_get_scene(CwExplorer *self)
{
    return cw_explorer_item(self, CW_WORK_SCENES,
                            cw_explorer_item(self, CW_WORK_SCENES, 1) != NULL);
}

const CwStory *cw_explorer_get_story(CwExplorer *self)
{
    return item_of_sample(self, CW_WORK_STORY, self->scatter);
}

const CwDistortion *cw_explorer_get_distortion(CwExplorer *self)
{
    return item_of_sample(self, CW_WORK_DISTORTION, self->scatter);
}

guint cw_explorer_get_step(CwExplorer *self)
{
    return self->scatter ? MIN(self->choices.step, self->scatter->sample->chain.n_steps) : 0;
}

gboolean cw_explorer_is_current(CwExplorer *self)
{
    return cw_slot_get_current(self->slots[CW_WORK_SCATTER]) != NULL;
}

const GError *cw_explorer_get_error(CwExplorer *self)
{
    return cw_session_get_error(self->session) ? NULL
                                               : cw_slot_get_error(self->slots[CW_WORK_SCATTER]);
}

gboolean cw_explorer_get_look(CwExplorer *self, CwScatterLook *look)
{
    const CwExplorerChoices *choices = &self->choices;
    const CwScene *scene = cw_explorer_get_scene(self);
    if (!scene)
        return FALSE;
    *look = (CwScatterLook){
        .view = same_plane(scene->scatter, self->scatter) ? choices->screen.view
                                                          : scene->scatter->usual,
        .hidden = choices->hidden,
        .story = item_of_sample(self, CW_WORK_STORY, scene->scatter),
        .decision = (CwDecision *)matching_decision(self),
        .prerendered = TRUE,
    };
    if (choices->selecting || choices->light == CW_LIGHT_REGION)
        look->selection = choices->region;
    for (guint panel = 0; panel < 2; panel++) {
        CwDots *dots = cw_explorer_item(self, CW_WORK_DOTS, panel);
        look->scenes[panel] = cw_explorer_item(self, CW_WORK_SCENES, panel);
        look->dots[panel] = dots && same_plane(dots->scene->scatter, scene->scatter) ? dots : NULL;
    }
    find_regions(self, scene, &look->regions, &look->reference);
    if (choices->by_outcome && cw_regions_ringed(look->regions, 0))
        look->regions = NULL;
    return TRUE;
}

static void cw_explorer_finalize(GObject *object)
{
    CwExplorer *self = CW_EXPLORER(object);
    for (CwWork work = 0; work < CW_N_WORKS; work++)
        g_object_unref(self->slots[work]);
    cw_scatter_unref(self->scatter);
    g_object_unref(self->session);
    G_OBJECT_CLASS(cw_explorer_parent_class)->finalize(object);
}

static void cw_explorer_class_init(CwExplorerClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = cw_explorer_finalize;
    changed_signal = g_signal_new("changed", CW_TYPE_EXPLORER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void cw_explorer_init(CwExplorer *self)
{
}

CwExplorer *cw_explorer_new(CwSession *session)
{
    CwExplorer *self = g_object_new(CW_TYPE_EXPLORER, NULL);
    self->session = g_object_ref(session);
    for (CwWork work = 0; work < CW_N_WORKS; work++) {
        self->slots[work] =
            cw_activity_new_slot(cw_session_get_activity(session), &cw_explorer_works[work]);
        g_signal_connect_object(self->slots[work], "finished", G_CALLBACK(cw_explorer_update), self,
                                G_CONNECT_SWAPPED);
    }
    return self;
}
