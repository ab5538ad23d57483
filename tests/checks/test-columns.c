/* What is done to a table's columns by default, and what is left alone. */
#include "engine/base/list.h"
#include "engine/base/warnings.h"
#include "engine/checks/names.h"
#include "engine/checks/prepare.h"
#include "support/noise.h"
#include "support/support.h"
#include "support/tables.h"

#include <math.h>

#define EXTRA 4 /* the column after x0 to x3 */
#define UNTOUCHED CW_N_WARNING_KINDS
#define CELL(name, ...)                                                                            \
    static char *name(guint row, CwRandom *random)                                                 \
    {                                                                                              \
        gboolean rare G_GNUC_UNUSED = cw_noise_is_rare(row);                                       \
        return g_strdup_printf(__VA_ARGS__);                                                       \
    }

typedef struct {
    const char *name;
    CwCellFunc cell;
    CwWarningKind kind;
} Case;

static CwDataset *dataset_with(const Case *each, guint n_rows, guint64 seed, const CwRoles *roles)
{
    g_autofree char *text = cw_noise_table(n_rows, seed, each->name, each->cell);
    return cw_test_dataset(text, roles);
}

/* The column alone is warned of, and is a feature only if `stays`. */
static void check_cases(const Case *cases, gsize count, guint n_rows, gboolean stays)
{
    for (const Case *each = cases; each < cases + count; each++) {
        g_autoptr(CwDataset) dataset = dataset_with(each, n_rows, each - cases, NULL);
        g_autofree char *said = cw_warnings_text(dataset->warnings);
        g_test_message("%s: %s", each->name, said);
        g_assert_cmpuint(dataset->warnings->len, ==, each->kind != UNTOUCHED);
        g_assert_cmpint(dataset->roles[EXTRA] == CW_ROLE_FEATURE, ==,
                        stays || each->kind == UNTOUCHED);
        if (each->kind != UNTOUCHED)
            g_assert_cmpint(((const CwWarning *)dataset->warnings->pdata[0])->kind, ==, each->kind);
    }
}

CELL(restated, "%s", rare ? "paid" : "not due")
CELL(far_apart, "%.3f", cw_random_normal(random) + 20 * rare)
CELL(filled_later, "%.*f", rare &&row % 30 == 3 ? 2 : 0,
     rare &&row % 30 == 3 ? 1 + cw_random_uniform(random) : NAN)
CELL(emptied_later, "%.2f", rare &&row % 30 == 3 ? NAN : cw_random_normal(random))
CELL(one_status, "%s", rare &&row % 30 == 3 ? "charged back" : row % 2 ? "sent" : "held")
CELL(zero_unless_refunded, "%.2f", rare &&row % 30 == 3 ? 1 + 99 * cw_random_uniform(random) : 0)
CELL(strong, "%.3f", cw_random_normal(random) + 2.5 * rare)
CELL(thin_tail, "%zu", rare &&row % 200 == 3 ? 7 : cw_random_below(random, 5))
CELL(nearly_pure, "%d", (rare && row % 30 == 3) || row == 0)

static const Case leaks[] = {
    {"refund", restated, CW_WARN_LEAK_DETERMINES},
    {"risk", far_apart, CW_WARN_LEAK_DETERMINES},
    {"days", filled_later, CW_WARN_LEAK_FILLED},
    {"balance", emptied_later, CW_WARN_LEAK_EMPTY},
    {"status", one_status, CW_WARN_LEAK_VALUE},
    {"refunded", zero_unless_refunded, CW_WARN_LEAK_UNUSUAL},
    {"signal", strong, UNTOUCHED},
    {"late payments", thin_tail, UNTOUCHED},
    {"flag", nearly_pure, UNTOUCHED},
};

/* The larger table is first judged by a sample of its rows. */
static void test_leaks(void)
{
    check_cases(leaks, G_N_ELEMENTS(leaks), CW_NOISE_ROWS, FALSE);
    check_cases(leaks, G_N_ELEMENTS(leaks), 17000, FALSE);
}

