/* A slide as a list of placed items. The screen, the PDF and the PPTX all show this one layout. */
#pragma once

#include "engine/base/wording.h"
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
    gboolean tight; /* no gap between its paragraphs */
    CwTextAnchor anchor;
    CwTextRole role;
} CwType;

static inline double cw_type_gap(const CwType *type)
{
    return type->tight ? 0 : CW_PARAGRAPH_GAP * type->size;
}

/* A cell is text with a fill and a rule beneath. A slide's cells follow one another, row by row,
 * and make one table. */
typedef enum { CW_ITEM_TEXT, CW_ITEM_BOX, CW_ITEM_FIGURE, CW_ITEM_CELL } CwItemKind;

#define CW_CELL_PADDING 12
#define CW_RGB_RULE 0xd9dee6

typedef struct {
    CwItemKind kind;
    CwRect box;

    GStrv paragraphs;     /* free of control characters */
    CwType type;          /* with the size at which they fit */
    double width, height; /* that they take */
    gboolean snug;        /* its box is only as wide as its one line */
    gboolean cut;         /* they did not fit even so */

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
    gboolean draft;    /* its slow figures are not drawn */
    GArray *items;     /* of CwItem, from the bottom up */
    char *notes;       /* for the speaker, a paragraph to a line */
    CwWording wording; /* that it was made in, and its figures are drawn in */
    CwCanvas *ruler;
} CwSlide;

CwSlide *cw_slide_new(void);
void cw_slide_free(CwSlide *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwSlide, cw_slide_free)

static inline const CwItem *cw_slide_item(const CwSlide *self, guint index)
{
    return &g_array_index(self->items, CwItem, index);
}

/* An item that these return is valid until the next is added. Text shrinks to fit its box, and only
 * at the smallest size is cut short. `paragraphs` ends with NULL; without any, nothing is added. */
CwItem *cw_slide_add_paragraphs(CwSlide *self, CwRect box, CwType type, char *const *paragraphs);
CwItem *cw_slide_add_text(CwSlide *self, CwRect box, CwType type, const char *text);
/* One line, in a box no wider than another font needs, so that something can follow it. */
CwItem *cw_slide_add_snug_text(CwSlide *self, CwRect box, CwType type, const char *text);
void cw_slide_add_cell(CwSlide *self, CwRect box, CwType type, guint32 fill, const char *text);
void cw_slide_add_box(CwSlide *self, CwRect box, double radius, guint32 fill);
/* Takes `figure`. */
CwItem *cw_slide_add_figure(CwSlide *self, CwRect box, double zoom, CwFigure *figure);

/* The text in this role, or NULL. */
const char *cw_slide_find_text(const CwSlide *self, CwTextRole role);
/* All that it says, figures' descriptions included, a paragraph to a line. */
char *cw_slide_read(const CwSlide *self);

/* For drawing: a canvas that sets text as the layout measures it, and a paragraph broken into an
 * item's lines there. */
CwCanvas *cw_slide_canvas_new(cairo_t *cr);
PangoLayout *cw_item_wrap(const CwItem *item, CwCanvas *canvas, const char *text);
/* The part of its box that its lines may take. */
CwRect cw_item_text_box(const CwItem *item);

/* A copy on one line, as valid UTF-8 with nothing that XML forbids. */
char *cw_slide_clean_text(const char *text);
