/* With no options noise is never a gain, and each warning's remedies do what they say. */
#include "engine/decision/intervals.h"
#include "engine/handover/predict.h"
#include "engine/learners/learner.h"
#include "engine/study/remedy.h"
#include "engine/study/resampled-rows.h"
#include "engine/study/stages.h"
#include "support/noise.h"
#include "support/support.h"
#include "support/tables.h"

#include <string.h>

/* The nearest neighbour learns by heart whatever it is allowed to. */
static CwStudy *study_of(const char *text)
{
    g_autoptr(CwSource) source = cw_test_source(text);
    CwStudy *study = cw_study_new(source);
    g_assert_true(cw_method_parse(&study->scenario.model, cw_learners(), "knn:k=1", NULL));
    study->terms.cost_fn = 9;
    return study;
}

static CwDecision *decide(const CwStudy *study)
{
    g_autoptr(GError) error = NULL;
    CwDecision *decision = cw_study_decision(study, &study->scenario, NULL, NULL, &error);
    g_assert_no_error(error);
    return decision;
}

static double area(const CwStudy *study)
{
    g_autoptr(CwDecision) decision = decide(study);
    return decision->expected.metrics[CW_METRIC_ROC_AUC];
}

static gboolean is_proven(const CwStudy *study)
{
    g_autoptr(CwDecision) decision = decide(study);
    g_autoptr(CwIntervals) intervals = cw_intervals_new(decision, NULL, NULL);
    return intervals->proven;
}

/* All of them, or the one that allows no verdict. */
static GPtrArray *warnings_of(const CwStudy *study)
{
    GPtrArray *warnings = cw_warnings_new();
    g_autoptr(CwDataset) dataset = cw_study_dataset(study, NULL, NULL, NULL);
    cw_dataset_warn(dataset, study->scenario.score_column != NULL, warnings);
    g_autoptr(GError) error = NULL;
    g_autoptr(CwDecision) decision = cw_study_decision(study, &study->scenario, NULL, NULL, &error);
    if (decision)
        cw_decision_warn_with_scores(decision, warnings);
    else if (cw_error_warning(error))
        cw_warnings_add(warnings, cw_error_warning(error));
    return warnings;
}

static const CwWarning *find_kind(const GPtrArray *warnings, CwWarningKind kind)
{
    for (guint i = 0; i < warnings->len; i++)
        if (((const CwWarning *)warnings->pdata[i])->kind == kind)
            return warnings->pdata[i];
    return NULL;
}

/* The study after the first remedy of a warning that it has, which must then be gone. */
static CwStudy *answer(const CwStudy *study, CwWarningKind kind)
{
    g_autoptr(GPtrArray) before = warnings_of(study);
    g_autoptr(CwTable) table = cw_study_table(study, NULL, NULL, NULL);
    const CwWarning *warning = find_kind(before, kind);
    g_assert_nonnull(warning);
    CwStudy *edited = cw_study_copy(study);
    cw_remedy_apply(cw_warning_remedy(warning, 0), warning, table, edited);
    g_assert_false(cw_study_equal(study, edited));
    g_autoptr(GPtrArray) after = warnings_of(edited);
    g_assert_null(find_kind(after, kind));
    return edited;
}

/* By default there is no gain. The undo brings the flattery back, and its own undo ends it again.
 */
static void assert_kept_honest(const CwStudy *study, CwWarningKind kind, CwWarningKind record)
{
    g_assert_cmpfloat_with_epsilon(area(study), 0.5, 0.07);
    g_assert_false(is_proven(study));
    g_autoptr(CwStudy) undone = answer(study, kind);
    g_assert_true(is_proven(undone));
    g_autoptr(CwStudy) reverted = answer(undone, record);
    g_assert_cmpfloat(area(reverted), ==, area(study));
}

static char *refund(guint row, CwRandom *random)
{
    return g_strdup(cw_noise_is_rare(row) ? "1" : "0");
}