static void test_a_leak_may_be_vouched_for(void)
{
    CwRoles used = {0}, accepted = {.accepted = "leak:REFUND"};
    cw_roles_set_role(&used, "5", CW_ROLE_FEATURE);
    g_autoptr(GArray) choices G_GNUC_UNUSED = used.columns;
    const CwRoles *ways[] = {&used, &accepted};
    for (gsize i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autoptr(CwDataset) dataset = dataset_with(&leaks[0], CW_NOISE_ROWS, 0, ways[i]);
        g_assert_cmpint(dataset->roles[EXTRA], ==, CW_ROLE_FEATURE);
        g_assert_null(cw_warnings_find(dataset->warnings, "leak"));
        g_assert_cmpint(((const CwWarning *)dataset->warnings->pdata[0])->kind, ==,
                        CW_WARN_LEAK_USED);
    }
}

static void test_half_of_the_features_stay(void)
{
    g_autofree char *text = cw_test_lines("a,b,y\n", 30, "0.#,#.5,ok\n0.#,#.7,ok\n9.#,#.6,bad\n");
    g_autoptr(CwDataset) dataset = cw_test_dataset(text, NULL);
    g_assert_cmpuint(dataset->frame->schema->n_numeric, ==, 2);
    g_assert_cmpstr(cw_warnings_find_effect(dataset->warnings, CW_EFFECT_UNPROVEN)->column, ==,
                    "a");
}

static void test_names(void)
{
    static const char *const names[][24] = {
        [CW_NAME_PLAIN] = {"amount_paid", "casino", "valid", "LOAN", "customer_age",
                           "num_customers", "zip_code", "idle", "impatient", "客戶年齡", "piano",
                           "number_of_orders", NULL},
        [CW_NAME_NUMBER] = {"store_id", "RowNumber", "SEQNO", "id_region", "UDI", "門市編號", NULL},
        [CW_NAME_RECORD] = {"order_number", "TransactionID", "ACCTNO", "訂單編號", "订单号", NULL},
        [CW_NAME_SUBJECT] = {"CustomerID", "cust_no", "CUSTNO", "patient id", "Patient",
                             "machine-id", "id_client", "Customer #", "ID", "客戶編號", "客户编号",
                             "客戶ID", "病歷號", "患者姓名", "ＵＳＥＲ＿ＩＤ", NULL},
    };
    for (CwNameKind kind = 0; kind < G_N_ELEMENTS(names); kind++)
        for (const char *const *name = names[kind]; *name; name++)
            if (cw_name_kind(*name) != kind)
                g_error("“%s” is of kind %d, not %d", *name, cw_name_kind(*name), kind);
}

CELL(restarting, "%u", row < 700 ? row : row - 700)
CELL(counted_by_class, "%u", rare ? row / 10 : row - (row + 6) / 10)
CELL(scattered_numbers, "%u", 100000 + row * 7919 % 100003)
CELL(hour, "%u", row % 24)
CELL(five_rows_each, "%u", 7 * (row % 200))
CELL(named_five_times, "who%u", row % 200)
CELL(any_of_200, "%zu", cw_random_below(random, 200))
CELL(any_word_of_200, "w%zu", cw_random_below(random, 200))
CELL(set_or_blank, "%s", row % 7 ? "" : "1")

static void test_identifiers_and_subjects(void)
{
    static const Case cases[] = {
        {"n", restarting, CW_WARN_ROW_COUNTER},
        {"n", counted_by_class, CW_WARN_ROW_COUNTER},
        {"CUSTNO", scattered_numbers, CW_WARN_IDENTIFIER},
        {"income", scattered_numbers, UNTOUCHED},
        {"hour", hour, UNTOUCHED},
        {"patient_id", any_of_200, CW_WARN_GROUPED},
        {"客戶編號", any_word_of_200, CW_WARN_GROUPED},
        {"horse_id", five_rows_each, CW_WARN_GROUPED},
        {"who", named_five_times, CW_WARN_GROUPED},
        {"product_id", any_of_200, UNTOUCHED},
        {"town", any_word_of_200, UNTOUCHED},
        {"vip", set_or_blank, UNTOUCHED},
    };
    check_cases(cases, G_N_ELEMENTS(cases), CW_NOISE_ROWS, FALSE);
}

