#include "engine/study/study.h"

#include "engine/study/own-columns.h"
#include "engine/study/settings/kinds.h"

#include "engine/base/i18n.h"
#include <math.h>

static gboolean methods_equal(const CwMethod *a, const CwMethod *b)
{
    if (a->info != b->info || a->counts != b->counts)
        return FALSE;
    for (guint i = 0; a->info && i < cw_method_info_n_params(a->info); i++)
        if (a->values[i] != b->values[i] && !(isnan(a->values[i]) && isnan(b->values[i])))
            return FALSE;
    return TRUE;
}

gboolean cw_chain_equal(const CwChain *a, const CwChain *b)
{
    if (a->n_steps != b->n_steps)
        return FALSE;
    for (guint i = 0; i < a->n_steps; i++)
        if (!methods_equal(&a->steps[i], &b->steps[i]))
            return FALSE;
    return TRUE;
}

char *cw_chain_brief_label(const CwChain *chain)
{
    static const CwChoice named[] = {{"smote-tomek", N_("SMOTE-Tomek")},
                                     {"smote-enn", N_("SMOTE-ENN")}};
    for (gsize i = 0; chain->n_steps == 2 && i < G_N_ELEMENTS(named); i++) {
        CwChain known = {0};
        if (cw_chain_parse(&known, named[i].id, NULL) && cw_chain_equal(chain, &known))
            return g_strdup(_(named[i].label));
    }
    return cw_chain_label(chain, TRUE);
}

char *cw_scenario_label(const CwScenario *self)
{
    if (self->score_column)
        return g_strdup_printf(_("Scores in “%s”"), self->score_column);
    if (self->chain.n_steps == 0)
        return cw_scenario_add_columns(self, cw_method_label(&self->model, TRUE));
    g_autofree char *chain = cw_chain_brief_label(&self->chain);
    g_autofree char *model = cw_method_label(&self->model, TRUE);
    /* Translators: a way of resampling and a model, as in "SMOTE · Boosted trees". */
    return cw_scenario_add_columns(self, g_strdup_printf(C_("scenario", "%s · %s"), chain, model));
}

gboolean cw_scenario_equal(const CwScenario *a, const CwScenario *b)
{
    if (a->score_column || b->score_column)
        return g_strcmp0(a->score_column, b->score_column) == 0;
    return cw_chain_equal(&a->chain, &b->chain) && methods_equal(&a->model, &b->model) &&
           a->extra_columns == b->extra_columns && a->lacking_columns == b->lacking_columns;
}

gboolean cw_study_equal(const CwStudy *a, const CwStudy *b)
{
    return !cw_settings_differ(a, b, CW_FEEDS_ANYTHING);
}

CwStudy *cw_study_new(const CwSource *source)
{
    CwStudy *self = g_atomic_rc_box_new0(CwStudy);
    for (const CwSetting *setting = cw_settings(); setting->name; setting++) {
        if (setting->kind->held == CW_HELD_ARRAY)
            CW_FIELD(GArray *, setting, self) = g_array_new(FALSE, TRUE, setting->kind->size);
        cw_setting_reset(setting, self);
    }
    self->source = cw_source_ref(source);
    return self;
}

CwStudy *cw_study_copy(const CwStudy *self)
{
    CwStudy *copy = g_atomic_rc_box_dup(sizeof *self, (CwStudy *)self);
    for (const CwSetting *setting = cw_settings(); setting->name; setting++) {
        GArray **array = cw_setting_field(setting, copy);
        if (setting->kind->held == CW_HELD_SOURCE)
            cw_source_ref(CW_FIELD(CwSource *, setting, copy));
        else if (setting->kind->held == CW_HELD_ARRAY)
            *array = g_array_copy(*array);
        else if (setting->kind->held == CW_HELD_SHARED_ARRAY && *array)
            g_array_ref(*array);
    }
    return copy;
}

void cw_study_name_guesses(CwStudy *self, const CwDataset *dataset)
{
    const CwSchema *schema = dataset->frame->schema;
    if (!self->reading.sheet && cw_table_of_file(dataset->table)->rows->sheets->len > 1)
        self->reading.sheet = dataset->table->options.sheet;
    if (!self->roles.target)
        self->roles.target = g_intern_string(dataset->columns[dataset->target]->name);
    /* Among more classes, naming one would set it against the rest. */
    if (!self->roles.positive && schema->n_classes == 2)
        self->roles.positive = g_intern_string(schema->classes[1]);
}

static void study_clear(CwStudy *self)
{
    for (const CwSetting *setting = cw_settings(); setting->name; setting++) {
        if (setting->kind->held == CW_HELD_SOURCE)
            cw_source_unref(CW_FIELD(CwSource *, setting, self));
        else if (setting->kind->held != CW_HELD_PLAIN)
            g_clear_pointer((GArray **)cw_setting_field(setting, self), g_array_unref);
    }
}

CW_DEFINE_SHARED(CwStudy, cw_study, study_clear)
