#include "support/workbooks.h"

#include "engine/files/zip.h"

#include <string.h>

CwSource *cw_test_zip(const char *name, const char *const *parts)
{
    g_autoptr(GArray) entries = cw_zip_entries_new();
    for (; *parts; parts += 2) {
        g_autoptr(GBytes) content = g_bytes_new(parts[1], strlen(parts[1]));
        cw_zip_entries_add(entries, parts[0], content);
    }
    g_autoptr(GBytes) packed = cw_zip_pack(entries, NULL, NULL);
    return cw_source_new(name, packed);
}

CwSource *cw_test_xlsx(const char *rows, gboolean from_1904)
{
    g_autofree char *sheet =
        g_strconcat("<worksheet><sheetData>", rows, "</sheetData></worksheet>", NULL);
    g_autofree char *book = g_strdup_printf(
        "<x:workbook><x:workbookPr date1904='%d'/><x:sheets><x:sheet name='Notes' r:id='n'/>"
        "<x:sheet name='Data' r:id='d'/></x:sheets></x:workbook>",
        from_1904);
    /* clang-format off */
    return cw_test_zip("t.xlsx", (const char *[]){
        "[Content_Types].xml", "<Types/>",
        "_rels/.rels", "<R><Relationship Id='1' Type='t/officeDocument' Target='/b/book.xml'/></R>",
        "b/book.xml", book,
        "b/_rels/book.xml.rels", ("<R><Relationship Id='d' Type='t/worksheet' Target='../one.xml'/>"
            "<Relationship Id='n' Type='t/worksheet' Target='/two.xml'/><Relationship Id='s' Type='t/styles' Target='s.xml'/>"
            "<Relationship Id='t' Type='t/sharedStrings' Target='t.xml'/></R>"),
        "b/s.xml", ("<s><numFmt numFmtId='164' formatCode='yyyy\"年\"m\"月\"'/><numFmt numFmtId='165' formatCode='[Red]h:mm \"days\"'/>"
            "<numFmt numFmtId='166' formatCode='00000'/><cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs><xf/>"
            "<xf numFmtId='14'/><xf numFmtId='164'/><xf numFmtId='165'/><xf numFmtId='166'/></cellXfs></s>"),
        "b/t.xml", "<sst><si><r><t>wh</t></r><r><t>en</t></r></si><si><t>漢</t><rPh><t>kan</t></rPh></si><si><t>a_x000D_b</t></si></sst>",
        "two.xml", "<w><row><c t='inlineStr'><is><t>Read me</t></is></c></row></w>",
        "one.xml", sheet,
        NULL});
    /* clang-format on */
}

CwSource *cw_test_ods(const char *tables)
{
    g_autofree char *content =
        g_strconcat("<office:spreadsheet>", tables, "</office:spreadsheet>", NULL);
    return cw_test_zip("t.ods", (const char *[]){"mimetype",
                                                 "application/vnd.oasis.opendocument.spreadsheet",
                                                 "content.xml", content, NULL});
}
