/* Tables and their rows in a few words. All of it is plain, translated text. */
#pragma once

#include "engine/projection/scatter.h"

/* "11,183 rows, 2.3% “fraud” in “label”" */
char *cw_dataset_summary(const CwDataset *dataset, const CwTerms *terms);

/* A class's label to stand by itself: "fraud", but "Class 1" rather than a bare number. */
char *cw_class_name(const char *label);
/* "Row 1,538: fraud" */
char *cw_row_heading(const CwScatter *scatter, gsize row);
/* "Input row", "Made by SMOTE", "Removed by Tomek links". */
char *cw_fate_label(const CwSample *sample, gsize row);
char *cw_made_label(const CwSample *sample, guint step);
char *cw_removed_label(const CwSample *sample, guint step, CwRemoval removal);
/* "Input", or "After SMOTE". */
char *cw_step_label(const CwSample *sample, guint step);

/* One feature of a row, to a few digits; empty if missing. */
char *cw_sample_cell_text(const CwSample *sample, gsize row, guint feature);
