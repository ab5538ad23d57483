/* The one table of warnings: what each says, how grave it is, what answers it, and what it does to
 * the verdict. A new one is a name here and an entry in warning-kinds.c. */
#pragma once

#include <glib.h>

/* Several kinds may share a code. Lists are shown in this order. */
typedef enum {
    CW_WARN_ON_SEGMENTS,
    CW_WARN_APPENDED_ROWS,
    CW_WARN_DATE_QUESTION,
    CW_WARN_EMPTY_COLUMN,
    CW_WARN_ALL_OVERLAP,
    CW_WARN_SEEN_ROWS,
    CW_WARN_OUT_OF_RANGE,
    CW_WARN_DRIFT,
    CW_WARN_HOLDS_ROWS,
    CW_WARN_CHOICE_DROPPED,
    CW_WARN_SLIDE_OF_ROW,
    CW_WARN_SLIDE_OF_COLUMN,
    CW_WARN_COLUMN_GONE,
    CW_WARN_COLUMN_NEW,
    CW_WARN_TARGET_GUESSED,
    CW_WARN_LEAK_KEPT,
    CW_WARN_LEAK_DETERMINES,
    CW_WARN_LEAK_MAKES_TARGET,
    CW_WARN_LEAK_VALUE,
    CW_WARN_LEAK_EMPTY,
    CW_WARN_LEAK_FILLED,
    CW_WARN_LEAK_UNUSUAL,
    CW_WARN_COST_LEAK_RANKS,
    CW_WARN_COST_LEAK,
    CW_WARN_COSTS_MISSING,
    CW_WARN_COSTS_NEGATIVE,
    CW_WARN_BASELINE_ASIDE,
    CW_WARN_MARKED_ROWS,
    CW_WARN_COPIED_ROWS,
    CW_WARN_TEST_OVERLAP,
    CW_WARN_GROUPED,
    CW_WARN_REPEATED_ID,
    CW_WARN_DUPLICATES,
    CW_WARN_SENTINEL,
    CW_WARN_BOUNDS,
    CW_WARN_CONFIDENCE_CONVERTED,
    CW_WARN_CONFIDENCE,
    CW_WARN_NOT_PROBABILITIES,
    CW_WARN_REVERSED,
    CW_WARN_TYPO_CLASS,
    CW_WARN_TINY_CLASS,
    CW_WARN_TINY_OF_TWO,
    CW_WARN_CONFLICTS,
    CW_WARN_STRAY_NUMBERS,
    CW_WARN_STRAY_DATES,
    CW_WARN_UNSAVED_RESULTS,
    CW_WARN_WEIGHTS_UNUSED,
    CW_WARN_WRONG_TYPE,
    CW_WARN_INFINITE_CELLS,
    CW_WARN_INFINITE_SCORES,
    CW_WARN_READ_WITH_POINT,
    CW_WARN_READ_WITH_COMMA,
    CW_WARN_READ_DAY_FIRST,
    CW_WARN_SHORT_ROWS,
    CW_WARN_UNSEEN_CATEGORY,
    CW_WARN_ROW_COUNTER,
    CW_WARN_IDENTIFIER,
    CW_WARN_CODES,
    CW_WARN_NO_INPUT,
    CW_WARN_CONSTANT,
    CW_WARN_BLANK,
    CW_WARN_UNLABELLED,
    CW_WARN_UNLABELLED_OTHER,
    CW_WARN_UNORDERED,
    CW_WARN_UNDATED,
    CW_WARN_UNSCORED,
    CW_WARN_SHEET_GUESSED,
    CW_WARN_FILTERED_OTHER,
    CW_WARN_FOOTER,

    CW_WARN_LEAK_USED,
    CW_WARN_RESAMPLED_JUDGED,
    CW_WARN_DUPLICATES_APART,
    CW_WARN_OVERLAP_JUDGED,
    CW_WARN_EMPTY_COLUMN_USED,
    CW_WARN_DEFAULT_UNDONE,
    CW_WARN_FILTERED,
    CW_WARN_MEANS_MISSING,
    CW_WARN_MEANS_NOT_MISSING,
    CW_WARN_TIDIED_TYPOS,
    CW_WARN_TIDIED_TINY_CLASSES,
    CW_WARN_TIDIED_MADE_ROWS,
    CW_WARN_TIDIED_CONFLICTS,
    CW_WARN_TIDIED_DUPLICATES,
    CW_WARN_TIDIED_TWINS,

    CW_WARN_FEW_ROWS_FOR_FOLDS,
    CW_WARN_FEW_GROUPS_FOR_FOLDS,
    CW_WARN_K_LOWERED,
    CW_WARN_ONE_ROW,
    CW_WARN_CLASS_SPARED,
    CW_WARN_NO_BORDER,
    CW_WARN_NO_FOREIGN_NEIGHBOUR,
    CW_WARN_ROWS_ALIKE,
    CW_WARN_COUNT_UNREACHABLE,
    CW_WARN_POOL_TOO_SMALL,
    CW_WARN_RARE_NOT_REMOVABLE,
    CW_WARN_MADE_REPEATS,
    CW_WARN_KEPT_REPEATS,
    CW_WARN_MISCALIBRATED,
    CW_WARN_RULE_UNMET,
    CW_WARN_PRECISION_SHORT,
    CW_WARN_RECALL_SHORT,
    CW_WARN_FLAGS_EVERYBODY,
    CW_WARN_FLAGS_NOBODY,
    CW_WARN_NO_VALUES,
    CW_WARN_UNKNOWN_CLASS,
    CW_WARN_TERMS_FOR_TWO,
    CW_WARN_MATRIX_FOR_MANY,
    CW_WARN_BLIND_SPOT,
    CW_WARN_BLIND_TO_MISSING,
    CW_WARN_SCENARIO_FAILED,
    CW_WARN_XGBOOST_VERSION,
    CW_WARN_OUTDATED_SLIDE,
    CW_WARN_FIGURE_LEFT_OUT,
    CW_N_WARNING_KINDS,
} CwWarningKind;

