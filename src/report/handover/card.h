/* A frozen model's card: what it is for, what it was trained on, what it promised, and what to keep
 * in mind. It is plain, translated text, for the window, a page and a query's heading alike. */
#pragma once

#include "engine/base/format.h"
#include "engine/handover/frozen.h"

typedef enum {
    CW_CARD_PURPOSE,
    CW_CARD_PROMISE, /* followed by the figures */
    CW_CARD_TRAINING,
    CW_CARD_DRIVERS, /* followed by the drivers */
    CW_CARD_BLIND_SPOTS,
    CW_CARD_ASSUMPTIONS,
    CW_CARD_CAVEATS,
    CW_N_CARD_SECTIONS,
} CwCardSection;

typedef struct {
    char *label, *interval;
    CwText value;
} CwCardFigure;

typedef struct {
    char *title, *subtitle;
    char *caution;                        /* unless the study's advice was to adopt it; or NULL */
    GPtrArray *lines[CW_N_CARD_SECTIONS]; /* a section without any is left out */
    guint n_figures, n_drivers;
    CwCardFigure figures[CW_MOST_KEY_FIGURES];
    CwPromisedDriver drivers[CW_PROMISED_DRIVERS];
} CwCard;

CwCard *cw_card_new(const CwFrozen *frozen);
void cw_card_free(CwCard *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwCard, cw_card_free)

const char *cw_card_heading(CwCardSection section);
/* "↑", "↓", "↕" or nothing. */
const char *cw_direction_arrow(CwDirection direction);
/* A driver's bar, as a share of the longest. */
double cw_card_driver_length(const CwCard *self, guint place);
/* All of it, in lines. */
char *cw_card_text(const CwCard *self);
/* One A4 page. */
GBytes *cw_card_to_pdf(const CwFrozen *frozen, GError **error);

/* A key figure's name, value and interval. */
char *cw_key_figure_label(CwMetric metric, const CwPolicy *policy);
CwText cw_key_figure_value(const CwKeyFigure *figure, const CwPolicy *policy);
char *cw_key_figure_interval(const CwKeyFigure *figure, const CwPolicy *policy);
