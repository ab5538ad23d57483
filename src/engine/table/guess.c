#include "engine/table/guess.h"

#include "engine/values/words.h"

#define MAX_LIKELY_CLASSES 20
#define GENERIC_NAME 8 /* the score of a name such as "label" */

gboolean cw_column_is_ours(const CwColumn *column)
{
    static const char *const names[] = {"cw_id",      "cw_origin", "cw_parent",    "cw_partner",
                                        "cw_removed", "cw_score",  "cw_predicted", NULL};
    return cw_word_in(column->name, names);
}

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

gboolean cw_column_is_called_target(const CwColumn *column)
{
    return name_score(column->name) == GENERIC_NAME;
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

int cw_guess_target(const CwTable *table, const CwRole *roles)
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
