#include "model/edits/case-edits.h"

#include "engine/base/format.h"
#include "engine/checks/names.h"
#include "engine/decision/business/todays-rule.h"
#include "engine/study/settings/kinds.h"

#include "engine/base/i18n.h"
#include <string.h>

#define MOST_RULE_LEVELS 50

typedef enum { UNFIT, POSSIBLE, LIKELY } Fit;

static Fit fit_as_rule(const CwColumn *column)
{
    /* The setting could not tell such a name from its value. */
    if (strchr(column->name, '=') || column->type == CW_TYPE_DATE ||
        column->summary.distinct == 0 || (column->codes && column->levels->len > MOST_RULE_LEVELS))
        return UNFIT;
    return cw_name_is_decision(column->name) && cw_todays_rule_is_plain(column) ? LIKELY : POSSIBLE;
}

static Fit fit_of(const CwDataset *dataset, guint index, CwOffer offer)
{
    const CwColumn *column = dataset->columns[index];
    CwColumnType type = dataset->types[index];
    if (index == dataset->target)
        return UNFIT;
    if (offer == CW_OFFER_RULES)
        return fit_as_rule(column);
    if (offer == CW_OFFER_ORDERS && column->numbers)
        return type == CW_TYPE_DATE ? LIKELY : POSSIBLE;
    if (offer == CW_OFFER_AMOUNTS && type == CW_TYPE_NUMERIC)
        return cw_name_is_amount(column->name) ? LIKELY : POSSIBLE;
    return offer == CW_OFFER_NAMES || (offer == CW_OFFER_DATES && type == CW_TYPE_DATE) ? POSSIBLE
                                                                                        : UNFIT;
}

void cw_options_add_columns(GPtrArray *options, const CwDataset *dataset, CwOffer offer)
{
    const char *const hints[CW_OFFER_NAMES + 1] = {[CW_OFFER_AMOUNTS] = _("Looks like an amount"),
                                                   [CW_OFFER_ORDERS] = _("Holds dates"),
                                                   [CW_OFFER_RULES] =
                                                       _("Looks like today’s decision")};
    for (Fit fit = LIKELY; dataset && fit > UNFIT; fit--)
        for (guint i = 0; i < dataset->table->n_columns; i++)
            if (fit_of(dataset, i, offer) == fit)
                cw_options_add(options, dataset->columns[i]->name, dataset->columns[i]->name,
                               fit == LIKELY ? hints[offer] : NULL);
}

static gboolean set(CwStudy *study, const char *name, const char *text, GError **error)
{
    return cw_setting_set(cw_setting_find(name), study, text, error);
}

static void commit_ranking(CwSession *session, CwStudy *edited)
{
    if (edited->terms.rule.kind == CW_RULE_NUMBER &&
        cw_terms_want_values(&edited->terms) !=
            cw_terms_want_values(&cw_session_get_study(session)->terms))
        edited->terms.rule = (CwRule){CW_RULE_DEFAULT};
    cw_session_commit(session, edited);
}

gboolean cw_session_set_ranking(CwSession *session, const char *name, const char *text,
                                GError **error)
{
    g_autoptr(CwStudy) edited = cw_study_copy(cw_session_get_study(session));
    if (!set(edited, name, text, error))
        return FALSE;
    commit_ranking(session, edited);
    return TRUE;
}

gboolean cw_session_choose_baseline(CwSession *session, const char *choice)
{
    g_autoptr(CwStudy) edited = cw_study_copy(cw_session_get_study(session));
    const CwDataset *dataset = cw_session_get_dataset(session);
    set(edited, "baseline", choice, NULL);
    const char *name = edited->terms.baseline.column;
    int column = dataset && name ? cw_table_find_column(dataset->table, name, NULL) : -1;
    if (column >= 0 && !cw_todays_rule_is_plain(dataset->columns[column]))
        return FALSE;
    cw_session_commit(session, edited);
    return TRUE;
}

static void measure_time(CwStudy *study, const CwDataset *dataset)
{
    CwTerms *terms = &study->terms;
    if (!terms->per && !terms->capacity.per)
        terms->volume = 0;
    if (!dataset || dataset->date >= 0 || terms->volume > 0 ||
        (!terms->per && !terms->capacity.per))
        return;
    for (guint i = 0; i < dataset->table->n_columns; i++) {
        if (dataset->types[i] == CW_TYPE_DATE) {
            study->roles.date = g_intern_string(dataset->columns[i]->name);
            return;
        }
    }
    terms->volume = (double)dataset->frame->n_rows;
}

void cw_session_set_period(CwSession *session, CwPeriod per)
{
    g_autoptr(CwStudy) edited = cw_study_copy(cw_session_get_study(session));
    edited->terms.per = per;
    measure_time(edited, cw_session_get_dataset(session));
    cw_session_commit(session, edited);
}

gboolean cw_session_set_capacity(CwSession *session, const char *flags, CwPeriod per,
                                 GError **error)
{
    g_autoptr(CwStudy) edited = cw_study_copy(cw_session_get_study(session));
    if (!set(edited, "capacity", flags, error))
        return FALSE;
    if (*flags && !edited->terms.capacity.per)
        edited->terms.capacity.per = per;
    measure_time(edited, cw_session_get_dataset(session));
    cw_session_commit(session, edited);
    return TRUE;
}

void cw_session_move_capacity(CwSession *session, double flags)
{
    cw_session_set_capacity(session, cw_format_exact(fmax(flags, 1)).text,
                            cw_session_get_study(session)->terms.capacity.per, NULL);
}

gboolean cw_session_set_noun(CwSession *session, CwNoun noun, const char *word, GError **error)
{
    g_autoptr(CwStudy) edited = cw_study_copy(cw_session_get_study(session));
    g_autofree char *text = cw_noun_to_string(noun, word);
    if (!cw_setting_give(cw_setting_find("name"), edited, text, error))
        return FALSE;
    cw_session_commit(session, edited);
    return TRUE;
}

void cw_session_clear_case(CwSession *session)
{
    g_autoptr(CwStudy) edited = cw_study_copy(cw_session_get_study(session));
    /* Without their columns, the multipliers would pass for amounts. */
    edited->terms.cost_fn *= !edited->terms.cost_columns[1];
    edited->terms.cost_fp *= !edited->terms.cost_columns[0];
    for (const CwSetting *setting = cw_settings(); setting->name; setting++)
        if (setting->saved_as && g_str_has_prefix(setting->saved_as, "case."))
            cw_setting_reset(setting, edited);
    commit_ranking(session, edited);
}
