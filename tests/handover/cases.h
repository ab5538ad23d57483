/* Seeded tables of loans with awkward names and cells, and studies of them. */
#pragma once

#include "engine/handover/file/model-file.h"
#include "engine/handover/predict.h"

typedef struct {
    guint n_rows;
    guint64 seed;
    gboolean three_classes;
    gboolean later;     /* a month later, and with a category that the others lack */
    double x_shift;     /* in deviations */
    gboolean in_cents;  /* the amounts */
    gboolean unrelated; /* the label to the features */
} CwLoans;

/* The columns ref, day, amount, select, x, `job"; --`, rule and label. */
char *cw_loans_text(CwLoans loans);
CwSource *cw_loans(CwLoans loans);

/* Enough to train on. The blend grows over a thousand trees, so it gets fewer. */
static inline guint cw_rows_to_train(const char *options)
{
    return g_str_has_prefix(options, "model=auto") ? 90 : 280;
}

/* `options` are lines of NAME=VALUE. It has two folds, and its target is `label`. */
CwStudy *cw_loans_study(const CwSource *source, const char *options);
/* Frozen, saved and opened again. */
CwFrozen *cw_study_through_file(const CwStudy *study, CwCache *cache);
CwPrediction *cw_score_source(const CwFrozen *frozen, const CwSource *source);
