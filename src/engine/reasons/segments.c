#include "engine/reasons/segments.h"

#include "engine/base/list.h"
#include "engine/reasons/cuts.h"

#include "engine/base/i18n.h"

#define RANGES 5

const char *const cw_segment_rate_ids[] = {"recall", "false_alarm_rate", "flagged_share"};

void cw_segments_free(CwSegments *self)
{
    for (guint i = 0; i < self->count; i++)
        g_free(self->each[i].label);
    g_free(self->each);
    g_free(self);
}

static void tally(CwConfusion *counts, guint actual, guint predicted)
{
    double *cells[2][2] = {{&counts->tn, &counts->fp}, {&counts->fn, &counts->tp}};
    ++*cells[actual][predicted];
}

static void count_outcomes(CwSegments *self, const CwDecision *decision, const CwCuts *cuts,
                           CwConfusion *today)
{
    const CwScores *scores = decision->scores;
    const guint8 *flags =
        decision->against == CW_AGAINST_TODAY ? cw_decision_ledger(decision)->today : NULL;
    for (guint repeat = 0; repeat < scores->n_repeats; repeat++) {
        for (gsize row = 0; row < scores->n_rows; row++) {
            CwSegment *segment = &self->each[cuts->of_row[row]];
            tally(&segment->confusion, scores->labels[row],
                  cw_decision_predicted(decision, repeat, row));
            if (flags)
                tally(&today[cuts->of_row[row]], scores->labels[row], flags[row]);
            segment->rows += repeat == 0;
            segment->positives += repeat == 0 && scores->labels[row];
        }
    }
}

/* Returns the counts of one repeat under the terms' prevalence. */
static CwConfusion find_rates(CwConfusion real, const CwDecision *decision, double *rates)
{
    const CwScores *scores = decision->scores;
    const CwConfusion *whole = &decision->flag_all.confusion;
    double positive = whole->tp / (double)scores->class_counts[1] / scores->n_repeats;
    double negative = whole->fp / (double)scores->class_counts[0] / scores->n_repeats;
    CwConfusion counts = {positive * real.tp, negative * real.fp, positive * real.fn,
                          negative * real.tn};
    rates[CW_RATE_RECALL] = cw_ratio(counts.tp, counts.tp + counts.fn);
    rates[CW_RATE_FALSE_ALARMS] = cw_ratio(counts.fp, counts.fp + counts.tn);
    rates[CW_RATE_FLAGGED] = cw_confusion_metric(&counts, CW_METRIC_FLAGGED_SHARE, NULL);
    return counts;
}

/* Rows of one group are taken to tell no more than one of them. */
static void judge(CwSegment *segment, CwConfusion today, const CwDecision *decision)
{
    const CwScores *scores = decision->scores;
    CwConfusion real = segment->confusion;
    segment->confusion = find_rates(real, decision, segment->rates);
    find_rates(today, decision, segment->today);
    double worth = (scores->groups ? (double)scores->n_groups / (double)scores->n_rows : 1) /
                   scores->n_repeats;
    const double evidence[] = {real.tp + real.fn, real.fp + real.tn,
                               real.tp + real.fn + real.fp + real.tn};
    for (guint rate = 0; rate < CW_N_SEGMENT_RATES; rate++)
        segment->intervals[rate] = cw_wilson_interval(segment->rates[rate], worth * evidence[rate]);
}

gboolean cw_segments_find_gap(const CwSegment *segments, guint count, CwSegmentRate rate,
                              const CwSegment **higher, const CwSegment **lower)
{
    const CwSegment *high = NULL, *low = NULL;
    for (const CwSegment *each = segments; each < segments + count; each++) {
        CwInterval own = each->intervals[rate];
        if (isnan(own.low))
            continue;
        high = !high || own.low > high->intervals[rate].low ? each : high;
        low = !low || own.high < low->intervals[rate].high ? each : low;
    }
    gboolean apart = high && high->intervals[rate].low > low->intervals[rate].high;
    *higher = apart ? high : NULL;
    *lower = apart ? low : NULL;
    return apart;
}

double cw_segments_gap(const CwSegments *self)
{
    return self->worse_off ? self->worse_off->rates[CW_RATE_FALSE_ALARMS] -
                                 self->better_off->rates[CW_RATE_FALSE_ALARMS]
                           : 0;
}

CwSegments *cw_segments_new(const CwDecision *decision, const char *column, GError **error)
{
    const CwScores *scores = decision->scores;
    if (!cw_scores_are_binary(scores)) {
        g_set_error(
            error, CW_ERROR, CW_ERROR_INPUT,
            _("Segments need two classes. Choose a positive class to set against the rest."));
        return NULL;
    }
    int index = cw_table_find_column(scores->dataset->table, column, error);
    g_autoptr(CwCuts) cuts =
        index < 0 ? NULL : cw_cuts_new(scores, index, RANGES, decision->terms.per, error);
    if (!cuts)
        return NULL;
    guint count = cuts->labels->len;
    CwSegments *self = g_new(CwSegments, 1);
    *self = (CwSegments){g_intern_string(cuts->column->name), count,
                         .n_ordered = cuts->ordered ? count - cuts->has_missing : 0,
                         .each = g_new0(CwSegment, count)};
    g_autofree CwConfusion *today = g_new0(CwConfusion, count);
    count_outcomes(self, decision, cuts, today);
    for (guint i = 0; i < count; i++) {
        self->each[i].label = g_strdup(cuts->labels->pdata[i]);
        self->each[i].is_missing = cuts->has_missing && i + 1 == count;
        judge(&self->each[i], today[i], decision);
        self->largest = self->each[i].rows > self->each[self->largest].rows ? i : self->largest;
    }
    for (CwSegment *each = self->each; each < self->each + count; each++)
        for (guint rate = 0; rate < CW_N_SEGMENT_RATES; rate++)
            each->ratios[rate] = cw_ratio(each->rates[rate], self->each[self->largest].rates[rate]);
    cw_segments_find_gap(self->each, count, CW_RATE_FALSE_ALARMS, &self->worse_off,
                         &self->better_off);
    return self;
}

GPtrArray *cw_segments_list_new(const CwDecision *decision, const char *columns, CwJob *job,
                                GError **error)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)cw_segments_free);
    g_auto(GStrv) names = cw_list_split(columns);
    for (char **name = names; *name; name++) {
        CwSegments *segments =
            cw_job_check(job, error) ? cw_segments_new(decision, *name, error) : NULL;
        if (!segments)
            return NULL;
        g_ptr_array_add(all, segments);
    }
    return g_steal_pointer(&all);
}
