/* The target as release 1.0.0 guessed it, on which its studies rest. It must not change. */
#include "engine/study/guesses.h"
#include "engine/table/guess.h"
#include "engine/values/words.h"

#define MAX_LIKELY_CLASSES 20
#define GENERIC_NAME 8 /* the score of a name such as "label" */

static int name_score(const char *name)
{
    static const char *const generic[] = {
        "target", "label",  "class",  "y",     "outcome", "obs",  "truth", "actual", "response",
        "y_true", "classe", "klasse", "clase", "标签",    "標籤", "目标",  "目標",   NULL};
    static const char *const topics[] = {"target",     "label",   "class",    "outcome",   "fraud",
                                         "fraudulent", "churn",   "churned",  "attrition", "exited",
                                         "failure",    "failed",  "bankrupt", "diagnosis", "stroke",
                                         "survived",   "anomaly", "spam",     "违约",      "違約",
                                         "欺诈",       "詐欺",    "流失",     "defaulted", NULL};
    if (cw_word_in(name, generic))
        return GENERIC_NAME;
    g_auto(GStrv) words = cw_word_split(name);
    int score = 0;
    for (char **word = words; *word; word++) {
        if (cw_word_in(*word, topics))
            return 6;
        /* As often a fact about a customer as the thing to predict. */
        score = g_str_equal(*word, "default") ? 2 : score;
    }
    return score;
}

static int target_score(const CwColumn *column, gboolean last, gboolean first)
{
    gsize distinct = column->summary.distinct;
    int named = name_score(column->name);
    /* Even a target that cannot be used is better refused than passed over in silence. */
    if (named == GENERIC_NAME && last &&
        !(g_ascii_strcasecmp(column->name, "y") == 0 && distinct > MAX_LIKELY_CLASSES))
        return 100;
    if (column->type == CW_TYPE_DATE || column->type == CW_TYPE_TEXT ||
        (column->numbers && !column->summary.whole && distinct > 2) || distinct < (named ? 1 : 2) ||
        distinct > (column->codes && (named || last) ? CW_MAX_CLASSES : MAX_LIKELY_CLASSES))
        return 0;
    return 1 + named + 4 * last + first + 2 * (distinct == 2);
}

static int guess(const CwTable *table, const CwRole *roles)
{
    if (table->declared_target >= 0 && roles[table->declared_target] == CW_ROLE_GUESS)
        return table->declared_target;
    int best = -1, most = 0;
    gboolean last = TRUE;
    for (int index = (int)table->n_columns - 1; index >= 0; index--) {
        const CwColumn *column = &table->columns[index];
        if (roles[index] != CW_ROLE_GUESS || cw_column_is_ours(column) ||
            (column->summary.count == 0 && name_score(column->name) < GENERIC_NAME))
            continue;
        int score = target_score(column, last, index == 0);
        last = FALSE;
        if (score > most) {
            most = score;
            best = index;
        }
    }
    return best;
}

static void mark(const CwTable *table, const char *name, CwRole role, CwRole *roles)
{
    int index = name ? cw_table_find_column(table, name, NULL) : -1;
    if (index >= 0 && role != CW_ROLE_GUESS)
        roles[index] = role;
}

const char *cw_guess_as_version_1(const CwTable *table, const CwRoles *roles)
{
    g_autofree CwRole *taken = g_new0(CwRole, table->n_columns);
    for (guint i = 0; roles->columns && i < roles->columns->len; i++) {
        const CwColumnChoice *choice = &g_array_index(roles->columns, CwColumnChoice, i);
        mark(table, choice->column, choice->role, taken);
    }
    mark(table, roles->group, CW_ROLE_IGNORED, taken);
    mark(table, roles->order, CW_ROLE_IGNORED, taken);
    int target = guess(table, taken);
    return target < 0 ? NULL : g_intern_string(table->columns[target].name);
}
