#include "report/deck/layout.h"

#include "engine/base/format.h"

#include <math.h>

#define CAPTION_HEIGHT 28
#define NOTE_HEIGHT 50
#define TALLEST_NOTE 72 /* a long one takes room before it shrinks */
#define FOOTER_TOP 506
#define NUMBER_SIZE 38
#define BARS_ZOOM 1.4
#define LEAST_PITCH 17 /* of bars, in their own units */
#define BESIDE_WIDTH 170

CwRect cw_layout_row(CwRect whole, guint index, guint count, double gap)
{
    double step = (whole.height + gap) / count;
    return (CwRect){whole.x, whole.y + index * step, whole.width, step - gap};
}

CwRect cw_layout_column(CwRect whole, guint index, guint count, double gap)
{
    double step = (whole.width + gap) / count;
    return (CwRect){whole.x + index * step, whole.y, step - gap, whole.height};
}

GPtrArray *cw_bullets_new(void)
{
    return g_ptr_array_new_null_terminated(1, g_free, TRUE);
}

void cw_bullets_add(GPtrArray *list, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(list, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void cw_layout_cover(CwSlide *slide, const char *title)
{
    const CwRect below = CW_COVER_SUBTITLE;
    slide->is_cover = TRUE;
    slide->background = CW_RGB_INK;
    cw_slide_add_text(
        slide, (CwRect){below.x, 72, below.width, 184},
        (CwType){44, CW_RGB_WHITE, TRUE, .anchor = CW_AT_BOTTOM, .role = CW_TEXT_TITLE}, title);
    cw_slide_add_box(slide, (CwRect){below.x, 276, 72, 5}, 0, CW_RGB_RARE);
}

void cw_layout_header(CwSlide *slide, const char *topic, const char *headline)
{
    cw_slide_add_text(slide, (CwRect){CW_SLIDE_MARGIN, 32, CW_CONTENT.width, 18},
                      (CwType){13, CW_RGB_COMMON, TRUE}, topic);
    cw_slide_add_text(slide, (CwRect){CW_SLIDE_MARGIN, 52, CW_CONTENT.width, 70},
                      (CwType){26, CW_RGB_INK, TRUE, .role = CW_TEXT_TITLE}, headline);
}

void cw_layout_footer(CwSlide *slide, const char *text, guint number)
{
    cw_slide_add_text(slide, (CwRect){CW_SLIDE_MARGIN, FOOTER_TOP, 780, 14},
                      (CwType){10, CW_RGB_MUTED, .role = CW_TEXT_FOOTER}, text);
    cw_slide_add_text(slide, (CwRect){856, FOOTER_TOP, 48, 14},
                      (CwType){10, CW_RGB_MUTED, .right = TRUE, .role = CW_TEXT_NUMBER},
                      cw_format_count(number).text);
}

CwRect cw_layout_card(CwSlide *slide, guint index)
{
    CwRect card = cw_layout_column(CW_CONTENT, index, 3, 16);
    card.height = CW_CARD_HEIGHT;
    cw_slide_add_box(slide, card, 10, CW_RGB_PANEL);
    return cw_rect_inset(card, CW_CARD_PADDING);
}

void cw_layout_number(CwSlide *slide, CwRect box, guint32 rgb, const char *number,
                      const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *meaning = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    double size = fmin(NUMBER_SIZE, floor(0.42 * box.height));
    cw_slide_add_text(slide, cw_rect_take_top(&box, ceil(CW_LEADING * size)),
                      (CwType){size, rgb, TRUE, .anchor = CW_AT_BOTTOM}, number);
    cw_slide_add_text(slide, box, (CwType){15, CW_RGB_MUTED}, meaning);
}

void cw_layout_caption(CwSlide *slide, CwRect *box, const char *text)
{
    CwRect strip = cw_rect_take_top(box, CAPTION_HEIGHT);
    strip.height = 20;
    cw_slide_add_text(slide, strip, (CwType){16, CW_RGB_INK, TRUE}, text);
}

void cw_layout_note(CwSlide *slide, CwRect *box, const char *text)
{
    double bottom = box->y + box->height;
    CwItem *note = cw_slide_add_text(
        slide, (CwRect){box->x, bottom - TALLEST_NOTE, box->width, TALLEST_NOTE},
        (CwType){15, CW_RGB_MUTED, .anchor = CW_AT_BOTTOM, .role = CW_TEXT_BODY}, text);
    note->box.height = fmax(note->height, NOTE_HEIGHT - 12);
    note->box.y = bottom - note->box.height;
    box->height -= note->box.height + 12;
}

void cw_layout_bullets(CwSlide *slide, CwRect box, double size, const GPtrArray *list)
{
    cw_slide_add_paragraphs(slide, box,
                            (CwType){size, CW_RGB_INK, .bulleted = TRUE, .role = CW_TEXT_BODY},
                            (char *const *)list->pdata);
}

void cw_layout_table_row(CwSlide *slide, CwRect box, CwType type, guint32 fill,
                         const char *const *cells)
{
    const double words = 0.38 * box.width;
    guint n_numbers = g_strv_length((GStrv)cells) - 1;
    CwRect numbers = {box.x + words, box.y, box.width - words, box.height};
    cw_slide_add_cell(slide, (CwRect){box.x, box.y, words, box.height}, type, fill, cells[0]);
    type.right = TRUE;
    for (guint i = 0; i < n_numbers; i++)
        cw_slide_add_cell(slide, cw_layout_column(numbers, i, n_numbers, 0), type, fill,
                          cells[i + 1]);
}

void cw_layout_bars(CwSlide *slide, CwRect box, const char *title, CwBars *bars)
{
    double pitch = box.height / MAX(bars->stacks->len, 1);
    cw_slide_add_figure(slide, box,
                        bars->upright ? BARS_ZOOM : fmin(BARS_ZOOM, pitch / LEAST_PITCH),
                        cw_bars_figure_new(bars, title));
}

void cw_layout_beside_bars(CwSlide *slide, CwRect *box, const char *heading, const GPtrArray *cells)
{
    box->width -= BESIDE_WIDTH;
    CwRect column = {box->x + box->width + 10, box->y, BESIDE_WIDTH - 10, box->height};
    cw_slide_add_text(slide, (CwRect){column.x, column.y - CAPTION_HEIGHT, column.width, 20},
                      (CwType){15, CW_RGB_MUTED, .right = TRUE}, heading);
    for (guint i = 0; i < cells->len; i++) {
        CwRect row = cw_layout_row(column, i, cells->len, 0);
        double height = fmin(row.height, 46);
        cw_slide_add_text(
            slide, (CwRect){row.x, row.y + (row.height - height) / 2, row.width, height},
            (CwType){18, CW_RGB_INK, TRUE, .right = TRUE, .anchor = CW_AT_MIDDLE}, cells->pdata[i]);
    }
}
