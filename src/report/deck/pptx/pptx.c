#include "report/deck/pptx/pptx.h"

#include "engine/base/runtime.h"
#include "engine/files/zip.h"
#include "plot/export.h"
#include "report/deck/pptx/drawing.h"
#include "report/deck/slide-drawing.h"
#include "report/pptx-resources.h"

#include <gio/gio.h>
#include <math.h>

#define PICTURE_RESOLUTION 4 /* pixels per point: a 4K screen's */
#define FIRST_SLIDE_ID 256   /* the least that the format allows */

/* The parts that are copied as they are: the name in the package, and that in parts/. */
static const char *const fixed_parts[][2] = {
    {"ppt/slideMasters/slideMaster1.xml", "master.xml"},
    {"ppt/slideMasters/_rels/slideMaster1.xml.rels", "master.rels"},
    {"ppt/slideLayouts/slideLayout1.xml", "cover-layout.xml"},
    {"ppt/slideLayouts/_rels/slideLayout1.xml.rels", "layout.rels"},
    {"ppt/slideLayouts/slideLayout2.xml", "content-layout.xml"},
    {"ppt/slideLayouts/_rels/slideLayout2.xml.rels", "layout.rels"},
    {"ppt/notesMasters/notesMaster1.xml", "notes-master.xml"},
    {"ppt/notesMasters/_rels/notesMaster1.xml.rels", "notes-master.rels"},
    {"ppt/presProps.xml", "presentation-properties.xml"},
    {"ppt/viewProps.xml", "view-properties.xml"},
    {"ppt/tableStyles.xml", "table-styles.xml"},
    {"_rels/.rels", "package.rels"},
};

typedef struct {
    GArray *entries;
    GString *types; /* of the parts that vary */
} Package;

/* Adds a file of parts/, with `content` in place of each <!--content-->. */
static void add_part(const Package *self, const char *name, const char *template,
                     const char *content)
{
    g_autofree char *path = g_strconcat("/counterweight/pptx/", template, NULL);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(cw_pptx_get_resource(), path, 0, NULL);
    GString *text = g_string_new(g_bytes_get_data(bytes, NULL));
    g_string_replace(text, "<!--content-->", content, 0);
    g_autoptr(GBytes) part = g_string_free_to_bytes(text);
    cw_zip_entries_add(self->entries, name, part);
}

/* `target` is within ppt/, as is the folder of the part that links to it. */
static void add_link(GString *links, const char *kind, const char *id, const char *target)
{
    cw_xml_append(links,
                  "<Relationship Type=\"http://schemas.openxmlformats.org/officeDocument/2006/"
                  "relationships/%s\" Id=\"%s\" Target=\"../%s\"/>",
                  kind, id, target);
}

typedef struct {
    const char *template, *type;
} Kind;

static const Kind slide_kind = {"slide.xml", "presentationml.slide"},
                  notes_kind = {"notes.xml", "presentationml.notesSlide"},
                  chart_kind = {"chart.xml", "drawingml.chart"};

/* `name` is within ppt/. */
static void add_linked_part(const Package *self, const Kind *kind, const char *name,
                            const char *content, const GString *links)
{
    g_autofree char *folder = g_path_get_dirname(name), *base = g_path_get_basename(name);
    g_autofree char *path = g_strconcat("ppt/", name, NULL),
                    *links_path = g_strdup_printf("ppt/%s/_rels/%s.rels", folder, base);
    add_part(self, path, kind->template, content);
    add_part(self, links_path, "links.rels", links->str);
    cw_xml_append(
        self->types,
        "<Override PartName=\"/%s\" ContentType=\"application/vnd.openxmlformats-officedocument.%s+xml\"/>",
        path, kind->type);
}

