/* The same rows under other samplers. A click or an arrow key chooses one. */
#pragma once

#include "model/scatter/explorer.h"

#include <adwaita.h>

#define CW_TYPE_GALLERY_CARD (cw_gallery_card_get_type())
G_DECLARE_FINAL_TYPE(CwGalleryCard, cw_gallery_card, CW, GALLERY_CARD, AdwBin)

void cw_gallery_card_bind(CwGalleryCard *self, CwExplorer *explorer);
