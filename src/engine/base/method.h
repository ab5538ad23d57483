/* Descriptors of samplers and models. The command line's parser, the sidebar's rows, cache keys and
 * the saved file all come from them. Labels and help are marked with N_(); translate when shown. */
#pragma once

#include "engine/base/error.h"

#define CW_MAX_PARAMS 10

typedef enum {
    CW_PARAM_WHOLE,
    CW_PARAM_REAL,
    CW_PARAM_CHOICE, /* the value is an index into `choices` */
    CW_PARAM_COUNTS, /* rows wanted per class, as in counts=M:500/L:300; one per method at most */
} CwParamType;

typedef struct {
    const char *id, *label;
} CwChoice;

typedef struct {
    const char *id, *label, *help;
    CwParamType type;
    double min, max;         /* inclusive */
    double fallback;         /* the default; NAN if the method tells "not given" apart */
    const CwChoice *choices; /* ends with {NULL} */
    double slider_max;       /* above 0: show a slider from `min` to here */
} CwParam;

typedef struct {
    const char *id, *label;
    const char *help, *drawback;          /* one sentence each */
    const CwParam *params[CW_MAX_PARAMS]; /* the unused ones are NULL */
} CwMethodInfo;

/* A method with its settings: a plain value that can be copied. */
typedef struct {
    const CwMethodInfo *info;
    double values[CW_MAX_PARAMS];
    const char *counts; /* interned, or NULL */
} CwMethod;

guint cw_method_info_n_params(const CwMethodInfo *info);
/* The descriptor with this id in a NULL-terminated list, in any letter case; or NULL. */
const CwMethodInfo *cw_method_info_find(const CwMethodInfo *const *known, const char *id);

CwMethod cw_method_default(const CwMethodInfo *info);
/* Reads NAME[:key=value,…]. Errors are CW_ERROR_USAGE. */
gboolean cw_method_parse(CwMethod *self, const CwMethodInfo *const *known, const char *text,
                         GError **error);
/* The text that parses back to it: with every setting if `in_full`, else without the defaults. */
char *cw_method_to_string(const CwMethod *self, gboolean in_full);
/* For people: "SMOTE", or with `detailed` its changed settings too, "SMOTE (neighbours 7)". */
char *cw_method_label(const CwMethod *self, gboolean detailed);

/* The value of a parameter, or NAN if the method has none of that name. */
double cw_method_get(const CwMethod *self, const char *param);
/* Sets a parameter from its text, checking the range. Empty text restores the default. */
gboolean cw_method_set(CwMethod *self, const char *param, const char *text, GError **error);
/* Parameter `index` as cw_method_set() reads it; empty if not given. */
char *cw_method_value_text(const CwMethod *self, guint index);

typedef struct {
    const char *label; /* interned */
    gsize rows;
} CwClassCount;

/* The entries of the counts parameter, as a new array of CwClassCount. */
GArray *cw_method_counts(const CwMethod *self);
void cw_method_set_counts(CwMethod *self, const GArray *counts);
