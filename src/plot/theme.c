#include "plot/theme.h"

CwColor cw_color_from_rgb(guint32 rgb)
{
    return (CwColor){(rgb >> 16 & 0xff) / 255.0, (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0,
                     1};
}

CwColor cw_color_fade(CwColor color, double opacity)
{
    color.alpha *= opacity;
    return color;
}

CwColor cw_color_mix(CwColor from, CwColor to, double share)
{
    return (CwColor){
        from.red + share * (to.red - from.red), from.green + share * (to.green - from.green),
        from.blue + share * (to.blue - from.blue), from.alpha + share * (to.alpha - from.alpha)};
}

CwTheme cw_theme_new(gboolean dark, gboolean high_contrast)
{
    CwColor background = cw_color_from_rgb(dark ? 0x353535 : 0xffffff);
    CwColor ink = cw_color_from_rgb(dark ? 0xf4f4f4 : 0x242428);
    return (CwTheme){
        .dark = dark,
        .background = background,
        .ink = ink,
        .muted = cw_color_mix(background, ink, high_contrast ? 0.95 : 0.7),
        .guide = cw_color_mix(background, ink, high_contrast ? 0.7 : 0.42),
        .grid = cw_color_mix(background, ink, high_contrast ? 0.25 : 0.075),
        .gain = cw_color_from_rgb(dark ? 0x57d39a : 0x1b7f52),
        .accent = cw_color_from_rgb(dark ? 0x78aeed : 0x1c71d8),
        .font = g_intern_static_string("Cantarell,Sans"),
        .font_size = 12,
    };
}

CwColor cw_theme_series(const CwTheme *self, guint index)
{
    static const guint32 on_light[] = {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7,
                                       0xe69f00, 0x56b4e9, 0x6a4c9c, 0x8c8c1e};
    /* Lifted, so that small marks keep their contrast. */
    static const guint32 on_dark[] = {0x3d9bdc, 0xf5822a, 0x2cc296, 0xe096c2,
                                      0xf0c040, 0x9fdcf7, 0xa98be0, 0xb9c24f};
    guint count = G_N_ELEMENTS(on_light), round = index / count;
    CwColor color = cw_color_from_rgb((self->dark ? on_dark : on_light)[index % count]);
    if (round % 3 == 0)
        return color;
    return cw_color_mix(color, round % 3 == 1 ? self->ink : self->background, 0.45);
}
