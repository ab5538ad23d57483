#include "engine/study/study.h"

#include "engine/learners/learner.h"

#include <glib/gi18n.h>
#include <math.h>

#define DEFAULT_FOLDS 5

static gboolean methods_equal(gconstpointer first, gconstpointer second)
{
    const CwMethod *a = first, *b = second;
    if (a->info != b->info || a->counts != b->counts)
        return FALSE;
    for (guint i = 0; a->info && i < cw_method_info_n_params(a->info); i++)
        if (a->values[i] != b->values[i] && !(isnan(a->values[i]) && isnan(b->values[i])))
            return FALSE;
    return TRUE;
}

static gboolean chains_equal(gconstpointer first, gconstpointer second)
{
    const CwChain *a = first, *b = second;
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
        if (cw_chain_parse(&known, named[i].id, NULL) && chains_equal(chain, &known))
            return g_strdup(_(named[i].label));
    }
    return cw_chain_label(chain, TRUE);
}

char *cw_scenario_label(const CwScenario *self)
{
    if (self->score_column)
        return g_strdup_printf(_("Scores in “%s”"), self->score_column);
    if (self->chain.n_steps == 0)
        return cw_method_label(&self->model, TRUE);
    g_autofree char *chain = cw_chain_brief_label(&self->chain);
    g_autofree char *model = cw_method_label(&self->model, TRUE);
    /* Translators: a way of resampling and a model, as in "SMOTE · Boosted trees". */
    return g_strdup_printf(C_("scenario", "%s · %s"), chain, model);
}

gboolean cw_scenario_equal(const CwScenario *a, const CwScenario *b)
{
    if (a->score_column || b->score_column)
        return g_strcmp0(a->score_column, b->score_column) == 0;
    return chains_equal(&a->chain, &b->chain) && methods_equal(&a->model, &b->model);
}

static gboolean pins_equal(gconstpointer first, gconstpointer second)
{
    const CwPin *a = first, *b = second;
    return g_strcmp0(a->name, b->name) == 0 && cw_scenario_equal(&a->scenario, &b->scenario);
}

static gboolean slides_equal(gconstpointer first, gconstpointer second)
{
    const CwSlideChoice *a = first, *b = second;
    return g_strcmp0(a->id, b->id) == 0 && g_strcmp0(a->title, b->title) == 0 &&
           a->dropped == b->dropped;
}

static gboolean arrays_equal(GArray *a, GArray *b, GEqualFunc equal)
{
    if (a->len != b->len)
        return FALSE;
    gsize size = g_array_get_element_size(a);
    for (guint i = 0; i < a->len; i++)
        if (!equal(a->data + i * size, b->data + i * size))
            return FALSE;
    return TRUE;
}

static gboolean readings_equal(const CwReadOptions *a, const CwReadOptions *b)
{
    return g_strcmp0(a->encoding, b->encoding) == 0 && a->delimiter == b->delimiter &&
           a->decimal == b->decimal && a->header_row == b->header_row && a->dates == b->dates &&
           a->missing == b->missing && a->not_missing == b->not_missing;
}

static gboolean choices_equal(gconstpointer first, gconstpointer second)
{
    const CwColumnChoice *a = first, *b = second;
    return g_strcmp0(a->column, b->column) == 0 && a->role == b->role && a->retyped == b->retyped &&
           (!a->retyped || a->type == b->type);
}

static gboolean roles_equal(const CwRoles *a, const CwRoles *b)
{
    return g_strcmp0(a->target, b->target) == 0 && g_strcmp0(a->positive, b->positive) == 0 &&
           g_strcmp0(a->group, b->group) == 0 && g_strcmp0(a->order, b->order) == 0 &&
           a->tidy == b->tidy && a->accepted == b->accepted &&
           (a->columns && b->columns ? arrays_equal(a->columns, b->columns, choices_equal)
                                     : a->columns == b->columns);
}

gboolean cw_study_equal(const CwStudy *a, const CwStudy *b)
{
    return a->source == b->source && a->test_source == b->test_source &&
           readings_equal(&a->reading, &b->reading) && roles_equal(&a->roles, &b->roles) &&
           a->scale == b->scale && a->folds == b->folds && a->repeats == b->repeats &&
           a->seed == b->seed && cw_scenario_equal(&a->scenario, &b->scenario) &&
           cw_terms_equal(&a->terms, &b->terms) && arrays_equal(a->pins, b->pins, pins_equal) &&
           arrays_equal(a->grid_chains, b->grid_chains, chains_equal) &&
           arrays_equal(a->grid_models, b->grid_models, methods_equal) &&
           a->grid_run == b->grid_run && g_strcmp0(a->rank_by, b->rank_by) == 0 &&
           g_strcmp0(a->title, b->title) == 0 && arrays_equal(a->slides, b->slides, slides_equal);
}

CwStudy *cw_study_new(const CwSource *source)
{
    CwStudy *self = g_atomic_rc_box_new0(CwStudy);
    self->source = cw_source_ref(source);
    self->reading = CW_READ_OPTIONS_DEFAULT;
    self->folds = DEFAULT_FOLDS;
    self->repeats = 1;
    self->scenario.model = cw_method_default(cw_learners()[0]);
    self->pins = g_array_new(FALSE, TRUE, sizeof(CwPin));
    self->grid_chains = g_array_new(FALSE, TRUE, sizeof(CwChain));
    self->grid_models = g_array_new(FALSE, TRUE, sizeof(CwMethod));
    self->slides = g_array_new(FALSE, TRUE, sizeof(CwSlideChoice));
    return self;
}

CwStudy *cw_study_copy(const CwStudy *self)
{
    CwStudy *copy = g_atomic_rc_box_dup(sizeof *self, (CwStudy *)self);
    copy->source = cw_source_ref(self->source);
    copy->test_source = cw_source_ref(self->test_source);
    if (copy->roles.columns)
        g_array_ref(copy->roles.columns);
    copy->terms = cw_terms_copy(&self->terms);
    copy->pins = g_array_copy(self->pins);
    copy->grid_chains = g_array_copy(self->grid_chains);
    copy->grid_models = g_array_copy(self->grid_models);
    copy->slides = g_array_copy(self->slides);
    return copy;
}

static void study_clear(CwStudy *self)
{
    cw_source_unref(self->source);
    cw_source_unref(self->test_source);
    g_clear_pointer(&self->roles.columns, g_array_unref);
    cw_terms_clear(&self->terms);
    g_array_unref(self->pins);
    g_array_unref(self->grid_chains);
    g_array_unref(self->grid_models);
    g_array_unref(self->slides);
}

CW_DEFINE_SHARED(CwStudy, cw_study, study_clear)
