#include "report/decks.h"

#include "engine/base/warnings.h"
#include "report/deck/technical/what-if.h"
#include "report/export/repeat-command.h"
#include "report/words/ranking-rows.h"
#include "report/words/warning-words.h"
#include "support/support.h"
#include "support/tables.h"

static void test_outside_scores_in_people_and_money(void)
{
    g_autoptr(CwStudy) study = cw_scored_study(50, 10);
    g_autoptr(CwDeck) deck = cw_deck_of(study, NULL);
    cw_assert_order(
        deck,
        "title recommendation rarity curves comparison threshold outcomes what-if caveats method");
    cw_assert_says(deck, "rarity", "Only 10.0% of the cases are “ill”");
    cw_assert_says(deck, "outcomes",
                   "Of 1,000 cases, we flag 170 and catch 80 of the 100 that are “ill”.");
    /* 20 × 50 + 90 × 10, against 100 × 50. */
    cw_assert_says(deck, "threshold", "mistakes cost 1,900, against 5,000 with no model");
    cw_assert_says(deck, "title", "Saves 3,100");
    cw_assert_says(deck, "recommendation", "Adopt ");
    cw_assert_says(deck, "caveats", "made elsewhere");
    g_auto(GStrv) arguments = cw_repeat_arguments(study, NULL, deck->decision->scores);
    g_autofree char *command = cw_shell_command(arguments);
    cw_assert_contains(command, "--target label --positive ill --score risk");
}

static void test_what_if(void)
{
    g_autoptr(CwStudy) study = cw_scored_study(50, 10);
    g_autoptr(CwDeck) deck = cw_deck_of(study, NULL);
    /* 100 × 25 − (20 × 25 + 900). */
    g_assert_cmpfloat_with_epsilon(
        cw_decision_what_if(deck->decision, 1, (CwSupposition){0.5, 1}).kept_saving, 1100, 1e-6);
    /* Flagging all is now the cheaper baseline: 900 × 10 − (20 × 100 + 900). */
    g_assert_cmpfloat_with_epsilon(
        cw_decision_what_if(deck->decision, 1, (CwSupposition){2, 1}).kept_saving, 6100, 1e-6);
    /* 50 ill to 900 well, as 1,000 rows: (50 × 50 − (10 × 50 + 900)) ÷ 0.95. */
    CwWhatIf rarer = cw_decision_what_if(deck->decision, 1, (CwSupposition){1, 0.5});
    g_assert_cmpfloat_with_epsilon(rarer.prevalence, 50.0 / 950, 1e-12);
    g_assert_cmpfloat_with_epsilon(rarer.kept_saving, 1100 / 0.95, 1e-6);
    /* With two scores there is one useful threshold, so there is nothing to adapt. */
    g_assert_false(rarer.adapting_pays);
    cw_assert_says(deck, "what-if", "no higher");
}

static void test_new_terms_are_not_yet_proven(void)
{
    g_autoptr(CwStudy) study = cw_scored_study(50, 10);
    g_autoptr(CwDeck) before = cw_deck_of(study, NULL);
    g_autoptr(CwStudy) cheaper = cw_study_copy(study);
    cheaper->terms.cost_fn = 25;
    g_autoptr(CwDeck) deck = cw_deck_new(before->evidence, cheaper);
    cw_assert_says(deck, "threshold", "mistakes cost 1,400, against 2,500");
    cw_assert_says(deck, "recommendation", "Checking whether the gain is real");
}

static void test_noise_is_not_recommended(void)
{
    g_autoptr(CwStudy) study = cw_trained_study(2, 0, "rare");
    g_autoptr(CwDeck) unpriced = cw_deck_of(study, NULL);
    cw_assert_says(unpriced, "recommendation", "Do not act on these scores");
    g_autoptr(CwStudy) priced = cw_study_copy(study);
    priced->terms.cost_fn = 9;
    g_autoptr(CwDeck) deck = cw_deck_of(priced, NULL);
    cw_assert_says(deck, "recommendation", "Do not adopt");
    cw_assert_says(deck, "title", "No proven gain");
}

static void test_the_slides_depend_on_the_study_alone(void)
{
    g_autoptr(CwCache) cache = cw_cache_new(1 << 26);
    g_autoptr(CwStudy) study = cw_trained_study(2, 2, "rare");
    CwScenario rival = study->scenario;
    g_assert_true(cw_chain_parse(&rival.chain, "random-under", NULL));
    g_array_append_val(study->grid_chains, rival.chain);
    g_autoptr(CwScores) scores = cw_study_scores(study, &rival, cache, NULL, NULL);
    g_autoptr(CwDeck) alone = cw_deck_of(study, cache);
    g_assert_cmpuint(alone->evidence->comparison->n_standings, ==, 2);
    study->grid_run = TRUE;
    g_autoptr(CwDeck) deck = cw_deck_of(study, NULL);
    g_assert_cmpuint(deck->evidence->comparison->n_standings, ==, 3);
    g_assert_true(cw_scenario_equal(&deck->decision->scores->scenario, &study->scenario));
    cw_assert_says(deck, "resampling",
                   "SMOTE took “rare” from 10.0% to 50.0% of the training rows.");
}

