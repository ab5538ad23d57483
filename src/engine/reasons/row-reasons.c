#include "engine/reasons/row-reasons.h"

#include "engine/base/format.h"
#include "engine/reasons/row-edits.h"
#include "engine/values/typed-number.h"
#include "engine/values/words.h"

#include "engine/base/i18n.h"

/* Judged rows and new ones, seen alike. */
typedef struct {
    const CwDecision *decision; /* NULL for the rows that a model's file has scored */
    const CwPrediction *prediction;
    const CwTable *table;
    const guint32 *table_rows;
    gsize n_rows;
    const double *scores, *keys;
    const CwLedger *ledger;
    const CwDataset *dataset;
    const CwTerms *terms;
    guint width; /* of `scores` */
    gboolean has_values;
    int id;

    gsize row; /* the chosen one */
    const CwPipeline *pipeline;
    double correction, threshold;
} Scored;

void cw_row_reasons_free(CwRowReasons *self)
{
    cw_prediction_unref(self->prediction);
    g_clear_pointer(&self->effects, cw_effects_free);
    g_free(self->name);
    g_free(self->order);
    g_free(self->edited);
    g_free(self);
}

static Scored scored_rows(const CwDecision *decision, const CwPrediction *new_rows)
{
    if (new_rows)
        return (Scored){decision,
                        new_rows,
                        new_rows->table,
                        new_rows->table_rows,
                        new_rows->n_rows,
                        new_rows->scores,
                        new_rows->values ? new_rows->values : new_rows->scores,
                        &new_rows->ledger,
                        decision ? decision->scores->dataset : new_rows->policy.outline,
                        &new_rows->policy.choices->terms,
                        cw_policy_n_scores(&new_rows->policy),
                        new_rows->policy.has_values};
    const CwScores *scores = decision->scores;
    return (Scored){decision,
                    NULL,
                    scores->table,
                    scores->table_rows,
                    scores->n_rows,
                    scores->repeats[0].scores,
                    decision->curves->repeats[0].keys,
                    cw_decision_ledger(decision),
                    scores->dataset,
                    &decision->terms,
                    scores->n_columns,
                    cw_scores_have_values(scores, &decision->terms)};
}

/* With many classes, by how likely a row is not to be of the largest. */
static gboolean ranks_before(const Scored *rows, gsize a, gsize b)
{
    guint width = rows->width;
    double gap = (width == 1 ? 1 : -1) * (rows->keys[a * width] - rows->keys[b * width]);
    return gap > 0 || (gap == 0 && a < b);
}

static void find_rank(CwRowReasons *self, const Scored *rows)
{
    gsize next[2] = {rows->row, rows->row};
    self->rank = 1;
    self->n_rows = rows->n_rows;
    for (gsize row = 0; row < rows->n_rows; row++) {
        gboolean before = ranks_before(rows, row, rows->row);
        self->rank += before;
        if (row != rows->row &&
            (next[before] == rows->row || ranks_before(rows, next[before], row) == before))
            next[before] = row;
    }
    self->after = next[0] == rows->row ? 0 : rows->table_rows[next[0]] + 1;
    self->before = next[1] == rows->row ? 0 : rows->table_rows[next[1]] + 1;
}

/* Its number, or 0. */
static gsize find_identifier(const CwColumn *names, gsize n_rows, const char *name)
{
    double number = NAN;
    guint32 code = 0;
    if (!names->codes && !cw_parse_typed_number(name, &number, NULL))
        return 0;
    while (names->codes && code < names->levels->len &&
           g_ascii_strcasecmp(names->levels->pdata[code], name) != 0)
        code++;
    for (gsize row = 0; row < n_rows; row++)
        if (names->codes ? names->codes[row] == code : names->numbers[row] == number)
            return row + 1;
    return 0;
}

static gboolean find_name(const Scored *rows, const char *name, gsize *number, GError **error)
{
    double typed = 0;
    *number = rows->id < 0
                  ? 0
                  : find_identifier(&rows->table->columns[rows->id], rows->table->n_rows, name);
    if (!*number && cw_parse_typed_number(name, &typed, NULL) && typed >= 1 && typed <= G_MAXUINT32)
        *number = (gsize)typed;
    return *number || cw_fail(error, CW_ERROR_INPUT, _("No row is called “%s”."), name);
}

static gboolean find_row(Scored *rows, const CwRowChoice *choice, GError **error)
{
    gsize number = choice->number;
    if (choice->name && !find_name(rows, choice->name, &number, error))
        return FALSE;
    gboolean elsewhere = choice->of_own_table && rows->table != rows->dataset->table;
    if (number > rows->table->n_rows && !elsewhere)
        return cw_fail(error, CW_ERROR_INPUT, _("There is no row %s. The table has %s."),
                       cw_format_count((double)number).text,
                       cw_format_count((double)rows->table->n_rows).text);
    for (gsize row = 0; row < rows->n_rows; row++)
        if (number ? rows->table_rows[row] + 1 == number : ranks_before(rows, row, rows->row))
            rows->row = row;
    return (!elsewhere && (!number || rows->table_rows[rows->row] + 1 == number)) ||
           cw_fail(
               error, CW_ERROR_INPUT,
               _("Row %s was not evaluated: it has no class, was set aside, or was only trained on."),
               cw_format_count((double)number).text);
}

