/* A slide's items as DrawingML. */
#include "report/deck/pptx/drawing.h"

#include <math.h>

#define CHARTS "http://schemas.openxmlformats.org/drawingml/2006/chart"
#define FIRST_SHAPE_ID 2 /* after the tree's own */

/* They match those of the layouts in parts/. */
static const char *const placeholders[] = {
    [CW_TEXT_PLAIN] = NULL,
    [CW_TEXT_TITLE] = "type=\"title\"",
    [CW_TEXT_SUBTITLE] = "type=\"subTitle\" idx=\"1\"",
    [CW_TEXT_BODY] = "type=\"body\" idx=\"1\"",
    [CW_TEXT_FOOTER] = "type=\"ftr\" sz=\"quarter\" idx=\"11\"",
    [CW_TEXT_NUMBER] = "type=\"sldNum\" sz=\"quarter\" idx=\"12\"",
};

static long hundredths(double points)
{
    return lround(100 * points);
}

static void add_outline(GString *xml, CwRect box, double radius)
{
    cw_xml_place(xml, "a:xfrm", box);
    if (radius > 0)
        cw_xml_append(
            xml,
            "<a:prstGeom prst=\"roundRect\"><a:avLst><a:gd name=\"adj\" fmla=\"val %ld\"/>"
            "</a:avLst></a:prstGeom>",
            lround(1e5 * fmin(radius / fmin(box.width, box.height), 0.5)));
    else
        g_string_append(xml, "<a:prstGeom prst=\"rect\"><a:avLst/></a:prstGeom>");
}

static void add_paragraph(GString *xml, const CwType *type, const char *text, gboolean first)
{
    long indent = type->bulleted ? cw_emu(CW_BULLET_INDENT * type->size) : 0;
    cw_xml_append(
        xml,
        "<a:p><a:pPr marL=\"%ld\" indent=\"%ld\" algn=\"%s\">"
        "<a:lnSpc><a:spcPts val=\"%ld\"/></a:lnSpc><a:spcBef><a:spcPts val=\"%ld\"/></a:spcBef>",
        indent, -indent, type->right ? "r" : "l", hundredths(CW_LEADING * type->size),
        first ? 0 : hundredths(cw_type_gap(type)));
    g_string_append(xml, type->bulleted ? "<a:buChar char=\"•\"/></a:pPr>" : "<a:buNone/></a:pPr>");
    CwColor color = cw_color_from_rgb(type->rgb);
    if (type->role == CW_TEXT_NUMBER) {
        g_string_append(xml,
                        "<a:fld id=\"{6F1C2B7A-3D54-4E0B-9A61-52C8D7E4F903}\" type=\"slidenum\">");
        cw_xml_type(xml, "a:rPr", type->size, type->bold, color);
        cw_xml_append(xml, "<a:t>%s</a:t></a:fld>", text);
    } else {
        cw_xml_run(xml, text, type->size, type->bold, color);
    }
    g_string_append(xml, "</a:p>");
}

void cw_pptx_paragraphs(GString *xml, const CwItem *item)
{
    for (guint i = 0; item->paragraphs[i]; i++)
        add_paragraph(xml, &item->type, item->paragraphs[i], i == 0);
}

