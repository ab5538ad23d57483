/* The options that commands share, and ways to read an option's value. */
#pragma once

#include "cli/command.h"

/* A new array of a command's every CwOption: its own, and then the shared ones that it takes. */
GPtrArray *cw_command_list_options(const CwCommand *command);

extern const CwOption cw_table_options[];

gboolean cw_option_rank_by(CwCall *call, const char *value, GError **error);
#define CW_RANK_OPTION                                                                             \
    {                                                                                              \
        "rank-by", "METRIC", N_("Such as f1 (default: cost if given, else average_precision)"),    \
            cw_option_rank_by                                                                      \
    }

/* These fail with CW_ERROR_USAGE. */
gboolean cw_option_whole(const char *text, guint64 min, guint64 max, guint64 *value,
                         GError **error);
/* The index of the choice with this id, or −1. */
int cw_option_choice(const char *text, const CwChoice *choices, GError **error);

/* Users' text as the study keeps it: valid UTF-8, interned. */
const char *cw_option_text(const char *text);
