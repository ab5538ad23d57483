/* What the two kinds of chart share while they are written. */
#pragma once

#include "report/deck/pptx/drawing.h"

/* A column of the chart's workbook, under its name. */
typedef struct {
    char *name;
    GArray *numbers;  /* of double, NAN for an empty cell; or NULL */
    GPtrArray *texts; /* in their place */
} CwChartColumn;

typedef struct {
    GString *xml;
    const CwTrace *trace;
    const CwTheme *theme;
    double zoom;
    GArray *columns; /* of CwChartColumn */
} CwChartWriter;

/* Adds an empty column, and returns its index. */
guint cw_chart_add_column(CwChartWriter *self, const char *name, gboolean of_texts);

static inline CwChartColumn *cw_chart_column(const CwChartWriter *self, guint index)
{
    return &g_array_index(self->columns, CwChartColumn, index);
}

/* Opens a c:ser that is named after a column. */
void cw_chart_begin_series(const CwChartWriter *self, guint index, guint column);
/* A column's cells within `element`, such as c:val. */
void cw_chart_refer(const CwChartWriter *self, const char *element, guint column);
/* A c:txPr in the figure's size. Bold text is a value, and stays on one line. */
void cw_chart_text_style(const CwChartWriter *self, gboolean bold, CwColor color);
/* The c:valAx for the chart's x or y; `id` is 1 or 2, and the other axis has the other. */
void cw_chart_value_axis(const CwChartWriter *self, const CwAxis *axis, guint id, gboolean upright);

/* The chart within the plot area, and its axes. */
void cw_chart_write_bars(CwChartWriter *self);
