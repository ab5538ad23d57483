#include "engine/study/own-columns.h"

#include "engine/base/list.h"
#include "engine/table/gather.h"

#include "engine/base/i18n.h"
#include <string.h>

#define MOST_NAMED 2

static void append_name(GString *list, const char *name)
{
    g_autofree char *line = g_strdelimit(g_strdup(name), "\n", ' ');
    g_string_append_printf(list, "%s%s", list->len ? "\n" : "", line);
}

static const char *intern_list(const GString *list)
{
    return list->len ? g_intern_string(list->str) : NULL;
}

const char *cw_dataset_list_features(const CwDataset *dataset)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < dataset->table->n_columns; i++)
        if (dataset->roles[i] == CW_ROLE_FEATURE)
            append_name(list, dataset->columns[i]->name);
    return intern_list(list);
}

/* Through a set, since a table may have thousands of columns. */
static const char *subtract(const char *list, const char *unwanted)
{
    g_auto(GStrv) names = cw_list_split(list), others = cw_list_split(unwanted);
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **name = others; *name; name++)
        g_hash_table_add(known, *name);
    g_autoptr(GString) rest = g_string_new(NULL);
    for (char **name = names; *name; name++)
        if (!g_hash_table_contains(known, *name))
            append_name(rest, *name);
    return intern_list(rest);
}

CwScenario cw_pin_scenario(const CwPin *pin, const CwDataset *dataset)
{
    CwScenario scenario = pin->scenario;
    const char *present = cw_dataset_list_features(dataset);
    gboolean differs = scenario.features && !scenario.score_column && scenario.features != present;
    scenario.extra_columns = differs ? subtract(scenario.features, present) : NULL;
    scenario.lacking_columns = differs ? subtract(present, scenario.features) : NULL;
    return scenario;
}

static gboolean give_role(CwDataset *dataset, const char *list, CwRole role, GError **error)
{
    g_auto(GStrv) names = cw_list_split(list);
    for (char **name = names; *name; name++) {
        int column = cw_table_find_column(dataset->table, *name, NULL);
        if (column < 0 || column == (int)dataset->target)
            return cw_fail(
                error, CW_ERROR_INPUT,
                _("It was pinned with the column “%s”, which is now gone or is the target."),
                *name);
        dataset->roles[column] = role;
    }
    return TRUE;
}

CwDataset *cw_scenario_dataset(const CwScenario *scenario, const CwDataset *dataset, CwJob *job,
                               GError **error)
{
    if (!cw_scenario_has_own_columns(scenario))
        return cw_dataset_ref(dataset);
    g_autoptr(CwDataset) own = cw_dataset_borrow(dataset);
    if (!give_role(own, scenario->extra_columns, CW_ROLE_FEATURE, error) ||
        !give_role(own, scenario->lacking_columns, CW_ROLE_IGNORED, error))
        return NULL;
    const CwFrame *rows = dataset->frame;
    g_autofree CwSummary *summaries = g_new0(CwSummary, own->table->n_columns);
    for (guint i = 0; i < own->table->n_columns; i++)
        if (own->roles[i] == CW_ROLE_FEATURE)
            summaries[i] = cw_column_summarise(own->columns[i], own->table_rows, rows->n_rows);
    own->frame =
        cw_features_gather(own, summaries, rows->schema->classes, rows->n_rows, job, error);
    if (!own->frame)
        return NULL;
    memcpy(own->frame->labels, rows->labels, rows->n_rows);
    return g_steal_pointer(&own);
}

void cw_study_adopt_scenario(CwStudy *self, const CwScenario *scenario)
{
    if (scenario->score_column)
        self->scenario.score_column = scenario->score_column;
    else
        self->scenario = (CwScenario){scenario->chain, scenario->model};
    g_auto(GStrv) extra = cw_list_split(scenario->extra_columns),
                  lacking = cw_list_split(scenario->lacking_columns);
    for (char **name = extra; *name; name++)
        cw_roles_set_role(&self->roles, *name, CW_ROLE_FEATURE);
    for (char **name = lacking; *name; name++)
        cw_roles_set_role(&self->roles, *name, CW_ROLE_IGNORED);
}

static char *name_columns(const char *list)
{
    g_auto(GStrv) names = cw_list_split(list);
    guint count = g_strv_length(names);
    if (count > MOST_NAMED)
        return g_strdup_printf(ngettext("%u column", "%u columns", count), count);
    return count == 1 ? g_strdup_printf(_("“%s”"), names[0])
                      : g_strdup_printf(_("“%s” and “%s”"), names[0], names[1]);
}

char *cw_scenario_add_columns(const CwScenario *scenario, char *label)
{
    const char *lists[] = {scenario->extra_columns, scenario->lacking_columns};
    for (guint i = 0; i < G_N_ELEMENTS(lists); i++) {
        if (!lists[i])
            continue;
        g_autofree char *before = label, *names = name_columns(lists[i]);
        /* Translators: a scenario, and the columns in which it differs from the study. */
        label = g_strdup_printf(i == 0 ? _("%s, with %s") : _("%s, without %s"), before, names);
    }
    return label;
}
