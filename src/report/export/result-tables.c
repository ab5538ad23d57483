#include "report/export/result-tables.h"

#include "engine/decision/business/action-list.h"
#include "engine/table/write-cells.h"

static void write_class_names(CwRowBatch *batch, const CwDataset *dataset, const char *prefix)
{
    const CwSchema *schema = dataset->frame->schema;
    for (guint class = 0; schema->n_classes > 2 && class < schema->n_classes; class ++) {
        g_autofree char *name = g_strconcat(prefix, schema->classes[class], NULL);
        cw_row_batch_text(batch, name);
    }
}

static void write_class_scores(CwRowBatch *batch, const double *row, guint n_scores)
{
    for (guint class = 0; n_scores > 1 && class < n_scores; class ++)
        cw_row_batch_number(batch, row[class]);
}

/* The positive class's, or with many classes the predicted one's. */
static double main_score(const CwScores *scores, const double *row, guint predicted)
{
    return row[cw_scores_are_binary(scores) ? 0 : predicted];
}

/* The column that the user chose to name the judged rows, or −1. */
static int chosen_id(const CwScores *scores)
{
    return scores->dataset->id_is_chosen ? cw_dataset_find_id(scores->dataset, scores->table) : -1;
}

/* As it was typed: 007 is another name than 7. */
static gboolean write_id(CwRowBatch *batch, CwRowCursor *cursor, int column, gsize row,
                         GError **error)
{
    const CwRecord *record = column < 0 ? NULL : cw_row_cursor_read(cursor, row, error);
    if (record)
        cw_row_batch_text(batch, record->cells[column]);
    return record || column < 0;
}

static gboolean write_predictions(CwRowBatch *batch, gsize begin, gsize end, gconstpointer data,
                                  GError **error)
{
    const CwDecision *decision = data;
    const CwScores *scores = decision->scores;
    g_autoptr(CwRowCursor) cursor = cw_row_cursor_new(scores->table->rows);
    int id = chosen_id(scores);
    for (gsize i = begin; i < end; i++) {
        gsize repeat = i / scores->n_rows, row = i % scores->n_rows;
        const double *own = scores->repeats[repeat].scores + row * scores->n_columns;
        guint predicted = cw_decision_predicted(decision, repeat, row);
        cw_row_batch_number(batch, scores->table_rows[row] + 1);
        cw_row_batch_number(batch, scores->repeats[repeat].fold_of[row] + 1);
        cw_row_batch_text(batch, scores->classes[scores->labels[row]]);
        cw_row_batch_text(batch, scores->classes[predicted]);
        cw_row_batch_number(batch, main_score(scores, own, predicted));
        write_class_scores(batch, own, scores->n_columns);
        if (scores->n_repeats > 1)
            cw_row_batch_number(batch, repeat + 1);
        if (cw_decision_is_by_value(decision))
            cw_row_batch_number(batch,
                                cw_ledger_value(cw_decision_ledger(decision), &decision->terms, row,
                                                cw_scores_chance(scores, repeat, row)));
        if (!write_id(batch, cursor, id, scores->table_rows[row], error))
            return FALSE;
        cw_row_batch_end_row(batch);
    }
    return TRUE;
}

gboolean cw_write_predictions(CwRowSink *sink, const CwDecision *decision, CwJob *job,
                              GError **error)
{
    const CwScores *scores = decision->scores;
    CwRowBatch *header = cw_row_sink_header(sink);
    cw_row_batch_names(header, "row fold label predicted score");
    write_class_names(header, scores->dataset, "score_");
    cw_row_batch_names(header, scores->n_repeats > 1 ? "repeat" : "");
    cw_row_batch_names(header, cw_decision_is_by_value(decision) ? "value" : "");
    cw_row_batch_names(header, chosen_id(scores) >= 0 ? "id" : "");
    return cw_row_sink_write(sink, scores->n_repeats * scores->n_rows, write_predictions, decision,
                             job, 1, error) &&
           cw_row_sink_finish(sink, error);
}

