/* A figure on a card, under its title, with a menu to enlarge, copy or save it.
 *
 * It passes on its view's "picked" and "stepped". In a template, the property "heading" takes a
 * widget that stands in place of the title, "controls" one before the menu, and "footer" one below
 * the figure, in place of the subtitle. */
#pragma once

#include "view/widgets/figure-view.h"

#define CW_TYPE_FIGURE_CARD (cw_figure_card_get_type())
G_DECLARE_FINAL_TYPE(CwFigureCard, cw_figure_card, CW, FIGURE_CARD, AdwBin)

/* Takes `figure`, which may be NULL. */
void cw_figure_card_take_figure(CwFigureCard *self, CwFigure *figure);
CwFigureView *cw_figure_card_get_view(CwFigureCard *self);
/* For a card that is on no page, and so cannot fill one. */
void cw_figure_card_keep_in_place(CwFigureCard *self);
