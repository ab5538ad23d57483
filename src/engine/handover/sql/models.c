#include "engine/handover/sql/models.h"

#include "engine/base/format.h"
#include "engine/learners/linear.h"
#include "engine/learners/naive-bayes.h"

#include "engine/base/i18n.h"
#include <float.h>

/* PostgreSQL raises an error where a result overflows, or underflows to 0. These keep clear. */
#define LARGEST_EXPONENT "708.4"
#define NEGLIGIBLE 1e-200
/* In deviations. A bound farther out only guards against overflow. */
#define NEAR_BOUND 1e50
/* About 8 MB of text. */
#define MOST_NODES 250000

static void add(GPtrArray *terms, const char *term)
{
    g_ptr_array_add(terms, (char *)term);
}

static const char *let_sum(CwQuery *query, const char *kind, const GPtrArray *terms)
{
    return cw_sql_let(query, kind, NULL, cw_sql_join(query, terms, "+"));
}

const char *cw_sql_extreme(CwQuery *query, gboolean greatest, const char *const *values,
                           guint count)
{
    GString *list = g_string_new(values[0]);
    for (guint i = 1; i + 1 < count; i++)
        g_string_append_printf(list, ", %s", values[i]);
    return cw_sql_let(
        query, greatest ? "most" : "least", NULL,
        (greatest ? cw_sql_max : cw_sql_min)(query, cw_sql_keep(query, list), values[count - 1]));
}

const char *cw_sql_look_up(CwSqlRow *row, guint category, const double *values, double otherwise)
{
    CwQuery *query = row->query;
    GString *out = g_string_new(NULL);
    g_string_printf(out, "CASE %s", cw_sql_feature_code(row, category));
    for (guint level = 0; level < cw_policy_schema(row->policy)->categorical[category].n_levels;
         level++)
        g_string_append_printf(out, " WHEN %u THEN %s", level, cw_sql_number(query, values[level]));
    g_string_append_printf(out, " ELSE %s END", cw_sql_double(query, otherwise));
    return cw_sql_keep(query, out);
}

static const char *bounded_exp(CwQuery *query, const char *power)
{
    return cw_sql(
        query, "exp(%s)",
        cw_sql_min(query, cw_sql_max(query, power, "-" LARGEST_EXPONENT), LARGEST_EXPONENT));
}

static const char *sigmoid(CwQuery *query, const char *odds)
{
    return cw_sql(query, "1 / (1 + %s)", bounded_exp(query, cw_sql(query, "0 - (%s)", odds)));
}

static void fill_pair(CwQuery *query, const char **probabilities, const char *second)
{
    probabilities[1] = cw_sql_let(query, "p", NULL, second);
    probabilities[0] = cw_sql_let(query, "p", NULL, cw_sql(query, "1 - %s", probabilities[1]));
}

/* These follow cw_normalise_shares() and cw_normalise_logs(). */
static void normalise_shares(CwQuery *query, const char **values, guint count)
{
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    for (guint i = 0; i < count; i++)
        add(terms, values[i] = cw_sql_let(query, "share", NULL, values[i]));
    const char *sum = let_sum(query, "sum", terms);
    for (guint i = 0; i < count; i++)
        values[i] = cw_sql_let(query, "p", NULL,
                               cw_sql(query, "CASE WHEN %s > 0 THEN %s / %s ELSE %s END", sum,
                                      values[i], sum, cw_sql_double(query, 1.0 / count)));
}

static void normalise_logs(CwQuery *query, const char **values, guint count)
{
    if (count == 2) {
        fill_pair(query, values, sigmoid(query, cw_sql(query, "%s - %s", values[1], values[0])));
        return;
    }
    const char *largest = cw_sql_extreme(query, TRUE, values, count);
    for (guint i = 0; i < count; i++)
        values[i] = bounded_exp(query, cw_sql(query, "%s - %s", values[i], largest));
    normalise_shares(query, values, count);
}

