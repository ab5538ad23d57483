/* The terms on which scores become decisions. Changing them never refits a model, unless its
 * weights use the costs. */
#pragma once

#include "engine/base/error.h"

typedef enum {
    CW_RULE_DEFAULT, /* CW_RULE_COST if costs are set, else the number 0.5 */
    CW_RULE_NUMBER,
    CW_RULE_COST,
    CW_RULE_F1,
    CW_RULE_FBETA,
    CW_RULE_YOUDEN,
    CW_RULE_RECALL,
    CW_RULE_PRECISION,
    CW_RULE_ALERTS,
} CwRuleKind;

typedef struct {
    CwRuleKind kind;
    double value; /* the threshold, beta, recall, precision or number of alerts */
} CwRule;

/* As on the command line; `auto` is CW_RULE_DEFAULT. */
gboolean cw_rule_parse(CwRule *self, const char *text, GError **error);
char *cw_rule_to_string(const CwRule *self);

/* One cell of a cost matrix. Cells not listed cost 1 for a mistake and 0 otherwise. */
typedef struct {
    const char *actual, *predicted; /* interned class labels */
    double cost;
} CwCostCell;

typedef struct {
    double cost_fn, cost_fp; /* 0: not given */
    double prevalence;       /* 0: as in the data */
    CwRule rule;
    const char *currency; /* interned, or NULL */
    GArray *cost_matrix;  /* of CwCostCell, or NULL; never changed once shared */
} CwTerms;

/* Whether a miss or a false alarm has been priced. Many classes use the matrix instead. */
gboolean cw_terms_have_costs(const CwTerms *self);
/* The rule in force: never CW_RULE_DEFAULT. */
CwRule cw_terms_rule(const CwTerms *self);
gboolean cw_terms_equal(const CwTerms *a, const CwTerms *b);

/* The costs in force: 1 where not given. */
static inline double cw_terms_miss_cost(const CwTerms *self)
{
    return self->cost_fn > 0 ? self->cost_fn : 1;
}

static inline double cw_terms_alarm_cost(const CwTerms *self)
{
    return self->cost_fp > 0 ? self->cost_fp : 1;
}

gboolean cw_terms_have_matrix(const CwTerms *self);
double cw_terms_cell_cost(const CwTerms *self, const char *actual, const char *predicted);
/* Replaces `cost_matrix` with a changed copy, and releases the old one. */
void cw_terms_set_cell_cost(CwTerms *self, const char *actual, const char *predicted, double cost);
/* The class that a cell's label names, in any letter case; or −1. */
int cw_terms_find_class(char *const *classes, guint n_classes, const char *label);
/* A new array of the cost of every cell, with a row for each true class. */
double *cw_terms_cost_table(const CwTerms *self, char *const *classes, guint n_classes);

/* A copy that holds its own reference to the matrix, until cw_terms_clear(). */
CwTerms cw_terms_copy(const CwTerms *self);
void cw_terms_clear(CwTerms *self);
