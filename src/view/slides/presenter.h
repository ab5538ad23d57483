/* The deck, one slide at a time, on which the room can try a what-if. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_PRESENTER (cw_presenter_get_type())
G_DECLARE_FINAL_TYPE(CwPresenter, cw_presenter, CW, PRESENTER, CwPane)

/* Call it before each showing: it goes to the first slide, and takes in what has been compared. */
void cw_presenter_rewind(CwPresenter *self);
