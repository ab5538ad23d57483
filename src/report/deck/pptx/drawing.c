#include "report/deck/pptx/drawing.h"

#include "engine/base/runtime.h"

#include <math.h>

#define EMU_PER_POINT 12700

void cw_xml_append(GString *xml, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(xml, text);
}

long cw_emu(double points)
{
    return lround(points * EMU_PER_POINT);
}

void cw_xml_place(GString *xml, const char *element, CwRect box)
{
    cw_xml_append(xml, "<%s><a:off x=\"%ld\" y=\"%ld\"/><a:ext cx=\"%ld\" cy=\"%ld\"/></%s>",
                  element, cw_emu(box.x), cw_emu(box.y), cw_emu(box.width), cw_emu(box.height),
                  element);
}

static guint channel(double share)
{
    return (guint)lround(255 * CLAMP(share, 0, 1));
}

void cw_xml_fill(GString *xml, CwColor color)
{
    if (color.alpha <= 0) {
        g_string_append(xml, "<a:noFill/>");
        return;
    }
    cw_xml_append(xml, "<a:solidFill><a:srgbClr val=\"%02X%02X%02X\">", channel(color.red),
                  channel(color.green), channel(color.blue));
    if (color.alpha < 1)
        cw_xml_append(xml, "<a:alpha val=\"%ld\"/>", lround(1e5 * color.alpha));
    g_string_append(xml, "</a:srgbClr></a:solidFill>");
}

void cw_xml_stroke(GString *xml, CwStroke stroke)
{
    cw_xml_append(xml, "<a:ln w=\"%ld\">", cw_emu(stroke.width));
    cw_xml_fill(xml, stroke.width > 0 ? stroke.color : (CwColor){0});
    if (stroke.dash != CW_SOLID)
        cw_xml_append(xml, "<a:prstDash val=\"%s\"/>",
                      stroke.dash == CW_DOTTED ? "sysDot" : "dash");
    g_string_append(xml, "</a:ln>");
}

void cw_xml_type(GString *xml, const char *element, double size, gboolean bold, CwColor color)
{
    cw_xml_append(xml, "<%s lang=\"%s\" sz=\"%ld\" b=\"%d\">", element, cw_runtime_language(),
                  lround(100 * fmax(size, 1)), bold != FALSE);
    cw_xml_fill(xml, color);
    cw_xml_append(xml, "<a:latin typeface=\"+mn-lt\"/><a:ea typeface=\"+mn-ea\"/></%s>", element);
}

void cw_xml_run(GString *xml, const char *text, double size, gboolean bold, CwColor color)
{
    g_autofree char *clean = cw_slide_clean_text(text);
    g_string_append(xml, "<a:r>");
    cw_xml_type(xml, "a:rPr", size, bold, color);
    cw_xml_append(xml, "<a:t>%s</a:t></a:r>", clean);
}
