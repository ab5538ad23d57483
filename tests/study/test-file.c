#include "engine/base/warnings.h"
#include "engine/learners/learner.h"
#include "engine/study/open.h"
#include "engine/study/stages.h"
#include "engine/study/study-file.h"
#include "engine/study/study-json.h"
#include "support/support.h"
#include "support/tables.h"

#include <string.h>

static void choose_table(CwStudy *study)
{
    study->test_source = cw_test_source("x;y\n3;a\n");
    study->reading = (CwReadOptions){g_intern_string("BIG5"), '\t', ',', 0, CW_DATES_MONTH_FIRST};
    study->roles =
        (CwRoles){g_intern_string("違約"), g_intern_string("\"是\"\n\\"), g_intern_string("g"),
                  g_intern_string("o"), .tidy = CW_TIDY_TYPOS | CW_TIDY_DUPLICATES};
    cw_roles_set_role(&study->roles, "s", CW_ROLE_SCORE);
    cw_roles_set_type(&study->roles, "n", CW_TYPE_NUMERIC);
}

static CwStudy *study_with_everything(void)
{
    g_autoptr(CwSource) source = cw_test_source("x;y\r\n1;\xa4\x40\r\n2;b");
    CwStudy *study = cw_study_new(source);
    choose_table(study);
    study->scale = CW_SCALE_ROBUST;
    study->folds = 7;
    study->repeats = 2;
    study->seed = G_MAXINT64;
    g_assert_true(cw_chain_parse(&study->scenario.chain, "smote:k=7,ratio=0.29+tomek", NULL));
    g_assert_true(cw_method_parse(&study->scenario.model, cw_learners(), "forest", NULL));
    study->terms = (CwTerms){1e15, 0.1, 1e-7, {CW_RULE_NUMBER, 1.0 / 3}, g_intern_string("€")};
    cw_terms_set_cell_cost(&study->terms, "a", "b", 2.5);
    cw_terms_set_cell_cost(&study->terms, "", "b", 0);
    CwPin pins[] = {{g_intern_string("<mine>"), study->scenario},
                    {g_intern_string("theirs"), {.score_column = g_intern_string("s")}}};
    g_array_append_vals(study->pins, pins, 2);
    g_array_append_val(study->grid_chains, study->scenario.chain);
    g_array_append_val(study->grid_models, study->scenario.model);
    study->rank_by = g_intern_string("f1");
    study->title = g_intern_string("R&D [%s]");
    CwSlideChoice slide = {g_intern_string("roc"), g_intern_string("Ours"), TRUE};
    g_array_append_val(study->slides, slide);
    return study;
}

static void test_round_trip(void)
{
    g_autoptr(CwStudy) study = study_with_everything();
    g_autoptr(GBytes) bytes = cw_study_to_bytes(study, NULL, NULL);
    g_assert_true(cw_study_file_detect("renamed.zip", bytes));
    g_autoptr(GError) error = NULL;
    g_autoptr(CwStudy) read = cw_study_from_bytes("a.cwstudy", bytes, NULL, &error);
    g_assert_no_error(error);
    g_assert_true(g_bytes_equal(read->source->bytes, study->source->bytes));
    g_assert_true(g_bytes_equal(read->test_source->bytes, study->test_source->bytes));
    g_autoptr(GBytes) again = cw_study_to_bytes(study, NULL, NULL);
    g_assert_true(g_bytes_equal(bytes, again));

    cw_source_unref(read->source);
    cw_source_unref(read->test_source);
    read->source = cw_source_ref(study->source);
    read->test_source = cw_source_ref(study->test_source);
    g_assert_true(cw_study_equal(study, read));
}

static void test_version_1_still_opens(void)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "study", "version-1.cwstudy", NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(CwStudy) study = cw_study_open(path, NULL, &error);
    g_assert_no_error(error);
    g_autofree char *chain = cw_chain_to_string(&study->scenario.chain, FALSE);
    g_assert_cmpstr(chain, ==, "smote:k=2");
    g_assert_cmpfloat(study->terms.cost_fn, ==, 2000);
    g_assert_cmpstr(g_array_index(study->pins, CwPin, 0).name, ==, "Plain");
    g_autoptr(CwSample) sample = cw_study_sample(study, NULL, NULL, NULL);
    g_assert_cmpuint(sample->counts[0][1], ==, 3);
    g_assert_cmpuint(sample->counts[1][1], ==, 5);

    g_autoptr(GPtrArray) warnings = cw_warnings_new();
    cw_study_warn_of_version(study, warnings);
    cw_assert_warns(warnings, "xgboost-version", "1.0.0");
}

