#include "report/words/verdict.h"

#include "engine/base/placeholders.h"
#include "engine/base/warnings.h"
#include "report/words/amounts.h"
#include "report/words/case-words.h"
#include "report/words/metric-words.h"
#include "report/words/ranking-rows.h"

#include "engine/base/i18n.h"

typedef enum { PENDING, PROVEN, UNPROVEN, DEARER, BY_EYE, IN_DOUBT, N_FINDINGS } Finding;
typedef enum { NOBODY, EVERYBODY, ONE_CLASS, TODAY, N_BASELINES } Baseline;

/* The words in braces are filled in, and are not to be translated. */
static const char *const headlines[N_FINDINGS][N_BASELINES] = {
    [PENDING] = {N_("Saves {amount} against flagging nobody."),
                 N_("Saves {amount} against flagging everybody."),
                 N_("Saves {amount} against always answering “{class}”."),
                 N_("Saves {amount} against today’s rule.")},
    [PROVEN] =
        {/* xgettext:no-c-format */
         N_("Saves {amount} against flagging nobody (95% interval {interval})."),

         /* xgettext:no-c-format */
         N_("Saves {amount} against flagging everybody (95% interval {interval})."),

         /* xgettext:no-c-format */
         N_("Saves {amount} against always answering “{class}” (95% interval {interval})."),

         /* xgettext:no-c-format */
         N_("Saves {amount} against today’s rule (95% interval {interval}).")},
    [UNPROVEN] =
        {/* xgettext:no-c-format */
         N_("No proven gain: saves {amount} against flagging nobody (95% interval {interval})."),

         /* xgettext:no-c-format */
         N_("No proven gain: saves {amount} against flagging everybody (95% interval {interval})."),

         /* xgettext:no-c-format */
         N_("No proven gain: saves {amount} against always answering “{class}” (95% interval {interval})."),

         /* xgettext:no-c-format */
         N_("No proven gain: saves {amount} against today’s rule (95% interval {interval}).")},
    [DEARER] = {N_("No proven gain: costs {amount} more than flagging nobody."),
                N_("No proven gain: costs {amount} more than flagging everybody."),
                N_("No proven gain: costs {amount} more than always answering “{class}”."),
                N_("No proven gain: costs {amount} more than today’s rule.")},
    [BY_EYE] =
        {N_("No proven gain: saves {amount} against flagging nobody, but only with hindsight."),
         N_("No proven gain: saves {amount} against flagging everybody, but only with hindsight."),
         [TODAY] =
             N_("No proven gain: saves {amount} against today’s rule, but only with hindsight.")},
    [IN_DOUBT] =
        {N_("No proven gain: saves {amount} against flagging nobody, but that is in doubt."),
         N_("No proven gain: saves {amount} against flagging everybody, but that is in doubt."),
         N_("No proven gain: saves {amount} against always answering “{class}”, but that is in doubt."),
         N_("No proven gain: saves {amount} against today’s rule, but that is in doubt.")},
};

static Finding finding_of(CwGround ground)
{
    static const Finding findings[] = {
        [CW_GROUND_NO_INTERVALS] = PENDING,
        [CW_GROUND_NO_COMPARISON] = PROVEN,
        [CW_GROUND_PROVEN] = PROVEN,
        [CW_GROUND_OTHER_IS_BETTER] = PROVEN,
        [CW_GROUND_NEEDLESS_RESAMPLING] = PROVEN,
        [CW_GROUND_DEARER] = DEARER,
        [CW_GROUND_WITHIN_LUCK] = UNPROVEN,
        [CW_GROUND_BY_EYE] = BY_EYE,
        [CW_GROUND_BEST_OF_MANY] = UNPROVEN,
        [CW_GROUND_DOUBT] = IN_DOUBT,
    };
    return findings[ground];
}

static char *interval_text(const CwDecision *decision, CwInterval saving)
{
    saving = (CwInterval){saving.low * decision->per_period, saving.high * decision->per_period};
    return cw_format_metric_interval(CW_METRIC_COST, cw_round_outwards(saving),
                                     decision->terms.currency);
}

static char *money_text(const CwDecision *decision, double total)
{
    return cw_decision_add_period(decision, cw_case_money(decision, fabs(total)).text);
}

