/* Many marks on an image. Cairo needs seconds for a million dots; blending a mark that was drawn
 * once, at a few sub-pixel offsets, needs a small part of that. */
#pragma once

#include "plot/canvas.h"

typedef struct CwStamp CwStamp;

/* Stamps `mark` on an ARGB32 image that has `resolution` pixels per unit. */
CwStamp *cw_stamp_new(cairo_surface_t *image, double resolution, const CwTheme *theme, CwMark mark);
/* The image is ready for cairo again once its stamp is freed. */
void cw_stamp_free(CwStamp *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwStamp, cw_stamp_free)

/* `centre` is in units from the image's corner, and may lie outside it. */
void cw_stamp_press(CwStamp *self, CwXY centre);