static void add_text(GString *xml, const CwSlide *slide, const CwItem *item, guint id)
{
    static const char *const anchors[] = {"t", "ctr", "b"};
    const char *placeholder = slide->is_cover && item->type.role == CW_TEXT_TITLE
                                  ? "type=\"ctrTitle\""
                                  : placeholders[item->type.role];
    cw_xml_append(xml, "<p:sp><p:nvSpPr><p:cNvPr id=\"%u\" name=\"Text %u\"/>", id, id);
    if (placeholder)
        g_string_append_printf(
            xml, "<p:cNvSpPr><a:spLocks noGrp=\"1\"/></p:cNvSpPr><p:nvPr><p:ph %s/></p:nvPr>",
            placeholder);
    else
        g_string_append(xml, "<p:cNvSpPr txBox=\"1\"/><p:nvPr/>");
    g_string_append(xml, "</p:nvSpPr><p:spPr>");
    add_outline(xml, item->box, 0);
    cw_xml_append(xml,
                  "</p:spPr><p:txBody><a:bodyPr wrap=\"%s\" lIns=\"0\" tIns=\"0\" rIns=\"0\" "
                  "bIns=\"0\" anchor=\"%s\"><a:noAutofit/></a:bodyPr><a:lstStyle/>",
                  item->snug ? "none" : "square", anchors[item->type.anchor]);
    cw_pptx_paragraphs(xml, item);
    g_string_append(xml, "</p:txBody></p:sp>");
}

static void add_box(GString *xml, const CwItem *item, guint id)
{
    cw_xml_append(
        xml,
        "<p:sp><p:nvSpPr><p:cNvPr id=\"%u\" name=\"Box %u\"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr>",
        id, id);
    add_outline(xml, item->box, item->radius);
    cw_xml_fill(xml, cw_color_from_rgb(item->fill));
    g_string_append(xml, "<a:ln><a:noFill/></a:ln></p:spPr></p:sp>");
}

static void name_figure(GString *xml, const CwFigure *figure, guint id)
{
    g_autofree char *description =
        cw_slide_clean_text(figure->description ? figure->description : figure->title);
    cw_xml_append(xml, "<p:cNvPr id=\"%u\" name=\"Figure %u\" descr=\"%s\"/>", id, id, description);
}

static void add_picture(GString *xml, const CwItem *item, guint index, guint id)
{
    g_string_append(xml, "<p:pic><p:nvPicPr>");
    name_figure(xml, item->figure, id);
    cw_xml_append(xml,
                  "<p:cNvPicPr><a:picLocks noChangeAspect=\"1\"/></p:cNvPicPr><p:nvPr/></p:nvPicPr>"
                  "<p:blipFill><a:blip r:embed=\"figure%u\"/><a:stretch><a:fillRect/></a:stretch>"
                  "</p:blipFill><p:spPr>",
                  index);
    add_outline(xml, item->box, 0);
    g_string_append(xml, "</p:spPr></p:pic>");
}

static void add_chart(GString *xml, const CwItem *item, const CwTrace *trace, guint index,
                      guint *id)
{
    cw_pptx_traced_shapes(xml, item, trace, 0, trace->n_behind, id);
    g_string_append(xml, "<p:graphicFrame><p:nvGraphicFramePr>");
    name_figure(xml, item->figure, (*id)++);
    g_string_append(xml, "<p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr>");
    cw_xml_place(xml, "p:xfrm", item->box);
    cw_xml_append(xml,
                  "<a:graphic><a:graphicData uri=\"" CHARTS "\"><c:chart xmlns:c=\"" CHARTS
                  "\" r:id=\"figure%u\"/></a:graphicData></a:graphic></p:graphicFrame>",
                  index);
    cw_pptx_traced_shapes(xml, item, trace, trace->n_behind, trace->shapes->len, id);
}

char *cw_pptx_shapes(const CwSlide *slide, CwTrace *const *traces)
{
    GString *xml = g_string_new(NULL);
    guint id = FIRST_SHAPE_ID;
    for (guint i = 0; i < slide->items->len; i++) {
        const CwItem *item = cw_slide_item(slide, i);
        if (item->kind == CW_ITEM_TEXT)
            add_text(xml, slide, item, id++);
        else if (item->kind == CW_ITEM_BOX)
            add_box(xml, item, id++);
        else if (item->kind == CW_ITEM_CELL)
            i += cw_pptx_table(xml, slide, i, id++) - 1;
        else if (traces[i])
            add_chart(xml, item, traces[i], i, &id);
        else
            add_picture(xml, item, i, id++);
    }
    return g_string_free(xml, FALSE);
}
