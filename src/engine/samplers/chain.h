/* The known samplers, and chains of them such as smote:k=5+tomek. */
#pragma once

#include "engine/base/method.h"

#define CW_MAX_STEPS 8

/* A plain value. No steps is `none`. */
typedef struct {
    guint n_steps;
    CwMethod steps[CW_MAX_STEPS];
} CwChain;

/* Every sampler, ending with NULL. */
const CwMethodInfo *const *cw_samplers(void);
/* Whether a sampler adds rows rather than removing them. */
gboolean cw_sampler_grows(const CwMethodInfo *info);

/* Also reads `none` and the short names smote-tomek and smote-enn. */
gboolean cw_chain_parse(CwChain *self, const char *text, GError **error);
char *cw_chain_to_string(const CwChain *self, gboolean in_full);
/* For people: "SMOTE + Tomek links", or "No resampling". */
char *cw_chain_label(const CwChain *self, gboolean detailed);
