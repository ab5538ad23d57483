#include "engine/learners/blend/blend.h"

#include "engine/learners/effects.h"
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

/* What a member's probability of a class does to that class's log-odds in the blend. */
static double lean(const CwBlend *self, guint class, double probability)
{
    return cw_blend_evidence(self, class, probability) -
           log(fmax(1 - probability, 0) + self->floors[class]);
}

static gboolean add_member(const CwBlend *self, CwMember member, const CwExplaining *task,
                           GError **error)
{
    gsize n_features = cw_schema_n_features(task->rows->schema);
    double base[CW_MAX_CLASSES] = {0};
    g_autofree double *effects = cw_try_new(double, task->rows->n_rows *n_features, error);
    if (!effects ||
        !cw_member_form(member)->explain(
            self->models[member],
            &(CwExplaining){task->rows, task->classes, base, effects, task->job}, error))
        return FALSE;
    for (guint class = 0; class < self->n_classes; class ++)
        task->base[class] += self->weights[member] * cw_blend_evidence(self, class, base[class]);
    for (gsize row = 0; row < task->rows->n_rows; row++) {
        guint class = task->classes[row];
        double gap = 0;
        for (gsize feature = 0; feature < n_features; feature++)
            gap += effects[row * n_features + feature];
        gap = fabs(gap) < 1e-9 ? 1e-9 : CLAMP(gap, -base[class], 1 - base[class]);
        double slope =
            gap == 0
                ? 0
                : (lean(self, class, base[class] + gap) - lean(self, class, base[class])) / gap;
        for (gsize i = row * n_features; i < (row + 1) * n_features; i++)
            task->effects[i] += self->weights[member] * slope * effects[i];
    }
    return TRUE;
}

/* The members' effects add up in the blend's log-odds. */
static gboolean explain(gconstpointer model, const CwExplaining *task, GError **error)
{
    const CwBlend *self = model;
    gsize n_features = cw_schema_n_features(task->rows->schema);
    memcpy(task->base, self->biases, self->n_classes * sizeof(double));
    for (CwMember member = 0; member < CW_N_MEMBERS; member++)
        if (self->models[member] && !add_member(self, member, task, error))
            return FALSE;
    g_autofree double *parts = g_new(double, n_features * self->n_classes);
    for (gsize row = 0; row < task->rows->n_rows; row++) {
        double *effects = task->effects + row * n_features;
        for (gsize i = 0; i < n_features * self->n_classes; i++)
            parts[i] = i % self->n_classes == task->classes[row] ? effects[i / self->n_classes] : 0;
        cw_effects_from_logs(task->base, parts, n_features, self->n_classes, task->classes[row],
                             effects);
    }
    cw_normalise_logs(task->base, self->n_classes);
    return TRUE;
}

const CwModelForm cw_form_blend = {predict, count_bytes, (GDestroyNotify)cw_blend_free, explain};
