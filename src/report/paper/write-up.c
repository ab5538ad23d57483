#include "report/paper/write-up.h"

#include "report/paper/sources.h"
#include "report/words/amounts.h"
#include "report/words/metric-words.h"
#include "report/words/ranking-rows.h"
#include "report/words/verdict.h"
#include "report/words/warning-words.h"

#include "engine/base/i18n.h"
#include <string.h>

/* Text stays text, on one line. An underscore within a word means nothing in Markdown. */
static void append_text(GString *out, const char *text)
{
    g_autofree char *clean = cw_slide_clean_text(text);
    for (const char *at = clean; *at; at++) {
        gboolean within = at > clean && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        if (strchr("\\`*[]<>|&~$", *at) || (*at == '_' && !within) ||
            (at == clean && strchr("#+-", *at)))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
    }
}

static void append_block(GString *out, const char *before, const char *text, const char *after)
{
    g_string_append(out, before);
    append_text(out, text);
    g_string_append(out, after);
}

static CwText format_figure(CwMetric metric, double value, const CwDecision *decision)
{
    if (metric != CW_METRIC_COST)
        return cw_format_fixed(value, 3);
    return (decision->baseline.metrics[CW_METRIC_COST] >= 100 ? cw_format_money : cw_format_cents)(
        decision->baseline.metrics[CW_METRIC_COST] >= 100 ? round(value) : value,
        cw_decision_currency(decision));
}

static void append_result(GString *out, const CwStanding *standing, CwMetric metric)
{
    const CwDecision *decision = cw_standing_decision(standing);
    CwInterval interval = standing->intervals->metrics[metric];
    double value = decision->expected.metrics[metric];
    g_autofree char *cell =
        isnan(interval.low) || isnan(value)
            ? g_strdup(format_figure(metric, value, decision).text)
            : g_strdup_printf("%s (%s–%s)", format_figure(metric, value, decision).text,
                              format_figure(metric, interval.low, decision).text,
                              format_figure(metric, interval.high, decision).text);
    append_block(out, " ", cell, " |");
}

static void append_table(GString *out, const CwWriteUp *self)
{
    static const CwMetric metrics[] = {CW_METRIC_ROC_AUC,   CW_METRIC_AVERAGE_PRECISION,
                                       CW_METRIC_RECALL,    CW_METRIC_SPECIFICITY,
                                       CW_METRIC_PRECISION, CW_METRIC_F1,
                                       CW_METRIC_COST};
    const CwComparison *comparison = self->evidence->comparison;
    guint count = G_N_ELEMENTS(metrics) - !self->decision->has_costs;
    append_block(out, "| ", _("Scenario"), " |");
    for (guint i = 0; i < count; i++) {
        g_autofree char *label = cw_metric_label(metrics[i], self->decision);
        append_block(out, " ", label, " |");
    }
    g_string_append(out, "\n|---|");
    for (guint i = 0; i < count; i++)
        g_string_append(out, "--:|");
    for (guint row = 0; row < comparison->n_standings; row++) {
        const CwStanding *standing = &comparison->standings[row];
        gboolean own = standing == self->evidence->subject;
        g_autofree char *name =
            cw_pins_label(self->evidence->study->pins, cw_standing_scenario(standing));
        append_block(out, own ? "\n| **" : "\n| ", g_strstrip(name), own ? "** |" : " |");
        for (guint i = 0; i < count; i++)
            append_result(out, standing, metrics[i]);
    }
    /* xgettext:no-c-format */
    append_block(
        out, "\n\n",
        _("Estimates with their 95% confidence intervals. The scenario in bold is the one described above."),
        "\n\n");
}

static void append_results(GString *out, const CwWriteUp *self)
{
    const CwEvidence *evidence = self->evidence;
    CwAssessment assessment = cw_assess_standing(evidence->comparison, evidence->subject);
    g_autoptr(CwVerdict) verdict = cw_verdict_new(&assessment, evidence->study->pins);
    g_autofree char *conclusion = cw_verdict_text(verdict);
    append_block(out, "## ", _("Results"), "\n\n");
    append_table(out, self);
    append_block(out, "", conclusion, "\n\n");
    g_auto(GStrv) findings = cw_warnings_summarise(evidence->warnings);
    if (*findings)
        append_block(out, "## ", _("What the checks found"), "\n\n");
    for (char **finding = findings; *finding; finding++)
        append_block(out, "- ", *finding, finding[1] ? "\n" : "\n\n");
}

static int compare_papers(gconstpointer first, gconstpointer second)
{
    return strcmp((*(const CwPaper *const *)first)->reference,
                  (*(const CwPaper *const *)second)->reference);
}

GString *cw_write_up(const CwEvidence *evidence)
{
    g_auto(CwWordingScope) scope = cw_wording_push(&evidence->wording);
    g_autoptr(GPtrArray) papers = g_ptr_array_new();
    CwWriteUp self = {evidence, cw_standing_decision(evidence->subject), papers};
    GString *out = g_string_new(NULL);
    if (evidence->study->title)
        append_block(out, "# ", evidence->study->title, "\n\n");
    append_block(out, "## ", C_("section of a paper", "Methods"), "\n\n");
    g_auto(GStrv) paragraphs = cw_methods_paragraphs(&self);
    for (char **paragraph = paragraphs; *paragraph; paragraph++)
        append_block(out, "", *paragraph, "\n\n");
    append_results(out, &self);
    append_block(out, "## ", _("References"), "\n\n");
    g_ptr_array_sort(papers, compare_papers);
    for (guint i = 0; i < papers->len; i++)
        append_block(out, "- ", ((const CwPaper *)papers->pdata[i])->reference, "\n");
    return out;
}
