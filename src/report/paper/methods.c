/* What was done, in the past tense of a methods section. */
#include "report/paper/methods.h"

#include "config.h"
#include "engine/base/list.h"
#include "engine/base/placeholders.h"
#include "engine/metrics/bootstrap.h"
#include "report/figures/decision-figures.h"
#include "report/paper/sources.h"
#include "report/words/amounts.h"
#include "report/words/blend-words.h"
#include "report/words/case-words.h"
#include "report/words/data-words.h"
#include "report/words/metric-words.h"

#include "engine/base/i18n.h"

#define MOST_NAMED 40

static void add(char **paragraph, char *sentence)
{
    *paragraph = cw_join_sentences(*paragraph, sentence);
}

static void add_to_list(GString *list, const char *item)
{
    g_string_append(list, list->len ? C_("between the items of a list", ", ") : "");
    g_string_append(list, item);
}

static const char *cite(CwMethods *self, const char *id)
{
    const CwPaper *paper = cw_paper_find(id);
    if (paper && !g_ptr_array_find(self->papers, paper, NULL))
        g_ptr_array_add(self->papers, (gpointer)paper);
    return paper ? paper->citation : NULL;
}

/* With every setting, since a reader does not know our defaults. */
static char *describe_method(CwMethods *self, const CwMethod *method)
{
    g_autoptr(GString) details = g_string_new(cite(self, method->info->id));
    gsize cited = details->len;
    for (guint i = 0; i < cw_method_info_n_params(method->info); i++) {
        g_autofree char *value = cw_method_value_text(method, i);
        if (*value)
            g_string_append_printf(details, "%s%s = %s",
                                   details->len == 0 ? "" : (details->len == cited ? "; " : ", "),
                                   method->info->params[i]->id, value);
    }
    return details->len ? cw_fill(_("{method} ({details})"), "method", _(method->info->label),
                                  "details", details->str, NULL)
                        : g_strdup(_(method->info->label));
}

static char *describe_rows(const CwDataset *dataset, const char *table)
{
    const CwSchema *schema = dataset->frame->schema;
    double rows = (double)dataset->frame->n_rows;
    g_autoptr(GString) classes = g_string_new(NULL);
    for (guint i = 0; i < schema->n_classes; i++) {
        guint class = schema->n_classes == 2 ? 1 - i : i;
        double count = (double)dataset->class_counts[class];
        g_autofree char *item = cw_fill(
            _("“{class}” in {count} ({share})"), "class", schema->classes[class], "count",
            cw_format_count(count).text, "share", cw_format_percent(count / rows).text, NULL);
        add_to_list(classes, item);
    }
    char *text =
        cw_fill(_("We analysed {count} rows of “{table}”. The outcome was “{target}”: {classes}."),
                "count", cw_format_count(rows).text, "table", table, "target",
                dataset->columns[dataset->target]->name, "classes", classes->str, NULL);
    if (schema->n_classes == 2)
        add(&text,
            cw_fill(_("The positive class was “{class}”."), "class", schema->classes[1], NULL));
    return text;
}

/* NULL if there are none. */
static char *list_columns(const CwDataset *dataset, CwRole role, guint *count)
{
    GString *list = g_string_new(NULL);
    *count = 0;
    for (guint column = 0; column < dataset->table->n_columns; column++)
        if (dataset->roles[column] == role && ++*count <= MOST_NAMED + 1)
            add_to_list(list, *count <= MOST_NAMED ? dataset->columns[column]->name : "…");
    return g_string_free(list, *count == 0);
}

static void describe_predictors(const CwDataset *dataset, char **text)
{
    const CwSchema *schema = dataset->frame->schema;
    guint count = 0;
    g_autofree char *used = list_columns(dataset, CW_ROLE_FEATURE, &count);
    add(text,
        cw_fill(
            ngettext(
                "There was {count} predictor ({numeric} numeric, {categorical} categorical): {columns}.",
                "There were {count} predictors ({numeric} numeric, {categorical} categorical): {columns}.",
                count),
            "count", cw_format_count(count).text, "numeric",
            cw_format_count(schema->n_numeric).text, "categorical",
            cw_format_count(schema->n_categorical).text, "columns", used, NULL));
    g_autofree char *unused = list_columns(dataset, CW_ROLE_IGNORED, &count);
    if (unused)
        add(text, cw_fill(_("Not used as predictors: {columns}."), "columns", unused, NULL));
}

static void describe_formulas(const char *formulas, const char *pattern, char **text)
{
    g_auto(GStrv) each = cw_list_split(formulas);
    for (char **formula = each; *formula; formula++)
        add(text, cw_fill(pattern, "formula", *formula, NULL));
}

