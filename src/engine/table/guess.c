#include "engine/table/guess.h"

#include "engine/values/words.h"

#include <math.h>
#include <string.h>

#define MAX_LIKELY_CLASSES 20
#define ROWS_COUNTED 20000
#define CLOSE 1

/* What a name adds to a column's score. */
enum { NOT_AN_OUTCOME = -4, HINT = 2, TWO_HINTS = 6, TOPIC = 7, GENERIC_NAME = 8, CERTAIN = 100 };

/* clang-format off */
static const char *const generic[] = {
    "target", "label", "class", "y", "outcome", "obs", "truth", "actual", "response", "y_true", "classe", "klasse",
    "clase", "标签", "標籤", "目标", "目標", NULL};
static const char *const topics[] = {
    "target", "label", "class", "outcome", "fraud", "fraudulent", "isfraud", "churn", "churned", "attrition", "exited",
    "failure", "failed", "bankrupt", "bankruptcy", "diagnosis", "stroke", "survived", "died", "death", "anomaly", "spam",
    "defaulted", "bad", "reject", "rejected", "approve", "approved",
    "readmitted", "converted", "canceled", "cancelled", "违约", "違約", "欺诈", "詐欺", "诈骗",
    "詐騙", "盗刷", "盜刷", "流失", "离职", "離職", "故障", "患病", "死亡", "标签", "標籤", NULL};
/* As often a fact about a customer as the thing to predict. */
static const char *const hints[] = {
    "default", "claim", "flag", "status", "result", "response", "responded", 
    "disease", "left", "delinquent", "subscribed", "是否", "结果", "結果", "逾期", "理赔", "理賠", NULL};
/* Somebody's guess at the outcome, something about it, its history, or a trait of a person. */
static const char *const decoys[] = {
    "pred", "predicted", "prediction", "yhat", "forecast", "scored", "flagged", "rule", "alert", "score", "reason", "prior",
    "previous", "prev", "past", "history", "num", "count", "sex", "gender", "marital", "married", "race", "fold", "split",
    "预测", "預測", "原因", "次数", "次數", "历史", "歷史", "性别", "性別", "婚姻", NULL};
/* clang-format on */

gboolean cw_column_is_ours(const CwColumn *column)
{
    static const char *const names[] = {"cw_id",      "cw_origin", "cw_parent",    "cw_partner",
                                        "cw_removed", "cw_score",  "cw_predicted", NULL};
    return cw_word_in(column->name, names);
}

gboolean cw_column_is_called_target(const CwColumn *column)
{
    return cw_word_in(column->name, generic);
}

/* Chinese sets no space between its words. */
static int count_among(char *const *words, const char *const *list)
{
    int count = 0;
    for (; *words; words++)
        for (const char *const *entry = list; *entry; entry++)
            count += g_str_is_ascii(*entry) ? g_str_equal(*words, *entry)
                                            : strstr(*words, *entry) != NULL;
    return count;
}

gboolean cw_column_echoes(const CwColumn *column, const CwColumn *target)
{
    g_auto(GStrv) own = cw_word_split(column->name), words = cw_word_split(target->name);
    for (const char *const *topic = topics; *topic; topic++) {
        const char *const one[] = {*topic, NULL};
        if (!cw_word_in(*topic, generic) && count_among(words, one) > 0 &&
            count_among(own, one) > 0)
            return TRUE;
    }
    return FALSE;
}

static int name_score(const CwColumn *column)
{
    g_auto(GStrv) words = cw_word_split(column->name);
    if (cw_column_is_called_target(column))
        return GENERIC_NAME;
    if (count_among(words, decoys) > 0)
        return NOT_AN_OUTCOME;
    if (count_among(words, topics) > 0)
        return TOPIC;
    return count_among(words, hints) > 1 ? TWO_HINTS : HINT * count_among(words, hints);
}

/* Of two classes, one should be rare, and still have rows to learn from. */
static int share_score(const CwColumn *column, gsize n_rows)
{
    gsize stride = n_rows / ROWS_COUNTED + 1, counts[2] = {0};
    for (gsize row = 0; row < n_rows; row += stride)
        if (!cw_column_is_missing(column, row))
            counts[column->codes ? column->codes[row] > 0
                                 : column->numbers[row] > column->summary.min]++;
    gsize rare = MIN(counts[0], counts[1]), all = counts[0] + counts[1];
    if (stride == 1 && rare < 3 && all >= 100)
        return -1;
    return (double)rare < 0.4 * (double)all ? 4 : 2;
}

static int target_score(const CwColumn *column, gsize n_rows, gboolean last, gboolean first)
{
    gsize distinct = column->summary.distinct;
    int named = name_score(column);
    /* Even a target that cannot be used is better refused than passed over in silence. */
    if (named == GENERIC_NAME && last &&
        !(g_ascii_strcasecmp(column->name, "y") == 0 && distinct > MAX_LIKELY_CLASSES))
        return CERTAIN;
    if (column->type == CW_TYPE_DATE || column->type == CW_TYPE_TEXT ||
        (column->numbers && !column->summary.whole && distinct > 2) ||
        distinct < (named >= TOPIC ? 1 : 2) ||
        distinct > (column->codes && (named > 0 || last) ? CW_MAX_CLASSES : MAX_LIKELY_CLASSES))
        return 0;
    int shares = distinct == 2 ? share_score(column, n_rows) : 0;
    gboolean mostly_empty = 2 * column->n_missing > n_rows;
    return MAX(1 + named + (last ? 5 : first) + shares - 3 * mostly_empty, 1);
}

static guint keep_best(CwCandidate *candidates, guint count, CwCandidate candidate)
{
    if (candidate.score == 0 ||
        (count == CW_MOST_CANDIDATES && candidate.score <= candidates[count - 1].score))
        return count;
    guint place = count < CW_MOST_CANDIDATES ? count++ : count - 1;
    for (; place > 0 && candidates[place - 1].score < candidate.score; place--)
        candidates[place] = candidates[place - 1];
    candidates[place] = candidate;
    return count;
}

guint cw_target_candidates(const CwTable *table, const CwRole *roles, CwCandidate *candidates)
{
    guint count = 0;
    gboolean last = TRUE;
    for (guint index = cw_table_of_file(table)->n_columns; index-- > 0;) {
        const CwColumn *column = &table->columns[index];
        if (roles[index] != CW_ROLE_GUESS || cw_column_is_ours(column) ||
            (column->summary.count == 0 && !cw_column_is_called_target(column)))
            continue;
        int named = name_score(column);
        int score = (int)index == table->declared_target
                        ? 2 * CERTAIN
                        : target_score(column, table->n_rows, last, index == 0);
        count = keep_best(candidates, count,
                          (CwCandidate){index, score, last, named > 0,
                                        named >= TOPIC && column->summary.distinct == 2});
        last = last && named == NOT_AN_OUTCOME;
    }
    return count;
}

gboolean cw_candidate_rivals(const CwCandidate *candidates, guint index)
{
    const CwCandidate *best = candidates, *other = &candidates[index];
    if (index == 0 || best->score > CERTAIN)
        return index == 0;
    /* Where no name says anything, the last column is the custom. */
    return other->is_outcome || (other->has_hint && !best->has_hint) ||
           (other->score + CLOSE >= best->score && (other->has_hint || !best->is_last));
}
