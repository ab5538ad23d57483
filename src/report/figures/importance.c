/* The columns that a model leans on most. */
#include "report/figures/decision-drawing.h"

#include "engine/base/i18n.h"
#include <math.h>

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const GArray *columns = ((const CwDecisionFigure *)figure)->decision->scores->importance;
    const CwTheme *theme = &canvas->theme;
    double line = cw_canvas_line_height(canvas);
    guint shown = MIN(columns->len, (guint)fmax(bounds.height / (line + 3), 1));
    double pitch = fmin(bounds.height / shown, 2.2 * line), names_width = 0;
    CwTextStyle name_style = {{1, 0.5}, .max_width = bounds.width * 0.45};
    for (guint i = 0; i < shown; i++)
        names_width =
            fmax(names_width,
                 cw_canvas_measure(canvas, g_array_index(columns, CwImportance, i).name, name_style)
                     .width);

    double start = bounds.x + names_width + 8;
    double room = bounds.x + bounds.width - start - 4 * theme->font_size;
    double largest = fmax(g_array_index(columns, CwImportance, 0).share, 1e-9);
    for (guint i = 0; i < shown; i++) {
        const CwImportance *column = &g_array_index(columns, CwImportance, i);
        double middle = round(bounds.y + (i + 0.5) * pitch), thickness = round(pitch * 0.3) * 2;
        double length = fmax(room * column->share / largest, 1);
        cw_canvas_text(canvas, (CwXY){start - 8, middle}, column->name, name_style);
        cw_canvas_fill_rect(canvas,
                            (CwRect){round(start), middle - thickness / 2, length, thickness}, 2,
                            theme->accent);
        cw_canvas_text(canvas, (CwXY){start + length + 6, middle},
                       cw_format_percent_aligned(column->share).text,
                       (CwTextStyle){{0, 0.5}, theme->muted});
    }
}

static void describe(CwDecisionFigure *self)
{
    const CwImportance *first = &g_array_index(self->decision->scores->importance, CwImportance, 0);
    self->figure.subtitle = g_strdup(_("Share of the effect on the scores"));
    self->figure.description = g_strdup_printf(
        _("How far the scores move when one column at a time is shuffled, as a share of the total. The model leans most on “%s”, with %s."),
        first->name, cw_format_percent(first->share).text);
}

const CwDecisionFigureClass cw_importance_figure = {{draw, NULL, cw_decision_figure_clear},
                                                    describe};