typedef struct {
    const CwDecision *decision;
    const CwCurve *curve;
    const char *class;
} ClassCurve;

static gboolean write_cuts(CwRowBatch *batch, gsize begin, gsize end, gconstpointer data,
                           GError **error)
{
    const ClassCurve *self = data;
    const CwDecision *decision = self->decision;
    gboolean binary = cw_scores_are_binary(decision->scores);
    for (gsize cut = begin; cut < end; cut++) {
        CwConfusion counts =
            cw_curve_confusion(self->curve, cut, binary ? decision->terms.prevalence : 0);
        const double cells[] = {
            self->curve->thresholds[cut],
            counts.tp,
            counts.fp,
            counts.fn,
            counts.tn,
            cw_ratio(counts.tp, counts.tp + counts.fn),
            cw_ratio(counts.fp, counts.fp + counts.tn),
            cw_ratio(counts.tp, counts.tp + counts.fp),
            binary ? cw_curve_metric(self->curve, cut, CW_METRIC_COST, &decision->terms) : NAN,
        };
        cw_row_batch_text(batch, self->class);
        for (gsize i = 0; i < G_N_ELEMENTS(cells); i++)
            cw_row_batch_number(batch, cells[i]);
        cw_row_batch_end_row(batch);
    }
    return TRUE;
}

gboolean cw_write_curves(CwRowSink *sink, const CwDecision *decision, CwJob *job, GError **error)
{
    const CwScores *scores = decision->scores;
    cw_row_batch_names(cw_row_sink_header(sink),
                       "class threshold tp fp fn tn recall false_alarm_rate precision cost");
    for (guint column = 0; column < scores->n_columns; column++) {
        ClassCurve own = {decision, cw_decision_curve(decision, column),
                          scores->classes[cw_scores_are_binary(scores) ? 1 : column]};
        if (!cw_row_sink_write(sink, own.curve->n_cuts, write_cuts, &own, job,
                               1.0 / scores->n_columns, error))
            return FALSE;
    }
    return cw_row_sink_finish(sink, error);
}

/* The trades' metrics come last, so that scripts find the others in their places. */
static CwMetric metric_in_column(guint place)
{
    const guint special = CW_N_COUNT_METRICS - CW_METRIC_FLAGGED_SHARE;
    if (place < CW_METRIC_FLAGGED_SHARE)
        return place;
    return place + special < CW_N_METRICS ? place + special
                                          : place - (CW_N_METRICS - CW_N_COUNT_METRICS);
}

static void write_standing(CwRowBatch *batch, const CwStanding *standing)
{
    const CwDecision *decision = cw_standing_decision(standing);
    const CwScenario *scenario = cw_standing_scenario(standing);
    g_autofree char *sampler = cw_chain_to_string(&scenario->chain, FALSE);
    g_autofree char *model = scenario->score_column ? g_strdup(scenario->score_column)
                                                    : cw_method_to_string(&scenario->model, FALSE);
    cw_row_batch_text(batch, sampler);
    cw_row_batch_text(batch, model);
    cw_row_batch_text(batch, standing->tied ? "true" : "false");
    cw_row_batch_number(batch, decision->threshold);
    cw_row_batch_number(batch, decision->saving);
    for (guint place = 0; place < CW_N_METRICS; place++) {
        CwMetric metric = metric_in_column(place);
        cw_row_batch_number(batch, decision->expected.metrics[metric]);
        cw_row_batch_number(batch, standing->intervals->metrics[metric].low);
        cw_row_batch_number(batch, standing->intervals->metrics[metric].high);
    }
}

static gboolean write_standings(CwRowBatch *batch, gsize begin, gsize end, gconstpointer data,
                                GError **error)
{
    const CwComparison *comparison = data;
    for (gsize i = begin; i < end; i++) {
        cw_row_batch_number(batch, i + 1);
        write_standing(batch, &comparison->standings[i]);
        cw_row_batch_end_row(batch);
    }
    return TRUE;
}

