/* The background work behind the explorer. All its slots take a CwQuestion and give a CwReply. */
#pragma once

#include "model/session/slot.h"
#include "report/scatter/gallery.h"
#include "report/scatter/scatter-figure.h"

/* Each kind of work reads the fields that it needs; the other pointers may be NULL. */
typedef struct {
    const CwStudy *study;
    const CwScatter *scatter;
    CwSceneChoices choices;
    gboolean side_by_side;
    const CwScores *reference;
    const CwScene *scenes[2];
    CwDotsRequest dots; /* its view is also the regions' */
    guint32 row;
    const CwGallery *gallery;
} CwQuestion;

/* A copy with its own references. */
CwQuestion *cw_question_copy(const CwQuestion *question);

/* It keeps its question, so addresses in the slot's key cannot come to mean other objects. */
typedef struct {
    CwQuestion *question;
    gpointer items[2];
    GDestroyNotify unref;
} CwReply;

typedef enum {
    CW_WORK_SCATTER, /* the first picture */
    CW_WORK_WHOLE,   /* if that is partial */
    CW_WORK_SCENES,  /* one for each panel */
    CW_WORK_DOTS,    /* likewise */
    CW_WORK_REGIONS, /* the scenario's, and the reference's */
    CW_WORK_STORY,
    CW_WORK_DISTORTION,
    CW_WORK_GALLERY,
    CW_WORK_RESULTS, /* of the gallery */
    CW_N_WORKS,
} CwWork;

extern const CwSlotKind cw_explorer_works[CW_N_WORKS];
