#include "engine/formulas/functions.h"

#include "engine/files/read-options.h"

#include "engine/base/i18n.h"
#include <math.h>
#include <sqlite3.h>

#define SECONDS_PER_DAY 86400
#define DEEPEST_EXPRESSION 200
#define LONGEST_PATTERN 200
#define NO_CLOCK "no-clock"

/* clang-format off */
static const CwFunction functions[] = {
    {"year", "date"}, {"quarter", "date"}, {"month", "date"}, {"day", "date"}, {"weekday", "date"}, {"hour", "date"},
    {"days_between", "from, to"}, {"date", "date, change"}, {"julianday", "date"}, {"strftime", "format, date"},
    {"abs", "x"}, {"sign", "x"}, {"round", "x, digits"}, {"floor", "x"}, {"ceil", "x"}, {"min", "x, y"}, {"max", "x, y"},
    {"ln", "x"}, {"log", "x"}, {"log10", "x"}, {"log2", "x"}, {"exp", "x"}, {"sqrt", "x"}, {"power", "x, y"}, {"pow", "x, y"},
    {"mod", "x, y"},
    {"length", "text"}, {"lower", "text"}, {"upper", "text"}, {"trim", "text"}, {"ltrim", "text"}, {"rtrim", "text"},
    {"substr", "text, start, length"}, {"instr", "text, part"}, {"replace", "text, old, new"},
    {"coalesce", "x, y"}, {"ifnull", "x, y"}, {"nullif", "x, y"}, {"iif", "test, x, y"},
    {NULL},
};
/* clang-format on */

const CwFunction *cw_functions(void)
{
    return functions;
}

const CwFunction *cw_function_find(const char *name)
{
    for (const CwFunction *each = functions; each->name; each++)
        if (g_str_equal(each->name, name))
            return each;
    return NULL;
}

static gboolean read_date(sqlite3_value *value, double *days)
{
    const char *text = (const char *)sqlite3_value_text(value);
    return text && cw_date_parse(text, CW_DATES_GUESS, days);
}

static int get_quarter(GDateTime *time)
{
    return (g_date_time_get_month(time) + 2) / 3;
}

typedef struct {
    const char *name;
    int (*get)(GDateTime *time);
} Part;

static void give_part(sqlite3_context *call, int count, sqlite3_value **values)
{
    double days = 0;
    g_autoptr(GDateTime) time = read_date(values[0], &days)
                                    ? g_date_time_new_from_unix_utc(llround(days * SECONDS_PER_DAY))
                                    : NULL;
    if (time)
        sqlite3_result_int(call, ((const Part *)sqlite3_user_data(call))->get(time));
}

static void give_days_between(sqlite3_context *call, int count, sqlite3_value **values)
{
    double from = 0, to = 0;
    if (read_date(values[0], &from) && read_date(values[1], &to))
        sqlite3_result_double(call, to - from);
}

typedef struct {
    const char *name;
    double (*take)(double x);
} Logarithm;

/* Before 3.41, SQLite's own gives log10(1000) as just under 3. */
static void give_logarithm(sqlite3_context *call, int count, sqlite3_value **values)
{
    int type = sqlite3_value_numeric_type(values[0]);
    double x = sqlite3_value_double(values[0]);
    if ((type == SQLITE_INTEGER || type == SQLITE_FLOAT) && x > 0)
        sqlite3_result_double(call, ((const Logarithm *)sqlite3_user_data(call))->take(x));
}

/* SQLite's own would give the row's value back, and pass for the whole column's. */
static void refuse_aggregate(sqlite3_context *call, int count, sqlite3_value **values)
{
    sqlite3_result_error(call, _("A formula sees one row, so min and max need two values or more."),
                         -1);
}

static int authorise(void *unused, int action, const char *first, const char *second,
                     const char *database, const char *trigger)
{
    gboolean allowed =
        action == SQLITE_SELECT ||
        (action == SQLITE_FUNCTION &&
         (cw_function_find(second) || g_str_equal(second, "like") || g_str_equal(second, "glob")));
    return allowed ? SQLITE_OK : SQLITE_DENY;
}

static gboolean add(sqlite3 *database, const char *name, int count, gconstpointer data,
                    void (*function)(sqlite3_context *, int, sqlite3_value **))
{
    return sqlite3_create_function(database, name, count, SQLITE_UTF8, (gpointer)data, function,
                                   NULL, NULL) == SQLITE_OK;
}

static int refuse_time(sqlite3_vfs *system, sqlite3_int64 *now)
{
    return SQLITE_ERROR;
}

/* Any text can turn out to be 'now', a cell's included. Without a clock it is no date. */
static gpointer remove_clock(gpointer unused)
{
    static sqlite3_vfs system;
    const sqlite3_vfs *usual = sqlite3_vfs_find(NULL);
    if (usual) {
        system = *usual;
        system.zName = NO_CLOCK;
        system.xCurrentTimeInt64 = refuse_time;
        sqlite3_vfs_register(&system, FALSE);
    }
    return NULL;
}

sqlite3 *cw_calculator_open(void)
{
    static const Part parts[] = {
        {"year", g_date_time_get_year},           {"quarter", get_quarter},
        {"month", g_date_time_get_month},         {"day", g_date_time_get_day_of_month},
        {"weekday", g_date_time_get_day_of_week}, {"hour", g_date_time_get_hour}};
    static const Logarithm logarithms[] = {{"log", log10}, {"log10", log10}, {"log2", log2}};
    static GOnce once = G_ONCE_INIT;
    g_once(&once, remove_clock, NULL);
    sqlite3 *database = NULL;
    gboolean open =
        sqlite3_open_v2(":memory:", &database, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX,
                        NO_CLOCK) == SQLITE_OK &&
        add(database, "days_between", 2, NULL, give_days_between) &&
        add(database, "min", 1, NULL, refuse_aggregate) &&
        add(database, "max", 1, NULL, refuse_aggregate);
    for (gsize i = 0; open && i < G_N_ELEMENTS(parts); i++)
        open = add(database, parts[i].name, 1, &parts[i], give_part);
    for (gsize i = 0; open && i < G_N_ELEMENTS(logarithms); i++)
        open = add(database, logarithms[i].name, 1, &logarithms[i], give_logarithm);
    if (!open) {
        sqlite3_close(database);
        return NULL;
    }
    sqlite3_limit(database, SQLITE_LIMIT_LENGTH, CW_MAX_CELL_BYTES);
    sqlite3_limit(database, SQLITE_LIMIT_EXPR_DEPTH, DEEPEST_EXPRESSION);
    sqlite3_limit(database, SQLITE_LIMIT_LIKE_PATTERN_LENGTH, LONGEST_PATTERN);
    sqlite3_set_authorizer(database, authorise, NULL);
    return database;
}
