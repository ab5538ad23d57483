#include "engine/validation/outside.h"

#include "engine/base/warnings.h"
#include "engine/validation/confidence.h"

#include "engine/base/i18n.h"
#include <string.h>

GArray *cw_outside_scenarios(const CwDataset *dataset)
{
    GArray *scenarios = g_array_new(FALSE, FALSE, sizeof(CwScenario));
    for (guint column = 0; column < dataset->table->n_columns; column++) {
        CwScenario scenario = {.score_column =
                                   g_intern_string(dataset->table->columns[column].name)};
        if (dataset->roles[column] == CW_ROLE_SCORE &&
            (scenarios->len == 0 || dataset->frame->schema->n_classes == 2))
            g_array_append_val(scenarios, scenario);
    }
    return scenarios;
}

const char *cw_outside_name(const CwDataset *dataset, const char *typed)
{
    int column = typed ? cw_table_find_column(dataset->table, typed, NULL) : -1;
    if (column < 0 || dataset->roles[column] != CW_ROLE_SCORE)
        return typed;
    if (dataset->frame->schema->n_classes == 2)
        return g_intern_string(dataset->table->columns[column].name);
    g_autoptr(GArray) all = cw_outside_scenarios(dataset);
    return g_array_index(all, CwScenario, 0).score_column;
}

/* 2 if `name` is the label, 1 if it is something like score_LABEL or P(LABEL), else 0. */
static int names_class(const char *name, const char *label)
{
    if (g_str_equal(name, label))
        return 2;
    g_autofree char *folded = g_utf8_casefold(name, -1);
    g_autofree char *wanted = g_utf8_casefold(label, -1);
    const char *found = g_strrstr(folded, wanted);
    if (!found || (found > folded && !strchr("_ .:(=[", found[-1])))
        return 0;
    const char *rest = found + strlen(wanted);
    return strspn(rest, ")]") == strlen(rest);
}

static gboolean starts_a_word(const char *name, const char *at)
{
    return at == name || !*at || !g_ascii_isalnum(at[-1]) || !g_ascii_isalnum(*at) ||
           g_ascii_isdigit(at[-1]) != g_ascii_isdigit(*at) ||
           (g_ascii_islower(at[-1]) && g_ascii_isupper(*at));
}

/* Anywhere, as a word of its own: p0, X1, probLow, low_probability. */
static gboolean holds_label(const char *name, const char *label)
{
    for (const char *at = name; *label && (at = strcasestr(at, label)); at++)
        if (starts_a_word(name, at) && starts_a_word(name, at + strlen(label)))
            return TRUE;
    return FALSE;
}

/* Among equals a score column wins, and then the shortest name: score_low before score_very_low. */
static const char *class_column(const CwDataset *dataset, const char *label, GError **error)
{
    const char *best = NULL;
    int best_fit = 0;
    for (guint column = 0; column < dataset->table->n_columns; column++) {
        const char *name = dataset->table->columns[column].name;
        int fit = names_class(name, label);
        if (dataset->roles[column] == CW_ROLE_SCORE && (fit || holds_label(name, label)))
            fit += 3;
        if (fit > best_fit || (best && fit == best_fit && strlen(name) < strlen(best))) {
            best = name;
            best_fit = fit;
        }
    }
    if (!best)
        g_set_error(
            error, CW_ERROR, CW_ERROR_INPUT,
            _("With three or more classes, each needs a score column named after it, and “%s” has none. To judge a single column, choose a positive class."),
            label);
    return best;
}

static const CwColumn *score_column(const CwPart *part, const char *name, GError **error)
{
    const CwColumn *column = name ? cw_part_column(part, name, error) : NULL;
    if (!column || column->numbers)
        return column;
    g_set_error(error, CW_ERROR, CW_ERROR_INPUT,
                _("The column “%s” does not hold numbers, so it cannot be judged as scores."),
                column->name);
    return NULL;
}

/* An infinite score keeps its rank: it stands as far beyond the others as they are wide. */
static double score_at(const CwColumn *column, gsize row)
{
    const CwSummary *finite = &column->summary;
    int sign = column->infinities ? column->infinities[row] : 0;
    if (sign == 0 || finite->count == 0)
        return sign ? sign : column->numbers[row];
    double width = finite->max > finite->min ? finite->max - finite->min : 1 + fabs(finite->max);
    return sign > 0 ? MIN(finite->max + width, DBL_MAX) : MAX(finite->min - width, -DBL_MAX);
}

static void mark_missing(const CwPart *part, const CwColumn *column, guint16 *missing,
                         GPtrArray *warnings)
{
    gsize count = 0;
    for (gsize row = 0; row < part->n_rows; row++) {
        gboolean absent = isnan(score_at(column, part->table_rows[row]));
        missing[row] |= absent;
        count += absent;
    }
    if (count > 0)
        cw_warn(warnings, CW_WARN_UNSCORED, column->name, .count = count);
    if (column->infinities)
        cw_warn(warnings, CW_WARN_INFINITE_SCORES, column->name, .count = column->infinite.count);
}

double *cw_outside_scores(const CwDataset *dataset, const char *column, CwPart **part,
                          GPtrArray *warnings, GError **error)
{
    const CwSchema *schema = dataset->frame->schema;
    const CwColumn *columns[CW_MAX_CLASSES];
    guint n_columns = schema->n_classes == 2 ? 1 : schema->n_classes;
    g_autofree guint16 *missing = cw_try_new(guint16, (*part)->n_rows, error);
    if (!missing)
        return NULL;
    for (guint i = 0; i < n_columns; i++) {
        const char *name =
            n_columns == 1 ? column : class_column(dataset, schema->classes[i], error);
        columns[i] = score_column(*part, name, error);
        if (!columns[i])
            return NULL;
        mark_missing(*part, columns[i], missing, warnings);
    }
    g_autoptr(GArray) others = cw_outside_scenarios(dataset);
    for (guint i = 0; i < others->len; i++) {
        const CwColumn *other =
            score_column(*part, g_array_index(others, CwScenario, i).score_column, NULL);
        if (other)
            mark_missing(*part, other, missing, warnings);
    }

    CwPart *scored = cw_part_select(*part, missing, FALSE, FALSE, error);
    if (!scored)
        return NULL;
    cw_part_free(*part);
    *part = scored;
    g_autofree double *scores = cw_try_new(double, scored->n_rows *n_columns, error);
    for (gsize row = 0; scores && row < scored->n_rows; row++)
        for (guint i = 0; i < n_columns; i++)
            scores[row * n_columns + i] = score_at(columns[i], scored->table_rows[row]);
    if (scores && n_columns == 1 &&
        !cw_confidence_mend(dataset, column, scored, scores, warnings, error))
        return NULL;
    return g_steal_pointer(&scores);
}
