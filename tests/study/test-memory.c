/* XGBoost running out of memory. Two of its functions are replaced here to bring that about. */
#include "engine/decision/decision.h"
#include "engine/learners/learner.h"
#include "support/support.h"
#include "support/tables.h"

#include <xgboost/c_api.h>

static const char *complaint;

int XGBoosterCreate(const DMatrixHandle dmats[], bst_ulong len, BoosterHandle *out)
{
    return -1;
}

/* NOLINTNEXTLINE(readability-redundant-declaration): XGBoost gives it no prototype. */
const char *XGBGetLastError(void);

const char *XGBGetLastError(void)
{
    return complaint;
}

static void test_it_is_told_in_plain_words(gconstpointer words)
{
    complaint = words;
    g_autofree char *text = cw_test_lines("x,y\n", 10, "#.5,a\n#.25,a\n1#.5,b\n");
    g_autoptr(CwSource) source = cw_test_source(text);
    g_autoptr(CwStudy) study = cw_study_new(source);
    g_assert_true(cw_method_parse(&study->scenario.model, cw_learners(), "boosting", NULL));
    g_autoptr(GError) error = NULL;
    g_assert_null(cw_study_scores(study, &study->scenario, NULL, NULL, &error));
    g_assert_error(error, CW_ERROR, CW_ERROR_LIMIT);
    cw_assert_contains(error->message, "not enough memory");
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_data_func("/memory/xgboost-1", "std::bad_alloc", test_it_is_told_in_plain_words);
    g_test_add_data_func("/memory/xgboost-3", "bad_malloc: Failed to allocate 4096 bytes.",
                         test_it_is_told_in_plain_words);
    return g_test_run();
}