/* A straight line is right for two normal clouds, so SMOTE has nothing to add. */
static void test_needless_resampling_is_not_adopted(void)
{
    g_autoptr(CwStudy) study = cw_trained_study(2, 3, "rare");
    study->terms = (CwTerms){9, 1};
    g_autoptr(CwDeck) resampled = cw_deck_of(study, NULL);
    cw_assert_says(resampled, "recommendation",
                   "prefer Logistic regression: resampling is not proven to help.");
    study->scenario.chain.n_steps = 0;
    g_autoptr(CwDeck) plain = cw_deck_of(study, NULL);
    cw_assert_says(plain, "recommendation", "Adopt Logistic regression");
}

static void test_choices_with_many_classes(void)
{
    g_autoptr(CwStudy) study = cw_trained_study(3, 2, "rare");
    const CwSlideChoice choices[] = {{"title"},
                                     {"recommendation", "Our advice"},
                                     {"from-a-later-version"},
                                     {"rarity", NULL, TRUE},
                                     {"recommendation"}};
    g_array_append_vals(study->slides, choices, G_N_ELEMENTS(choices));
    g_autoptr(CwDeck) deck = cw_deck_of(study, NULL);
    cw_assert_order(deck,
                    "title recommendation resampling curves comparison outcomes caveats method");
    cw_assert_says(deck, "recommendation", "Our advice\n");
    cw_assert_says(deck, "outcomes", "of a class’s cases on average");
}

static void test_long_names_fit(void)
{
    g_autoptr(CwCache) cache = cw_cache_new(1 << 26);
    g_autoptr(GString) name = g_string_new(NULL);
    for (guint i = 0; i < 40; i++)
        g_string_append(name, "信用卡盜刷 <i>WWWWW&");
    for (guint n_classes = 2; n_classes <= 3; n_classes++) {
        g_autoptr(CwStudy) study = cw_trained_study(n_classes, 2, name->str);
        CwPin pin = {g_intern_string(name->str), study->scenario};
        g_array_append_val(study->pins, pin);
        study->title = pin.name;
        study->terms = (CwTerms){CW_MAX_COST, 1, .currency = g_intern_string("新台幣")};
        study->terms.nouns[CW_NOUN_ROWS] = study->terms.nouns[CW_NOUN_FLAGS] =
            g_intern_string("policyholders of the northern region");
        for (study->audience = 0; study->audience < CW_N_AUDIENCES; study->audience++) {
            g_autoptr(CwDeck) deck = cw_deck_of(study, cache);
            cw_assert_tidy(deck);
        }
    }
}

static void test_one_threshold_for_all_is_no_ranking(void)
{
    g_autoptr(CwStudy) study = cw_trained_study(2, 2, "rare");
    study->terms = (CwTerms){20, 1, .rule = {CW_RULE_NUMBER, 0.5}};
    g_autoptr(CwDeck) fixed = cw_deck_of(study, NULL);
    cw_assert_says(fixed, "comparison", "At one fixed threshold for all");
    cw_assert_says(fixed, "recommendation", "their ranking says little");
    g_autoptr(CwStudy) ruled = cw_study_copy(study);
    ruled->terms.rule = (CwRule){CW_RULE_COST};
    g_autoptr(CwDeck) deck = cw_deck_of(ruled, NULL);
    g_assert_false(cw_comparison_shares_threshold(deck->evidence->comparison));
}

static void assert_last_row(const CwStudy *study, const char *label, const char *reason)
{
    g_autoptr(CwComparison) comparison = cw_study_compare(study, NULL, NULL, NULL, NULL);
    g_autoptr(CwRankingRows) rows = cw_ranking_rows_new(comparison, NULL, comparison->metric);
    g_assert_cmpuint(cw_ranking_rows_row(rows, 0)->rank, ==, 1);
    g_assert_cmpstr(cw_ranking_rows_row(rows, 2)->label, ==, label);
    g_assert_cmpstr(cw_ranking_rows_row(rows, 2)->unranked, ==, reason);
    g_assert_null(cw_ranking_rows_row(rows, 1)->unranked);
}

static void test_a_baseline_does_not_win_by_breaking_the_rule(void)
{
    g_autoptr(CwStudy) study = cw_scored_study(0, 0);
    study->terms.rule = (CwRule){CW_RULE_RECALL, 0.7};
    assert_last_row(study, "Flag nobody", "Breaks the rule");
    study->terms.rule = (CwRule){CW_RULE_ALERTS, 200};
    assert_last_row(study, "Flag everybody", "Breaks the rule");
    study->terms.rule = (CwRule){CW_RULE_PRECISION, 0.4};
    assert_last_row(study, "Flag everybody", "Breaks the rule");
    study->terms.rule = (CwRule){CW_RULE_YOUDEN};
    study->rank_by = g_intern_string("specificity");
    assert_last_row(study, "Flag nobody", "Not ranked");
}

