/* A scenario's scores on rows that it never saw: the slow stage, done once for any terms. */
#pragma once

#include "engine/learners/blend/blend.h"
#include "engine/study/cache.h"
#include "engine/study/study.h"
#include "engine/validation/curves.h"
#include "engine/validation/fitted.h"

typedef enum {
    CW_VALIDATION_FOLDS,
    CW_VALIDATION_ORDER, /* trained on the earliest rows, judged on the rest as one fold */
    CW_VALIDATION_TEST,  /* judged on the test table, as one fold */
} CwValidation;

typedef struct {
    double *scores;                   /* n_rows × n_columns */
    guint16 *fold_of;                 /* per judged row, from 0 */
    double corrections[CW_MAX_FOLDS]; /* see cw_pipeline_correction() */
} CwRepeat;

/* Rows that were split by their order. */
typedef struct {
    gsize rows;
    double from, to; /* dates or numbers */
} CwSpan;

typedef struct {
    const char *name; /* the dataset's own string */
    guint column;     /* in the table */
    double share;     /* of the scores' movement when one column at a time is shuffled */
} CwImportance;

struct CwScores {
    CwScenario scenario;
    CwDataset *dataset;
    CwValidation validation;
    guint64 seed;
    GStrv classes; /* the dataset's own */
    guint n_classes;
    guint n_columns; /* of scores: 1, the positive class's, with two classes; else one per class */

    /* The judged rows, in the table's order. */
    gsize n_rows;
    CwTable *table;      /* where they come from: the dataset's table, or the test table */
    guint32 *table_rows; /* their rows in `table` */
    guint32 *frame_rows; /* their rows in the dataset's frame; NULL for a test table */
    guint8 *labels;
    guint32 *groups; /* below `n_groups`; NULL without groups */
    gsize n_groups;
    gsize class_counts[CW_MAX_CLASSES];

    CwSpan trained, judged; /* with CW_VALIDATION_ORDER */

    guint n_repeats, n_folds;
    CwRepeat *repeats; /* figures are averaged over all; curves and rows show the first */
    CwCurves *curves;  /* by score, at flat costs */
    /* With held-out rows of two classes: folds within the training rows, on which a rule chooses
     * its threshold. Only its rows, repeats and curves are filled in. */
    CwScores *inner;

    /* NULL for outside scores, and if the models are too large. They may be far larger for the
     * study's own scenario than for one that is only compared. */
    CwFitted *fitted;
    gboolean was_own;

    gboolean are_probabilities; /* outside scores may not be */
    guint n_bins;               /* two classes only */
    CwCalibrationBin bins[CW_MAX_CALIBRATION_BINS];
    GArray *importance;         /* of CwImportance, the largest first; empty for outside scores */
    double blend[CW_N_MEMBERS]; /* the members' shares, averaged over the first repeat's folds */
    GArray *drift;              /* of CwDrift, from the training rows to a test table; or NULL */
    gboolean are_frozen;        /* the model came with its threshold, and no rule chooses another */
    double frozen_threshold;
    GPtrArray *warnings; /* of the folds, samplers and scores; the dataset has its own */
};

/* Judges `scenario` under the study's table, roles and validation. With many classes, a scenario's
 * score column stands for the set of columns that are named after the classes. */
CwScores *cw_study_scores(const CwStudy *study, const CwScenario *scenario, CwCache *cache,
                          CwJob *job, GError **error);
CW_DECLARE_SHARED(CwScores, cw_scores)

/* Judges a model that is fitted already on a test `table`, which cw_study_read() has read for
 * `dataset`. That may be an outline. They are not shared yet. */
CwScores *cw_scores_new_for_model(const CwStudy *study, const CwDataset *dataset,
                                  const CwPipeline *model, const CwTable *table, CwJob *job,
                                  GError **error);

/* Equal whenever cw_study_scores() would give the same. It holds the costs only if the model's
 * weights use them, and never the threshold or the prevalence. */
char *cw_study_scores_key(const CwStudy *study, const CwScenario *scenario);

static inline gboolean cw_scores_are_binary(const CwScores *self)
{
    return self->n_columns == 1;
}

static inline gboolean cw_scores_are_blended(const CwScores *self)
{
    return !self->scenario.score_column &&
           cw_learner_of(&self->scenario.model)->form == &cw_form_blend;
}

/* A column of the dataset's table, as the judged rows' table has it; or NULL. */
const CwColumn *cw_scores_column(const CwScores *self, guint column, GError **error);

/* Two classes: a judged row's score as a probability. */
double cw_scores_chance(const CwScores *self, guint repeat, gsize row);

/* The curve by score: column 0 with two classes, else that class against the rest. */
static inline const CwCurve *cw_scores_curve(const CwScores *self, guint column)
{
    return self->curves->repeats[0].pooled[column];
}
