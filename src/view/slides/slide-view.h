/* Shows one slide of a deck, as large as fits. */
#pragma once

#include "report/deck/deck.h"

#include <gtk/gtk.h>

#define CW_TYPE_SLIDE_VIEW (cw_slide_view_get_type())
G_DECLARE_FINAL_TYPE(CwSlideView, cw_slide_view, CW, SLIDE_VIEW, GtkDrawingArea)

/* A NULL deck shows nothing. */
void cw_slide_view_show(CwSlideView *self, const CwDeck *deck, const CwSlideChoice *choice);
/* All that the slide says; empty if there is none. */
const char *cw_slide_view_get_text(CwSlideView *self);
const char *cw_slide_view_get_notes(CwSlideView *self);

/* The index of the item whose threshold has its handle at a point of the widget, or −1. */
int cw_slide_view_find_handle(CwSlideView *self, CwXY point);
/* The threshold that such an item has at a point, which may lie outside it; or NAN. */
double cw_slide_view_pick(CwSlideView *self, int item, CwXY point);
