#include "engine/base/warnings.h"
#include "engine/checks/prepare.h"
#include "engine/table/match.h"
#include "engine/table/twins.h"
#include "support/support.h"
#include "support/tables.h"

#include <math.h>

#define COLOURS "x,colour,y\n1,red,a\n2,,b\n,blue,a\n4,red,\n5,red,a\n"

static void assert_target(const char *text, const char *name)
{
    g_autoptr(CwDataset) dataset = cw_test_dataset(text, NULL);
    g_assert_cmpstr(dataset->columns[dataset->target]->name, ==, name);
}

static void test_target_is_guessed(void)
{
    assert_target("a,b\n0,x\n1,y\n", "b");
    assert_target("Label,b\n0,x\n1,y\n", "Label");
    assert_target("isFraud,flag\n0,1\n1,0\n", "isFraud");
    assert_target("default,subscribed\nno,no\nyes,yes\n", "subscribed");
    assert_target("sick,dose\nno,1.5\nyes,2.5\nno,3.5\n", "sick");
}

static void test_frame(void)
{
    g_autoptr(CwDataset) dataset = cw_test_dataset(COLOURS, NULL);
    const CwFrame *frame = dataset->frame;
    g_assert_cmpuint(dataset->n_unlabelled, ==, 1);
    g_assert_cmpmem(dataset->table_rows, 16, ((guint32[]){0, 1, 2, 4}), 16);
    g_assert_cmpmem(frame->labels, frame->n_rows, "\0\1\0\0", 4);
    g_assert_true(isnan(frame->numbers[2]) && frame->numbers[3] == 5);
    g_assert_cmpstrv(frame->schema->categorical[0].levels,
                     ((const char *[]){"red", "blue", "", NULL}));
    g_assert_cmpmem(frame->codes, 16, ((guint32[]){0, 2, 1, 0}), 16);
    g_assert_true(frame->schema->numeric[0].whole);
}

static void test_positive_class(void)
{
    g_autoptr(CwDataset) two = cw_test_dataset(COLOURS, &(CwRoles){.positive = " A"});
    g_assert_cmpstrv(two->frame->schema->classes, ((const char *[]){"b", "a", NULL}));
    g_autoptr(CwDataset) many =
        cw_test_dataset("x,y\n1,'1'\n2,'2'\n3,'3'\n4,'1'\n", &(CwRoles){.positive = "2.0"});
    g_assert_cmpstrv(many->frame->schema->classes, ((const char *[]){"not 2", "2", NULL}));
    g_assert_cmpuint(many->class_counts[0], ==, 3);
}

static void test_roles_are_guessed_and_overridden(void)
{
    g_autofree char *text =
        cw_test_lines("n,key,same,day,x,y\n", 30, "#,k#,7,2024-01-01 0:#,0.#,a\n");
    g_autofree char *both = g_strconcat(text, "31,k,7,2024-01-02,3,b\n", NULL);
    g_autoptr(CwDataset) guessed = cw_test_dataset(both, NULL);
    for (guint column = 0; column < 4; column++)
        g_assert_cmpint(guessed->roles[column], ==, CW_ROLE_IGNORED);
    g_assert_cmpstr(cw_warnings_find(guessed->warnings, "constant")->column, ==, "same");

    CwRoles roles = {0};
    cw_roles_set_role(&roles, "day", CW_ROLE_FEATURE);
    cw_roles_set_type(&roles, "1", CW_TYPE_CATEGORICAL);
    cw_roles_set_role(&roles, "x", CW_ROLE_SCORE);
    g_autoptr(CwDataset) chosen = cw_test_dataset(both, &roles);
    g_assert_cmpuint(chosen->frame->schema->n_numeric, ==, 1);
    g_assert_cmpfloat(chosen->frame->numbers[30], ==, 19724);
    g_assert_cmpuint(chosen->frame->schema->categorical[0].n_levels, ==, 31);
    g_array_unref(roles.columns);
}

static void assert_refused(const char *text, const CwRoles *roles, const char *part)
{
    g_autoptr(CwTable) table = cw_test_table(text);
    g_autoptr(GError) error = NULL;
    g_assert_null(cw_dataset_new(table, roles, FALSE, NULL, &error));
    cw_assert_contains(error->message, part);
}

static void test_refusals(void)
{
    assert_refused(COLOURS, &(CwRoles){.target = "color"}, "Did you mean “colour”");
    assert_refused(COLOURS, &(CwRoles){.positive = "c"}, "a, b");
    assert_refused(COLOURS, &(CwRoles){.target = "y", .group = "y"}, "is the target");
    assert_refused("x,label\n1,a\n2,A\n", &(CwRoles){0}, "only one class");
    g_autofree char *many = cw_test_lines("x,name\n", 101, "#.5,n#\n");
    assert_refused(many, &(CwRoles){0}, "looks like a class");
    assert_refused(many, &(CwRoles){.target = "x"}, "amount");
    assert_refused(many, &(CwRoles){.target = "name"}, "limit is 100");
}

