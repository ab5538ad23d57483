/* The main crowds of input rows in a picture, each with what sets it apart. */
#pragma once

#include "engine/projection/areas/traits.h"
#include "engine/projection/extent.h"

#define CW_MOST_AREAS 6
#define CW_AREA_GRID 64 /* points each way */

typedef struct {
    CwTraits traits;
    gsize n_rows;
    guint label;  /* the class to speak of: of all but class 0, the one most at home here */
    double share; /* that class's, of its rows */
    double at[2]; /* where it is densest */
} CwArea;

/* A plain value. */
typedef struct {
    guint count;
    CwArea each[CW_MOST_AREAS];                   /* the most telling first */
    guint8 crowding[CW_AREA_GRID * CW_AREA_GRID]; /* over the extent, so that labels find room */
} CwAreas;

/* An area is the slopes of one peak in the rows' density, with those of any other peaks that answer
 * to the same description. Only those are kept that a description fits well. */
void cw_areas_find(CwAreas *self, const CwFrame *input, const double (*points)[2],
                   const CwExtent *extent);
/* The same for any rows, as an ascending array of guint32. Ids beyond the input are passed over. */
CwArea cw_area_of_rows(const CwFrame *input, const GArray *rows);
