/* SMOTE (Chawla, Bowyer, Hall and Kegelmeyer 2002), with the category vote of its SMOTE-NC. */
#include "engine/samplers/interpolate.h"

#include "engine/base/i18n.h"

const CwSampler cw_sampler_smote = {
    {
        "smote",
        N_("SMOTE"),
        N_("Generates synthetic rows on the line between a minority row and one of its minority neighbours."),
        N_("It ignores the majority rows, so synthetic rows can land among them."),
        {&cw_param_smote_k, &cw_param_ratio, &cw_param_counts},
    },
    .grow = cw_interpolate_evenly,
};
