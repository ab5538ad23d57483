#include "report/reasons/tables.h"

#include "engine/table/write-cells.h"
#include "report/reasons/words.h"

#include "engine/base/i18n.h"

/* So many effects are held at a time. */
#define CELLS_PER_ROUND 2000000

/* The rows from `first` on, whose effects are at hand. */
typedef struct {
    const CwDecision *decision;
    const CwActionList *list;
    const CwEffects *effects;
    gsize first;
    const GArray *cells; /* of an action list's rows: see cw_pick_cells() */
} Round;

static CwEffects *find_effects(const Round *round, gsize count, CwJob *job, GError **error)
{
    g_autofree guint32 *rows = g_new(guint32, count);
    for (gsize i = 0; i < count; i++)
        rows[i] = round->first + i;
    return round->list ? cw_effects_new_for_actions(round->list, rows, count, job, error)
                       : cw_effects_new(round->decision, rows, count, job, error);
}

/* A list skips about the table, which is slow if that is on disk. */
static GArray *pick_cells(const Round *round, gsize count, GError **error)
{
    const CwActionList *list = round->list;
    g_autofree guint32 *rows = g_new(guint32, count);
    for (gsize i = 0; i < count; i++)
        rows[i] = list->actions[round->first + i].table_row;
    return cw_pick_cells(list->table,
                         list->table == list->dataset->table ? list->dataset->columns : NULL, rows,
                         count, error);
}

static gboolean write_rounds(CwRowSink *sink, Round round, gsize n_rows, CwRowsFunc func,
                             CwJob *job, GError **error)
{
    gboolean reasoned = !round.list || cw_action_list_has_reasons(round.list);
    const CwDataset *dataset = round.list ? round.list->dataset : round.decision->scores->dataset;
    guint width =
        round.list ? round.list->table->n_columns : cw_schema_n_features(dataset->frame->schema);
    gsize most = CELLS_PER_ROUND / (width + 1) + 1;
    if (reasoned)
        cw_job_set_activity(job, _("Finding the reasons…"));
    for (; round.first < n_rows; round.first += most) {
        gsize count = MIN(most, n_rows - round.first);
        double share = (double)count / (double)n_rows;
        g_autoptr(CwJob) part = cw_job_part(job, 0.9 * share);
        g_autoptr(CwEffects) effects = reasoned ? find_effects(&round, count, part, error) : NULL;
        if (reasoned && !effects)
            return FALSE;
        g_autoptr(GArray) cells = round.list ? pick_cells(&round, count, error) : NULL;
        round.effects = effects;
        round.cells = cells;
        if ((round.list && !cells) ||
            !cw_row_sink_write(sink, count, func, &round, job, 0.1 * share, error))
            return FALSE;
    }
    return cw_row_sink_finish(sink, error);
}

/* Numeric and categorical features each keep the table's order, so this merges them. */
static guint *order_as_in_table(const CwSchema *schema)
{
    guint count = cw_schema_n_features(schema), number = 0, category = schema->n_numeric;
    guint *order = g_new(guint, count + 1);
    for (guint place = 0; place < count; place++)
        order[place] = category == count || (number < schema->n_numeric &&
                                             cw_schema_feature_column(schema, number) <
                                                 cw_schema_feature_column(schema, category))
                           ? number++
                           : category++;
    return order;
}

static gboolean write_effects(CwRowBatch *batch, gsize begin, gsize end, gconstpointer data,
                              GError **error)
{
    const Round *round = data;
    const CwScores *scores = round->decision->scores;
    const CwEffects *effects = round->effects;
    g_autofree guint *order = order_as_in_table(effects->rows->schema);
    for (gsize i = begin; i < end; i++) {
        cw_row_batch_number(batch, scores->table_rows[round->first + i] + 1);
        cw_row_batch_number(batch, effects->bases[i]);
        for (guint place = 0; place < cw_schema_n_features(effects->rows->schema); place++)
            cw_row_batch_number(batch, cw_effects_of(effects, i)[order[place]]);
        cw_row_batch_number(batch, effects->scores[i]);
        if (!cw_scores_are_binary(scores))
            cw_row_batch_text(batch, scores->classes[effects->classes[i]]);
        cw_row_batch_end_row(batch);
    }
    return TRUE;
}

gboolean cw_write_contributions(CwRowSink *sink, const CwDecision *decision, CwJob *job,
                                GError **error)
{
    const CwSchema *schema = decision->scores->dataset->frame->schema;
    CwRowBatch *header = cw_row_sink_header(sink);
    g_autofree guint *order = order_as_in_table(schema);
    cw_row_batch_names(header, "row base");
    for (guint place = 0; place < cw_schema_n_features(schema); place++)
        cw_row_batch_text(header, cw_schema_feature_name(schema, order[place]));
    cw_row_batch_names(header,
                       cw_scores_are_binary(decision->scores) ? "score" : "score predicted");
    return write_rounds(sink, (Round){decision}, decision->scores->n_rows, write_effects, job,
                        error);
}

static gboolean write_actions(CwRowBatch *batch, gsize begin, gsize end, gconstpointer data,
                              GError **error)
{
    const Round *round = data;
    const CwActionList *list = round->list;
    const CwDataset *dataset = list->dataset;
    g_autoptr(CwRowCursor) cursor = cw_row_cursor_new(list->table->rows);
    for (gsize i = begin; i < end; i++) {
        const CwAction *action = &list->actions[round->first + i];
        g_auto(GStrv) reasons =
            round->effects ? cw_row_reason_texts(dataset, round->effects, i) : NULL;
        cw_row_batch_number(batch, round->first + i + 1);
        cw_row_batch_number(batch, action->score);
        if (list->has_values)
            cw_row_batch_number(batch, action->value);
        for (char **reason = reasons; reason && *reason; reason++)
            cw_row_batch_text(batch, *reason);
        if (!cw_write_picked_cells(batch, round->cells, i, cursor, action->table_row, error))
            return FALSE;
        if (list->id < 0)
            cw_row_batch_number(batch, action->table_row + 1);
        cw_row_batch_end_row(batch);
    }
    return TRUE;
}

gboolean cw_write_actions(CwRowSink *sink, const CwActionList *list, CwJob *job, GError **error)
{
    CwRowBatch *header = cw_row_sink_header(sink);
    cw_row_batch_names(header, list->has_values ? "cw_rank cw_score cw_value" : "cw_rank cw_score");
    cw_row_batch_names(
        header, cw_action_list_has_reasons(list) ? "cw_reason_1 cw_reason_2 cw_reason_3" : "");
    cw_write_table_names(header, list->table);
    cw_row_batch_names(header, list->id < 0 ? "cw_row" : "");
    return write_rounds(sink, (Round){.list = list}, list->n_actions, write_actions, job, error);
}
