#include "model/lists/row-list.h"

#include "report/figures/decision-figures.h"
#include "report/words/amounts.h"
#include "report/words/case-words.h"
#include "report/words/row-words.h"

#include "engine/base/i18n.h"

#define SCORE_DECIMALS 4

typedef enum { NUMBER, SCORE, VALUE, THRESHOLD, CLASS, FATE, TABLE_CELL, FEATURE, REASON } Content;

typedef struct {
    const char *title;
    gboolean numeric;
    Content content;
    guint index;
    gboolean measured; /* whether `decimals` is known yet */
    int decimals;
} Column;

struct _CwRowList {
    GObject parent;
    GArray *columns;
    GArray *rows; /* NULL: all of the table's */
    CwTable *table;
    CwDecision *decision;
    CwScatter *scatter;
    CwPrediction *prediction;
    CwActionRows *actions;
    CwListedReasons *reasons;
};

G_DEFINE_FINAL_TYPE(CwRowList, cw_row_list, G_TYPE_OBJECT)

guint cw_row_list_get_n_rows(CwRowList *self)
{
    return self->rows ? self->rows->len : self->table->n_rows;
}

static void cw_row_list_finalize(GObject *object)
{
    CwRowList *self = CW_ROW_LIST(object);
    g_array_unref(self->columns);
    g_clear_pointer(&self->rows, g_array_unref);
    cw_table_unref(self->table);
    cw_decision_unref(self->decision);
    cw_scatter_unref(self->scatter);
    cw_prediction_unref(self->prediction);
    cw_action_rows_unref(self->actions);
    g_clear_object(&self->reasons);
    G_OBJECT_CLASS(cw_row_list_parent_class)->finalize(object);
}

static void cw_row_list_class_init(CwRowListClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = cw_row_list_finalize;
}

static void add_column(CwRowList *self, Column column)
{
    g_array_append_val(self->columns, column);
}

static void cw_row_list_init(CwRowList *self)
{
    self->columns = g_array_new(FALSE, FALSE, sizeof(Column));
    add_column(self, (Column){_("Row"), TRUE, NUMBER});
}

static void add_table_columns(CwRowList *self, const CwTable *table)
{
    self->table = cw_table_ref(table);
    for (guint i = 0; i < table->n_columns; i++)
        add_column(self, (Column){table->columns[i].name, table->columns[i].type == CW_TYPE_NUMERIC,
                                  TABLE_CELL, i});
}

CwRowList *cw_row_list_new_for_table(const CwTable *table)
{
    CwRowList *self = g_object_new(CW_TYPE_ROW_LIST, NULL);
    add_table_columns(self, table);
    return self;
}

/* With many classes, the score of the class that was predicted. */
static double score_of(const CwRowList *self, gsize row)
{
    if (self->prediction)
        return cw_prediction_score(self->prediction, row);
    const CwScores *scores = self->decision->scores;
    guint column = cw_scores_are_binary(scores) ? 0 : cw_decision_predicted(self->decision, 0, row);
    return scores->repeats[0].scores[row * scores->n_columns + column];
}

/* NAN unless rows are ranked by it. */
static double value_of(const CwRowList *self, gsize row)
{
    const CwDecision *decision = self->decision;
    if (self->prediction)
        return self->prediction->values ? self->prediction->values[row] : NAN;
    return cw_decision_is_by_value(decision)
               ? cw_ledger_value(cw_decision_ledger(decision), &decision->terms, row,
                                 cw_scores_chance(decision->scores, 0, row))
               : NAN;
}

static double key_of(const CwRowList *self, gsize row)
{
    double value = value_of(self, row);
    return isnan(value) ? score_of(self, row) : value;
}

/* The rarer predicted class first, then the higher value or score. */
static int compare_rows(gconstpointer first, gconstpointer second, gpointer list)
{
    const CwRowList *self = list;
    guint32 a = *(const guint32 *)first, b = *(const guint32 *)second;
    if (self->prediction && self->prediction->predicted[a] != self->prediction->predicted[b])
        return self->prediction->predicted[b] - self->prediction->predicted[a];
    double key_a = key_of(self, a), key_b = key_of(self, b);
    return (key_a < key_b) - (key_a > key_b);
}

CwRowList *cw_row_list_new_for_prediction(const CwPrediction *prediction)
{
    CwRowList *self = g_object_new(CW_TYPE_ROW_LIST, NULL);
    self->prediction = cw_prediction_ref(prediction);
    self->rows = g_array_sized_new(FALSE, FALSE, sizeof(guint32), prediction->n_rows);
    for (guint32 row = 0; row < prediction->n_rows; row++)
        g_array_append_val(self->rows, row);
    g_array_sort_with_data(self->rows, compare_rows, self);
    add_column(self, (Column){_("Predicted"), FALSE, CLASS});
    add_column(self, (Column){_("Score"), TRUE, SCORE});
    if (prediction->values)
        add_column(self, (Column){_("Expected value"), TRUE, VALUE});
    add_table_columns(self, prediction->table);
    return self;
}