static char *describe_data(const CwMethods *self)
{
    const CwStudy *study = self->evidence->study;
    const CwDataset *dataset = self->decision->scores->dataset;
    char *text = describe_rows(dataset, study->source->name);
    if (self->evidence->bundled)
        add(&text, g_strdup(_(self->evidence->bundled->credit)));
    describe_formulas(study->formulas.where, _("Only rows that meet “{formula}” were kept."),
                      &text);
    if (dataset->n_unlabelled > 0)
        add(&text, cw_fill(ngettext("{count} row without an outcome was set aside.",
                                    "{count} rows without an outcome were set aside.",
                                    dataset->n_unlabelled),
                           "count", cw_format_count((double)dataset->n_unlabelled).text, NULL));
    add(&text, cw_describe_set_aside(dataset));
    describe_formulas(study->formulas.derive, _("A column was derived as “{formula}”."), &text);
    if (!self->decision->scores->scenario.score_column)
        describe_predictors(dataset, &text);
    return text;
}

static const char *imputation_of(const CwMethod *model)
{
    const char *id = model->info->id;
    if (g_str_equal(id, "logistic"))
        return _(
            "Missing numbers were imputed with the training median, with an indicator of missingness for each such predictor.");
    if (g_str_equal(id, "knn"))
        return _(
            "Missing numbers were imputed with the training median, and missingness counted in the distance where it differed between the classes.");
    if (g_str_equal(id, "naive-bayes"))
        return _("The model took missing numbers as they were, by their frequency in each class.");
    return g_str_equal(id, "auto")
               ? _("Missing numbers were imputed with the training median and an indicator for linear models, and kept as a value of their own for trees.")
               : _("The trees took missing numbers as a value of their own, without imputation.");
}

static void describe_missing(const CwScores *scores, char **text)
{
    const CwFrame *frame = scores->dataset->frame;
    gsize cells = 0;
    for (gsize i = 0; i < frame->n_rows * frame->schema->n_numeric; i++)
        cells += isnan(frame->numbers[i]) != 0;
    gboolean level = FALSE;
    for (guint i = 0; i < frame->schema->n_categorical; i++)
        level |= g_strv_contains((const char *const *)frame->schema->categorical[i].levels, "");
    if (cells > 0) {
        add(text, cw_fill(ngettext("{count} numeric value was missing.",
                                   "{count} numeric values were missing.", cells),
                          "count", cw_format_count((double)cells).text, NULL));
        add(text, g_strdup(imputation_of(&scores->scenario.model)));
        if (scores->scenario.chain.n_steps > 0)
            add(text,
                g_strdup(_(
                    "Where resampling needed a distance, a missing number counted as the training median.")));
    }
    if (level)
        add(text, g_strdup(_("A missing category was a level of its own.")));
    if (cells == 0 && !level)
        add(text, g_strdup(_("No predictor had a missing value.")));
}

static char *describe_model(CwMethods *self)
{
    static const char *const scalings[] = {
        [CW_SCALE_STANDARD] =
            N_("Numeric predictors were standardised to a mean of 0 and a deviation of 1."),
        [CW_SCALE_ROBUST] = N_(
            "Numeric predictors were centred on the median and divided by the interquartile range."),
        [CW_SCALE_MINMAX] = N_("Numeric predictors were scaled to run from 0 to 1."),
        [CW_SCALE_NONE] = N_("Numeric predictors were left in their own units."),
    };
    const CwScores *scores = self->decision->scores;
    const CwScenario *scenario = &scores->scenario;
    if (scenario->score_column)
        return cw_fill(
            _("The scores in “{column}” were made elsewhere, and no model was trained here."),
            "column", scenario->score_column, NULL);
    char *text = NULL;
    describe_missing(scores, &text);
    const char *model_id = scenario->model.info->id;
    if (scenario->chain.n_steps > 0 || g_str_equal(model_id, "logistic") ||
        g_str_equal(model_id, "knn"))
        add(&text, g_strdup(_(scalings[self->evidence->study->scale])));
    for (guint i = 0; i < scenario->chain.n_steps; i++) {
        g_autofree char *step = describe_method(self, &scenario->chain.steps[i]);
        add(&text, cw_fill(i ? _("This was followed by {method}.")
                             : _("The training rows were resampled with {method}."),
                           "method", step, NULL));
    }
    if (scenario->chain.n_steps == 0)
        add(&text, g_strdup(_("The rows were not resampled.")));
    g_autofree char *model = describe_method(self, &scenario->model);
    add(&text, cw_fill(_("The model was {method}."), "method", model, NULL));
    add(&text, cw_blend_sentence(scores));
    return text;
}