/* As cw_scaler_standard(). */
static const char *standardise(CwSqlRow *row, const CwScaler *scaler, guint column,
                               gboolean guarded)
{
    CwQuery *query = row->query;
    const char *value = cw_sql(query, "coalesce(%s, %s)", cw_sql_feature_number(row, column),
                               cw_sql_number(query, scaler->fill[column]));
    double mean = scaler->mean[column], reach = NEAR_BOUND * scaler->deviation[column];
    if (guarded || mean - scaler->low[column] < reach)
        value = cw_sql_max(query, value, cw_sql_number(query, scaler->low[column]));
    if (guarded || scaler->high[column] - mean < reach)
        value = cw_sql_min(query, value, cw_sql_number(query, scaler->high[column]));
    return cw_sql_let(query, "z", cw_policy_schema(row->policy)->numeric[column].name,
                      cw_sql(query, "(%s - %s) / %s", value, cw_sql_number(query, mean),
                             cw_sql_number(query, scaler->deviation[column])));
}

static const char *sum_linear(CwSqlRow *row, const CwDesign *design, const double *weights,
                              const char *const *standard)
{
    CwQuery *query = row->query;
    const CwScaler *scaler = design->scaler;
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    add(terms, cw_sql_double(query, weights[0]));
    for (guint i = 0; i < scaler->n_columns; i++)
        if (fabs(weights[1 + i]) > NEGLIGIBLE)
            add(terms, cw_sql(query, "%s * %s", cw_sql_number(query, weights[1 + i]), standard[i]));
    for (guint i = 0; i < scaler->n_incomplete; i++)
        add(terms, cw_sql(query, "CASE WHEN %s IS NULL THEN %s ELSE 0 END",
                          cw_sql_feature_number(row, scaler->incomplete[i]),
                          cw_sql_double(query, weights[1 + scaler->n_columns + i])));
    for (guint i = 0; i < design->schema->n_categorical; i++)
        add(terms, cw_sql_look_up(row, i, weights + design->offsets[i], 0));
    return let_sum(query, "odds", terms);
}

static void write_linear(CwSqlRow *row, const CwLinear *model, const char **probabilities)
{
    const CwDesign *design = model->design;
    g_autoptr(GPtrArray) standard = g_ptr_array_new();
    for (guint column = 0; column < design->scaler->n_columns; column++)
        add(standard, standardise(row, design->scaler, column, FALSE));
    for (guint output = 0; output < model->n_outputs; output++)
        probabilities[output] =
            sum_linear(row, design, model->coefficients + output * design->width,
                       (const char *const *)standard->pdata);
    if (model->n_outputs == 1)
        fill_pair(row->query, probabilities, sigmoid(row->query, probabilities[0]));
    else
        normalise_logs(row->query, probabilities, model->n_outputs);
}

static const char *is_answer(CwQuery *query, const char *value, double asked)
{
    /* A database may read a decimal one bit off. */
    double slack = 4 * DBL_EPSILON * fabs(asked);
    if (isnan(asked))
        return cw_sql(query, "%s IS NULL", value);
    return asked == floor(asked)
               ? cw_sql(query, "%s = %s", value, cw_sql_number(query, asked))
               : cw_sql(query, "%s BETWEEN %s AND %s", value, cw_sql_number(query, asked - slack),
                        cw_sql_number(query, asked + slack));
}

static const char *write_density(CwQuery *query, const CwDensity *density, guint class,
                                 const char *value, const char *standard)
{
    const CwQuestion *questions = (const CwQuestion *)density->questions->data;
    GString *out = g_string_new("CASE");
    if (density->questions->len == 0 || !isnan(questions[0].value))
        g_string_append_printf(out, " WHEN %s IS NULL THEN 0", value);
    double denied = 0;
    for (guint i = 0; i < density->questions->len; denied += questions[i++].no_logs[class])
        g_string_append_printf(out, " WHEN %s THEN %s", is_answer(query, value, questions[i].value),
                               cw_sql_number(query, denied + questions[i].yes_logs[class]));
    const CwBell *curve = density->curves ? &density->curves[class] : NULL;
    g_string_append_printf(out, " ELSE %s",
                           cw_sql_double(query, denied + (curve ? curve->height_log : 0)));
    if (curve)
        g_string_append_printf(
            out, " - %s * (%s - %s) * (%s - %s)", cw_sql_number(query, curve->steepness), standard,
            cw_sql_number(query, curve->mean), standard, cw_sql_number(query, curve->mean));
    return cw_sql_keep(query, g_string_append(out, " END"));
}