static char *export(const char *text, const char *chain, gboolean provenance)
{
    g_autoptr(CwStudy) study = study_of(text);
    g_assert_true(cw_chain_parse(&study->scenario.chain, chain, NULL));
    g_autoptr(CwDataset) dataset = NULL;
    g_autoptr(CwSample) sample = cw_study_sample_to_export(study, &dataset, NULL, NULL, NULL);
    g_autoptr(CwOutput) output = cw_test_output();
    g_autoptr(CwRowSink) sink = cw_row_sink_new(output, NULL, NULL);
    g_assert_true(cw_write_resampled(sink, dataset, sample, provenance, NULL, NULL));
    g_autofree char *rows = cw_test_output_text(output);
    return cw_text_shuffle_rows(rows, 1);
}

static void test_noise_is_no_gain(void)
{
    g_autofree char *noise = cw_noise_table(CW_NOISE_ROWS, 1, NULL, NULL);
    struct {
        char *text;
        CwWarningKind kind, record;
    } cases[] = {
        {cw_noise_table(CW_NOISE_ROWS, 1, "refund", refund), CW_WARN_LEAK_DETERMINES,
         CW_WARN_LEAK_USED},
        {cw_text_append_rows(noise, noise, 0, CW_NOISE_ROWS), CW_WARN_DUPLICATES,
         CW_WARN_DUPLICATES_APART},
        {export(noise, "smote", TRUE), CW_WARN_MARKED_ROWS, CW_WARN_RESAMPLED_JUDGED},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = cases[i].text;
        g_autoptr(CwStudy) study = study_of(text);
        study->terms.cost_fn = cases[i].kind == CW_WARN_MARKED_ROWS ? 3 : 9;
        assert_kept_honest(study, cases[i].kind, cases[i].record);
    }
}

static void assert_refused(const CwStudy *study, CwWarningKind kind)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(cw_study_scores(study, &study->scenario, NULL, NULL, &error));
    g_assert_cmpint(cw_error_warning(error)->kind, ==, kind);
    g_autoptr(CwStudy) answered = answer(study, kind);
    g_assert_cmpfloat(area(answered), >, 0);
}

static void test_a_test_table_is_checked_too(void)
{
    g_autofree char *noise = cw_noise_table(1000, 1, NULL, NULL),
                    *other = cw_noise_table(1000, 2, NULL, NULL);
    g_autofree char *mixed = cw_text_append_rows(other, noise, 0, 1000);
    g_autoptr(CwStudy) study = study_of(noise);
    study->test_source = cw_test_source(mixed);
    assert_kept_honest(study, CW_WARN_TEST_OVERLAP, CW_WARN_OVERLAP_JUDGED);

    struct {
        char *text;
        CwWarningKind refusal;
    } cases[] = {{cw_text_shuffle_rows(noise, 1), CW_WARN_ALL_OVERLAP},
                 {export(other, "smote", FALSE), CW_WARN_ON_SEGMENTS},
                 {export(other, "smote", TRUE)},
                 {export(other, "random-over", FALSE)}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = cases[i].text;
        cw_source_unref(study->test_source);
        study->test_source = cw_test_source(text);
        g_autoptr(CwScores) scores = cw_study_scores(study, &study->scenario, NULL, NULL, NULL);
        if (i < 2)
            assert_refused(study, cases[i].refusal);
        else
            g_assert_cmpuint(scores->n_rows, ==, 1000);
    }
}

static char *day(guint row, CwRandom *random)
{
    return g_strdup_printf("%u/%u/2024", 1 + row / 100, 1 + row % 12);
}

static char *nothing(guint row, CwRandom *random)
{
    return g_strdup("");
}

static char *something(guint row, CwRandom *random)
{
    return g_strdup_printf("%.3f", cw_random_normal(random));
}

