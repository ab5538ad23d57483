/* The likely question for each technical slide, and its answer. */
#include "report/deck/chapters.h"

#include "engine/base/placeholders.h"
#include "report/figures/decision-figures.h"
#include "report/words/amounts.h"

/* clang-format off */
static const struct {
    const char *id, *question, *answer;
} questions[] = {
    {"recommendation", N_("What would change this advice?"),
        N_("Other costs, another prevalence, or new data. The advice follows from the interval of the gain over the baseline, and from a paired comparison with the other scenarios.")},
    {"rarity", N_("Why not simply report accuracy?"),
        N_("Always giving the largest class scores well on accuracy and finds no “{class}” case. Recall, precision and cost do not reward that.")},
    {"resampling", N_("Does resampling flatter the results?"),
        N_("Not here. Only training rows are ever resampled, after the split, and every result is measured on real rows that were held out.")},
    {"curves", N_("Which of the two curves should we go by?"),
        N_("ROC AUC is {roc} and PR AUC {pr}. The first does not depend on the prevalence, so it suits comparisons between tables. The second shows how many alerts are wrong when a class is rare.")},
    {"comparison", N_("Is the first in the ranking really the best?"),
        N_("Only if it is clearly ahead. All scenarios are compared row by row on the same rows, and the test allows for having tried several. Among those that tie, prefer the simplest.")},
    {"threshold", N_("Was the threshold tuned on the rows that test it?"), NULL},
    {"outcomes", N_("Can we have fewer misses and fewer false alarms at once?"),
        N_("Not from the same scores: any other decision trades one kind of mistake for another. That takes a better model, or better predictors.")},
    {"case", N_("Is the baseline treated fairly?"),
        N_("Both are applied to the same rows at the same costs, and the difference is taken row by row. The baseline is never tuned or capped.")},
    {"bridge", N_("Why does the model give up anything that today’s rule gets right?"),
        N_("It cannot know the outcome in advance. It drops the rows whose expected gain is lowest, and a few of those turn out to be positives.")},
    {"sensitivity", N_("What if two assumptions are wrong at once?"),
        N_("Each bar changes one and holds the flags still, so two together can do more harm. Type both into the what-if to see it.")},
    {"segments", N_("Could these gaps between groups be luck?"),
        N_("Small groups have wide intervals. A gap is named only where the intervals do not overlap, and it does not show why the groups differ.")},
    {"what-if", N_("Would we have to train the model again?"),
        N_("Usually not. Other costs or another prevalence change where to draw the line, and leave the order of the scores as it is.")},
    {"winners", N_("Should we switch scenario whenever the costs change?"),
        N_("Only if they move into another region of this map. Within one, moving the threshold is enough.")},
    {"caveats", N_("Which of these matters most?"),
        N_("Anything that lets the model see the answer comes first, since it makes every other number too good. After that comes a change in the cases over time, which no interval covers.")},
    {"method", N_("Can somebody else repeat this?"),
        N_("Yes. With the same table and version, this command gives the same numbers on any number of threads:\n{command}")},
    {"figure", N_("Does this figure rest on the same data as the other slides?"),
        N_("Yes. It is made again from the same table whenever the study changes.")},
};
/* clang-format on */

static const char *threshold_answer(const CwDecision *decision)
{
    return cw_decision_is_cross_fitted(decision)
               ? _("No. Each row is tested at a threshold that was chosen without it, so the figures are what to expect on new rows.")
               : _("It is a fixed number. If it was picked by looking at these rows, the figures flatter it a little; a rule would choose it on other rows.");
}

CwNotes cw_technical_notes(const CwDeck *deck, const char *id)
{
    gsize index = 0;
    while (!g_str_equal(questions[index].id, id))
        index++;
    const double *metrics = deck->decision->expected.metrics;
    const char *answer = questions[index].answer;
    g_autofree char *command = g_str_equal(id, "method") ? cw_deck_repeat_command(deck) : NULL;
    return (CwNotes){
        NULL, g_strdup(_(questions[index].question)),
        cw_fill(answer ? _(answer) : threshold_answer(deck->decision), "class", deck->rare_name,
                "roc", cw_format_metric(CW_METRIC_ROC_AUC, metrics[CW_METRIC_ROC_AUC], NULL).text,
                "pr",
                cw_format_metric(CW_METRIC_AVERAGE_PRECISION, metrics[CW_METRIC_AVERAGE_PRECISION],
                                 NULL)
                    .text,
                "command", command, NULL)};
}
