#include "samplers/sampling.h"

static CwSample *run_chain(const CwFrame *frame, const char *text, CwScale scale, guint64 seed,
                           CwJob *job, GError **error)
{
    CwChain chain;
    g_assert_true(cw_chain_parse(&chain, text, NULL));
    return cw_sample_new(frame, &chain, scale, cw_random_new(seed, "test"), job, error);
}

CwSample *cw_test_try_sample(const CwFrame *frame, const char *chain, guint64 seed, CwJob *job,
                             GError **error)
{
    return run_chain(frame, chain, CW_SCALE_STANDARD, seed, job, error);
}

CwSample *cw_test_sample(const CwFrame *frame, const char *chain, guint64 seed)
{
    g_autoptr(GError) error = NULL;
    CwSample *sample = cw_test_try_sample(frame, chain, seed, NULL, &error);
    g_assert_no_error(error);
    return sample;
}

CwSample *cw_test_line_sample(const char *points, const char *chain)
{
    g_auto(GStrv) words = g_strsplit(points, " ", -1);
    guint count = g_strv_length(words);
    g_autofree double *numbers = g_new(double, count);
    g_autofree guint8 *labels = g_new(guint8, count);
    for (guint i = 0; i < count; i++) {
        labels[i] = words[i][0] == 'r';
        numbers[i] = g_ascii_strtod(words[i] + labels[i], NULL);
    }
    g_autoptr(CwFrame) frame = cw_test_frame(count, 1, numbers, labels);
    return run_chain(frame, chain, CW_SCALE_NONE, 0, NULL, NULL);
}

GArray *cw_test_rows_after(const CwSample *sample, guint step, int label)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 row = 0; row < sample->n_rows; row++)
        if (cw_fate_present_after(&sample->fates[row], step) &&
            (label < 0 || cw_sample_label(sample, row) == (guint)label))
            g_array_append_val(ids, row);
    return ids;
}

GArray *cw_test_ranked_after(const CwSample *sample, guint step, int label, guint32 row,
                             gboolean farthest)
{
    g_autoptr(GArray) ids = cw_test_rows_after(sample, step, label);
    CwRows rows = {sample->input, sample->made, (guint32 *)ids->data, ids->len};
    return cw_test_rank_rows(sample->distance, &rows, cw_rows_point(&rows, row), row, farthest);
}
