/* A command of counterweight-cli. A new one is a file that defines a CwCommand, a line at the end
 * of this header and one in main.c. */
#pragma once

#include "engine/files/row-sink.h"
#include "engine/handover/frozen.h"
#include "engine/study/settings/setting.h"
#include "engine/study/stages.h"
#include "report/export/json.h"

typedef struct CwCall CwCall;

typedef enum { CW_FILE_NONE, CW_FILE_READ, CW_FILE_WRITTEN } CwFileUse;

typedef struct {
    const char *name;
    const char *value; /* what to call its value in the help; NULL for a switch */
    const char *help;  /* marked with N_() */
    gboolean repeatable, required;
    const CwChoice *choices; /* what the shell offers for its value, if that is a closed list */
    const CwChoice *(*list_choices)(void); /* instead, for a list that the help spells out too */
    CwFileUse file;           /* if its value is a path, which is then checked before the work */
    const CwSetting *setting; /* NULL if the command reads it with cw_call_option() */
} CwOption;

typedef struct {
    const char *name;
    const char *summary;     /* one sentence, marked with N_() */
    guint takes;             /* CwTakes */
    const CwOption *options; /* its own, ending with {NULL}; or NULL */
    gboolean (*run)(CwCall *call, GError **error);
    gboolean (*run_model)(CwCall *call, GError **error); /* if FILE may be a .cwmodel */
} CwCommand;

/* One run of a command. Nothing is printed, and no file is written, unless it succeeds. */
struct CwCall {
    const CwCommand *command;
    CwStudy *study;   /* FILE with the options applied; the command may change it further */
    CwFrozen *frozen; /* if FILE is a model; `study` is then its choices, without a table */
    CwCache *cache;
    CwJob *job;
    JsonBuilder *json;   /* with --json, inside the open result object; else NULL */
    GString *text;       /* what is printed without --json */
    GPtrArray *warnings; /* for standard error and the JSON */
    GHashTable *given;   /* option name → the values it was given */
    GPtrArray *outputs;  /* of CwOutput */
    char *stamp;         /* of the file that --save names, at the start */
};

/* The value of an option as it was typed; "" for a switch; NULL if it was not given. */
const char *cw_call_option(const CwCall *self, const char *name);
/* All the values of a repeatable option, ending with NULL. Never NULL itself. */
const char *const *cw_call_options(const CwCall *self, const char *name);
/* Writes an output, which appears once the whole command has succeeded, and never over an input. */
gboolean cw_call_write(const CwCall *self, const char *path, GBytes *content, GError **error);
/* The same for a table, whose rows go to the sink. */
CwRowSink *cw_call_new_sink(const CwCall *self, const char *path, GError **error);

extern const CwCommand cw_command_inspect;
extern const CwCommand cw_command_resample;
extern const CwCommand cw_command_evaluate;
extern const CwCommand cw_command_explain;
extern const CwCommand cw_command_score;
extern const CwCommand cw_command_compare;
extern const CwCommand cw_command_plot;
extern const CwCommand cw_command_report;
extern const CwCommand cw_command_predict;
extern const CwCommand cw_command_export;
extern const CwCommand cw_command_methods;