static void write_naive_bayes(CwSqlRow *row, const CwNaiveBayes *model, const char **probabilities)
{
    CwQuery *query = row->query;
    const CwSchema *schema = model->schema;
    g_autoptr(GPtrArray) standard = g_ptr_array_new();
    for (guint column = 0; column < schema->n_numeric; column++)
        add(standard, standardise(row, model->densities->scaler, column, TRUE));
    for (guint class = 0; class < schema->n_classes; class ++) {
        g_autoptr(GPtrArray) terms = g_ptr_array_new();
        add(terms, cw_sql_double(query, model->prior_logs[class]));
        for (guint i = 0; i < schema->n_numeric; i++)
            add(terms, write_density(query, &model->densities->columns[i], class,
                                     cw_sql_feature_number(row, i), standard->pdata[i]));
        const double *logs = model->level_logs + class * model->n_levels;
        for (guint i = 0; i < schema->n_categorical; logs += schema->categorical[i++].n_levels)
            add(terms, cw_sql_look_up(row, i, logs, 0));
        probabilities[class] = let_sum(query, "logs", terms);
    }
    normalise_logs(query, probabilities, schema->n_classes);
}

/* To CW_VOTE_DIGITS, so that equal votes tie. */
static const char *round_votes(CwQuery *query, const char *votes)
{
    const char *least = cw_sql_number(query, FLT_MIN);
    const char *scale = cw_sql_let(query, "scale", NULL,
                                   cw_sql(query, "power(10, %d - ceil(log10(%s)))", CW_VOTE_DIGITS,
                                          cw_sql_max(query, votes, least)));
    return cw_sql(query, "CASE WHEN %s >= %s THEN round(%s * %s) / %s ELSE 0 END", votes, least,
                  votes, scale, scale);
}

static void write_ensemble(CwSqlRow *row, const CwEnsemble *model, const char **probabilities)
{
    CwQuery *query = row->query;
    cw_sql_trees(row, model, probabilities);
    for (guint class = 0; model->output == CW_OUTPUT_VOTES && class < model->n_classes; class ++)
        probabilities[class] = round_votes(query, probabilities[class]);
    if (model->output == CW_OUTPUT_LOG_ODDS)
        normalise_logs(query, probabilities, model->n_classes);
    else if (model->n_classes > 2)
        normalise_shares(query, probabilities, model->n_classes);
    else
        fill_pair(query, probabilities,
                  cw_sql_min(query, cw_sql_max(query, probabilities[1], "0.0"), "1.0"));
}

static void write_blend(CwSqlRow *row, const CwBlend *model, const char **probabilities)
{
    CwQuery *query = row->query;
    for (guint class = 0; class < model->n_classes; class ++)
        probabilities[class] = cw_sql_double(query, model->biases[class]);
    for (CwMember member = 0; member < CW_N_MEMBERS; member++) {
        const char *own[CW_MAX_CLASSES] = {NULL};
        if (!model->models[member])
            continue;
        if (cw_member_form(member) == &cw_form_linear)
            write_linear(row, model->models[member], own);
        else
            write_ensemble(row, model->models[member], own);
        for (guint class = 0; class < model->n_classes; class ++)
            probabilities[class] = cw_sql(query, "%s + %s * ln(%s + %s)", probabilities[class],
                                          cw_sql_number(query, model->weights[member]), own[class],
                                          cw_sql_number(query, model->floors[class]));
    }
    for (guint class = 0; class < model->n_classes; class ++)
        probabilities[class] = cw_sql_let(query, "blend", NULL, probabilities[class]);
    normalise_logs(query, probabilities, model->n_classes);
}

static const char *follow_line(CwQuery *query, const double *line, const char *score)
{
    const char *edge = cw_sql_number(query, -log(CW_PLATT_SURE));
    const char *odds = cw_sql_let(query, "odds", NULL,
                                  cw_sql(query, "ln(%s) - ln(%s)",
                                         cw_sql_max(query, score, cw_sql_number(query, DBL_MIN)),
                                         cw_sql_max(query, cw_sql(query, "1 - %s", score),
                                                    cw_sql_number(query, DBL_EPSILON / 4))));
    const char *softened = cw_sql(
        query, "CASE WHEN abs(%s) <= %s THEN %s ELSE sign(%s) * (%s + ln(1 + abs(%s) - %s)) END",
        odds, edge, odds, odds, edge, odds, edge);
    return sigmoid(query, cw_sql(query, "%s + %s * %s", cw_sql_number(query, line[0]),
                                 cw_sql_number(query, line[1]), softened));
}