static char *saving_sentence(const CwAssessment *assessment)
{
    const CwDecision *decision = assessment->decision;
    Baseline baseline =
        cw_scores_are_binary(decision->scores) ? (Baseline)decision->baseline_class : ONE_CLASS;
    baseline = decision->against == CW_AGAINST_TODAY ? TODAY : baseline;
    g_autofree char *amount = money_text(decision, decision->saving);
    g_autofree char *interval =
        assessment->intervals ? interval_text(decision, assessment->intervals->saving) : NULL;
    return cw_fill(_(headlines[finding_of(assessment->ground)][baseline]), "amount", amount,
                   "interval", interval, "class",
                   decision->scores->classes[decision->baseline_class], NULL);
}

static char *widened_sentence(const CwComparison *comparison, const CwStanding *standing)
{
    g_autofree char *interval = interval_text(cw_standing_decision(standing), standing->saving);
    return g_strdup_printf(
        _("Allowing for having picked it from %u scenarios, the interval is %s."),
        comparison->n_standings, interval);
}

static char *counts_sentence(const CwDecision *decision)
{
    const CwConfusion *counts = &decision->expected.confusion;
    if (decision->worklist || cw_terms_have_nouns(&decision->terms))
        return cw_case_counts_sentence(decision);
    g_autofree char *positive = cw_dataset_class_noun(decision->scores->dataset, 1);
    return g_strdup_printf(
        ngettext("Catches %s of the %s “%s” rows, with %s false alarm.",
                 "Catches %s of the %s “%s” rows, with %s false alarms.", counts->fp == 1 ? 1 : 2),
        cw_format_rows(counts->tp).text, cw_format_rows(counts->tp + counts->fn).text, positive,
        cw_format_rows(counts->fp).text);
}

static char *rates_sentence(const CwDecision *decision)
{
    const double *metrics = decision->expected.metrics;
    if (isnan(metrics[CW_METRIC_PRECISION]))
        /* xgettext:no-c-format */
        return g_strdup(_("Flags nobody, so recall is 0% and precision is undefined."));
    if (cw_terms_have_nouns(&decision->terms))
        return cw_say(
            &decision->terms,
            _("Finds {recall} of the {positives} (recall), and {precision} of the {flags} are right (precision)."),
            "recall", cw_format_percent(metrics[CW_METRIC_RECALL]).text, "precision",
            cw_format_percent(metrics[CW_METRIC_PRECISION]).text, NULL);
    g_autofree char *positive = cw_dataset_class_noun(decision->scores->dataset, 1);
    return g_strdup_printf(
        _("Finds %s of the “%s” rows (recall), and %s of its alerts are right (precision)."),
        cw_format_percent(metrics[CW_METRIC_RECALL]).text, positive,
        cw_format_percent(metrics[CW_METRIC_PRECISION]).text);
}

static char *accuracy_sentence(const CwDecision *decision)
{
    return g_strdup_printf(
        _("Precision averages %s. Accuracy is %s, against %s for always answering “%s”."),
        cw_format_percent(decision->averages.macro.precision).text,
        cw_format_percent(decision->expected.metrics[CW_METRIC_ACCURACY]).text,
        cw_format_percent(decision->baseline.metrics[CW_METRIC_ACCURACY]).text,
        decision->scores->classes[decision->baseline_class]);
}

static char *classes_sentence(const CwDecision *decision)
{
    return g_strdup_printf(
        _("Averaged over the classes, recall is %s; it is lowest for “%s”, at %s."),
        cw_format_percent(decision->averages.macro.recall).text,
        decision->scores->classes[decision->worst_class],
        cw_format_percent(decision->per_class[decision->worst_class].recall).text);
}

CwTone cw_assessment_tone(const CwAssessment *assessment)
{
    CwAdvice advice = assessment->advice;
    if (advice == CW_ADVICE_PENDING ||
        (advice == CW_ADVICE_UNPROVEN && !assessment->decision->has_costs))
        return CW_TONE_NEUTRAL;
    return advice == CW_ADVICE_ADOPT ? CW_TONE_GOOD : CW_TONE_CAUTION;
}

