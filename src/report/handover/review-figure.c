/* A line for each figure: its name and verdict, the two intervals on a scale of their own, and
 * their numbers. */
#include "report/handover/card.h"
#include "report/handover/review-words.h"

#include "engine/base/i18n.h"

#define GAP 14
#define DOT 4.5

typedef struct {
    CwFigure figure;
    CwReview *review;
} Figure;

/* The widths of the columns of text. */
typedef struct {
    double names, sides, values, intervals;
} Widths;

static const CwKeyFigure *side_of(const CwReviewLine *line, guint side)
{
    return side ? &line->delivered : &line->promised;
}

static const char *side_label(guint side)
{
    return side ? _("Delivered") : _("Promised");
}

static void widen(CwCanvas *canvas, double *width, const char *text)
{
    *width = fmax(*width, cw_canvas_measure(canvas, text, (CwTextStyle){.bold = TRUE}).width + 1);
}

static Widths measure(const CwReview *review, CwCanvas *canvas)
{
    const CwPolicy *policy = &review->frozen->policy;
    Widths widths = {0};
    for (guint i = 0; i < 2 * review->n_lines; i++) {
        const CwKeyFigure *figure = side_of(&review->lines[i / 2], i % 2);
        g_autofree char *name = cw_key_figure_label(figure->metric, policy),
                        *interval = cw_key_figure_interval(figure, policy);
        widen(canvas, &widths.names, name);
        widen(canvas, &widths.sides, side_label(i % 2));
        widen(canvas, &widths.values, cw_key_figure_value(figure, policy).text);
        widen(canvas, &widths.intervals, interval);
    }
    return widths;
}

/* From 0, so that a gap looks as large as it is. */
static void draw_range(CwCanvas *canvas, const CwReviewLine *line, guint side, CwRect track,
                       CwColor color)
{
    const CwKeyFigure *figure = side_of(line, side);
    CwInterval both = cw_interval_hull(line->promised.interval, line->delivered.interval);
    gboolean is_open =
        figure->metric == CW_FIGURE_SAVING || figure->metric == CW_METRIC_FLAGGED_SHARE;
    double low = fmin(both.low, 0), span = (is_open ? fmax(both.high, 0) : 1) - low;
    double scale = span > 0 ? track.width / span : 0, zero = track.x - low * scale;
    cw_canvas_fill_rect(canvas, (CwRect){track.x, track.y - 0.5, track.width, 1}, 0,
                        canvas->theme.grid);
    if (low < 0)
        cw_canvas_fill_rect(canvas, (CwRect){zero, track.y - DOT, 1, 2 * DOT}, 0,
                            canvas->theme.guide);
    if (!isfinite(figure->interval.high - figure->interval.low) || !isfinite(figure->value))
        return;
    cw_canvas_fill_rect(canvas,
                        (CwRect){zero + scale * figure->interval.low, track.y - 2.5,
                                 fmax(scale * (figure->interval.high - figure->interval.low), 5),
                                 5},
                        2.5, cw_color_fade(color, 0.4));
    cw_canvas_mark(canvas, (CwXY){zero + scale * figure->value, track.y},
                   (CwMark){CW_MARK_DOT, color, DOT});
}

static void draw_line(const CwPolicy *policy, const CwReviewLine *line, CwCanvas *canvas,
                      CwRect room, Widths widths)
{
    const CwTheme *theme = &canvas->theme;
    gboolean falls_short = cw_review_line_falls_short(line);
    CwColor own = falls_short ? cw_theme_series(theme, 1) : theme->accent;
    double step = cw_canvas_line_height(canvas) + 2, top = room.y + (room.height - step) / 2;
    double sides = room.x + widths.names + GAP, intervals = room.x + room.width - widths.intervals;
    g_autofree char *name = cw_key_figure_label(line->promised.metric, policy);
    cw_canvas_text(canvas, (CwXY){room.x, top}, name,
                   (CwTextStyle){{0, 0.5}, .max_width = widths.names, .bold = TRUE});
    cw_canvas_text(
        canvas, (CwXY){room.x, top + step}, _(cw_delivery_choices[line->delivery].label),
        (CwTextStyle){{0, 0.5}, falls_short ? own : theme->muted, .max_width = widths.names});
    for (guint side = 0; side < 2; side++) {
        CwRect track = {sides + widths.sides + GAP, top + side * step};
        track.width = intervals - widths.values - 2 * GAP - track.x;
        g_autofree char *interval = cw_key_figure_interval(side_of(line, side), policy);
        cw_canvas_text(canvas, (CwXY){sides, track.y}, side_label(side),
                       (CwTextStyle){{0, 0.5}, theme->muted});
        if (track.width > 2 * GAP)
            draw_range(canvas, line, side, track, side ? own : theme->muted);
        cw_canvas_text(canvas, (CwXY){intervals - GAP, track.y},
                       cw_key_figure_value(side_of(line, side), policy).text,
                       (CwTextStyle){{1, 0.5}, .bold = side});
        cw_canvas_text(canvas, (CwXY){intervals, track.y}, interval,
                       (CwTextStyle){{0, 0.5}, theme->muted});
    }
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const CwReview *review = ((const Figure *)figure)->review;
    Widths widths = measure(review, canvas);
    widths.names = fmin(widths.names, 0.3 * bounds.width);
    double height = bounds.height / review->n_lines;
    for (guint i = 0; i < review->n_lines; i++) {
        CwRect room = cw_rect_take_top(&bounds, height);
        if (i > 0)
            cw_canvas_fill_rect(canvas, (CwRect){room.x, round(room.y), room.width, 1}, 0,
                                canvas->theme.grid);
        draw_line(&review->frozen->policy, &review->lines[i], canvas, room, widths);
    }
}

static void clear(CwFigure *figure)
{
    cw_review_unref(((Figure *)figure)->review);
}

CwFigure *cw_review_figure_new(const CwReview *review)
{
    static const CwFigureClass kind = {draw, NULL, clear};
    const CwPolicy *policy = &review->frozen->policy;
    Figure *self = cw_figure_alloc(&kind, sizeof *self, _("Promised against delivered"));
    self->review = cw_review_ref(review);
    GString *description = g_string_new(NULL);
    for (const CwReviewLine *line = review->lines; line < review->lines + review->n_lines; line++) {
        g_autofree char *name = cw_key_figure_label(line->promised.metric, policy);
        g_string_append(description, description->len ? " " : "");
        g_string_append_printf(description, _("%s: promised %s, delivered %s (%s)."), name,
                               cw_key_figure_value(&line->promised, policy).text,
                               cw_key_figure_value(&line->delivered, policy).text,
                               _(cw_delivery_choices[line->delivery].label));
    }
    self->figure.description = g_string_free(description, FALSE);
    return &self->figure;
}
