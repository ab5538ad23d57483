#include "handover/cases.h"

#include "engine/base/random.h"
#include "engine/study/settings/setting.h"
#include "support/tables.h"

static void append_row(GString *text, CwLoans loans, guint row, CwRandom *random)
{
    static const char *const jobs[] = {"it's mine", "back\\slash", "Büro", "", "Sales", "Unseen"};
    guint job = cw_random_below(random, G_N_ELEMENTS(jobs) - !loans.later),
          count = cw_random_below(random, 9);
    double x = cw_random_normal(random), size = cw_random_normal(random),
           gap = cw_random_uniform(random);
    double risk = cw_random_normal(random) * (loans.unrelated ? 1.9 : 1) +
                  (loans.unrelated ? 0 : 1.3 * x + 0.6 * size + (job == 0) + 0.2 * count - 1);
    g_string_append_printf(text, "R%" G_GUINT64_FORMAT "-%05u,2025-%02u-%02u,", loans.seed, row,
                           1 + loans.later, 1 + row * 28 / loans.n_rows);
    if (gap > 0.08)
        g_string_append_printf(text, "%.2f", exp(4 + 0.4 * size) * (loans.in_cents ? 100 : 1));
    g_string_append_printf(text, ",%d,%.4f,%s,%s,%s\n", gap > 0.95 ? -999 : (int)count,
                           x + loans.x_shift, jobs[job], size > 1 ? "yes" : "no",
                           risk > 1.7 ? "bad"
                                      : (loans.three_classes && risk < -1.2 ? "early" : "good"));
}

char *cw_loans_text(CwLoans loans)
{
    GString *text = g_string_new("ref,day,amount,select,x,\"job\"\"; --\",rule,label\n");
    CwRandom random = cw_random_new(loans.seed, "loans");
    for (guint row = 0; row < loans.n_rows; row++)
        append_row(text, loans, row, &random);
    return g_string_free(text, FALSE);
}

CwSource *cw_loans(CwLoans loans)
{
    g_autofree char *text = cw_loans_text(loans);
    return cw_test_source(text);
}

CwStudy *cw_loans_study(const CwSource *source, const char *options)
{
    CwStudy *study = cw_study_new(source);
    g_autofree char *all = g_strconcat("target=label\nfolds=2\n", options, NULL);
    g_auto(GStrv) lines = g_strsplit(all, "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        g_auto(GStrv) parts = g_strsplit(*line, "=", 2);
        g_autoptr(GError) error = NULL;
        cw_setting_give(cw_setting_find(parts[0]), study, parts[1], &error);
        g_assert_no_error(error);
    }
    return study;
}

CwFrozen *cw_study_through_file(const CwStudy *study, CwCache *cache)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CwFrozen) frozen = cw_study_freeze(study, cache, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(GBytes) bytes = cw_frozen_to_bytes(frozen, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(CwSource) file = cw_source_new("m.cwmodel", bytes);
    CwFrozen *opened = cw_frozen_from_file(file, NULL, &error);
    g_assert_no_error(error);
    return opened;
}

CwPrediction *cw_score_source(const CwFrozen *frozen, const CwSource *source)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CwTable) table = cw_frozen_read(frozen, source, NULL, &error);
    g_assert_no_error(error);
    CwPrediction *prediction = cw_frozen_predict(frozen, table, NULL, &error);
    g_assert_no_error(error);
    return prediction;
}
