/* Holds each undersampler's shortcuts equal to its definition, worked out over all pairs. */
#include "engine/samplers/story.h"
#include "samplers/sampling.h"

#define N_SEEDS 9
#define N_ROWS 110

/* What comes before the step under test: rows on segments, copies, and ends that are gone. */
static const char *const PRELUDES[] = {
    "none", "smote", "random-over", "adasyn:k=1,ratio=0.6+smote", "smote:k=2+enn:k=1,remove=both",
};

typedef void (*Check)(const CwSample *sample, guint step);

static void check_everywhere(const char *sampler, Check check)
{
    for (guint64 seed = 0; seed < (g_test_thorough() ? 40 : 1) * N_SEEDS; seed++) {
        CwTestShape shape = cw_test_awkward_shape(seed, N_ROWS);
        g_autoptr(CwFrame) frame = cw_test_awkward_frame(&shape, seed + g_str_hash(sampler));
        for (guint i = 0; i < G_N_ELEMENTS(PRELUDES); i++) {
            g_autofree char *chain = g_strjoin("+", PRELUDES[i], sampler, NULL);
            g_autoptr(CwSample) sample = cw_test_sample(frame, chain, seed);
            check(sample, sample->chain.n_steps);
        }
    }
}

static double setting(const CwSample *sample, guint step, const char *param)
{
    return cw_method_get(&sample->chain.steps[step - 1], param);
}

/* `doomed` says per row whether the definition removes it; a whole class is never removed. */
static void assert_removed(const CwSample *sample, guint step, const guint8 *doomed)
{
    for (guint label = 0; label < sample->input->schema->n_classes; label++) {
        g_autoptr(GArray) ids = cw_test_rows_after(sample, step - 1, (int)label);
        gsize n_doomed = 0;
        for (guint i = 0; i < ids->len; i++)
            n_doomed += doomed[g_array_index(ids, guint32, i)];
        gboolean spared =
            n_doomed == ids->len || (label == sample->rare && setting(sample, step, "remove") != 1);
        for (guint i = 0; i < ids->len; i++) {
            guint32 row = g_array_index(ids, guint32, i);
            g_assert_cmpint(sample->fates[row].removed_at == step, ==, doomed[row] && !spared);
        }
    }
}

static void mark_links(const CwSample *sample, const guint32 *ids, guint count, guint8 *linked)
{
    g_autofree double *nearest = g_new(double, count);
    for (guint i = 0; i < count; i++) {
        nearest[i] = INFINITY;
        for (guint j = 0; j < count; j++)
            nearest[i] =
                i == j ? nearest[i] : fmin(nearest[i], cw_sample_between(sample, ids[i], ids[j]));
    }
    for (guint i = 0; i < count; i++) {
        for (guint j = 0; j < count && !linked[ids[i]]; j++) {
            if (linked[ids[j]] || nearest[i] != nearest[j] ||
                cw_sample_label(sample, ids[i]) == cw_sample_label(sample, ids[j]) ||
                cw_sample_between(sample, ids[i], ids[j]) > nearest[i])
                continue;
            linked[ids[i]] = linked[ids[j]] = TRUE;
            g_assert_cmpuint(sample->fates[ids[i]].link, ==, ids[j]);
            g_assert_cmpuint(sample->fates[ids[j]].link, ==, ids[i]);
        }
    }
}

static void check_tomek(const CwSample *sample, guint step)
{
    g_autoptr(GArray) ids = cw_test_rows_after(sample, step - 1, -1);
    g_autofree guint8 *linked = g_new0(guint8, sample->n_rows);
    mark_links(sample, (guint32 *)ids->data, ids->len, linked);
    assert_removed(sample, step, linked);
}

static guint count_foreign(const CwSample *sample, guint step, guint32 row, guint k)
{
    g_autoptr(GArray) ranked = cw_test_ranked_after(sample, step - 1, -1, row, FALSE);
    guint foreign = 0;
    for (guint i = 0; i < k; i++)
        foreign += cw_sample_label(sample, g_array_index(ranked, CwNeighbor, i).row) !=
                   cw_sample_label(sample, row);
    return foreign;
}

