/* Saving things as files, or copying them, from anywhere in the window. The work runs in the
 * background, and its end is told in a toast or an error. */
#pragma once

#include "model/session/export.h"
#include "plot/export.h"
#include "view/shell/dialogs.h"

extern const CwFileKind cw_exported_tables[];

/* "TABLE-predictions.csv" for the ending "predictions.csv", and "TABLE.pdf" for ".pdf". */
char *cw_export_suggest_name(CwSession *session, const char *ending);
/* The same after another table than the study's. */
char *cw_export_name_after(const char *table, const char *ending);
/* Takes `export`. */
void cw_export_to_path(gpointer widget, const char *path, CwExport *export);
/* Asks where to save, suggesting that name. Takes `export`. */
void cw_export_to_file(gpointer widget, const char *title, const char *ending,
                       const CwFileKind *kinds, CwExport *export);
/* The same with a whole name. */
void cw_export_to_name(gpointer widget, const char *title, const char *name,
                       const CwFileKind *kinds, CwExport *export);

void cw_export_figure(gpointer widget, const CwFigure *figure, const CwImageOptions *options);
void cw_copy_figure(gpointer widget, const CwFigure *figure, const CwImageOptions *options);
