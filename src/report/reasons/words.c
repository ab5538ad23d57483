#include "report/reasons/words.h"

#include "engine/base/placeholders.h"
#include "engine/values/words.h"
#include "report/words/amounts.h"
#include "report/words/case-words.h"

#include "engine/base/i18n.h"

#define DIGITS_SHOWN 5

char *cw_feature_exact_text(const CwDataset *dataset, const CwFrame *frame, gsize row,
                            guint feature)
{
    const CwSchema *schema = frame->schema;
    if (feature >= schema->n_numeric) {
        const CwCategoricalFeature *own = &schema->categorical[feature - schema->n_numeric];
        guint32 code = cw_frame_codes(frame, row)[feature - schema->n_numeric];
        return g_strdup(code < own->n_levels ? own->levels[code] : _("a new category"));
    }
    double value = cw_frame_numbers(frame, row)[feature];
    if (!isnan(value) && dataset->types[schema->numeric[feature].column] == CW_TYPE_DATE)
        return cw_date_to_string(value);
    return g_strdup(isnan(value) ? "" : cw_format_exact(value).text);
}

char *cw_feature_text(const CwDataset *dataset, const CwFrame *frame, gsize row, guint feature)
{
    g_autofree char *exact = cw_feature_exact_text(dataset, frame, row, feature);
    double number = 0;
    /* A year takes no separator. */
    if (feature < frame->schema->n_numeric && cw_parse_number(exact, &number) &&
        (!frame->schema->numeric[feature].whole || fabs(number) >= 10000))
        return g_strdup(
            cw_format_number(number, fabs(number) < 1000 ? DIGITS_SHOWN : DIGITS_SHOWN + 2).text);
    return *exact ? g_steal_pointer(&exact) : g_strdup(_("missing"));
}

GStrv cw_row_reason_texts(const CwDataset *dataset, const CwEffects *effects, gsize row)
{
    guint features[CW_MOST_REASONS], count = cw_effects_top(effects, row, features);
    GStrv texts = g_new0(char *, CW_MOST_REASONS + 1);
    for (guint i = 0; i < CW_MOST_REASONS; i++) {
        g_autofree char *value =
            i < count ? cw_feature_text(dataset, effects->rows, row, features[i]) : NULL;
        texts[i] = value ? g_strconcat(cw_schema_feature_name(effects->rows->schema, features[i]),
                                       ": ", value, NULL)
                         : g_strdup("");
    }
    return texts;
}

CwText cw_format_points(double effect, int decimals)
{
    double unit = pow(10, decimals), points = round(100 * effect * unit) / unit + 0.0;
    return cw_format_change(cw_format_fixed(points, decimals), points);
}

int cw_points_decimals(double largest)
{
    return largest >= 0.02 ? 1 : (largest >= 0.002 ? 2 : 3);
}

CwText cw_format_score(double score)
{
    return score > 0.9994 && score < 1 ? (CwText){">99.9%"} : cw_format_percent(score);
}

CwText cw_format_whole_percent(double share)
{
    CwText text = {"–"};
    if (share == 0 || share == 1 || (share >= 0.0995 && share < 0.995))
        g_snprintf(text.text, sizeof text.text, "%.0f%%", 100 * share);
    else if (!isnan(share))
        return cw_format_percent(share);
    return text;
}

CwText cw_format_ratio(double ratio)
{
    CwText text = {"–"};
    if (!isnan(ratio))
        g_snprintf(text.text, sizeof text.text, "%.50s×",
                   cw_format_fixed(ratio, ratio < 9.95).text);
    return text;
}

const char *cw_segment_rate_label(CwSegmentRate rate)
{
    static const char *const labels[] = {N_("Recall"), N_("False positive rate"), N_("Flagged")};
    return _(labels[rate]);
}

const char *cw_direction_label(CwDirection direction)
{
    static const char *const labels[] = {NULL, N_("Higher values raise the score"),
                                         N_("Higher values lower the score"),
                                         N_("It goes both ways")};
    return direction ? _(labels[direction]) : "";
}