static void check_enn(const CwSample *sample, guint step)
{
    guint k = (guint)setting(sample, step, "k");
    g_autofree guint8 *doomed = g_new0(guint8, sample->n_rows);
    for (guint32 row = 0; row < sample->n_rows; row++) {
        guint foreign = count_foreign(sample, step, row, k);
        doomed[row] = setting(sample, step, "vote") == 0 ? foreign > 0 : 2 * foreign > k;
    }
    assert_removed(sample, step, doomed);
}

/* The rare rows and, as the stories name them, the seeds. */
static GArray *find_starting_rows(const CwSample *sample, guint step)
{
    GArray *starting = cw_test_rows_after(sample, step - 1, (int)sample->rare);
    for (guint label = 0; label < sample->input->schema->n_classes; label++) {
        g_autoptr(GArray) members = cw_test_rows_after(sample, step - 1, (int)label);
        g_autoptr(CwStory) story =
            cw_story_new(sample, g_array_index(members, guint32, 0), NULL, NULL);
        for (guint i = 0; i < story->chapters->len; i++) {
            const CwChapter *chapter = &g_array_index(story->chapters, CwChapter, i);
            if (chapter->kind == CW_CHAPTER_SEED)
                g_array_append_val(starting, story->row);
            if (chapter->kind == CW_CHAPTER_REDUNDANT || chapter->kind == CW_CHAPTER_NEEDED)
                g_array_append_val(starting, chapter->cited[0].row);
        }
    }
    return starting;
}

static gboolean is_redundant(const CwSample *sample, const GArray *starting, guint32 row)
{
    CwRows rows = {sample->input, sample->made, (guint32 *)starting->data, starting->len};
    for (gsize i = 0; i < rows.count; i++)
        if (rows.ids[i] == row)
            return FALSE;
    g_autoptr(GArray) ranked =
        cw_test_rank_rows(sample->distance, &rows, cw_rows_point(&rows, row), row, FALSE);
    return cw_sample_label(sample, g_array_index(ranked, CwNeighbor, 0).row) ==
           cw_sample_label(sample, row);
}

static void check_oss(const CwSample *sample, guint step)
{
    g_autoptr(GArray) starting = find_starting_rows(sample, step);
    g_autoptr(GArray) rest = cw_test_rows_after(sample, step - 1, -1);
    g_autofree guint8 *doomed = g_new0(guint8, sample->n_rows);
    for (guint i = rest->len; i-- > 0;) {
        guint32 row = g_array_index(rest, guint32, i);
        CwRemoval removal = sample->fates[row].removal;
        if (is_redundant(sample, starting, row)) {
            g_assert_true(removal == CW_REMOVED_REDUNDANT || removal == CW_KEPT);
            doomed[row] = TRUE;
            g_array_remove_index(rest, i);
        } else if (removal != CW_KEPT) {
            g_assert_cmpint(removal == CW_REMOVED_NOISE, ==,
                            count_foreign(sample, step, row, 5) > 2);
        }
    }
    mark_links(sample, (guint32 *)rest->data, rest->len, doomed);
    assert_removed(sample, step, doomed);
}

static double mean_distance(const CwSample *sample, guint step, guint32 row)
{
    g_autoptr(GArray) ranked = cw_test_ranked_after(sample, step - 1, (int)sample->rare, row,
                                                    setting(sample, step, "version") == 1);
    guint k = MIN(3, ranked->len);
    double sum = 0;
    for (guint i = 0; i < k; i++)
        sum += sqrt(g_array_index(ranked, CwNeighbor, i).distance);
    return sum / k;
}

