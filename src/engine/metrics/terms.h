/* The terms on which scores become decisions. Changing them never refits a model, unless its
 * weights use the costs. */
#pragma once

#include "engine/base/error.h"
#include "engine/base/wording.h"
#include "engine/values/period.h"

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
    CW_RULE_ALERT_SHARE,
} CwRuleKind;

typedef struct {
    CwRuleKind kind;
    double value; /* the threshold, beta, recall, precision, or number or share of alerts */
} CwRule;

static inline gboolean cw_rule_counts_alerts(CwRule self)
{
    return self.kind == CW_RULE_ALERTS || self.kind == CW_RULE_ALERT_SHARE;
}

/* As on the command line; `auto` is CW_RULE_DEFAULT. */
gboolean cw_rule_parse(CwRule *self, const char *text, GError **error);
char *cw_rule_to_string(const CwRule *self);

/* One cell of a cost matrix. Cells not listed cost 1 for a mistake and 0 otherwise. */
typedef struct {
    const char *actual, *predicted; /* interned class labels */
    double cost;
} CwCostCell;

typedef enum { CW_FLAG_BY_AUTO, CW_FLAG_BY_SCORE, CW_FLAG_BY_VALUE } CwFlagBy;

/* What a saving is measured against. */
typedef enum {
    CW_AGAINST_AUTO,
    CW_AGAINST_NOBODY,
    CW_AGAINST_EVERYBODY,
    CW_AGAINST_TODAY, /* the decision that a column holds */
} CwAgainst;

typedef struct {
    CwAgainst against;
    const char *column;
    const char *value; /* that means flagged; NULL: 1, yes, y or true */
} CwBaseline;

typedef struct {
    double flags; /* at most; 0: no limit */
    CwPeriod per;
} CwCapacity;

/* The analyst's trade. It changes words and which fields show, and never a number. */
typedef enum {
    CW_PURPOSE_COSTS,
    CW_PURPOSE_FRAUD,
    CW_PURPOSE_CHURN,
    CW_PURPOSE_SCREENING,
    CW_PURPOSE_LENDING,
} CwPurpose;

/* Strings are interned. A number of 0, and NULL, stand for not given. */
typedef struct {
    double cost_fn, cost_fp;
    double prevalence;
    CwRule rule;
    const char *currency;
    GArray *cost_matrix; /* of CwCostCell; never changed once shared */

    /* The business case, for two classes. */
    const char *cost_columns[2]; /* by class: they multiply the costs of a false alarm and a miss */
    double cost_action, success;
    CwFlagBy flag_by;
    CwBaseline baseline;
    CwCapacity capacity;
    CwPeriod per;
    double volume; /* rows in such a period */
    CwPurpose purpose;
    const char *nouns[CW_N_NOUNS];
} CwTerms;

/* Whether any outcome has been priced. Many classes use the matrix instead. */
gboolean cw_terms_have_costs(const CwTerms *self);
/* Whether they hold more than flat costs of the two mistakes. */
gboolean cw_terms_have_case(const CwTerms *self);
/* The rule in force: never CW_RULE_DEFAULT. */
CwRule cw_terms_rule(const CwTerms *self);
gboolean cw_terms_equal(const CwTerms *a, const CwTerms *b);

static inline gboolean cw_terms_price_rows(const CwTerms *self)
{
    return self->cost_columns[0] || self->cost_columns[1];
}

/* Whether rows are to be ranked by their expected value, where the scores allow it. */
static inline gboolean cw_terms_want_values(const CwTerms *self)
{
    return self->flag_by == CW_FLAG_BY_VALUE ||
           (self->flag_by == CW_FLAG_BY_AUTO && cw_terms_price_rows(self));
}

/* The assumptions in force. A row's own stake multiplies the first two. */
static inline double cw_terms_miss_cost(const CwTerms *self)
{
    return self->cost_fn > 0 ? self->cost_fn : 1;
}

static inline double cw_terms_alarm_cost(const CwTerms *self)
{
    if (self->cost_fp > 0)
        return self->cost_fp;
    return self->cost_action > 0 && !self->cost_columns[0] ? 0 : 1;
}

static inline double cw_terms_success(const CwTerms *self)
{
    return self->success > 0 ? self->success : 1;
}

/* What flagging a positive row of this stake gains, and what flagging a negative one loses. */
static inline double cw_terms_catch_gain(const CwTerms *self, double stake)
{
    return cw_terms_success(self) * cw_terms_miss_cost(self) * stake - self->cost_action;
}

static inline double cw_terms_alarm_loss(const CwTerms *self, double stake)
{
    return self->cost_action + cw_terms_alarm_cost(self) * stake;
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
