#include "report/deck/pptx.h"

#include "engine/files/zip.h"
#include "plot/export.h"
#include "report/pptx-resources.h"

#include <gio/gio.h>
#include <math.h>
#include <string.h>

#define PICTURE_RESOLUTION 4 /* pixels per point: a 4K screen's */
#define FIRST_SLIDE_ID 256   /* the least that the format allows */
#define RELATIONSHIP                                                                               \
    "<Relationship Type=\"http://schemas.openxmlformats.org/officeDocument/2006/relationships/"

/* The parts that are copied as they are: the name in the package, and that in pptx/. */
static const char *const fixed_parts[][2] = {
    {"ppt/theme/theme1.xml", "theme.xml"},
    {"ppt/slideMasters/slideMaster1.xml", "master.xml"},
    {"ppt/slideMasters/_rels/slideMaster1.xml.rels", "master.rels"},
    {"ppt/slideLayouts/slideLayout1.xml", "cover-layout.xml"},
    {"ppt/slideLayouts/_rels/slideLayout1.xml.rels", "layout.rels"},
    {"ppt/slideLayouts/slideLayout2.xml", "content-layout.xml"},
    {"ppt/slideLayouts/_rels/slideLayout2.xml.rels", "layout.rels"},
    {"_rels/.rels", "package.rels"},
};

/* Adds a file of pptx/, with `content` in place of its <!--content-->. */
static void add_part(GArray *entries, const char *name, const char *template, const char *content)
{
    g_autofree char *path = g_strconcat("/counterweight/pptx/", template, NULL);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(cw_pptx_get_resource(), path, 0, NULL);
    GString *text = g_string_new(g_bytes_get_data(bytes, NULL));
    g_string_replace(text, "<!--content-->", content, 1);
    g_autoptr(GBytes) part = g_string_free_to_bytes(text);
    cw_zip_entries_add(entries, name, part);
}

static void add_lists_of_slides(GArray *entries, guint n_slides)
{
    g_autoptr(GString) types = g_string_new(NULL);
    g_autoptr(GString) ids = g_string_new(NULL);
    g_autoptr(GString) links = g_string_new(NULL);
    for (guint number = 1; number <= n_slides; number++) {
        cw_xml_append(types,
                      "<Override PartName=\"/ppt/slides/slide%u.xml\" ContentType=\"application/"
                      "vnd.openxmlformats-officedocument.presentationml.slide+xml\"/>",
                      number);
        cw_xml_append(ids, "<p:sldId id=\"%u\" r:id=\"slide%u\"/>", FIRST_SLIDE_ID + number,
                      number);
        cw_xml_append(links, RELATIONSHIP "slide\" Id=\"slide%u\" Target=\"slides/slide%u.xml\"/>",
                      number, number);
    }
    add_part(entries, "[Content_Types].xml", "content-types.xml", types->str);
    add_part(entries, "ppt/presentation.xml", "presentation.xml", ids->str);
    add_part(entries, "ppt/_rels/presentation.xml.rels", "presentation.rels", links->str);
}

static GBytes *draw_picture(const CwSlide *slide, const CwItem *item, GError **error)
{
    g_autoptr(GByteArray) png = g_byte_array_new();
    g_autoptr(cairo_surface_t) image = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)lround(item->box.width * PICTURE_RESOLUTION),
        (int)lround(item->box.height * PICTURE_RESOLUTION));
    g_autoptr(cairo_t) cr = cairo_create(image);
    CwColor background = cw_color_from_rgb(slide->background);
    cairo_set_source_rgb(cr, background.red, background.green, background.blue);
    cairo_paint(cr);
    cairo_scale(cr, PICTURE_RESOLUTION, PICTURE_RESOLUTION);
    cw_slide_draw_figure(slide, item, cr, PICTURE_RESOLUTION, FALSE, NULL);
    return cw_check_drawing(cairo_status(cr), error) &&
                   cw_check_drawing(
                       cairo_surface_write_to_png_stream(image, cw_append_to_byte_array, png),
                       error)
               ? g_byte_array_free_to_bytes(g_steal_pointer(&png))
               : NULL;
}

static gboolean add_slide(GArray *entries, const CwSlide *slide, guint number, GError **error)
{
    g_autoptr(GString) links = g_string_new(NULL);
    cw_xml_append(links,
                  RELATIONSHIP
                  "slideLayout\" Id=\"layout\" Target=\"../slideLayouts/slideLayout%d.xml\"/>",
                  slide->is_cover ? 1 : 2);
    for (guint i = 0; i < slide->items->len; i++) {
        if (!cw_slide_item(slide, i)->figure)
            continue;
        g_autoptr(GBytes) png = draw_picture(slide, cw_slide_item(slide, i), error);
        if (!png)
            return FALSE;
        g_autofree char *name = g_strdup_printf("ppt/media/figure%u-%u.png", number, i);
        cw_zip_entries_add(entries, name, png);
        cw_xml_append(links, RELATIONSHIP "image\" Id=\"figure%u\" Target=\"../%s\"/>", i,
                      name + strlen("ppt/"));
    }
    g_autofree char *shapes = cw_pptx_shapes(slide);
    g_autofree char *name = g_strdup_printf("ppt/slides/slide%u.xml", number);
    g_autofree char *links_name = g_strdup_printf("ppt/slides/_rels/slide%u.xml.rels", number);
    add_part(entries, name, "slide.xml", shapes);
    add_part(entries, links_name, "slide.rels", links->str);
    return TRUE;
}

GBytes *cw_pptx_write(const CwDeck *deck, const char *title, CwJob *job, GError **error)
{
    g_autoptr(GArray) entries = cw_zip_entries_new();
    add_lists_of_slides(entries, deck->shown->len);
    for (guint i = 0; i < G_N_ELEMENTS(fixed_parts); i++)
        add_part(entries, fixed_parts[i][0], fixed_parts[i][1], "");
    g_autofree char *escaped = g_markup_escape_text(title, -1);
    add_part(entries, "docProps/core.xml", "properties.xml", escaped);
    for (guint i = 0; i < deck->shown->len; i++) {
        g_autoptr(CwSlide) slide = cw_deck_lay_out(deck, cw_slide_choice_at(deck->shown, i));
        if (!cw_job_check(job, error) || !add_slide(entries, slide, i + 1, error))
            return NULL;
        cw_job_advance(job, 0.95 / deck->shown->len);
    }
    g_autoptr(CwJob) packing = cw_job_part(job, 0.05);
    return cw_zip_pack(entries, packing, error);
}
