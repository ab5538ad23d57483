/* The columns that have moved most, as bars beside the limit. */
#include "plot/strips.h"
#include "report/handover/review-words.h"

#include "engine/base/i18n.h"

#define GAP 8
#define DECIMALS 3

typedef struct {
    CwFigure figure;
    GArray *drift;
} Figure;

static void draw_limit(const CwChart *chart, CwCanvas *canvas, CwRect heading)
{
    double x = cw_canvas_snap(canvas, cw_axis_position(&chart->x, CW_DRIFT_LIMIT));
    gboolean leftwards = x > heading.x + 0.6 * heading.width;
    g_autofree char *label =
        g_strdup_printf(_("Limit: PSI %s"), cw_format_fixed(CW_DRIFT_LIMIT, 2).text);
    cw_canvas_line(canvas, (CwXY){x, heading.y + 2}, (CwXY){x, chart->area.y + chart->area.height},
                   (CwStroke){canvas->theme.muted, 1, CW_DASHED});
    cw_strip_text(canvas, heading, x + (leftwards ? -GAP : GAP), label,
                  (CwTextStyle){{leftwards}, canvas->theme.muted, 0.92});
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const GArray *drift = ((const Figure *)figure)->drift;
    const CwDrift *each = (const CwDrift *)drift->data;
    CwChart *chart = &geometry->chart;
    CwRect heading = cw_rect_take_top(&bounds, cw_canvas_line_height(canvas) + 2);
    guint count = cw_strips_fit(chart, canvas, bounds, MIN(drift->len, CW_DRIFTS_SHOWN));
    double names = 0, right = bounds.x + bounds.width - GAP;
    for (guint i = 0; i < count; i++)
        names = fmax(names, cw_strip_text(canvas, cw_strip(chart, i), bounds.x, each[i].column,
                                          (CwTextStyle){.max_width = 0.3 * bounds.width})
                                .width);
    chart->x =
        (CwAxis){0, fmax(each[0].psi, 1.2 * CW_DRIFT_LIMIT), .start = bounds.x + names + 2 * GAP,
                 .end = right - 4 * canvas->theme.font_size};
    for (guint i = 0; i < count; i++) {
        cw_strip_bar(chart, canvas, cw_strip(chart, i), 0, each[i].psi,
                     each[i].warns ? cw_theme_series(&canvas->theme, 1) : canvas->theme.guide);
        cw_strip_text(canvas, cw_strip(chart, i), right,
                      cw_format_fixed(each[i].psi, DECIMALS).text,
                      (CwTextStyle){{1}, .bold = each[i].warns});
    }
    draw_limit(chart, canvas, heading);
}

static void clear(CwFigure *figure)
{
    g_array_unref(((Figure *)figure)->drift);
}

CwFigure *cw_drift_figure_new(const CwPrediction *prediction)
{
    static const CwFigureClass kind = {draw, NULL, clear};
    if (prediction->n_rows < CW_ROWS_FOR_DRIFT)
        return NULL;
    Figure *self = cw_figure_alloc(&kind, sizeof *self, _("Drift"));
    self->drift = g_array_ref(prediction->drift);
    self->figure.subtitle = cw_drift_sentence(self->drift, prediction->n_rows);
    GString *text = g_string_new(self->figure.subtitle);
    for (guint i = 0; i < MIN(self->drift->len, CW_DRIFTS_SHOWN); i++) {
        const CwDrift *drift = &g_array_index(self->drift, CwDrift, i);
        g_string_append_printf(text, "\n%s: %s", drift->column,
                               cw_format_fixed(drift->psi, DECIMALS).text);
    }
    self->figure.description = g_string_free(text, FALSE);
    return &self->figure;
}