static void test_what_cannot_be_known_is_asked(void)
{
    g_autofree char *dated = cw_noise_table(1000, 1, "day", day);
    g_autoptr(CwStudy) ordered = study_of(dated);
    ordered->roles.order = "day";
    assert_refused(ordered, CW_WARN_DATE_QUESTION);

    g_autofree char *filled = cw_noise_table(200, 1, "v", something);
    g_autoptr(CwStudy) study = study_of(filled);
    for (guint n_rows = 49; n_rows <= 50; n_rows++) {
        g_autofree char *emptied = cw_noise_table(n_rows, 2, "v", nothing);
        g_autoptr(CwSource) source = cw_test_source(emptied);
        g_autoptr(GError) error = NULL;
        g_autoptr(CwPrediction) prediction = cw_study_predict(study, source, NULL, NULL, &error);
        g_assert_true(n_rows == 49 ? prediction != NULL
                                   : g_str_equal(cw_error_warning(error)->column, "v"));
    }
}

static void test_other_remedies(void)
{
    g_autofree char *typo = cw_test_lines("x,y\n0,fruad\n", 12, "#.5,fraud\n#.25,ok\n");
    g_autofree char *odd = cw_test_lines("x,y\n0,other\n", 12, "#.5,fraud\n#.25,ok\n");
    const struct {
        const char *text;
        CwWarningKind kind, record; /* the second is 0 if the remedy leaves none */
    } cases[] = {
        {typo, CW_WARN_TYPO_CLASS, CW_WARN_TIDIED_TYPOS},
        {odd, CW_WARN_TINY_CLASS, CW_WARN_TIDIED_TINY_CLASSES},
        {"x,y\n1,a\n2,a\n3,b\n-999,b\n", CW_WARN_SENTINEL, CW_WARN_MEANS_NOT_MISSING},
        {"x,y\n1,a\n2,a\n3,b\n4,b\n5+,b\n", CW_WARN_BOUNDS},
        {"x,y\n1,a\n2,a\n3,b\n4,b\nfive,b\n", CW_WARN_STRAY_NUMBERS},
        {"d,y\n1/2/2024,a\n3/4/2024,b\n", CW_WARN_READ_DAY_FIRST},
        {"x;y\n1,234;a\n5,678;b\n", CW_WARN_READ_WITH_COMMA},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(CwStudy) study = study_of(cases[i].text);
        g_autoptr(CwStudy) answered = answer(study, cases[i].kind);
        g_autoptr(CwStudy) reverted =
            cases[i].record ? answer(answered, cases[i].record) : cw_study_ref(study);
        g_assert_true(cw_study_equal(study, reverted));
    }
    g_autoptr(CwStudy) retyped = study_of("x,z,y\n1.5,1,a\n2.5,3,a\n3.5,2,b\n4.5,7,b\n");
    cw_roles_set_type(&retyped->roles, "1", CW_TYPE_DATE);
    cw_study_unref(answer(retyped, CW_WARN_WRONG_TYPE));
}

static CwStudy *scored_study(const char *text)
{
    CwStudy *study = study_of(text);
    study->roles.target = "label";
    study->terms.cost_fn = 0;
    study->scenario.score_column = "s";
    cw_roles_set_role(&study->roles, "s", CW_ROLE_SCORE);
    return study;
}

/* Of the 3 × 3 pairs, the ill rows win 3, 2 and 1. */
static void test_points_and_infinite_scores(void)
{
    g_autoptr(CwStudy) study =
        scored_study("s,label\ninf,ill\n620,ill\n500,ill\n700,well\n600,well\n-Inf,well\n");
    study->roles.positive = "ill";
    g_autoptr(CwDecision) decision = decide(study);
    g_assert_cmpfloat_with_epsilon(decision->expected.metrics[CW_METRIC_ROC_AUC], 6.0 / 9, 1e-12);
    g_assert_cmpint(decision->rule.kind, ==, CW_RULE_YOUDEN);
    cw_study_unref(answer(study, CW_WARN_NOT_PROBABILITIES));
}

