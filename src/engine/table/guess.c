#include "engine/table/guess.h"

#include "engine/base/warnings.h"
#include "engine/table/words.h"

#include <glib/gi18n.h>
#include <math.h>

#define MIN_IDENTIFIER_ROWS 20
#define MAX_LIKELY_CLASSES 20
#define IDENTIFIER_SAMPLE 5000
#define GENERIC_NAME 8 /* the score of a name such as "label" */

/* Columns that our own exports add. */
static gboolean is_ours(const CwColumn *column)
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
        if (roles[index] != CW_ROLE_GUESS || is_ours(column) ||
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

static gboolean is_named_like_identifier(const char *name)
{
    static const char *const marks[] = {"id",     "uid",  "uuid", "udi",  "key",  "index", "no",
                                        "number", "编号", "編號", "序号", "序號", NULL};
    g_auto(GStrv) words = cw_word_split(name);
    guint count = g_strv_length(words);
    return count > 0 && (cw_word_in(words[count - 1], marks) || g_str_equal(words[0], "id"));
}

static gboolean is_mostly_distinct(const double *numbers, gsize n_rows, double share)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_double_hash, g_double_equal);
    gsize count = 0;
    for (gsize row = 0; row < n_rows && count < IDENTIFIER_SAMPLE; row++) {
        if (!isnan(numbers[row])) {
            g_hash_table_add(seen, (double *)&numbers[row]);
            count++;
        }
    }
    return g_hash_table_size(seen) >= share * count;
}

/* Whole numbers that fill their range without repeats, or that are called an identifier. */
static gboolean is_numeric_identifier(const CwColumn *column, gsize n_rows)
{
    const CwSummary *all = &column->summary;
    if (!all->whole || all->count < MIN_IDENTIFIER_ROWS ||
        all->distinct < MIN(all->count * 0.9, CW_FEW_VALUES))
        return FALSE;
    if (is_named_like_identifier(column->name))
        return is_mostly_distinct(column->numbers, n_rows, 0.9);
    double range = all->max - all->min + 1;
    return range >= all->count && range <= 1.5 * all->count &&
           is_mostly_distinct(column->numbers, n_rows, 1);
}

CwRole cw_guess_role(const CwColumn *column, const CwSummary *summary, gsize n_rows,
                     GPtrArray *warnings)
{
    const char *name = column->name;
    if (is_ours(column))
        return CW_ROLE_IGNORED;
    if (summary->distinct == 0)
        cw_warnings_add(warnings, "constant", name, _("“%s” is empty, so it is ignored."), name);
    else if (summary->distinct == 1 && (column->numbers || column->n_missing == 0))
        cw_warnings_add(warnings, "constant", name, _("“%s” has only one value, so it is ignored."),
                        name);
    else if (column->type == CW_TYPE_TEXT ||
             (column->type == CW_TYPE_NUMERIC && is_numeric_identifier(column, n_rows)))
        cw_warnings_add(
            warnings, "identifier", name,
            _("“%s” differs in most rows, like an identifier or free text, so it is ignored."),
            name);
    else if (column->type != CW_TYPE_DATE)
        return CW_ROLE_FEATURE;
    return CW_ROLE_IGNORED;
}
