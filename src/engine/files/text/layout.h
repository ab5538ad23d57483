/* Finds the table in a text: its separator, its column names, and where its rows begin and end. */
#pragma once

#include "engine/files/text/sheet.h"

typedef struct {
    GPtrArray *names;    /* as the file has them: maybe empty, repeated or fewer than the columns */
    GArray *categorical; /* of gboolean: per column, whether the file declares it so; maybe empty */
    int target;          /* the column that the file declares as the class, or −1 */
    gsize header;        /* the offset of the line of names; the sheet's size if there is none */
    gsize body;          /* the offset from which the rows follow */
} CwLayout;

/* Sets the sheet's separator, width and rows, and fills in the guesses in `options`. `self` is to
 * be cleared after a failure too. */
gboolean cw_layout_find(CwLayout *self, CwSheet *sheet, CwReadOptions *options, GPtrArray *warnings,
                        CwJob *job, GError **error);
void cw_layout_clear(CwLayout *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwLayout, cw_layout_clear)

/* Weka's ARFF and KEEL's variant of it. */
gboolean cw_arff_detect(const CwSheet *sheet);
gboolean cw_arff_read_header(CwLayout *layout, CwSheet *sheet, GError **error);