/* Whatever happens to the file, it is refused by name or gives the table back unharmed. */
static void test_damage_is_noticed(void)
{
    g_autoptr(CwStudy) study = study_with_everything();
    g_autoptr(GBytes) bytes = cw_study_to_bytes(study, NULL, NULL);
    gsize size = g_bytes_get_size(bytes);
    for (gsize at = 0; at < 2 * size; at += 3) {
        char *data = g_memdup2(g_bytes_get_data(bytes, NULL), size);
        data[at % size] ^= 0x41;
        g_autoptr(GBytes) damaged = g_bytes_new_take(data, MIN(at, size));
        g_autoptr(GError) error = NULL;
        g_autoptr(CwStudy) read = cw_study_from_bytes("a.cwstudy", damaged, NULL, &error);
        if (read)
            g_assert_true(at >= size && g_bytes_equal(read->source->bytes, study->source->bytes));
        else
            cw_assert_contains(error->message, "a.cwstudy");
    }
}

static void test_an_absurd_size_is_refused(void)
{
    g_autoptr(CwStudy) study = study_with_everything();
    gsize size = 0;
    char *data = g_bytes_unref_to_data(cw_study_to_bytes(study, NULL, NULL), &size);
    /* The top byte of the first entry's size, in the zip's directory. */
    ((char *)memmem(data, size, "PK\1\2", 4))[27] = 0x70;
    memset(data + 22, 0, 4);
    g_autoptr(GBytes) swollen = g_bytes_new_take(data, size);
    g_autoptr(GError) error = NULL;
    g_assert_null(cw_study_from_bytes("a.cwstudy", swollen, NULL, &error));
    g_assert_error(error, CW_ERROR, CW_ERROR_LIMIT);
}

static void assert_json_refused(const char *members, int code, const char *part)
{
    char *text =
        g_strdup_printf("{\"format\": \"counterweight-study\", \"table\": \"t\", %s}", members);
    g_autoptr(GBytes) json = g_bytes_new_take(text, strlen(text));
    g_autoptr(GError) error = NULL;
    g_assert_null(cw_study_json_read(json, json, NULL, &error));
    g_assert_error(error, CW_ERROR, code);
    cw_assert_contains(error->message, part);
}

static void test_bad_json(void)
{
    assert_json_refused("\"version\": 2", CW_ERROR_LIMIT, "newer");
    assert_json_refused("\"version\": \"1\"", CW_ERROR_INPUT, "version");
    assert_json_refused("\"version\": 1, \"folds\": 1", CW_ERROR_INPUT, "folds");
    assert_json_refused("\"version\": 1, \"terms\": {\"cost_fn\": -1}", CW_ERROR_INPUT, "cost_fn");
    assert_json_refused("\"version\": 1, \"roles\": {\"columns\": [1]}", CW_ERROR_INPUT, "name");
    assert_json_refused("\"version\": 1, \"test_table\": \"x\"", CW_ERROR_INPUT, "missing");
    assert_json_refused("\"version\": 1, \"scenario\": {\"model\": \"x\"}", CW_ERROR_USAGE, "“x”");
    assert_json_refused("\"version\": 1, \"comparison\": {\"pins\": [3]}", CW_ERROR_INPUT, "pins");
    assert_json_refused("\"version\": 1, \"comparison\": {\"rank_by\": \"x\"}", CW_ERROR_INPUT,
                        "rank_by");
    g_autofree char *deep = cw_test_lines("\"a\": ", 1000000, "[");
    assert_json_refused(deep, CW_ERROR_INPUT, "JSON");
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/file/round-trip", test_round_trip);
    g_test_add_func("/file/version-1-still-opens", test_version_1_still_opens);
    g_test_add_func("/file/damage-is-noticed", test_damage_is_noticed);
    g_test_add_func("/file/an-absurd-size-is-refused", test_an_absurd_size_is_refused);
    g_test_add_func("/file/bad-json", test_bad_json);
    return g_test_run();
}
