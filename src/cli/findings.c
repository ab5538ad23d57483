#include "cli/findings.h"

#include "cli/listing.h"
#include "report/reasons/words.h"

#include "engine/base/i18n.h"

#define MOST_COLUMNS 20

/* Takes `sentence`, which may be NULL. */
static void print_sentence(GString *out, char *sentence)
{
    if (sentence)
        g_string_append_printf(out, "%s\n", sentence);
    g_free(sentence);
}

static void print_drivers(GString *out, const CwFindings *findings)
{
    const CwDrivers *drivers = findings->drivers;
    g_autoptr(CwListing) listing = cw_listing_new("lrl");
    cw_listing_row(listing, _("What drives the score"), _("Share"), "");
    for (const CwDriver *each = drivers->each;
         each < drivers->each + MIN(drivers->count, MOST_COLUMNS); each++) {
        g_autofree char *way =
            each->direction || !each->highest.label
                ? g_strdup(cw_direction_label(each->direction))
                : g_strdup_printf(_("“%s” raises the score most"), each->highest.label);
        cw_listing_row(listing,
                       cw_schema_feature_name(findings->decision->scores->dataset->frame->schema,
                                              each->feature),
                       cw_format_percent(each->share).text, way);
    }
    cw_listing_print(listing, TRUE, out);
    print_sentence(g_string_append_c(out, '\n'), cw_drivers_caveat(findings));
    print_sentence(out, cw_best_column_sentence(findings));
}

static void print_row(GString *out, const CwFindings *findings)
{
    const CwRowReasons *row = findings->row;
    const CwEffects *effects = row->effects;
    print_sentence(g_string_append_c(out, '\n'), cw_row_reasons_name(row));
    print_sentence(out, cw_row_sentence(findings));
    g_autoptr(CwListing) listing = cw_listing_new("llr");
    cw_listing_row(listing, _("Column"), _("Value"), _("Points"));
    cw_listing_row(listing, _("Average row"), "", cw_format_fixed(100 * effects->bases[0], 2).text);
    for (const guint *feature = row->order;
         feature < row->order + cw_schema_n_features(effects->rows->schema); feature++) {
        g_autofree char *value =
            cw_feature_text(findings->decision->scores->dataset, effects->rows, 0, *feature);
        cw_listing_row(listing, cw_schema_feature_name(effects->rows->schema, *feature), value,
                       cw_format_points(effects->effects[*feature], 2).text);
    }
    cw_listing_row(listing, _("Score"), "", cw_format_fixed(100 * effects->scores[0], 2).text);
    cw_listing_print(listing, TRUE, out);
    print_sentence(g_string_append_c(out, '\n'), cw_similar_sentence(findings));
}

static void print_segments(GString *out, const CwSegments *segments)
{
    g_autoptr(CwListing) listing = cw_listing_new("lrrlrrlrrlr");
    cw_listing_row(listing, segments->column, _("Rows"));
    for (CwSegmentRate rate = 0; rate < CW_N_SEGMENT_RATES; rate++)
        cw_listing_row(listing, cw_segment_rate_label(rate), "", "");
    for (const CwSegment *each = segments->each; each < segments->each + segments->count; each++) {
        cw_listing_row(listing, each->label, cw_format_count((double)each->rows).text);
        for (CwSegmentRate rate = 0; rate < CW_N_SEGMENT_RATES; rate++)
            cw_listing_row(listing, cw_format_whole_percent(each->rates[rate]).text,
                           cw_segment_interval(each, rate).text,
                           cw_format_ratio(each->ratios[rate]).text);
    }
    cw_listing_print(listing, TRUE, out);
}

void cw_print_findings(GString *out, const CwFindings *findings)
{
    if (findings->drivers)
        print_drivers(out, findings);
    if (findings->row)
        print_row(out, findings);
    if (!findings->segments)
        return;
    for (guint i = 0; i < findings->segments->len; i++)
        print_segments(out, findings->segments->pdata[i]);
    /* xgettext:no-c-format */
    const char *key = _("Each rate has its 95% interval, and its ratio to the largest group’s.");
    g_string_append_printf(out, "\n%s\n", key);
    print_sentence(out, cw_unequal_sentence(findings->segments));
}

void cw_print_deciles(GString *out, const CwDecision *decision)
{
    CwDecile deciles[CW_N_DECILES];
    cw_curve_deciles(cw_scores_curve(decision->scores, 0), decision->terms.prevalence, deciles);
    g_autoptr(CwListing) listing = cw_listing_new("rrrrr");
    for (guint cell = 0; cell < CW_DECILE_CELLS; cell++)
        cw_listing_cell(listing, cw_decile_heading(cell));
    for (guint i = 0; i < CW_N_DECILES * CW_DECILE_CELLS; i++)
        cw_listing_cell(listing,
                        cw_decile_cell(deciles, i / CW_DECILE_CELLS, i % CW_DECILE_CELLS).text);
    cw_listing_print(listing, TRUE, out);
    print_sentence(g_string_append_c(out, '\n'), cw_deciles_sentence(decision));
}
