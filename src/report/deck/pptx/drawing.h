/* DrawingML: the pieces that slides, tables and charts are written in. Lengths are in points. */
#pragma once

#include "plot/trace.h"
#include "report/deck/slide.h"

/* Appends XML, with the text of the arguments escaped. */
void cw_xml_append(GString *xml, const char *format, ...) G_GNUC_PRINTF(2, 3);

long cw_emu(double points);
/* `element` is a:xfrm or p:xfrm. */
void cw_xml_place(GString *xml, const char *element, CwRect box);
void cw_xml_fill(GString *xml, CwColor color);
/* An a:ln; none without a width. */
void cw_xml_stroke(GString *xml, CwStroke stroke);
/* `element` is a:rPr or a:defRPr. */
void cw_xml_type(GString *xml, const char *element, double size, gboolean bold, CwColor color);
/* A run of any text. */
void cw_xml_run(GString *xml, const char *text, double size, gboolean bold, CwColor color);

/* The shapes of a slide, as the children of its <p:spTree>. `traces` has one for each item that is
 * to be a chart, and NULL for the others. Item i's chart or picture has the relationship "figureI".
 */
char *cw_pptx_shapes(const CwSlide *slide, CwTrace *const *traces);
/* A slide's table, of the cells from item `first` on. Returns how many there are. */
guint cw_pptx_table(GString *xml, const CwSlide *slide, guint first, guint id);
void cw_pptx_paragraphs(GString *xml, const CwItem *item);
/* The traced shapes from `first` to before `end` as a group. `id` is the next free one. */
void cw_pptx_traced_shapes(GString *xml, const CwItem *item, const CwTrace *trace, guint first,
                           guint end, guint *id);

/* A chart's content, and in `workbook` its data. */
char *cw_pptx_chart(const CwItem *item, const CwTrace *trace, const CwTheme *theme,
                    GBytes **workbook, GError **error);
