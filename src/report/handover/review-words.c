#include "report/handover/review-words.h"

#include "engine/base/placeholders.h"
#include "report/handover/card.h"

#include "engine/base/i18n.h"

/* Empty if there is none. */
static char *list_shortfalls(const CwReview *review)
{
    GString *list = g_string_new(NULL);
    for (const CwReviewLine *line = review->lines; line < review->lines + review->n_lines; line++) {
        g_autofree char *label =
            cw_key_figure_label(line->promised.metric, &review->frozen->policy);
        if (cw_review_line_falls_short(line))
            g_string_append_printf(list, "%s%s",
                                   list->len ? C_("between the items of a list", ", ") : "", label);
    }
    return g_string_free(list, FALSE);
}

/* Why the comparison is not to be trusted, or NULL. */
static const char *find_doubt(const CwReview *review)
{
    if (cw_warnings_find(review->warnings, "out-of-range"))
        return _("Check the units before trusting these results.");
    return cw_warnings_find(review->warnings, "seen-rows")
               ? _("These rows are no fair test, since the model was trained on them.")
               : NULL;
}

char *cw_review_headline(const CwReview *review)
{
    g_autofree char *shortfalls = list_shortfalls(review);
    if (*shortfalls)
        return g_strdup_printf(_("The model falls short of its promise in: %s."), shortfalls);
    const char *doubt = find_doubt(review);
    return g_strdup(doubt ? doubt : _("No result is significantly below the model’s promise."));
}

CwTone cw_review_tone(const CwReview *review)
{
    g_autofree char *shortfalls = list_shortfalls(review);
    return *shortfalls || find_doubt(review) ? CW_TONE_CAUTION : CW_TONE_GOOD;
}

char *cw_review_detail(const CwReview *review)
{
    const CwScores *scores = review->result->decision->scores;
    const CwFrozen *frozen = review->frozen;
    double before =
        (double)frozen->policy.outline->class_counts[1] / (double)frozen->histograms->n_rows;
    gboolean rule_is_gone = frozen->promise.against == CW_AGAINST_TODAY &&
                            review->result->decision->against != CW_AGAINST_TODAY;
    return cw_join_sentences(
        cw_fill(
            cw_scores_are_binary(scores)
                ? _("It was judged on {count} rows of “{table}”. Of these, {share} are “{class}”, against {before} in training.")
                : _("It was judged on {count} rows of “{table}”."),
            "count", cw_format_count(scores->n_rows).text, "table", scores->table->source->name,
            "share",
            cw_format_percent((double)scores->class_counts[1] / (double)scores->n_rows).text,
            "class", scores->classes[1], "before", cw_format_percent(before).text, NULL),
        rule_is_gone
            ? g_strdup(_("The table lacks today’s rule, so its saving has another baseline."))
            : NULL);
}

char *cw_drift_sentence(const GArray *drift, gsize n_rows)
{
    guint count = 0;
    for (guint i = 0; i < drift->len; i++)
        count += g_array_index(drift, CwDrift, i).warns;
    CwText limit = cw_format_fixed(CW_DRIFT_LIMIT, 2);
    if (n_rows < CW_ROWS_FOR_DRIFT)
        return g_strdup_printf(_("With fewer than %d rows, drift cannot be told from chance."),
                               CW_ROWS_FOR_DRIFT);
    if (count == 0)
        return g_strdup_printf(
            _("No column has drifted: that takes a population stability index (PSI) above %s, and beyond chance."),
            limit.text);
    return g_strdup_printf(
        ngettext("%u column has drifted, with a population stability index (PSI) above %s.",
                 "%u columns have drifted, with a population stability index (PSI) above %s.",
                 count),
        count, limit.text);
}
