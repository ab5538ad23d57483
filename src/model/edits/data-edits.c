#include "model/edits/data-edits.h"

#include "engine/projection/distribution.h"

#include "engine/base/i18n.h"

typedef enum { USE_FEATURE, USE_IGNORED, USE_TARGET, USE_SCORE, USE_GROUP, USE_ORDER } Use;

const CwChoice cw_column_uses[] = {
    [USE_FEATURE] = {"feature", N_("Feature")},
    [USE_IGNORED] = {"ignored", N_("Ignored")},
    [USE_TARGET] = {"target", N_("Target")},
    [USE_SCORE] = {"score", N_("Score")},
    [USE_GROUP] = {"group", N_("Group")},
    [USE_ORDER] = {"order", N_("Order")},
    {NULL},
};

const CwChoice *cw_column_use(const CwDataset *dataset, guint column)
{
    static const Use of_role[] = {[CW_ROLE_FEATURE] = USE_FEATURE,
                                  [CW_ROLE_IGNORED] = USE_IGNORED,
                                  [CW_ROLE_SCORE] = USE_SCORE,
                                  [CW_ROLE_TARGET] = USE_TARGET};
    if ((int)column == dataset->group)
        return &cw_column_uses[USE_GROUP];
    return &cw_column_uses[(int)column == dataset->order ? USE_ORDER
                                                         : of_role[dataset->roles[column]]];
}

static guint index_of(const CwChoice *choices, const char *id)
{
    guint index = 0;
    while (choices[index + 1].id && !g_str_equal(choices[index].id, id))
        index++;
    return index;
}

/* Clears a setting that names the column, by name or by number. */
static gboolean release(const CwTable *table, guint column, const char **setting)
{
    gboolean names_it = *setting && cw_table_find_column(table, *setting, NULL) == (int)column;
    if (names_it)
        *setting = NULL;
    return names_it;
}

static void give_use(CwStudy *study, const char *name, Use use)
{
    static const CwRole roles[] = {[USE_FEATURE] = CW_ROLE_FEATURE, [USE_IGNORED] = CW_ROLE_IGNORED,
                                   [USE_TARGET] = CW_ROLE_GUESS,    [USE_SCORE] = CW_ROLE_SCORE,
                                   [USE_GROUP] = CW_ROLE_GUESS,     [USE_ORDER] = CW_ROLE_GUESS};
    cw_roles_set_role(&study->roles, name, roles[use]);
    if (use == USE_TARGET) {
        study->roles.target = name;
        study->roles.positive = NULL;
    } else if (use == USE_SCORE) {
        study->scenario.score_column = name;
    } else if (use == USE_GROUP) {
        study->roles.group = name;
    } else if (use == USE_ORDER) {
        study->roles.order = name;
        g_clear_pointer(&study->test_source, cw_source_unref);
    }
}

void cw_session_set_column_use(CwSession *session, guint column, const char *use)
{
    const CwTable *table = cw_session_get_table(session);
    const CwDataset *dataset = cw_session_get_dataset(session);
    if (!table || column >= table->n_columns)
        return;
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_study(session));
    if (release(table, column, &study->roles.target) || (dataset && dataset->target == column))
        study->roles.positive = NULL;
    release(table, column, &study->roles.group);
    release(table, column, &study->roles.order);
    release(table, column, &study->scenario.score_column);
    give_use(study, g_intern_string(table->columns[column].name), index_of(cw_column_uses, use));
    cw_session_commit(session, study);
}

void cw_session_set_column_type(CwSession *session, guint column, const char *type)
{
    const CwTable *table = cw_session_get_table(session);
    if (!table || column >= table->n_columns)
        return;
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_study(session));
    cw_roles_set_type(&study->roles, table->columns[column].name,
                      index_of(cw_column_type_choices, type));
    cw_session_commit(session, study);
}

void cw_session_set_reading(CwSession *session, const CwReadOptions *options)
{
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_study(session));
    study->reading = *options;
    cw_session_commit(session, study);
}

void cw_session_set_test_table(CwSession *session, const CwSource *source)
{
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_study(session));
    cw_source_unref(study->test_source);
    study->test_source = cw_source_ref(source);
    if (source)
        study->roles.order = NULL;
    cw_session_commit(session, study);
}

void cw_session_apply_remedy(CwSession *session, const CwWarning *warning, const CwRemedy *remedy)
{
    const CwTable *table = cw_session_get_table(session);
    if (!table)
        return;
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_study(session));
    cw_remedy_apply(remedy, warning, table, study);
    cw_session_commit(session, study);
}

gboolean cw_study_has_column_choices(const CwStudy *study)
{
    const CwRoles *roles = &study->roles;
    return roles->target || roles->positive || roles->group || roles->order || roles->columns ||
           roles->tidy || roles->accepted || study->reading.missing || study->reading.not_missing;
}

static CwStudy *copy_without_columns(CwSession *session)
{
    CwStudy *study = cw_study_copy(cw_session_get_study(session));
    g_clear_pointer(&study->roles.columns, g_array_unref);
    study->roles = (CwRoles){0};
    study->reading.missing = study->reading.not_missing = NULL;
    study->scenario.score_column = study->by = NULL;
    return study;
}

void cw_session_reset_columns(CwSession *session)
{
    g_autoptr(CwStudy) study = copy_without_columns(session);
    cw_session_commit(session, study);
}

void cw_session_set_sheet(CwSession *session, const char *name)
{
    g_autoptr(CwStudy) study = copy_without_columns(session);
    study->formulas = (CwFormulas){0};
    study->reading.sheet = g_intern_string(name);
    study->reading.header_row = CW_HEADER_GUESS;
    cw_session_commit(session, study);
}

void cw_session_settle_target(CwSession *session, const CwRival *rivals, guint count, guint chosen)
{
    const CwDataset *dataset = cw_session_get_dataset(session);
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_study(session));
    for (guint i = 0; i < count; i++) {
        const char *name = g_intern_string(dataset->columns[rivals[i].column]->name);
        if (i == chosen)
            give_use(study, name, USE_TARGET);
        else if (!rivals[i].is_known_beforehand)
            give_use(study, name, USE_IGNORED);
        else if (dataset->roles[rivals[i].column] == CW_ROLE_IGNORED)
            give_use(study, name, USE_FEATURE);
    }
    cw_session_commit(session, study);
}

typedef struct {
    CwDataset *dataset;
    guint column;
} Request;

static gpointer distribute(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const Request *request = input;
    return cw_distribution_new(request->dataset, request->column, job, error);
}

static void request_free(gpointer request)
{
    cw_dataset_unref(((Request *)request)->dataset);
    g_free(request);
}

const CwSlotKind cw_distribution_kind = {CW_LANE_DRAWING, .work = distribute, request_free,
                                         (GDestroyNotify)cw_distribution_unref, .quiet = TRUE};

void cw_distribution_request(CwSlot *slot, const CwDataset *dataset, guint column)
{
    Request request = {cw_dataset_ref(dataset), column};
    cw_slot_request(slot, NULL, g_memdup2(&request, sizeof request));
}
