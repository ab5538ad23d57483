#include "engine/base/warnings.h"
#include "engine/files/zip.h"
#include "engine/learners/learner.h"
#include "engine/study/open.h"
#include "engine/study/save.h"
#include "engine/study/settings/setting.h"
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
    study->reading.missing = g_intern_string("n=-1\n?");
    study->reading.not_missing = g_intern_string("NA");
    study->roles.accepted = g_intern_string("leak:n");
    cw_roles_set_role(&study->roles, "s", CW_ROLE_SCORE);
    cw_roles_set_type(&study->roles, "n", CW_TYPE_NUMERIC);
}

/* As they are typed. */
static const char *const typed[][2] = {
    {"sheet", "2"},
    {"derive", "a=x / 2\nb=a + 1"},
    {"where", "x > 0"},
    {"split", "2025-02-15"},
    {"gap", "7"},
    {"purpose", "churn"},
    {"cost-fn-column", "m"},
    {"cost-fp-column", "f"},
    {"cost-action", "6.5"},
    {"success", "0.3"},
    {"flag-by", "score"},
    {"baseline", "r=1"},
    {"date", "d"},
    {"per", "quarter"},
    {"volume", "90000"},
    {"capacity", "60/day"},
    {"name", "rows=customers\nflags=calls"},
    {"id", "i"},
    {"by", "x"},
    {"axes", "map"},
    {"audience", "executive"},
    {"language", "zh_TW"},
};

/* As options do, which leave the other settings alone. */
static void give(CwStudy *study, const char *name, const char *lines)
{
    g_auto(GStrv) values = g_strsplit(lines, "\n", -1);
    for (char **value = values; *value; value++)
        g_assert_true(cw_setting_give(cw_setting_find(name), study, *value, NULL));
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
    study->terms = (CwTerms){1e15, 1.234, 1e-7, {CW_RULE_NUMBER, 1.0 / 3}, g_intern_string("€")};
    cw_terms_set_cell_cost(&study->terms, "a", "b", 2.5);
    cw_terms_set_cell_cost(&study->terms, "", "b", 0);
    CwPin pins[] = {{g_intern_string("<mine>"), study->scenario},
                    {g_intern_string("theirs"), {.score_column = g_intern_string("s")}}};
    pins[0].scenario.features = g_intern_string("x");
    g_array_append_vals(study->pins, pins, 2);
    g_array_append_val(study->grid_chains, study->scenario.chain);
    g_array_append_val(study->grid_models, study->scenario.model);
    study->grid_run = TRUE;
    study->rank_by = g_intern_string("f1");
    study->title = g_intern_string("R&D [%s]");
    CwSlideChoice slide = {g_intern_string("roc"), g_intern_string("Ours"), TRUE};
    g_array_append_val(study->slides, slide);
    CwSlideChoice added = {
        g_intern_string("figure-1"),       g_intern_string("Mine"), FALSE,
        g_intern_string("Two\nlines"),     g_intern_string("a1"),   g_intern_string("b2"),
        g_intern_string("effect?column=n")};
    g_array_append_val(study->executive_slides, added);
    for (gsize i = 0; i < G_N_ELEMENTS(typed); i++)
        give(study, typed[i][0], typed[i][1]);
    return study;
}

static void assert_table_choices(const CwStudy *study)
{
    const CwReadOptions *reading = &study->reading;
    g_assert_cmpstr(reading->encoding, ==, "BIG5");
    g_assert_true(reading->delimiter == '\t' && reading->decimal == ',');
    g_assert_true(reading->header_row == 0 && reading->dates == CW_DATES_MONTH_FIRST);
    g_assert_cmpstr(reading->missing, ==, "n=-1\n?");
    g_assert_cmpstr(reading->not_missing, ==, "NA");
    const CwRoles *roles = &study->roles;
    g_assert_cmpstr(roles->target, ==, "違約");
    g_assert_cmpstr(roles->positive, ==, "\"是\"\n\\");
    g_assert_true(g_str_equal(roles->group, "g") && g_str_equal(roles->order, "o"));
    g_assert_cmpstr(roles->accepted, ==, "leak:n");
    g_assert_cmpuint(roles->tidy, ==, CW_TIDY_TYPOS | CW_TIDY_DUPLICATES);
    g_assert_cmpuint(roles->columns->len, ==, 2);
    const CwColumnChoice *columns = &g_array_index(roles->columns, CwColumnChoice, 0);
    g_assert_true(g_str_equal(columns[0].column, "s") && columns[0].role == CW_ROLE_SCORE &&
                  !columns[0].retyped);
    g_assert_true(g_str_equal(columns[1].column, "n") && columns[1].retyped &&
                  columns[1].type == CW_TYPE_NUMERIC);
}

