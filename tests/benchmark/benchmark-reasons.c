/* How long reasons take once the models are fitted, on a simulated table. */
#include "engine/base/random.h"
#include "engine/base/runtime.h"
#include "engine/reasons/findings.h"
#include "engine/study/settings/setting.h"

#include <gio/gio.h>
#include <stdio.h>

#define ROWS 100000
#define COLUMNS 20
#define RUNS 9

static CwSource *simulate(void)
{
    GString *text = g_string_new(NULL);
    CwRandom random = cw_random_new(0, "benchmark");
    for (guint column = 0; column < COLUMNS; column++)
        g_string_append_printf(text, "x%u,", column);
    g_string_append(text, "label\n");
    for (guint row = 0; row < ROWS; row++) {
        gboolean rare = cw_random_uniform(&random) < 0.05;
        for (guint column = 0; column < COLUMNS; column++)
            g_string_append_printf(text, "%.4f,",
                                   cw_random_normal(&random) * (1 + 0.3 * rare) +
                                       rare / (column + 1.0));
        g_string_append(text, rare ? "rare\n" : "common\n");
    }
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
    return cw_source_new("simulated.csv", bytes);
}

static double milliseconds_since(gint64 started)
{
    return (double)(g_get_monotonic_time() - started) / G_TIME_SPAN_MILLISECOND;
}

static double time_findings(const CwDecision *decision, CwFindRequest request, CwJob *job)
{
    gint64 started = g_get_monotonic_time();
    g_autoptr(CwFindings) findings = cw_findings_new(decision, &request, job, NULL);
    return findings ? milliseconds_since(started) : NAN;
}

static double time_rows(const CwDecision *decision, gsize count, CwJob *job)
{
    g_autofree guint32 *rows = g_new(guint32, count);
    for (guint32 row = 0; row < count; row++)
        rows[row] = row;
    gint64 started = g_get_monotonic_time();
    g_autoptr(CwEffects) effects = cw_effects_new(decision, rows, count, job, NULL);
    return milliseconds_since(started);
}

typedef struct {
    GCancellable *stop;
    gint64 asked;
} Stopper;

static gpointer stop_soon(gpointer data)
{
    Stopper *stopper = data;
    g_usleep(20 * G_TIME_SPAN_MILLISECOND);
    stopper->asked = g_get_monotonic_time();
    g_cancellable_cancel(stopper->stop);
    return NULL;
}

static double time_stop(const CwDecision *decision, CwPool *pool)
{
    g_autoptr(GCancellable) stop = g_cancellable_new();
    g_autoptr(CwJob) job = cw_job_new(pool, CW_LANE_SCENARIO, stop);
    Stopper stopper = {stop};
    GThread *thread = g_thread_new("stopper", stop_soon, &stopper);
    time_rows(decision, ROWS, job);
    g_thread_join(thread);
    return milliseconds_since(stopper.asked);
}

static void time_model(const CwSource *source, const char *model, CwPool *pool)
{
    g_autoptr(CwJob) job = cw_job_new(pool, CW_LANE_SCENARIO, NULL);
    g_autoptr(CwStudy) study = cw_study_new(source);
    cw_setting_set(cw_setting_find("model"), study, model, NULL);
    g_autoptr(CwDecision) decision = cw_study_decision(study, &study->scenario, NULL, job, NULL);
    double slowest = 0;
    for (gsize run = 1; run <= RUNS; run++)
        slowest = fmax(
            slowest,
            time_findings(decision, (CwFindRequest){CW_FIND_ROW, .row.number = run * 997}, job));
    gsize listed = cw_learner_of(&study->scenario.model)->lazy ? ROWS / 500 : ROWS;
    printf("%-12s one row %5.1f ms  drivers %5.0f ms  ", model, slowest,
           time_findings(decision, (CwFindRequest){CW_FIND_DRIVERS}, job));
    printf("%zu rows %5.2f s  ", listed, time_rows(decision, listed, job) / 1000);
    printf("stop %3.0f ms\n", time_stop(decision, pool));
}

int main(void)
{
    cw_runtime_init();
    g_autoptr(CwPool) pool = cw_pool_new(0);
    g_autoptr(CwSource) source = simulate();
    const char *models[] = {"logistic", "naive-bayes", "forest", "boosting", "auto", "knn"};
    for (gsize i = 0; i < G_N_ELEMENTS(models); i++)
        time_model(source, models[i], pool);
    return 0;
}
