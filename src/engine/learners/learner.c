#include "engine/learners/learner.h"

#include "engine/base/i18n.h"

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
        &cw_learner_logistic.info, &cw_learner_naive_bayes.info, &cw_learner_knn.info,
        &cw_learner_tree.info,     &cw_learner_forest.info,      &cw_learner_balanced_forest.info,
        &cw_learner_boosting.info, &cw_learner_auto.info,        NULL,
    };
    return learners;
}

void cw_normalise_shares(double *shares, guint n_classes)
{
    double sum = 0;
    for (guint class = 0; class < n_classes; class ++)
        sum += shares[class];
    for (guint class = 0; class < n_classes; class ++)
        shares[class] = sum > 0 ? shares[class] / sum : 1.0 / n_classes;
}

void cw_normalise_logs(double *logs, guint n_classes)
{
    double largest = -INFINITY;
    for (guint class = 0; class < n_classes; class ++)
        largest = MAX(largest, logs[class]);
    for (guint class = 0; class < n_classes; class ++)
        logs[class] = exp(logs[class] - largest);
    cw_normalise_shares(logs, n_classes);
}
