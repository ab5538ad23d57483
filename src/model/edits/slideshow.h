/* The session's study as a deck. Main thread only. */
#pragma once

#include "model/session/export.h"
#include "report/deck/deck.h"

/* For a slot whose result is the CwEvidence on the current scenario. */
extern const CwSlotKind cw_evidence_kind;

/* Asks the slot for whatever evidence the study lacks, and returns a new deck of what is there so
 * far, under the study's own terms; NULL if there is none yet. */
CwDeck *cw_slideshow_follow(CwSlot *slot, CwSession *session);
/* Why there can be no deck, or NULL. */
const GError *cw_slideshow_get_error(CwSlot *slot, CwSession *session);
/* For a slot whose result is a slide's image, as from cw_slide_render(). */
extern const CwSlotKind cw_slide_image_kind;
void cw_slide_image_request(CwSlot *slot, const CwDeck *deck, const CwSlideChoice *choice,
                            CwRect size, double scale);

/* The deck as a file, in the format that the path's extension names. */
CwExport *cw_slideshow_new_export(CwSession *session);
