#include "reasons/cases.h"

#include "engine/study/settings/setting.h"
#include "support/tables.h"

CwDecision *cw_test_decide(const char *table, const char *settings)
{
    g_autoptr(CwSource) source = cw_test_source(table);
    g_autoptr(CwStudy) study = cw_study_new(source);
    g_autofree char *all = g_strconcat("target=label folds=2 ", settings, NULL);
    g_auto(GStrv) words = g_strsplit(g_strstrip(all), " ", -1);
    for (char **word = words; *word; word++) {
        g_auto(GStrv) parts = g_strsplit(*word, "=", 2);
        g_assert_true(cw_setting_set(cw_setting_find(parts[0]), study, parts[1], NULL));
    }
    g_autoptr(GError) error = NULL;
    CwDecision *decision = cw_study_decision(study, &study->scenario, NULL, NULL, &error);
    g_assert_no_error(error);
    return decision;
}

CwFindings *cw_test_find(const CwDecision *decision, CwFindRequest request)
{
    g_autoptr(GError) error = NULL;
    CwFindings *findings = cw_findings_new(decision, &request, NULL, &error);
    g_assert_no_error(error);
    return findings;
}
