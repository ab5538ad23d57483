/* What the Data page and the resampled export rest on. */
#include "engine/study/distribution.h"
#include "engine/study/remedy.h"
#include "engine/study/sample-export.h"
#include "engine/study/samples.h"
#include "engine/study/stages.h"
#include "support/support.h"
#include "support/tables.h"

#include <math.h>

static CwStudy *study_of(const char *text)
{
    g_autoptr(CwSource) source = cw_test_source(text);
    return cw_study_new(source);
}

/* The first remedy makes the warning go away and leaves `rows`. */
static void assert_remedied(const char *text, const char *code, const char *part, gsize rows)
{
    g_autoptr(CwStudy) study = study_of(text);
    g_autoptr(CwDataset) dataset = cw_study_dataset(study, NULL, NULL, NULL);
    g_autoptr(CwChecks) checks = cw_study_checks(study, NULL, NULL, NULL);
    const CwWarning *warning = cw_warnings_find(checks->warnings, code);
    g_assert_nonnull(warning);
    cw_assert_contains(warning->message, part);
    CwRemedy remedies[CW_MAX_REMEDIES];
    g_assert_cmpuint(cw_remedies_find(warning, dataset, remedies), >, 0);

    g_autoptr(CwStudy) edited = cw_study_copy(study);
    cw_remedy_apply(&remedies[0], edited);
    g_assert_false(cw_study_equal(study, edited));
    g_autoptr(CwDataset) after = cw_study_dataset(edited, NULL, NULL, NULL);
    g_autoptr(CwChecks) again = cw_study_checks(edited, NULL, NULL, NULL);
    g_assert_null(cw_warnings_find(again->warnings, code));
    g_assert_cmpuint(after->frame->n_rows, ==, rows);
}

static void test_remedies(void)
{
    const char *repeats = "x,y\n1,a\n1,a\n1,b\n2,b\n3,a\n-0,a\n0,a\n";
    assert_remedied(repeats, "duplicates", "2 rows", 5);
    assert_remedied(repeats, "conflicting-labels", "3 rows", 4);
    g_autofree char *typo = cw_test_lines("x,y\n0,fruad\n", 12, "#.5,fraud\n#.25,ok\n");
    assert_remedied(typo, "tiny-class", "typing error for “fraud”", 25);
    g_autofree char *odd = cw_test_lines("x,y\n0,other\n", 12, "#.5,fraud\n#.25,ok\n");
    assert_remedied(odd, "tiny-class", "too few", 24);
    g_autofree char *leak = cw_test_lines("x,y\n", 12, "1.#,fraud\n0.#,ok\n");
    assert_remedied(leak, "leak", "“x”", 24);
    assert_remedied("x,cw_origin,y\n1,input,a\n2,input,b\n3,copy,b\n", "resampled", "1 made", 2);
    assert_remedied("x,y\n1,a\n2,a\n3,b\n4,b\n5+,b\n", "stray-text", "“5+”", 5);
    assert_remedied("d,y\n1/2/2024,a\n3/4/2024,b\n", "ambiguous-date", "1/2/2024", 2);
    assert_remedied("x;y\n1,234;a\n5,678;b\n", "ambiguous-number", "1,234", 2);
}

static void test_a_wrong_type_can_be_taken_back(void)
{
    g_autoptr(CwStudy) study = study_of("x,z,y\n1.5,1,a\n2.5,3,a\n3.5,2,b\n4.5,7,b\n");
    cw_roles_set_type(&study->roles, "x", CW_TYPE_DATE);
    g_autoptr(CwDataset) dataset = cw_study_dataset(study, NULL, NULL, NULL);
    CwRemedy remedies[CW_MAX_REMEDIES];
    g_assert_cmpuint(
        cw_remedies_find(cw_warnings_find(dataset->warnings, "stray-text"), dataset, remedies), ==,
        2);
    g_assert_cmpint(remedies[0].value, ==, CW_TYPE_NUMERIC);
}

static char *export(const char *text, const char *chain, gboolean provenance)
{
    g_autoptr(CwStudy) study = study_of(text);
    cw_roles_set_role(&study->roles, "1", CW_ROLE_IGNORED);
    g_assert_true(cw_chain_parse(&study->scenario.chain, chain, NULL));
    g_autoptr(CwDataset) dataset = cw_study_dataset(study, NULL, NULL, NULL);
    g_autoptr(CwSample) sample = cw_study_sample(study, NULL, NULL, NULL);
    g_autoptr(GBytes) csv = cw_sample_export(dataset, sample, provenance, NULL, NULL);
    return g_strndup(g_bytes_get_data(csv, NULL), g_bytes_get_size(csv));
}

