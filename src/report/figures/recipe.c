#include "report/figures/recipe.h"

#include "engine/study/resampled-rows.h"
#include "engine/study/settings/kinds.h"
#include "report/figures/study-figures.h"

#include "engine/base/i18n.h"
#include <string.h>

#define SHOWS_SAMPLER (CW_NEEDS_SCATTER | CW_NEEDS_SAMPLE | CW_NEEDS_SWEEP)

/* In the order in which they are set, since a change of axes forgets the zoom. */
static const struct {
    const char *name;
    CwNeeds needs;
    CwFind finds;
} settings[] = {
    {"sampler", SHOWS_SAMPLER},
    {"model", CW_NEEDS_SWEEP},
    {"axes", CW_NEEDS_SCATTER | CW_NEEDS_GALLERY},
    {"x", CW_NEEDS_SCATTER | CW_NEEDS_GALLERY},
    {"y", CW_NEEDS_SCATTER | CW_NEEDS_GALLERY},
    {"zoom", CW_NEEDS_SCATTER},
    {"by", .finds = CW_FIND_SEGMENTS},
};

static void add(GString *recipe, const char *key, const char *value)
{
    if (!value)
        return;
    g_string_append_printf(recipe, "%c%s=", strchr(recipe->str, '?') ? '&' : '?', key);
    g_string_append_uri_escaped(recipe, value, ":,", TRUE);
}

static void add_number(GString *recipe, const char *key, guint64 number)
{
    g_autofree char *text = g_strdup_printf("%" G_GUINT64_FORMAT, number);
    add(recipe, key, text);
}

static void add_look(GString *recipe, const CwScatterLook *look)
{
    add_number(recipe, "step", look->scenes[look->scenes[1] != NULL]->step);
    add_number(recipe, "side-by-side", look->scenes[1] != NULL);
    add_number(recipe, "plain", look->regions == NULL);
    add_number(recipe, "by-outcome", look->scenes[0]->by_outcome);
    add_number(recipe, "hidden", look->hidden);
}

static void add_findings(GString *recipe, const CwFindings *findings, CwFind wanted)
{
    const CwSchema *schema = findings->decision->scores->dataset->frame->schema;
    if (wanted & CW_FIND_CURVE && findings->curve)
        add(recipe, "column", cw_schema_feature_name(schema, findings->curve->feature));
    if (wanted & CW_FIND_ROW && findings->row) {
        add_number(recipe, "row", findings->row->number);
        add(recipe, "set", findings->row_choice.edits);
        add_number(recipe, "own-table", findings->row_choice.of_own_table);
    }
}

char *cw_recipe_new(const CwFigureInfo *info, const CwFigureParts *parts)
{
    /* A new row is in no study. */
    if (info->finds & CW_FIND_ROW && parts->findings->row && parts->findings->row->prediction)
        return NULL;
    GString *recipe = g_string_new(info->id);
    if (info->needs & CW_NEEDS_DISTRIBUTION)
        add(recipe, "column",
            parts->distribution->dataset->columns[parts->distribution->column]->name);
    if (info->needs & CW_NEEDS_SCATTER)
        add_look(recipe, parts->scatter);
    if (info->needs & CW_NEEDS_STORY)
        add_number(recipe, "row", (guint64)cw_sample_row_number(parts->dataset, parts->story->row));
    if (info->needs & CW_NEEDS_DISTORTION) {
        const CwSchema *schema = parts->distortion->schema;
        add_number(recipe, "step", parts->distortion->step);
        add(recipe, "class", schema->classes[parts->label]);
        if (parts->feature < cw_schema_n_features(schema))
            add(recipe, "column", cw_schema_feature_name(schema, parts->feature));
    }
    if (info->needs & CW_NEEDS_FINDINGS)
        add_findings(recipe, parts->findings, info->finds);
    if (info->needs & CW_NEEDS_SWEEP) {
        g_autofree char *name =
            cw_knob_name(parts->knob, cw_standing_scenario(parts->sweep->standings));
        add(recipe, "setting", name);
    }
    return g_string_free(recipe, FALSE);
}

const CwFigureInfo *cw_recipe_figure(const char *recipe)
{
    g_autofree char *id = g_strndup(recipe, strcspn(recipe, "?"));
    int index = cw_read_choice(id, cw_figure_choices(), NULL);
    return index < 0 ? NULL : &cw_figures()[index];
}

const char *cw_recipe_complete(const char *recipe, const CwStudy *study)
{
    const CwFigureInfo *info = cw_recipe_figure(recipe);
    g_autoptr(GString) whole = g_string_new(recipe);
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_autofree char *value = cw_setting_get(cw_setting_find(settings[i].name), study);
        if (info->needs & settings[i].needs || info->finds & settings[i].finds)
            add(whole, settings[i].name, value);
    }
    return g_intern_string(whole->str);
}

static const char *text_in(GHashTable *choices, const char *key)
{
    const char *text = g_hash_table_lookup(choices, key);
    return text ? cw_read_text(text) : NULL;
}

static guint64 number_in(GHashTable *choices, const char *key)
{
    const char *text = g_hash_table_lookup(choices, key);
    return text ? g_ascii_strtoull(text, NULL, 10) : 0;
}

static gboolean apply_settings(GHashTable *choices, CwStudy *study, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
        const char *value = text_in(choices, settings[i].name);
        const CwSetting *setting = cw_setting_find(settings[i].name);
        g_autofree char *own = cw_setting_get(setting, study);
        if (value && !g_str_equal(value, own) && !cw_setting_set(setting, study, value, error))
            return FALSE;
    }
    return TRUE;
}

CwFigure *cw_recipe_make(const char *recipe, const CwStudy *study, CwCache *cache, CwJob *job,
                         GError **error)
{
    const char *query = strchr(recipe, '?');
    g_autoptr(GHashTable) choices = g_uri_parse_params(query ? query + 1 : "", -1, "&", 0, NULL);
    if (!choices || !cw_recipe_figure(recipe)) {
        g_set_error_literal(error, CW_ERROR, CW_ERROR_INPUT,
                            _("This version of Counterweight does not know the figure."));
        return NULL;
    }
    g_autoptr(CwStudy) shown = cw_study_copy(study);
    CwFigureRequest request = {cw_recipe_figure(recipe),
                               .look = {.side_by_side = number_in(choices, "side-by-side") != 0,
                                        .plain = number_in(choices, "plain") != 0,
                                        .by_outcome = number_in(choices, "by-outcome") != 0,
                                        .hidden = number_in(choices, "hidden")},
                               .column = text_in(choices, "column"),
                               .label = text_in(choices, "class"),
                               .setting = text_in(choices, "setting"),
                               .row = {.number = number_in(choices, "row"),
                                       .of_own_table = number_in(choices, "own-table") != 0,
                                       .edits = text_in(choices, "set")}};
    if (!apply_settings(choices, shown, error))
        return NULL;
    guint *n_steps = &shown->scenario.chain.n_steps;
    if (g_hash_table_contains(choices, "step"))
        request.look.steps_left_out = *n_steps - (guint)MIN(number_in(choices, "step"), *n_steps);
    g_autoptr(GPtrArray) told_elsewhere = cw_warnings_new();
    return cw_study_figure(shown, &request, told_elsewhere, cache, job, error);
}
