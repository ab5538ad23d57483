/* One entry of a drop-down list. Its read-only properties "label", "help" and "has-help" are for
 * templates. */
#pragma once

#include "engine/base/method.h"

#include <gio/gio.h>

#define CW_TYPE_OPTION (cw_option_get_type())
G_DECLARE_FINAL_TYPE(CwOption, cw_option, CW, OPTION, GObject)

const char *cw_option_get_id(CwOption *self);

/* An empty array that owns CwOption objects. */
GPtrArray *cw_options_new(void);
/* `label` and `help` are plain text, and a long label is cut short. `help` may be NULL. */
void cw_options_add(GPtrArray *options, const char *id, const char *label, const char *help);
/* These two translate. Both lists end with NULL. */
void cw_options_add_choices(GPtrArray *options, const CwChoice *choices);
void cw_options_add_methods(GPtrArray *options, const CwMethodInfo *const *methods);
gboolean cw_options_equal(const GPtrArray *a, const GPtrArray *b);
