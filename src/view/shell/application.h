/* The program: its command line, its windows, and what they share. */
#pragma once

#include "model/session/engine.h"

#include <adwaita.h>

#define CW_TYPE_APPLICATION (cw_application_get_type())
G_DECLARE_FINAL_TYPE(CwApplication, cw_application, CW, APPLICATION, AdwApplication)

CwApplication *cw_application_new(GApplicationFlags flags);

CwEngine *cw_application_get_engine(CwApplication *self);
/* As from cw_preferences_new(). */
GSettings *cw_application_get_preferences(CwApplication *self);
/* The folders of unsaved work that a crash left behind. Whoever restores or discards one takes it
 * out of the array. */
GPtrArray *cw_application_get_leftovers(CwApplication *self);
