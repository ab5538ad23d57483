/* Stacked bars as plain data. A bar may float, so they also serve for ranges and waterfalls. */
#pragma once

#include "plot/figure.h"

#define CW_MOST_STACKED 4

typedef struct {
    double from, to;
    CwColor color;
    CwText label; /* its length, as it is to be read within it; or empty */
} CwBar;

/* Bars that stand end to end. */
typedef struct {
    char *name, *caption; /* before them and after them; either may be NULL */
    guint count;
    CwBar bars[CW_MOST_STACKED];
} CwStack;

typedef struct {
    GArray *stacks; /* of CwStack, from the top or the left */
    gboolean upright;
    char *series[CW_MOST_STACKED]; /* what each stack's first bar stands for, and so on; or NULL */
} CwBars;

CwBars *cw_bars_new(void);
void cw_bars_free(CwBars *self);
/* The stack is valid until the next is added. */
CwStack *cw_bars_add(CwBars *self, const char *name, const char *caption);
/* `label` may be NULL. */
void cw_stack_add(CwStack *self, double from, double to, CwColor color, const char *label);

static inline CwStack *cw_bars_stack(const CwBars *self, guint index)
{
    return &g_array_index(self->stacks, CwStack, index);
}

/* How far a stack reaches down and up, 0 included. */
CwXY cw_stack_reach(const CwStack *self);
/* Black or white, whichever reads better on the bar. */
CwColor cw_bar_ink(const CwBar *self);

/* Takes `bars`. Its stacks share the bounds evenly, so that a column can be set beside them. */
CwFigure *cw_bars_figure_new(CwBars *bars, const char *title);
