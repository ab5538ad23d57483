/* A deck as an Office Open XML presentation. The parts that never change are in pptx/. */
#pragma once

#include "report/deck/deck.h"

/* `title` is clean, as from cw_slide_clean_text(). */
GBytes *cw_pptx_write(const CwDeck *deck, const char *title, CwJob *job, GError **error);

/* The shapes of a slide, as the children of its <p:spTree>. The picture of the figure that is item
 * i has the relationship "figureI". */
char *cw_pptx_shapes(const CwSlide *slide);

/* Appends XML, with the text of the arguments escaped. */
void cw_xml_append(GString *xml, const char *format, ...) G_GNUC_PRINTF(2, 3);
