/* A figure and how it is to be saved, drawn off the main thread. */
#pragma once

#include "model/session/export.h"
#include "plot/export.h"

/* The format follows from the export's path, and without one from the options. */
CwExport *cw_picture_export_new(const CwFigure *figure, const CwImageOptions *options);

/* Its result is a cairo image of the whole picture, at most `pixels` across and down. */
extern const CwSlotKind cw_preview_kind;
void cw_preview_request(CwSlot *slot, const CwFigure *figure, const CwImageOptions *options,
                        double pixels);
