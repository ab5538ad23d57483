/* Each query runs in SQLite and in a PostgreSQL server, and must give what `predict` does. */
#include "engine/handover/sql/sql.h"
#include "handover/cases.h"
#include "handover/postgresql.h"
#include "support/support.h"
#include "support/tables.h"

#include <sqlite3.h>

#define TABLE "new \"rows\"; --"
#define QUOTED_TABLE "\"new \"\"rows\"\"; --\""
#define TOLERANCE 1e-6

typedef struct {
    const char *name, *options;
    gboolean three_classes;
} Case;

static CwPostgresql *server;

/* Dates and numbers have the types that a database would give them. */
static void append_table(GString *script, const CwTable *table)
{
    static const char *const types[] = {"double precision", "text", "date", "text"};
    g_string_append(script, "CREATE TEMP TABLE " QUOTED_TABLE " (place integer");
    for (guint column = 0; column < table->n_columns; column++) {
        char *own = sqlite3_mprintf(", \"%w\" %s", table->columns[column].name,
                                    types[table->columns[column].type]);
        g_string_append(script, own);
        sqlite3_free(own);
    }
    g_string_append(script, ");\nINSERT INTO " QUOTED_TABLE " VALUES");
    for (gsize row = 0; row < table->n_rows; row++) {
        g_string_append_printf(script, "%s\n(%zu", row ? "," : "", row);
        for (guint column = 0; column < table->n_columns; column++) {
            const char *cell = cw_row_source_cell(table->rows, row, column);
            char *literal = sqlite3_mprintf(", %Q", *cell ? cell : NULL);
            g_string_append(script, literal);
            sqlite3_free(literal);
        }
        g_string_append_c(script, ')');
    }
    g_string_append(script, ";\n");
}

static int append_result(void *rows, int count, char **cells, char **names)
{
    g_string_append_printf(rows, "%s|%s\n", cells[0] ? cells[0] : "", cells[1] ? cells[1] : "");
    return 0;
}

static char *run_in_sqlite(const char *script)
{
    sqlite3 *database = NULL;
    char *failure = NULL;
    GString *rows = g_string_new(NULL);
    g_assert_cmpint(sqlite3_open(":memory:", &database), ==, SQLITE_OK);
    sqlite3_exec(database, script, append_result, rows, &failure);
    g_assert_cmpstr(failure, ==, NULL);
    sqlite3_close(database);
    return g_string_free(rows, FALSE);
}

/* A line of "score|class" for each row of the table. */
static GStrv run(const CwFrozen *frozen, const CwTable *table, CwDialect dialect)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *query = cw_policy_to_sql(&frozen->policy, &(CwSqlOptions){dialect, TABLE},
                                              "A heading\nDROP TABLE t;\r*/ '", &error);
    g_assert_no_error(error);
    g_autoptr(GString) script =
        g_string_new(dialect == CW_DIALECT_POSTGRESQL ? "SET jit = off;\n" : "");
    append_table(script, cw_table_of_file(table));
    g_string_append(script, "CREATE TEMP TABLE scored AS\n");
    g_string_append(script, query);
    g_string_append(script, "SELECT cw_score, cw_predicted FROM scored ORDER BY place;");
    g_autofree char *rows = dialect == CW_DIALECT_SQLITE ? run_in_sqlite(script->str)
                                                         : cw_postgresql_run(server, script->str);
    return g_strsplit(g_strchomp(rows), "\n", -1);
}

static void assert_same_answers(const CwFrozen *frozen, const CwSource *later)
{
    g_autoptr(CwPrediction) expected = cw_score_source(frozen, later);
    for (CwDialect dialect = 0; dialect <= (server != NULL); dialect++) {
        g_auto(GStrv) lines = run(frozen, expected->table, dialect);
        g_assert_cmpuint(g_strv_length(lines), ==, expected->table->n_rows);
        for (gsize row = 0; row < expected->n_rows; row++) {
            char *class = NULL;
            double score = g_ascii_strtod(lines[expected->table_rows[row]], &class);
            g_assert_cmpfloat_with_epsilon(score, cw_prediction_score(expected, row), TOLERANCE);
            g_assert_cmpstr(class + 1, ==,
                            cw_policy_schema(&frozen->policy)->classes[expected->predicted[row]]);
        }
        for (guint i = 0; i < expected->unscored->len; i++)
            g_assert_cmpstr(lines[g_array_index(expected->unscored, guint32, i)], ==, "|");
    }
    g_assert_cmpuint(expected->class_counts[0], >, 0);
    g_assert_cmpuint(expected->class_counts[1], >, 0);
}

/* A query needs no promise, which would take most of the time. */
static CwFrozen *freeze(const char *options, gboolean three_classes)
{
    g_autoptr(CwSource) source = cw_loans((CwLoans){cw_rows_to_train(options), 1, three_classes});
    g_autoptr(CwStudy) study = cw_loans_study(source, options);
    g_autoptr(GError) error = NULL;
    g_autoptr(CwDecision) decision = cw_study_decision(study, &study->scenario, NULL, NULL, &error);
    g_assert_no_error(error);
    CwFrozen *frozen = cw_decision_freeze(decision, study, NULL, NULL, &error);
    g_assert_no_error(error);
    return frozen;
}

static void test_case(gconstpointer data)
{
    const Case *own = data;
    g_autoptr(CwFrozen) frozen = freeze(own->options, own->three_classes);
    g_autoptr(CwSource) later = cw_loans(
        (CwLoans){cw_rows_to_train(own->options) / 2, 2, own->three_classes, .later = TRUE});
    assert_same_answers(frozen, later);
}

