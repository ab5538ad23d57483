#pragma once

#include "engine/files/source.h"

/* Changed bytes would never pass a zip's checksum, so the input is a model's three parts with a
 * zero byte after each of the first two. Returns whether they made a model. */
gboolean cw_fuzz_model(const guint8 *data, gsize size);
/* Those parts of a model's file, and the file of such parts. */
GBytes *cw_fuzz_model_unpack(GBytes *file);
CwSource *cw_fuzz_model_pack(const guint8 *data, gsize size);
