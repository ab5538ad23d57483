/* A part of the window that shows the session, and is refreshed only while it can be seen. */
#pragma once

#include "model/session/session.h"
#include "view/widgets/widgets.h"

#define CW_TYPE_PANE (cw_pane_get_type())
G_DECLARE_DERIVABLE_TYPE(CwPane, cw_pane, CW, PANE, AdwBin)

struct _CwPaneClass {
    AdwBinClass parent;
    /* Optional. Called once, when the pane is first shown: the place to make its slots. */
    void (*bind)(CwPane *self, CwSession *session);
    /* Optional. Called while shown and while a study is open, with all that has changed since last
     * time. */
    void (*refresh)(CwPane *self, CwSession *session, CwChanges changes);
};

/* Refreshes it now if it is shown, else when it next is. */
void cw_pane_refresh(gpointer pane, CwChanges changes);

/* Every widget finds the session through its window, which keeps a reference. */
void cw_view_set_session(GtkWindow *window, CwSession *session);
CwSession *cw_view_get_session(gpointer widget);
