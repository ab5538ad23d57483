/* What the models share in splitting a score among a row's features. Features are counted with the
 * numeric ones first. */
#pragma once

#include "engine/learners/learner.h"

/* Makes effects add up to `total`: by one factor if a modest positive one will do, and else by
 * moving each in proportion to its size. */
void cw_effects_fit(double *effects, gsize count, double total);

/* For a model whose classes' outputs are logarithms of their probabilities, but for a constant.
 * `parts` has n_classes per feature: what it adds to `base_logs`. Fills the features' effects on
 * the probability of `class`. With two classes they are those on the log-odds, times one factor. */
void cw_effects_from_logs(const double *base_logs, const double *parts, gsize n_features,
                          guint n_classes, guint class, double *effects);

/* For any model: Shapley values, estimated by turning each row of `background` into the row that is
 * explained, one feature at a time in a seeded order (Štrumbelj and Kononenko 2014). */
gboolean cw_effects_sample(const CwModelForm *form, gconstpointer model, const CwFrame *background,
                           const CwExplaining *task, GError **error);

/* At most `most` rows, evenly spread. */
CwFrame *cw_frame_spread_sample(const CwFrame *frame, gsize most, GError **error);