static void test_the_group_is_where_the_class_is_most_constant(void)
{
    GString *text = g_string_new("x,user_id,patient_id,y\n");
    for (guint row = 0; row < 400; row++)
        g_string_append_printf(text, "%u.5,u%u,p%u,%s\n", row, row % 23, row % 40,
                               row % 10 ? "ok" : "ill");
    g_autofree char *both = g_string_free(text, FALSE);
    g_autoptr(CwDataset) dataset = cw_test_dataset(both, NULL);
    g_assert_cmpint(dataset->group, ==, 2);
    g_assert_cmpuint(dataset->groups.count, ==, 40);
    g_assert_cmpuint(dataset->frame->schema->n_categorical, ==, 0);
    g_autoptr(CwDataset) ordered = cw_test_dataset(both, &(CwRoles){.order = "x"});
    g_assert_cmpint(ordered->group, ==, -1);
    g_assert_cmpint(ordered->roles[2], ==, CW_ROLE_IGNORED);
}

CELL(guests_and_customers, "%s%.0u", row % 2 ? "guest" : "c", row % 2 ? 0 : 1 + row / 4)

static void test_a_placeholder_is_nobody(void)
{
    g_autoptr(CwDataset) dataset =
        dataset_with(&(Case){"customer", guests_and_customers}, 1000, 0, NULL);
    g_assert_cmpuint(dataset->groups.count, ==, 500 + 250);
}

CELL(minus_999, "%.2f", row % 9 ? cw_random_normal(random) : -999)
CELL(nines, "%.0f", row % 9 ? 40 + 9 * cw_random_normal(random) : 999999999)
CELL(income_or_code, "%.1f", row % 9 ? 2e5 * cw_random_uniform(random) : -99)
CELL(refused_to_say, "%zu", row % 9 ? 1 + cw_random_below(random, 5) : 98)
CELL(prices, "%d", (int[]){99, 199, 499, 799, 999}[cw_random_below(random, 5)])
CELL(plans, "%d", (int[]){19, 29, 49, 999}[cw_random_below(random, 4)])
CELL(ages, "%zu", row % 99 ? 18 + cw_random_below(random, 70) : 99)
CELL(under_a_limit, "%s%.2f", row % 5 ? "" : "<", row % 5 ? 0.8 + cw_random_uniform(random) : 0.8)
CELL(three_or_more, "%s", (const char *[]){"0", "1", "2", "3+"}[cw_random_below(random, 4)])

static void test_codes_and_bounds(void)
{
    static const Case cases[] = {
        {"v", minus_999, CW_WARN_SENTINEL},
        {"v", nines, CW_WARN_SENTINEL},
        {"v", income_or_code, CW_WARN_SENTINEL},
        {"v", refused_to_say, CW_WARN_SENTINEL},
        {"v", prices, UNTOUCHED},
        {"v", plans, UNTOUCHED},
        {"v", ages, UNTOUCHED},
        {"v", under_a_limit, CW_WARN_BOUNDS},
        {"v", three_or_more, CW_WARN_BOUNDS},
    };
    check_cases(cases, G_N_ELEMENTS(cases), CW_NOISE_ROWS, TRUE);
    g_autoptr(CwDataset) coded = dataset_with(&cases[0], 1000, 0, NULL);
    g_assert_cmpuint(coded->columns[EXTRA]->n_missing, ==, 112);
    g_autoptr(CwDataset) bounded = dataset_with(&cases[7], 1000, 0, NULL);
    g_assert_cmpfloat(bounded->columns[EXTRA]->numbers[0], ==, 0.8);

    /* One new row shows no range of its own. */
    g_autoptr(CwTable) one = cw_test_table("x0,x1,x2,x3,v\n0,0,0,0,-9999\n");
    g_autoptr(CwFrame) frame = cw_dataset_match(coded, one, NULL, FALSE, NULL, NULL, NULL);
    g_assert_true(isnan(frame->numbers[EXTRA]));
}

