#include "engine/learners/learner.h"

#include <glib/gi18n.h>

const CwParam cw_param_weights = {
    .id = "weights",
    .label = N_("Weights"),
    .help = N_(
        "Makes a rare row count for more in training: as much as balances the classes, or as much as its mistake costs."),
    .type = CW_PARAM_CHOICE,
    .choices =
        (const CwChoice[]){
            {"none", N_("None")}, {"balanced", N_("Balanced")}, {"cost", N_("By cost")}, {NULL}},
};

const CwParam cw_param_calibrate = {
    .id = "calibrate",
    .label = N_("Calibration"),
    .help =
        N_("Turns scores back into honest probabilities, which resampling and weights inflate."),
    .type = CW_PARAM_CHOICE,
    .choices = (const CwChoice[]){{"none", N_("None")},
                                  {"prior", N_("Class shares")},
                                  {"platt", N_("Platt")},
                                  {"isotonic", N_("Isotonic")},
                                  {NULL}},
};

const CwMethodInfo *const *cw_learners(void)
{
    static const CwMethodInfo *const learners[] = {
        &cw_learner_logistic.info,
        &cw_learner_naive_bayes.info,
        &cw_learner_knn.info,
        &cw_learner_tree.info,
        &cw_learner_forest.info,
        &cw_learner_boosting.info,
        NULL,
    };
    return learners;
}

void cw_training_weights(const CwTraining *self, double evidence, double *weights)
{
    guint n_classes = self->frame->schema->n_classes, heaviest = 0;
    const double *given = self->class_weights;
    gsize counts[CW_MAX_CLASSES], largest = 0;
    cw_frame_count_classes(self->frame, counts);
    for (guint class = 0; class < n_classes; class ++) {
        largest = MAX(largest, counts[class]);
        if (counts[class] * given[class] > counts[heaviest] * given[heaviest])
            heaviest = class;
    }
    double others = 0, wanted = MIN(evidence, self->frame->n_rows - largest);
    for (guint class = 0; class < n_classes; class ++)
        others += class == heaviest ? 0 : counts[class] * given[class];
    for (guint class = 0; class < n_classes; class ++)
        weights[class] = given[class] * (others < wanted ? wanted / others : 1);
}

void cw_normalise_shares(double *shares, guint n_classes)
{
    double sum = 0;
    for (guint class = 0; class < n_classes; class ++)
        sum += shares[class];
    for (guint class = 0; class < n_classes; class ++)
        shares[class] = sum > 0 ? shares[class] / sum : 1.0 / n_classes;
}
