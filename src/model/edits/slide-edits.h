/* Edits to the slides of the study's audience. Each is one step to undo. */
#pragma once

#include "model/session/session.h"
#include "report/deck/deck.h"

/* What the user wrote as a slide's headline, or NULL. */
const char *cw_slide_own_title(const CwStudy *study, const CwSlideChoice *choice);
/* The headline that it has otherwise. */
char *cw_slide_given_title(const CwDeck *deck, const CwSlideChoice *choice);
/* Whether any slide differs from the story as it comes. */
gboolean cw_study_has_own_slides(const CwStudy *study);

/* `deck` is the one that the user saw. Empty text brings back what follows the results. */
void cw_session_retitle_slide(CwSession *session, const CwDeck *deck, const char *id,
                              const char *title);
void cw_session_annotate_slide(CwSession *session, const CwDeck *deck, const char *id,
                               const char *notes);
/* For words that were written for other numbers: the user stands by them, or gives them up. */
void cw_session_settle_slide(CwSession *session, const CwDeck *deck, const char *id, gboolean keep);

void cw_session_drop_slide(CwSession *session, const char *id, gboolean dropped);
/* Moves a slide to the place that another has. */
void cw_session_move_slide(CwSession *session, const char *id, const char *other);
void cw_session_reset_slides(CwSession *session);

/* Adds it to every audience's deck that lacks it, since it is not yet known who will listen.
 * FALSE if that is refused. */
gboolean cw_session_add_figure_slide(CwSession *session, const char *recipe);
void cw_session_remove_figure_slide(CwSession *session, const char *id);
