#include "report/handover/files.h"

#include "engine/base/warnings.h"
#include "engine/handover/file/model-file.h"
#include "report/handover/card.h"

#include "engine/base/i18n.h"
#include <string.h>

gboolean cw_handover_kind_from_path(const char *path, CwHandoverKind *kind, GError **error)
{
    static const char *const extensions[] = {CW_MODEL_SUFFIX, ".sql", ".pdf"};
    g_autofree char *lowered = g_ascii_strdown(path, -1), *name = g_filename_display_basename(path);
    for (*kind = 0; *kind < G_N_ELEMENTS(extensions); ++*kind)
        if (g_str_has_suffix(lowered, extensions[*kind]))
            return TRUE;
    return cw_fail(
        error, CW_ERROR_USAGE,
        _("The name “%s” must end in .cwmodel for the model, .sql for a query, or .pdf for its card."),
        name);
}

gboolean cw_study_can_hand_over(const CwStudy *study, CwHandoverKind kind, GError **error)
{
    g_autoptr(GPtrArray) warnings = cw_warnings_new();
    if (kind == CW_HAND_MODEL && cw_model_holds_rows(&study->scenario.model))
        cw_warn(warnings, CW_WARN_HOLDS_ROWS);
    cw_warnings_accept(warnings, study->roles.accepted);
    return cw_study_can_freeze(study, error) && cw_warnings_allow_verdict(warnings, error) &&
           (kind != CW_HAND_SQL || cw_model_suits_sql(&study->scenario.model, error));
}

static char *head_query(const CwFrozen *frozen, const CwSqlOptions *sql)
{
    g_autoptr(CwCard) card = cw_card_new(frozen);
    g_autofree char *text = cw_card_text(card),
                    *start = g_strconcat(text, "\n", _("How to run it"), NULL);
    return g_strjoin(
        "\n  ", start,
        sql->dialect == CW_DIALECT_SQLITE
            ? _("It needs SQLite 3.38 or later, with its mathematical functions.")
            : _("It needs PostgreSQL 14 or later. Run SET jit = off first, or compiling it may take minutes."),
        _("It gives the table’s columns, cw_score and cw_predicted, and changes nothing."),
        _("Numbers must be plain, as 1234.5, and dates as 2025-01-31. A row with any other gets no score."),
        _("It does not check for drift. Score a recent extract with the .cwmodel file for that."),
        NULL);
}

GBytes *cw_frozen_hand_over(const CwFrozen *frozen, CwHandoverKind kind, const CwSqlOptions *sql,
                            CwJob *job, GError **error)
{
    if (kind == CW_HAND_MODEL)
        return cw_frozen_to_bytes(frozen, job, error);
    if (kind == CW_HAND_CARD)
        return cw_card_to_pdf(frozen, error);
    g_autofree char *heading = head_query(frozen, sql);
    char *query = cw_frozen_check_privacy(frozen, error)
                      ? cw_policy_to_sql(&frozen->policy, sql, heading, error)
                      : NULL;
    return query ? g_bytes_new_take(query, strlen(query)) : NULL;
}
