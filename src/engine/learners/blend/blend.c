#include "engine/learners/blend/blend.h"

#include "engine/learners/linear.h"
#include "engine/learners/trees/ensemble.h"

#include <string.h>

const char *const cw_member_ids[CW_N_MEMBERS] = {"boosting", "extra_trees", "logistic"};

const CwModelForm *cw_member_form(CwMember member)
{
    return member == CW_MEMBER_LOGISTIC ? &cw_form_linear : &cw_form_ensemble;
}

void cw_blend_free(CwBlend *self)
{
    for (CwMember member = 0; member < CW_N_MEMBERS; member++)
        g_clear_pointer(&self->models[member], cw_member_form(member)->free);
    g_free(self);
}

void cw_blend_shares(const CwBlend *self, double *shares)
{
    memcpy(shares, self->weights, sizeof self->weights);
    cw_normalise_shares(shares, CW_N_MEMBERS);
}

static gsize count_bytes(gconstpointer model)
{
    const CwBlend *self = model;
    gsize bytes = sizeof *self;
    for (CwMember member = 0; member < CW_N_MEMBERS; member++)
        bytes += self->models[member] ? cw_member_form(member)->bytes(self->models[member]) : 0;
    return bytes;
}

static gboolean predict(gconstpointer model, const CwFrame *frame, double *probabilities,
                        CwJob *job, GError **error)
{
    const CwBlend *self = model;
    gsize count = frame->n_rows * self->n_classes;
    g_autofree double *own = cw_try_new(double, count, error);
    if (!own)
        return FALSE;
    for (gsize i = 0; i < count; i++)
        probabilities[i] = self->biases[i % self->n_classes];
    for (CwMember member = 0; member < CW_N_MEMBERS; member++) {
        if (!self->models[member])
            continue;
        g_autoptr(CwJob) part = cw_job_part(job, 1.0 / CW_N_MEMBERS);
        if (!cw_member_form(member)->predict(self->models[member], frame, own, part, error))
            return FALSE;
        for (gsize i = 0; i < count; i++)
            probabilities[i] +=
                self->weights[member] * cw_blend_evidence(self, i % self->n_classes, own[i]);
    }
    for (gsize row = 0; row < frame->n_rows; row++)
        cw_normalise_logs(probabilities + row * self->n_classes, self->n_classes);
    return TRUE;
}

const CwModelForm cw_form_blend = {predict, count_bytes, (GDestroyNotify)cw_blend_free};
