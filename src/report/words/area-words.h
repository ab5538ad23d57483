/* An area of the scatter in words. Plain, translated text. */
#pragma once

#include "engine/projection/areas/areas.h"
#include "engine/table/dataset.h"

/* "Month-to-month, Fiber optic, tenure < 12", or the same with a line for each; empty if nothing
 * sets it apart. */
char *cw_area_name(const CwArea *area, const CwDataset *dataset, gboolean in_lines);
/* "52% “yes”, 288 rows" */
char *cw_area_counts(const CwArea *area, const CwDataset *dataset);
/* Both, in sentences, for rows that the user chose. */
char *cw_area_sentences(const CwArea *area, const CwDataset *dataset);