char *cw_row_reasons_name(const CwRowReasons *row)
{
    return row->name ? cw_word_shorten(row->name)
                     : g_strdup_printf(_("Row %s"), cw_format_count((double)row->number).text);
}

/* Takes `sentence`, which may be NULL. Chinese sets no space between two. */
static void add_sentence(GString *text, char *sentence)
{
    if (sentence && text->len > 0 && !g_str_has_suffix(text->str, "。"))
        g_string_append_c(text, ' ');
    g_string_append(text, sentence ? sentence : "");
    g_free(sentence);
}

static char *describe_flag(const CwRowReasons *row)
{
    const CwSchema *schema = row->dataset->frame->schema;
    CwText score = cw_format_score(row->effects->scores[0]);
    if (schema->n_classes > 2)
        return g_strdup_printf(_("Predicted “%s”, with a score of %s."),
                               schema->classes[row->predicted], score.text);
    return g_strdup_printf(row->predicted ? _("Flagged, with a score of %s.")
                                          : _("Not flagged, with a score of %s."),
                           score.text);
}

char *cw_row_sentence(const CwFindings *findings)
{
    const CwRowReasons *row = findings->row;
    GString *text = g_string_new(NULL);
    add_sentence(text, describe_flag(row));
    if (!isnan(row->value))
        add_sentence(text, g_strdup_printf(_("The expected value of acting is %s."),
                                           cw_format_money(row->value, row->currency).text));
    if (row->is_edited)
        add_sentence(
            text,
            g_strdup_printf(
                _("It was %s. This is what the model would say, not proof that the change works."),
                cw_format_score(row->original_score).text));
    else if (row->actual >= 0)
        add_sentence(text, g_strdup_printf(_("Its actual class is “%s”."),
                                           row->dataset->frame->schema->classes[row->actual]));
    return g_string_free(text, FALSE);
}

char *cw_similar_sentence(const CwFindings *findings)
{
    const CwRowReasons *row = findings->row;
    const CwScores *scores = findings->decision->scores;
    guint class = row->effects->classes[0], alike = 0;
    for (guint i = 0; i < row->similar.count; i++)
        alike += scores->dataset->frame->labels[row->similar.rows[i]] == class;
    return g_strdup_printf(_("Of its %u nearest rows, %u are “%s”."), row->similar.count, alike,
                           scores->classes[class]);
}

char *cw_best_column_sentence(const CwFindings *findings)
{
    const CwScores *scores = findings->decision->scores;
    const CwBestColumn *best = &findings->best_column;
    if (!cw_scores_are_binary(scores))
        return NULL;
    return cw_fill(
        best->beaten
            ? _("The model beats the best single column, “{column}”: ROC AUC {model} against {alone}.")
            : _("A model may not be needed: it is not significantly better than “{column}” alone (ROC AUC {model} against {alone})."),
        "column", cw_schema_feature_name(scores->dataset->frame->schema, best->feature), "model",
        cw_format_fixed(findings->decision->expected.metrics[CW_METRIC_ROC_AUC], 3).text, "alone",
        cw_format_fixed(best->roc_auc, 3).text, NULL);
}

char *cw_drivers_caveat(const CwFindings *findings)
{
    GString *text = g_string_new(_("These describe the model, and are not causes."));
    if (findings->drivers->n_sampled < findings->decision->scores->n_rows)
        add_sentence(text,
                     g_strdup_printf(_("They come from a sample of %s rows."),
                                     cw_format_count((double)findings->drivers->n_sampled).text));
    return g_string_free(text, FALSE);
}

