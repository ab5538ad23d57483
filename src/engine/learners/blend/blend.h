/* Several fitted models and how to weigh them, as plain data. A class's output is its bias plus the
 * weighted sum of the members' cw_blend_evidence(): the logarithm of its probability, but for a
 * constant. */
#pragma once

#include "engine/learners/learner.h"

typedef enum {
    CW_MEMBER_BOOSTING,

    CW_MEMBER_EXTRA_TREES,
    CW_MEMBER_LOGISTIC,
    CW_N_MEMBERS
} CwMember;

extern const char *const cw_member_ids[CW_N_MEMBERS];

typedef struct {
    guint n_classes;
    gpointer models[CW_N_MEMBERS]; /* of cw_member_form(); NULL where the weight is 0 */
    double weights[CW_N_MEMBERS];  /* never negative */
    double biases[CW_MAX_CLASSES];
    double floors[CW_MAX_CLASSES]; /* added to a probability, so that a vote of 0 is no certainty */
} CwBlend;

extern const CwModelForm cw_form_blend;

const CwModelForm *cw_member_form(CwMember member);
void cw_blend_free(CwBlend *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwBlend, cw_blend_free)

static inline double cw_blend_evidence(const CwBlend *self, guint class, double probability)
{
    return log(probability + self->floors[class]);
}

/* Fills CW_N_MEMBERS shares of the weight. They are equal if no member counts. */
void cw_blend_shares(const CwBlend *self, double *shares);
