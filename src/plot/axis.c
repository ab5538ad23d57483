#include "plot/axis.h"

#include <math.h>

static double stretch(const CwAxis *self, double value)
{
    if (self->scale == CW_AXIS_LINEAR)
        return value;
    if (value <= 0)
        value = self->min;
    if (self->scale == CW_AXIS_LOG)
        return log(value);
    if (value >= 1)
        value = self->max;
    return log(value / (1 - value));
}

double cw_axis_position(const CwAxis *self, double value)
{
    double low = stretch(self, self->min), span = stretch(self, self->max) - low;
    double share = span > 0 ? (stretch(self, value) - low) / span : 0.5;
    /* Cairo's fixed-point coordinates wrap round beyond a few million units. */
    return self->start + CLAMP(share, -1000, 1000) * (self->end - self->start);
}

double cw_axis_value(const CwAxis *self, double position)
{
    double share = (position - self->start) / (self->end - self->start);
    double low = stretch(self, self->min);
    double value = low + share * (stretch(self, self->max) - low);
    if (self->scale == CW_AXIS_LINEAR)
        return value;
    return self->scale == CW_AXIS_LOG ? exp(value) : 1 / (1 + exp(-value));
}

/* The 1, 2 or 5 times a power of ten that is nearest to `rough`. */
static double round_step(double rough)
{
    double power = pow(10, floor(log10(rough))), lead = rough / power;
    return power * (lead < 1.5 ? 1 : lead < 3.3 ? 2 : lead < 7.1 ? 5 : 10);
}

void cw_axis_round_out(CwAxis *self)
{
    if (!(self->max > self->min))
        self->max = self->min + 1;
    double step = round_step((self->max - self->min) / 6);
    self->min = floor(self->min / step + 1e-9) * step;
    self->max = ceil(self->max / step - 1e-9) * step;
}

static CwTick number_tick(const CwAxis *self, double value, double step)
{
    double unit = self->percent ? 100 : 1;
    CwTick tick = {value};
    tick.number = step > 1e-9
                      ? cw_format_fixed(value * unit, (int)-floor(log10(step * unit) + 1e-9))
                      : cw_format_number(value * unit, 9);
    if (self->percent)
        g_strlcat(tick.number.text, "%", sizeof tick.number.text);
    return tick;
}

static guint linear_ticks(const CwAxis *self, double wanted, CwTick *ticks)
{
    double step = round_step((self->max - self->min) / wanted);
    double first = ceil(self->min / step - 1e-9);
    guint count = 0;
    for (; count < CW_MAX_TICKS && (first + count) * step <= self->max + step * 1e-9; count++)
        ticks[count] = number_tick(self, (first + count) * step, step);
    return count;
}

static guint name_ticks(const CwAxis *self, double wanted, CwTick *ticks)
{
    double first = ceil(fmax(self->min, 0)), last = floor(fmin(self->max, self->n_names - 1.0));
    if (first > last)
        return 0;
    guint stride = (guint)ceil((last - first + 1) / fmin(2.5 * wanted, CW_MAX_TICKS)), count = 0;
    for (guint index = (guint)first; index <= (guint)last; index += stride)
        ticks[count++] = (CwTick){index, .name = self->names[index]};
    return count;
}

static void add_if_shown(const CwAxis *self, double value, CwTick *ticks, guint *count)
{
    if (*count < CW_MAX_TICKS && value >= self->min * (1 - 1e-12) &&
        value <= self->max * (1 + 1e-12))
        ticks[(*count)++] = number_tick(self, value, 0);
}

static guint decade_ticks(const CwAxis *self, double wanted, CwTick *ticks)
{
    double decades = (stretch(self, self->max) - stretch(self, self->min)) / G_LN10;
    int stride = MAX((int)lround(decades / wanted), 1);
    gboolean logit = self->scale == CW_AXIS_LOGIT;
    gboolean roomy = decades * 3 <= wanted || (!logit && decades < 2);
    guint count = 0;
    for (int power = -15; power <= (logit ? -1 : 18); power++) {
        if ((power + logit) % stride != 0)
            continue;
        add_if_shown(self, pow(10, power), ticks, &count);
        if (roomy && !(logit && power == -1))
            add_if_shown(self, 3 * pow(10, power), ticks, &count);
    }
    if (logit && stride == 1)
        add_if_shown(self, 0.5, ticks, &count);
    for (int power = -1; logit && power >= -8; power -= stride)
        add_if_shown(self, 1 - pow(10, power), ticks, &count);
    return count >= 2 ? count : linear_ticks(self, 3, ticks);
}

guint cw_axis_ticks(const CwAxis *self, double wanted, CwTick *ticks)
{
    if (self->no_ticks || !(self->max > self->min) || !isfinite(self->max - self->min))
        return 0;
    wanted = CLAMP(wanted, 2, 14);
    if (self->names)
        return name_ticks(self, wanted, ticks);
    return self->scale == CW_AXIS_LINEAR ? linear_ticks(self, wanted, ticks)
                                         : decade_ticks(self, wanted, ticks);
}
