/* What a window shows of a model's file: its card, and a place to drop rows. */
#pragma once

#include "engine/handover/frozen.h"

#include <adwaita.h>

#define CW_TYPE_MODEL_SCREEN (cw_model_screen_get_type())
G_DECLARE_FINAL_TYPE(CwModelScreen, cw_model_screen, CW, MODEL_SCREEN, AdwBin)

CwModelScreen *cw_model_screen_new(const CwFrozen *frozen, const char *name);
const CwFrozen *cw_model_screen_get_model(CwModelScreen *self);
void cw_model_screen_score(CwModelScreen *self, const char *path);
/* In a narrow window the card stands below the rows, and the two scroll together. */
void cw_model_screen_set_narrow(CwModelScreen *self, gboolean narrow);
