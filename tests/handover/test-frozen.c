/* A model's file, the checks of its new rows, and a study on next month's table. */
#include "engine/base/list.h"
#include "engine/base/random.h"
#include "engine/handover/replace-table.h"
#include "engine/handover/review.h"
#include "engine/reasons/row-reasons.h"
#include "fuzz/model-harness.h"
#include "handover/cases.h"
#include "report/handover/card.h"
#include "report/handover/files.h"
#include "report/handover/review-words.h"
#include "support/support.h"
#include "support/tables.h"

#include <string.h>

#define CACHE_BYTES (64 << 20)
#define BUSINESS                                                                                   \
    "cost-fn-column=amount\ncost-action=9\nbaseline=rule\ndate=day\nper=month\ncapacity=9/week\n"

static const struct {
    const char *options;
    gboolean three_classes;
} scenarios[] = {
    {"sampler=smote\nderive=share=x / amount\nwhere=x > -2\n" BUSINESS},
    {"model=naive-bayes:calibrate=platt\ncost-fn=4"},
    {"model=knn:k=5,weights=balanced"},
    {"model=tree:weights=balanced,calibrate=prior"},
    {"model=forest:trees=5\ncost-matrix=bad:good=5", TRUE},
    {"model=boosting:trees=10,calibrate=isotonic\ncost-fn=4"},
    {"model=balanced-forest:trees=5"},
    {"model=auto"},
};

static void assert_same_reasons(const CwPrediction *own, const CwPrediction *frozen)
{
    g_autoptr(CwRowReasons) expected =
                                cw_row_reasons_new(own->decision, &(CwRowChoice){own}, NULL, NULL),
                            found = cw_row_reasons_new(NULL, &(CwRowChoice){frozen}, NULL, NULL);
    gsize size = cw_schema_n_features(cw_policy_schema(&own->policy)) * sizeof(double);
    g_assert_cmpuint(found->number, ==, expected->number);
    g_assert_cmpmem(found->effects->effects, size, expected->effects->effects, size);
}

static void test_round_trip(gconstpointer index)
{
    const char *options = scenarios[GPOINTER_TO_UINT(index)].options;
    gboolean three = scenarios[GPOINTER_TO_UINT(index)].three_classes;
    g_autoptr(CwSource) old = cw_loans((CwLoans){cw_rows_to_train(options), 1, three}),
                        later = cw_loans((CwLoans){80, 2, three, .later = TRUE});
    g_autoptr(CwStudy) study = cw_loans_study(old, options);
    g_autoptr(CwCache) cache = cw_cache_new(CACHE_BYTES);
    g_autoptr(CwFrozen) frozen = cw_study_through_file(study, cache);
    g_autoptr(CwPrediction) expected = cw_study_predict(study, later, cache, NULL, NULL),
                            found = cw_score_source(frozen, later);
    gsize size = expected->n_rows * cw_policy_n_scores(&expected->policy) * sizeof(double);
    g_assert_cmpmem(found->predicted, found->n_rows, expected->predicted, expected->n_rows);
    g_assert_cmpmem(found->scores, size, expected->scores, size);
    assert_same_reasons(expected, found);
    g_assert_cmpfloat(frozen->promise.metrics[CW_METRIC_RECALL], ==,
                      expected->decision->expected.metrics[CW_METRIC_RECALL]);
}

static void test_every_model_is_tried(void)
{
    for (const CwMethodInfo *const *model = cw_learners(); *model; model++) {
        gboolean tried = g_str_equal((*model)->id, "logistic");
        for (gsize i = 0; i < G_N_ELEMENTS(scenarios); i++)
            tried |= g_str_has_prefix(scenarios[i].options + strlen("model="), (*model)->id);
        g_assert_true(tried);
    }
}

static GBytes *read_beside(const char *folder, const char *name)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, folder, name, NULL);
    g_autoptr(CwSource) source = cw_source_load(path, NULL, NULL);
    return g_bytes_ref(source->bytes);
}

