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

CwColor cw_color_plain(CwColor color)
{
    color.texture = 0;
    return color;
}

CwColor cw_color_mix(CwColor from, CwColor to, double share)
{
    return (CwColor){from.red + share * (to.red - from.red),
                     from.green + share * (to.green - from.green),
                     from.blue + share * (to.blue - from.blue),
                     from.alpha + share * (to.alpha - from.alpha), MAX(from.texture, to.texture)};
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

CwTheme cw_theme_without_hues(CwTheme theme)
{
    CwColor *const colors[] = {&theme.ink, &theme.muted, &theme.guide, &theme.grid};
    for (guint i = 0; i < G_N_ELEMENTS(colors); i++)
        colors[i]->blue = colors[i]->red;
    theme.accent = theme.ink;
    theme.gain = cw_color_mix(theme.background, theme.ink, 0.85);
    theme.greyscale = TRUE;
    return theme;
}

/* The first two, which are the common and the rare class, lie furthest apart. */
static CwColor grey_series(const CwTheme *self, guint index)
{
    static const double depths[] = {0.45, 0.95, 0.72, 0.58, 0.82, 0.66, 0.52};
    CwColor color = cw_color_mix(self->background, self->ink, depths[index % G_N_ELEMENTS(depths)]);
    color.texture = 1 + index % (CW_N_TEXTURES - 1);
    return color;
}

CwColor cw_theme_rival(const CwTheme *self, guint hue, guint place, guint namesakes)
{
    /* None is the vermilion of the rare class. */
    static const guint32 on_light[CW_N_RIVAL_HUES] = {0x1c71d8, 0xc88800, 0x00896a, 0xc2408f,
                                                      0x5b3fa8, 0x2aa5c9, 0x8a5a2b, 0x7d9a12,
                                                      0xb0203c, 0x3f5668, 0xa678e0};
    static const guint32 on_dark[CW_N_RIVAL_HUES] = {0x62a0ea, 0xf0c040, 0x2cc296, 0xee86c3,
                                                     0x9a86f0, 0x7fdcf2, 0xcda070, 0xb9d24f,
                                                     0xf2697d, 0xa9bccb, 0xdcc0ff};
    if (self->greyscale)
        return grey_series(self, 1 + place);
    CwColor color = cw_color_from_rgb((self->dark ? on_dark : on_light)[hue % CW_N_RIVAL_HUES]);
    color.texture = namesakes ? 3 + (namesakes - 1) % (CW_N_TEXTURES - 3) : 0;
    return color;
}

CwColor cw_theme_series(const CwTheme *self, guint index)
{
    if (self->greyscale)
        return grey_series(self, index);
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
