#include "report/decks.h"

#include "engine/base/random.h"
#include "engine/decision/business/pilot.h"
#include "engine/study/open.h"
#include "engine/study/settings/setting.h"
#include "report/deck/what-if-words.h"
#include "report/figures/recipe.h"
#include "report/words/case-words.h"
#include "support/support.h"
#include "support/tables.h"

#define JARGON                                                                                     \
    "\\b(SMOTE|AUC|ROC|folds?|precision|recall|logistic|bootstrap|resampl\\w*|prevalence|threshold|rows?|positives?)\\b"

static void set(CwStudy *study, const char *name, const char *text)
{
    g_assert_true(cw_setting_set(cw_setting_find(name), study, text, NULL));
}

/* 170 calls at $10 keep half of 80 customers worth $100: a gain of 4,000 − 1,700. */
static CwStudy *campaign(void)
{
    CwStudy *study = cw_scored_study(100, 0);
    set(study, "cost-action", "10");
    set(study, "success", "0.5");
    set(study, "currency", "$");
    set(study, "name", "rows=customers\npositives=leavers\nflags=calls");
    set(study, "audience", "executive");
    return study;
}

static void assert_fit_for_directors(const CwDeck *deck)
{
    guint count = 0;
    for (guint i = 0; i < deck->shown->len; i++) {
        const CwSlideChoice *choice = cw_slide_choice_at(deck->shown, i);
        g_autoptr(CwSlide) slide = cw_deck_lay_out(deck, choice);
        g_autofree char *text = cw_slide_read(slide);
        cw_assert_contains(slide->notes, "\nLikely question: ");
        if (cw_deck_is_in_appendix(deck, choice))
            continue;
        count++;
        if (g_regex_match_simple(JARGON, text, G_REGEX_CASELESS, 0))
            g_error("A term of art is on this slide: %s", text);
    }
    g_assert_true(count >= 5 && count <= 8);
    cw_assert_tidy(deck);
}

static void test_the_decision_comes_first(void)
{
    g_autoptr(CwStudy) study = campaign();
    g_autoptr(CwDeck) deck = cw_deck_of(study, NULL);
    g_assert_cmpstr(cw_slide_choice_at(deck->shown, 1)->id, ==, "decision");
    cw_assert_says(deck, "decision",
                   "Act on the 170 customers that the model picks, and gain about $2,300.");
    cw_assert_says(deck, "next", "150");
    assert_fit_for_directors(deck);
}

static void test_every_kind_of_study_suits_directors(void)
{
    for (guint kind = 0; kind < 8; kind++) {
        gboolean noise = kind & 1, priced = kind & 2, many = kind & 4;
        g_autoptr(CwStudy) study = cw_trained_study(many ? 3 : 2, noise ? 0 : 2.5, "rare");
        set(study, "audience", "executive");
        if (priced)
            set(study, many ? "cost-matrix" : "cost-fn", many ? "rare:common=9" : "9");
        g_autoptr(CwDeck) deck = cw_deck_of(study, NULL);
        g_autofree char *headline = cw_deck_headline(deck, cw_choice_of(deck, "decision"));
        g_assert_cmpint(g_str_has_prefix(headline, "No "), ==, noise);
        assert_fit_for_directors(deck);
    }
}

/* At a threshold of 0 all 1,000 are called: 5,000 − 10,000. */
static void test_a_bad_threshold_does_not_condemn_the_model(void)
{
    g_autoptr(CwStudy) study = campaign();
    g_autoptr(CwDeck) planned = cw_deck_of(study, NULL);
    g_autoptr(CwStudy) tried = cw_study_copy(study);
    set(tried, "threshold", "0");
    g_autoptr(CwDeck) deck = cw_deck_new(planned->evidence, tried);
    cw_assert_says(deck, "decision", "with the line drawn here: we would lose about $5,000.");
    g_autofree char *difference = cw_what_if_difference(deck, planned);
    g_assert_cmpstr(difference, ==, "What-if: the saving is −$5,000 in place of $2,300 (−$7,300).");
    g_autofree char *changes = cw_what_if_changes(tried, study);
    g_assert_cmpstr(changes, ==, "Threshold: 0 in place of 0.5");
}

/* At a share of 20%, 160 are caught and 80 troubled: 8,000 − 2,400. At 5%, 40 and 95: 2,000 −
 * 1,350. */
static void test_a_doubled_share_is_the_share_doubled(void)
{
    g_autoptr(CwStudy) study = campaign();
    g_autoptr(CwDeck) priced = cw_deck_of(study, NULL);
    cw_assert_says(priced, "doubts", "$650 to $5,600");
    g_autoptr(CwStudy) unpriced = cw_scored_study(0, 0);
    set(unpriced, "audience", "executive");
    g_autoptr(CwDeck) deck = cw_deck_of(unpriced, NULL);
    /* 40 ÷ 135 and 160 ÷ 240. */
    cw_assert_says(deck, "doubts", "half as common, 30% of the alerts");
    cw_assert_says(deck, "doubts", "67%");
}

