#include "report/deck/deck-file.h"

#include "config.h"
#include "plot/export.h"
#include "report/deck/pptx/pptx.h"
#include "report/deck/slide-drawing.h"
#include "report/paper/markup.h"

#include "engine/base/i18n.h"
#include <cairo-pdf.h>

#define DOTS_RESOLUTION 2.5 /* pixels per point, of a scatter too dense for shapes */

gboolean cw_deck_format_from_path(const char *path, CwDeckFormat *format, GError **error)
{
    static const char *const suffixes[CW_N_DECK_FORMATS] = {".pdf", ".pptx", ".md"};
    g_autofree char *lowered = g_ascii_strdown(path, -1);
    for (*format = 0; *format < CW_N_DECK_FORMATS; ++*format)
        if (g_str_has_suffix(lowered, suffixes[*format]))
            return TRUE;
    g_autofree char *name = g_filename_display_basename(path);
    return cw_fail(
        error, CW_ERROR_USAGE,
        _("The name “%s” must end in .pdf or .pptx for slides, or in .md for methods and results."),
        name);
}

static GBytes *write_pdf(const CwDeck *deck, const char *title, CwJob *job, GError **error)
{
    g_autoptr(GByteArray) out = g_byte_array_new();
    g_autoptr(cairo_surface_t) pdf = cairo_pdf_surface_create_for_stream(
        cw_append_to_byte_array, out, CW_SLIDE_WIDTH, CW_SLIDE_HEIGHT);
    cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_TITLE, title);
    cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_CREATOR, "Counterweight " CW_VERSION);
    g_autoptr(cairo_t) cr = cairo_create(pdf);
    for (guint i = 0; i < deck->shown->len; i++) {
        if (!cw_job_check(job, error))
            return NULL;
        g_autoptr(CwSlide) slide = cw_deck_lay_out(deck, cw_slide_choice_at(deck->shown, i));
        g_autofree char *page = g_strdup_printf("page=%u", i + 1);
        cw_slide_draw(slide, cr, DOTS_RESOLUTION, TRUE, NULL);
        cairo_show_page(cr);
        cairo_pdf_surface_add_outline(pdf, CAIRO_PDF_OUTLINE_ROOT,
                                      cw_slide_find_text(slide, CW_TEXT_TITLE), page, 0);
        cw_job_advance(job, 1.0 / deck->shown->len);
    }
    cairo_surface_finish(pdf);
    cairo_status_t status = cairo_status(cr) ? cairo_status(cr) : cairo_surface_status(pdf);
    return cw_check_drawing(status, error) ? g_byte_array_free_to_bytes(g_steal_pointer(&out))
                                           : NULL;
}

GBytes *cw_deck_export(const CwDeck *deck, CwDeckFormat format, CwJob *job, GError **error)
{
    if (format == CW_DECK_WRITE_UP) {
        g_autoptr(CwWriteUp) write_up = cw_write_up_new(deck->evidence);
        return g_string_free_to_bytes(cw_write_up_to_markdown(write_up));
    }
    cw_job_set_activity(job, _("Drawing the slides…"));
    g_autofree char *typed = cw_deck_title(deck);
    g_autofree char *title = cw_slide_clean_text(typed);
    return format == CW_DECK_PPTX ? cw_pptx_write(deck, title, job, error)
                                  : write_pdf(deck, title, job, error);
}
