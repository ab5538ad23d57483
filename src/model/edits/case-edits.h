/* Edits to the business case that take more than one setting, and the columns to offer for it. */
#pragma once

#include "model/lists/option.h"
#include "model/session/session.h"

typedef enum {
    CW_OFFER_AMOUNTS,
    CW_OFFER_DATES,
    CW_OFFER_ORDERS,
    CW_OFFER_RULES,
    CW_OFFER_NAMES
} CwOffer;

/* Adds the columns that could serve, the likely ones first. */
void cw_options_add_columns(GPtrArray *options, const CwDataset *dataset, CwOffer offer);

/* Sets a setting that may turn the threshold from a score into money, or back. A number that was
 * given for the one then gives way to the default rule. */
gboolean cw_session_set_ranking(CwSession *session, const char *name, const char *text,
                                GError **error);
/* FALSE, and no edit, for a column that holds more than yes and no: that needs a condition too. */
gboolean cw_session_choose_baseline(CwSession *session, const char *choice);
/* With nothing to measure time by, these two take the table's dates, or else take the table to
 * cover one such period. */
void cw_session_set_period(CwSession *session, CwPeriod per);
gboolean cw_session_set_capacity(CwSession *session, const char *flags, CwPeriod per,
                                 GError **error);
/* For drags: the capacity's number, in the unit that it has. */
void cw_session_move_capacity(CwSession *session, double flags);
gboolean cw_session_set_noun(CwSession *session, CwNoun noun, const char *word, GError **error);
/* Leaves the two flat costs. */
void cw_session_clear_case(CwSession *session);