/* The table holds the scores and classes that the release which wrote the file gave. */
static void test_version_1(void)
{
    g_autoptr(GBytes) model = read_beside("handover", "version-1.cwmodel"),
                      rows = read_beside("handover", "version-1.csv");
    g_autoptr(CwSource) file = cw_source_new("version-1.cwmodel", model),
                        table = cw_source_new("version-1.csv", rows);
    g_autoptr(CwFrozen) frozen = cw_frozen_from_file(file, NULL, NULL);
    g_autoptr(CwPrediction) found = cw_score_source(frozen, table);
    const double *scores =
        found->table->columns[cw_table_find_named(found->table, "cw_score")].numbers;
    g_assert_cmpuint(found->n_rows, ==, 40);
    for (gsize row = 0; row < found->n_rows; row++) {
        g_assert_cmpfloat_with_epsilon(found->scores[row], scores[row], 1e-12);
        g_assert_cmpstr(cw_policy_schema(&found->policy)->classes[found->predicted[row]], ==,
                        cw_row_source_cell(cw_table_of_file(found->table)->rows, row,
                                           cw_table_find_named(found->table, "cw_predicted")));
    }
    /* Its sketch still knows the rows that it was trained on. */
    g_autoptr(CwSource) trained = cw_loans((CwLoans){240, 1});
    g_autoptr(CwPrediction) again = cw_score_source(frozen, trained);
    cw_assert_warns(again->warnings, "seen-rows", "100%");
}

static void test_a_file_holds_no_rows_or_slides(void)
{
    g_autoptr(CwSource) old = cw_loans((CwLoans){240, 1});
    g_autoptr(CwStudy) study = cw_loans_study(old, "id=ref");
    for (CwAudience audience = 0; audience < CW_N_AUDIENCES; audience++)
        g_array_append_vals(cw_study_slides(study, audience),
                            &(CwSlideChoice){"title", .notes = "Secret"}, 1);
    g_array_append_vals(study->pins, &(CwPin){"Secret", study->scenario}, 1);
    g_autoptr(CwFrozen) frozen = cw_study_through_file(study, NULL);
    g_autoptr(GBytes) file = cw_frozen_to_bytes(frozen, NULL, NULL),
                      parts = cw_fuzz_model_unpack(file);
    const char *held[] = {"Sales", "R1-0", "Secret"};
    for (gsize i = 0; i < G_N_ELEMENTS(held); i++)
        g_assert_cmpint(memmem(g_bytes_get_data(parts, NULL), g_bytes_get_size(parts), held[i],
                               strlen(held[i])) != NULL,
                        ==, i == 0);

    g_autoptr(CwStudy) naming = cw_loans_study(old, "use=ref"),
                       lazy = cw_loans_study(old, "model=knn"),
                       agreed = cw_loans_study(old, "model=knn\naccept=holds-rows");
    g_autoptr(CwFrozen) named = cw_study_freeze(naming, NULL, NULL, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(
        cw_frozen_hand_over(named, CW_HAND_SQL, &(CwSqlOptions){.table = "t"}, NULL, NULL));
    g_assert_null(cw_frozen_to_bytes(named, NULL, &error));
    cw_assert_contains(error->message, "“ref”");
    g_assert_false(cw_study_can_hand_over(lazy, CW_HAND_MODEL, NULL));
    g_assert_true(cw_study_can_hand_over(agreed, CW_HAND_MODEL, NULL));
}

static void assert_refused(const CwSource *file, const char *part)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(cw_frozen_from_file(file, NULL, &error));
    cw_assert_contains(error->message, file->name);
    cw_assert_contains(error->message, part);
}

static void assert_edit_is_refused(GBytes *parts, const char *old, const char *new,
                                   const char *part)
{
    g_autoptr(GString) text =
        g_string_new_len(g_bytes_get_data(parts, NULL), (gssize)g_bytes_get_size(parts));
    const char *place = memmem(text->str, text->len, old, strlen(old));
    g_assert_nonnull(place);
    g_string_overwrite(text, place - text->str, new);
    g_autoptr(CwSource) file = cw_fuzz_model_pack((guint8 *)text->str, text->len);
    assert_refused(file, part);
}

static void test_damaged_and_newer_files(void)
{
    g_autoptr(GBytes) whole = read_beside("handover", "version-1.cwmodel"),
                      parts = cw_fuzz_model_unpack(whole);
    gsize size = g_bytes_get_size(whole);
    for (gsize length = 0; length < size / 8 * 7; length += size / 8) {
        g_autoptr(GBytes) start = g_bytes_new_from_bytes(whole, 0, length);
        g_autoptr(CwSource) file = cw_source_new("cut.cwmodel", start);
        assert_refused(file, "damaged");
    }
    guint8 *changed = g_memdup2(g_bytes_get_data(whole, NULL), size);
    changed[size * 3 / 4] ^= 1;
    g_autoptr(GBytes) flipped = g_bytes_new_take(changed, size);
    g_autoptr(CwSource) file = cw_source_new("flipped.cwmodel", flipped);
    assert_refused(file, "damaged");
    assert_edit_is_refused(parts, "\"version\": 1", "\"version\": 2", "newer version");
    assert_edit_is_refused(parts, "\"version\": 2", "\"version\": 9", "newer version");
    assert_edit_is_refused(parts, "\"n_nodes\"", "\"n_knots\"", "“n_nodes”");
}

