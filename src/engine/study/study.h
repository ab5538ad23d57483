/* Everything the user has chosen: what a .cwstudy holds and what undo steps through.
 * Immutable once shared; an edit changes a fresh copy. Strings in it are interned. Each field has
 * an entry in settings/table.c. */
#pragma once

#include "engine/formulas/derive.h"
#include "engine/metrics/terms.h"
#include "engine/samplers/chain.h"
#include "engine/study/axes.h"
#include "engine/table/dataset.h"
#include "engine/table/scaler.h"

#define CW_MAX_FOLDS 100
#define CW_MAX_REPEATS 100
#define CW_MAX_COST 1e15
#define CW_LONGEST_CURRENCY 8 /* characters */

/* One way to get scores: a plain value. */
typedef struct {
    CwChain chain;
    CwMethod model;
    const char *score_column; /* if set, this column is judged and the two above are not used */
    /* Lists of columns, as in list.h. A pin keeps its features when the study's change, and then
     * has these beyond the study's, and lacks those. */
    const char *extra_columns, *lacking_columns;
    const char *features; /* all that it uses; known only of a pin, and once it has run */
} CwScenario;

gboolean cw_chain_equal(const CwChain *a, const CwChain *b);
/* The detailed label, except that the usual pairs go by their names, such as "SMOTE-Tomek". */
char *cw_chain_brief_label(const CwChain *chain);
/* For people: "SMOTE · Boosted trees"; without resampling, just the model. */
char *cw_scenario_label(const CwScenario *self);
gboolean cw_scenario_equal(const CwScenario *a, const CwScenario *b);

static inline gboolean cw_scenario_resamples(const CwScenario *self)
{
    return self->chain.n_steps > 0 && !self->score_column;
}

static inline gboolean cw_scenario_has_own_columns(const CwScenario *self)
{
    return self->extra_columns || self->lacking_columns;
}

static inline CwScenario cw_scenario_unsampled(CwScenario scenario)
{
    scenario.chain.n_steps = 0;
    return scenario;
}

typedef struct {
    const char *name;
    CwScenario scenario;
} CwPin;

typedef enum { CW_AUDIENCE_TECHNICAL, CW_AUDIENCE_EXECUTIVE, CW_N_AUDIENCES } CwAudience;

/* Indexed by CwAudience, and by a study's `language`, whose first is the program's own. */
extern const CwChoice cw_audience_choices[], cw_language_choices[];

typedef struct {
    const char *id;
    const char *title; /* NULL: the headline that states the finding */
    gboolean dropped;
    const char *notes; /* NULL: those that follow the results */
    /* Digests of the slide's numbers when the user wrote each; or NULL. */
    const char *title_basis, *notes_basis;
    const char *figure; /* the recipe of one that the user added; or NULL */
} CwSlideChoice;

typedef struct {
    CwSource *source;
    CwSource *test_source; /* or NULL */
    CwReadOptions reading;
    CwFormulas formulas;
    CwRoles roles;

    CwScale scale;
    guint folds, repeats;
    guint64 seed;
    const char *split; /* with an order: the first date or number that is judged; or NULL */
    double gap;        /* and how far before that the training rows end */
    CwScenario scenario;
    CwTerms terms;

    const char *by; /* the columns whose segments are shown: a list, as in list.h */

    CwAxesChoice axes; /* of the scatter */
    CwExtent zoom;

    GArray *pins;        /* of CwPin */
    GArray *grid_chains; /* of CwChain: with `grid_models`, what is compared. Empty: the default */
    GArray *grid_models; /* of CwMethod */
    gboolean grid_run;   /* the grid takes part in the comparison */
    const char *rank_by; /* a metric's id; NULL: cost if set, else average precision */

    const char *title; /* of the deck, or NULL */
    CwAudience audience;
    guint language;
    /* Of CwSlideChoice, in the user's order; empty: the whole story. */
    GArray *slides, *executive_slides;

    gboolean was_saved;   /* it came from a study's file, and not from a table */
    gboolean had_xgboost; /* that file was saved when XGBoost grew the trees */
} CwStudy;

static inline GArray *cw_study_slides(const CwStudy *self, CwAudience audience)
{
    return audience == CW_AUDIENCE_EXECUTIVE ? self->executive_slides : self->slides;
}

/* With the command line's defaults. */
CwStudy *cw_study_new(const CwSource *source);
/* A copy to change before sharing it. Its pins, grid and slides are its own. */
CwStudy *cw_study_copy(const CwStudy *self);
gboolean cw_study_equal(const CwStudy *a, const CwStudy *b);
/* Names the sheet, the target and the positive class that are in force in its `dataset`, so that
 * they no longer rest on a guess. */
void cw_study_name_guesses(CwStudy *self, const CwDataset *dataset);
CW_DECLARE_SHARED(CwStudy, cw_study)
