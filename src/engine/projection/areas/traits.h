/* What sets some rows apart from the others, as up to three conditions that a person can say. */
#pragma once

#include "engine/table/frame.h"

#define CW_MOST_TRAITS 3

typedef enum {
    CW_TRAIT_IS, /* a category's code, or a number */
    CW_TRAIT_BELOW,
    CW_TRAIT_AT_LEAST,
    CW_TRAIT_BETWEEN, /* at least `value`, and below `limit` */
    CW_TRAIT_MISSING,
} CwTraitKind;

typedef struct {
    CwTraitKind kind;
    guint feature;
    double value, limit;
} CwTrait;

typedef struct {
    guint count; /* 0 if nothing simple sets them apart */
    CwTrait each[CW_MOST_TRAITS];
    double fit; /* the F1 with which all of them together pick the rows out */
} CwTraits;

/* Some rows of a frame, with each feature cut into parts at round numbers. */
typedef struct CwTraitFinder CwTraitFinder;

/* How many rows it takes in a few milliseconds. */
gsize cw_trait_finder_room(const CwSchema *schema);
CwTraitFinder *cw_trait_finder_new(const CwFrame *frame, const guint32 *rows, gsize count);
void cw_trait_finder_free(CwTraitFinder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwTraitFinder, cw_trait_finder_free)

/* `inside` has a flag for each of its rows. In the table there are `odds` other rows to each such
 * one. The conditions are chosen greedily, each only if it improves the fit. */
CwTraits cw_trait_finder_find(const CwTraitFinder *self, const guint8 *inside, double odds);
