/* What was done to the table, and the limits of any study. */
#include "report/deck/chapters.h"

#include "engine/base/warnings.h"
#include "report/words/warning-words.h"

/* More lines than this take the room of the standing caveats, which every study shares. */
#define MOST_UNDER_CARDS 4

static char *caveats_headline(const CwDeck *deck)
{
    const GPtrArray *warnings = deck->evidence->warnings;
    guint open = 0, handled = 0, chosen = 0;
    for (guint i = 0; i < warnings->len; i++) {
        const CwWarning *warning = warnings->pdata[i];
        chosen += warning->accepted;
        open += !warning->accepted && cw_warning_info(warning)->severity == CW_SEVERITY_OPEN;
        handled += !warning->accepted && cw_warning_info(warning)->severity == CW_SEVERITY_HANDLED;
    }
    if (open > 0)
        return g_strdup_printf(ngettext("%u warning bears on these results.",
                                        "%u warnings bear on these results.", open),
                               open);
    if (chosen > 0)
        return g_strdup(_("These results rest on choices that were made about the table."));
    return g_strdup(handled > 0 ? _("What would have distorted the results was put right first.")
                                : _("The checks raised no warning, but any study has its limits."));
}

static void add_standing_caveats(const CwDeck *deck, CwSlide *slide)
{
    const CwScores *scores = deck->decision->scores;
    g_autofree char *few = g_strdup_printf(
        _("The rows judged hold %s of the class “%s”. The intervals allow for luck in those."),
        cw_format_count(scores->class_counts[deck->rare]).text, deck->rare_name);
    const char *const cards[][2] = {
        {_("The rare cases decide"), few},
        {deck->decision->has_costs ? _("The costs are assumptions") : _("No costs were given"),
         cw_deck_has_case(deck) && deck->decision->has_costs
             ? _("History shows what happened, and not what acting would have changed.")
         : deck->decision->has_costs
             ? _("They give each kind of mistake one price, and leave out the cost of running a model.")
             : _("So these slides cannot say whether the model pays.")},
        {_("Cases change"),
         _("No interval allows for that. Check the results again on new cases.")},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cards); i++) {
        CwRect box = cw_layout_card(slide, i);
        cw_layout_caption(slide, &box, cards[i][0]);
        cw_slide_add_text(slide, box, (CwType){16, CW_RGB_MUTED}, cards[i][1]);
    }
}

static void fill_caveats(const CwDeck *deck, CwSlide *slide)
{
    g_auto(GStrv) lines = cw_warnings_summarise(deck->evidence->warnings);
    g_autoptr(GPtrArray) list = cw_bullets_new();
    for (char **line = lines; *line; line++)
        cw_bullets_add(list, "%s", *line);
    if (deck->decision->scores->scenario.score_column)
        cw_bullets_add(
            list, "%s",
            _("The scores were made elsewhere. If their model was trained on these rows, the results flatter it."));
    else if (!*lines)
        cw_bullets_add(
            list, "%s",
            _("The table was checked for leaks, identifiers, repeated rows, codes for “unknown” and earlier resampling."));
    if (deck->decision->against == CW_AGAINST_TODAY)
        cw_bullets_add(
            list, "%s",
            deck->decision->terms.purpose == CW_PURPOSE_LENDING
                ? _("Where today’s rule changed the outcome that was recorded, as a refused loan never defaults, it looks worse here than it is.")
                : _("Where today’s rule prevented an outcome from being recorded, it looks worse here than it is."));
    if (cw_decision_period(deck->decision))
        cw_bullets_add(
            list, "%s",
            _("The intervals are for the average period. One period’s own luck comes on top."));
    if (list->len > MOST_UNDER_CARDS) {
        cw_layout_bullets(slide, CW_CONTENT, 18, list);
        return;
    }
    add_standing_caveats(deck, slide);
    cw_layout_bullets(slide, CW_UNDER_CARDS, 18, list);
}

const CwDeckChapter cw_caveats_chapter = {"caveats", N_("Caveats"), caveats_headline, fill_caveats};
