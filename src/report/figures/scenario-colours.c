#include "report/figures/scenario-colours.h"

#include "engine/learners/learner.h"

/* The number of hues is prime, so the models under one sampler all get different ones. */
#define MODEL_STRIDE 4

static guint place_among(const CwMethodInfo *const *all, const CwMethod *method)
{
    guint place = 0;
    while (all[place] && all[place] != method->info)
        place++;
    return place;
}

static guint offset_of(const char *text)
{
    return text ? 1 + g_str_hash(text) % (CW_N_RIVAL_HUES - 1) : 0;
}

static guint offset_of_settings(const CwMethod *method)
{
    g_autofree char *text = cw_method_to_string(method, FALSE);
    return g_str_equal(text, method->info->id) ? 0 : offset_of(text);
}

guint cw_scenario_hue(const CwScenario *scenario)
{
    if (scenario->score_column)
        return offset_of(scenario->score_column);
    guint hue = MODEL_STRIDE * place_among(cw_learners(), &scenario->model) +
                offset_of_settings(&scenario->model) + offset_of(scenario->extra_columns) +
                offset_of(scenario->lacking_columns);
    for (guint i = 0; i < scenario->chain.n_steps; i++)
        hue += 1 + place_among(cw_samplers(), &scenario->chain.steps[i]) % (CW_N_RIVAL_HUES - 1) +
               offset_of_settings(&scenario->chain.steps[i]);
    return hue % CW_N_RIVAL_HUES;
}

CwRival cw_rivals_add(CwRivals *self, const CwScenario *scenario)
{
    guint hue = cw_scenario_hue(scenario);
    return (CwRival){hue, self->count++, self->of_hue[hue]++};
}
