/* The options that say how FILE is read and what its columns are for. */
#include "cli/options.h"
#include "engine/study/remedy.h"

#include <glib/gi18n.h>
#include <string.h>

static gboolean set_target(CwCall *call, const char *value, GError **error)
{
    CwRoles *roles = &call->study->roles;
    /* A saved positive class belongs to the saved target. */
    if (roles->target != cw_option_text(value))
        roles->positive = NULL;
    roles->target = cw_option_text(value);
    return TRUE;
}

static gboolean set_positive(CwCall *call, const char *value, GError **error)
{
    call->study->roles.positive = cw_option_text(value);
    return TRUE;
}

static gboolean ignore_column(CwCall *call, const char *value, GError **error)
{
    cw_roles_set_role(&call->study->roles, cw_option_text(value), CW_ROLE_IGNORED);
    return TRUE;
}

static gboolean use_column(CwCall *call, const char *value, GError **error)
{
    if (g_strv_contains(cw_call_options(call, "ignore"), value))
        return cw_fail(error, CW_ERROR_USAGE, _("“%s” cannot be both used and ignored."), value);
    cw_roles_set_role(&call->study->roles, cw_option_text(value), CW_ROLE_FEATURE);
    return TRUE;
}

static gboolean make_categorical(CwCall *call, const char *value, GError **error)
{
    cw_roles_set_type(&call->study->roles, cw_option_text(value), CW_TYPE_CATEGORICAL);
    return TRUE;
}

static gboolean make_numeric(CwCall *call, const char *value, GError **error)
{
    cw_roles_set_type(&call->study->roles, cw_option_text(value), CW_TYPE_NUMERIC);
    return TRUE;
}

static gboolean add_tidying(CwCall *call, const char *value, GError **error)
{
    int choice = cw_option_choice(value, cw_tidy_choices, error);
    if (choice >= 0)
        call->study->roles.tidy |= 1U << choice;
    return choice >= 0;
}

static gboolean accept_warning(CwCall *call, const char *value, GError **error)
{
    return cw_accepted_append(&call->study->roles.accepted, value, error);
}

static gboolean mark_missing(CwCall *call, const char *value, GError **error)
{
    if (g_strv_contains(cw_call_options(call, "not-missing"), value))
        return cw_fail(error, CW_ERROR_USAGE, _("“%s” cannot be both missing and not missing."),
                       value);
    return cw_reading_mark(&call->study->reading, TRUE, value, error);
}

static gboolean mark_present(CwCall *call, const char *value, GError **error)
{
    return cw_reading_mark(&call->study->reading, FALSE, value, error);
}

static gboolean set_encoding(CwCall *call, const char *value, GError **error)
{
    gboolean is_default = g_ascii_strcasecmp(value, "UTF-8") == 0 ||
                          g_ascii_strcasecmp(value, "UTF8") == 0 || !*value;
    call->study->reading.encoding = is_default ? NULL : cw_option_text(value);
    return TRUE;
}

static gboolean set_delimiter(CwCall *call, const char *value, GError **error)
{
    static const char *const names[][2] = {{"tab", "\t"},  {"\\t", "\t"},      {"space", " "},
                                           {"comma", ","}, {"semicolon", ";"}, {"pipe", "|"}};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_ascii_strcasecmp(value, names[i][0]) == 0)
            value = names[i][1];
    if (strlen(value) != 1 || !cw_delimiter_is_valid(*value))
        return cw_fail(error, CW_ERROR_USAGE,
                       _("“%s” is no separator. Give one punctuation mark, “tab” or “space”."),
                       value);
    call->study->reading.delimiter = *value;
    return TRUE;
}

static gboolean set_decimal(CwCall *call, const char *value, GError **error)
{
    static const CwChoice marks[] = {{"."}, {","}, {"point"}, {"comma"}, {NULL}};
    int choice = cw_option_choice(value, marks, error);
    call->study->reading.decimal = choice % 2 ? ',' : '.';
    return choice >= 0;
}

static gboolean set_header_row(CwCall *call, const char *value, GError **error)
{
    guint64 row = 0;
    gboolean valid = cw_option_whole(value, 0, CW_MAX_ROWS, &row, error);
    call->study->reading.header_row = (int)row;
    return valid;
}

static gboolean set_dates(CwCall *call, const char *value, GError **error)
{
    int choice = cw_option_choice(value, cw_date_order_choices, error);
    call->study->reading.dates = MAX(choice, 0);
    return choice >= 0;
}

static gboolean set_seed(CwCall *call, const char *value, GError **error)
{
    return cw_option_whole(value, 0, G_MAXINT64, &call->study->seed, error);
}

const CwOption cw_table_options[] = {
    {"target", "COL", N_("The column to predict, by name or number (default: guessed)"),
     set_target},
    {"positive", "LABEL", N_("The class to find (default: the rarer one)"), set_positive},
    {"ignore", "COL", N_("Leave a column out; repeatable"), ignore_column, TRUE},
    {"use", "COL", N_("Use a column that would be ignored; repeatable"), use_column, TRUE},
    {"categorical", "COL", N_("Read a column as categories; repeatable"), make_categorical, TRUE},
    {"numeric", "COL", N_("Read a column as numbers; repeatable"), make_numeric, TRUE},
    {"tidy", "WHAT",
     N_("Repair typos, tiny-classes, made-rows, conflicts or duplicates; repeatable"), add_tidying,
     TRUE, .choices = cw_tidy_choices},
    {"accept", "CODE[:COL]",
     N_("Stand by the data despite this warning, and undo its remedy; repeatable"), accept_warning,
     TRUE},
    {"missing", "[COL=]VALUE", N_("This value means missing; repeatable"), mark_missing, TRUE},
    {"not-missing", "[COL=]VALUE", N_("This value does not mean missing; repeatable"), mark_present,
     TRUE},
    {"encoding", "NAME", N_("Such as BIG5 or WINDOWS-1252 (default: UTF-8)"), set_encoding},
    {"delimiter", "CHAR", N_("The separator: a character, tab or space (default: guessed)"),
     set_delimiter},
    {"decimal", "CHAR", N_("The decimal mark: . or , (default: guessed)"), set_decimal},
    {"header-row", "N", N_("The line with the column names; 0 for none (default: guessed)"),
     set_header_row},
    {"dates", "ORDER", N_("How to read 01/02/2024: day-first or month-first"), set_dates,
     .choices = cw_date_order_choices},
    {"seed", "N", N_("The seed of all random choices (default: 0)"), set_seed},
    {"threads", "N", N_("How many threads to use; it never changes a result (default: all)")},
    {"save", "X.cwstudy", N_("Also save the study, with its whole table, ignored columns included"),
     .file = CW_FILE_WRITTEN},
    {NULL},
};
