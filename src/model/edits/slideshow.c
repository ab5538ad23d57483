#include "model/edits/slideshow.h"

#include "plot/export.h"
#include "report/deck/deck-file.h"
#include "report/deck/slide-drawing.h"

typedef struct {
    CwStudy *study;
    CwEvidence *earlier;
} Request;

static void request_free(gpointer data)
{
    Request *request = data;
    cw_study_unref(request->study);
    cw_evidence_unref(request->earlier);
    g_free(request);
}

static gpointer gather(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const Request *request = input;
    return cw_evidence_gather(request->study, CW_SUBJECT_CURRENT, request->earlier, cache, job,
                              error);
}

const CwSlotKind cw_evidence_kind = {CW_LANE_SCENARIO, .work = gather, request_free,
                                     (GDestroyNotify)cw_evidence_unref};

CwDeck *cw_slideshow_follow(CwSlot *slot, CwSession *session)
{
    const CwStudy *study = cw_session_get_study(session);
    const CwEvidence *evidence = cw_slot_get_result(slot);
    if ((evidence && cw_evidence_suits(evidence, study)) || !cw_session_is_at_rest(session)) {
        cw_slot_suspend(slot);
    } else {
        /* The history keeps the study alive, so its address names it. */
        g_autofree char *key = g_strdup_printf("%p", study);
        Request request = {cw_study_ref(study), cw_evidence_ref(evidence)};
        cw_slot_request(slot, key, g_memdup2(&request, sizeof request));
    }
    /* Another audience's evidence lacks what this one's chapters read. */
    gboolean serves = evidence && evidence->study->audience == study->audience;
    return serves && !cw_slideshow_get_error(slot, session) ? cw_deck_new(evidence, study) : NULL;
}

const GError *cw_slideshow_get_error(CwSlot *slot, CwSession *session)
{
    const GError *error = cw_session_get_error(session);
    return error ? error : cw_slot_get_error(slot);
}

typedef struct {
    CwDeck *deck;
    CwSlideChoice choice;
    CwRect size;
    double scale;
} ImageRequest;

static void image_request_free(gpointer request)
{
    cw_deck_unref(((ImageRequest *)request)->deck);
    g_free(request);
}

/* Laid out afresh, since a slide's text belongs to the thread that measured it. */
static gpointer render(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const ImageRequest *request = input;
    g_autoptr(CwSlide) slide = cw_deck_lay_out(request->deck, &request->choice);
    g_autoptr(cairo_surface_t) image = cw_slide_render(slide, request->size, request->scale, NULL);
    return cw_check_drawing(cairo_surface_status(image), error) ? g_steal_pointer(&image) : NULL;
}

const CwSlotKind cw_slide_image_kind = {CW_LANE_DRAWING, .work = render, image_request_free,
                                        (GDestroyNotify)cairo_surface_destroy, .quiet = TRUE};

void cw_slide_image_request(CwSlot *slot, const CwDeck *deck, const CwSlideChoice *choice,
                            CwRect size, double scale)
{
    ImageRequest request = {cw_deck_ref(deck), *choice, size, scale};
    cw_slot_request(slot, NULL, g_memdup2(&request, sizeof request));
}

static GBytes *produce(gconstpointer study, const char *path, CwCache *cache, CwJob *job,
                       GError **error)
{
    CwDeckFormat format = 0;
    if (!cw_deck_format_from_path(path, &format, error))
        return NULL;
    g_autoptr(CwJob) gathering = cw_job_part(job, 0.5);
    g_autoptr(CwEvidence) evidence =
        cw_evidence_gather(study, CW_SUBJECT_CURRENT, NULL, cache, gathering, error);
    g_autoptr(CwDeck) deck = evidence ? cw_deck_new(evidence, study) : NULL;
    g_autoptr(CwJob) drawing = cw_job_part(job, 0.5);
    return deck ? cw_deck_export(deck, format, drawing, error) : NULL;
}

CwExport *cw_slideshow_new_export(CwSession *session)
{
    return cw_export_new(produce, cw_study_ref(cw_session_get_study(session)),
                         (GDestroyNotify)cw_study_unref);
}
