/* What the explorer's files share. */
#pragma once

#include "model/scatter/explorer-work.h"
#include "model/scatter/explorer.h"

struct _CwExplorer {
    GObject parent;
    CwSession *session;
    CwExplorerChoices choices;
    CwSlot *slots[CW_N_WORKS];
    CwScatter *scatter; /* that the choices were last fitted to */
    CwExtent zoom;      /* the study's, as the view last took or gave it */
};

gpointer cw_explorer_item(CwExplorer *self, CwWork work, guint index);
/* Takes `key`. */
void cw_explorer_ask(CwExplorer *self, CwWork work, char *key, const CwQuestion *question);

/* Takes the view from the study if an edit or an undo has changed its zoom. */
void cw_explorer_follow_zoom(CwExplorer *self);
/* Gives the view to the study once it is at rest. */
void cw_explorer_keep_zoom(CwExplorer *self);
void cw_explorer_ask_gallery(CwExplorer *self, const CwStudy *study);
