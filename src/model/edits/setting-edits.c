#include "model/edits/setting-edits.h"

#include "engine/base/format.h"
#include "engine/study/settings/kinds.h"
#include "engine/values/typed-number.h"

#include "engine/base/i18n.h"

gboolean cw_session_set(CwSession *session, const char *name, const char *text, GError **error)
{
    if (!cw_session_get_study(session))
        return cw_fail(error, CW_ERROR_USAGE, _("Open a table first."));
    g_autoptr(CwStudy) edited = cw_study_copy(cw_session_get_study(session));
    if (!cw_setting_set(cw_setting_find(name), edited, text, error))
        return FALSE;
    cw_session_commit(session, edited);
    return TRUE;
}

void cw_session_set_threshold(CwSession *session, double threshold)
{
    cw_session_set(session, "threshold", cw_format_exact(threshold).text, NULL);
}

void cw_session_set_axes(CwSession *session, CwAxesChoice axes)
{
    g_autoptr(CwStudy) edited = cw_study_copy(cw_session_get_study(session));
    cw_setting_set(cw_setting_find("axes"), edited, cw_axes_choices[axes.kind].id, NULL);
    for (guint axis = 0; axis < 2 && axes.kind == CW_AXES_COLUMNS; axis++)
        cw_setting_set(cw_setting_find(axis ? "y" : "x"), edited,
                       axes.columns[axis] ? axes.columns[axis] : "", NULL);
    cw_session_commit(session, edited);
}

gboolean cw_session_set_cell_cost(CwSession *session, const char *actual, const char *predicted,
                                  const char *text, GError **error)
{
    double cost = 0;
    if (*text && !cw_read_cost(text, &cost, error))
        return FALSE;
    g_autoptr(CwStudy) edited = cw_study_copy(cw_session_get_study(session));
    cw_terms_set_cell_cost(&edited->terms, actual, predicted, cost);
    cw_session_commit(session, edited);
    return TRUE;
}

void cw_session_reset_cell_costs(CwSession *session)
{
    cw_session_set(session, "cost-matrix", "", NULL);
}

gboolean cw_method_set_typed(CwMethod *method, guint index, const char *text, GError **error)
{
    const CwParam *param = method->info->params[index];
    double number = 0;
    if (param->type != CW_PARAM_CHOICE && cw_parse_typed_number(text, &number, NULL))
        return cw_method_set(method, param->id, cw_format_exact(number).text, error);
    return cw_method_set(method, param->id, text, error);
}

gboolean cw_method_set_typed_count(CwMethod *method, const char *label, const char *text,
                                   GError **error)
{
    double typed = 0;
    guint64 rows = 0;
    if (*text && (!cw_parse_typed_number(text, &typed, error) ||
                  !cw_read_whole(cw_format_exact(typed).text, 1, CW_MAX_MADE_ROWS, &rows, error)))
        return FALSE;
    g_autoptr(GArray) counts = cw_method_counts(method);
    for (guint i = counts->len; i-- > 0;)
        if (g_str_equal(g_array_index(counts, CwClassCount, i).label, label))
            g_array_remove_index(counts, i);
    CwClassCount count = {g_intern_string(label), rows};
    if (rows > 0)
        g_array_append_val(counts, count);
    cw_method_set_counts(method, counts);
    return TRUE;
}
