/* What is remembered between runs. If the schema is not installed, nothing is. */
#pragma once

#include <gio/gio.h>

/* A new reference, or NULL. Every function here accepts NULL. */
GSettings *cw_preferences_new(void);

/* The paths of recent files that still exist, the latest first. */
GStrv cw_preferences_dup_recent(GSettings *self);
void cw_preferences_add_recent(GSettings *self, const char *path);
