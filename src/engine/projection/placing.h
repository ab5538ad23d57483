/* On the map and the score axis no formula gives a row's place, so further rows take theirs from
 * rows that have one. */
#pragma once

#include "engine/projection/projection.h"
#include "engine/samplers/sample.h"

/* Puts each of `rows` among its nearest anchors, in `places` under its id. */
gboolean cw_place_among_anchors(const CwProjection *projection, const CwRows *rows,
                                double (*places)[2], CwJob *job, GError **error);
/* Fills `points` for every row of a sample of the projection's input. A synthetic row lies between
 * its parents, or where those lie far apart, beside the one that it is more like. */
gboolean cw_place_sample(const CwProjection *projection, const CwSample *sample,
                         double (*points)[2], CwJob *job, GError **error);
