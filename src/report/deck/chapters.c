/* What the chapters share. */
#include "report/deck/chapters.h"

#include "report/export/repeat-command.h"
#include "report/words/amounts.h"

#include <math.h>

#define FEWEST_RARE_CASES 2

gboolean cw_deck_is_binary(const CwDeck *deck)
{
    return cw_scores_are_binary(deck->decision->scores);
}

gboolean cw_deck_has_case(const CwDeck *deck)
{
    return cw_decision_has_case(deck->decision);
}

gboolean cw_deck_has_nouns(const CwDeck *deck)
{
    return cw_deck_is_binary(deck) && cw_terms_have_nouns(&deck->decision->terms);
}

char *cw_deck_say(const CwDeck *deck, const char *with_nouns, const char *without)
{
    return cw_say(&deck->nouns, cw_deck_has_nouns(deck) ? with_nouns : without, "class",
                  deck->rare_name, NULL);
}

double cw_deck_prevalence(const CwDeck *deck)
{
    const CwScores *scores = deck->decision->scores;
    if (cw_deck_is_binary(deck) && deck->decision->terms.prevalence > 0)
        return deck->decision->terms.prevalence;
    return (double)scores->class_counts[deck->rare] / scores->n_rows;
}

guint32 cw_deck_rare_color(const CwDeck *deck)
{
    return cw_deck_is_binary(deck) ? CW_RGB_RARE : CW_RGB_INK;
}

double cw_deck_crowd(const CwDeck *deck)
{
    double share = cw_deck_prevalence(deck);
    return share > 0 ? pow(10, CLAMP(ceil(log10(FEWEST_RARE_CASES / share)), 3, 12)) : 1000;
}

CwText cw_deck_money(const CwDeck *deck, double amount)
{
    return cw_format_money(amount, cw_decision_currency(deck->decision));
}

CwConfusion cw_deck_in_crowd(const CwDeck *deck, const CwConfusion *counts)
{
    return cw_round_counts(counts, cw_deck_crowd(deck) / (double)deck->decision->scores->n_rows);
}

gboolean cw_deck_beats_guessing(const CwDeck *deck)
{
    return deck->evidence->subject->intervals->metrics[CW_METRIC_ROC_AUC].low > 0.5;
}

char *cw_deck_repeat_command(const CwDeck *deck)
{
    const CwEvidence *evidence = deck->evidence;
    g_auto(GStrv) arguments =
        cw_repeat_arguments(evidence->study, evidence->bundled, deck->decision->scores);
    return cw_shell_command(arguments);
}
