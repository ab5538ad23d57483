/* One feature of a Bayesian network given its parents: a table of probabilities for its state, and
 * a linear Gaussian for its score. Each of the two uses only the parents that repay their cost. */
#pragma once

#include "engine/samplers/generators/coding.h"

#define CW_MAX_PARENTS 6

typedef struct {
    guint count;
    guint features[CW_MAX_PARENTS];
} CwParents;

/* What nodes are fitted on. */
typedef struct {
    const CwCoding *coding;
    double price; /* of one parameter, in log likelihood */
    guint width;  /* the coding's columns, and then the size of each feature's score */
    double *means;
    double *products; /* of the centred columns; the lower triangle */
    guint8 *contexts; /* feature by feature, per row */
} CwStatistics;

/* With a `penalty` of 1, scores are the Bayesian information criterion. */
gboolean cw_statistics_init(CwStatistics *self, const CwCoding *coding, double penalty, CwJob *job,
                            GError **error);
void cw_statistics_clear(CwStatistics *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwStatistics, cw_statistics_clear)

typedef struct {
    double likelihood; /* its logarithm, but for a constant that the parents do not change */
    double penalised;
} CwNodeScore;

CwNodeScore cw_node_score(const CwStatistics *statistics, guint feature, const CwParents *parents);

typedef struct CwNode CwNode;

CwNode *cw_node_new(const CwStatistics *statistics, guint feature, const CwParents *parents);
void cw_node_free(CwNode *self);

/* A row being drawn. */
typedef struct {
    double *cells;    /* in the statistics' columns; zeroed at first */
    guint8 *contexts; /* per feature */
    double *numbers;
    guint32 *codes;
    CwRandom random;
} CwDraw;

/* Draws the node's cell. Its parents must have been drawn. */
void cw_node_draw(const CwNode *self, CwDraw *draw);
