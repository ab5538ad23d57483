#include "report/help/terms.h"

#include "engine/learners/learner.h"
#include "engine/samplers/chain.h"

#include "engine/base/i18n.h"
#include <string.h>

/* clang-format off */
static const CwTerm terms[] = {
    /* Metrics, under their own ids */
    {"cost", N_("Cost"),
        N_("What the misses, the false alarms and acting on the flags cost together.")},
    {"recall", N_("Recall"),
        N_("The share of the positives that are caught."),
        N_("sensitivity, true positive rate, TPR")},
    {"precision", N_("Precision"),
        N_("The share of the flagged rows that are positives."),
        N_("positive predictive value, PPV")},
    {"specificity", N_("Specificity"),
        N_("The share of the negatives that are left alone."),
        N_("true negative rate, TNR")},
    {"f1", N_("F1"),
        N_("Precision and recall in one figure, pulled towards the worse of them.")},
    {"fbeta", N_("F-beta"),
        N_("Like F1, with recall counting beta times as much as precision.")},
    {"mcc", N_("MCC"),
        N_("How well the predictions agree with the truth: 1 is perfect and 0 is chance."),
        N_("Matthews correlation coefficient")},
    {"accuracy", N_("Accuracy"),
        N_("The share of all rows that are got right. It flatters when one class is rare.")},
    {"balanced_accuracy", N_("Balanced accuracy"),
        N_("Accuracy as if the classes were equally large.")},
    {"g_mean", N_("G-mean"),
        N_("The geometric mean of each class’s recall, which is 0 if any class is never found.")},
    {"lift", N_("Lift"),
        N_("How many times likelier a flagged row is to be a positive than a row picked at random.")},
    {"flagged_share", N_("Share flagged"),
        N_("The share of all rows that are flagged.")},
    {"npv", N_("Negative predictive value"),
        N_("The share of the passed rows that are negatives.")},
    {"lr_positive", N_("Positive likelihood ratio"),
        N_("What a flag multiplies the odds of a positive by.")},
    {"lr_negative", N_("Negative likelihood ratio"),
        N_("What passing multiplies the odds of a positive by.")},
    {"roc_auc", N_("ROC AUC"),
        N_("The chance that a positive scores higher than a negative: 0.5 is guessing. It does not depend on the threshold."),
        N_("area under the ROC curve, AUROC, c-statistic")},
    {"average_precision", N_("PR AUC"),
        N_("Precision, averaged over every level of recall. Guessing gives the share of positives. It does not depend on the threshold."),
        N_("average precision, AP, AUPRC")},
    {"brier", N_("Brier score"),
        N_("The mean squared gap between the probability given and what happened. Lower is better.")},

    /* Other measures */
    {"bad-rate", N_("Bad rate"),
        N_("The share of the approved loans that go bad.")},
    {"approval-rate", N_("Approval rate"),
        N_("The share of all applications that are not flagged.")},
    {"fpr", N_("False positive rate"),
        N_("The share of the negatives that are flagged."),
        N_("false-alarm rate, FPR")},
    {"gini", N_("Gini"),
        N_("Twice the ROC AUC, less 1: 0 is guessing and 1 is perfect.")},
    {"ks", N_("KS"),
        N_("The widest gap between the cumulative shares of the two classes, along the scores."),
        N_("Kolmogorov–Smirnov statistic")},
    {"macro", N_("Macro average"),
        N_("The mean over the classes, in which each counts alike whatever its size.")},
    {"tp", N_("Caught (TP)"),
        N_("A positive that is flagged."),
        N_("true positive")},
    {"fn", N_("Missed (FN)"),
        N_("A positive that is not flagged."),
        N_("false negative, type II error")},
    {"fp", N_("False alarms (FP)"),
        N_("Negatives that are flagged."),
        N_("false positive, type I error")},
    {"tn", N_("Left alone (TN)"),
        N_("A negative that is not flagged."),
        N_("true negative")},
    {"matrix", N_("Confusion matrix"),
        N_("The rows, counted by their actual and their predicted class.")},

    /* The table */
    {"target", N_("Target"),
        N_("The column that holds the class to predict."),
        N_("outcome, label")},
    {"feature", N_("Feature"),
        N_("A column that models learn from."),
        N_("predictor")},
    {"positive", N_("Positive class"),
        N_("The class that you want to find, such as fraud. It is usually the minority class, and the rest are the negatives.")},
    {"prevalence", N_("Prevalence"),
        /* xgettext:no-c-format */ N_("The share of the rows that are positives. Set it, such as to 0.5%, if it will differ in use from your table’s."),
        N_("base rate")},
    {"leak", N_("Leak"),
        N_("A column that is known only after the outcome, or is worked out from it. It makes a model look better than it will be in use."),
        N_("target leakage")},

    /* Resampling */
    {"resampling", N_("Resampling"),
        N_("Adding minority rows (oversampling) or removing majority rows (undersampling) before training. The rows that are evaluated are never resampled.")},
    {"synthetic", N_("Synthetic"),
        N_("A row that a sampler generated. It is trained on, and never evaluated.")},
    {"map", N_("Neighbour map"),
        N_("A flat picture of the table, on which rows that are alike lie close together."),
        N_("UMAP")},
    {"clusters", N_("Clusters"),
        N_("Dense parts of the scatter, each labelled with what sets its rows apart.")},

    /* Models and validation */
    {"scenario", N_("Scenario"),
        N_("One way to get scores: a model, with any resampling before it."),
        N_("pipeline")},
    {"weights", N_("Class weights"),
        N_("Making each minority row count for more in training, in place of resampling."),
        N_("cost-sensitive learning")},
    {"calibration", N_("Calibration"),
        /* xgettext:no-c-format */ N_("How well scores can be read as probabilities: of the rows that score 20%, one in five should be a positive.")},
    {"external", N_("External scores"),
        N_("A column of scores from a model that was trained elsewhere. It is evaluated like any model here.")},
    {"folds", N_("Cross-validation"),
        N_("The rows are split into parts, called folds, and each is scored by a model trained on the others."),
        N_("k-fold, out-of-fold scores")},
    {"repeats", N_("Repeats"),
        N_("Splits the rows this many times over, and averages the results.")},
    {"group", N_("Group by"),
        N_("Rows that share a value in this column, such as one patient’s, stay in one fold."),
        N_("grouped cross-validation")},
    {"out-of-time", N_("Out-of-time test"),
        /* xgettext:no-c-format */ N_("Trains on the earliest 75% of the rows by a date or number, and tests on the rest."),
        N_("OOT, backtest")},
    {"test-table", N_("Test table"),
        N_("Trains on the whole open table, and tests on another table with the same columns."),
        N_("holdout set")},
    {"scaling", N_("Scaling"),
        N_("How numeric columns are put on one scale, for distances and for the model.")},
    {"seed", N_("Seed"),
        N_("The same seed gives the same folds and the same synthetic rows.")},
    {"interval", /* xgettext:no-c-format */ N_("95% interval"),
        N_("The range in which the true value probably lies, given how many rows there are."),
        N_("confidence interval, bootstrap")},
    {"band", /* xgettext:no-c-format */ N_("95% band"),
        N_("The range in which the true curve probably lies at each point.")},
    {"tie", N_("Not significantly different"),
        N_("The gap between two scenarios on the same rows is small enough to be chance."),
        N_("statistical tie")},
    {"proven", N_("Proven gain"),
        /* xgettext:no-c-format */ N_("A saving whose whole 95% interval lies above zero.")},

    /* Decisions */
    {"threshold", N_("Threshold"),
        N_("A row is flagged from this value up. Lowering it catches more positives, and raises more false alarms."),
        N_("cut-off")},
    {"youden", N_("Youden’s index"),
        N_("Recall plus specificity, less 1. The threshold that maximises it weighs both classes alike.")},
    {"new-rows", N_("Expected on new rows"),
        N_("The result when each fold uses a threshold that was chosen on the other folds, and so without hindsight."),
        N_("cross-fitting")},
    {"these-rows", N_("On these rows"),
        N_("The result of this very threshold on the rows that it was chosen on, which flatters a little.")},
    {"baseline", N_("Baseline"),
        N_("What the saving is measured against: the column that holds today’s decision, or flagging nobody or everybody.")},
    {"expected-value", N_("Expected value"),
        N_("What acting on a row is expected to gain, after its cost. Ranked by it, a large stake comes before a small one that is a little likelier.")},
    {"success-rate", N_("Success rate"),
        N_("The share of a loss that acting prevents. The table cannot know this, so it is your assumption.")},
    {"capacity", N_("Capacity"),
        N_("The most flags that you can act on, so only the best are flagged. You can also drag it on the figure of the net gain.")},
    {"break-even", N_("Break-even"),
        N_("Where two choices cost the same.")},
    {"net-benefit", N_("Net benefit"),
        N_("The positives caught, less the false alarms weighed by the odds at which you would act."),
        N_("decision curve analysis")},

    /* Reasons and later use */
    {"shap", N_("Reasons"),
        N_("How far each column moves a row’s score from the average. They describe the model, and are not causes."),
        N_("SHAP values, Shapley values")},
    {"dependence", N_("Partial dependence"),
        N_("The model’s mean probability when one column is changed and all else stays the same.")},
    {"segments", N_("Segments"),
        N_("The results for each part of a column, which show where the model misses more or flags more."),
        N_("subgroups, fairness")},
    {"drift", N_("Drift"),
        N_("How far new rows differ from those that the model was trained on. A PSI above 0.25 is usually called large."),
        N_("population stability index, PSI")},
};
/* clang-format on */

