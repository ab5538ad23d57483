#include "report/export/result-csv.h"

#include "engine/table/csv-writer.h"

#define ROWS_PER_CHECK 2048

static gboolean end_row(CwCsvWriter *csv, gsize row, CwJob *job, GError **error)
{
    cw_csv_writer_end_row(csv);
    return row % ROWS_PER_CHECK != 0 || cw_job_check(job, error);
}

static void write_names(CwCsvWriter *csv, const char *names)
{
    g_auto(GStrv) each = g_strsplit(names, " ", -1);
    for (char **name = each; *name; name++)
        cw_csv_writer_text(csv, *name);
}

static void write_class_names(CwCsvWriter *csv, const CwScores *scores, const char *prefix)
{
    for (guint class = 0; !cw_scores_are_binary(scores) && class < scores->n_classes; class ++) {
        g_autofree char *name = g_strconcat(prefix, scores->classes[class], NULL);
        cw_csv_writer_text(csv, name);
    }
}

static void write_class_scores(CwCsvWriter *csv, const CwScores *scores, const double *row)
{
    for (guint class = 0; !cw_scores_are_binary(scores) && class < scores->n_classes; class ++)
        cw_csv_writer_number(csv, row[class]);
}

/* The positive class's, or with many classes the predicted one's. */
static double main_score(const CwScores *scores, const double *row, guint predicted)
{
    return row[cw_scores_are_binary(scores) ? 0 : predicted];
}

GBytes *cw_predictions_csv(const CwDecision *decision, CwJob *job, GError **error)
{
    const CwScores *scores = decision->scores;
    g_autoptr(CwCsvWriter) csv = cw_csv_writer_new();
    write_names(csv, "row fold label predicted score");
    write_class_names(csv, scores, "score_");
    write_names(csv, scores->n_repeats > 1 ? "repeat" : "");
    cw_csv_writer_end_row(csv);
    for (gsize i = 0; i < scores->n_repeats * scores->n_rows; i++) {
        gsize repeat = i / scores->n_rows, row = i % scores->n_rows;
        const double *own = scores->repeats[repeat].scores + row * scores->n_columns;
        guint predicted = cw_decision_predicted(decision, repeat, row);
        cw_csv_writer_number(csv, scores->table_rows[row] + 1);
        cw_csv_writer_number(csv, scores->repeats[repeat].fold_of[row] + 1);
        cw_csv_writer_text(csv, scores->classes[scores->labels[row]]);
        cw_csv_writer_text(csv, scores->classes[predicted]);
        cw_csv_writer_number(csv, main_score(scores, own, predicted));
        write_class_scores(csv, scores, own);
        if (scores->n_repeats > 1)
            cw_csv_writer_number(csv, repeat + 1);
        if (!end_row(csv, i, job, error))
            return NULL;
    }
    return cw_csv_writer_finish(csv, error);
}

GBytes *cw_curve_csv(const CwDecision *decision, CwJob *job, GError **error)
{
    const CwScores *scores = decision->scores;
    gboolean binary = cw_scores_are_binary(scores);
    g_autoptr(CwCsvWriter) csv = cw_csv_writer_new();
    write_names(csv, "class threshold tp fp fn tn recall false_alarm_rate precision cost");
    cw_csv_writer_end_row(csv);
    for (guint column = 0; column < scores->n_columns; column++) {
        const CwCurve *curve = cw_scores_curve(scores, column);
        for (gsize cut = 0; cut < curve->n_cuts; cut++) {
            CwConfusion counts =
                cw_curve_confusion(curve, cut, binary ? decision->terms.prevalence : 0);
            const double cells[] = {
                curve->thresholds[cut],
                counts.tp,
                counts.fp,
                counts.fn,
                counts.tn,
                cw_ratio(counts.tp, counts.tp + counts.fn),
                cw_ratio(counts.fp, counts.fp + counts.tn),
                cw_ratio(counts.tp, counts.tp + counts.fp),
                binary ? cw_confusion_metric(&counts, CW_METRIC_COST, &decision->terms) : NAN,
            };
            cw_csv_writer_text(csv, scores->classes[binary ? 1 : column]);
            for (gsize i = 0; i < G_N_ELEMENTS(cells); i++)
                cw_csv_writer_number(csv, cells[i]);
            if (!end_row(csv, cut, job, error))
                return NULL;
        }
    }
    return cw_csv_writer_finish(csv, error);
}

static void write_standing(CwCsvWriter *csv, const CwStanding *standing)
{
    const CwDecision *decision = cw_standing_decision(standing);
    const CwScenario *scenario = cw_standing_scenario(standing);
    g_autofree char *sampler = cw_chain_to_string(&scenario->chain, FALSE);
    g_autofree char *model = scenario->score_column ? g_strdup(scenario->score_column)
                                                    : cw_method_to_string(&scenario->model, FALSE);
    cw_csv_writer_text(csv, sampler);
    cw_csv_writer_text(csv, model);
    cw_csv_writer_text(csv, standing->tied ? "true" : "false");
    cw_csv_writer_number(csv, decision->threshold);
    cw_csv_writer_number(csv, decision->saving);
    for (CwMetric metric = 0; metric < CW_N_METRICS; metric++) {
        cw_csv_writer_number(csv, decision->expected.metrics[metric]);
        cw_csv_writer_number(csv, standing->intervals->metrics[metric].low);
        cw_csv_writer_number(csv, standing->intervals->metrics[metric].high);
    }
}

GBytes *cw_leaderboard_csv(const CwComparison *comparison, CwJob *job, GError **error)
{
    g_autoptr(CwCsvWriter) csv = cw_csv_writer_new();
    write_names(csv, "rank sampler model tied_with_best threshold saving");
    for (CwMetric metric = 0; metric < CW_N_METRICS; metric++) {
        const char *id = cw_metric_info(metric)->id;
        g_autofree char *names = g_strdup_printf("%s %s_low %s_high", id, id, id);
        write_names(csv, names);
    }
    cw_csv_writer_end_row(csv);
    for (guint i = 0; i < comparison->n_standings; i++) {
        cw_csv_writer_number(csv, i + 1);
        write_standing(csv, &comparison->standings[i]);
        if (!end_row(csv, i, job, error))
            return NULL;
    }
    return cw_csv_writer_finish(csv, error);
}

GBytes *cw_labelled_csv(const CwPrediction *prediction, CwJob *job, GError **error)
{
    const CwScores *scores = prediction->decision->scores;
    const CwColumn *const *columns =
        prediction->table == scores->dataset->table ? scores->dataset->columns : NULL;
    g_autoptr(CwCsvWriter) csv = cw_csv_writer_new();
    cw_csv_writer_table_names(csv, prediction->table);
    write_names(csv, "cw_score cw_predicted");
    write_class_names(csv, scores, "cw_score_");
    cw_csv_writer_end_row(csv);
    for (gsize row = 0; row < prediction->n_rows; row++) {
        const double *own = prediction->scores + row * scores->n_columns;
        cw_csv_writer_table_row(csv, prediction->table, columns, prediction->table_rows[row]);
        cw_csv_writer_number(csv, main_score(scores, own, prediction->predicted[row]));
        cw_csv_writer_text(csv, scores->classes[prediction->predicted[row]]);
        write_class_scores(csv, scores, own);
        if (!end_row(csv, row, job, error))
            return NULL;
    }
    return cw_csv_writer_finish(csv, error);
}
