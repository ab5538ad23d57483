#include "model/scatter/explorer-work.h"

CwQuestion *cw_question_copy(const CwQuestion *question)
{
    cw_study_ref(question->study);
    cw_scatter_ref(question->scatter);
    cw_decision_ref(question->choices.decision);
    cw_distortion_ref(question->choices.distortion);
    cw_scores_ref(question->reference);
    cw_scene_ref(question->scenes[0]);
    cw_scene_ref(question->scenes[1]);
    cw_gallery_ref(question->gallery);
    if (question->dots.ringed)
        g_array_ref((GArray *)question->dots.ringed);
    return g_memdup2(question, sizeof *question);
}

static void question_free(gpointer data)
{
    CwQuestion *question = data;
    cw_study_unref((CwStudy *)question->study);
    cw_scatter_unref((CwScatter *)question->scatter);
    cw_decision_unref((CwDecision *)question->choices.decision);
    cw_distortion_unref((CwDistortion *)question->choices.distortion);
    cw_scores_unref((CwScores *)question->reference);
    cw_scene_unref((CwScene *)question->scenes[0]);
    cw_scene_unref((CwScene *)question->scenes[1]);
    cw_gallery_unref((CwGallery *)question->gallery);
    if (question->dots.ringed)
        g_array_unref((GArray *)question->dots.ringed);
    g_free(question);
}

static void reply_free(gpointer data)
{
    CwReply *reply = data;
    question_free(reply->question);
    for (guint i = 0; i < 2; i++)
        if (reply->items[i])
            reply->unref(reply->items[i]);
    g_free(reply);
}

/* Takes the items. NULL if making either of them set `error`. */
static CwReply *reply(const CwQuestion *question, gpointer first, gpointer second, GCallback unref,
                      GError **error)
{
    CwReply *self = g_new(CwReply, 1);
    *self = (CwReply){cw_question_copy(question), {first, second}, (GDestroyNotify)unref};
    if (*error)
        g_clear_pointer(&self, reply_free);
    return self;
}

static gpointer find_scatter(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const CwQuestion *question = input;
    CwScatter *scatter = cw_study_first_scatter(question->study, cache, job, error);
    return reply(question, scatter, NULL, G_CALLBACK(cw_scatter_unref), error);
}

static gpointer find_whole(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const CwQuestion *question = input;
    CwScatter *scatter = cw_study_scatter(question->study, cache, job, error);
    return reply(question, scatter, NULL, G_CALLBACK(cw_scatter_unref), error);
}

static gpointer find_scenes(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const CwQuestion *question = input;
    CwScene *shown = cw_scene_new(question->scatter, &question->choices, job, error);
    if (!shown || !question->side_by_side)
        return reply(question, shown, NULL, G_CALLBACK(cw_scene_unref), error);
    CwSceneChoices before = question->choices;
    before.step = 0;
    return reply(question, cw_scene_new(question->scatter, &before, job, error), shown,
                 G_CALLBACK(cw_scene_unref), error);
}

static gpointer render_dots(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const CwQuestion *question = input;
    CwDots *dots[2] = {NULL};
    for (guint panel = 0; panel < 2 && question->scenes[panel] && !*error; panel++) {
        CwDotsRequest request = question->dots;
        request.ringed = panel == 0 && question->scenes[1] ? NULL : request.ringed;
        dots[panel] = cw_dots_new(question->scenes[panel], &request, job, error);
    }
    return reply(question, dots[0], dots[1], G_CALLBACK(cw_dots_unref), error);
}

static gpointer find_regions(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const CwQuestion *question = input;
    g_autoptr(CwDecision) reference =
        question->reference
            ? cw_decide(question->reference, &question->study->terms, NULL, job, error)
            : NULL;
    const CwDecision *decisions[] = {question->choices.decision, reference};
    CwRegions *regions[2] = {NULL};
    for (guint i = 0; i < 2 && decisions[i] && !*error; i++)
        regions[i] = cw_regions_new(question->study, decisions[i], question->scatter,
                                    &question->dots.view, cache, job, error);
    return reply(question, regions[0], regions[1], G_CALLBACK(cw_regions_unref), error);
}

static gpointer find_story(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const CwQuestion *question = input;
    CwStory *story = cw_story_new(question->scatter->sample, question->row, job, error);
    return reply(question, story, NULL, G_CALLBACK(cw_story_unref), error);
}

static void weigh_distortion(gconstpointer distortion, CwFootprint *footprint)
{
    cw_footprint_add(footprint, distortion, cw_distortion_bytes(distortion));
}

static gpointer find_distortion(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    static const CwStage stage = {"distortion", CW_INPUTS_SAMPLE,
                                  (GDestroyNotify)cw_distortion_unref, weigh_distortion};
    const CwQuestion *question = input;
    g_autofree char *step = g_strdup_printf("%u", question->choices.step);
    g_autofree char *key = cw_stage_key(&stage, question->study, step);
    CwDistortion *distortion = cw_cache_lookup(cache, key);
    if (!distortion && (distortion = cw_distortion_new(question->scatter->sample,
                                                       question->choices.step, job, error)))
        cw_cache_store(cache, &stage, key, distortion);
    return reply(question, distortion, NULL, G_CALLBACK(cw_distortion_unref), error);
}

static gpointer find_gallery(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const CwQuestion *question = input;
    g_autoptr(GArray) chains = cw_gallery_chains(question->study, NULL);
    CwGallery *gallery =
        cw_gallery_new(question->study, chains, question->scatter, cache, job, error);
    return reply(question, gallery, NULL, G_CALLBACK(cw_gallery_unref), error);
}

static gpointer judge_gallery(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const CwQuestion *question = input;
    GArray *results = cw_gallery_judge(question->gallery, question->study, cache, job, error);
    return reply(question, results, NULL, G_CALLBACK(g_array_unref), error);
}

const CwSlotKind cw_explorer_works[CW_N_WORKS] = {
    [CW_WORK_SCATTER] = {CW_LANE_DRAWING, .work = find_scatter, question_free, reply_free},
    [CW_WORK_WHOLE] = {CW_LANE_LONG, .work = find_whole, question_free, reply_free, .quiet = TRUE},
    [CW_WORK_SCENES] = {CW_LANE_DRAWING, .work = find_scenes, question_free, reply_free,
                        .quiet = TRUE},
    [CW_WORK_DOTS] = {CW_LANE_DRAWING, .work = render_dots, question_free, reply_free,
                      .quiet = TRUE},
    [CW_WORK_REGIONS] = {CW_LANE_SCENARIO, .work = find_regions, question_free, reply_free},
    [CW_WORK_STORY] = {CW_LANE_DRAWING, .work = find_story, question_free, reply_free,
                       .quiet = TRUE},
    [CW_WORK_DISTORTION] = {CW_LANE_SCENARIO, .work = find_distortion, question_free, reply_free},
    [CW_WORK_GALLERY] = {CW_LANE_LONG, .work = find_gallery, question_free, reply_free,
                         .quiet = TRUE},
    [CW_WORK_RESULTS] = {CW_LANE_LONG, .work = judge_gallery, question_free, reply_free,
                         .quiet = TRUE},
};
