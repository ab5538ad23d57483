/* The options that commands share, and ways to read an option's value. */
#pragma once

#include "cli/command.h"

typedef struct {
    guint takes; /* the CwTakes flag that brings them in; 0 for every command */
    const CwOption *options;
} CwOptionSet;

static inline gboolean cw_command_takes(const CwCommand *command, const CwOptionSet *set)
{
    return !set->takes || (command->takes & set->takes);
}

/* Ends with {0, NULL}. */
extern const CwOptionSet cw_option_sets[];
extern const CwOption cw_table_options[];

/* These fail with CW_ERROR_USAGE. */
gboolean cw_option_whole(const char *text, guint64 min, guint64 max, guint64 *value,
                         GError **error);
/* The index of the choice with this id, or −1. */
int cw_option_choice(const char *text, const CwChoice *choices, GError **error);

/* Users' text as the study keeps it: valid UTF-8, interned. */
const char *cw_option_text(const char *text);
