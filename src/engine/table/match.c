#include "engine/table/match.h"

#include "engine/base/format.h"
#include "engine/base/i18n.h"
#include "engine/base/warnings.h"
#include "engine/table/classes.h"
#include "engine/table/gather.h"
#include "engine/values/number.h"
#include "engine/values/words.h"

/* In fewer new rows than this, a column may be empty by chance. */
#define MIN_EMPTIED_ROWS 50

struct CwMatch {
    CwReadingPlan *plan;
    CwTable *other;
    const CwColumn **ready; /* if `other` is the training table, its columns as they were read */
    GPtrArray *warnings;
    GArray *rows;      /* of guint32 */
    guint8 *labels;    /* per row, or NULL */
    GArray *feeds;     /* of CwFeed */
    CwColumn *retyped; /* per column of `other` */
    int *namesakes;    /* per column of the plan that is in use, its index in `other` */
};

void cw_match_free(CwMatch *self)
{
    for (guint index = 0; index < self->other->n_columns; index++)
        cw_column_clear(&self->retyped[index]);
    g_free(self->retyped);
    g_free(self->namesakes);
    g_free(self->labels);
    g_array_unref(self->rows);
    g_array_unref(self->feeds);
    g_ptr_array_unref(self->warnings);
    cw_table_unref(self->other);
    cw_reading_plan_unref(self->plan);
    g_free(self);
}

/* Fills `namesakes` for the columns in use, or names all that the other table lacks. */
static gboolean find_namesakes(CwMatch *self, gboolean labelled, GError **error)
{
    const CwReadingPlan *plan = self->plan;
    g_autoptr(GString) names = g_string_new(NULL);
    guint n_lacking = 0;
    for (guint own = 0; own < plan->n_columns; own++) {
        if (!plan->columns[own].name || (own == plan->target && !labelled))
            continue;
        self->namesakes[own] = cw_table_find_named(self->other, plan->columns[own].name);
        if (self->namesakes[own] < 0)
            cw_word_list(names, n_lacking++, plan->columns[own].name);
    }
    const char *other = self->other->source->name, *model = plan->table_name;
    if (n_lacking == 1)
        return cw_fail(error, CW_ERROR_INPUT, _("“%s” lacks the column “%s” that “%s” has."), other,
                       names->str, model);
    return n_lacking == 0 ||
           cw_fail(error, CW_ERROR_INPUT,
                   ngettext("“%s” lacks %u column (%s) that “%s” has.",
                            "“%s” lacks %u columns (%s) that “%s” has.", n_lacking),
                   other, n_lacking, names->str, model);
}

static void pass_on_warnings(CwMatch *self, const char *column)
{
    for (guint i = 0; i < self->other->warnings->len; i++) {
        const CwWarning *warning = self->other->warnings->pdata[i];
        if (g_strcmp0(warning->column, column) == 0)
            cw_warnings_add(self->warnings, warning);
    }
}

static gboolean read_alike(CwMatch *self, int index, const CwColumnReading *model, GError **error)
{
    CwColumn like = {.type = model->type,
                     .decimal = model->decimal,
                     .dates = model->dates,
                     .evidence = model->evidence};
    if (!cw_table_read_alike(self->other, index, &like, &self->retyped[index], error))
        return FALSE;
    if (!self->retyped[index].name)
        pass_on_warnings(self, self->other->columns[index].name);
    return TRUE;
}

static const CwColumn *column_at(const CwMatch *self, int index)
{
    return self->retyped[index].name ? &self->retyped[index] : &self->other->columns[index];
}

/* Codes for "unknown" are judged by the training rows' range: a few new rows show no range. */
static gboolean remove_sentinels(CwMatch *self, int index, const CwColumnReading *model,
                                 GError **error)
{
    if (model->type != CW_TYPE_NUMERIC ||
        cw_accepted_covers(self->plan->accepted, "sentinel", model->name))
        return TRUE;
    CwColumn cleaned;
    if (!cw_sentinels_remove_from_new(self->other, index, column_at(self, index), model->usual,
                                      &cleaned, self->warnings, error))
        return FALSE;
    if (cleaned.numbers) {
        cw_column_clear(&self->retyped[index]);
        self->retyped[index] = cleaned;
    }
    return TRUE;
}

/* The other table's column of the same name as the plan's column `own`, read in the same way. */
static const CwColumn *counterpart(CwMatch *self, guint own, GError **error)
{
    const CwColumnReading *model = &self->plan->columns[own];
    const CwTable *other = self->other;
    int index = self->namesakes[own];
    if (self->ready)
        return self->ready[own];
    if (!read_alike(self, index, model, error))
        return NULL;
    const CwColumn *column = column_at(self, index);
    if (column->strays.count > 0 && column->summary.count == 0) {
        g_set_error(error, CW_ERROR, CW_ERROR_INPUT,
                    _("“%s” holds numbers or dates in “%s”, but only text in “%s”."), model->name,
                    self->plan->table_name, other->source->name);
        return NULL;
    }
    cw_table_warn_of_cells(other, index, column, self->warnings);
    return remove_sentinels(self, index, model, error) ? column_at(self, index) : NULL;
}

