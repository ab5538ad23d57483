/* The .cwmodel file: a zip of the model, its numbers and its study's choices. See
 * docs/model-format.md. */
#pragma once

#include "engine/handover/frozen.h"

#define CW_MODEL_SUFFIX ".cwmodel"

/* For one from cw_study_freeze(), or from a file. */
GBytes *cw_frozen_to_bytes(const CwFrozen *self, CwJob *job, GError **error);
/* Any bytes are safe. */
CwFrozen *cw_frozen_from_file(const CwSource *file, CwJob *job, GError **error);
CwFrozen *cw_frozen_open(const char *path, CwJob *job, GError **error);

/* Whether a file is meant to be a model, by its name. It may still be damaged. */
gboolean cw_is_model_path(const char *path);
