/* Private to the search: what an index holds, and the neighbours one query has found so far. */
#pragma once

#include "engine/neighbors/search.h"

/* The distinct rows that a tree or a scan offers to a query. */
typedef struct {
    CwDistance *distance;
    CwRows rows;
    CwTwins twins;
    double sign; /* −1 to find the farthest rows, which are the nearest by negated distance */
} CwTargets;

static inline CwPoint cw_targets_point(const CwTargets *self, gsize distinct)
{
    return cw_rows_at(&self->rows, self->twins.first[distinct]);
}

typedef struct {
    CwPoint point;
    CwNeighbor limit;  /* what a row must precede to get in */
    CwNeighbor *found; /* in order; NULL to count only */
    guint k, count;
    guint32 skipped_row;
    gboolean skip_twins;
    CwVisitFunc visit; /* if set, rows go to it instead, and the list never fills */
    gpointer data;
    gsize query;
} CwShortlist;

static inline gboolean cw_shortlist_is_done(const CwShortlist *self)
{
    return !self->found && !self->visit && self->count == self->k;
}

/* `neighbor` must precede the limit. */
static inline void cw_shortlist_insert(CwShortlist *self, CwNeighbor neighbor)
{
    if (self->visit) {
        self->visit(self->query, neighbor, self->data);
        return;
    }
    self->count += self->count < self->k;
    if (self->found) {
        guint place = self->count - 1;
        for (; place > 0 && cw_neighbor_precedes(neighbor, self->found[place - 1]); place--)
            self->found[place] = self->found[place - 1];
        self->found[place] = neighbor;
    }
    if (self->count == self->k)
        self->limit = self->found ? self->found[self->k - 1] : (CwNeighbor){-INFINITY, 0};
}

/* Measures a distinct row exactly, and lets it and its twins in if they precede the limit. */
static inline void cw_shortlist_measure(CwShortlist *self, const CwTargets *targets, gsize distinct)
{
    double distance = targets->sign * cw_distance_between(targets->distance, self->point,
                                                          cw_targets_point(targets, distinct));
    if (distance > self->limit.distance)
        return;
    guint32 position = targets->twins.first[distinct];
    while (position != CW_NO_ROW) {
        CwNeighbor neighbor = {distance, cw_rows_id(&targets->rows, position)};
        if (!cw_neighbor_precedes(neighbor, self->limit))
            return;
        if (neighbor.row != self->skipped_row)
            cw_shortlist_insert(self, neighbor);
        position = self->skip_twins ? CW_NO_ROW : targets->twins.next[position];
    }
}