static void assert_methods(const CwChain *chain, const CwMethod *model)
{
    g_autofree char *steps = cw_chain_to_string(chain, FALSE);
    g_assert_cmpstr(steps, ==, "smote:k=7,ratio=0.29+tomek");
    g_assert_cmpstr(model->info->id, ==, "forest");
}

static void assert_terms(const CwTerms *terms)
{
    g_assert_true(terms->cost_fn == 1e15 && terms->cost_fp == 1.234 && terms->prevalence == 1e-7);
    g_assert_true(terms->rule.kind == CW_RULE_NUMBER && terms->rule.value == 1.0 / 3);
    g_assert_cmpstr(terms->currency, ==, "€");
    g_assert_cmpuint(terms->cost_matrix->len, ==, 2);
    const CwCostCell *cells = &g_array_index(terms->cost_matrix, CwCostCell, 0);
    g_assert_true(g_str_equal(cells[0].actual, "a") && g_str_equal(cells[0].predicted, "b"));
    g_assert_true(cells[0].cost == 2.5 && *cells[1].actual == '\0' && cells[1].cost == 0);
}

/* Field by field, so that it does not rest on the table that wrote them. */
static void assert_has_everything(const CwStudy *study)
{
    assert_table_choices(study);
    assert_terms(&study->terms);
    for (gsize i = 0; i < G_N_ELEMENTS(typed); i++) {
        g_autofree char *value = cw_setting_get(cw_setting_find(typed[i][0]), study);
        g_assert_cmpstr(value, ==, typed[i][1]);
    }
    g_assert_true(study->scale == CW_SCALE_ROBUST && study->folds == 7 && study->repeats == 2);
    g_assert_cmpuint(study->seed, ==, G_MAXINT64);
    assert_methods(&study->scenario.chain, &study->scenario.model);
    g_assert_true(study->grid_run && study->grid_chains->len == 1 && study->grid_models->len == 1);
    assert_methods(&g_array_index(study->grid_chains, CwChain, 0),
                   &g_array_index(study->grid_models, CwMethod, 0));
    g_assert_cmpuint(study->pins->len, ==, 2);
    const CwPin *pins = &g_array_index(study->pins, CwPin, 0);
    g_assert_true(g_str_equal(pins[0].name, "<mine>") && g_str_equal(pins[1].name, "theirs"));
    assert_methods(&pins[0].scenario.chain, &pins[0].scenario.model);
    g_assert_cmpstr(pins[0].scenario.features, ==, "x");
    g_assert_cmpstr(pins[1].scenario.score_column, ==, "s");
    g_assert_cmpstr(study->rank_by, ==, "f1");
    g_assert_cmpstr(study->title, ==, "R&D [%s]");
    g_assert_cmpuint(study->slides->len, ==, 1);
    const CwSlideChoice *slide = &g_array_index(study->slides, CwSlideChoice, 0);
    g_assert_true(g_str_equal(slide->id, "roc") && g_str_equal(slide->title, "Ours") &&
                  slide->dropped);
    const CwSlideChoice *added = &g_array_index(study->executive_slides, CwSlideChoice, 0);
    const char *texts[] = {added->title,       added->notes,  added->title_basis,
                           added->notes_basis, added->figure, NULL};
    g_assert_cmpstrv(texts,
                     ((const char *[]){"Mine", "Two\nlines", "a1", "b2", "effect?column=n", NULL}));
}

