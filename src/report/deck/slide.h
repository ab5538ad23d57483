/* A slide as a list of placed items. The screen, the PDF and the PPTX all show this one layout. */
#pragma once

#include "plot/figure.h"

/* In points: PowerPoint's own widescreen page. */
#define CW_SLIDE_WIDTH 960
#define CW_SLIDE_HEIGHT 540

/* In font sizes. They are fixed, so that text takes the same room in every font and script. */
#define CW_LEADING 1.22
#define CW_PARAGRAPH_GAP 0.6
#define CW_BULLET_INDENT 1.1

/* What a text is to the slide. A slide has at most one of each but the first. */
typedef enum {
    CW_TEXT_PLAIN,
    CW_TEXT_TITLE,
    CW_TEXT_SUBTITLE,
    CW_TEXT_BODY,
    CW_TEXT_FOOTER,
    CW_TEXT_NUMBER,
} CwTextRole;

typedef enum { CW_AT_TOP, CW_AT_MIDDLE, CW_AT_BOTTOM } CwTextAnchor;

typedef struct {
    double size; /* in points */
    guint32 rgb;
    gboolean bold, bulleted;
    gboolean right; /* lines end at the right edge */
    CwTextAnchor anchor;
    CwTextRole role;
} CwType;

typedef enum { CW_ITEM_TEXT, CW_ITEM_BOX, CW_ITEM_FIGURE } CwItemKind;

typedef struct {
    CwItemKind kind;
    CwRect box;

    GStrv paragraphs; /* free of control characters */
    CwType type;      /* with the size at which they fit */
    double height;    /* that they take */

    guint32 fill;
    double radius;

    CwFigure *figure;
    double zoom; /* points per unit of the figure */
    gboolean picks_threshold;
    gboolean slow; /* to draw, so not for the main thread */
} CwItem;

typedef struct {
    guint32 background;
    gboolean is_cover;
    gboolean draft; /* its slow figures are not drawn */
    GArray *items;  /* of CwItem, from the bottom up */
    CwCanvas *ruler;
} CwSlide;

CwSlide *cw_slide_new(void);
void cw_slide_free(CwSlide *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwSlide, cw_slide_free)

static inline const CwItem *cw_slide_item(const CwSlide *self, guint index)
{
    return &g_array_index(self->items, CwItem, index);
}

/* Text shrinks to fit its box, and only at the smallest size is cut short. Both return the height
 * that it takes. `paragraphs` ends with NULL. */
double cw_slide_add_paragraphs(CwSlide *self, CwRect box, CwType type, char *const *paragraphs);
double cw_slide_add_text(CwSlide *self, CwRect box, CwType type, const char *text);
void cw_slide_add_box(CwSlide *self, CwRect box, double radius, guint32 fill);
/* Takes `figure`. The item is valid until the next is added. */
CwItem *cw_slide_add_figure(CwSlide *self, CwRect box, double zoom, CwFigure *figure);

/* The text in this role, or NULL. */
const char *cw_slide_find_text(const CwSlide *self, CwTextRole role);
/* All that it says, figures' descriptions included, a paragraph to a line. */
char *cw_slide_read(const CwSlide *self);

/* `cr` is in points, with `resolution` pixels to each. `geometries`, if not NULL, has room for one
 * per item, and receives those of the figures. */
void cw_slide_draw(const CwSlide *self, cairo_t *cr, double resolution, gboolean vector,
                   CwGeometry *geometries);
/* The same as an image of this many units, with `scale` pixels to each. */
cairo_surface_t *cw_slide_render(const CwSlide *self, CwRect size, int scale,
                                 CwGeometry *geometries);
gboolean cw_slide_is_slow(const CwSlide *self);
/* One of its figures, with the corner of its box at the origin. */
void cw_slide_draw_figure(const CwSlide *self, const CwItem *item, cairo_t *cr, double resolution,
                          gboolean vector, CwGeometry *geometry);

/* A copy on one line, as valid UTF-8 with nothing that XML forbids. */
char *cw_slide_clean_text(const char *text);
