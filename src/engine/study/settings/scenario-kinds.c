/* The settings that hold samplers and models. */
#include "engine/learners/learner.h"
#include "engine/study/settings/kinds.h"

static gboolean parse_chain(const CwSetting *setting, CwStudy *study, const char *text,
                            GError **error)
{
    return cw_chain_parse(cw_setting_field(setting, study), text, error);
}

static void format_chain(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                         GPtrArray *values)
{
    g_ptr_array_add(values, cw_chain_to_string(cw_setting_field(setting, study), in_full));
}

const CwSettingKind cw_kind_chain = {parse_chain, format_chain, sizeof(CwChain)};

static gboolean parse_model(const CwSetting *setting, CwStudy *study, const char *text,
                            GError **error)
{
    return cw_method_parse(cw_setting_field(setting, study), cw_learners(), text, error);
}

static void format_model(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                         GPtrArray *values)
{
    const CwMethod *model = cw_setting_field(setting, study);
    if (model->info)
        g_ptr_array_add(values, cw_method_to_string(model, in_full));
}

const CwSettingKind cw_kind_model = {parse_model, format_model, sizeof(CwMethod)};

static gboolean add_chain(const CwSetting *setting, CwStudy *study, const char *text,
                          GError **error)
{
    CwChain chain;
    if (!cw_chain_parse(&chain, text, error))
        return FALSE;
    g_array_append_val(CW_FIELD(GArray *, setting, study), chain);
    return TRUE;
}

static void format_chains(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                          GPtrArray *values)
{
    const GArray *chains = CW_FIELD(GArray *, setting, study);
    for (guint i = 0; i < chains->len; i++)
        g_ptr_array_add(values, cw_chain_to_string(&g_array_index(chains, CwChain, i), in_full));
}

const CwSettingKind cw_kind_chains = {add_chain, format_chains, sizeof(CwChain), .is_list = TRUE,
                                      .held = CW_HELD_ARRAY};

static gboolean add_model(const CwSetting *setting, CwStudy *study, const char *text,
                          GError **error)
{
    CwMethod model;
    if (!cw_method_parse(&model, cw_learners(), text, error))
        return FALSE;
    g_array_append_val(CW_FIELD(GArray *, setting, study), model);
    return TRUE;
}

static void format_models(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                          GPtrArray *values)
{
    const GArray *models = CW_FIELD(GArray *, setting, study);
    for (guint i = 0; i < models->len; i++)
        g_ptr_array_add(values, cw_method_to_string(&g_array_index(models, CwMethod, i), in_full));
}

const CwSettingKind cw_kind_models = {add_model, format_models, sizeof(CwMethod), .is_list = TRUE,
                                      .held = CW_HELD_ARRAY};

static void get_pin(gconstpointer entry, char **fields)
{
    const CwPin *pin = entry;
    const CwScenario *scenario = &pin->scenario;
    fields[0] = g_strdup(pin->name);
    fields[3] = g_strdup(scenario->score_column);
    if (scenario->score_column)
        return;
    fields[1] = cw_chain_to_string(&scenario->chain, TRUE);
    fields[2] = cw_method_to_string(&scenario->model, TRUE);
    fields[4] = g_strdup(scenario->features);
}

static gboolean add_pin(CwStudy *study, char *const *fields, GError **error)
{
    CwPin pin = {g_intern_string(fields[0]),
                 {.model = cw_method_default(cw_learners()[0]),
                  .score_column = g_intern_string(fields[3]),
                  .features = g_intern_string(fields[4])}};
    if ((fields[1] && !cw_chain_parse(&pin.scenario.chain, fields[1], error)) ||
        (fields[2] && !cw_method_parse(&pin.scenario.model, cw_learners(), fields[2], error)))
        return FALSE;
    g_array_append_val(study->pins, pin);
    return TRUE;
}

static const CwRecords pins = {
    {{"name"}, {"sampler"}, {"model"}, {"score"}, {"features"}}, get_pin, add_pin};

const CwSettingKind cw_kind_pins = {
    .size = sizeof(CwPin), .is_list = TRUE, .held = CW_HELD_ARRAY, .records = &pins};