/* Why the counts are not those of the table as it stands; NULL if they are. */
static char *counts_caveat(const CwDecision *decision)
{
    const CwScores *scores = decision->scores;
    CwText rows = cw_format_count(scores->n_rows);
    if (cw_scores_are_binary(scores) && decision->terms.prevalence > 0)
        return g_strdup_printf(_("The counts are rescaled to a prevalence of %s."),
                               cw_format_share(decision->terms.prevalence).text);
    if (scores->validation == CW_VALIDATION_ORDER &&
        scores->dataset->date == scores->dataset->order)
        return cw_split_sentence(scores);
    if (scores->validation == CW_VALIDATION_ORDER)
        return g_strdup_printf(_("Only the latest %s rows are evaluated."), rows.text);
    if (scores->validation == CW_VALIDATION_TEST)
        return g_strdup_printf(_("The %s rows of the test table are evaluated."), rows.text);
    if (scores->n_repeats > 1)
        return g_strdup_printf(_("The counts are averages of %u repeats."), scores->n_repeats);
    return NULL;
}

static char *recommended_name(const CwComparison *comparison, const GArray *pins)
{
    return cw_pins_label(pins, cw_standing_scenario(comparison->recommended));
}

static gboolean beats_guessing(const CwAssessment *assessment)
{
    return assessment->intervals->metrics[CW_METRIC_ROC_AUC].low > 0.5;
}

/* What the headline leaves unsaid of the advice; or NULL. */
static char *ground_sentence(const CwAssessment *assessment, const GArray *pins)
{
    const CwComparison *comparison = assessment->comparison;
    g_autofree char *other = comparison ? recommended_name(comparison, pins) : NULL;
    gboolean priced = assessment->decision->has_costs;
    switch (assessment->ground) {
    case CW_GROUND_DOUBT:
        return cw_warning_summary(&assessment->doubt);
    case CW_GROUND_OTHER_IS_BETTER:
        return g_strdup_printf(_("Prefer %s, which is proven better."), other);
    case CW_GROUND_NEEDLESS_RESAMPLING:
        return g_strdup_printf(_("Prefer %s alone: resampling is not proven to help."), other);
    case CW_GROUND_BEST_OF_MANY:
        return priced && comparison ? widened_sentence(comparison, assessment->standing) : NULL;
    case CW_GROUND_PROVEN:
        if (!priced && assessment->decision->against == CW_AGAINST_TODAY)
            return g_strdup(_("It is proven to make fewer mistakes than today’s rule."));
        return priced ? NULL
                      : g_strdup(_("It is proven to make fewer mistakes than having no model."));
    default:
        return priced || !assessment->intervals || beats_guessing(assessment)
                   ? NULL
                   : g_strdup(_("The scores are not proven better than guessing."));
    }
}

/* A threshold that was typed or dragged is set beside the one that a rule would choose. */
static char *cost_rule_sentence(const CwDecision *decision)
{
    if (!cw_scores_are_binary(decision->scores) || !decision->has_costs ||
        decision->rule.kind != CW_RULE_NUMBER)
        return NULL;
    double saving = cw_decision_cost_rule_saving(decision);
    g_autofree char *amount = money_text(decision, saving);
    return g_strdup_printf(
        saving < 0 ? _("On new rows, the lowest-cost threshold is expected to lose %s.")
                   : _("On new rows, the lowest-cost threshold is expected to save %s."),
        amount);
}

static char *result_sentence(const CwAssessment *assessment)
{
    const CwDecision *decision = assessment->decision;
    if (decision->has_costs)
        return saving_sentence(assessment);
    return cw_scores_are_binary(decision->scores) ? rates_sentence(decision)
                                                  : classes_sentence(decision);
}

/* What would otherwise make the headline a puzzle; or NULL. */
static char *surprise_sentence(const CwDecision *decision)
{
    const CwTerms *terms = &decision->terms;
    if (!cw_scores_are_binary(decision->scores))
        return NULL;
    if (terms->cost_action > 0 && terms->cost_fn == 0 && !terms->cost_columns[1])
        return g_strdup(_("Say what a miss costs: until then it counts as only 1."));
    if (!cw_decision_falls_short(decision))
        return NULL;
    return cw_fill(
        _("New rows would fall short of your target of {target}, so aim higher to be safe."),
        "target", cw_format_share(decision->rule.value).text, NULL);
}

static char *support_sentence(const CwDecision *decision)
{
    if (cw_scores_are_binary(decision->scores))
        return counts_sentence(decision);
    return decision->has_costs ? classes_sentence(decision) : accuracy_sentence(decision);
}

