/* SMOTE (Chawla, Bowyer, Hall and Kegelmeyer 2002), with the category vote of its SMOTE-NC. */
#include "engine/samplers/interpolate.h"

#include "engine/base/i18n.h"

const CwSampler cw_sampler_smote = {
    {
        "smote",
        N_("SMOTE"),
        N_("Makes new rare rows on the line between a rare row and one of its rare neighbours."),
        N_("It ignores the common rows, so new rows can land among them."),
        {&cw_param_smote_k, &cw_param_ratio, &cw_param_counts},
    },
    .grow = cw_interpolate_evenly,
};
