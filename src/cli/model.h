/* What the commands that take an exported model share. */
#pragma once

#include "cli/command.h"

/* Its card, or its JSON. */
void cw_call_describe_model(CwCall *call, const CwFrozen *frozen);
/* The `run_model` of inspect and of evaluate. */
gboolean cw_call_inspect_model(CwCall *call, GError **error);
gboolean cw_call_review_model(CwCall *call, GError **error);
/* The columns of an array of CwDrift that moved most, in so many new rows. */
void cw_print_drift(GString *out, const GArray *drift, gsize n_rows);
