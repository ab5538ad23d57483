/* What the Data page and the resampled export rest on. */
#include "engine/projection/distribution.h"
#include "engine/study/bundled-tables.h"
#include "engine/study/resampled-rows.h"
#include "engine/study/stages.h"
#include "support/support.h"
#include "support/tables.h"

#include <math.h>

static CwStudy *study_of(const char *text)
{
    g_autoptr(CwSource) source = cw_test_source(text);
    return cw_study_new(source);
}

static char *export(const char *text, const char *chain, gboolean provenance)
{
    g_autoptr(CwStudy) study = study_of(text);
    cw_roles_set_role(&study->roles, "1", CW_ROLE_IGNORED);
    g_assert_true(cw_chain_parse(&study->scenario.chain, chain, NULL));
    g_autoptr(CwDataset) dataset = cw_study_dataset(study, NULL, NULL, NULL);
    g_autoptr(CwSample) sample = cw_study_sample(study, NULL, NULL, NULL);
    g_autoptr(CwOutput) output = cw_test_output();
    g_autoptr(CwRowSink) sink = cw_row_sink_new(output, NULL, NULL);
    g_assert_true(cw_write_resampled(sink, dataset, sample, provenance, NULL, NULL));
    return cw_test_output_text(output);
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

/* Rows, rare rows and notes. The fraud desk's are on its identifier and on today's rule. */
static void test_samples(void)
{
    static const gsize rows[][3] = {{1600, 80},  {20000, 100}, {15217, 404, 2},
                                    {9857, 517}, {5000, 707},  {4331, 259}};
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(CwStudy) study = cw_study_from_bundled(cw_bundled_tables()[i].id, NULL);
        g_autoptr(CwDataset) dataset = cw_study_dataset(study, NULL, NULL, NULL);
        g_assert_cmpuint(dataset->frame->n_rows, ==, rows[i][0]);
        g_assert_cmpuint(dataset->class_counts[dataset->frame->schema->n_classes - 1], ==,
                         rows[i][1]);
        g_assert_cmpuint(dataset->warnings->len, ==, rows[i][2]);
    }
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/data/export", test_export);
    g_test_add_func("/data/distribution", test_distribution);
    g_test_add_func("/data/stages-are-cached", test_stages_are_cached);
    g_test_add_func("/data/samples", test_samples);
    return g_test_run();
}
