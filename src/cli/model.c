#include "cli/model.h"

#include "cli/listing.h"
#include "cli/results.h"
#include "report/handover/card.h"
#include "report/handover/json.h"
#include "report/handover/review-words.h"

#include "engine/base/i18n.h"

void cw_call_describe_model(CwCall *call, const CwFrozen *frozen)
{
    if (call->json) {
        cw_json_frozen(call->json, frozen);
        return;
    }
    g_autoptr(CwCard) card = cw_card_new(frozen);
    g_autofree char *text = cw_card_text(card);
    g_string_append(call->text, text);
}

gboolean cw_call_inspect_model(CwCall *call, GError **error)
{
    cw_call_describe_model(call, call->frozen);
    return TRUE;
}

void cw_print_drift(GString *out, const GArray *drift, gsize n_rows)
{
    g_autofree char *sentence = cw_drift_sentence(drift, n_rows);
    g_string_append_printf(out, "\n%s\n", sentence);
    g_autoptr(CwListing) listing = cw_listing_new("lr");
    cw_listing_row(listing, _("Column"), _("PSI"));
    for (guint i = 0; i < MIN(drift->len, CW_DRIFTS_SHOWN); i++)
        cw_listing_row(listing, g_array_index(drift, CwDrift, i).column,
                       cw_format_fixed(g_array_index(drift, CwDrift, i).psi, 3).text);
    if (n_rows >= CW_ROWS_FOR_DRIFT)
        cw_listing_print(listing, TRUE, out);
}

static void print_review(GString *out, const CwReview *review)
{
    const CwPolicy *policy = &review->frozen->policy;
    g_autofree char *headline = cw_review_headline(review), *detail = cw_review_detail(review);
    g_string_append_printf(out, "%s\n%s\n", headline, detail);
    g_autoptr(CwListing) listing = cw_listing_new("lrrrrl");
    /* xgettext:no-c-format */
    cw_listing_row(listing, "", _("Promised"), _("95% interval"), _("Delivered"), _("95% interval"),
                   "");
    for (const CwReviewLine *line = review->lines; line < review->lines + review->n_lines; line++) {
        g_autofree char *label = cw_key_figure_label(line->promised.metric, policy),
                        *promised = cw_key_figure_interval(&line->promised, policy),
                        *delivered = cw_key_figure_interval(&line->delivered, policy);
        cw_listing_row(listing, label, cw_key_figure_value(&line->promised, policy).text, promised,
                       cw_key_figure_value(&line->delivered, policy).text, delivered,
                       _(cw_delivery_choices[line->delivery].label));
    }
    cw_listing_print(listing, TRUE, out);
}

gboolean cw_call_review_model(CwCall *call, GError **error)
{
    if (!call->study->test_source)
        return cw_fail(
            error, CW_ERROR_USAGE,
            _("An exported model is judged on later rows whose outcome is known. Give them with --test."));
    g_autoptr(CwJob) reading = cw_job_part(call->job, 0.3), judging = cw_job_part(call->job, 0.7);
    g_autoptr(CwTable) table =
        cw_frozen_read(call->frozen, call->study->test_source, reading, error);
    g_autoptr(CwReview) review = table ? cw_review_new(call->frozen, table, judging, error) : NULL;
    if (!review || !cw_call_export_result(call, review->result->decision, error))
        return FALSE;
    cw_warnings_extend(call->warnings, review->warnings);
    if (call->json)
        cw_json_review(call->json, review);
    else
        print_review(call->text, review);
    return cw_call_report_result(call, review->result, error);
}
