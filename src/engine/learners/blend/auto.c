/* The model that needs no tuning: a stack (Wolpert 1992) of three others, weighed on rows that each
 * held out. */
#include "engine/learners/blend/members.h"
#include "engine/learners/blend/stack.h"
#include "engine/learners/trees/risks.h"

#include "engine/base/i18n.h"

static gboolean fit_members(CwBlend *self, const CwInnerFolds *inner, double *held_out, CwJob *job,
                            GError **error)
{
    static const double shares[CW_N_MEMBERS] = {0.55, 0.3, 0.1};
    const CwFrame *frame = inner->training.frame;
    g_auto(CwCells) cells = {0};
    g_autoptr(CwEncoder) encoder = cw_encoder_new(frame, inner->training.scaler, job, error);
    if (!encoder)
        return FALSE;
    cw_encoder_add_risks(encoder, frame);
    if (!cw_cells_init(&cells, encoder, frame, job, error))
        return FALSE;
    cw_cells_cross_fit_risks(&cells, encoder, frame, inner->folds, CW_INNER_FOLDS);
    for (CwMember member = 0; member < CW_N_MEMBERS; member++) {
        g_autoptr(CwJob) part = cw_job_part(job, shares[member]);
        self->models[member] =
            cw_member_fit(member, &(CwMemberRows){inner, encoder, &cells},
                          held_out + member * frame->n_rows * self->n_classes, part, error);
        if (!self->models[member])
            return FALSE;
    }
    return TRUE;
}

static gboolean is_standard(const CwScaler *scaler)
{
    for (guint column = 0; column < scaler->n_columns; column++)
        if (scaler->spread[column] != scaler->deviation[column])
            return FALSE;
    return TRUE;
}

static gpointer fit(const CwTraining *training, CwJob *job, GError **error)
{
    g_auto(CwInnerFolds) inner = {0};
    if (!cw_inner_folds_init(&inner, training, error))
        return NULL;
    /* The study's scale is for its samplers, and must not detune the linear member. */
    g_autoptr(CwJob) scaling = cw_job_part(job, 0);
    g_autoptr(CwScaler) standard =
        is_standard(training->scaler)
            ? cw_scaler_ref(training->scaler)
            : cw_scaler_fit(inner.training.frame, CW_SCALE_STANDARD, scaling, error);
    if (!(inner.training.scaler = standard))
        return NULL;
    g_autoptr(CwBlend) self = g_new0(CwBlend, 1);
    self->n_classes = training->frame->schema->n_classes;
    g_autofree double *held_out =
        cw_try_new(double, CW_N_MEMBERS *inner.training.frame->n_rows * self->n_classes, error);
    g_autoptr(CwJob) weighing = cw_job_part(job, 0.05);
    if (!held_out || !fit_members(self, &inner, held_out, job, error) ||
        !cw_blend_weigh(self, &inner.training, held_out, weighing, error))
        return NULL;
    for (CwMember member = 0; member < CW_N_MEMBERS; member++)
        if (self->weights[member] == 0)
            g_clear_pointer(&self->models[member], cw_member_form(member)->free);
    return g_steal_pointer(&self);
}

const CwLearner cw_learner_auto = {
    .info =
        {
            .id = "auto",
            .label = N_("Automatic blend"),
            .help = N_(
                "Blends boosted trees, extra trees and logistic regression, each as far as it helps on rows that it held out. Usually the most accurate."),
            .drawback = N_("It takes several times as long as boosted trees."),
            .params = {&cw_param_weights, &cw_param_calibrate},
        },
    .fit = fit,
    .form = &cw_form_blend,
};
