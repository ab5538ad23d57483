#include "engine/study/stage.h"

#include "engine/learners/learner.h"

void cw_footprint_add(CwFootprint *self, gconstpointer object, gsize bytes)
{
    CwBlock block = {object, bytes};
    for (guint i = 0; i < self->len; i++)
        if (g_array_index(self, CwBlock, i).object == object)
            return;
    g_array_append_val(self, block);
}

void cw_footprint_add_table(CwFootprint *self, const CwTable *table)
{
    cw_footprint_add(self, table, cw_table_bytes(table));
    if (table->base)
        cw_footprint_add(self, table->base, cw_table_bytes(table->base));
    cw_footprint_add(self, table->source->bytes, g_bytes_get_size(table->source->bytes));
}

void cw_footprint_add_frame(CwFootprint *self, const CwFrame *frame)
{
    cw_footprint_add(self, frame, cw_frame_bytes(frame));
}

void cw_footprint_add_dataset(CwFootprint *self, const CwDataset *dataset)
{
    cw_footprint_add(self, dataset, cw_dataset_bytes(dataset));
    cw_footprint_add_frame(self, dataset->frame);
    cw_footprint_add_table(self, dataset->table);
    if (dataset->lender)
        cw_footprint_add_frame(self, dataset->lender->frame);
}

static char *key_of(const char *name, CwFeeds inputs, const CwStudy *study, const char *detail)
{
    GString *key = g_string_new(name);
    g_string_append_c(key, ':');
    cw_settings_append_key(study, inputs, key);
    g_string_append(key, detail ? detail : "");
    return g_string_free(key, FALSE);
}

char *cw_stage_key(const CwStage *self, const CwStudy *study, const char *detail)
{
    return key_of(self->name, self->inputs, study, detail);
}

static CwFeeds unused_inputs(const CwScenario *scenario)
{
    if (scenario->score_column)
        return CW_FEEDS_SCALING | CW_FEEDS_SAMPLER | CW_FEEDS_MODEL | CW_FEEDS_WEIGHTS;
    return cw_method_get(&scenario->model, "weights") == CW_WEIGHTS_COST ? 0 : CW_FEEDS_WEIGHTS;
}

char *cw_stage_scenario_key(const CwStage *self, const CwStudy *study, const CwScenario *scenario,
                            const char *detail)
{
    CwStudy with_scenario = *study;
    with_scenario.scenario = *scenario;
    /* The lists are interned. */
    g_autofree char *columns =
        cw_scenario_has_own_columns(scenario)
            ? g_strdup_printf("+%p-%p%s", scenario->extra_columns, scenario->lacking_columns,
                              detail ? detail : "")
            : NULL;
    return key_of(self->name, self->inputs & ~unused_inputs(scenario), &with_scenario,
                  columns ? columns : detail);
}