static void test_postgresql_runs(void)
{
    if (!server && !g_getenv("CI")) {
        g_test_skip("PostgreSQL is not installed, so the queries run only in SQLite");
        return;
    }
    g_assert_nonnull(server);
    g_autofree char *addresses = cw_postgresql_run(server, "SHOW listen_addresses;");
    g_assert_cmpstr(addresses, ==, "\n");
}

/* More terms than either database allows an expression levels. */
static void test_a_thousand_trees(void)
{
    g_autoptr(CwFrozen) frozen = freeze("model=forest:trees=1100,depth=1\nthreshold=f1", FALSE);
    g_autoptr(CwSource) later = cw_loans((CwLoans){20, 2, .later = TRUE});
    assert_same_answers(frozen, later);
}

static void test_an_unreadable_number_gets_no_score(void)
{
    g_autoptr(CwFrozen) frozen = freeze("", FALSE);
    g_autoptr(CwTable) table =
        cw_test_table("amount,select,x,\"job\"\"; --\",rule,day\n"
                      "about 12,1,0.5,Sales,no,2025-02-01\nn/a,1,0.5,Sales,no,2025-02-01\n"
                      "unknown,1,0.5,Sales,no,2025-02-01\n");
    for (CwDialect dialect = 0; dialect <= (server != NULL); dialect++) {
        g_auto(GStrv) lines = run(frozen, table, dialect);
        g_assert_cmpstr(lines[0], ==, "|");
        g_assert_true(g_str_has_prefix(lines[1], "0."));
    }
}

static void assert_refused(const char *options, CwDialect dialect, const char *part)
{
    g_autoptr(CwFrozen) frozen = freeze(options, FALSE);
    g_autoptr(GError) error = NULL;
    g_assert_null(cw_policy_to_sql(&frozen->policy, &(CwSqlOptions){dialect, "t"}, "", &error));
    cw_assert_contains(error->message, part);
    cw_assert_contains(error->message, "export a .cwmodel file");
}

static void test_refusals(void)
{
    assert_refused("model=knn", CW_DIALECT_SQLITE, "Use boosted trees");
    assert_refused("derive=s=rule glob 'y*'", CW_DIALECT_POSTGRESQL, "at “glob”");
    g_assert_false(cw_sql_check_table("sales..customers", NULL));
}

#define JOB "\"job\"\"; --\""

static const Case cases[] = {
    {"logistic", "sampler=smote\ncost-fn=4"},
    {"naive-bayes", "model=naive-bayes:calibrate=platt\ncost-fn=4"},
    {"tree", "model=tree:depth=30,leaf=1"},
    {"forest", "model=forest:trees=8,weights=balanced,calibrate=prior\ncost-fn=4"},
    {"balanced-forest", "model=balanced-forest:trees=8"},
    {"boosting", "model=boosting:trees=15,calibrate=isotonic\ncost-fn=4"},
    {"auto", "model=auto\ncost-fn=4"},
    {"by-value",
     "cost-fn-column=amount\ncost-action=9\nsuccess=0.8\nmodel=logistic:weights=balanced"},
    {"capacity", "cost-fn=20\ndate=day\ncapacity=6/week"},
    {"filter", "where=" JOB " is not 'sales' and x > -1\nmissing=select=3\ncost-fn=4"},
    {"classes", "cost-matrix=bad:good=5", TRUE},
    {"classes-boosted", "model=boosting:trees=8,calibrate=platt", TRUE},
    {"classes-bayes", "model=naive-bayes", TRUE},
    {"arithmetic",
     "cost-fn=4\nderive=a=amount / \"select\"\nderive=b=\"select\" % 3 + 1 / 2\n"
     "derive=c=coalesce(ln(x), -a)\nderive=d=round(x, 1) + power(abs(x), 1.5) - sqrt(x)\n"
     "derive=e=max(x, 0) * min(amount, 60, 70)\nderive=f=not x between -1 and 1 or amount is null"},
    {"words",
     "cost-fn=4\nderive=a=case when " JOB
     " in ('IT''S MINE', 'büro') then 'own' else upper(rule) end\n"
     "derive=b=" JOB " like '%\\s%'\nderive=c=length(" JOB ") + instr(" JOB ", 's')\n"
     "derive=d=substr(" JOB ", -2) || rule\nderive=e=iif(x > 0, nullif(rule, 'no'), 'low')"},
    {"dates",
     "cost-fn=4\nderive=a=weekday(day) >= 6\nderive=b=days_between('2025-01-01', day) % 5\n"
     "derive=c=day(day) / quarter(day)\nderive=d=strftime('%w', day)"},
};

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    server = cw_postgresql_start();
    g_test_add_func("/sql/postgresql-runs", test_postgresql_runs);
    for (const Case *own = cases; own < cases + G_N_ELEMENTS(cases); own++) {
        g_autofree char *path = g_strconcat("/sql/same/", own->name, NULL);
        g_test_add_data_func(path, own, test_case);
    }
    g_test_add_func("/sql/a-thousand-trees", test_a_thousand_trees);
    g_test_add_func("/sql/unreadable-number", test_an_unreadable_number_gets_no_score);
    g_test_add_func("/sql/refusals", test_refusals);
    int status = g_test_run();
    g_clear_pointer(&server, cw_postgresql_stop);
    return status;
}
