/* How long the terms take to apply to a million scored rows. */
#include "engine/base/random.h"
#include "engine/base/runtime.h"
#include "engine/decision/intervals.h"

#include <stdio.h>

#define ROWS 1000000
#define RUNS 5

static CwStudy *scored_study(double rare_share)
{
    GString *text = g_string_new("score,label\n");
    CwRandom random = cw_random_new(0, "benchmark");
    for (guint row = 0; row < ROWS; row++) {
        gboolean rare = cw_random_uniform(&random) < rare_share;
        double odds = cw_random_normal(&random) + 2 * rare - 3;
        g_string_append_printf(text, "%.9f,%s\n", 1 / (1 + exp(-odds)), rare ? "rare" : "common");
    }
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
    g_autoptr(CwSource) source = cw_source_new("scores.csv", bytes);
    CwStudy *study = cw_study_new(source);
    cw_roles_set_role(&study->roles, "score", CW_ROLE_SCORE);
    study->scenario.score_column = g_intern_string("score");
    return study;
}

static double milliseconds_since(gint64 started)
{
    return (double)(g_get_monotonic_time() - started) / G_TIME_SPAN_MILLISECOND;
}

static void time_rule(const CwScores *scores, CwRule rule, CwJob *job)
{
    CwTerms terms = {.cost_fn = 500, .prevalence = 0.01, .rule = rule};
    double deciding = INFINITY, drawing = INFINITY;
    for (guint run = 0; run < RUNS; run++) {
        gint64 started = g_get_monotonic_time();
        g_autoptr(CwDecision) decision = cw_decision_new(scores, &terms);
        deciding = fmin(deciding, milliseconds_since(started));
        started = g_get_monotonic_time();
        cw_intervals_unref(cw_intervals_new(decision, job, NULL));
        drawing = fmin(drawing, milliseconds_since(started));
    }
    g_autofree char *name = cw_rule_to_string(&rule);
    printf("%7zu rare rows  %-14s decision %6.2f ms  intervals %4.0f ms\n", scores->class_counts[1],
           name, deciding, drawing);
}

int main(void)
{
    cw_runtime_init();
    g_autoptr(CwPool) pool = cw_pool_new(0);
    g_autoptr(CwJob) job = cw_job_new(pool, CW_LANE_SCENARIO, NULL);
    const double shares[] = {0.002, 0.2};
    for (gsize i = 0; i < G_N_ELEMENTS(shares); i++) {
        g_autoptr(CwStudy) study = scored_study(shares[i]);
        g_autoptr(CwScores) scores = cw_study_scores(study, &study->scenario, NULL, job, NULL);
        if (!scores)
            return 1;
        time_rule(scores, (CwRule){CW_RULE_NUMBER, 0.2}, job);
        time_rule(scores, (CwRule){CW_RULE_PRECISION, 0.5}, job);
    }
    return 0;
}