/* With z = 1.96 + 0.8416. */
static void test_the_size_of_a_trial(void)
{
    g_autoptr(CwStudy) study = campaign();
    g_autoptr(CwDecision) acting = cw_study_decision(study, &study->scenario, NULL, NULL, NULL);
    /* Of the called, 80 ÷ 170 leave untreated and half that if treated; calls pay below 0.7875
     * times the first. (0.7875² × 0.2491 + 0.1799) × (z ÷ 0.1353)² = 143.4, and 2 × 150 ÷ 0.17 =
     * 1,765. */
    CwPilot pilot = cw_pilot_plan(acting, (CwInterval){1000, 3600}, 1, TRUE);
    g_assert_cmpint(pilot.kind, ==, CW_PILOT_CONTROL_GROUP);
    g_assert_true(pilot.group == 150 && pilot.rows == 1800);
    /* 1,000 × (z × 2,300 ÷ 1.96 ÷ 2,300)² = 2,043. */
    g_assert_cmpfloat(cw_pilot_plan(acting, (CwInterval){0, 4600}, 1, FALSE).rows, ==, 2100);
    /* (1.96 × 0.5 ÷ 0.1)² = 96.04 positives, at one in ten. */
    g_autoptr(CwStudy) unpriced = cw_scored_study(0, 0);
    g_autoptr(CwDecision) plain =
        cw_study_decision(unpriced, &unpriced->scenario, NULL, NULL, NULL);
    g_assert_cmpfloat(cw_pilot_plan(plain, (CwInterval){0}, 1, TRUE).rows, ==, 970);
}

/* With `planted`, basic customers of under a year leave 70% of the time, and the others 5%. */
static CwDeck *deck_with_group(guint64 seed, gboolean planted)
{
    g_autoptr(GString) text = g_string_new("plan,months,noise,label\n");
    CwRandom random = cw_random_new(seed, "rows");
    for (guint row = 0; row < 1200; row++) {
        guint months = row / 3 % 40;
        gboolean risky = planted && row % 3 == 0 && months < 12;
        gboolean leaves = cw_random_uniform(&random) < (risky ? 0.7 : 0.05);
        g_string_append_printf(text, "%s,%u,%.3f,%s\n", row % 3 ? "full" : "basic", months,
                               cw_random_normal(&random), leaves ? "left" : "stayed");
    }
    g_autoptr(CwStudy) study = cw_study_of(text->str);
    set(study, "audience", "executive");
    return cw_deck_of(study, NULL);
}

static void test_the_group_at_risk(void)
{
    for (guint64 seed = 1; seed <= 3; seed++) {
        g_autoptr(CwDeck) noise = deck_with_group(seed, FALSE);
        g_assert_cmpuint(noise->evidence->at_risk.count, ==, 0);
        g_autoptr(CwDeck) deck = deck_with_group(seed, TRUE);
        const CwRiskGroup *group = &deck->evidence->at_risk;
        g_assert_cmpuint(group->count, ==, 2);
        const CwCondition *plan = &group->each[group->each[0].kind != CW_CONDITION_IS];
        g_assert_cmpstr(plan->value, ==, "basic");
        g_assert_cmpfloat_with_epsilon(
            (double)group->each[1].positives / (double)group->each[1].rows, 0.7, 0.15);
    }
}

static void test_own_words_are_marked_when_their_numbers_change(void)
{
    g_autoptr(CwStudy) study = campaign();
    g_autoptr(CwDeck) seen = cw_deck_of(study, NULL);
    CwSlideChoice own = {"decision", "We gain $2,300",
                         .title_basis = cw_deck_basis(seen, cw_choice_of(seen, "decision"))};
    const char *edits[][2] = {{"name", "rows=members\npositives=leavers\nflags=calls"},
                              {"cost-action", "11"}};
    for (guint i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autoptr(CwStudy) edited = cw_study_copy(study);
        g_array_append_val(edited->executive_slides, own);
        set(edited, edits[i][0], edits[i][1]);
        g_autoptr(CwDeck) deck = cw_deck_of(edited, NULL);
        g_assert_cmpint(cw_deck_find_outdated(deck, cw_choice_of(deck, "decision")), ==,
                        i ? CW_OUTDATED_TITLE : 0);
        cw_assert_says(deck, "decision", "We gain $2,300\n");
        cw_assert_says(deck, "decision", i ? "written for earlier figures" : "The decision\n");
    }
}