gboolean cw_write_leaderboard(CwRowSink *sink, const CwComparison *comparison, CwJob *job,
                              GError **error)
{
    CwRowBatch *header = cw_row_sink_header(sink);
    cw_row_batch_names(header, "rank sampler model tied_with_best threshold saving");
    for (guint place = 0; place < CW_N_METRICS; place++) {
        CwMetric metric = metric_in_column(place);
        const char *id = cw_metric_info(metric)->id;
        g_autofree char *names = g_strdup_printf("%s %s_low %s_high", id, id, id);
        cw_row_batch_names(header, names);
    }
    return cw_row_sink_write(sink, comparison->n_standings, write_standings, comparison, job, 1,
                             error) &&
           cw_row_sink_finish(sink, error);
}

static void write_label(CwRowBatch *batch, const CwPrediction *prediction, gsize row)
{
    guint width = cw_policy_n_scores(&prediction->policy);
    cw_row_batch_number(batch, cw_prediction_score(prediction, row));
    cw_row_batch_text(batch,
                      cw_policy_schema(&prediction->policy)->classes[prediction->predicted[row]]);
    write_class_scores(batch, prediction->scores + row * width, width);
    if (prediction->values)
        cw_row_batch_number(batch, prediction->values[row]);
}

typedef struct {
    const CwPrediction *prediction;
    const guint32
        *places; /* per table row: 1 + its place among the scored, UNSCORED, or 0 to leave it out */
    guint width;
} Labelling;

#define UNSCORED G_MAXUINT32

static gboolean write_labelled(CwRowBatch *batch, gsize begin, gsize end, gconstpointer data,
                               GError **error)
{
    const Labelling *self = data;
    const CwTable *table = self->prediction->table;
    const CwDecision *study = self->prediction->decision;
    const CwDataset *own =
        study && study->scores->dataset->table == table ? study->scores->dataset : NULL;
    g_autoptr(CwRowCursor) cursor = cw_row_cursor_new(table->rows);
    cw_scratch_pass(table->rows->scratch, (end - begin) * self->width * sizeof(double));
    for (gsize row = begin; row < end; row++) {
        if (self->places[row] == 0)
            continue;
        if (!cw_write_table_cells(batch, table, own ? own->columns : NULL, cursor, row, error))
            return FALSE;
        if (self->places[row] != UNSCORED)
            write_label(batch, self->prediction, self->places[row] - 1);
        while (batch->column < self->width)
            cw_row_batch_text(batch, "");
        cw_row_batch_end_row(batch);
    }
    return TRUE;
}

static guint32 *find_places(const CwPrediction *prediction, GError **error)
{
    CwScratch *scratch = prediction->table->rows->scratch;
    guint32 *places = cw_scratch_array(scratch, guint32, prediction->table->n_rows, error);
    for (gsize row = 0, last = 0; places && row < prediction->n_rows; row++) {
        cw_scratch_jump(scratch, prediction->table_rows[row], &last);
        places[prediction->table_rows[row]] = row + 1;
    }
    for (gsize i = 0, last = 0; places && i < prediction->unscored->len; i++) {
        guint32 row = g_array_index(prediction->unscored, guint32, i);
        cw_scratch_jump(scratch, row, &last);
        places[row] = UNSCORED;
    }
    return places;
}

gboolean cw_write_labelled(CwRowSink *sink, const CwPrediction *prediction, CwJob *job,
                           GError **error)
{
    CwRowBatch *header = cw_row_sink_header(sink);
    cw_write_table_names(header, prediction->table);
    cw_row_batch_names(header, "cw_score cw_predicted");
    write_class_names(header, prediction->policy.outline, "cw_score_");
    cw_row_batch_names(header, prediction->values ? "cw_value" : "");
    guint32 *places = find_places(prediction, error);
    gboolean written = places && cw_row_sink_write(sink, prediction->table->n_rows, write_labelled,
                                                   &(Labelling){prediction, places, header->column},
                                                   job, 1, error);
    cw_scratch_drop(prediction->table->rows->scratch, places);
    return written && cw_row_sink_finish(sink, error);
}
