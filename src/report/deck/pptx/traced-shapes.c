/* What a figure draws around its chart, such as a legend or a marker, as shapes. */
#include "report/deck/pptx/drawing.h"

#include <math.h>

/* Another font needs more room. */
#define TEXT_SLACK 1.15

static CwRect on_slide(const CwItem *item, CwRect box)
{
    return (CwRect){item->box.x + box.x * item->zoom, item->box.y + box.y * item->zoom,
                    box.width * item->zoom, box.height * item->zoom};
}

static void add_outline(GString *xml, const CwItem *item, const CwTracedShape *shape)
{
    CwRect box = on_slide(item, shape->box);
    gboolean filled = shape->stroke.width == 0;
    g_string_append(xml, "<p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr>");
    cw_xml_place(xml, "a:xfrm", box);
    cw_xml_append(xml, "<a:custGeom><a:pathLst><a:path w=\"%ld\" h=\"%ld\">",
                  MAX(cw_emu(box.width), 1), MAX(cw_emu(box.height), 1));
    const cairo_path_data_t *end = shape->path->data + shape->path->num_data;
    for (const cairo_path_data_t *at = shape->path->data; at < end; at += at->header.length) {
        const char *verb = at->header.type == CAIRO_PATH_MOVE_TO ? "moveTo" : "lnTo";
        if (at->header.type == CAIRO_PATH_CLOSE_PATH)
            g_string_append(xml, "<a:close/>");
        else if (at->header.type == CAIRO_PATH_LINE_TO || at + at->header.length < end)
            cw_xml_append(xml, "<a:%s><a:pt x=\"%ld\" y=\"%ld\"/></a:%s>", verb,
                          cw_emu((at[1].point.x - shape->box.x) * item->zoom),
                          cw_emu((at[1].point.y - shape->box.y) * item->zoom), verb);
    }
    g_string_append(xml, "</a:path></a:pathLst></a:custGeom>");
    cw_xml_fill(xml, filled ? shape->stroke.color : (CwColor){0});
    cw_xml_stroke(
        xml, (CwStroke){shape->stroke.color, shape->stroke.width * item->zoom, shape->stroke.dash});
    g_string_append(xml, "</p:spPr>");
}

static void add_words(GString *xml, const CwItem *item, const CwTracedShape *shape)
{
    const CwTextStyle *style = &shape->style;
    CwRect box = on_slide(item, shape->box);
    double along = style->centred || style->upward ? 0.5 : style->anchor.x;
    if (style->upward) {
        box = (CwRect){box.x, box.y - box.height / 2, box.width, 2 * box.height};
    } else {
        double more = (TEXT_SLACK - 1) * box.width + style->size;
        box = (CwRect){box.x - along * more, box.y, box.width + more, box.height};
    }
    g_string_append(xml, "<p:cNvSpPr txBox=\"1\"/><p:nvPr/></p:nvSpPr><p:spPr>");
    cw_xml_place(xml, "a:xfrm", box);
    cw_xml_append(
        xml,
        "<a:prstGeom prst=\"rect\"><a:avLst/></a:prstGeom></p:spPr><p:txBody>"
        "<a:bodyPr vert=\"%s\" wrap=\"square\" lIns=\"0\" tIns=\"0\" rIns=\"0\" bIns=\"0\" "
        "anchor=\"ctr\"/><a:p><a:pPr algn=\"%s\"/>",
        style->upward ? "vert270" : "horz", along < 0.25 ? "l" : (along > 0.75 ? "r" : "ctr"));
    cw_xml_run(xml, shape->text, style->size * item->zoom, style->bold, style->color);
    g_string_append(xml, "</a:p></p:txBody>");
}

void cw_pptx_traced_shapes(GString *xml, const CwItem *item, const CwTrace *trace, guint first,
                           guint end, guint *id)
{
    if (first >= end)
        return;
    cw_xml_append(
        xml,
        "<p:grpSp><p:nvGrpSpPr><p:cNvPr id=\"%u\" name=\"Labels %u\"/><p:cNvGrpSpPr/><p:nvPr/>"
        "</p:nvGrpSpPr><p:grpSpPr><a:xfrm>",
        *id, *id);
    for (guint i = 0; i < 2; i++)
        cw_xml_append(xml, "<a:%s x=\"%ld\" y=\"%ld\"/><a:%s cx=\"%ld\" cy=\"%ld\"/>",
                      i ? "chOff" : "off", cw_emu(item->box.x), cw_emu(item->box.y),
                      i ? "chExt" : "ext", cw_emu(item->box.width), cw_emu(item->box.height));
    g_string_append(xml, "</a:xfrm></p:grpSpPr>");
    ++*id;
    for (guint i = first; i < end; i++, ++*id) {
        const CwTracedShape *shape = &g_array_index(trace->shapes, CwTracedShape, i);
        cw_xml_append(xml, "<p:sp><p:nvSpPr><p:cNvPr id=\"%u\" name=\"Label %u\"/>", *id, *id);
        (shape->path ? add_outline : add_words)(xml, item, shape);
        g_string_append(xml, "</p:sp>");
    }
    g_string_append(xml, "</p:grpSp>");
}