static void test_an_added_figure_keeps_its_look(void)
{
    g_autoptr(CwStudy) study = cw_trained_study(2, 2, "rare");
    const CwSlideChoice added[] = {
        {"title"},
        {"figure-1", .figure = cw_recipe_complete("scatter?step=1", study)},
        {"figure-2", .figure = g_intern_string("effect?column=gone")}};
    cw_assert_contains(added[1].figure, "sampler=smote");
    g_array_append_vals(study->slides, added, G_N_ELEMENTS(added));
    set(study, "sampler", "");
    g_autoptr(CwDeck) deck = cw_deck_of(study, NULL);
    cw_assert_contains(
        cw_evidence_find_figure(deck->evidence, added[1].figure)->figure->description,
        "Synthetic rows: 240.");
    g_assert_cmpint(cw_slide_choices_find(deck->shown, "figure-2"), ==, -1);
    g_autofree char *problem = cw_deck_describe_problem(deck, &added[2]);
    cw_assert_contains(problem, "“gone”");
}

static void test_a_bare_class_takes_its_columns_name(void)
{
    g_autoptr(GString) text = g_string_new("x,label\n");
    for (guint row = 0; row < 100; row++)
        g_string_append_printf(text, "%u.5,%d\n", row % 13, row < 20);
    g_autoptr(CwStudy) study = cw_study_of(text->str);
    g_autoptr(CwDeck) deck = cw_deck_of(study, NULL);
    cw_assert_says(deck, "rarity", "20.0% of the cases are “label”");
}

static void test_slides_have_a_language_of_their_own(void)
{
    g_autoptr(CwStudy) study = campaign();
    set(study, "name", "rows=客戶\npositives=流失客戶\nflags=電話");
    for (const char *const *code = (const char *const[]){"zh_TW", "zh_CN", NULL}; *code; code++) {
        set(study, "language", *code);
        g_autoptr(CwDeck) deck = cw_deck_of(study, NULL);
        for (guint i = 0; i < deck->shown->len; i++) {
            g_autoptr(CwSlide) slide = cw_deck_lay_out(deck, cw_slide_choice_at(deck->shown, i));
            g_assert_true(
                g_regex_match_simple("^(?!.*Likely).*\\p{Han}", slide->notes, G_REGEX_DOTALL, 0));
            g_assert_false(
                g_regex_match_simple("[\\p{Han}，。；：] +\\p{Han}", slide->notes, 0, 0));
        }
        cw_assert_tidy(deck);
    }
}

/* 120.5 + 275.5 are 396, though each would round up. */
static void test_rounded_counts_add_up(void)
{
    CwConfusion counts =
        cw_round_counts(&(CwConfusion){.tp = 241, .fp = 551, .fn = 59, .tn = 1149}, 0.5);
    g_assert_cmpfloat(counts.tp + counts.fp, ==, 396);
    g_assert_cmpfloat(counts.tp + counts.fn, ==, 150);
}

/* Whatever the period, what changes hands leads from today's counts to the proposal's. */
static void test_rounded_swaps_add_up(void)
{
    g_autoptr(CwStudy) study = cw_study_open("sample:fraud-desk", NULL, NULL);
    g_autoptr(CwDecision) first = cw_study_decision(study, &study->scenario, NULL, NULL, NULL);
    CwTerms terms = study->terms;
    for (terms.volume = 500; terms.volume < 9000; terms.volume += 373) {
        g_autoptr(CwDecision) decision = cw_decision_with_terms(first, &terms);
        CwConfusion before = cw_round_counts(&decision->baseline.confusion, decision->per_period),
                    after = cw_round_counts(&decision->expected.confusion, decision->per_period);
        CwSwap swap = cw_round_swap(decision);
        g_assert_cmpfloat_with_epsilon(before.tp + swap.gained - swap.lost, after.tp, 1e-9);
        g_assert_cmpfloat_with_epsilon(before.fp + swap.added - swap.cleared, after.fp, 1e-9);
        g_assert_cmpfloat_with_epsilon(
            swap.gained, cw_decision_swap(decision).gained * decision->per_period, 1.51);
    }
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/boardroom/decision-first", test_the_decision_comes_first);
    g_test_add_func("/boardroom/every-kind", test_every_kind_of_study_suits_directors);
    g_test_add_func("/boardroom/bad-threshold", test_a_bad_threshold_does_not_condemn_the_model);
    g_test_add_func("/boardroom/doubled-share", test_a_doubled_share_is_the_share_doubled);
    g_test_add_func("/boardroom/trial", test_the_size_of_a_trial);
    g_test_add_func("/boardroom/group-at-risk", test_the_group_at_risk);
    g_test_add_func("/boardroom/outdated", test_own_words_are_marked_when_their_numbers_change);
    g_test_add_func("/boardroom/added-figure", test_an_added_figure_keeps_its_look);
    g_test_add_func("/boardroom/bare-class", test_a_bare_class_takes_its_columns_name);
    g_test_add_func("/boardroom/language", test_slides_have_a_language_of_their_own);
    g_test_add_func("/boardroom/rounded-counts", test_rounded_counts_add_up);
    g_test_add_func("/boardroom/rounded-swaps", test_rounded_swaps_add_up);
    return g_test_run();
}