typedef struct {
    CwDecision *decision;
    CwCell cell;
} CellRequest;

static gpointer list_cell(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const CellRequest *request = input;
    CwRowList *self = g_object_new(CW_TYPE_ROW_LIST, NULL);
    self->decision = cw_decision_ref(request->decision);
    self->rows = cw_cell_rows(request->decision, request->cell);
    g_array_sort_with_data(self->rows, compare_rows, self);
    add_column(self, (Column){_("Score"), TRUE, SCORE});
    if (cw_decision_is_by_value(self->decision))
        add_column(self, (Column){_("Expected value"), TRUE, VALUE});
    if (cw_decision_is_cross_fitted(self->decision))
        add_column(self, (Column){_("Fold’s threshold"), TRUE, THRESHOLD});
    add_table_columns(self, request->decision->scores->table);
    return self;
}

static void cell_request_free(gpointer request)
{
    cw_decision_unref(((CellRequest *)request)->decision);
    g_free(request);
}

const CwSlotKind cw_cell_list_kind = {CW_LANE_DRAWING, .work = list_cell, cell_request_free,
                                      g_object_unref, .quiet = TRUE};

void cw_cell_list_request(CwSlot *slot, const CwDecision *decision, CwCell cell)
{
    CellRequest request = {cw_decision_ref(decision), cell};
    cw_slot_request(slot, NULL, g_memdup2(&request, sizeof request));
}

CwRowList *cw_row_list_new_for_scatter(const CwScatter *scatter, GArray *rows)
{
    CwRowList *self = g_object_new(CW_TYPE_ROW_LIST, NULL);
    self->scatter = cw_scatter_ref(scatter);
    self->rows = g_array_ref(rows);
    add_column(self, (Column){_("Class"), FALSE, CLASS});
    add_column(self, (Column){_("Origin"), FALSE, FATE});
    const CwSchema *schema = scatter->sample->input->schema;
    for (guint i = 0; i < cw_schema_n_features(schema); i++)
        add_column(self,
                   (Column){cw_schema_feature_name(schema, i), i < schema->n_numeric, FEATURE, i});
    return self;
}

CwRowList *cw_row_list_new_for_actions(const CwActionRows *actions, CwListedReasons *reasons)
{
    CwRowList *self = g_object_new(CW_TYPE_ROW_LIST, NULL);
    self->reasons = g_object_ref(reasons);
    cw_listed_reasons_set_list(reasons, actions->list);
    self->actions = cw_action_rows_ref(actions);
    self->rows = g_array_ref(actions->order);
    g_array_set_size(self->columns, 0);
    for (guint i = 0; i < actions->columns->len; i++) {
        const CwActionColumn *column = &g_array_index(actions->columns, CwActionColumn, i);
        add_column(self, (Column){column->title, column->numeric,
                                  column->content == CW_ACTION_REASON ? REASON : TABLE_CELL,
                                  column->index});
    }
    return self;
}

guint cw_row_list_get_n_columns(CwRowList *self)
{
    return self->columns->len;
}

const char *cw_row_list_get_title(CwRowList *self, guint column)
{
    return g_array_index(self->columns, Column, column).title;
}

gboolean cw_row_list_is_numeric(CwRowList *self, guint column)
{
    return g_array_index(self->columns, Column, column).numeric;
}

/* Found when first needed, since a table may have thousands of columns. */
static int decimals_of(Column *column, const CwTable *table, guint index)
{
    if (!column->measured)
        column->decimals = cw_column_decimals(&table->columns[index], table->n_rows);
    column->measured = TRUE;
    return column->decimals;
}

static char *dup_cell_of(const CwTable *table, Column *column, gsize row)
{
    int decimals = decimals_of(column, table, column->index);
    return decimals < 0 || cw_column_is_missing(&table->columns[column->index], row)
               ? cw_table_cell_text(table, row, column->index)
               : g_strdup(
                     cw_format_cell(table->columns[column->index].numbers[row], decimals).text);
}

static char *dup_table_cell(const CwRowList *self, Column *column, gsize table_row)
{
    return column->content == NUMBER ? g_strdup(cw_format_count((double)table_row + 1).text)
                                     : dup_cell_of(self->table, column, table_row);
}

