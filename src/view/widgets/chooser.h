/* A drop-down list of options, each with a line of help. "chosen" gives the id of the option that
 * the user picks, and is never emitted by the functions here. */
#pragma once

#include "model/lists/option.h"

#include <adwaita.h>

#define CW_TYPE_CHOOSER (cw_chooser_get_type())
G_DECLARE_FINAL_TYPE(CwChooser, cw_chooser, CW, CHOOSER, AdwBin)

/* `options` comes from cw_options_new(), and is not changed afterwards. */
void cw_chooser_set_options(CwChooser *self, GPtrArray *options);
/* An id that is not among the options selects the first. */
void cw_chooser_select(CwChooser *self, const char *id);
/* For screen readers; also the property "accessible-name". */
void cw_chooser_set_name(CwChooser *self, const char *name);
