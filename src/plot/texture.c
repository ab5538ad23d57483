#include "plot/texture.h"

#include <math.h>

#define HATCH_PITCH 5.0

enum { RISING = 1, FALLING = 2, LEVEL = 4, UPRIGHT = 8 };

static const struct {
    int n_dashes, corners;
    double dashes[6];
    double turn; /* of the first corner */
    guint hatching;
} textures[CW_N_TEXTURES] = {
    [1] = {2, 0, {4, 2.5}},
    [2] = {0, 3, {0}, 0.75},
    [3] = {2, 4, {8, 3.5}, 0.125, RISING},
    [4] = {4, 3, {7, 2.5, 2, 2.5}, 0.25, FALLING},
    [5] = {2, 4, {2, 2}, 0, RISING | FALLING},
    [6] = {6, 3, {6, 2, 1.5, 2, 1.5, 2}, 0, LEVEL},
    [7] = {2, 3, {13, 3}, 0.5, UPRIGHT},
    [8] = {4, 5, {3.5, 2, 3.5, 6}, 0.75, LEVEL | UPRIGHT},
};

void cw_texture_set_dashes(guint texture, cairo_t *cr)
{
    cairo_set_dash(cr, textures[texture].dashes, textures[texture].n_dashes, 0);
}

gboolean cw_texture_trace_dot(guint texture, cairo_t *cr, CwXY at, double radius)
{
    int corners = textures[texture].corners;
    for (int i = 0; i < corners; i++) {
        double angle = 2 * G_PI * (textures[texture].turn + (double)i / corners);
        cairo_line_to(cr, at.x + radius * cos(angle), at.y + radius * sin(angle));
    }
    cairo_close_path(cr);
    return corners > 0;
}

/* On a lattice of the page, so that the lines of neighbouring bars meet. */
static void trace_lines(cairo_t *cr, CwRect box, guint direction)
{
    double slant = direction == RISING ? -box.height : (direction == FALLING ? box.height : 0);
    double pitch = slant != 0 ? HATCH_PITCH * G_SQRT2 : HATCH_PITCH;
    if (direction == LEVEL) {
        for (long i = lround(box.y / pitch); i * pitch < box.y + box.height; i++) {
            cairo_move_to(cr, box.x, i * pitch);
            cairo_rel_line_to(cr, box.width, 0);
        }
        return;
    }
    double shift = slant / box.height * box.y, left = box.x - fabs(slant) - shift;
    for (long i = lround(left / pitch); i * pitch < left + box.width + 2 * fabs(slant); i++) {
        cairo_move_to(cr, i * pitch + shift, box.y);
        cairo_rel_line_to(cr, slant, box.height);
    }
}

void cw_texture_hatch(guint texture, cairo_t *cr)
{
    if (!textures[texture].hatching)
        return;
    cairo_path_t *path = cairo_copy_path(cr);
    cairo_save(cr);
    cairo_clip(cr);
    CwXY low, high;
    cairo_clip_extents(cr, &low.x, &low.y, &high.x, &high.y);
    for (guint direction = RISING; direction <= UPRIGHT && high.y > low.y; direction *= 2)
        if (textures[texture].hatching & direction)
            trace_lines(cr, (CwRect){low.x, low.y, high.x - low.x, high.y - low.y}, direction);
    cairo_set_line_width(cr, 1.1);
    cairo_set_dash(cr, NULL, 0, 0);
    cairo_stroke(cr);
    cairo_restore(cr);
    cairo_append_path(cr, path);
    cairo_path_destroy(path);
}