/* The model would take every one of these rows for the rare case of a missing cell. */
static void warn_if_emptied(CwMatch *self, const CwColumnReading *model, const CwColumn *column)
{
    if (self->rows->len < MIN_EMPTIED_ROWS || !model->mostly_filled)
        return;
    for (gsize i = 0, last = 0; i < self->rows->len; i++) {
        guint32 row = g_array_index(self->rows, guint32, i);
        cw_scratch_jump(column->scratch, row, &last);
        if (!cw_column_is_missing(column, row))
            return;
    }
    gboolean accepted = cw_accepted_covers(self->plan->accepted, "empty-column", model->name);
    cw_warn(self->warnings, accepted ? CW_WARN_EMPTY_COLUMN_USED : CW_WARN_EMPTY_COLUMN,
            model->name, .table = self->other->source->name, .count = self->rows->len);
}

static const CwColumn *feature_counterpart(CwMatch *self, guint own, GError **error)
{
    const CwColumn *column = counterpart(self, own, error);
    if (column)
        warn_if_emptied(self, &self->plan->columns[own], column);
    return column;
}

static void warn_of_unseen(CwMatch *self, const CwFeed *feed, guint32 unseen)
{
    const CwColumn *column = feed->column;
    gsize count = 0;
    guint32 example = 0;
    for (gsize i = self->rows->len, last = 0; i-- > 0;) {
        guint32 row = g_array_index(self->rows, guint32, i), code = column->codes[row];
        cw_scratch_jump(column->scratch, row, &last);
        if (code != CW_MISSING_CODE && feed->codes[code] == unseen) {
            count++;
            example = code;
        }
    }
    if (count == 0)
        return;
    g_autofree char *shown = cw_word_shorten(column->levels->pdata[example]);
    cw_warn(self->warnings, CW_WARN_UNSEEN_CATEGORY, column->name, .count = count, .value = shown);
}

/* Ever looser keys of a level: as it is, in any spelling, and as a number, so that 3.0 finds 3. */
#define N_KEYS 3

static char *key_of(const char *level, guint looseness)
{
    g_autofree char *key = looseness ? cw_level_key(level) : g_strdup(level);
    double number = 0;
    gboolean numeric =
        looseness == 2 && cw_number_parse_plain(key, '.', &number) && fabs(number) < 1e15;
    return g_strdup_printf("%u%s", looseness, numeric ? cw_format_exact(number).text : key);
}

static void feed_categories(CwMatch *self, const CwCategoricalFeature *feature,
                            const CwColumn *column)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint code = 0; code < feature->n_levels; code++)
        for (guint looseness = 0; looseness < N_KEYS; looseness++)
            g_hash_table_insert(known, key_of(feature->levels[code], looseness),
                                GUINT_TO_POINTER(code + 1));
    guint n_levels = column->levels->len;
    CwFeed feed = {column, g_new(guint32, n_levels + 1)};
    for (guint level = 0; level <= n_levels; level++) {
        guint found = 0;
        for (guint looseness = 0; !found && looseness < N_KEYS; looseness++) {
            g_autofree char *key =
                key_of(level < n_levels ? column->levels->pdata[level] : "", looseness);
            found = GPOINTER_TO_UINT(g_hash_table_lookup(known, key));
        }
        feed.codes[level] = found ? found - 1 : feature->n_levels;
    }
    g_array_append_val(self->feeds, feed);
    warn_of_unseen(self, &feed, feature->n_levels);
}

static gboolean feed_features(CwMatch *self, GError **error)
{
    const CwSchema *schema = self->plan->schema;
    for (guint i = 0; i < schema->n_numeric; i++) {
        CwFeed feed = {feature_counterpart(self, schema->numeric[i].column, error)};
        if (!feed.column)
            return FALSE;
        g_array_append_val(self->feeds, feed);
    }
    for (guint i = 0; i < schema->n_categorical; i++) {
        const CwColumn *column = feature_counterpart(self, schema->categorical[i].column, error);
        if (!column)
            return FALSE;
        feed_categories(self, &schema->categorical[i], column);
    }
    return TRUE;
}

/* The plan's class for each level of `labels`. */
static guint8 *match_classes(const CwMatch *self, const CwColumn *labels, GError **error)
{
    const CwReadingPlan *plan = self->plan;
    g_autofree guint8 *classes = g_new(guint8, labels->levels->len + 1);
    for (guint level = 0; level < labels->levels->len; level++) {
        const char *label = labels->levels->pdata[level];
        int own = cw_labels_find(plan->labels, label);
        if (own < 0 && (!plan->against_rest || level >= CW_MAX_CLASSES)) {
            g_set_error(error, CW_ERROR, CW_ERROR_INPUT,
                        _("“%s” has the class “%s”, which “%s” does not have."),
                        self->other->source->name, label, plan->table_name);
            return NULL;
        }
        classes[level] = own < 0 ? 0 : plan->label_classes[own];
    }
    classes[labels->levels->len] = CW_NO_CLASS;
    return g_steal_pointer(&classes);
}

