/* The card on one page. Its type shrinks until all of it fits. */
#include "report/handover/card.h"

#include "plot/export.h"
#include "report/reasons/words.h"

#include "engine/base/i18n.h"

/* In points. */
#define A4_WIDTH 595.28
#define A4_HEIGHT 841.89
#define MARGIN 34
#define LARGEST_TYPE 0.875
#define SMALLEST_TYPE 0.4
#define TILES_ACROSS 3
#define MOST_LINES 4

typedef struct {
    CwFigure figure;
    CwCard *card;
} Page;

typedef struct {
    CwCanvas *canvas;
    const CwCard *card;
    double type;       /* the size of its text, relative to the theme's */
    double unit;       /* the height of that */
    gboolean measures; /* and draws nothing */
} Pen;

/* Takes the text's height off the top of `room`. */
static void put_text(const Pen *pen, CwRect *room, const char *text, CwTextStyle style)
{
    style.size = pen->type * (style.size > 0 ? style.size : 1);
    style.max_width = room->width;
    CwRect taken = pen->measures
                       ? cw_canvas_measure(pen->canvas, text, style)
                       : cw_canvas_text(pen->canvas, (CwXY){room->x, room->y}, text, style);
    cw_rect_take_top(room, taken.height);
}

static void fill(const Pen *pen, CwRect rect, double radius, CwColor color)
{
    if (!pen->measures)
        cw_canvas_fill_rect(pen->canvas, rect, radius, color);
}

static void skip(CwRect *room, double height)
{
    room->y += height;
}

static void put_figures(const Pen *pen, CwRect *room)
{
    const CwTheme *theme = &pen->canvas->theme;
    double gap = 0.7 * pen->unit, width = (room->width + gap) / TILES_ACROSS,
           height = 6.3 * pen->unit;
    for (guint i = 0; i < pen->card->n_figures; i++) {
        const CwCardFigure *figure = &pen->card->figures[i];
        if (i % TILES_ACROSS == 0)
            skip(room, height + gap);
        CwRect tile = {room->x + i % TILES_ACROSS * width, room->y - height, width - gap, height};
        fill(pen, tile, 0.5 * pen->unit, cw_color_mix(theme->background, theme->grid, 0.55));
        tile = cw_rect_inset(tile, 0.8 * pen->unit);
        put_text(pen, &tile, figure->label, (CwTextStyle){.color = theme->muted});
        put_text(pen, &tile, figure->value.text, (CwTextStyle){.size = 1.7, .bold = TRUE});
        put_text(pen, &tile, figure->interval, (CwTextStyle){.color = theme->muted, .size = 0.9});
    }
}

static void put_drivers(const Pen *pen, CwRect *room)
{
    const CwTheme *theme = &pen->canvas->theme;
    for (guint i = 0; i < pen->card->n_drivers; i++) {
        const CwPromisedDriver *driver = &pen->card->drivers[i];
        skip(room, 0.3 * pen->unit);
        CwRect name = {room->x, room->y, 0.3 * room->width, pen->unit};
        CwRect bar = {name.x + name.width + pen->unit, room->y + 0.2 * pen->unit,
                      0.55 * room->width * cw_card_driver_length(pen->card, i), 0.85 * pen->unit};
        CwRect share = {bar.x + bar.width + 0.5 * pen->unit, room->y, 0.13 * room->width,
                        pen->unit};
        g_autofree char *text = g_strconcat(cw_format_percent_aligned(driver->share).text, " ",
                                            cw_direction_arrow(driver->direction), NULL);
        put_text(pen, &name, driver->column, (CwTextStyle){0});
        fill(pen, bar, fmin(bar.width / 2, 2), theme->accent);
        put_text(pen, &share, text, (CwTextStyle){.color = theme->muted});
        skip(room, 1.2 * pen->unit);
    }
}

static void put_section(const Pen *pen, CwRect *room, CwCardSection section)
{
    const GPtrArray *lines = pen->card->lines[section];
    gboolean is_note = section == CW_CARD_PROMISE || section == CW_CARD_DRIVERS;
    skip(room, 1.5 * pen->unit);
    put_text(pen, room, cw_card_heading(section), (CwTextStyle){.size = 1.15, .bold = TRUE});
    for (guint i = 0; i < lines->len; i++) {
        skip(room, 0.25 * pen->unit);
        put_text(pen, room, lines->pdata[i],
                 (CwTextStyle){.color = is_note ? pen->canvas->theme.muted : pen->canvas->theme.ink,
                               .max_lines = MOST_LINES});
    }
    if (section == CW_CARD_PROMISE)
        put_figures(pen, room);
    else if (section == CW_CARD_DRIVERS)
        put_drivers(pen, room);
}

/* Returns where it ends. */
static double put_card(const Pen *pen, CwRect room)
{
    const CwTheme *theme = &pen->canvas->theme;
    put_text(pen, &room, _("Model card"), (CwTextStyle){.color = theme->muted});
    put_text(pen, &room, pen->card->title,
             (CwTextStyle){.size = 2.1, .max_lines = 2, .bold = TRUE});
    put_text(pen, &room, pen->card->subtitle,
             (CwTextStyle){.color = theme->muted, .size = 1.15, .max_lines = 2});
    skip(&room, 0.8 * pen->unit);
    fill(pen, (CwRect){room.x, room.y, room.width, 0.75}, 0, theme->guide);
    if (pen->card->caution) {
        skip(&room, pen->unit);
        put_text(pen, &room, pen->card->caution,
                 (CwTextStyle){.color = cw_theme_series(theme, 1), .max_lines = 2, .bold = TRUE});
    }
    for (CwCardSection section = 0; section < CW_N_CARD_SECTIONS; section++)
        if (pen->card->lines[section]->len > 0)
            put_section(pen, &room, section);
    return room.y;
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    Pen pen = {canvas, ((const Page *)figure)->card, LARGEST_TYPE,
               LARGEST_TYPE * canvas->theme.font_size, TRUE};
    bounds = cw_rect_inset(bounds, MARGIN);
    while (pen.type > SMALLEST_TYPE && put_card(&pen, bounds) > bounds.y + bounds.height) {
        pen.type *= 0.96;
        pen.unit *= 0.96;
    }
    pen.measures = FALSE;
    put_card(&pen, bounds);
}

static void clear(CwFigure *figure)
{
    cw_card_free(((Page *)figure)->card);
}

GBytes *cw_card_to_pdf(const CwFrozen *frozen, GError **error)
{
    static const CwFigureClass kind = {draw, NULL, clear};
    Page *page = cw_figure_alloc(&kind, sizeof *page, _("Model card"));
    g_autoptr(CwFigure) figure = &page->figure;
    page->card = cw_card_new(frozen);
    return cw_figure_export(
        figure, &(CwImageOptions){CW_IMAGE_PDF, A4_WIDTH, A4_HEIGHT, 1, .untitled = TRUE}, error);
}