static void test_round_trip(void)
{
    g_autoptr(CwStudy) study = study_with_everything();
    g_autoptr(GBytes) bytes = cw_study_to_bytes(study, NULL, NULL, NULL);
    g_assert_true(cw_study_file_detect("renamed.zip", bytes));
    g_autoptr(GError) error = NULL;
    g_autoptr(CwStudy) read = cw_study_from_bytes("a.cwstudy", bytes, NULL, &error);
    g_assert_no_error(error);
    g_assert_true(g_bytes_equal(read->source->bytes, study->source->bytes));
    g_assert_true(g_bytes_equal(read->test_source->bytes, study->test_source->bytes));
    g_autoptr(GBytes) again = cw_study_to_bytes(study, NULL, NULL, NULL);
    g_assert_true(g_bytes_equal(bytes, again));
    assert_has_everything(read);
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
    g_autoptr(CwDataset) dataset = NULL;
    g_autoptr(CwSample) sample = cw_study_sample_to_export(study, &dataset, NULL, NULL, NULL);
    g_assert_cmpuint(sample->counts[0][1], ==, 3);
    g_assert_cmpuint(sample->counts[1][1], ==, 5);

    g_autoptr(GPtrArray) warnings = cw_warnings_new();
    cw_study_warn_of_version(study, warnings);
    cw_assert_warns(warnings, "xgboost-version", "earlier release");
}

static void test_version_2_still_opens(void)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "study", "version-2.cwstudy", NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(CwStudy) study = cw_study_open(path, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpmem(g_bytes_get_data(study->test_source->bytes, NULL),
                    g_bytes_get_size(study->test_source->bytes), "x;y\n3;a\n", 8);
    assert_has_everything(study);
}

static void assert_names(GBytes *file, const char *target, const char *positive)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CwStudy) study = cw_study_from_bytes("a.cwstudy", file, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(study->roles.target, ==, target);
    g_assert_cmpstr(study->roles.positive, ==, positive);
}

