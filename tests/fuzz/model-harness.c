/* Takes any bytes as a model's file through its card, its queries, new rows and their reasons. */
#include "fuzz/model-harness.h"

#include "engine/files/packed/unpack.h"
#include "engine/files/zip.h"
#include "engine/handover/file/model-file.h"
#include "engine/handover/predict.h"
#include "engine/handover/sql/sql.h"
#include "engine/reasons/row-reasons.h"
#include "report/handover/card.h"
#include "report/handover/review-words.h"

#include <string.h>

#define N_ROWS 12

static const char *const parts[] = {"model.json", "choices.json", "numbers.bin"};

GBytes *cw_fuzz_model_unpack(GBytes *file)
{
    g_autoptr(CwSource) source = cw_source_new("fuzz.cwmodel", file);
    g_autoptr(GArray) members = cw_zip_list(source, NULL);
    GString *joined = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        const CwZipMember *member = cw_zip_find(members, parts[i]);
        g_autoptr(GBytes) part = cw_unpack(source, member, member->size + 1, NULL, NULL);
        g_string_append_len(joined, "", i > 0);
        g_string_append_len(joined, g_bytes_get_data(part, NULL), (gssize)g_bytes_get_size(part));
    }
    return g_string_free_to_bytes(joined);
}

CwSource *cw_fuzz_model_pack(const guint8 *data, gsize size)
{
    g_autoptr(GArray) entries = cw_zip_entries_new();
    for (gsize i = 0, start = 0; i < G_N_ELEMENTS(parts); i++) {
        const guint8 *end =
            i + 1 < G_N_ELEMENTS(parts) ? memchr(data + start, 0, size - start) : NULL;
        g_autoptr(GBytes) part =
            g_bytes_new(data + start, (end ? end : data + size) - (data + start));
        cw_zip_entries_add(entries, parts[i], part);
        start = MIN(start + g_bytes_get_size(part) + 1, size);
    }
    g_autoptr(GBytes) file = cw_zip_pack(entries, NULL, NULL);
    return cw_source_new("fuzz.cwmodel", file);
}

/* The columns of the seeds' table. */
static CwSource *make_rows(void)
{
    GString *text = g_string_new("ref,day,amount,select,x,\"job\"\"; --\",rule,label\n");
    for (guint row = 0; row < N_ROWS; row++)
        g_string_append_printf(text, "N%u,2025-03-%02u,%s,%u,%d.25,%s,%s,%s\n", row, 1 + row,
                               row % 5 ? "61.5" : "", row % 9, (int)row / 3 - 2,
                               row % 3 ? "Sales" : "New", row % 2 ? "yes" : "no",
                               row < 8 ? "good" : "bad");
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
    return cw_source_new("rows.csv", bytes);
}

static void check_rows(const CwFrozen *frozen)
{
    g_autoptr(CwSource) source = make_rows();
    g_autoptr(CwTable) table = cw_frozen_read(frozen, source, NULL, NULL);
    g_autoptr(CwPrediction) prediction =
        table ? cw_frozen_predict(frozen, table, NULL, NULL) : NULL;
    if (!prediction)
        return;
    for (gsize row = 0; row < prediction->n_rows; row++)
        g_assert_cmpuint(prediction->predicted[row], <,
                         cw_policy_schema(&frozen->policy)->n_classes);
    g_autoptr(CwRowReasons) reasons G_GNUC_UNUSED =
        cw_row_reasons_new(NULL, &(CwRowChoice){prediction}, NULL, NULL);
    g_autoptr(CwReview) review = cw_review_new(frozen, table, NULL, NULL);
    g_autofree char *detail = review ? cw_review_detail(review) : NULL;
    g_assert_true(!detail || g_utf8_validate(detail, -1, NULL));
}

gboolean cw_fuzz_model(const guint8 *data, gsize size)
{
    g_autoptr(CwSource) file = cw_fuzz_model_pack(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(CwFrozen) frozen = cw_frozen_from_file(file, NULL, &error);
    if (!frozen) {
        g_assert_nonnull(strstr(error->message, "fuzz.cwmodel"));
        return FALSE;
    }
    g_autoptr(CwCard) card = cw_card_new(frozen);
    g_autofree char *text = cw_card_text(card);
    g_assert_true(g_utf8_validate(text, -1, NULL));
    for (CwDialect dialect = 0; cw_dialect_choices[dialect].id; dialect++)
        g_free(
            cw_policy_to_sql(&frozen->policy, &(CwSqlOptions){dialect, CW_SQL_TABLE}, text, NULL));
    check_rows(frozen);
    return TRUE;
}
