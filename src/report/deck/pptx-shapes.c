/* A slide's items as DrawingML. */
#include "report/deck/pptx.h"

#include "engine/base/runtime.h"

#include <math.h>

#define EMU_PER_POINT 12700
#define FIRST_SHAPE_ID 2 /* after the tree's own */

/* They match those of the layouts in pptx/. */
static const char *const placeholders[] = {
    [CW_TEXT_PLAIN] = NULL,
    [CW_TEXT_TITLE] = "type=\"title\"",
    [CW_TEXT_SUBTITLE] = "type=\"subTitle\" idx=\"1\"",
    [CW_TEXT_BODY] = "type=\"body\" idx=\"1\"",
    [CW_TEXT_FOOTER] = "type=\"ftr\" sz=\"quarter\" idx=\"11\"",
    [CW_TEXT_NUMBER] = "type=\"sldNum\" sz=\"quarter\" idx=\"12\"",
};

void cw_xml_append(GString *xml, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(xml, text);
}

static long emu(double points)
{
    return lround(points * EMU_PER_POINT);
}

static long hundredths(double points)
{
    return lround(100 * points);
}

static void add_outline(GString *xml, CwRect box, double radius)
{
    cw_xml_append(xml,
                  "<a:xfrm><a:off x=\"%ld\" y=\"%ld\"/><a:ext cx=\"%ld\" cy=\"%ld\"/></a:xfrm>",
                  emu(box.x), emu(box.y), emu(box.width), emu(box.height));
    if (radius > 0)
        cw_xml_append(
            xml,
            "<a:prstGeom prst=\"roundRect\"><a:avLst><a:gd name=\"adj\" fmla=\"val %ld\"/>"
            "</a:avLst></a:prstGeom>",
            lround(1e5 * fmin(radius / fmin(box.width, box.height), 0.5)));
    else
        g_string_append(xml, "<a:prstGeom prst=\"rect\"><a:avLst/></a:prstGeom>");
}

static void add_fill(GString *xml, guint32 rgb)
{
    cw_xml_append(xml, "<a:solidFill><a:srgbClr val=\"%06X\"/></a:solidFill>", rgb);
}

static void add_paragraph(GString *xml, const CwType *type, const char *text, gboolean first)
{
    long indent = type->bulleted ? emu(CW_BULLET_INDENT * type->size) : 0;
    cw_xml_append(
        xml,
        "<a:p><a:pPr marL=\"%ld\" indent=\"%ld\" algn=\"%s\">"
        "<a:lnSpc><a:spcPts val=\"%ld\"/></a:lnSpc><a:spcBef><a:spcPts val=\"%ld\"/></a:spcBef>",
        indent, -indent, type->right ? "r" : "l", hundredths(CW_LEADING * type->size),
        first ? 0 : hundredths(CW_PARAGRAPH_GAP * type->size));
    g_string_append(xml, type->bulleted ? "<a:buChar char=\"•\"/></a:pPr>" : "<a:buNone/></a:pPr>");
    gboolean field = type->role == CW_TEXT_NUMBER;
    g_string_append(
        xml, field ? "<a:fld id=\"{6F1C2B7A-3D54-4E0B-9A61-52C8D7E4F903}\" type=\"slidenum\">"
                   : "<a:r>");
    cw_xml_append(xml, "<a:rPr sz=\"%ld\" b=\"%d\" lang=\"%s\">", hundredths(type->size),
                  type->bold != FALSE, cw_runtime_language());
    add_fill(xml, type->rgb);
    cw_xml_append(xml, "<a:latin typeface=\"+mn-lt\"/></a:rPr><a:t>%s</a:t></a:%s></a:p>", text,
                  field ? "fld" : "r");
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
                  "</p:spPr><p:txBody><a:bodyPr wrap=\"square\" lIns=\"0\" tIns=\"0\" rIns=\"0\" "
                  "bIns=\"0\" anchor=\"%s\"><a:noAutofit/></a:bodyPr><a:lstStyle/>",
                  anchors[item->type.anchor]);
    for (guint i = 0; item->paragraphs[i]; i++)
        add_paragraph(xml, &item->type, item->paragraphs[i], i == 0);
    g_string_append(xml, "</p:txBody></p:sp>");
}

static void add_box(GString *xml, const CwItem *item, guint id)
{
    cw_xml_append(
        xml,
        "<p:sp><p:nvSpPr><p:cNvPr id=\"%u\" name=\"Box %u\"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr>",
        id, id);
    add_outline(xml, item->box, item->radius);
    add_fill(xml, item->fill);
    g_string_append(xml, "<a:ln><a:noFill/></a:ln></p:spPr></p:sp>");
}

static void add_picture(GString *xml, const CwItem *item, guint index)
{
    const CwFigure *figure = item->figure;
    g_autofree char *description =
        cw_slide_clean_text(figure->description ? figure->description : figure->title);
    guint id = FIRST_SHAPE_ID + index;
    cw_xml_append(xml,
                  "<p:pic><p:nvPicPr><p:cNvPr id=\"%u\" name=\"Figure %u\" descr=\"%s\"/>"
                  "<p:cNvPicPr><a:picLocks noChangeAspect=\"1\"/></p:cNvPicPr><p:nvPr/></p:nvPicPr>"
                  "<p:blipFill><a:blip r:embed=\"figure%u\"/><a:stretch><a:fillRect/></a:stretch>"
                  "</p:blipFill><p:spPr>",
                  id, id, description, index);
    add_outline(xml, item->box, 0);
    g_string_append(xml, "</p:spPr></p:pic>");
}

char *cw_pptx_shapes(const CwSlide *slide)
{
    GString *xml = g_string_new(NULL);
    for (guint i = 0; i < slide->items->len; i++) {
        const CwItem *item = cw_slide_item(slide, i);
        if (item->kind == CW_ITEM_TEXT)
            add_text(xml, slide, item, FIRST_SHAPE_ID + i);
        else if (item->kind == CW_ITEM_BOX)
            add_box(xml, item, FIRST_SHAPE_ID + i);
        else
            add_picture(xml, item, i);
    }
    return g_string_free(xml, FALSE);
}
