/* Times chains of samplers on a simulated table shaped like card fraud, without reading a file. */
#include "engine/base/runtime.h"
#include "engine/samplers/distortion.h"

#include <time.h>

#define N_CLUSTERS 12
#define N_FRAUD_KINDS 3
#define N_SHIFTED_COLUMNS 10
#define N_LEVELS 6
#define MOST_RUNS 15
#define ENOUGH_SECONDS 1.0

typedef struct {
    int rows, rare, columns, categories, threads;
    gboolean distortion;
} Options;

static CwSchema *make_schema(const Options *options)
{
    CwSchema *schema = cw_schema_new(options->columns, options->categories, 2);
    for (guint i = 0; i < schema->n_numeric; i++)
        schema->numeric[i] = (CwNumericFeature){g_strdup_printf("x%u", i), i};
    for (guint i = 0; i < schema->n_categorical; i++)
        schema->categorical[i] =
            (CwCategoricalFeature){g_strdup_printf("k%u", i), schema->n_numeric + i, N_LEVELS,
                                   g_strsplit("a b c d e f", " ", -1)};
    schema->classes[0] = g_strdup("ok");
    schema->classes[1] = g_strdup("fraud");
    return schema;
}

/* Student's t with five degrees of freedom. */
static double heavy_tailed(CwRandom *random)
{
    double normal = cw_random_normal(random);
    double chi_squared = normal * normal -
                         2 * log((1 - cw_random_uniform(random)) * (1 - cw_random_uniform(random)));
    return cw_random_normal(random) / sqrt(chi_squared / 5);
}

static void draw_row(CwFrame *frame, gsize row, CwRandom *random)
{
    /* A cluster's stream gives the same centre for each of its rows. */
    CwRandom centre = cw_random_new(cw_random_below(random, N_CLUSTERS), "cluster");
    CwRandom shift = cw_random_new(cw_random_below(random, N_FRAUD_KINDS), "fraud");
    double strength = frame->labels[row] * (0.2 + 3 * cw_random_uniform(random));
    guint n_numeric = frame->schema->n_numeric;
    for (guint i = 0; i < n_numeric; i++) {
        double *cell = &cw_frame_numbers(frame, row)[i];
        *cell = 1.5 * (1 - 0.8 * i / n_numeric) * cw_random_normal(&centre) + heavy_tailed(random);
        if (frame->labels[row] && i < N_SHIFTED_COLUMNS)
            *cell += strength * cw_random_normal(&shift);
    }
    for (guint i = 0; i < frame->schema->n_categorical; i++)
        cw_frame_codes(frame, row)[i] =
            cw_random_below(cw_random_uniform(random) < 0.5 ? &centre : random, N_LEVELS);
}

static CwFrame *make_frame(const Options *options, GError **error)
{
    g_autoptr(CwSchema) schema = make_schema(options);
    CwFrame *frame = cw_frame_new(schema, options->rows, error);
    CwRandom random = cw_random_new(0, "rows");
    for (gsize row = 0, rare = options->rare; frame && row < frame->n_rows; row++) {
        frame->labels[row] = cw_random_below(&random, frame->n_rows - row) < rare;
        rare -= frame->labels[row];
        draw_row(frame, row, &random);
    }
    return frame;
}

static gboolean run_once(const CwFrame *frame, const CwChain *chain, const Options *options,
                         CwPool *pool, GError **error)
{
    g_autoptr(CwJob) job = cw_job_new(pool, CW_LANE_SCENARIO, NULL);
    g_autoptr(CwSample) sample =
        cw_sample_new(frame, chain, CW_SCALE_STANDARD, cw_random_new(0, "benchmark"), job, error);
    if (!sample || !options->distortion)
        return sample != NULL;
    g_autoptr(CwDistortion) distortion = cw_distortion_new(sample, chain->n_steps, job, error);
    return distortion != NULL;
}

static gboolean time_chain(const CwFrame *frame, const char *text, const Options *options,
                           GError **error)
{
    CwChain chain;
    if (!cw_chain_parse(&chain, text, error))
        return FALSE;
    g_autoptr(CwPool) pool = cw_pool_new(options->threads);
    double wall = INFINITY, processor = INFINITY, spent = 0;
    for (guint run = 0; run < MOST_RUNS && spent < ENOUGH_SECONDS; run++) {
        gint64 started = g_get_monotonic_time();
        clock_t ticks = clock();
        if (!run_once(frame, &chain, options, pool, error))
            return FALSE;
        double seconds = (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC;
        wall = fmin(wall, seconds);
        processor = fmin(processor, (double)(clock() - ticks) / CLOCKS_PER_SEC);
        spent += seconds;
    }
    g_print("%-28s %9.1f ms, %9.1f ms of processor time\n", text, 1000 * wall, 1000 * processor);
    return TRUE;
}

int main(int argc, char **argv)
{
    cw_runtime_init();
    Options options = {.rows = 50000, .rare = 250, .columns = 30};
    const GOptionEntry entries[] = {
        {"rows", 0, 0, G_OPTION_ARG_INT, &options.rows, "Rows in all", "N"},
        {"rare", 0, 0, G_OPTION_ARG_INT, &options.rare, "Rare rows", "N"},
        {"columns", 0, 0, G_OPTION_ARG_INT, &options.columns, "Numeric columns", "N"},
        {"categories", 0, 0, G_OPTION_ARG_INT, &options.categories, "Category columns", "N"},
        {"threads", 0, 0, G_OPTION_ARG_INT, &options.threads, "Threads; all by default", "N"},
        {"distortion", 0, 0, G_OPTION_ARG_NONE, &options.distortion, "Measure the distortion too"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new("CHAIN…");
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(CwFrame) frame =
        g_option_context_parse(context, &argc, &argv, &error) ? make_frame(&options, &error) : NULL;
    for (int i = 1; !error && i < argc; i++)
        time_chain(frame, argv[i], &options, &error);
    if (error)
        g_printerr("%s\n", error->message);
    return error != NULL;
}