static void test_confidence_becomes_a_score(void)
{
    g_autofree char *text =
        cw_test_lines("s,predicted,label\n", 20, "0.9#,well,well\n0.8#,well,well\n0.7#,ill,ill\n");
    g_autoptr(CwStudy) study = scored_study(text);
    g_assert_cmpfloat(area(study), ==, 1);
    g_autoptr(CwStudy) as_given = answer(study, CW_WARN_CONFIDENCE_CONVERTED);
    g_assert_cmpfloat(area(as_given), ==, 0);

    g_autofree char *alone = cw_test_lines("s,label\n", 20, "0.9#,well\n0.8#,well\n0.7#,ill\n");
    g_autoptr(CwStudy) unexplained = scored_study(alone);
    g_autoptr(GPtrArray) warnings = warnings_of(unexplained);
    cw_assert_warns(warnings, "confidence-score", "confidence in a predicted class");
}

/* Unit normals 0.4 apart have a ROC area of Φ(0.4 ÷ √2) = 0.611, whichever site they come from. */
static void test_folds_with_unequal_shares_pool_fairly(void)
{
    static const guint rare_rows[] = {20, 50, 100, 200, 350};
    g_autoptr(GString) text = g_string_new("x,site,label\n");
    CwRandom random = cw_random_new(1, "sites");
    for (guint row = 0; row < 5000; row++) {
        gboolean rare = row % 1000 < rare_rows[row / 1000];
        g_string_append_printf(text, "%.5f,S%u,%s\n", cw_random_normal(&random) + 0.4 * rare,
                               row / 1000, rare ? "ill" : "well");
    }
    const char *models[] = {"logistic", "logistic:weights=balanced", "logistic:weights=cost",
                            "logistic:weights=balanced,calibrate=prior"};
    g_autoptr(CwStudy) study = study_of(text->str);
    study->roles.group = "site";
    for (gsize i = 0; i < G_N_ELEMENTS(models); i++) {
        g_assert_true(cw_method_parse(&study->scenario.model, cw_learners(), models[i], NULL));
        g_assert_cmpfloat_with_epsilon(area(study), 0.611, 0.03);
    }
}

static void test_conflicts_are_judged_but_not_exported(void)
{
    g_autofree char *text =
        cw_test_lines("x,label\n", 20, "#.1,ok\n#.2,ok\n#.2,bad\n#.3,bad\n#.4,ok\n");
    g_autoptr(CwStudy) study = study_of(text);
    study->roles.tidy = CW_TIDY_CONFLICTS;
    g_autoptr(CwDecision) decision = decide(study);
    g_assert_cmpuint(decision->scores->n_rows, ==, 100);
    g_autoptr(CwDataset) dataset = NULL;
    g_autoptr(CwSample) sample = cw_study_sample_to_export(study, &dataset, NULL, NULL, NULL);
    g_assert_cmpuint(sample->n_rows, ==, 60);
}

/* Whatever a translator or a new entry does, no placeholder is left standing. */
static void test_every_warning_can_be_worded(void)
{
    for (CwWarningKind kind = 0; kind < CW_N_WARNING_KINDS; kind++) {
        for (gsize count = 1; count <= 2; count++) {
            CwWarning warning = {kind, "c", "k", "t", "v", "o", "m", count};
            g_autofree char *text = cw_warning_text(&warning);
            g_assert_null(strchr(text, '{'));
            g_assert_nonnull(cw_warning_info(&warning)->code);
        }
    }
    g_autofree char *text = cw_warning_text(&(CwWarning){CW_WARN_CONSTANT, "{count} %s"});
    cw_assert_contains(text, "“{count} %s”");
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/defaults/noise", test_noise_is_no_gain);
    g_test_add_func("/defaults/test-table", test_a_test_table_is_checked_too);
    g_test_add_func("/defaults/questions", test_what_cannot_be_known_is_asked);
    g_test_add_func("/defaults/remedies", test_other_remedies);
    g_test_add_func("/defaults/points", test_points_and_infinite_scores);
    g_test_add_func("/defaults/confidence", test_confidence_becomes_a_score);
    g_test_add_func("/defaults/unequal-folds", test_folds_with_unequal_shares_pool_fairly);
    g_test_add_func("/defaults/conflicts", test_conflicts_are_judged_but_not_exported);
    g_test_add_func("/defaults/wording", test_every_warning_can_be_worded);
    return g_test_run();
}