char *cw_unequal_sentence(const GPtrArray *segments)
{
    const CwSegments *widest = NULL;
    for (guint i = 0; i < segments->len; i++)
        widest = cw_segments_gap(segments->pdata[i]) > (widest ? cw_segments_gap(widest) : 0)
                     ? segments->pdata[i]
                     : widest;
    if (!widest)
        return NULL;
    return cw_fill(
        _("The false positive rate is {share} where “{column}” is “{value}”, against {other_share} for “{other}”."),
        "column", widest->column, "value", widest->worse_off->label, "other",
        widest->better_off->label, "share",
        cw_format_percent(widest->worse_off->rates[CW_RATE_FALSE_ALARMS]).text, "other_share",
        cw_format_percent(widest->better_off->rates[CW_RATE_FALSE_ALARMS]).text, NULL);
}

CwText cw_segment_interval(const CwSegment *segment, CwSegmentRate rate)
{
    CwText text = {""};
    if (!isnan(segment->rates[rate]))
        g_snprintf(text.text, sizeof text.text, "(%.20s–%.20s)",
                   cw_format_whole_percent(segment->intervals[rate].low).text,
                   cw_format_whole_percent(segment->intervals[rate].high).text);
    return text;
}

char *cw_segment_text(const CwSegment *segment, const char *separator)
{
    GString *text = g_string_new(segment->label);
    g_string_append(text, separator);
    g_string_append_printf(text, _("Rows: %s, of which positive: %s"),
                           cw_format_count((double)segment->rows).text,
                           cw_format_count((double)segment->positives).text);
    for (CwSegmentRate rate = 0; rate < CW_N_SEGMENT_RATES; rate++)
        g_string_append_printf(text, "%s%s: %s %s", separator, cw_segment_rate_label(rate),
                               cw_format_whole_percent(segment->rates[rate]).text,
                               cw_segment_interval(segment, rate).text);
    return g_string_free(text, FALSE);
}

char *cw_blind_spot_sentence(const CwBlindSpot *spot, const CwDataset *dataset)
{
    g_autoptr(GPtrArray) warnings = cw_warnings_new();
    cw_blind_spot_warn(spot, dataset, warnings);
    return cw_warning_text(warnings->pdata[0]);
}

char *cw_segments_sentence(const CwFindings *findings)
{
    GString *text = g_string_new(NULL);
    for (const CwBlindSpot *spot = findings->blind_spots;
         spot < findings->blind_spots + findings->n_blind_spots; spot++)
        for (guint i = 0; i < findings->segments->len && text->len == 0; i++)
            if (((const CwSegments *)findings->segments->pdata[i])->column == spot->column)
                add_sentence(text,
                             cw_blind_spot_sentence(spot, findings->decision->scores->dataset));
    add_sentence(text, cw_unequal_sentence(findings->segments));
    if (text->len == 0)
        add_sentence(text,
                     g_strdup(_("No group here is shown to get more false alarms than another.")));
    return g_string_free(text, FALSE);
}

const char *cw_decile_heading(guint cell)
{
    static const char *const headings[] = {N_("Decile"), N_("Rows"), N_("Positives"), N_("Lift"),
                                           N_("Cumulative gain")};
    return _(headings[cell]);
}

CwText cw_decile_cell(const CwDecile *deciles, guint index, guint cell)
{
    const CwDecile *own = &deciles[index];
    const CwText cells[] = {cw_format_count(index + 1), cw_format_count(own->rows),
                            cw_format_count(own->positives),
                            cw_format_metric(CW_METRIC_LIFT, own->lift, NULL),
                            cw_format_percent_aligned(own->cumulative_recall)};
    return cells[cell];
}

char *cw_deciles_sentence(const CwDecision *decision)
{
    const CwCurve *curve = cw_scores_curve(decision->scores, 0);
    CwDecile deciles[CW_N_DECILES];
    cw_curve_deciles(curve, decision->terms.prevalence, deciles);
    return g_strdup_printf(
        _("The top tenth of the scores holds %s of the positives. Gini is %s, and KS is %s."),
        cw_format_percent(deciles[0].cumulative_recall).text,
        cw_format_fixed(2 * decision->expected.metrics[CW_METRIC_ROC_AUC] - 1, 3).text,
        cw_format_fixed(cw_curve_ks(curve), 3).text);
}