static void test_match(void)
{
    g_autoptr(CwDataset) dataset = cw_test_dataset(COLOURS, NULL);
    g_autoptr(CwTable) other = cw_test_table("Y,Colour,x\nB,BLUE,9\n,red,8\na,green,\"7,000\"\n");
    g_autoptr(GPtrArray) warnings = cw_warnings_new();
    g_autofree guint32 *rows = NULL;
    g_autoptr(CwFrame) frame = cw_dataset_match(dataset, other, NULL, TRUE, &rows, warnings, NULL);
    g_assert_cmpmem(rows, 8, ((guint32[]){0, 2}), 8);
    g_assert_cmpmem(frame->labels, frame->n_rows, "\1\0", 2);
    g_assert_cmpmem(frame->codes, 8, ((guint32[]){1, 3}), 8);
    g_assert_cmpfloat(frame->numbers[1], ==, 7000);
    g_assert_nonnull(cw_warnings_find(warnings, "ambiguous-number"));
    cw_assert_warns(warnings, "unseen-category", "green");

    g_autoptr(CwTable) lacking = cw_test_table("x,y\n1,a\n");
    g_autoptr(GError) error = NULL;
    g_assert_null(cw_dataset_match(dataset, lacking, NULL, FALSE, NULL, NULL, &error));
    cw_assert_contains(error->message, "“colour”");

    g_autoptr(CwTable) foreign = cw_test_table("p,q\n1,a\n");
    g_clear_error(&error);
    g_assert_null(cw_dataset_match(dataset, foreign, NULL, TRUE, NULL, NULL, &error));
    cw_assert_contains(error->message, "3 columns (x, colour, y)");
}

static CwReadingPlan *plan_without_its_table(const char *text)
{
    g_autoptr(CwDataset) dataset = cw_test_dataset(text, NULL);
    return cw_reading_plan_new(dataset);
}

static void test_a_plan_reads_new_rows_in_batches(void)
{
    g_autoptr(CwReadingPlan) plan =
        plan_without_its_table("x\tc\ty\n1,5\tred\ta\n2,25\tblue\tb\n3,5\tred\ta\n");
    /* Alone, these could be thousands. The training rows showed a decimal comma. */
    g_autoptr(CwTable) other =
        cw_test_table("y\tc\tx\na\tRED\t1,125\n\tred\t9,000\nb\tpink\t2,250\nb\tblue\t3,375\n");
    g_autoptr(GPtrArray) warnings = cw_warnings_new();
    g_autoptr(CwMatch) match = cw_match_new(plan, other, NULL, TRUE, warnings, NULL);
    const GArray *rows = cw_match_rows(match);
    g_assert_cmpmem(rows->data, rows->len * 4, ((guint32[]){0, 2, 3}), 12);
    cw_assert_warns(warnings, "unseen-category", "pink");

    g_autoptr(CwFrame) first = cw_match_frame(match, 0, 1, NULL);
    g_assert_cmpmem(first->numbers, first->n_rows * 8, ((double[]){1.125}), 8);
    g_assert_cmpuint(first->codes[0], ==, 0);
    g_assert_cmpuint(first->labels[0], ==, 0);
    g_autoptr(CwFrame) rest = cw_match_frame(match, 1, 3, NULL);
    g_assert_cmpmem(rest->numbers, rest->n_rows * 8, ((double[]){2.25, 3.375}), 16);
    g_assert_cmpmem(rest->codes, 8, ((guint32[]){2, 1}), 8);
    g_assert_cmpmem(rest->labels, 2, "\1\1", 2);

    g_autoptr(CwTable) lacking = cw_test_table("x,z\n1,a\n");
    g_autoptr(GError) error = NULL;
    g_assert_null(cw_match_new(plan, lacking, NULL, FALSE, NULL, &error));
    cw_assert_contains(error->message, "lacks the column “c”");
}

#define TWINS "x,c,y\n0,p,a\n,p,a\n-0.0,p,a\n1,q,a\nNA,p,b\n,p,b\n"

static void test_repeats(void)
{
    g_autoptr(CwDataset) dataset = cw_test_dataset(TWINS, NULL);
    g_autofree guint8 *flags = cw_repeats_find(dataset->frame, NULL, NULL);
    const guint8 again = CW_REPEAT_DUPLICATE, clash = CW_REPEAT_CONFLICT;
    const guint8 expected_flags[] = {0, clash, again, 0, clash, again | clash};
    g_assert_cmpmem(flags, 6, expected_flags, sizeof expected_flags);

    CwRows rows = cw_rows_all(dataset->frame);
    g_autofree guint32 *firsts = cw_twins_first_of_class(&rows, NULL, NULL);
    const guint32 expected_firsts[] = {0, 1, 0, 3, 4, 4};
    g_assert_cmpmem(firsts, 6 * sizeof *firsts, expected_firsts, sizeof expected_firsts);
}

static void test_rows_without_features_are_no_repeats(void)
{
    CwRoles roles = {.tidy = CW_TIDY_DUPLICATES};
    cw_roles_set_role(&roles, "score", CW_ROLE_SCORE);
    g_autoptr(GArray) choices = roles.columns;
    g_autoptr(CwDataset) dataset = cw_test_dataset("score,y\n0.1,a\n0.2,a\n0.9,b\n", &roles);
    g_assert_cmpuint(dataset->frame->n_rows, ==, 3);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/dataset/target-is-guessed", test_target_is_guessed);
    g_test_add_func("/dataset/frame", test_frame);
    g_test_add_func("/dataset/positive-class", test_positive_class);
    g_test_add_func("/dataset/roles", test_roles_are_guessed_and_overridden);
    g_test_add_func("/dataset/refusals", test_refusals);
    g_test_add_func("/dataset/match", test_match);
    g_test_add_func("/dataset/match-in-batches", test_a_plan_reads_new_rows_in_batches);
    g_test_add_func("/dataset/repeats", test_repeats);
    g_test_add_func("/dataset/repeats-without-features", test_rows_without_features_are_no_repeats);
    return g_test_run();
}
