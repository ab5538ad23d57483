/* Brings another table, such as a test set, under a dataset's schema. */
#include "engine/base/warnings.h"
#include "engine/table/classes.h"
#include "engine/table/gather.h"
#include "engine/table/sentinels.h"
#include "engine/values/words.h"

#include <glib/gi18n.h>

/* In fewer new rows than this, a column may be empty by chance. */
#define MIN_EMPTIED_ROWS 50

typedef struct {
    const CwDataset *dataset;
    const CwTable *other;
    GPtrArray *warnings;
    GArray *rows;      /* of guint32 */
    GArray *feeds;     /* of CwFeed */
    CwColumn *retyped; /* per column of `other` */
    int *namesakes;    /* per column of the dataset that is in use, its index in `other` */
} Matching;

static void matching_clear(Matching *self)
{
    for (guint index = 0; index < self->other->n_columns; index++)
        cw_column_clear(&self->retyped[index]);
    g_free(self->retyped);
    g_free(self->namesakes);
    g_array_unref(self->rows);
    g_array_unref(self->feeds);
    g_ptr_array_unref(self->warnings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Matching, matching_clear)

/* By name alone, though a name such as "3" could pass for a column's number. −1 if there is none.
 */
static int find_namesake(const CwTable *other, const char *name)
{
    int index = cw_table_find_column(other, name, NULL);
    if (index < 0)
        return -1;
    g_autofree char *wanted = cw_word_key(name), *found = cw_word_key(other->columns[index].name);
    return g_str_equal(wanted, found) ? index : -1;
}

/* Fills `namesakes` for the columns in use, or names all that the other table lacks. */
static gboolean find_namesakes(Matching *self, gboolean labelled, GError **error)
{
    const CwDataset *dataset = self->dataset;
    g_autoptr(GString) names = g_string_new(NULL);
    guint n_lacking = 0;
    for (guint own = 0; own < dataset->table->n_columns; own++) {
        if (dataset->roles[own] != CW_ROLE_FEATURE && !(labelled && own == dataset->target))
            continue;
        self->namesakes[own] = find_namesake(self->other, dataset->columns[own]->name);
        if (self->namesakes[own] < 0)
            cw_word_list(names, n_lacking++, dataset->columns[own]->name);
    }
    const char *other = self->other->source->name, *model = dataset->table->source->name;
    if (n_lacking == 1)
        return cw_fail(error, CW_ERROR_INPUT, _("“%s” lacks the column “%s” that “%s” has."), other,
                       names->str, model);
    return n_lacking == 0 ||
           cw_fail(error, CW_ERROR_INPUT,
                   ngettext("“%s” lacks %u column (%s) that “%s” has.",
                            "“%s” lacks %u columns (%s) that “%s” has.", n_lacking),
                   other, n_lacking, names->str, model);
}

static void pass_on_warnings(Matching *self, const char *column)
{
    for (guint i = 0; i < self->other->warnings->len; i++) {
        const CwWarning *warning = self->other->warnings->pdata[i];
        if (g_strcmp0(warning->column, column) == 0)
            cw_warnings_add(self->warnings, warning);
    }
}

/* Its own cells may leave the decimal mark or the order of dates open, where the model's show it.
 */
static gboolean read_alike(Matching *self, int index, const CwColumn *model, GError **error)
{
    const CwColumn *column = &self->other->columns[index];
    if (model->codes ? !column->codes : column->type != model->type)
        return cw_table_retype(self->other, index, model->type, &self->retyped[index], NULL, error);
    if (model->numbers && column->evidence == CW_SPELLING_UNSURE &&
        model->evidence == CW_SPELLING_SHOWN)
        return cw_table_read_like(self->other, index, model, &self->retyped[index], NULL, error);
    pass_on_warnings(self, column->name);
    return TRUE;
}

static const CwColumn *column_at(const Matching *self, int index)
{
    return self->retyped[index].name ? &self->retyped[index] : &self->other->columns[index];
}

/* Codes for "unknown" are judged by the training rows' range: a few new rows show no range. */
static gboolean remove_sentinels(Matching *self, int index, const CwColumn *model, GError **error)
{
    if (model->type != CW_TYPE_NUMERIC ||
        cw_accepted_covers(self->dataset->accepted, "sentinel", model->name))
        return TRUE;
    CwColumn cleaned;
    if (!cw_sentinels_remove(self->other, index, column_at(self, index),
                             (CwUsualRange){model->summary.min, model->summary.max}, &cleaned,
                             self->warnings, error))
        return FALSE;
    if (cleaned.numbers) {
        cw_column_clear(&self->retyped[index]);
        self->retyped[index] = cleaned;
    }
    return TRUE;
}

/* The other table's column of the same name as the dataset's column `own`, read in the same way. */
static const CwColumn *counterpart(Matching *self, guint own, GError **error)
{
    const CwColumn *model = self->dataset->columns[own];
    const CwTable *other = self->other;
    int index = self->namesakes[own];
    if (other == self->dataset->table)
        return model;
    if (!read_alike(self, index, model, error))
        return NULL;
    const CwColumn *column = column_at(self, index);
    if (column->strays.count > 0 && column->summary.count == 0) {
        g_set_error(error, CW_ERROR, CW_ERROR_INPUT,
                    _("“%s” holds numbers or dates in “%s”, but only text in “%s”."), model->name,
                    self->dataset->table->source->name, other->source->name);
        return NULL;
    }
    cw_table_warn_of_cells(other, index, column, self->warnings);
    return remove_sentinels(self, index, model, error) ? column_at(self, index) : NULL;
}

/* The model would take every one of these rows for the rare case of a missing cell. */
static void warn_if_emptied(Matching *self, const CwColumn *model, const CwColumn *column)
{
    const CwDataset *dataset = self->dataset;
    if (self->rows->len < MIN_EMPTIED_ROWS)
        return;
    for (guint i = 0; i < self->rows->len; i++)
        if (!cw_column_is_missing(column, g_array_index(self->rows, guint32, i)))
            return;
    gsize n_rows = dataset->frame->n_rows;
    if (2 * cw_column_summarise(model, dataset->table_rows, n_rows).count <= n_rows)
        return;
    gboolean accepted = cw_accepted_covers(dataset->accepted, "empty-column", model->name);
    cw_warn(self->warnings, accepted ? CW_WARN_EMPTY_COLUMN_USED : CW_WARN_EMPTY_COLUMN,
            model->name, .table = self->other->source->name, .count = self->rows->len);
}

static const CwColumn *feature_counterpart(Matching *self, guint own, GError **error)
{
    const CwColumn *column = counterpart(self, own, error);
    if (column)
        warn_if_emptied(self, self->dataset->columns[own], column);
    return column;
}

static void warn_of_unseen(Matching *self, const CwFeed *feed, guint32 unseen)
{
    const CwColumn *column = feed->column;
    gsize count = 0;
    guint32 example = 0;
    for (guint i = self->rows->len; i-- > 0;) {
        guint32 code = column->codes[g_array_index(self->rows, guint32, i)];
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

static void feed_categories(Matching *self, const CwCategoricalFeature *feature,
                            const CwColumn *column)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint code = 0; code < feature->n_levels; code++)
        g_hash_table_insert(known, cw_word_key(feature->levels[code]), GUINT_TO_POINTER(code + 1));
    guint n_levels = column->levels->len;
    CwFeed feed = {column, g_new(guint32, n_levels + 1)};
    for (guint level = 0; level <= n_levels; level++) {
        g_autofree char *key = cw_word_key(level < n_levels ? column->levels->pdata[level] : "");
        guint found = GPOINTER_TO_UINT(g_hash_table_lookup(known, key));
        feed.codes[level] = found ? found - 1 : feature->n_levels;
    }
    g_array_append_val(self->feeds, feed);
    warn_of_unseen(self, &feed, feature->n_levels);
}

static gboolean feed_features(Matching *self, GError **error)
{
    const CwSchema *schema = self->dataset->frame->schema;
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

/* The dataset's class for each level of `labels`. */
static guint8 *match_classes(const Matching *self, const CwColumn *labels, GError **error)
{
    const CwDataset *dataset = self->dataset;
    g_autofree guint8 *classes = g_new(guint8, labels->levels->len + 1);
    for (guint level = 0; level < labels->levels->len; level++) {
        const char *label = labels->levels->pdata[level];
        int own = cw_labels_find(dataset->columns[dataset->target]->levels, label);
        if (own < 0 && (!dataset->against_rest || level >= CW_MAX_CLASSES)) {
            g_set_error(error, CW_ERROR, CW_ERROR_INPUT,
                        _("“%s” has the class “%s”, which “%s” does not have."),
                        self->other->source->name, label, dataset->table->source->name);
            return NULL;
        }
        classes[level] = own < 0 ? 0 : dataset->level_classes[own];
    }
    classes[labels->levels->len] = CW_NO_CLASS;
    return g_steal_pointer(&classes);
}

/* Keeps the rows that have a class, and returns those classes. */
static guint8 *keep_labelled(Matching *self, GError **error)
{
    const CwColumn *labels = counterpart(self, self->dataset->target, error);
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

CwFrame *cw_dataset_match(const CwDataset *self, const CwTable *other, const GArray *rows,
                          gboolean labelled, guint32 **table_rows, GPtrArray *warnings,
                          GError **error)
{
    g_auto(Matching) matching = {self,
                                 other,
                                 warnings ? g_ptr_array_ref(warnings) : cw_warnings_new(),
                                 g_array_new(FALSE, FALSE, sizeof(guint32)),
                                 cw_feeds_new(),
                                 g_new0(CwColumn, other->n_columns),
                                 g_new0(int, self->table->n_columns)};
    gsize n_rows = rows ? rows->len : other->n_rows;
    if (!find_namesakes(&matching, labelled, error) ||
        !cw_check_room(2 * n_rows * sizeof(guint32), error))
        return NULL;
    g_array_set_size(matching.rows, n_rows);
    for (guint i = 0; i < matching.rows->len; i++)
        g_array_index(matching.rows, guint32, i) = rows ? g_array_index(rows, guint32, i) : i;
    g_autofree guint8 *labels = labelled ? keep_labelled(&matching, error) : NULL;
    if ((labelled && !labels) || !feed_features(&matching, error))
        return NULL;
    CwFrame *frame =
        cw_feeds_gather(matching.feeds, self->frame->schema, (guint32 *)matching.rows->data,
                        matching.rows->len, NULL, error);
    for (gsize row = 0; frame && labels && row < frame->n_rows; row++)
        frame->labels[row] = labels[row];
    if (frame && table_rows)
        *table_rows = g_array_steal(matching.rows, NULL);
    return frame;
}