/* Fills in who the row is and which model scored it, and returns a copy of it. */
static CwFrame *take_row(CwRowReasons *self, Scored *rows, GError **error)
{
    const CwPrediction *new_rows = rows->prediction;
    const CwScores *scores = new_rows ? NULL : rows->decision->scores;
    guint32 row = rows->row;
    guint fold = new_rows ? 0 : scores->repeats[0].fold_of[row];
    self->number = rows->table_rows[row] + 1;
    self->actual = new_rows ? -1 : scores->labels[row];
    self->frame_row = new_rows || !scores->frame_rows ? CW_NO_ROW : scores->frame_rows[row];
    self->original_predicted =
        new_rows ? new_rows->predicted[row] : cw_decision_predicted(rows->decision, 0, row);
    rows->pipeline = new_rows ? new_rows->policy.pipeline : scores->fitted->pipelines[fold];
    rows->correction = cw_pipeline_correction(rows->pipeline);
    rows->threshold = new_rows ? new_rows->policy.threshold : rows->decision->folds[fold].threshold;
    g_autoptr(CwRowCursor) cursor = cw_row_cursor_new(rows->table->rows);
    const CwRecord *record =
        rows->id < 0 ? NULL : cw_row_cursor_read(cursor, self->number - 1, NULL);
    self->name = record && *record->cells[rows->id] ? cw_word_trim(record->cells[rows->id]) : NULL;
    return new_rows ? cw_match_select(new_rows->match, &row, 1, error)
                    : cw_fitted_select(scores->fitted, &row, 1, error);
}

/* An edit of a cost column changes what is at stake too. */
static double stake_of(const CwRowReasons *self, const Scored *rows, const CwFrame *row,
                       guint class)
{
    const CwDataset *dataset = rows->dataset;
    const CwCostColumn *cost = &dataset->costs[class];
    guint feature = cost->column < 0
                        ? CW_NO_FEATURE
                        : cw_schema_find_feature(row->schema, dataset->columns[cost->column]->name);
    return feature < row->schema->n_numeric && self->edited[feature]
               ? cw_cost_column_stake(cost, row->numbers[feature])
               : cw_ledger_stake(rows->ledger, class, rows->row);
}

static void decide(CwRowReasons *self, const Scored *rows, const CwFrame *row, const double *scores)
{
    const CwDecision *decision = rows->decision;
    const CwTerms *terms = rows->terms;
    self->predicted =
        self->is_edited ? cw_decision_apply(decision, scores) : self->original_predicted;
    self->value = self->chance = self->stake = NAN;
    if (rows->width > 1)
        return;
    self->chance = cw_score_correct(*scores, rows->correction);
    if (rows->has_values) {
        self->stake = stake_of(self, rows, row, 1);
        self->value = self->chance * cw_terms_catch_gain(terms, self->stake) -
                      (1 - self->chance) * cw_terms_alarm_loss(terms, stake_of(self, rows, row, 0));
    }
    if (!self->is_edited)
        return;
    double key = cw_decision_is_by_value(decision) ? self->value : *scores;
    /* A row that the capacity left out must rise to get in. */
    self->predicted =
        key >= rows->threshold && (self->original_predicted || key > rows->keys[rows->row]);
}

static int compare_sizes(gconstpointer first, gconstpointer second, gpointer effects)
{
    double a = fabs(((const double *)effects)[*(const guint *)first]),
           b = fabs(((const double *)effects)[*(const guint *)second]);
    return (a < b) - (a > b);
}

static gboolean explain(CwRowReasons *self, const Scored *rows, const CwFrame *row, CwJob *job,
                        GError **error)
{
    g_autofree double *own = cw_pipeline_score(rows->pipeline, row, job, error);
    if (!own)
        return FALSE;
    decide(self, rows, row, own);
    guint width = rows->width;
    guint8 class = width == 1 ? 1 : self->predicted;
    self->original_score = rows->scores[rows->row * width + (width == 1 ? 0 : class)];
    if (!(self->effects = cw_effects_new_for_frame(rows->pipeline, row, &class, job, error)))
        return FALSE;
    guint n_features = cw_schema_n_features(row->schema);
    self->order = g_new(guint, n_features);
    for (guint feature = 0; feature < n_features; feature++)
        self->order[feature] = feature;
    g_qsort_with_data(self->order, (int)n_features, sizeof(guint), compare_sizes,
                      self->effects->effects);
    return TRUE;
}

CwRowReasons *cw_row_reasons_new(const CwDecision *decision, const CwRowChoice *choice, CwJob *job,
                                 GError **error)
{
    g_return_val_if_fail(decision || (choice->prediction && !choice->edits), NULL);
    Scored rows = scored_rows(decision, choice->prediction);
    rows.id = cw_dataset_find_id(rows.dataset, rows.table);
    if ((!choice->prediction && !cw_scores_can_explain(decision->scores, error)) ||
        !find_row(&rows, choice, error))
        return NULL;
    const CwDataset *dataset = rows.dataset;
    g_autoptr(CwRowReasons) self = g_new0(CwRowReasons, 1);
    self->dataset = dataset;
    self->currency = rows.terms->currency;
    self->prediction = cw_prediction_ref(choice->prediction);
    self->edited = g_new0(guint8, cw_schema_n_features(dataset->frame->schema));
    self->is_edited = choice->edits != NULL;
    find_rank(self, &rows);
    g_autoptr(CwFrame) row = take_row(self, &rows, error);
    return row && cw_row_edit(row, dataset, choice->edits, self->edited, error) &&
                   explain(self, &rows, row, job, error)
               ? g_steal_pointer(&self)
               : NULL;
}