/* The scores find all 80 of “a”, 5 of the 10 “b” and 9 of the 10 “c”. */
static void test_many_classes_lead_with_the_macro_average(void)
{
    g_autoptr(GString) text = g_string_new("a,b,c,label\n");
    for (guint row = 0; row < 100; row++)
        g_string_append_printf(text, "%s,%s\n",
                               row < 85 || row == 99 ? "0.8,0.1,0.1"
                               : row < 90            ? "0.1,0.8,0.1"
                                                     : "0.1,0.1,0.8",
                               row < 80   ? "a"
                               : row < 90 ? "b"
                                          : "c");
    g_autoptr(CwStudy) study = cw_study_of(text->str);
    for (const char *const *name = (const char *const[]){"a", "b", "c", NULL}; *name; name++)
        cw_roles_set_role(&study->roles, *name, CW_ROLE_SCORE);
    study->scenario.score_column = g_intern_string("a");
    g_autoptr(CwDeck) deck = cw_deck_of(study, NULL);
    g_assert_cmpstr(deck->verdict->headline, ==,
                    "Averaged over the classes, recall is 80.0%; it is lowest for “b”, at 50.0%.");
    cw_assert_contains(deck->verdict->detail, "Accuracy is 94.0%, against 80.0%");
    cw_assert_says(
        deck, "outcomes",
        "We find 80.0% of a class’s cases on average, and 50.0% of the worst class, “b”.");
}

static void test_a_verdict_tells_of_rescaling_and_leaks(void)
{
    g_autoptr(CwStudy) study = cw_trained_study(2, 4, "rare");
    study->terms = (CwTerms){500, 1, .prevalence = 0.0025};
    g_autoptr(CwDeck) deck = cw_deck_of(study, NULL);
    cw_assert_contains(deck->verdict->detail, "rescaled to a prevalence of 0.25%.");
    g_assert_cmpint(deck->assessment.proven, ==, TRUE);

    g_autoptr(CwStudy) apart = cw_trained_study(2, 12, "rare");
    apart->terms = (CwTerms){9, 1};
    g_autoptr(CwDeck) doubted = cw_deck_of(apart, NULL);
    g_assert_cmpint(doubted->assessment.advice, ==, CW_ADVICE_SUSPECT);
    cw_assert_contains(doubted->verdict->detail, "“x” alone leaks the target");
    g_autofree char *advice = cw_deck_headline(doubted, cw_choice_of(doubted, "recommendation"));
    cw_assert_contains(advice, "Check the data");
}

static void test_caveats_name_columns_and_quote_no_cell(void)
{
    g_autoptr(GPtrArray) warnings = cw_warnings_new();
    cw_warn(warnings, CW_WARN_STRAY_NUMBERS, "age", .count = 1, .value = "ring 555-0134",
            .other = "9");
    cw_warn(warnings, CW_WARN_LEAK_VALUE, "TWF", .count = 46, .other = "1", .class = "1");
    cw_warn(warnings, CW_WARN_LEAK_DETERMINES, "{columns}");
    cw_warn(warnings, CW_WARN_LEAK_USED, "refund");
    g_auto(GStrv) lines = cw_warnings_summarise(warnings);
    const char *expected[] = {
        "These columns leak the target, and are left out: {columns}, TWF.",
        "In “age”, 1 cell is not a number and counts as missing.",
        "“refund” looks like a leak, and is used by choice. The results hold only if it is known before the outcome.",
        NULL};
    g_assert_cmpstrv(lines, expected);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/deck/people-and-money", test_outside_scores_in_people_and_money);
    g_test_add_func("/deck/what-if", test_what_if);
    g_test_add_func("/deck/new-terms", test_new_terms_are_not_yet_proven);
    g_test_add_func("/deck/noise", test_noise_is_not_recommended);
    g_test_add_func("/deck/rivals", test_the_slides_depend_on_the_study_alone);
    g_test_add_func("/deck/needless-resampling", test_needless_resampling_is_not_adopted);
    g_test_add_func("/deck/choices", test_choices_with_many_classes);
    g_test_add_func("/deck/long-names", test_long_names_fit);
    g_test_add_func("/deck/shared-threshold", test_one_threshold_for_all_is_no_ranking);
    g_test_add_func("/deck/unranked-baselines", test_a_baseline_does_not_win_by_breaking_the_rule);
    g_test_add_func("/deck/macro-average", test_many_classes_lead_with_the_macro_average);
    g_test_add_func("/deck/caveats-of-a-verdict", test_a_verdict_tells_of_rescaling_and_leaks);
    g_test_add_func("/deck/caveats", test_caveats_name_columns_and_quote_no_cell);
    return g_test_run();
}
