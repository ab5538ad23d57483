#include "engine/decision/assessment.h"

const CwChoice cw_advice_choices[] = {
    [CW_ADVICE_PENDING] = {""},
    [CW_ADVICE_ADOPT] = {"adopt"},
    [CW_ADVICE_PREFER_OTHER] = {"prefer-other"},
    [CW_ADVICE_UNPROVEN] = {"unproven"},
    [CW_ADVICE_SUSPECT] = {"suspect"},
    {NULL},
};

static CwGround own_ground(CwAssessment *self)
{
    if (cw_decision_is_in_doubt(self->decision, &self->doubt))
        return CW_GROUND_DOUBT;
    if (self->decision->saving < 0)
        return CW_GROUND_DEARER;
    if (!self->intervals)
        return CW_GROUND_NO_INTERVALS;
    if (self->intervals->proven)
        return CW_GROUND_PROVEN;
    return self->intervals->saving.low > 0 ? CW_GROUND_BY_EYE : CW_GROUND_WITHIN_LUCK;
}

static CwGround ground_among_others(const CwComparison *comparison, const CwStanding *own)
{
    const CwStanding *recommended = comparison->recommended;
    gboolean picked = own == comparison->standings || own == recommended;
    if (picked && !own->proven)
        return CW_GROUND_BEST_OF_MANY;
    if (cw_scenario_resamples(cw_standing_scenario(own)) &&
        !cw_scenario_resamples(cw_standing_scenario(recommended)))
        return CW_GROUND_NEEDLESS_RESAMPLING;
    return own->behind_recommended ? CW_GROUND_OTHER_IS_BETTER : CW_GROUND_PROVEN;
}

static CwAssessment conclude(CwAssessment self, CwGround ground)
{
    self.ground = ground;
    if (ground <= CW_GROUND_NO_COMPARISON)
        self.advice = CW_ADVICE_PENDING;
    else if (ground == CW_GROUND_PROVEN)
        self.advice = CW_ADVICE_ADOPT;
    else if (ground <= CW_GROUND_NEEDLESS_RESAMPLING)
        self.advice = CW_ADVICE_PREFER_OTHER;
    else
        self.advice = ground == CW_GROUND_DOUBT ? CW_ADVICE_SUSPECT : CW_ADVICE_UNPROVEN;
    self.proven = self.advice == CW_ADVICE_ADOPT || self.advice == CW_ADVICE_PREFER_OTHER;
    return self;
}

CwAssessment cw_assess_alone(const CwDecision *decision, const CwIntervals *intervals)
{
    CwAssessment self = {decision, intervals};
    CwGround ground = own_ground(&self);
    return conclude(self, ground);
}

CwAssessment cw_assess(const CwDecision *decision, const CwIntervals *intervals,
                       const CwComparison *comparison)
{
    CwAssessment self = cw_assess_alone(decision, intervals);
    self.standing = comparison ? cw_comparison_find(comparison, &decision->scores->scenario) : NULL;
    self.comparison = self.standing ? comparison : NULL;
    if (self.ground != CW_GROUND_PROVEN || (comparison && !self.standing))
        return self;
    return conclude(self, comparison ? ground_among_others(comparison, self.standing)
                                     : CW_GROUND_NO_COMPARISON);
}

CwAssessment cw_assess_standing(const CwComparison *comparison, const CwStanding *standing)
{
    return cw_assess(cw_standing_decision(standing), standing->intervals, comparison);
}
