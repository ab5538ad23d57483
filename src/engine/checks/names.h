/* What a column's name says of it, in English and Chinese and in any style: CustomerID, cust_no,
 * CUSTNO, 客戶編號. */
#pragma once

#include <glib.h>

/* From the weakest claim to the strongest. */
typedef enum {
    CW_NAME_PLAIN,
    CW_NAME_NUMBER,  /* the number or ID of something: store_id, serial_no */
    CW_NAME_RECORD,  /* of something that may have several rows, or be a count: order_number */
    CW_NAME_SUBJECT, /* of a patient, a customer or a machine */
} CwNameKind;

CwNameKind cw_name_kind(const char *name);

/* What pandas, R and spreadsheets call the column of row numbers that they write. */
gboolean cw_name_is_index(const char *name);

/* Whether it is called like a model's predicted class. */
gboolean cw_name_is_prediction(const char *name);

/* Whether it is called like an amount of money, and like a decision that somebody made. */
gboolean cw_name_is_amount(const char *name);
gboolean cw_name_is_decision(const char *name);

/* Whether it is called like a trait by which people must not be treated worse. */
gboolean cw_name_is_sensitive(const char *name);