/* The fuzzer's seeds, as they are and with a digit or a number's byte changed. */
static void test_changed_parts_are_safe(void)
{
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "fuzz", "models", NULL);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    guint opened = 0, refused = 0;
    for (const char *name; (name = g_dir_read_name(files));) {
        g_autoptr(GBytes) seed = read_beside("fuzz/models", name);
        gsize size = g_bytes_get_size(seed);
        g_assert_true(cw_fuzz_model(g_bytes_get_data(seed, NULL), size));
        CwRandom random = cw_random_new(0, name);
        for (guint trial = 0; trial < (g_test_thorough() ? 5000 : 4); trial++) {
            g_autofree guint8 *data = g_memdup2(g_bytes_get_data(seed, NULL), size);
            gsize place = cw_random_below(&random, size);
            while (place + 1 < size && g_ascii_isprint(data[place]) &&
                   !g_ascii_isdigit(data[place]))
                place++;
            data[place] = g_ascii_isdigit(data[place]) ? '0' + cw_random_below(&random, 10)
                                                       : cw_random_below(&random, 256);
            ++*(cw_fuzz_model(data, size) ? &opened : &refused);
        }
    }
    g_assert_true(opened > 0 && refused > 0);
}

static guint count_alarms(const GPtrArray *warnings)
{
    return !!cw_warnings_find(warnings, "drift") + !!cw_warnings_find(warnings, "out-of-range") +
           !!cw_warnings_find(warnings, "seen-rows") + !!cw_warnings_find(warnings, "empty-column");
}

static void test_ordinary_rows_raise_nothing(void)
{
    const guint sizes[] = {1, 5, 40, 200, 600};
    for (guint64 seed = 0; seed < (g_test_thorough() ? 200 : 6); seed++) {
        g_autoptr(CwSource) old = cw_loans((CwLoans){seed % 2 ? 300 : 1000, 1000 + seed});
        g_autoptr(CwStudy) study = cw_loans_study(old, "");
        g_autoptr(CwDecision) decision =
            cw_study_decision(study, &study->scenario, NULL, NULL, NULL);
        g_autoptr(CwFrozen) frozen = cw_decision_freeze(decision, study, NULL, NULL, NULL);
        for (gsize i = 0; i < 2 * G_N_ELEMENTS(sizes); i++) {
            g_autoptr(CwSource) later = cw_loans((CwLoans){sizes[i / 2], 5000 + 10 * seed + i});
            g_autoptr(CwPrediction) found = cw_score_source(frozen, later);
            g_autofree char *text = cw_warnings_text(found->warnings);
            g_assert_cmpstr(count_alarms(found->warnings) ? text : NULL, ==, NULL);
        }
    }
}

static CwFrozen *freeze_loans(guint n_rows, const char *options)
{
    g_autoptr(CwSource) old = cw_loans((CwLoans){n_rows, 1});
    g_autoptr(CwStudy) study = cw_loans_study(old, options);
    return cw_study_through_file(study, NULL);
}

static void test_changed_rows_are_noticed(void)
{
    g_autoptr(CwFrozen) frozen = freeze_loans(1000, "");
    const struct {
        CwLoans loans;
        const char *code, *part;
    } changes[] = {{{400, 2, .x_shift = 1}, "drift", "“x”"},
                   {{3, 2, .in_cents = TRUE}, "out-of-range", "“amount”"},
                   {{300, 1}, "seen-rows", "trained on"}};
    for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(CwSource) later = cw_loans(changes[i].loans);
        g_autoptr(CwPrediction) found = cw_score_source(frozen, later);
        cw_assert_warns(found->warnings, changes[i].code, changes[i].part);
        g_assert_cmpuint(count_alarms(found->warnings), ==, 1);
    }
}

/* Deciles of 0 to 999 hold a tenth each. Of 0 to 499 and 100 blanks, five hold a sixth each, five
 * half a row of 600, and the blanks a sixth against half a row of 1,000. */
