#include "engine/samplers/story.h"
#include "samplers/sampling.h"

static CwChapter chapter_of(const CwSample *sample, guint32 row, CwChapterKind kind)
{
    g_autoptr(CwStory) story = cw_story_new(sample, row, NULL, NULL);
    for (guint i = 0; i < story->chapters->len; i++)
        if (g_array_index(story->chapters, CwChapter, i).kind == kind)
            return g_array_index(story->chapters, CwChapter, i);
    g_assert_not_reached();
}

/* `expected` lists each cited row and its distance, as in "3:1.5 4:2". */
static void assert_cites(const CwChapter *chapter, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < chapter->n_cited; i++)
        g_string_append_printf(text, "%s%u:%g", i ? " " : "", chapter->cited[i].row,
                               chapter->cited[i].distance);
    g_assert_cmpstr(text->str, ==, expected);
}

static void test_made_rows(void)
{
    g_autoptr(CwSample) sample = cw_test_line_sample("r0 r8 20 21 22", "smote");
    CwChapter birth = chapter_of(sample, 5, CW_CHAPTER_BLENDED);
    g_assert_cmpuint(birth.cited[0].row + birth.cited[1].row, ==, 1);
    g_assert_cmpfloat_with_epsilon(birth.cited[0].distance, 8 * birth.value, 1e-9);
    CwChapter family = chapter_of(sample, birth.cited[0].row, CW_CHAPTER_PARENTED);
    g_assert_cmpfloat(family.value, ==, 1);
    g_assert_cmpuint(family.cited[0].row, ==, 5);

    g_autoptr(CwSample) copied = cw_test_line_sample("5 6 r1", "random-over");
    CwChapter copy = chapter_of(copied, 3, CW_CHAPTER_COPIED);
    assert_cites(&copy, "2:0");
    g_autoptr(CwSample) drawn = cw_test_line_sample("r0 r8 20 21 22", "bayes-net");
    g_assert_cmpfloat(chapter_of(drawn, 5, CW_CHAPTER_GENERATED).cited[0].distance, <=, 4);
}

static void test_cleaners(void)
{
    const char *line = "0 1 2 5 r5.5 r9";
    g_autoptr(CwSample) tomek = cw_test_line_sample(line, "tomek");
    CwChapter common = chapter_of(tomek, 3, CW_CHAPTER_LINKED);
    assert_cites(&common, "4:0.5");
    g_assert_true(common.removed);
    g_assert_false(chapter_of(tomek, 4, CW_CHAPTER_LINKED).removed);

    g_autoptr(CwSample) enn = cw_test_line_sample(line, "enn:vote=majority");
    CwChapter vote = chapter_of(enn, 3, CW_CHAPTER_NEIGHBORS);
    assert_cites(&vote, "4:0.5 2:3 1:4");
    g_assert_true(vote.value == 1 && vote.cutoff == 2 && !vote.removed);

    g_autoptr(CwSample) random = cw_test_line_sample(line, "random-under");
    g_assert_cmpfloat(chapter_of(random, 0, CW_CHAPTER_DRAWN).value, ==, 0.5);
}

static void test_nearmiss(void)
{
    const char *line = "0 3 6 30 r7 r10 r20";
    g_autoptr(CwSample) first = cw_test_line_sample(line, "nearmiss:k=2");
    CwChapter near = chapter_of(first, 3, CW_CHAPTER_NEAREST_MEAN);
    assert_cites(&near, "6:10 5:20");
    g_assert_true(near.value == 15 && near.cutoff == 8.5 && near.removed);

    g_autoptr(CwSample) second = cw_test_line_sample(line, "nearmiss:version=2,k=1");
    CwChapter far = chapter_of(second, 1, CW_CHAPTER_FARTHEST_MEAN);
    assert_cites(&far, "6:17");
    g_assert_true(far.cutoff == 20 && !far.removed);

    g_autoptr(CwSample) third = cw_test_line_sample(line, "nearmiss:version=3,k=1,ratio=3");
    CwChapter picked = chapter_of(third, 2, CW_CHAPTER_PICKED);
    assert_cites(&picked, "4:1 5:4");
    CwChapter trimmed = chapter_of(third, 2, CW_CHAPTER_TRIMMED_MEAN);
    g_assert_true(trimmed.value == 1 && trimmed.cutoff == 10 && trimmed.removed);
    CwChapter passed = chapter_of(third, 1, CW_CHAPTER_NOT_PICKED);
    assert_cites(&passed, "4:4");
    g_assert_cmpfloat(passed.cutoff, ==, 1);
}

/* The numbers of a last chapter must lead to the fate that the row really met. */
static void check_verdict(const CwChapter *last, const CwFate *fate)
{
    g_assert_cmpint(last->removed, ==, fate->removed_at != 0);
    if (last->kind == CW_CHAPTER_REDUNDANT)
        g_assert_cmpfloat(last->cited[0].distance, <=, last->cited[1].distance);
    if (last->kind == CW_CHAPTER_NEEDED)
        g_assert_cmpfloat(last->cited[0].distance, >=, last->cited[1].distance);
    if (last->kind == CW_CHAPTER_NEIGHBORS)
        g_assert_cmpint(last->value >= last->cutoff, ==,
                        fate->removal == CW_REMOVED_ENN || fate->removal == CW_REMOVED_NOISE);
    if (last->kind == CW_CHAPTER_NEAREST_MEAN || last->kind == CW_CHAPTER_FARTHEST_MEAN)
        g_assert_true(last->removed ? last->value >= last->cutoff : last->value <= last->cutoff);
}

static void test_stories_match_fates(void)
{
    const char *chains[] = {"oss",
                            "smote-enn",
                            "smote-tomek",
                            "smote:ratio=0.5+nearmiss",
                            "nearmiss:version=2",
                            "nearmiss:version=3,ratio=1"};
    g_autoptr(CwFrame) frame = cw_test_awkward_frame(&(CwTestShape){150, 2, 1, 2}, 0);
    for (guint i = 0; i < G_N_ELEMENTS(chains); i++) {
        g_autoptr(CwSample) sample = cw_test_sample(frame, chains[i], 0);
        for (guint32 row = 0; row < sample->n_rows; row++) {
            g_autoptr(CwStory) story = cw_story_new(sample, row, NULL, NULL);
            guint length = story->chapters->len;
            g_assert_true(length > 0 || !(story->fate.removed_at || story->fate.made_at));
            if (length > 0)
                check_verdict(&g_array_index(story->chapters, CwChapter, length - 1), &story->fate);
        }
    }
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/story/made-rows", test_made_rows);
    g_test_add_func("/story/cleaners", test_cleaners);
    g_test_add_func("/story/nearmiss", test_nearmiss);
    g_test_add_func("/story/stories-match-fates", test_stories_match_fates);
    return g_test_run();
}
