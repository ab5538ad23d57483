#include "report/scatter/marks.h"

double cw_crowding(gsize count)
{
    return CLAMP((log10((double)count) - 2.4) / 2.8, 0, 1);
}

static CwColor outcome_color(const CwLayer *layer, const CwTheme *theme, guint n_classes)
{
    if (layer->kind == CW_LAYER_RIGHT)
        return cw_theme_series(theme, n_classes == 2 ? layer->label : 0);
    if (n_classes > 2)
        return cw_theme_series(theme, 1);
    return layer->label ? theme->ink : cw_theme_series(theme, 4);
}

CwMarkShape cw_removal_shape(CwRemoval removal)
{
    static const CwMarkShape shapes[] = {
        [CW_REMOVED_TOMEK] = CW_MARK_CROSS,    [CW_REMOVED_NEARMISS] = CW_MARK_TRIPOD,
        [CW_REMOVED_RANDOM] = CW_MARK_SLASH,   [CW_REMOVED_ENN] = CW_MARK_FORK,
        [CW_REMOVED_REDUNDANT] = CW_MARK_DASH, [CW_REMOVED_BORDERLINE] = CW_MARK_PLUS,
        [CW_REMOVED_NOISE] = CW_MARK_STAR,
    };
    return shapes[removal];
}

CwMark cw_layer_mark(const CwLayer *layer, const CwTheme *theme, guint n_classes)
{
    double crowd = cw_crowding(layer->rows->len), size = theme->font_size / 12;
    CwColor color = layer->kind >= CW_LAYER_RIGHT ? outcome_color(layer, theme, n_classes)
                                                  : cw_theme_series(theme, layer->label);
    if (cw_layer_is_backdrop(layer))
        return (CwMark){cw_removal_shape(layer->removal),
                        cw_color_fade(cw_color_mix(color, theme->guide, 0.75),
                                      (theme->dark ? 0.85 : 0.75) - 0.6 * sqrt(crowd)),
                        (2.3 - 0.9 * crowd) * size};
    if (layer->kind == CW_LAYER_REMOVED)
        return (CwMark){cw_removal_shape(layer->removal),
                        cw_color_mix(color, theme->ink, layer->rows->len > 100 ? 0.45 : 0.65),
                        (layer->rows->len > 100 ? 2.6 : 3.3) * size, TRUE};
    if (layer->kind == CW_LAYER_MADE) {
        /* Paler than the real rows, which a solid mass of made ones would otherwise swallow. */
        CwColor pale = cw_color_mix(color, theme->background,
                                    (0.15 + 0.35 * sqrt(crowd)) * (theme->dark ? 0.6 : 1));
        return (CwMark){CW_MARK_DIAMOND, cw_color_fade(pale, 0.85 - 0.6 * crowd),
                        (3.1 - 1.3 * crowd) * size};
    }
    if ((layer->label == 0 && crowd > 0.12) || crowd > 0.35)
        return (CwMark){CW_MARK_DOT,
                        cw_color_fade(color, 0.85 - 0.65 * sqrt(crowd) *
                                                        (layer->label || theme->dark ? 0.7 : 1)),
                        (2.8 - 1.7 * sqrt(crowd)) * size};
    return (CwMark){CW_MARK_RIMMED_DOT, color, (3 - 2.4 * crowd) * size};
}

/* Solid, and paler when there are many, so that rings which overlap never add up to black. */
CwMark cw_flag_ring(gsize count, const CwTheme *theme)
{
    double crowd = sqrt(cw_crowding(3 * count + 1));
    return (CwMark){CW_MARK_THIN_RING,
                    cw_color_mix(theme->background, theme->ink, 0.85 - 0.66 * crowd),
                    (5.6 - 2.6 * crowd) * theme->font_size / 12};
}