static void test_psi_by_hand(void)
{
    g_autoptr(GString) old = g_string_new("x,label\n"), later = g_string_new("x,label\n");
    for (guint row = 0; row < 1000; row++)
        g_string_append_printf(old, "%u.5,%s\n", row * 7 % 1000, row % 9 ? "good" : "bad");
    for (guint row = 0; row < 600; row++)
        g_string_append_printf(later, row < 500 ? "%u.5,good\n" : ",good\n", row);
    g_autoptr(CwSource) first = cw_test_source(old->str), second = cw_test_source(later->str);
    g_autoptr(CwStudy) study = cw_loans_study(first, "use=x");
    g_autoptr(CwPrediction) found = cw_study_predict(study, second, NULL, NULL, NULL);
    double sixth = 1.0 / 6, none = 0.5 / 600;
    g_assert_cmpfloat_with_epsilon(g_array_index(found->drift, CwDrift, 0).psi,
                                   5 * (sixth - 0.1) * log(sixth / 0.1) +
                                       5 * (none - 0.1) * log(none / 0.1) +
                                       (sixth - 0.0005) * log(sixth / 0.0005),
                                   1e-9);
}

static void test_a_test_table_is_checked_for_each_scenario(void)
{
    g_autoptr(CwSource) old = cw_loans((CwLoans){400, 1});
    g_autoptr(CwStudy) study = cw_loans_study(old, "");
    study->test_source = cw_loans((CwLoans){400, 2, .x_shift = 1});
    CwScenario pinned = study->scenario;
    pinned.lacking_columns = g_intern_string("x");
    g_autoptr(CwCache) cache = cw_cache_new(CACHE_BYTES);
    g_autoptr(CwScores) without = cw_study_scores(study, &pinned, cache, NULL, NULL),
                        with = cw_study_scores(study, &study->scenario, cache, NULL, NULL);
    g_assert_cmpuint(count_alarms(without->warnings), ==, 0);
    cw_assert_warns(with->warnings, "drift", "“x”");
    g_assert_cmpuint(with->drift->len, ==, without->drift->len + 1);
}

static CwReview *review(const CwFrozen *frozen, CwLoans loans)
{
    g_autoptr(CwSource) source = cw_loans(loans);
    g_autoptr(CwTable) table = cw_frozen_read(frozen, source, NULL, NULL);
    g_assert_true(cw_frozen_finds_outcomes(frozen, table));
    return cw_review_new(frozen, table, NULL, NULL);
}

static void test_promised_against_delivered(void)
{
    g_autoptr(CwFrozen) frozen = freeze_loans(800, "cost-fn=4");
    g_autoptr(CwReview) kept = review(frozen, (CwLoans){500, 2}),
                        broken = review(frozen, (CwLoans){500, 2, .unrelated = TRUE}),
                        flattered = review(frozen, (CwLoans){500, 1});
    for (guint i = 0; i < kept->n_lines; i++) {
        g_assert_cmpint(kept->lines[i].delivery, ==, CW_AS_PROMISED);
        g_assert_cmpint(cw_review_line_falls_short(&broken->lines[i]), ==,
                        kept->lines[i].promised.metric != CW_METRIC_FLAGGED_SHARE);
    }
    g_assert_cmpfloat(kept->result->decision->threshold, ==, frozen->policy.threshold);
    cw_assert_warns(flattered->warnings, "seen-rows", "trained on");
}

/* A saving that is counted in cents looks like good news. */
static void test_costs_in_cents_prove_nothing(void)
{
    g_autoptr(CwFrozen) frozen =
        freeze_loans(400, "ignore=amount\ncost-fn-column=amount\ncost-action=9");
    g_autoptr(CwReview) euros = review(frozen, (CwLoans){300, 2}),
                        cents = review(frozen, (CwLoans){300, 2, .in_cents = TRUE});
    cw_assert_warns(cents->warnings, "out-of-range", "“amount”");
    g_assert_cmpint(cw_review_tone(euros), ==, CW_TONE_GOOD);
    g_assert_cmpint(cw_review_tone(cents), ==, CW_TONE_CAUTION);
    g_assert_cmpint(cw_promise_of_result(cents->result).advice, ==, CW_ADVICE_SUSPECT);
}

static void test_card(void)
{
    g_autoptr(CwFrozen) frozen = freeze_loans(280, BUSINESS);
    g_autoptr(CwCard) card = cw_card_new(frozen);
    g_autofree char *text = cw_card_text(card);
    const char *const said[] = {
        "whose “label” is “bad”", "280 rows",     "2025-01-01 to 2025-01-28",
        "Saving per month",       "today’s rule", "Cost of acting: 9",
        "Capacity: 9 a week",     "Blind spots"};
    for (gsize i = 0; i < G_N_ELEMENTS(said); i++)
        cw_assert_contains(text, said[i]);
    g_assert_cmpstr(card->drivers[0].column, ==, "x");
    g_assert_cmpint(card->drivers[0].direction, ==, CW_DIRECTION_UP);
}

