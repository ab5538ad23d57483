#include "report/deck/executive/brief.h"

#include "engine/base/placeholders.h"
#include "report/words/amounts.h"

#define LEAST_RECALL 0.1
#define STAND_IN_SHARE 0.1
#define WHOLE_AMOUNTS_FROM 10

CwStance cw_brief_stance(const CwDeck *deck)
{
    const CwDecision *decision = deck->decision;
    if (deck->assessment.advice == CW_ADVICE_SUSPECT)
        return CW_STANCE_DOUBT;
    if (!decision->has_costs)
        return cw_deck_beats_guessing(deck) ? CW_STANCE_GAIN : CW_STANCE_NO_GAIN;
    if (!(decision->saving > 0))
        return CW_STANCE_NO_GAIN;
    if (deck->assessment.advice == CW_ADVICE_PENDING)
        return CW_STANCE_PENDING;
    return deck->assessment.proven ? CW_STANCE_GAIN : CW_STANCE_UNPROVEN;
}

gboolean cw_brief_blames_threshold(const CwDeck *deck)
{
    const CwDecision *decision = deck->decision;
    return decision->has_costs && cw_deck_is_binary(deck) && decision->rule.kind != CW_RULE_COST &&
           cw_decision_cost_rule_saving(decision) > 0;
}

char *cw_brief_summary(const CwDeck *deck)
{
    CwStance stance = cw_brief_stance(deck);
    if (stance == CW_STANCE_DOUBT)
        return g_strdup(_("The data needs checking before anybody acts on it."));
    if (stance == CW_STANCE_NO_GAIN)
        return g_strdup(cw_brief_blames_threshold(deck)
                            ? _("There is no gain with the line drawn here.")
                            : _("There is no gain from using a model here."));
    if (stance == CW_STANCE_UNPROVEN)
        return g_strdup(_("There is no proven gain from using a model here."));
    if (!deck->decision->has_costs)
        return g_strdup(_("The model works. What it is worth depends on our costs."));
    g_autofree char *amount = cw_brief_amount(deck, cw_brief_round(deck, deck->decision->saving));
    g_autofree char *scope = cw_brief_scope(deck);
    char *gain =
        cw_fill(cw_decision_period(deck->decision) ? _("We would gain about {amount}.")
                                                   : _("We would gain about {amount} {scope}."),
                "amount", amount, "scope", scope, NULL);
    if (!cw_deck_is_binary(deck) || deck->decision->against != CW_AGAINST_EVERYBODY)
        return gain;
    return cw_join_sentences(gain, g_strdup(deck->decision->terms.purpose == CW_PURPOSE_LENDING
                                                ? _("That is against refusing them all.")
                                                : _("That is against acting on them all.")));
}

char *cw_brief_testing(const CwDeck *deck)
{
    const CwScores *scores = deck->decision->scores;
    const char *pattern =
        scores->scenario.score_column
            ? _("The model was made elsewhere, and we checked its scores against what happened to {count} {rows}.")
        : scores->validation == CW_VALIDATION_ORDER
            ? _("The model learnt from earlier {rows}, and was tested on the latest {count}.")
        : scores->validation == CW_VALIDATION_TEST
            ? _("The model was tested on {count} {rows} from a separate table.")
            : _("Each of the {count} {rows} was tested by a model that had never seen it.");
    return cw_say(&deck->nouns, pattern, "count", cw_format_count((double)scores->n_rows).text,
                  NULL);
}

gboolean cw_brief_has_rival(const CwDeck *deck)
{
    const CwDecision *decision = deck->decision;
    return decision->against == CW_AGAINST_TODAY ||
           (decision->has_costs && decision->against == CW_AGAINST_EVERYBODY);
}

char *cw_brief_baseline(const CwDeck *deck)
{
    const CwDecision *decision = deck->decision;
    if (!cw_deck_is_binary(deck)) {
        g_autofree char *name =
            cw_dataset_class_noun(decision->scores->dataset, decision->baseline_class);
        return cw_fill(_("Always saying “{class}”"), "class", name, NULL);
    }
    if (decision->terms.purpose == CW_PURPOSE_LENDING && decision->against != CW_AGAINST_TODAY)
        return g_strdup(decision->against == CW_AGAINST_EVERYBODY ? _("Refusing all")
                                                                  : _("Approving all"));
    return g_strdup(decision->against == CW_AGAINST_TODAY       ? C_("baseline", "Today")
                    : decision->against == CW_AGAINST_EVERYBODY ? _("Acting on all")
                                                                : _("Doing nothing"));
}

const char *cw_brief_proposal(const CwDeck *deck)
{
    return deck->decision->has_costs && cw_brief_stance(deck) == CW_STANCE_GAIN
               ? _("Proposed")
               : _("With the model");
}

