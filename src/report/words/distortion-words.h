/* What resampling did to the table, in sentences. Plain, translated text. */
#pragma once

#include "engine/samplers/distortion.h"

/* The class whose number of rows changed by the largest factor. */
guint cw_most_changed_class(const CwSample *sample, guint step);
guint cw_most_changed_feature(const CwDistortion *distortion, guint label);
/* Where the made rows landed, how many rows were lost, and how faithful a generator was. */
char *cw_distortion_text(const CwDistortion *distortion, const CwSample *sample, guint label);
/* How like the real rows a generator's are, given the share of their `variance` that is left with
 * them; and whether they copy. */
const char *cw_likeness_sentence(const CwFidelity *fidelity, double variance);
char *cw_copying_sentence(const CwFidelity *fidelity);
/* Both together; NULL unless a generator made rows of the class. */
char *cw_generator_verdict(const CwDistortion *distortion, const CwSample *sample, guint label);
/* "Variance −5%", or for a category how far its shares moved. */
char *cw_change_text(const CwFeatureChange *feature, guint label);