static CwReplacement *replace(const CwStudy *study, const char *old_name, const char *new_name)
{
    g_autofree char *own = cw_loans_text((CwLoans){120, 2});
    g_autoptr(GString) text = g_string_new(own);
    g_string_replace(text, old_name, new_name, 1);
    g_autoptr(CwSource) source = cw_test_source(text->str);
    return cw_study_replace_table(study, study, source, NULL, NULL, NULL);
}

static CwStudy *study_with_slides(void)
{
    g_autoptr(CwSource) old = cw_loans((CwLoans){120, 1});
    CwStudy *study = cw_loans_study(
        old, "sampler=smote\nignore=4\nderive=big=amount > 60\ncost-fn-column=amount");
    const CwSlideChoice slides[] = {{"title", "Mine"},
                                    {"figure-1", .figure = "effect?column=amount"}};
    g_array_append_vals(study->executive_slides, slides, G_N_ELEMENTS(slides));
    CwPin pin = {"First", study->scenario};
    pin.scenario.features = g_intern_string("amount\nx");
    g_array_append_val(study->pins, pin);
    return study;
}

static void test_a_new_table_keeps_every_choice(void)
{
    g_autoptr(CwStudy) study = study_with_slides();
    g_autoptr(CwReplacement) result = replace(study, "amount,select", "select,amount");
    g_assert_cmpuint(result->warnings->len, ==, 0);
    g_assert_false(
        cw_settings_differ(result->study, study,
                           CW_FEEDS_DECK | CW_FEEDS_GRID | CW_FEEDS_SAMPLER | CW_FEEDS_DECISION));
    /* The fourth column is now another. */
    g_assert_cmpstr(g_array_index(result->study->roles.columns, CwColumnChoice, 0).column, ==,
                    "select");
}

static void test_a_new_table_names_what_no_longer_fits(void)
{
    g_autoptr(CwStudy) study = study_with_slides();
    g_array_append_vals(study->slides,
                        &(CwSlideChoice){"figure-1", "This one", .figure = "reasons?row=7"}, 1);
    g_autoptr(CwReplacement) result = replace(study, "amount", "sum");
    g_autofree char *text = cw_warnings_text(result->warnings);
    const char *const named[] = {
        "big=amount > 60", "Cost of a miss: “amount”", "Pinned scenarios: “amount”",
        "shows row 7",     "shows “amount”",           "The model used “amount”",
        "“sum” is new"};
    for (gsize i = 0; i < G_N_ELEMENTS(named); i++)
        cw_assert_contains(text, named[i]);
    g_assert_true(result->loses_choices);
    g_assert_cmpstr(g_array_index(result->study->pins, CwPin, 0).scenario.features, ==, "x");
    g_assert_true(g_array_index(result->study->slides, CwSlideChoice, 0).dropped);
    g_assert_cmpstr(g_array_index(result->study->executive_slides, CwSlideChoice, 0).title, ==,
                    "Mine");
    g_assert_false(g_array_index(study->slides, CwSlideChoice, 0).dropped);
    g_autoptr(CwDataset) dataset = cw_study_dataset(result->study, NULL, NULL, NULL);
    g_assert_nonnull(dataset);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    for (guint i = 0; i < G_N_ELEMENTS(scenarios); i++) {
        g_autofree char *path = g_strdup_printf("/frozen/round-trip/%u", i);
        g_test_add_data_func(path, GUINT_TO_POINTER(i), test_round_trip);
    }
    g_test_add_func("/frozen/every-model", test_every_model_is_tried);
    g_test_add_func("/frozen/version-1", test_version_1);
    g_test_add_func("/frozen/no-rows", test_a_file_holds_no_rows_or_slides);
    g_test_add_func("/frozen/damaged", test_damaged_and_newer_files);
    g_test_add_func("/frozen/changed-parts", test_changed_parts_are_safe);
    g_test_add_func("/frozen/card", test_card);
    g_test_add_func("/new-rows/ordinary", test_ordinary_rows_raise_nothing);
    g_test_add_func("/new-rows/changed", test_changed_rows_are_noticed);
    g_test_add_func("/new-rows/psi", test_psi_by_hand);
    g_test_add_func("/new-rows/test-table", test_a_test_table_is_checked_for_each_scenario);
    g_test_add_func("/new-rows/review", test_promised_against_delivered);
    g_test_add_func("/new-rows/cents", test_costs_in_cents_prove_nothing);
    g_test_add_func("/new-table/keeps", test_a_new_table_keeps_every_choice);
    g_test_add_func("/new-table/names", test_a_new_table_names_what_no_longer_fits);
    return g_test_run();
}
