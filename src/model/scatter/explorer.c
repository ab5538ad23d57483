#include "model/scatter/explorer.h"

#include "model/scatter/explorer-work.h"

#define DEEPEST_ZOOM 1e-5
#define WIDEST_ZOOM 20

struct _CwExplorer {
    GObject parent;
    CwSession *session;
    CwExplorerChoices choices;
    CwSlot *slots[CW_N_WORKS];
    CwScatter *scatter; /* that the choices were last fitted to */
};

G_DEFINE_FINAL_TYPE(CwExplorer, cw_explorer, G_TYPE_OBJECT)

static guint changed_signal;

static gpointer item(CwExplorer *self, CwWork work, guint index)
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

/* Takes `key`. */
static void ask(CwExplorer *self, CwWork work, char *key, const CwQuestion *question)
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
        choices->screen.view = scatter->usual;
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
    question.side_by_side =
        self->choices.showing == CW_SHOW_BOTH && choices->step > 0 && !choices->by_outcome;
    g_autofree char *region = extent_key(&choices->region);
    ask(self, CW_WORK_SCENES,
        g_strdup_printf("%p %u %d %d %d %u %u %p %p %s", self->scatter, choices->step,
                        question.side_by_side, choices->by_outcome, choices->light,
                        choices->cell.actual, choices->cell.predicted, choices->decision,
                        choices->distortion, region),
        &question);
}

static void ask_dots(CwExplorer *self)
{
    CwQuestion question = {.scenes = {item(self, CW_WORK_SCENES, 0), item(self, CW_WORK_SCENES, 1)},
                           .dots = self->choices.screen};
    const CwDotsRequest *dots = &question.dots;
    question.dots.hidden = self->choices.hidden;
    /* A moving view lets each image finish, or a long pan would show no new one at all. */
    if (!cw_slot_get_current(self->slots[CW_WORK_SCENES]) || dots->width < 1 ||
        (self->choices.moving && cw_slot_is_busy(self->slots[CW_WORK_DOTS])))
        return;
    g_autofree char *view = extent_key(&dots->view);
    ask(self, CW_WORK_DOTS,
        g_strdup_printf("%p %s %" G_GUINT64_FORMAT " %a %a %a %a %a", question.scenes[0], view,
                        dots->hidden, dots->width, dots->height, dots->resolution,
                        dots->theme.font_size, dots->theme.guide.red),
        &question);
}

static void ask_regions(CwExplorer *self, const CwStudy *study)
{
    CwQuestion question = {study, .scatter = self->scatter,
                           .choices.decision = matching_decision(self),
                           .reference = cw_session_get_reference(self->session),
                           .dots.view = self->choices.screen.view};
    if (!question.choices.decision || !cw_session_has_current_decision(self->session) ||
        self->choices.moving) {
        cw_slot_suspend(self->slots[CW_WORK_REGIONS]);
        return;
    }
    g_autofree char *view = extent_key(&question.dots.view);
    ask(self, CW_WORK_REGIONS,
        g_strdup_printf("%p %p %p %s", self->scatter, question.choices.decision, question.reference,
                        view),
        &question);
}

static void ask_details(CwExplorer *self, const CwStudy *study)
{
    CwQuestion question = {study, .scatter = self->scatter,
                           .choices.step = cw_explorer_get_step(self), .row = self->choices.row};
    if (question.row == CW_NO_ROW)
        cw_slot_reset(self->slots[CW_WORK_STORY]);
    else
        ask(self, CW_WORK_STORY, g_strdup_printf("%p %u", self->scatter->sample, question.row),
            &question);

    /* It searches for neighbours, and the verdict should not have to wait for that. */
    if (question.choices.step == 0)
        cw_slot_reset(self->slots[CW_WORK_DISTORTION]);
    else if (cw_session_has_current_decision(self->session) || cw_session_get_error(self->session))
        ask(self, CW_WORK_DISTORTION,
            g_strdup_printf("%p %u", self->scatter->sample, question.choices.step), &question);
}

static void ask_what_follows(CwExplorer *self, const CwStudy *study)
{
    if (self->scatter != item(self, CW_WORK_SCATTER, 0) && item(self, CW_WORK_SCATTER, 0))
        adopt_scatter(self, item(self, CW_WORK_SCATTER, 0));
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

void cw_explorer_update(CwExplorer *self)
{
    const CwStudy *study = cw_session_get_study(self->session);
    g_autoptr(CwStudy) shown = cw_study_copy(study);
    /* Outside scores come from no resampling of ours. */
    if (study->scenario.score_column)
        shown->scenario = cw_scenario_unsampled(study->scenario);
    if (cw_session_has_current_dataset(self->session))
        ask(self, CW_WORK_SCATTER, cw_study_scatter_key(shown, &self->choices.axes),
            &(CwQuestion){shown, self->choices.axes});
    else
        cw_slot_suspend(self->slots[CW_WORK_SCATTER]);
    ask_what_follows(self, shown);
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
    return item(self, CW_WORK_SCENES, item(self, CW_WORK_SCENES, 1) != NULL);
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

static gboolean same_plane(const CwScatter *a, const CwScatter *b)
{
    return a->dataset == b->dataset && cw_extent_equal(&a->usual, &b->usual);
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
        .prerendered = TRUE,
        .selecting = choices->selecting || choices->light == CW_LIGHT_REGION,
        .selection = choices->region,
    };
    for (guint panel = 0; panel < 2; panel++) {
        CwDots *dots = item(self, CW_WORK_DOTS, panel);
        look->scenes[panel] = item(self, CW_WORK_SCENES, panel);
        look->dots[panel] = dots && same_plane(dots->scene->scatter, scene->scatter) ? dots : NULL;
    }
    const CwReply *regions = cw_slot_get_result(self->slots[CW_WORK_REGIONS]);
    if (regions && same_plane(regions->question->scatter, scene->scatter)) {
        gboolean before =
            choices->showing == CW_SHOW_BEFORE && !choices->by_outcome && regions->items[1];
        look->regions = regions->items[before];
        look->reference = before ? NULL : regions->items[1];
    }
    return TRUE;
}

void cw_explorer_zoom(CwExplorer *self, double factor, const double *fixed)
{
    CwExtent *view = &self->choices.screen.view;
    if (!self->scatter)
        return;
    const double centre[] = {(view->low[0] + view->high[0]) / 2,
                             (view->low[1] + view->high[1]) / 2};
    const CwExtent *usual = &self->scatter->usual, *whole = &self->scatter->whole;
    double width = view->high[0] - view->low[0];
    factor = CLAMP(factor, DEEPEST_ZOOM * (usual->high[0] - usual->low[0]) / width,
                   WIDEST_ZOOM * (whole->high[0] - whole->low[0]) / width);
    *view = cw_extent_zoom(view, factor, fixed ? fixed : centre);
    cw_explorer_update(self);
}

void cw_explorer_pan(CwExplorer *self, double right, double up)
{
    CwExtent *view = &self->choices.screen.view;
    for (guint axis = 0; axis < 2; axis++) {
        double shift = (axis ? up : right) * (view->high[axis] - view->low[axis]);
        view->low[axis] += shift;
        view->high[axis] += shift;
    }
    cw_explorer_update(self);
}

void cw_explorer_reset_view(CwExplorer *self)
{
    CwExtent *view = &self->choices.screen.view;
    if (!self->scatter)
        return;
    *view =
        cw_extent_equal(view, &self->scatter->usual) ? self->scatter->whole : self->scatter->usual;
    cw_explorer_update(self);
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
