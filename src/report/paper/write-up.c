#include "report/paper/write-up.h"

#include "engine/base/placeholders.h"
#include "report/paper/methods.h"
#include "report/paper/sources.h"
#include "report/words/amounts.h"
#include "report/words/metric-words.h"
#include "report/words/ranking-rows.h"
#include "report/words/verdict.h"
#include "report/words/warning-words.h"

#include "engine/base/i18n.h"
#include <string.h>

static CwText format_figure(CwMetric metric, double value, const CwDecision *decision)
{
    if (metric != CW_METRIC_COST)
        return cw_format_fixed(value, 3);
    return (decision->baseline.metrics[CW_METRIC_COST] >= 100 ? cw_format_money : cw_format_cents)(
        decision->baseline.metrics[CW_METRIC_COST] >= 100 ? round(value) : value,
        cw_decision_currency(decision));
}

static char *format_result(const CwStanding *standing, CwMetric metric)
{
    const CwDecision *decision = cw_standing_decision(standing);
    CwInterval interval = standing->intervals->metrics[metric];
    double value = decision->expected.metrics[metric];
    if (isnan(interval.low) || isnan(value))
        return g_strdup(format_figure(metric, value, decision).text);
    return g_strdup_printf("%s (%s–%s)", format_figure(metric, value, decision).text,
                           format_figure(metric, interval.low, decision).text,
                           format_figure(metric, interval.high, decision).text);
}

static void add_table(CwWriteUp *self, const CwEvidence *evidence)
{
    static const CwMetric metrics[] = {CW_METRIC_ROC_AUC,   CW_METRIC_AVERAGE_PRECISION,
                                       CW_METRIC_RECALL,    CW_METRIC_SPECIFICITY,
                                       CW_METRIC_PRECISION, CW_METRIC_F1,
                                       CW_METRIC_COST};
    const CwDecision *decision = cw_standing_decision(evidence->subject);
    guint count = G_N_ELEMENTS(metrics) - !decision->has_costs;
    self->table = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (guint row = 0; row <= evidence->comparison->n_standings; row++) {
        const CwStanding *standing = row ? &evidence->comparison->standings[row - 1] : NULL;
        g_autofree char *name =
            standing ? cw_pins_label(evidence->study->pins, cw_standing_scenario(standing))
                     : g_strdup(_("Scenario"));
        char **cells = g_new0(char *, count + 2);
        cells[0] = g_strstrip(cw_slide_clean_text(name));
        for (guint i = 0; i < count; i++)
            cells[i + 1] = standing ? format_result(standing, metrics[i])
                                    : cw_metric_label(metrics[i], decision);
        if (standing == evidence->subject)
            self->own_row = row;
        g_ptr_array_add(self->table, cells);
    }
}

static GStrv tell_results(const CwWriteUp *self, const CwEvidence *evidence)
{
    CwAssessment assessment = cw_assess_standing(evidence->comparison, evidence->subject);
    g_autoptr(CwVerdict) verdict = cw_verdict_new(&assessment, evidence->study->pins);
    GStrv paragraphs = g_new0(char *, 3);
    paragraphs[0] = cw_fill(
        /* xgettext:no-c-format */

        _("Estimates with their 95% confidence intervals. The scenario described above is “{scenario}”."),
        "scenario", *(char **)self->table->pdata[self->own_row], NULL);
    paragraphs[1] = cw_verdict_text(verdict);
    return paragraphs;
}

static int compare_papers(gconstpointer first, gconstpointer second)
{
    return strcmp((*(const CwPaper *const *)first)->reference,
                  (*(const CwPaper *const *)second)->reference);
}

static GStrv list_references(GPtrArray *papers)
{
    g_ptr_array_sort(papers, compare_papers);
    GStrv references = g_new0(char *, papers->len + 1);
    for (guint i = 0; i < papers->len; i++)
        references[i] = g_strdup(((const CwPaper *)papers->pdata[i])->reference);
    return references;
}

CwWriteUp *cw_write_up_new(const CwEvidence *evidence)
{
    g_auto(CwWordingScope) scope = cw_wording_push(&evidence->wording);
    g_autoptr(GPtrArray) papers = g_ptr_array_new();
    CwMethods methods = {evidence, cw_standing_decision(evidence->subject), papers};
    CwWriteUp *self = g_new0(CwWriteUp, 1);
    self->title = evidence->study->title;
    add_table(self, evidence);
    self->sections[CW_SECTION_METHODS] =
        (CwSection){C_("section of a paper", "Methods"), cw_methods_paragraphs(&methods)};
    self->sections[CW_SECTION_RESULTS] = (CwSection){_("Results"), tell_results(self, evidence)};
    self->sections[CW_SECTION_CHECKS] =
        (CwSection){_("What the checks found"), cw_warnings_summarise(evidence->warnings), TRUE};
    self->sections[CW_SECTION_REFERENCES] =
        (CwSection){_("References"), list_references(papers), TRUE};
    return self;
}

void cw_write_up_free(CwWriteUp *self)
{
    for (guint i = 0; i < CW_N_SECTIONS; i++)
        g_strfreev(self->sections[i].paragraphs);
    g_ptr_array_unref(self->table);
    g_free(self);
}