char *cw_brief_scope(const CwDeck *deck)
{
    const char *period = cw_decision_period(deck->decision);
    return period ? g_strdup(period)
                  : cw_say(&deck->nouns, _("on the {count} {rows} tested"), "count",
                           cw_format_count((double)deck->decision->scores->n_rows).text, NULL);
}

static gboolean needs_stand_in(const CwDeck *deck)
{
    const CwDecision *decision = deck->decision;
    return cw_deck_is_binary(deck) && !decision->has_costs && !cw_decision_is_capped(decision) &&
           decision->terms.rule.kind == CW_RULE_DEFAULT &&
           decision->expected.metrics[CW_METRIC_RECALL] < LEAST_RECALL;
}

char *cw_brief_footnote(const CwDeck *deck)
{
    const CwDecision *decision = deck->decision;
    g_autofree char *scope = cw_brief_scope(deck);
    char *text = cw_fill(_("Figures are {scope}."), "scope", scope, NULL);
    if (cw_deck_is_binary(deck) && decision->terms.prevalence > 0)
        text = cw_join_sentences(
            text, cw_say(&deck->nouns, _("They take {share} of the {rows} to be {positives}."),
                         "share", cw_format_share(decision->terms.prevalence).text, NULL));
    if (needs_stand_in(deck))
        text = cw_join_sentences(
            text,
            g_strdup(_("With no costs to set the line, the model picks the riskiest tenth.")));
    g_autofree char *limit = decision->worklist && decision->terms.capacity.flags > 0
                                 ? cw_capacity_text(decision->terms.capacity)
                                 : NULL;
    return cw_join_sentences(text, limit ? cw_say(&deck->nouns,
                                                  _("The number of {flags} is capped at {limit}."),
                                                  "limit", limit, NULL)
                                         : NULL);
}

CwConfusion cw_brief_counts(const CwDeck *deck)
{
    if (!needs_stand_in(deck))
        return deck->decision->expected.confusion;
    CwTerms terms = deck->decision->terms;
    terms.rule = (CwRule){CW_RULE_ALERT_SHARE, STAND_IN_SHARE};
    g_autoptr(CwDecision) tenth = cw_decision_with_terms(deck->decision, &terms);
    return tenth->expected.confusion;
}

CwConfusion cw_brief_random_counts(const CwDeck *deck)
{
    CwConfusion ours = cw_brief_counts(deck);
    double positives = ours.tp + ours.fn, negatives = ours.fp + ours.tn;
    double picked = (ours.tp + ours.fp) / (positives + negatives);
    return (CwConfusion){picked * positives, picked * negatives, (1 - picked) * positives,
                         (1 - picked) * negatives};
}

double cw_brief_scale(const CwDeck *deck)
{
    return cw_deck_is_binary(deck) ? deck->decision->per_period : 1;
}

double cw_brief_step(const CwDeck *deck)
{
    const CwDecision *decision = deck->decision;
    double size =
        cw_brief_scale(deck) * (decision->saving != 0 ? fabs(decision->saving)
                                                      : decision->baseline.metrics[CW_METRIC_COST]);
    double step = size > 0 ? pow(10, floor(log10(size)) - 2) : 1;
    return size >= WHOLE_AMOUNTS_FROM ? fmax(step, 1) : step;
}

double cw_brief_round(const CwDeck *deck, double total)
{
    double step = cw_brief_step(deck);
    return round(total * cw_brief_scale(deck) / step) * step + 0.0;
}

CwText cw_brief_change(const CwDeck *deck, double amount)
{
    return cw_format_change(cw_deck_money(deck, amount), amount);
}

char *cw_brief_amount(const CwDeck *deck, double amount)
{
    return cw_decision_add_period(deck->decision, cw_deck_money(deck, fabs(amount)).text);
}

CwInterval cw_brief_interval(const CwDeck *deck)
{
    const CwStanding *subject = deck->evidence->subject;
    CwInterval saving = deck->assessment.ground == CW_GROUND_BEST_OF_MANY
                            ? subject->saving
                            : subject->intervals->saving;
    double scale = cw_brief_scale(deck);
    saving = cw_round_outwards((CwInterval){saving.low * scale, saving.high * scale});
    return saving.high - saving.low >= 5 ? (CwInterval){floor(saving.low), ceil(saving.high)}
                                         : saving;
}

CwText cw_brief_percent(double share)
{
    if (!(share >= 0.095 && share < 0.995) && share != 0 && share != 1)
        return cw_format_percent(share);
    CwText text = cw_format_count(100 * share);
    g_strlcat(text.text, "%", sizeof text.text);
    return text;
}

CwColor cw_brief_color(const CwDeck *deck, double gain)
{
    return cw_color_from_rgb(gain < 0                                  ? CW_RGB_MISSED
                             : cw_brief_stance(deck) == CW_STANCE_GAIN ? CW_RGB_GOOD
                                                                       : CW_RGB_MUTED);
}
