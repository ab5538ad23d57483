/* What a generator learnt from one class, for the window to draw. */
#pragma once

#include <glib.h>

/* Features are numbered with the schema's numeric ones first, then its categorical ones. */
typedef struct {
    guint from, to;  /* `to` is drawn given `from` */
    double strength; /* what `from` adds to the knowledge of `to`, from 0 to 1 like a correlation */
} CwEdge;

/* Mean cross-entropies over a stretch of training. In balance, both are near ln 2. */
typedef struct {
    guint round; /* at the end of the stretch */
    double generator, discriminator;
} CwLoss;

typedef struct {
    guint step, label;
    GArray *edges;  /* of a Bayesian network: CwEdge, acyclic, the strongest first; else NULL */
    GArray *losses; /* of a GAN: CwLoss; else NULL */
} CwLearnt;