const char *cw_term_meaning(const char *id)
{
    for (gsize i = 0; i < G_N_ELEMENTS(terms); i++)
        if (g_str_equal(terms[i].id, id))
            return _(terms[i].meaning);
    g_return_val_if_reached("");
}

static gboolean holds_as_words(const char *text, const char *name)
{
    for (const char *at = text; (at = strstr(at, name)); at++)
        if ((at == text || !g_ascii_isalnum(at[-1])) && !g_ascii_isalnum(at[strlen(name)]))
            return TRUE;
    return FALSE;
}

const CwTerm *cw_term_in(const char *text)
{
    const CwTerm *found = NULL;
    for (const CwTerm *term = terms; term < terms + G_N_ELEMENTS(terms); term++)
        if (holds_as_words(text, _(term->name)) &&
            (!found || strlen(_(term->name)) > strlen(_(found->name))))
            found = term;
    return found;
}

char *cw_term_explain(const CwTerm *term)
{
    return g_strdup_printf(C_("term", "%s: %s"), _(term->name), _(term->meaning));
}

static void add_methods(GArray *entries, const CwMethodInfo *const *methods)
{
    for (; *methods; methods++)
        g_array_append_vals(
            entries, &(CwTerm){(*methods)->id, _((*methods)->label), _((*methods)->help)}, 1);
}