static char *dup_score(const CwRowList *self, double score)
{
    gboolean is_probability = self->prediction || self->decision->scores->are_probabilities;
    return g_strdup(
        (is_probability ? cw_format_fixed(score, SCORE_DECIMALS) : cw_format_threshold(score))
            .text);
}

static char *dup_judged_cell(const CwRowList *self, Column *column, gsize row)
{
    const CwScores *scores = self->decision->scores;
    if (column->content != THRESHOLD)
        return dup_table_cell(self, column, scores->table_rows[row]);
    const CwFoldOutcome *fold = &self->decision->folds[scores->repeats[0].fold_of[row]];
    return cw_decision_is_by_value(self->decision)
               ? g_strdup(cw_format_cents(fold->threshold, self->decision->terms.currency).text)
               : dup_score(self, fold->threshold);
}

static char *dup_labelled_cell(const CwRowList *self, Column *column, gsize row)
{
    const CwPrediction *prediction = self->prediction;
    return column->content == CLASS
               ? g_strdup(
                     cw_policy_schema(&prediction->policy)->classes[prediction->predicted[row]])
               : dup_table_cell(self, column, prediction->table_rows[row]);
}

/* A synthetic row gets the decimals that the real ones have. */
static char *dup_feature(const CwScatter *scatter, Column *column, gsize row)
{
    const CwFrame *frame = cw_sample_locate(scatter->sample, &row);
    double value = cw_frame_numbers(frame, row)[column->index];
    int decimals = decimals_of(column, scatter->dataset->table,
                               cw_schema_feature_column(frame->schema, column->index));
    return g_strdup(
        isnan(value)
            ? ""
            : (decimals < 0 ? cw_format_number(value, 4) : cw_format_fixed(value, decimals)).text);
}

static char *dup_scatter_cell(const CwScatter *scatter, Column *column, gsize row)
{
    const CwSample *sample = scatter->sample;
    switch (column->content) {
    case NUMBER:
        return g_strdup(cw_format_count(cw_scatter_row_number(scatter, row)).text);
    case CLASS:
        return g_strdup(sample->input->schema->classes[cw_sample_label(sample, row)]);
    case FATE:
        return cw_fate_label(sample, row);
    default:
        return column->numeric ? dup_feature(scatter, column, row)
                               : cw_sample_cell_text(sample, row, column->index);
    }
}

char *cw_row_list_dup_cell(CwRowList *self, guint position, guint column)
{
    Column *shown = &g_array_index(self->columns, Column, column);
    gsize row = self->rows ? g_array_index(self->rows, guint32, position) : position;
    if (shown->content == REASON)
        return g_strdup(cw_listed_reasons_get(self->reasons, row, shown->index));
    if (self->actions &&
        g_array_index(self->actions->columns, CwActionColumn, column).content == CW_ACTION_CELL)
        return dup_cell_of(self->actions->list->table, shown,
                           self->actions->list->actions[row].table_row);
    if (self->actions)
        return cw_action_rows_dup_cell(self->actions, row, column);
    if (shown->content == VALUE) {
        const CwTerms *terms =
            self->prediction ? &self->prediction->policy.choices->terms : &self->decision->terms;
        return g_strdup(cw_format_cents(value_of(self, row), terms->currency).text);
    }
    if (shown->content == SCORE)
        return dup_score(self, score_of(self, row));
    if (self->scatter)
        return dup_scatter_cell(self->scatter, shown, row);
    if (self->prediction)
        return dup_labelled_cell(self, shown, row);
    return self->decision ? dup_judged_cell(self, shown, row) : dup_table_cell(self, shown, row);
}

gboolean cw_row_list_is_wide(CwRowList *self, guint column)
{
    return g_array_index(self->columns, Column, column).content == REASON;
}

gboolean cw_row_list_get_choice(CwRowList *self, guint position, CwRowChoice *choice)
{
    gsize row = self->rows ? g_array_index(self->rows, guint32, position) : position;
    if (self->actions)
        *choice = (CwRowChoice){.number = self->actions->list->actions[row].table_row + 1};
    else if (self->prediction)
        *choice = (CwRowChoice){self->prediction, self->prediction->table_rows[row] + 1};
    else if (self->decision)
        *choice = (CwRowChoice){.number = self->decision->scores->table_rows[row] + 1};
    else if (!self->scatter)
        *choice = (CwRowChoice){.number = row + 1, .of_own_table = TRUE};
    else
        return cw_scatter_row_choice(self->scatter, row, choice);
    return TRUE;
}

gboolean cw_scatter_row_choice(const CwScatter *scatter, gsize row, CwRowChoice *choice)
{
    *choice =
        (CwRowChoice){.number = (gsize)cw_scatter_row_number(scatter, row), .of_own_table = TRUE};
    return row < scatter->sample->input->n_rows;
}
