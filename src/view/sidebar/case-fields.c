#include "view/sidebar/case-fields.h"

#include "engine/base/i18n.h"

#define TEAM (CW_FIELD_BASELINE | CW_FIELD_TIME | CW_FIELD_CAPACITY)
#define CAMPAIGN (CW_FIELD_MISS | CW_FIELD_MISS_COLUMN | CW_FIELD_ACTION | CW_FIELD_SUCCESS | TEAM)
#define MISTAKES (CW_FIELD_MISS | CW_FIELD_ALARM)

/* clang-format off */
static const CwStartingPoint starting_points[] = {
    [CW_PURPOSE_COSTS] = {N_("One cost for a miss, and one for a false alarm."),
        N_("A miss costs"), N_("A false alarm costs"), N_("Acting on a flag costs"),
        MISTAKES | CW_FIELD_PREVALENCE},
    [CW_PURPOSE_FRAUD] = {N_("Each payment’s amount, the cost of a review, and alerts a day."),
        N_("A missed fraud costs"), N_("A false alarm costs"), N_("A review costs"), CAMPAIGN},
    [CW_PURPOSE_CHURN] = {N_("What a customer is worth, what a call costs, and how often it works."),
        N_("A lost customer costs"), N_("A needless call costs"), N_("A call costs"), CAMPAIGN},
    [CW_PURPOSE_SCREENING] = {N_("Sensitivity, predictive values and likelihood ratios at your prevalence."),
        N_("A missed illness costs"), N_("A needless referral costs"), N_("A referral costs"),
        MISTAKES | CW_FIELD_BASELINE | CW_FIELD_CAPACITY | CW_FIELD_PREVALENCE},
    [CW_PURPOSE_LENDING] = {N_("Losses and margins as shares of the loan, the approval rate and the bad rate."),
        N_("A default loses"), N_("A good loan earns"), N_("A refusal costs"),
        MISTAKES | CW_FIELD_MISS_COLUMN | CW_FIELD_ALARM_COLUMN | CW_FIELD_BASELINE | CW_FIELD_TIME, TRUE},
};
/* clang-format on */

const CwStartingPoint *cw_starting_point(CwPurpose purpose)
{
    return &starting_points[purpose];
}

CwCaseFields cw_study_case_fields(const CwStudy *study)
{
    const CwTerms *terms = &study->terms;
    const struct {
        gboolean filled;
        CwCaseFields fields;
    } all[] = {
        /* Until acting has a cost, a false alarm costs 1, and that must not be hidden. */
        {terms->cost_fp > 0 || (cw_terms_have_costs(terms) && terms->cost_action == 0),
         CW_FIELD_ALARM},
        {terms->cost_columns[0] != NULL, CW_FIELD_ALARM | CW_FIELD_ALARM_COLUMN},
        {terms->cost_columns[1] != NULL, CW_FIELD_MISS_COLUMN},
        {terms->cost_action > 0 || terms->success > 0, CW_FIELD_ACTION | CW_FIELD_SUCCESS},
        {terms->baseline.against != CW_AGAINST_AUTO, CW_FIELD_BASELINE},
        {terms->per || terms->volume > 0 || terms->capacity.per || study->roles.date,
         CW_FIELD_TIME},
        {terms->capacity.flags > 0, CW_FIELD_CAPACITY},
        {terms->prevalence > 0, CW_FIELD_PREVALENCE},
    };
    CwCaseFields fields = starting_points[terms->purpose].fields;
    for (gsize i = 0; i < G_N_ELEMENTS(all); i++)
        fields |= all[i].filled ? all[i].fields : 0;
    return fields;
}
