/* Whom the model misses and who is treated worse, by the columns that the user picked. */
#include "report/deck/chapters.h"

#include "report/figures/registry.h"
#include "report/reasons/words.h"

/* So many lines fit at a zoom of 1. */
#define LINES 14.0
#define LEAST_ZOOM 0.8

static gboolean has_segments(const CwDeck *deck)
{
    return deck->evidence->segments != NULL;
}

static char *headline(const CwDeck *deck)
{
    char *gap = cw_unequal_sentence(deck->evidence->segments->segments);
    return gap ? gap : cw_segments_sentence(deck->evidence->segments);
}

static void fill(const CwDeck *deck, CwSlide *slide)
{
    const CwFindings *findings = deck->evidence->segments;
    CwRect box = CW_CONTENT;
    cw_layout_note(
        slide, &box,
        _("Recall is the share of a group’s positives that are flagged, and the false-alarm rate that of its negatives."));
    guint lines = 1;
    for (guint i = 0; i < findings->segments->len; i++)
        lines += 1 + ((const CwSegments *)findings->segments->pdata[i])->count;
    cw_slide_add_figure(slide, box, CLAMP(LINES / lines, LEAST_ZOOM, CW_ROOM_ZOOM),
                        cw_figure_new("segments", &(CwFigureParts){.decision = findings->decision,
                                                                   .findings = findings}));
}

const CwDeckChapter cw_segments_chapter = {"segments", N_("Where it works"), headline, fill,
                                           has_segments};
