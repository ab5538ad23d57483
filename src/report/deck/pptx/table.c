/* A slide's cells as one table. */
#include "report/deck/pptx/drawing.h"

static void add_cell(GString *xml, const CwItem *cell)
{
    g_string_append(xml, "<a:tc><a:txBody><a:bodyPr/><a:lstStyle/>");
    cw_pptx_paragraphs(xml, cell);
    cw_xml_append(
        xml,
        "</a:txBody><a:tcPr marL=\"%ld\" marR=\"%ld\" marT=\"0\" marB=\"0\" anchor=\"ctr\">"
        "<a:lnL><a:noFill/></a:lnL><a:lnR><a:noFill/></a:lnR><a:lnB w=\"%ld\">",
        cw_emu(CW_CELL_PADDING), cw_emu(CW_CELL_PADDING), cw_emu(1));
    cw_xml_fill(xml, cw_color_from_rgb(CW_RGB_RULE));
    g_string_append(xml, "</a:lnB>");
    cw_xml_fill(xml, cw_color_from_rgb(cell->fill));
    g_string_append(xml, "</a:tcPr></a:tc>");
}

guint cw_pptx_table(GString *xml, const CwSlide *slide, guint first, guint id)
{
    const CwItem *cells = cw_slide_item(slide, first);
    guint count = 1, n_columns = 1;
    for (; first + count < slide->items->len && cells[count].kind == CW_ITEM_CELL; count++)
        n_columns += cells[count].box.y == cells->box.y;
    CwRect corner = cells->box, last = cells[count - 1].box;
    cw_xml_append(xml,
                  "<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id=\"%u\" name=\"Table %u\"/>"
                  "<p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr>",
                  id, id);
    cw_xml_place(xml, "p:xfrm",
                 (CwRect){corner.x, corner.y, last.x + last.width - corner.x,
                          last.y + last.height - corner.y});
    g_string_append(
        xml,
        "<a:graphic><a:graphicData uri=\"http://schemas.openxmlformats.org/drawingml/2006/table\">"
        "<a:tbl><a:tblPr firstRow=\"1\"/><a:tblGrid>");
    for (guint column = 0; column < n_columns; column++)
        cw_xml_append(xml, "<a:gridCol w=\"%ld\"/>", cw_emu(cells[column].box.width));
    g_string_append(xml, "</a:tblGrid>");
    for (const CwItem *row = cells; row + n_columns <= cells + count; row += n_columns) {
        cw_xml_append(xml, "<a:tr h=\"%ld\">", cw_emu(row->box.height));
        for (guint column = 0; column < n_columns; column++)
            add_cell(xml, &row[column]);
        g_string_append(xml, "</a:tr>");
    }
    g_string_append(xml, "</a:tbl></a:graphicData></a:graphic></p:graphicFrame>");
    return count;
}
