/* Brings another table, such as a test set or rows to score, under a reading plan's schema. */
#pragma once

#include "engine/table/reading-plan.h"

typedef struct CwMatch CwMatch;

/* Matches and checks the rows as cw_dataset_match() does, but makes no frame yet. The checks see
 * all the rows, so neither they nor the values depend on the batches that are taken. */
CwMatch *cw_match_new(const CwReadingPlan *plan, const CwTable *other, const GArray *rows,
                      gboolean labelled, GPtrArray *warnings, GError **error);
void cw_match_free(CwMatch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwMatch, cw_match_free)

/* Of guint32: the rows of the other table that were kept. */
const GArray *cw_match_rows(const CwMatch *self);
/* A frame of the kept rows [begin, end). Several threads may call it. */
CwFrame *cw_match_frame(const CwMatch *self, gsize begin, gsize end, GError **error);
/* The same for any of the kept rows, by their places among those. */
CwFrame *cw_match_select(const CwMatch *self, const guint32 *places, gsize count, GError **error);