/* The query's scores stop just short of 0, so a block that starts below that starts there. */
static const char *follow_blocks(CwQuery *query, const CwScoreMap *map, const char *score)
{
    GString *out = g_string_new("CASE");
    const char *share = "";
    for (const CwScoreBlock *block = map->blocks; block < map->blocks + map->n_blocks; block++) {
        double own = block->positives / block->rows;
        if (block > map->blocks && block->low > DBL_MIN) {
            double below = block[-1].positives / block[-1].rows;
            g_string_append_printf(out, "\n        WHEN %s < %s THEN %s + (%s - %s) / %s * %s",
                                   score, cw_sql_number(query, block->low), share, score,
                                   cw_sql_number(query, block[-1].high),
                                   cw_sql_number(query, block->low - block[-1].high),
                                   cw_sql_number(query, own - below));
        }
        share = cw_sql_double(query, own);
        g_string_append_printf(out, "\n        WHEN %s <= %s THEN %s", score,
                               cw_sql_number(query, fmax(block->high, DBL_MIN)), share);
    }
    g_string_append_printf(out, " ELSE %s END", share);
    return cw_sql_keep(query, out);
}

static void calibrate(CwQuery *query, const CwCalibrator *calibrator, const char **probabilities)
{
    for (guint class = cw_calibrator_first_mapped(calibrator); class < calibrator->n_classes;
         class ++) {
        const CwScoreMap *map = &calibrator->maps[class];
        const char *score = probabilities[class];
        if (calibrator->kind == CW_CALIBRATE_PRIOR)
            probabilities[class] = cw_sql(query, "%s * %s", cw_sql_clear_of_zero(query, score),
                                          cw_sql_number(query, map->factor));
        else
            probabilities[class] = calibrator->kind == CW_CALIBRATE_PLATT
                                       ? follow_line(query, map->line, score)
                                       : follow_blocks(query, map, score);
    }
    if (cw_calibrator_first_mapped(calibrator))
        fill_pair(query, probabilities, probabilities[1]);
    else
        normalise_shares(query, probabilities, calibrator->n_classes);
}

const char *cw_sql_clear_of_zero(CwQuery *query, const char *probability)
{
    return cw_sql(query, "CASE WHEN %s > %s THEN %s ELSE 0 END", probability,
                  cw_sql_number(query, NEGLIGIBLE), probability);
}

static gsize count_nodes(const CwEnsemble *ensemble)
{
    gsize count = 0;
    for (guint i = 0; ensemble && i < ensemble->trees->len; i++)
        count += g_array_index(ensemble->trees, CwGrownTree, i).n_nodes;
    return count;
}

gboolean cw_sql_pipeline(CwSqlRow *row, const char **probabilities, GError **error)
{
    const CwPipeline *pipeline = row->policy->pipeline;
    const CwLinear *linear = cw_pipeline_model(pipeline, &cw_form_linear);
    const CwEnsemble *ensemble = cw_pipeline_model(pipeline, &cw_form_ensemble);
    const CwBlend *blend = cw_pipeline_model(pipeline, &cw_form_blend);
    gsize n_nodes = blend ? count_nodes(blend->models[CW_MEMBER_BOOSTING]) +
                                count_nodes(blend->models[CW_MEMBER_EXTRA_TREES])
                          : count_nodes(ensemble);
    if (n_nodes > MOST_NODES)
        return cw_fail(
            error, CW_ERROR_LIMIT,
            _("The model’s trees have %s nodes, and the limit for SQL is %s. Use boosted trees, which are smaller, or export a .cwmodel file."),
            cw_format_count(n_nodes).text, cw_format_count(MOST_NODES).text);
    if (linear)
        write_linear(row, linear, probabilities);
    else if (ensemble)
        write_ensemble(row, ensemble, probabilities);
    else if (blend)
        write_blend(row, blend, probabilities);
    else
        write_naive_bayes(row, cw_pipeline_model(pipeline, cw_learner_naive_bayes.form),
                          probabilities);
    if (cw_pipeline_calibrator(pipeline))
        calibrate(row->query, cw_pipeline_calibrator(pipeline), probabilities);
    return TRUE;
}
