/* What the business case needs to know of some rows: their stakes, their dates, and what today's
 * rule does with them. */
#pragma once

#include "engine/metrics/ranking.h"
#include "engine/metrics/terms.h"
#include "engine/table/dataset.h"

typedef enum {
    CW_LEDGER_STAKES = 1 << 0,
    CW_LEDGER_DATES = 1 << 1,
    CW_LEDGER_TODAY = 1 << 2,
} CwLedgerParts;

/* Rows of the dataset's own table, or of another with columns of the same names. */
typedef struct {
    const CwDataset *dataset;
    const CwTable *table;
    const guint32 *table_rows;
    gsize n_rows;
} CwLedgerRows;

/* An array is NULL if it was not asked for, or the study has no such column. */
typedef struct {
    gsize n_rows;
    double *stakes[2]; /* if the row is of that class */
    double *dates;     /* NAN where missing */
    guint8 *today;
} CwLedger;

gboolean cw_ledger_init(CwLedger *self, const CwLedgerRows *rows, const CwTerms *terms,
                        CwLedgerParts parts, GPtrArray *warnings, GError **error);
void cw_ledger_clear(CwLedger *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwLedger, cw_ledger_clear)

static inline double cw_ledger_stake(const CwLedger *self, guint class, gsize row)
{
    return self->stakes[class] ? self->stakes[class][row] : 1;
}

/* The expected gain from flagging a row that is positive with this chance. */
static inline double cw_ledger_value(const CwLedger *self, const CwTerms *terms, gsize row,
                                     double chance)
{
    return chance * cw_terms_catch_gain(terms, cw_ledger_stake(self, 1, row)) -
           (1 - chance) * cw_terms_alarm_loss(terms, cw_ledger_stake(self, 0, row));
}

/* From the first day to the last, both counted; NAN without dates. */
double cw_ledger_days(const CwLedger *self);

/* How many rows each of these stands for in its own day, at the terms' volume. */
double cw_ledger_crowding(const CwLedger *self, const CwTerms *terms);

/* Marks the places in a ranking of these rows that lie beyond the terms' capacity. A row of each
 * class takes up `room[class]` of it; with a NULL `room`, every row counts as one. */
gboolean cw_ledger_bar(const CwLedger *self, const CwTerms *terms, const CwRanking *ranking,
                       const double *room, guint8 *barred, GError **error);
