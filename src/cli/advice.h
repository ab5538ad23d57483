/* Warnings as the command line prints them: with the options that answer them. */
#pragma once

#include "engine/base/warnings.h"

/* A sentence that gives the options, or NULL if there are none. A `frozen` model takes fewer. */
char *cw_warning_advice(const CwWarning *warning, gboolean frozen);

/* Those that are not accepted, a line each. */
char *cw_warnings_report(const GPtrArray *warnings, gboolean frozen);