static void check_nearmiss(const CwSample *sample, guint step)
{
    g_autoptr(GArray) ids = cw_test_rows_after(sample, step - 1, (int)sample->common);
    CwNeighbor worst_kept = {0}, best_removed = CW_NO_NEIGHBOR;
    for (guint i = 0; i < ids->len; i++) {
        guint32 row = g_array_index(ids, guint32, i);
        CwNeighbor rank = {mean_distance(sample, step, row), row};
        if (sample->fates[row].removed_at && cw_neighbor_precedes(rank, best_removed))
            best_removed = rank;
        if (!sample->fates[row].removed_at && cw_neighbor_precedes(worst_kept, rank))
            worst_kept = rank;
    }
    g_assert_true(cw_neighbor_precedes(worst_kept, best_removed));
    gsize half = (sample->counts[step][sample->rare] + 1) / 2;
    g_assert_cmpuint(sample->counts[step][sample->common], ==, MIN(half, ids->len));
}

static void check_nearmiss_3(const CwSample *sample, guint step)
{
    g_autoptr(GArray) rare = cw_test_rows_after(sample, step - 1, (int)sample->rare);
    g_autofree guint8 *doomed = g_new(guint8, sample->n_rows);
    memset(doomed, TRUE, sample->n_rows);
    for (guint label = 0; label < sample->input->schema->n_classes; label++) {
        for (guint i = 0; i < rare->len; i++) {
            g_autoptr(GArray) ranked = cw_test_ranked_after(sample, step - 1, (int)label,
                                                            g_array_index(rare, guint32, i), FALSE);
            for (guint j = 0; j < MIN(3, ranked->len); j++)
                doomed[g_array_index(ranked, CwNeighbor, j).row] = FALSE;
        }
    }
    assert_removed(sample, step, doomed);
}

static void test_tomek(void)
{
    check_everywhere("tomek", check_tomek);
    check_everywhere("tomek:remove=both", check_tomek);
}

/* In a single category of many levels, nearly every pair of rows is equally far apart. */
static void test_tomek_all_tied(void)
{
    g_autoptr(CwFrame) frame = cw_test_awkward_frame(&(CwTestShape){600, 0, 1, 3}, 0);
    for (gsize row = 0; row < frame->n_rows; row++)
        frame->codes[row] = row * row % 4001 % 1500;
    g_autoptr(CwSample) sample = cw_test_sample(frame, "tomek:remove=both", 0);
    check_tomek(sample, 1);
}

static void test_enn(void)
{
    check_everywhere("enn:remove=both", check_enn);
    check_everywhere("enn:k=4,vote=majority,remove=both", check_enn);
    check_everywhere("enn:k=1", check_enn);
}

/* Long strings of made rows in many columns, which ENN replaces with their outline. */
static void test_enn_by_outline(void)
{
    for (guint64 seed = 0; seed < (g_test_thorough() ? 100 : 4); seed++) {
        g_autoptr(CwFrame) frame = cw_test_blobs(350, 4 + seed % 4, 9 + seed % 3, 0.2, seed);
        g_autoptr(CwSample) sample =
            cw_test_sample(frame, seed % 2 ? "smote:k=2+enn:vote=majority" : "smote:k=2+enn", seed);
        g_assert_cmpuint(sample->counts[2][0], <, sample->counts[1][0]);
        check_enn(sample, 2);
    }
}

static void test_oss(void)
{
    check_everywhere("oss", check_oss);
}

static void test_nearmiss(void)
{
    check_everywhere("nearmiss:version=1,ratio=2", check_nearmiss);
    check_everywhere("nearmiss:version=2,ratio=2", check_nearmiss);
    check_everywhere("nearmiss:version=3", check_nearmiss_3);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/exact/tomek", test_tomek);
    g_test_add_func("/exact/tomek-all-tied", test_tomek_all_tied);
    g_test_add_func("/exact/enn", test_enn);
    g_test_add_func("/exact/enn-by-outline", test_enn_by_outline);
    g_test_add_func("/exact/oss", test_oss);
    g_test_add_func("/exact/nearmiss", test_nearmiss);
    return g_test_run();
}
