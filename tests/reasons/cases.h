/* Decisions and findings from a table's text. */
#pragma once

#include "engine/reasons/findings.h"

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon((a), (b), 1e-9)

/* `settings` are NAME=VALUE, with spaces between. The target is `label`. */
CwDecision *cw_test_decide(const char *table, const char *settings);
CwFindings *cw_test_find(const CwDecision *decision, CwFindRequest request);
