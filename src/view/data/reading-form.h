/* The controls for how a file is read. It emits "changed" when the user alters one. */
#pragma once

#include "engine/table/table.h"

#include <adwaita.h>

#define CW_TYPE_READING_FORM (cw_reading_form_get_type())
G_DECLARE_FINAL_TYPE(CwReadingForm, cw_reading_form, CW, READING_FORM, AdwBin)

/* `found` says what the automatic choices came to; it is NULL if the file could not be read. */
void cw_reading_form_show(CwReadingForm *self, const CwReadOptions *chosen,
                          const CwReadOptions *found);
CwReadOptions cw_reading_form_options(const CwReadingForm *self);