CwVerdict *cw_verdict_new(const CwAssessment *assessment, const GArray *pins)
{
    const CwDecision *decision = assessment->decision;
    CwVerdict *self = g_new0(CwVerdict, 1);
    self->headline = result_sentence(assessment);
    self->detail = cw_join_sentences(support_sentence(decision), surprise_sentence(decision));
    self->detail = cw_join_sentences(self->detail, cw_over_capacity_sentence(decision));
    self->detail = cw_join_sentences(self->detail, cw_trade_sentence(decision));
    self->detail = cw_join_sentences(self->detail, counts_caveat(decision));
    self->detail = cw_join_sentences(self->detail, cost_rule_sentence(decision));
    self->detail = cw_join_sentences(self->detail, ground_sentence(assessment, pins));
    if (decision->worklist)
        self->detail = cw_join_sentences(self->detail, cw_assumptions_sentence(decision));
    return self;
}

static char *adoption_text(const CwDecision *decision, const char *name)
{
    if (!decision->has_costs)
        return g_strdup_printf(
            cw_scores_are_binary(decision->scores)
                ? _("Adopt %s, but put a cost on each mistake to set its threshold.")
                : _("Adopt %s, but put a cost on each kind of mistake first."),
            name);
    if (!cw_scores_are_binary(decision->scores))
        return g_strdup_printf(_("Adopt %s, and give each case the class of least expected cost."),
                               name);
    CwText threshold = cw_format_cut(decision, decision->threshold);
    if (cw_decision_is_by_value(decision))
        return cw_say(
            &decision->terms,
            _("Adopt {scenario}, and flag the {rows} with an expected value of {value} or more."),
            "scenario", name, "value", threshold.text, NULL);
    return g_strdup_printf(_("Adopt %s, and flag scores of %s or more."), name, threshold.text);
}

char *cw_advice_text(const CwAssessment *assessment, const GArray *pins)
{
    const CwDecision *decision = assessment->decision;
    g_autofree char *name = cw_pins_label(pins, &decision->scores->scenario);
    g_autofree char *other =
        assessment->comparison ? recommended_name(assessment->comparison, pins) : NULL;
    if (assessment->advice == CW_ADVICE_SUSPECT)
        return g_strdup(_("Check the data before acting: these results are in doubt."));
    if (assessment->advice == CW_ADVICE_ADOPT)
        return adoption_text(decision, name);
    if (assessment->advice == CW_ADVICE_PREFER_OTHER)
        return g_strdup_printf(
            assessment->ground == CW_GROUND_OTHER_IS_BETTER
                ? _("%s works, but prefer %s, which is proven better.")
                : _("%s works, but prefer %s: resampling is not proven to help."),
            name, other);
    if (!assessment->intervals || assessment->advice == CW_ADVICE_PENDING)
        return g_strdup(_("Checking whether the gain is real…"));
    if (decision->has_costs)
        return g_strdup_printf(_("Do not adopt %s on these assumptions: its gain is not proven."),
                               name);
    return g_strdup(
        beats_guessing(assessment)
            ? _("The scores beat guessing; put a cost on each mistake before acting on them.")
            : _("Do not act on these scores: they are not proven better than guessing."));
}

gboolean cw_comparison_shares_threshold(const CwComparison *comparison)
{
    const CwDecision *best = cw_standing_decision(comparison->standings);
    return comparison->n_standings > 1 && cw_scores_are_binary(best->scores) &&
           best->rule.kind == CW_RULE_NUMBER && !cw_decision_is_by_value(best) &&
           comparison->metric < CW_N_COUNT_METRICS;
}

static char *ties_sentence(const CwComparison *comparison)
{
    guint ties = cw_comparison_count_ties(comparison);
    if (ties == 0)
        return g_strdup(_("Compared row by row, it is clearly ahead of the rest."));
    return g_strdup_printf(ngettext("%u other scenario is not significantly different.",
                                    "%u other scenarios are not significantly different.", ties),
                           ties);
}

const char *cw_resampling_finding(const CwComparison *comparison)
{
    gboolean gains = comparison->resampling == CW_RESAMPLING_GAINS;
    if (!cw_scores_are_binary(cw_standing_decision(comparison->standings)->scores))
        return gains ? _("Resampling beat doing without it.")
                     : _("Resampling was not proven better than doing without it.");
    return gains ? _("Resampling beat simply moving the threshold.")
                 : _("Resampling was not proven better than simply moving the threshold.");
}