/* Keeps the rows that have a class, and returns those classes. */
static guint8 *keep_labelled(CwMatch *self, GError **error)
{
    const CwColumn *labels = counterpart(self, self->plan->target, error);
    g_autofree guint8 *classes = labels ? match_classes(self, labels, error) : NULL;
    guint8 *kept = classes ? cw_try_new(guint8, self->rows->len, error) : NULL;
    if (!kept)
        return NULL;
    guint32 *rows = (guint32 *)self->rows->data;
    guint count = 0;
    for (guint i = 0; i < self->rows->len; i++) {
        kept[count] = classes[MIN(labels->codes[rows[i]], labels->levels->len)];
        rows[count] = rows[i];
        count += kept[count] != CW_NO_CLASS;
    }
    guint left_out = self->rows->len - count;
    if (left_out > 0)
        cw_warn(self->warnings, CW_WARN_UNLABELLED_OTHER, .count = left_out,
                .table = self->other->source->name);
    g_array_set_size(self->rows, count);
    return kept;
}

static CwMatch *match_alloc(const CwReadingPlan *plan, const CwTable *other, GPtrArray *warnings)
{
    CwMatch *self = g_new(CwMatch, 1);
    *self = (CwMatch){.plan = cw_reading_plan_ref(plan),
                      .other = cw_table_ref(other),
                      .warnings = warnings ? g_ptr_array_ref(warnings) : cw_warnings_new(),
                      .rows = g_array_new(FALSE, FALSE, sizeof(guint32)),
                      .feeds = cw_feeds_new(),
                      .retyped = g_new0(CwColumn, other->n_columns),
                      .namesakes = g_new0(int, plan->n_columns)};
    return self;
}

static gboolean match_rows(CwMatch *self, const GArray *rows, gboolean labelled, GError **error)
{
    gsize n_rows = rows ? rows->len : self->other->n_rows;
    if (!find_namesakes(self, labelled, error) ||
        !cw_check_room(2 * n_rows * sizeof(guint32), error))
        return FALSE;
    for (guint i = 0; i < n_rows; i++)
        if (rows || cw_table_keeps(self->other, i))
            g_array_append_vals(self->rows, rows ? &g_array_index(rows, guint32, i) : &i, 1);
    if (!rows && self->other->n_left_out > 0)
        cw_warn(self->warnings, CW_WARN_FILTERED_OTHER, .table = self->other->source->name,
                .count = self->other->n_left_out);
    self->labels = labelled ? keep_labelled(self, error) : NULL;
    return (!labelled || self->labels) && feed_features(self, error);
}

CwMatch *cw_match_new(const CwReadingPlan *plan, const CwTable *other, const GArray *rows,
                      gboolean labelled, GPtrArray *warnings, GError **error)
{
    g_autoptr(CwMatch) self = match_alloc(plan, other, warnings);
    return match_rows(self, rows, labelled, error) ? g_steal_pointer(&self) : NULL;
}

const GArray *cw_match_rows(const CwMatch *self)
{
    return self->rows;
}

CwFrame *cw_match_frame(const CwMatch *self, gsize begin, gsize end, GError **error)
{
    g_return_val_if_fail(begin <= end && end <= self->rows->len, NULL);
    const guint32 *rows = begin < end ? &g_array_index(self->rows, guint32, begin) : NULL;
    CwFrame *frame =
        cw_feeds_gather(self->feeds, self->plan->schema, rows, end - begin, NULL, error);
    for (gsize row = 0; frame && self->labels && row < frame->n_rows; row++)
        frame->labels[row] = self->labels[begin + row];
    return frame;
}

CwFrame *cw_match_select(const CwMatch *self, const guint32 *places, gsize count, GError **error)
{
    g_autofree guint32 *rows = cw_try_new(guint32, count, error);
    for (gsize i = 0; rows && i < count; i++)
        rows[i] = g_array_index(self->rows, guint32, places[i]);
    return rows ? cw_feeds_gather(self->feeds, self->plan->schema, rows, count, NULL, error) : NULL;
}

CwFrame *cw_dataset_match(const CwDataset *self, const CwTable *other, const GArray *rows,
                          gboolean labelled, guint32 **table_rows, GPtrArray *warnings,
                          GError **error)
{
    g_autoptr(CwReadingPlan) plan = cw_reading_plan_new(self);
    g_autoptr(CwMatch) match = match_alloc(plan, other, warnings);
    match->ready = other == self->table ? self->columns : NULL;
    if (!match_rows(match, rows, labelled, error))
        return NULL;
    CwFrame *frame = cw_match_frame(match, 0, match->rows->len, error);
    if (frame && table_rows)
        *table_rows = g_array_steal(match->rows, NULL);
    return frame;
}
