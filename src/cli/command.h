/* A command of counterweight-cli. A new one is a file that defines a CwCommand, a line at the end
 * of this header and one in main.c. */
#pragma once

#include "engine/files/row-sink.h"
#include "engine/study/stages.h"
#include "report/export/json.h"

/* The sets of shared options. */
typedef enum {
    CW_TAKES_TABLE = 1 << 0,   /* FILE, how it is read, the roles of its columns, and --save */
    CW_TAKES_SAMPLER = 1 << 1, /* --sampler, --scale */
    CW_TAKES_MODEL = 1 << 2,   /* --model */
    CW_TAKES_JUDGING = 1 << 3, /* folds, costs, threshold, prevalence */
    CW_TAKES_SCORE = 1 << 4,   /* --score, repeatable */
    CW_TAKES_GRID = 1 << 5,    /* --sampler and --model repeat, and fill the study's grid */
} CwTakes;

#define CW_TAKES_SCENARIO (CW_TAKES_TABLE | CW_TAKES_SAMPLER | CW_TAKES_MODEL | CW_TAKES_JUDGING)

typedef struct CwCall CwCall;

typedef enum { CW_FILE_NONE, CW_FILE_READ, CW_FILE_WRITTEN } CwFileUse;

typedef struct {
    const char *name;
    const char *value; /* what to call its value in the help; NULL for a switch */
    const char *help;  /* marked with N_() */
    /* Puts one value into the study. NULL if the command reads it with cw_call_option(). */
    gboolean (*apply)(CwCall *call, const char *value, GError **error);
    gboolean repeatable, required;
    const CwChoice *choices; /* what the shell offers for its value, if that is a closed list */
    CwFileUse file;          /* if its value is a path, which is then checked before the work */
} CwOption;

typedef struct {
    const char *name;
    const char *summary;     /* one sentence, marked with N_() */
    guint takes;             /* CwTakes */
    const CwOption *options; /* its own, ending with {NULL}; or NULL */
    gboolean (*run)(CwCall *call, GError **error);
} CwCommand;

/* One run of a command. Nothing is printed, and no file is written, unless it succeeds. */
struct CwCall {
    const CwCommand *command;
    CwStudy *study; /* FILE with the options applied; the command may change it further */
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
extern const CwCommand cw_command_score;
extern const CwCommand cw_command_compare;
extern const CwCommand cw_command_plot;
extern const CwCommand cw_command_report;
extern const CwCommand cw_command_predict;
extern const CwCommand cw_command_methods;