typedef enum {
    CW_SEVERITY_ROUTINE, /* something was done that nobody would dispute */
    CW_SEVERITY_HANDLED, /* something was done that changes the results; its remedy undoes it */
    CW_SEVERITY_OPEN,    /* the analyst should look */
    CW_SEVERITY_CHOSEN,  /* no warning, but a record of what the analyst chose */
} CwSeverity;

typedef enum {
    CW_EFFECT_NONE,
    CW_EFFECT_UNPROVEN, /* no saving is proven */
    CW_EFFECT_REFUSED,  /* there is no verdict at all */
} CwEffect;

typedef enum {
    CW_ABOUT_TABLE,
    CW_ABOUT_FEATURES, /* of the table too, but outside scores do not rest on it */
    CW_ABOUT_SCENARIO,
} CwTopic;

/* An edit that answers a warning: a button in the window, and an option on the command line. */
typedef struct {
    const char *label;  /* marked with N_() */
    const char *option; /* without its dashes */
    const char *value;  /* may hold the warning's placeholders */
    gboolean withdraws; /* takes that option back instead of giving it */
} CwRemedy;

#define CW_MAX_REMEDIES 2

typedef struct {
    const char *one, *many; /* chosen by the warning's count; `many` may be NULL */
} CwPhrase;

typedef struct {
    const char *code; /* scripts rely on it */
    CwTopic topic;
    CwSeverity severity;
    CwPhrase text;                      /* names columns and counts, and never a single cell */
    CwRemedy remedies[CW_MAX_REMEDIES]; /* those without a label are unused */
    CwEffect effect;
    CwPhrase detail;      /* quotes cells, so it stays off the slides */
    const char *together; /* for slides: one sentence for several {columns}; or NULL */
} CwWarningInfo;

const CwWarningInfo *cw_warning_kind_info(CwWarningKind kind);
/* The table's own copy of a code, in any letter case; or NULL. */
const char *cw_warning_code_find(const char *code);