static void test_export(void)
{
    g_autofree char *csv = export("key;x;=note;y\n"
                                  "007;1,5;=1+1;'a'\n"
                                  "008;9;x;\n"
                                  "1234567890123456789;NA;\"say \"\"hi\"\", -\";'a'\n"
                                  "010;1.000,25 €;-;'b'\n",
                                  "random-over", TRUE);
    g_assert_cmpstr(csv, ==,
                    "key,x,'=note,y,cw_id,cw_origin,cw_parent,cw_partner,cw_removed\n"
                    "007,1.5,'=1+1,'a',1,input,,,\n"
                    "1234567890123456789,,\"say \"\"hi\"\", -\",'a',3,input,,,\n"
                    "010,1000.25,-,'b',4,input,,,\n"
                    ",1000.25,-,'b',5,copy,4,,\n");
}

static void test_a_plain_export_is_recognised(void)
{
    g_autofree char *text =
        cw_test_lines("key,x,y\n", 30, "k,#.1,a\nk,#.2,a\nk,#.3,b\nk,#.4,a\nk,#.5,a\n");
    g_autofree char *csv = export(text, "smote", FALSE);
    const char *tables[] = {text, csv};
    for (int made = 0; made < 2; made++) {
        g_autoptr(CwStudy) study = study_of(tables[made]);
        g_autoptr(CwChecks) checks = cw_study_checks(study, NULL, NULL, NULL);
        g_assert_cmpint(cw_warnings_find(checks->warnings, "resampled") != NULL, ==, made);
    }
}

static void test_distribution(void)
{
    g_autoptr(CwDataset) words = cw_test_dataset("c,y\nred,a\nblue,a\nblue,b\nblue,a\n,b\n", NULL);
    g_autoptr(CwDistribution) values = cw_distribution_new(words, 0, NULL, NULL);
    g_assert_cmpuint(values->n_bins, ==, 3);
    g_assert_cmpstr(values->bins[0].name, ==, "blue");
    g_assert_cmpfloat(values->bins[0].chance, ==, 1.0 / 3);
    g_assert_cmpint(values->bins[2].kind, ==, CW_BIN_MISSING);
    g_assert_cmpfloat(values->overlap, ==, 0.5);

    g_autofree char *text = cw_test_lines("x,y\n1e9,a\n50,b\n", 300, "#.5,a\n");
    g_autoptr(CwDataset) numbers = cw_test_dataset(text, NULL);
    g_autoptr(CwDistribution) ranges = cw_distribution_new(numbers, 0, NULL, NULL);
    g_assert_cmpfloat(ranges->width, ==, 20);
    g_assert_cmpuint(ranges->bins[2].total, ==, 21);
    g_assert_cmpfloat(ranges->bins[2].chance, ==, 1.0 / 21);
    g_assert_true(isinf(ranges->bins[ranges->n_bins - 1].high));
}

static void test_stages_are_cached(void)
{
    g_autoptr(CwCache) cache = cw_cache_new(1 << 20);
    g_autoptr(CwStudy) study = study_of("x,y\n1,a\n2,a\n3,b\n");
    g_autoptr(CwStudy) other = cw_study_copy(study);
    other->roles.positive = g_intern_string("a");
    g_autoptr(CwDataset) first = cw_study_dataset(study, cache, NULL, NULL);
    g_autoptr(CwDataset) second = cw_study_dataset(other, cache, NULL, NULL);
    g_autoptr(CwDataset) again = cw_study_dataset(study, cache, NULL, NULL);
    g_assert_true(first == again && first != second && first->table == second->table);
}

static void test_samples(void)
{
    static const gsize rows[][2] = {
        {1600, 80}, {20000, 100}, {9857, 517}, {5000, 707}, {4331, 259}};
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(CwStudy) study = cw_study_from_sample(cw_samples()[i].id, NULL);
        g_autoptr(CwDataset) dataset = cw_study_dataset(study, NULL, NULL, NULL);
        g_assert_cmpuint(dataset->frame->n_rows, ==, rows[i][0]);
        g_assert_cmpuint(dataset->class_counts[dataset->frame->schema->n_classes - 1], ==,
                         rows[i][1]);
        g_assert_cmpuint(dataset->warnings->len, ==, 0);
    }
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/data/remedies", test_remedies);
    g_test_add_func("/data/a-wrong-type-can-be-taken-back", test_a_wrong_type_can_be_taken_back);
    g_test_add_func("/data/export", test_export);
    g_test_add_func("/data/a-plain-export-is-recognised", test_a_plain_export_is_recognised);
    g_test_add_func("/data/distribution", test_distribution);
    g_test_add_func("/data/stages-are-cached", test_stages_are_cached);
    g_test_add_func("/data/samples", test_samples);
    return g_test_run();
}