static void add_file(const Package *self, const char *name, GBytes *content)
{
    g_autofree char *path = g_strconcat("ppt/", name, NULL);
    cw_zip_entries_add(self->entries, path, content);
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

/* These two return the new part's name. `tag` tells a deck's figures apart. */
static char *add_picture(const Package *self, const CwSlide *slide, const CwItem *item,
                         const char *tag, GError **error)
{
    g_autoptr(GBytes) png = draw_picture(slide, item, error);
    char *name = png ? g_strdup_printf("media/figure%s.png", tag) : NULL;
    if (png)
        add_file(self, name, png);
    return name;
}

static char *add_chart(const Package *self, const CwItem *item, const CwTrace *trace,
                       const CwTheme *theme, const char *tag, GError **error)
{
    g_autoptr(GBytes) workbook = NULL;
    g_autofree char *chart = cw_pptx_chart(item, trace, theme, &workbook, error);
    if (!chart)
        return NULL;
    g_autofree char *data = g_strdup_printf("embeddings/data%s.xlsx", tag);
    g_autoptr(GString) links = g_string_new(NULL);
    char *name = g_strdup_printf("charts/chart%s.xml", tag);
    add_file(self, data, workbook);
    add_link(links, "package", "data", data);
    add_linked_part(self, &chart_kind, name, chart, links);
    return name;
}

static void add_notes(const Package *self, const CwSlide *slide, const char *name,
                      const char *slide_name)
{
    g_autoptr(GString) xml = g_string_new(NULL), links = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(slide->notes, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *clean = cw_slide_clean_text(*line);
        cw_xml_append(xml, "<a:p><a:r><a:rPr lang=\"%s\"/><a:t>%s</a:t></a:r></a:p>",
                      cw_runtime_language(), clean);
    }
    add_link(links, "notesMaster", "master", "notesMasters/notesMaster1.xml");
    add_link(links, "slide", "slide", slide_name);
    add_linked_part(self, &notes_kind, name, xml->len ? xml->str : "<a:p/>", links);
}

static void free_trace(gpointer trace)
{
    if (trace)
        cw_trace_free(trace);
}

static gboolean add_slide(const Package *self, const CwSlide *slide, guint number, GError **error)
{
    CwTheme theme = cw_slide_theme(slide);
    g_autoptr(GString) links = g_string_new(NULL);
    g_autoptr(GPtrArray) traces = g_ptr_array_new_with_free_func(free_trace);
    add_link(links, "slideLayout", "layout",
             slide->is_cover ? "slideLayouts/slideLayout1.xml" : "slideLayouts/slideLayout2.xml");
    for (guint i = 0; i < slide->items->len; i++) {
        const CwItem *item = cw_slide_item(slide, i);
        CwTrace *trace = item->figure && !item->slow
                             ? cw_figure_trace(item->figure, &theme, item->box.width / item->zoom,
                                               item->box.height / item->zoom)
                             : NULL;
        g_ptr_array_add(traces, trace);
        if (!item->figure)
            continue;
        g_autofree char *tag = g_strdup_printf("%u-%u", number, i),
                        *id = g_strdup_printf("figure%u", i);
        g_autofree char *name = trace ? add_chart(self, item, trace, &theme, tag, error)
                                      : add_picture(self, slide, item, tag, error);
        if (!name)
            return FALSE;
        add_link(links, trace ? "chart" : "image", id, name);
    }
    g_autofree char *shapes = cw_pptx_shapes(slide, (CwTrace *const *)traces->pdata);
    g_autofree char *name = g_strdup_printf("slides/slide%u.xml", number),
                    *notes = g_strdup_printf("notesSlides/notesSlide%u.xml", number);
    add_link(links, "notesSlide", "notes", notes);
    add_notes(self, slide, notes, name);
    add_linked_part(self, &slide_kind, name, shapes, links);
    return TRUE;
}

static void add_lists_of_slides(const Package *self, guint n_slides)
{
    g_autoptr(GString) ids = g_string_new(NULL), links = g_string_new(NULL);
    for (guint number = 1; number <= n_slides; number++) {
        cw_xml_append(ids, "<p:sldId id=\"%u\" r:id=\"slide%u\"/>", FIRST_SLIDE_ID + number,
                      number);
        cw_xml_append(links,
                      "<Relationship Type=\"http://schemas.openxmlformats.org/officeDocument/2006/"
                      "relationships/slide\" Id=\"slide%u\" Target=\"slides/slide%u.xml\"/>",
                      number, number);
    }
    add_part(self, "ppt/presentation.xml", "presentation.xml", ids->str);
    add_part(self, "ppt/_rels/presentation.xml.rels", "presentation.rels", links->str);
    add_part(self, "[Content_Types].xml", "content-types.xml", self->types->str);
}

/* The notes' master needs a theme of its own. */
static void add_themes(const Package *self)
{
    const char *font = g_str_equal(cw_runtime_language(), "zh-CN")
                           ? "<a:ea typeface=\"Microsoft YaHei\"/>"
                           : "<a:ea typeface=\"Microsoft JhengHei\"/>";
    add_part(self, "ppt/theme/theme1.xml", "theme.xml", font);
    add_part(self, "ppt/theme/theme2.xml", "theme.xml", font);
}

GBytes *cw_pptx_write(const CwDeck *deck, const char *title, CwJob *job, GError **error)
{
    g_auto(CwWordingScope) scope = cw_wording_push(&deck->evidence->wording);
    g_autoptr(GArray) entries = cw_zip_entries_new();
    g_autoptr(GString) types = g_string_new(NULL);
    Package self = {entries, types};
    for (guint i = 0; i < G_N_ELEMENTS(fixed_parts); i++)
        add_part(&self, fixed_parts[i][0], fixed_parts[i][1], "");
    add_themes(&self);
    g_autofree char *escaped = g_markup_escape_text(title, -1);
    add_part(&self, "docProps/core.xml", "properties.xml", escaped);
    for (guint i = 0; i < deck->shown->len; i++) {
        g_autoptr(CwSlide) slide = cw_deck_lay_out(deck, cw_slide_choice_at(deck->shown, i));
        if (!cw_job_check(job, error) || !add_slide(&self, slide, i + 1, error))
            return NULL;
        cw_job_advance(job, 0.95 / deck->shown->len);
    }
    add_lists_of_slides(&self, deck->shown->len);
    g_autoptr(CwJob) packing = cw_job_part(job, 0.05);
    return cw_zip_pack(entries, packing, error);
}