static void test_guesses_are_named(void)
{
    const char *cases[][3] = {
        {"x,churn,z\n1,no,1.5\n2,no,2.5\n3,yes,3.5\n", "churn", "yes"},
        {"x,kind\n1,a\n2,a\n3,b\n4,c\n", "kind", NULL},
        {"x,z\n1.5,2.5\n2.5,3.5\n3.5,4.5\n", NULL, NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(CwSource) source = cw_test_source(cases[i][0]);
        g_autoptr(CwStudy) study = cw_study_new(source);
        g_autoptr(GBytes) file = cw_study_to_bytes(study, NULL, NULL, NULL);
        assert_names(file, cases[i][1], cases[i][2]);
    }
}

static GBytes *version_1_file(const char *table, const char *members)
{
    char *text = g_strdup_printf(
        "{\"format\": \"counterweight-study\", \"version\": 1, \"table\": \"t.csv\"%s}", members);
    g_autoptr(GBytes) json = g_bytes_new_take(text, strlen(text)),
                      rows = g_bytes_new(table, strlen(table));
    g_autoptr(GArray) entries = cw_zip_entries_new();
    cw_zip_entries_add(entries, "study.json", json);
    cw_zip_entries_add(entries, "table.csv", rows);
    return cw_zip_pack(entries, NULL, NULL);
}

/* What version 1 guessed, the poor guesses too. These must hold however the guess improves. */
static void test_version_1_keeps_its_guesses(void)
{
    const char *cases[][4] = {
        {"died,sex\nyes,m\nno,f\nno,m\nno,m\n", "", "sex", "f"},
        {"died,sex\nyes,m\nno,f\nno,m\nno,m\n", ", \"roles\": {\"target\": \"died\"}", "died",
         "yes"},
        {"died,sex\nyes,m\nno,f\nno,m\nno,m\n",
         ", \"roles\": {\"columns\": [{\"name\": \"sex\", \"role\": \"ignored\"}]}", "died", "yes"},
        {"default,x,paid\n1,1.5,a\n0,2.5,b\n0,3.5,b\n", "", "paid", "a"},
        {"is_fraud,x,paid\n1,1.5,a\n0,2.5,b\n0,3.5,b\n", "", "is_fraud", "1"},
        {"x,kind\n1.5,a\n2.5,b\n3.5,c\n4.5,c\n", ", \"later\": 1", "kind", NULL},
        {"x,z\n1.5,2.5\n2.5,3.5\n3.5,4.5\n", ", \"terms\": {\"currency\": \"Swiss francs\"}", NULL,
         NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) file = version_1_file(cases[i][0], cases[i][1]);
        assert_names(file, cases[i][2], cases[i][3]);
    }
}

/* Whatever happens to the file, it is refused by name or gives the table back unharmed. */
static void test_damage_is_noticed(void)
{
    g_autoptr(CwStudy) study = study_with_everything();
    g_autoptr(GBytes) bytes = cw_study_to_bytes(study, NULL, NULL, NULL);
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
    char *data = g_bytes_unref_to_data(cw_study_to_bytes(study, NULL, NULL, NULL), &size);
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
    g_assert_null(cw_study_json_read(json, json, NULL, NULL, &error));
    g_assert_error(error, CW_ERROR, code);
    cw_assert_contains(error->message, part);
}

static void test_bad_json(void)
{
    assert_json_refused("\"version\": 3", CW_ERROR_NEWER, "newer");
    assert_json_refused("\"version\": \"1\"", CW_ERROR_INPUT, "version");
    assert_json_refused("\"version\": 1, \"folds\": 1", CW_ERROR_INPUT, "folds");
    assert_json_refused("\"version\": 1, \"terms\": {\"cost_fn\": -1}", CW_ERROR_INPUT, "cost_fn");
    assert_json_refused("\"version\": 1, \"roles\": {\"columns\": [{}]}", CW_ERROR_INPUT,
                        "columns.name");
    assert_json_refused("\"version\": 1, \"test_table\": \"x\"", CW_ERROR_INPUT, "missing");
    assert_json_refused("\"version\": 1, \"scenario\": {\"model\": \"x\"}", CW_ERROR_INPUT, "“x”");
    assert_json_refused("\"version\": 1, \"comparison\": {\"pins\": [3]}", CW_ERROR_INPUT, "pins");
    assert_json_refused("\"version\": 1, \"comparison\": {\"rank_by\": \"x\"}", CW_ERROR_INPUT,
                        "rank_by");
    assert_json_refused("\"version\": 1} {\"a\": 1", CW_ERROR_INPUT, "JSON");
    assert_json_refused("\"version\": 1}, [{\"a\": 1}], {", CW_ERROR_INPUT, "JSON");
    g_autofree char *deep = cw_test_lines("\"a\": ", 1000000, "[");
    assert_json_refused(deep, CW_ERROR_INPUT, "JSON");
}

static void test_unknown_settings_are_refused(void)
{
    const char *cases[][2] = {
        {"\"capacity\": 5", "“capacity”"},
        {"\"business\": {}", "“business”"},
        {"\"terms.cost_fn\": 5", "“terms.cost_fn”"},
        {"\"terms\": {\"cost_fn\": 5, \"period\": \"month\"}", "“terms.period”"},
        {"\"deck\": {\"slides\": [{\"id\": \"a\", \"video\": \"b\"}]}", "“deck.slides.video”"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *members = g_strconcat("\"version\": 2, ", cases[i][0], NULL);
        assert_json_refused(members, CW_ERROR_INPUT, cases[i][1]);
    }
}

static void assert_list_refused(const char *start, guint count, const char *entry, const char *part)
{
    g_autofree char *entries = cw_test_lines("", count - 1, entry);
    g_autofree char *members = g_strdup_printf("\"version\": 1, %s: [%s null]}", start, entries);
    assert_json_refused(members, CW_ERROR_INPUT, part);
}

static void test_refusals_name_the_limit(void)
{
    assert_list_refused("\"comparison\": {\"samplers\"", 5000, "\"smote\",",
                        "5,000 entries, and the limit is 100.");
    assert_list_refused("\"comparison\": {\"models\"", 101, "\"tree\",", "limit is 100.");
    assert_list_refused("\"comparison\": {\"pins\"", 101, "{},", "limit is 100.");
    assert_list_refused("\"deck\": {\"slides\"", 201, "{},", "limit is 200.");
    assert_list_refused("\"terms\": {\"cost_matrix\"", 10001, "{},", "limit is 10,000.");
    assert_list_refused("\"roles\": {\"columns\"", 20001, "{},", "limit is 20,000.");
    assert_json_refused("\"version\": 1, \"folds\": 101", CW_ERROR_INPUT, "from 2 to 100.");
    assert_json_refused("\"version\": 1, \"seed\": -1", CW_ERROR_INPUT,
                        "0 to 9223372036854775807.");
    assert_json_refused("\"version\": 1, \"terms\": {\"cost_fp\": 2e15}", CW_ERROR_INPUT,
                        "at most 15 digits");
    assert_json_refused("\"version\": 1, \"terms\": {\"prevalence\": 1}", CW_ERROR_INPUT,
                        "between 0 and 1.");
}

static void assert_not_saved(const CwStudy *study, const char *part)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(cw_study_to_bytes(study, NULL, NULL, &error));
    cw_assert_contains(error->message, part);
}

static void test_what_would_not_open_is_not_saved(void)
{
    g_autoptr(CwStudy) study = study_with_everything();
    while (study->grid_chains->len < 100)
        g_array_append_val(study->grid_chains, study->scenario.chain);
    while (study->grid_models->len < 10)
        g_array_append_val(study->grid_models, study->scenario.model);
    g_autoptr(GBytes) largest = cw_study_to_bytes(study, NULL, NULL, NULL);
    g_autoptr(CwStudy) read = cw_study_from_bytes("a.cwstudy", largest, NULL, NULL);
    g_assert_cmpuint(read->grid_chains->len * read->grid_models->len, ==, 1000);
    g_array_append_val(study->grid_models, study->scenario.model);
    assert_not_saved(study, "at most 1,000 pairs");

    g_autofree char *classes = cw_test_lines("smote:counts=a:1", 100, "/c#:1");
    g_assert_true(cw_chain_parse(&read->scenario.chain, classes, NULL));
    assert_not_saved(read, "at most 100 classes");
    g_autofree char *title = g_strnfill(8 << 20, 't');
    read->title = title;
    assert_not_saved(read, "8 MB");
}

static gboolean save(const CwStudy *study, const char *path, const char *stamp, GError **error)
{
    g_autoptr(GBytes) bytes = cw_study_to_bytes(study, NULL, NULL, NULL);
    g_autoptr(CwOutput) output = cw_output_new(path, NULL);
    g_assert_true(cw_output_stage(output, bytes, NULL, NULL, NULL));
    return cw_study_commit(output, stamp, error);
}

/* The table is too large and too random for the settings to be among the bytes that are compared.
 */
static void test_a_change_meanwhile_is_noticed(void)
{
    g_autoptr(GString) table = g_string_new(NULL);
    while (table->len < 300000)
        g_string_append_printf(table, "%u,a\n", g_test_rand_int());
    g_autoptr(CwSource) source = cw_test_source(table->str);
    g_autoptr(CwStudy) ours = cw_study_new(source), theirs = cw_study_new(source);
    theirs->folds = 6;
    g_autofree char *path = cw_test_path("a.cwstudy"), *absent = cw_study_file_stamp(path);
    g_assert_true(save(ours, path, absent, NULL));
    g_autoptr(GBytes) bytes = cw_study_to_bytes(ours, NULL, NULL, NULL);
    g_autofree char *stamp = cw_study_bytes_stamp(bytes);
    g_assert_false(save(theirs, path, absent, NULL));
    g_assert_true(save(theirs, path, stamp, NULL));

    g_autoptr(GError) error = NULL;
    g_assert_false(save(ours, path, stamp, &error));
    g_assert_error(error, CW_ERROR, CW_ERROR_CHANGED);
    g_autoptr(CwStudy) kept = cw_study_open(path, NULL, NULL);
    g_assert_cmpuint(kept->folds, ==, 6);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/file/round-trip", test_round_trip);
    g_test_add_func("/file/version-1-still-opens", test_version_1_still_opens);
    g_test_add_func("/file/version-2-still-opens", test_version_2_still_opens);
    g_test_add_func("/file/guesses-are-named", test_guesses_are_named);
    g_test_add_func("/file/version-1-keeps-its-guesses", test_version_1_keeps_its_guesses);
    g_test_add_func("/file/unknown-settings", test_unknown_settings_are_refused);
    g_test_add_func("/file/damage-is-noticed", test_damage_is_noticed);
    g_test_add_func("/file/an-absurd-size-is-refused", test_an_absurd_size_is_refused);
    g_test_add_func("/file/bad-json", test_bad_json);
    g_test_add_func("/file/limits", test_refusals_name_the_limit);
    g_test_add_func("/file/not-saved", test_what_would_not_open_is_not_saved);
    g_test_add_func("/file/changed-meanwhile", test_a_change_meanwhile_is_noticed);
    return g_test_run();
}