static void describe_split(const CwMethods *self, char **text)
{
    const CwScores *scores = self->decision->scores;
    const CwStudy *study = self->evidence->study;
    const CwDataset *dataset = scores->dataset;
    const char *pattern =
        scores->validation == CW_VALIDATION_TEST
            ? _("Performance was measured on {count} rows of a separate table, “{table}”.")
        : scores->validation == CW_VALIDATION_ORDER
            ? _("Performance was measured out of time, on the latest {count} rows by “{column}”.")
        : scores->scenario.score_column ? _("Performance was measured on {count} rows.")
        : scores->n_repeats > 1
            ? _("Performance was estimated by stratified {folds}-fold cross-validation, repeated {repeats} times and averaged.")
            : _("Performance was estimated by stratified {folds}-fold cross-validation, from the pooled out-of-fold predictions.");
    add(text, cw_fill(pattern, "count", cw_format_count((double)scores->n_rows).text, "table",
                      study->test_source ? study->test_source->name : "", "column",
                      study->roles.order, "folds", cw_format_count(scores->n_folds).text, "repeats",
                      cw_format_count(scores->n_repeats).text, NULL));
    add(text, cw_split_sentence(scores));
    if (dataset->group >= 0)
        add(text, cw_fill(_("Rows with the same “{column}” were kept together."), "column",
                          dataset->columns[dataset->group]->name, NULL));
    if (!scores->scenario.score_column)
        add(text,
            g_strdup(_(
                "Imputation, scaling, any resampling and fitting used the training rows of each split only, so no held-out row was resampled or learnt from.")));
}

static void describe_threshold(const CwDecision *decision, char **text)
{
    if (!cw_scores_are_binary(decision->scores)) {
        add(text,
            g_strdup(
                decision->has_costs
                    ? _("Each row was given the class of least expected cost, and metrics are macro averages.")
                    : _("Each row was given its likeliest class, and metrics are macro averages.")));
        return;
    }
    g_autofree char *rule = cw_rule_label(&decision->rule);
    if (cw_decision_is_by_value(decision))
        add(text, g_strdup(_("Rows were ranked by the expected value of flagging them.")));
    add(text,
        cw_fill(
            cw_decision_is_cross_fitted(decision)
                ? _("The threshold followed the rule “{rule}”, and was chosen without the rows that it was applied to; for new rows it is {threshold}.")
                : _("The threshold was fixed at {threshold}."),
            "rule", rule, "threshold", cw_format_cut(decision, decision->threshold).text, NULL));
    add(text, cw_assumptions_sentence(decision));
    add(text, cw_capacity_sentence(decision));
    if (decision->terms.prevalence > 0)
        add(text, cw_fill(_("Results were reweighted to a prevalence of {share}."), "share",
                          cw_format_share(decision->terms.prevalence).text, NULL));
}

static char *describe_validation(CwMethods *self)
{
    const CwScores *scores = self->decision->scores;
    guint compared = self->evidence->comparison->n_standings;
    gboolean by_delong = cw_scores_are_binary(scores) && !scores->groups;
    char *text = NULL;
    describe_split(self, &text);
    describe_threshold(self->decision, &text);
    add(&text,
        cw_fill(
            by_delong
                /* xgettext:no-c-format */
                ? _("The 95% confidence intervals are DeLong’s for the ROC AUC ({delong}), and otherwise from {draws} draws of a Bayesian bootstrap ({bootstrap}).")
                /* xgettext:no-c-format */
                : _("The 95% confidence intervals are from {draws} draws of a Bayesian bootstrap ({bootstrap})."),
            "delong", by_delong ? cite(self, "delong") : "", "draws",
            cw_format_count(CW_DRAWS).text, "bootstrap", cite(self, "bootstrap"), NULL));
    if (scores->groups)
        add(&text,
            g_strdup(_("The rows of one group, and copies of one row, were drawn as a unit.")));
    if (compared > 1)
        add(&text,
            cw_fill(
                _("In all, {count} scenarios were compared on the same rows, by paired draws and allowing for multiple comparisons."),
                "count", cw_format_count(compared).text, NULL));
    g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, scores->seed);
    add(&text, cw_fill(_("The analysis used Counterweight {version}, with the random seed {seed}."),
                       "version", CW_VERSION, "seed", seed, NULL));
    return text;
}

GStrv cw_methods_paragraphs(CwMethods *self)
{
    GStrv paragraphs = g_new0(char *, 4);
    paragraphs[0] = describe_data(self);
    paragraphs[1] = describe_model(self);
    paragraphs[2] = describe_validation(self);
    return paragraphs;
}
