/* A model's card as widgets. */
#pragma once

#include "report/handover/card.h"

#include <adwaita.h>

/* Appends them. */
void cw_view_add_card(GtkBox *box, const CwCard *card);
