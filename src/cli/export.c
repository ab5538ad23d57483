#include "cli/model.h"
#include "engine/study/settings/kinds.h"
#include "report/handover/files.h"

#include "engine/base/i18n.h"

static gboolean read_request(const CwCall *call, CwHandoverKind *kind, CwSqlOptions *sql,
                             GError **error)
{
    const char *dialect = cw_call_option(call, "dialect"),
               *table = cw_call_option(call, "sql-table");
    if (!cw_handover_kind_from_path(cw_call_option(call, "output"), kind, error))
        return FALSE;
    if (*kind != CW_HAND_SQL && (dialect || table))
        return cw_fail(
            error, CW_ERROR_USAGE,
            _("The options --dialect and --sql-table are for an output that ends in .sql."));
    int choice = dialect ? cw_read_choice(dialect, cw_dialect_choices, error) : CW_DIALECT_SQLITE;
    if (choice < 0) {
        g_prefix_error(error, "--dialect: ");
        return FALSE;
    }
    g_autofree char *name = g_utf8_make_valid(table ? table : CW_SQL_TABLE, -1);
    *sql = (CwSqlOptions){choice, g_intern_string(name)};
    return cw_sql_check_table(sql->table, error) &&
           cw_study_can_hand_over(call->study, *kind, error);
}

static gboolean run(CwCall *call, GError **error)
{
    CwHandoverKind kind = CW_HAND_MODEL;
    CwSqlOptions sql = {0};
    if (!read_request(call, &kind, &sql, error))
        return FALSE;
    g_autoptr(CwJob) freezing = cw_job_part(call->job, 0.95),
                     writing = cw_job_part(call->job, 0.05);
    g_autoptr(CwFrozen) frozen = call->frozen
                                     ? cw_frozen_ref(call->frozen)
                                     : cw_study_freeze(call->study, call->cache, freezing, error);
    g_autoptr(GBytes) content =
        frozen ? cw_frozen_hand_over(frozen, kind, &sql, writing, error) : NULL;
    if (!content || !cw_call_write(call, cw_call_option(call, "output"), content, error))
        return FALSE;
    cw_warnings_extend(call->warnings, frozen->warnings);
    cw_call_describe_model(call, frozen);
    return TRUE;
}

static const CwOption options[] = {
    {"output", "OUT", N_("The model as X.cwmodel, a query as X.sql, or its card as X.pdf"),
     .required = TRUE, .file = CW_FILE_WRITTEN},
    {"dialect", "NAME", N_("The query’s database: sqlite or postgresql (default: sqlite)"),
     .choices = cw_dialect_choices},
    {"sql-table", "NAME", N_("The table that the query scores (default: new_rows)")},
    {NULL},
};

const CwCommand cw_command_export = {
    "export", N_("Freeze the model as a file or as an SQL query."), CW_TAKES_SCENARIO, options, run,
    run};
