/* How often intervals and verdicts hold, on simulated tables.
 * Usage: benchmark-honesty [TABLES [SEED [WORD]]], where WORD picks the lines that hold it. */
#include "decision/simulation.h"
#include "engine/base/runtime.h"

#include <stdio.h>
#include <string.h>

#define POPULATION 200000
#define USUAL 2000, 0.03, 0.8
#define LARGER 4000, 0.1, 0.5
/* At 19 a miss, flagging nobody and everybody cost the same: the worst case for a false proof. */
#define NOISE 1000, 0.05, 0
/* A first step that changes nothing gives the second other random draws. */
#define REDRAWN "random-over:ratio=0.01+"

static const CwRegime covered[] = {
    {"cover: cost rule", USUAL, {.cost_fn = 15}},
    {"cover: fixed threshold", USUAL, {.cost_fn = 15, .rule = {CW_RULE_NUMBER, 0.1}}},
    {"cover: f1", LARGER, {.cost_fn = 5, .rule = {CW_RULE_F1}}},
    {"cover: recall:0.9", LARGER, {.rule = {CW_RULE_RECALL, 0.9}}},
    {"cover: alerts:100", USUAL, {.cost_fn = 15, .rule = {CW_RULE_ALERTS, 100}}},
    {"cover: 20 rare rows", 500, 0.04, 0.8, {.cost_fn = 15}},
    {"cover: prevalence", USUAL, {.cost_fn = 50, .prevalence = 0.01}},
    {"cover: 3 repeats", USUAL, {.cost_fn = 15}, .repeats = 3},
    {"cover: 100 groups", USUAL, {.cost_fn = 15}, .groups = 100},
    {"cover: 10 groups", 2000, 0.08, 0.8, {.cost_fn = 8}, .groups = 10},
    {"cover: out of time", LARGER, {.cost_fn = 5}, .out_of_time = TRUE},
    {"cover: four classes", 2000, 0.04, 2, .n_classes = 4},
    {"cover: smote", USUAL, {.cost_fn = 15}, "smote"},
    {"cover: smote at 0.5", USUAL, {.cost_fn = 15, .rule = {CW_RULE_NUMBER, 0.5}}, "smote"},
    {"cover: random-under", USUAL, {.cost_fn = 15}, "random-under"},
    {"cover: boosting", USUAL, {.cost_fn = 15}, NULL, "boosting:trees=30,depth=3"},
};

static const char *const alone[] = {"none logistic", NULL};
static const char *const four[] = {"none logistic", "smote logistic", "none naive-bayes",
                                   "smote naive-bayes", NULL};
static const char *const smotes[] = {"smote logistic", REDRAWN "smote logistic", NULL};
static const char *const unders[] = {"random-under logistic", REDRAWN "random-under logistic",
                                     NULL};
static const char *const trees[] = {"smote tree", REDRAWN "smote tree", NULL};
static const char *const forests[] = {"smote forest:trees=20", REDRAWN "smote forest:trees=20",
                                      NULL};
static const char *const unlike[] = {"none logistic", "none knn:k=5", NULL};

static const struct {
    CwRegime regime;
    const char *const *scenarios;
} compared[] = {
    {{"noise: one scenario", NOISE, {.cost_fn = 19}}, alone},
    {{"noise: one scenario, exact share", NOISE, {.cost_fn = 19}, .exact_share = TRUE}, alone},
    {{"noise: one scenario, prevalence", NOISE, {.cost_fn = 19, .prevalence = 0.05}}, alone},
    {{"noise: one scenario, 20 groups", NOISE, {.cost_fn = 19}, .groups = 20}, alone},
    {{"noise: one scenario, out of time", NOISE, {.cost_fn = 19}, .out_of_time = TRUE}, alone},
    {{"noise: best of four", NOISE, {.cost_fn = 19}}, four},
    {{"noise: best of four, exact share", NOISE, {.cost_fn = 19}, .exact_share = TRUE}, four},
    {{"noise: best of four, prevalence", NOISE, {.cost_fn = 19, .prevalence = 0.05}}, four},
    {{"equals: smote, cost", USUAL, {.cost_fn = 15}}, smotes},
    {{"equals: smote, recall:0.9", LARGER, {.rule = {CW_RULE_RECALL, 0.9}}}, smotes},
    {{"equals: random-under, cost", USUAL, {.cost_fn = 15}}, unders},
    {{"equals: random-under, average precision", USUAL}, unders},
    {{"equals: random-under, recall:0.9", LARGER, {.rule = {CW_RULE_RECALL, 0.9}}}, unders},
    {{"equals: random-under, out of time", LARGER, .out_of_time = TRUE}, unders},
    {{"equals: random-under, four classes", 2000, 0.04, 2, .n_classes = 4}, unders},
    {{"equals: smote and tree, cost", USUAL, {.cost_fn = 15}}, trees},
    {{"equals: smote and forest, cost", 1000, 0.1, 0.8, {.cost_fn = 8}}, forests},
    {{"unlike: logistic and knn, cost", LARGER, {.cost_fn = 5}}, unlike},
    {{"unlike: logistic and knn, average precision", USUAL}, unlike},
};

static void print_coverage(const CwRegime *regime, const CwCoverage *coverage)
{
    printf("%s\n", regime->name);
    for (guint estimate = 0; estimate < CW_N_ESTIMATES; estimate++)
        printf("  %-18s covered %5.1f%%  width %.2f\n",
               estimate == CW_SAVING ? "saving" : cw_metric_info(estimate)->id,
               100 * coverage->covered[estimate], coverage->width[estimate]);
}

int main(int argc, char **argv)
{
    cw_runtime_init();
    guint tables = argc > 1 ? g_ascii_strtoull(argv[1], NULL, 10) : 400;
    guint64 seed = argc > 2 ? g_ascii_strtoull(argv[2], NULL, 10) : 0;
    const char *word = argc > 3 ? argv[3] : "";
    g_autoptr(CwPool) pool = cw_pool_new(0);
    g_autoptr(CwJob) job = cw_job_new(pool, CW_LANE_SCENARIO, NULL);
    printf("%u simulated tables each, seed %" G_GUINT64_FORMAT "\n", tables, seed);
    for (gsize i = 0; i < G_N_ELEMENTS(covered); i++) {
        if (!strstr(covered[i].name, word))
            continue;
        CwCoverage coverage = cw_simulate_coverage(&covered[i], tables, POPULATION, seed, job);
        print_coverage(&covered[i], &coverage);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(compared); i++) {
        if (!strstr(compared[i].regime.name, word))
            continue;
        CwFindings found =
            cw_simulate_comparison(&compared[i].regime, compared[i].scenarios, tables, seed, job);
        printf("%-46s proven %5.1f%%  told apart %5.1f%%\n", compared[i].regime.name,
               100 * found.proven, 100 * found.apart);
    }
    return 0;
}