static void test_bands_are_categories(void)
{
    const char *banded[] = {"0\n1\n2\n0\n1\n2\n0\n1\n2\n0\n1\n2\n3 to 4\n5+\n", "<5\n5\n>5\n5\n",
                            "<=50\n>50\n"};
    for (gsize i = 0; i < G_N_ELEMENTS(banded); i++) {
        g_auto(GStrv) cells = g_strsplit(banded[i], "\n", -1);
        g_autofree char *rows = g_strjoinv(",a\n", cells), *text = g_strconcat("v,y\n", rows, NULL);
        g_autoptr(CwTable) table = cw_test_table(text);
        g_assert_cmpint(table->columns[0].type, ==, CW_TYPE_CATEGORICAL);
    }
}

static void test_the_user_says_what_is_missing(void)
{
    g_autoptr(CwSource) source =
        cw_test_source("age,level,region,y\n0,n.d.,NA,a\n31,n.d.,EU,b\n-1,0,other,a\n47,-1,NA,b\n");
    CwReadOptions options = CW_READ_OPTIONS_DEFAULT;
    options.missing = cw_list_read_typed("-1; 1=0; N.D.; Region=Other");
    options.not_missing = cw_list_read_typed("region=NA; level=-1");
    g_autoptr(CwTable) table = cw_table_read(source, &options, NULL, NULL);
    g_autofree char *cells = cw_test_describe(table);
    g_assert_cmpstr(cells, ==, "age|level|region|y / ||NA|a / 31||EU|b / |0||a / 47|-1|NA|b");
    g_assert_cmpint(table->columns[1].type, ==, CW_TYPE_NUMERIC);
    g_assert_cmpstr(table->options.missing, ==, "-1\nage=0\nN.D.\nregion=Other");

    options.missing = "aeg=0";
    g_autoptr(CwTable) misspelt = cw_table_read(source, &options, NULL, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(cw_dataset_new(misspelt, &(CwRoles){0}, FALSE, NULL, &error));
    cw_assert_contains(error->message, "Did you mean “age”");
}

static void test_new_rows_are_read_as_the_training_rows_were(void)
{
    CwRoles roles = {0};
    cw_roles_set_role(&roles, "day", CW_ROLE_FEATURE);
    g_autoptr(GArray) choices G_GNUC_UNUSED = roles.columns;
    g_autoptr(CwDataset) dataset =
        cw_test_dataset("x\tday\ty\n1,5\t1/31/1970\ta\n2,25\t1/30/1970\tb\n", &roles);
    g_autoptr(CwTable) other = cw_test_table("x\tday\n1,234\t1/2/1970\n");
    g_autoptr(GPtrArray) warnings = cw_warnings_new();
    g_autoptr(CwFrame) frame = cw_dataset_match(dataset, other, NULL, FALSE, NULL, warnings, NULL);
    g_assert_cmpfloat(frame->numbers[0], ==, 1.234);
    g_assert_cmpfloat(frame->numbers[1], ==, 1);
    g_assert_cmpuint(warnings->len, ==, 0);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/columns/leaks", test_leaks);
    g_test_add_func("/columns/vouched-for", test_a_leak_may_be_vouched_for);
    g_test_add_func("/columns/half-stay", test_half_of_the_features_stay);
    g_test_add_func("/columns/names", test_names);
    g_test_add_func("/columns/identifiers", test_identifiers_and_subjects);
    g_test_add_func("/columns/group", test_the_group_is_where_the_class_is_most_constant);
    g_test_add_func("/columns/placeholder", test_a_placeholder_is_nobody);
    g_test_add_func("/columns/codes-and-bounds", test_codes_and_bounds);
    g_test_add_func("/columns/bands", test_bands_are_categories);
    g_test_add_func("/columns/markers", test_the_user_says_what_is_missing);
    g_test_add_func("/columns/new-rows", test_new_rows_are_read_as_the_training_rows_were);
    return g_test_run();
}
