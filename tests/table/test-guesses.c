/* The target, and cells that look like what they are not. */
#include "engine/base/warnings.h"
#include "support/support.h"
#include "support/tables.h"

/* `x`, then a rare 0/1 column and a commoner one, under the two `names`. */
static void assert_guess(const char *names, const char *target, gboolean asks)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "x,%s\n", names);
    for (guint row = 0; row < 200; row++)
        g_string_append_printf(text, "%u.5,%d,%d\n", row * 7 % 31, row % 10 == 0, row % 3 == 1);
    g_autoptr(CwDataset) dataset = cw_test_dataset(text->str, NULL);
    g_assert_cmpstr(dataset->columns[dataset->target]->name, ==, target);
    g_assert_cmpint(cw_warnings_find(dataset->warnings, "target-guessed") != NULL, ==, asks);
}

static void test_the_target(void)
{
    assert_guess("a,b", "b", FALSE);
    assert_guess("isFraud,isFlaggedFraud", "isFraud", FALSE);
    assert_guess("是否違約,性別", "是否違約", FALSE);
    assert_guess("status,.pred_class", "status", FALSE);
    assert_guess("default,y", "y", FALSE);
    assert_guess("churn,urban", "churn", FALSE);
    assert_guess("CLAIM_FLAG,urban", "CLAIM_FLAG", TRUE);
    assert_guess("claim,urban", "urban", TRUE);
    assert_guess("died,readmitted", "readmitted", TRUE);
}

static void assert_column(const char *cells, CwColumnType type, const char *first)
{
    g_auto(GStrv) each = g_strsplit(cells, " ", -1);
    g_autofree char *rows = g_strjoinv(",1\n", each),
                    *text = g_strconcat("cell,n\n", rows, ",1\n", NULL);
    g_autoptr(CwTable) table = cw_test_table(text);
    g_autofree char *shown = cw_table_cell_text(table, 0, 0);
    g_assert_cmpint(table->columns[0].type, ==, type);
    g_assert_cmpstr(shown, ==, first);
}

static void test_cells(void)
{
    assert_column("Female. Female Female Male", CW_TYPE_CATEGORICAL, "Female");
    assert_column("00501 10001", CW_TYPE_CATEGORICAL, "00501");
    assert_column("6011000990139424007 6011000990139424014", CW_TYPE_CATEGORICAL,
                  "6011000990139424007");
    assert_column("07 12", CW_TYPE_NUMERIC, "7");
    assert_column("2024-03 2024-11", CW_TYPE_DATE, "2024-03-01");
    assert_column("Mar-24 Nov-24", CW_TYPE_DATE, "2024-03-01");
    assert_column("03.2024 11.2024", CW_TYPE_DATE, "2024-03-01");
    assert_column("10.2024 3.5", CW_TYPE_NUMERIC, "10.2024");
    assert_column("24-01-31 24-02-01 24-03-15", CW_TYPE_DATE, "2024-01-31");
    assert_column("31-01-24 01-02-24 15-03-24", CW_TYPE_DATE, "2024-01-31");
    assert_column("99/12/31 98/01/02", CW_TYPE_DATE, "1999-12-31");
}

static void test_classes_and_levels_match(void)
{
    g_autoptr(CwDataset) versions = cw_test_dataset("x,label\n1,2.1\n2,2.10\n3,2.1\n", NULL);
    g_assert_cmpstr(versions->frame->schema->classes[1], ==, "2.10");
    g_autoptr(CwDataset) trained =
        cw_test_dataset("size,label\n3,no\nbig,yes\n3,no\nbig,no\n", NULL);
    g_autoptr(CwTable) other = cw_test_table("size,label\n3.0,yes.\nBig.,no.\n");
    g_autoptr(CwFrame) frame = cw_dataset_match(trained, other, NULL, TRUE, NULL, NULL, NULL);
    g_assert_cmpmem(frame->codes, 2 * sizeof(guint32), trained->frame->codes, 2 * sizeof(guint32));
    g_assert_cmpuint(frame->labels[0], ==, 1);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/guesses/target", test_the_target);
    g_test_add_func("/guesses/cells", test_cells);
    g_test_add_func("/guesses/matching", test_classes_and_levels_match);
    return g_test_run();
}
