/* A fitted nearest-neighbours model. Its form is that of cw_learner_knn. */
#pragma once

#include "engine/learners/learner.h"
#include "engine/neighbors/search.h"

/* Those of a set of identical rows that are of one class. */
typedef struct {
    guint32 label, rows;
    double factors; /* their sum */
} CwBloc;

typedef struct {
    CwScaler *scaler;
    GArray *marked;   /* of guint: the numeric columns in which being missing counts */
    CwSchema *schema; /* with a category for each of those: missing or not */
    CwFrame *frame;
    CwFrame *background; /* some training rows as they came, which stand for the average one */
    double *factors;     /* per row of `frame`; NULL if all are 1 */
    CwIndex *index;
    CwBloc *blocs;
    guint32 *starts; /* per row and one more, its first bloc. Only the first of twins has any */
    guint k;
    double votes[CW_MAX_CLASSES];
} CwKnn;

/* Makes the index and the blocs, once all else is filled in. */
gboolean cw_knn_index(CwKnn *self, CwJob *job, GError **error);