static int compare_names(gconstpointer first, gconstpointer second)
{
    g_autofree char *a = g_utf8_casefold(((const CwTerm *)first)->name, -1),
                    *b = g_utf8_casefold(((const CwTerm *)second)->name, -1);
    return g_utf8_collate(a, b);
}

GArray *cw_glossary_new(void)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(CwTerm));
    for (const CwTerm *term = terms; term < terms + G_N_ELEMENTS(terms); term++)
        g_array_append_vals(entries,
                            &(CwTerm){term->id, _(term->name), _(term->meaning),
                                      term->synonyms ? _(term->synonyms) : NULL},
                            1);
    add_methods(entries, cw_samplers());
    add_methods(entries, cw_learners());
    g_array_sort(entries, compare_names);
    return entries;
}

int cw_glossary_match(const CwTerm *entry, const char *search)
{
    /* The id lets the English word find its translation. */
    g_autofree char *known_as = g_strjoin(" ", entry->name, entry->id, entry->synonyms, NULL);
    g_autofree char *names = g_utf8_casefold(known_as, -1),
                    *meaning = g_utf8_casefold(entry->meaning, -1),
                    *wanted = g_utf8_casefold(search, -1);
    g_auto(GStrv) words = g_strsplit(g_strstrip(wanted), " ", -1);
    int fit = g_str_has_prefix(names, wanted) ? 3 : 2;
    for (char **word = words; *word; word++)
        if (!strstr(names, *word))
            fit = MIN(fit, strstr(meaning, *word) != NULL);
    return fit;
}
