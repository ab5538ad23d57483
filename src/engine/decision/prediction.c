#include "engine/decision/prediction.h"

CwPolicy cw_policy_copy(const CwPolicy *self)
{
    cw_study_ref(self->choices);
    cw_dataset_ref(self->outline);
    cw_pipeline_ref(self->pipeline);
    return *self;
}

void cw_policy_clear(CwPolicy *self)
{
    cw_study_unref(self->choices);
    cw_dataset_unref(self->outline);
    cw_pipeline_unref(self->pipeline);
}

double *cw_policy_cost_table(const CwPolicy *self)
{
    const CwSchema *schema = cw_policy_schema(self);
    const CwTerms *terms = &self->choices->terms;
    return schema->n_classes > 2 && cw_terms_have_matrix(terms)
               ? cw_terms_cost_table(terms, schema->classes, schema->n_classes)
               : NULL;
}

static void prediction_clear(CwPrediction *self)
{
    cw_policy_clear(&self->policy);
    cw_decision_unref(self->decision);
    g_clear_pointer(&self->match, cw_match_free);
    cw_scratch_drop(self->table->rows->scratch, self->scores);
    cw_scratch_drop(self->table->rows->scratch, self->values);
    cw_table_unref(self->table);
    g_array_unref(self->unscored);
    cw_ledger_clear(&self->ledger);
    g_free(self->predicted);
    g_clear_pointer(&self->drift, g_array_unref);
    g_ptr_array_unref(self->warnings);
}

CW_DEFINE_SHARED(CwPrediction, cw_prediction, prediction_clear)

double cw_prediction_score(const CwPrediction *self, gsize row)
{
    guint width = cw_policy_n_scores(&self->policy);
    return self->scores[row * width + (width == 1 ? 0 : self->predicted[row])];
}

double cw_prediction_chance(const CwPrediction *self, gsize row)
{
    return cw_score_correct(self->scores[row], cw_pipeline_correction(self->policy.pipeline));
}