char *cw_resampling_effect(const CwDecision *decision, const CwScores *reference)
{
    g_autoptr(CwDecision) plain = cw_decision_new(reference, &decision->terms);
    /* A business case would have to rank the reference's rows too, which the comparison does. */
    if (!decision->has_costs || decision->worklist)
        return g_strdup_printf(
            _("PR AUC is %s with this resampling and %s without."),
            cw_format_fixed(decision->expected.metrics[CW_METRIC_AVERAGE_PRECISION], 3).text,
            cw_format_fixed(plain->expected.metrics[CW_METRIC_AVERAGE_PRECISION], 3).text);
    /* Each at its own best threshold, since resampling shifts the scores. */
    gboolean binary = cw_scores_are_binary(reference);
    const CwOutcome *with = binary ? &decision->cost_rule : &decision->expected;
    const CwOutcome *without = binary ? &plain->cost_rule : &plain->expected;
    return g_strdup_printf(
        binary
            ? _("At the lowest-cost threshold, expect a cost of %s with this resampling and %s without.")
            : _("Expect a cost of %s with this resampling and %s without."),
        cw_format_money(with->metrics[CW_METRIC_COST], decision->terms.currency).text,
        cw_format_money(without->metrics[CW_METRIC_COST], decision->terms.currency).text);
}

static char *ranking_headline(const CwAssessment *best, const GArray *pins)
{
    const CwComparison *comparison = best->comparison;
    g_autofree char *name = cw_pins_label(pins, cw_standing_scenario(best->standing));
    gboolean today = best->decision->against == CW_AGAINST_TODAY;
    if (comparison->n_standings == 1)
        return g_strdup_printf(today ? _("%s was compared only with today’s rule.")
                                     : _("%s was compared only with having no model."),
                               name);
    if (today && best->decision->has_costs && best->proven)
        return g_strdup_printf(_("%s ranks first, with a proven gain over today’s rule."), name);
    if (best->decision->has_costs)
        return g_strdup_printf(best->proven
                                   ? _("%s ranks first, with a proven gain over having no model.")
                                   : _("%s ranks first, but its gain is not proven."),
                               name);
    g_autofree char *metric = cw_metric_label(comparison->metric, best->decision);
    CwText value = cw_format_metric(comparison->metric, best->standing->value, NULL);
    /* Translators: a scenario, a metric and its value. */
    return g_strdup_printf(_("%s ranks first. %s: %s."), name, metric, value.text);
}

CwVerdict *cw_verdict_new_for_comparison(const CwComparison *comparison, const GArray *pins)
{
    CwAssessment best = cw_assess_standing(comparison, comparison->standings);
    CwVerdict *self = g_new0(CwVerdict, 1);
    self->headline = ranking_headline(&best, pins);
    self->detail = result_sentence(&best);
    if (comparison->n_standings > 1 && best.decision->has_costs && best.decision->saving >= 0)
        self->detail = cw_join_sentences(self->detail, widened_sentence(comparison, best.standing));
    if (comparison->n_standings > 1)
        self->detail = cw_join_sentences(self->detail, ties_sentence(comparison));
    if (cw_comparison_shares_threshold(comparison))
        self->detail = cw_join_sentences(
            self->detail,
            g_strdup_printf(
                _("All are evaluated at the fixed threshold %s, which suits some by luck; a rule would give each its own."),
                cw_format_threshold(best.decision->threshold).text));
    if (comparison->resampling != CW_RESAMPLING_UNTESTED)
        self->detail = cw_join_sentences(self->detail, g_strdup(cw_resampling_finding(comparison)));
    if (best.decision->worklist)
        self->detail = cw_join_sentences(self->detail, cw_assumptions_sentence(best.decision));
    g_autofree char *other = recommended_name(comparison, pins);
    if (best.advice == CW_ADVICE_SUSPECT)
        self->detail = cw_join_sentences(self->detail, cw_warning_summary(&best.doubt));
    else if (comparison->recommended != best.standing)
        self->detail = cw_join_sentences(self->detail,
                                         g_strdup_printf(_("So the recommendation is %s."), other));
    return self;
}

void cw_verdict_free(CwVerdict *self)
{
    g_free(self->headline);
    g_free(self->detail);
    g_free(self);
}

char *cw_verdict_text(const CwVerdict *self)
{
    return cw_join_sentences(g_strdup(self->headline), g_strdup(self->detail));
}
