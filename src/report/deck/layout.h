/* The deck's look: its colours, its grid, and the blocks that slides are made of. The slide master
 * in pptx/parts repeats the colours and the frame. */
#pragma once

#include "plot/bars.h"
#include "report/deck/slide.h"

enum {
    CW_RGB_INK = 0x14233c,
    CW_RGB_MUTED = 0x5a6577,
    CW_RGB_PANEL = 0xf2f5f9,
    CW_RGB_COMMON = 0x0072b2,
    CW_RGB_RARE = 0xd55e00,
    CW_RGB_MISSED = 0x7a1428,
    CW_RGB_GOOD = 0x00795a,
    CW_RGB_WHITE = 0xffffff,
    CW_RGB_PALE = 0xb9c6da,
};

#define CW_SLIDE_MARGIN 56
/* Under the headline: all of it, or a figure with a column beside it. */
#define CW_CONTENT ((CwRect){CW_SLIDE_MARGIN, 134, 848, 356})
#define CW_MAIN ((CwRect){CW_SLIDE_MARGIN, 134, 590, 356})
#define CW_SIDE ((CwRect){686, 134, 218, 356})
#define CW_CARD_HEIGHT 132
#define CW_CARD_PADDING 18
#define CW_UNDER_CARDS ((CwRect){CW_SLIDE_MARGIN, 162 + CW_CARD_HEIGHT, 848, 328 - CW_CARD_HEIGHT})
/* Makes a figure's type large enough for a room. */
#define CW_ROOM_ZOOM 1.25

/* One of `count` equal parts, `gap` apart. */
CwRect cw_layout_row(CwRect whole, guint index, guint count, double gap);
CwRect cw_layout_column(CwRect whole, guint index, guint count, double gap);

/* An array of strings that owns them and ends with NULL, and a way to fill it. */
GPtrArray *cw_bullets_new(void);
void cw_bullets_add(GPtrArray *list, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A dark slide under a large title, and the places for what follows that. */
void cw_layout_cover(CwSlide *slide, const char *title);
#define CW_COVER_SUBTITLE ((CwRect){72, 302, 560, 84})
#define CW_COVER_SMALL_PRINT ((CwRect){72, 392, 560, 104})
void cw_layout_header(CwSlide *slide, const char *topic, const char *headline);
void cw_layout_footer(CwSlide *slide, const char *text, guint number);
/* Adds one of three cards across the top, and returns the room inside it. */
CwRect cw_layout_card(CwSlide *slide, guint index);
/* A large number over what it means. */
void cw_layout_number(CwSlide *slide, CwRect box, guint32 rgb, const char *number,
                      const char *format, ...) G_GNUC_PRINTF(5, 6);
/* These take their room from the top and the bottom of `box`. */
void cw_layout_caption(CwSlide *slide, CwRect *box, const char *text);
void cw_layout_note(CwSlide *slide, CwRect *box, const char *text);
/* The slide's body. */
void cw_layout_bullets(CwSlide *slide, CwRect box, double size, const GPtrArray *list);
/* One row of a table: a wide cell of words, then numbers. `cells` ends with NULL. */
void cw_layout_table_row(CwSlide *slide, CwRect box, CwType type, guint32 fill,
                         const char *const *cells);
/* Takes `bars`. The title is for those who cannot see them. */
void cw_layout_bars(CwSlide *slide, CwRect box, const char *title, CwBars *bars);
/* A text for each stack of the bars that will fill `box`, taking its room from the right. The
 * heading stands above the box, on a line with a caption. */
void cw_layout_beside_bars(CwSlide *slide, CwRect *box, const char *heading,
                           const GPtrArray *cells);
