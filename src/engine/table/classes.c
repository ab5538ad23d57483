#include "engine/table/classes.h"

#include "engine/base/format.h"
#include "engine/base/i18n.h"
#include "engine/values/number.h"
#include "engine/values/words.h"

#include <math.h>
#include <string.h>

/* Whether it spells one fraction in two ways, as the versions 2.1 and 2.10 are. */
static gboolean splits_a_number(const CwColumn *labels, char decimal)
{
    double values[CW_FEW_VALUES];
    guint count = 0;
    for (guint level = 0; level < labels->levels->len && count < CW_FEW_VALUES; level++) {
        if (!cw_number_parse_plain(labels->levels->pdata[level], decimal, &values[count]) ||
            values[count] == floor(values[count]))
            continue;
        for (guint earlier = 0; earlier < count; earlier++)
            if (values[earlier] == values[count])
                return TRUE;
        count++;
    }
    return FALSE;
}

gboolean cw_labels_read(const CwTable *table, guint column, CwColumn *result, CwJob *job,
                        GError **error)
{
    const CwColumn *from = &table->columns[column];
    if (from->type != CW_TYPE_NUMERIC ||
        from->strays.count + from->bounds.count + from->infinite.count > 0 ||
        from->summary.distinct > CW_FEW_VALUES)
        return cw_table_retype(table, column, CW_TYPE_CATEGORICAL, result, job, error);
    if (!from->summary.whole) {
        gboolean read = cw_table_retype(table, column, CW_TYPE_CATEGORICAL, result, job, error);
        if (!read || splits_a_number(result, from->decimal))
            return read;
        cw_column_clear(result);
    }
    *result =
        (CwColumn){g_strdup(from->name), CW_TYPE_CATEGORICAL, from->n_missing,
                   .levels = g_ptr_array_new_with_free_func(g_free), .summary = from->summary};
    result->codes = cw_try_new(guint32, table->n_rows, error);
    double values[CW_FEW_VALUES] = {0};
    for (gsize row = 0; result->codes && row < table->n_rows; row++) {
        double value = from->numbers[row];
        guint32 code = isnan(value) ? CW_MISSING_CODE : 0;
        while (code < result->levels->len && values[code] != value)
            code++;
        if (code == result->levels->len) {
            values[code] = value;
            g_ptr_array_add(result->levels, g_strdup(cw_format_exact(value).text));
        }
        result->codes[row] = code;
    }
    return result->codes != NULL;
}

int cw_labels_find(const GPtrArray *levels, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1), *wanted = cw_level_key(valid);
    double number = 0, other = 0;
    gboolean numeric = cw_number_parse_plain(wanted, '.', &number);
    int equal_number = -1;
    guint exact = 0;
    if (g_ptr_array_find_with_equal_func((GPtrArray *)levels, text, g_str_equal, &exact))
        return (int)exact;
    for (guint level = 0; level < levels->len; level++) {
        g_autofree char *key = cw_level_key(levels->pdata[level]);
        if (g_str_equal(key, wanted))
            return (int)level;
        if (numeric && cw_number_parse_plain(key, '.', &other) && other == number)
            equal_number = (int)level;
    }
    return equal_number;
}

int cw_labels_intended(char *const *levels, guint n_levels, const gsize *counts, guint level)
{
    int best = -1;
    for (guint other = 0; counts[level] < CW_TINY_CLASS && other < n_levels; other++)
        if (counts[other] >= 3 * counts[level] && (best < 0 || counts[other] > counts[best]) &&
            cw_word_is_near(levels[level], levels[other]))
            best = (int)other;
    return best;
}

typedef struct {
    const CwColumn *labels;
    guint n_levels, n_classes;
    gsize counts[CW_MAX_CLASSES];
    guint meant[CW_MAX_CLASSES]; /* per level: itself, or the one it is merged into */
    guint order[CW_MAX_CLASSES]; /* per class, its level */
} Tally;

static gboolean sounds_positive(const char *label)
{
    static const char *const words[] = {"1",     "yes", "y",  "true", "positive", "pos",
                                        "fraud", "bad", "是", "oui",  "ja",       NULL};
    return cw_word_in(label, words);
}

static int compare_levels(gconstpointer first, gconstpointer second, gpointer data)
{
    const Tally *self = data;
    guint a = *(const guint *)first, b = *(const guint *)second;
    if (self->counts[a] != self->counts[b])
        return self->counts[a] > self->counts[b] ? -1 : 1;
    const char *name_a = self->labels->levels->pdata[a], *name_b = self->labels->levels->pdata[b];
    int sound = sounds_positive(name_a) - sounds_positive(name_b);
    return sound ? sound : strcmp(name_a, name_b);
}

static void rank_levels(Tally *self, guint tidy)
{
    for (guint level = 0; level < self->n_levels; level++) {
        int intended = tidy & CW_TIDY_TYPOS
                           ? cw_labels_intended((char **)self->labels->levels->pdata,
                                                self->n_levels, self->counts, level)
                           : -1;
        self->meant[level] = intended < 0 ? level : (guint)intended;
    }
    for (guint level = 0; level < self->n_levels; level++) {
        while (self->meant[self->meant[level]] != self->meant[level])
            self->meant[level] = self->meant[self->meant[level]];
        gsize count = self->counts[level];
        self->counts[level] = 0;
        self->counts[self->meant[level]] += count;
    }
    gsize least = tidy & CW_TIDY_TINY_CLASSES ? CW_TINY_CLASS : 1;
    for (guint level = 0; level < self->n_levels; level++)
        if (self->counts[level] >= least)
            self->order[self->n_classes++] = level;
    g_qsort_with_data(self->order, (int)self->n_classes, sizeof(guint), compare_levels, self);
}

static const char *class_name(const Tally *self, guint label)
{
    return self->labels->levels->pdata[self->order[label]];
}

static int find_positive(const Tally *self, const char *positive, GError **error)
{
    int level = cw_labels_find(self->labels->levels, positive);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint label = 0; label < self->n_classes; label++) {
        if (level >= 0 && self->order[label] == self->meant[level])
            return (int)label;
        cw_word_list(names, label, class_name(self, label));
    }
    g_set_error(error, CW_ERROR, CW_ERROR_INPUT, _("“%s” has no class “%s”. Its classes are: %s."),
                self->labels->name, positive, names->str);
    return -1;
}

static gboolean check_two_classes(const Tally *self, GError **error)
{
    if (self->n_classes == 0)
        return cw_fail(error, CW_ERROR_INPUT,
                       _("No row has a class in “%s”. Choose another column as the target."),
                       self->labels->name);
    if (self->n_classes == 1)
        return cw_fail(
            error, CW_ERROR_INPUT,
            _("“%s” has only one class, “%s”, so there is nothing to tell apart. Choose another column as the target."),
            self->labels->name, class_name(self, 0));
    return TRUE;
}

static GStrv name_classes(const Tally *self, int positive)
{
    GStrv names = g_new0(char *, self->n_classes + 1);
    if (positive < 0) {
        for (guint label = 0; label < self->n_classes; label++)
            names[label] = g_strdup(class_name(self, label));
        return names;
    }
    /* Not translated: it is a label in exports and in JSON. */
    names[1] = g_strdup(class_name(self, positive));
    names[0] = self->n_classes == 2 ? g_strdup(class_name(self, !positive))
                                    : g_strconcat("not ", names[1], NULL);
    return names;
}

GStrv cw_classes_choose(CwDataset *dataset, const CwRoles *roles, const guint8 *excluded,
                        GError **error)
{
    const CwColumn *labels = dataset->columns[dataset->target];
    Tally self = {labels, labels->levels->len};
    for (gsize row = 0; row < dataset->table->n_rows; row++)
        if (labels->codes[row] != CW_MISSING_CODE && !excluded[row])
            self.counts[labels->codes[row]]++;
    rank_levels(&self, roles->tidy);
    if (!check_two_classes(&self, error))
        return NULL;
    int positive = roles->positive ? find_positive(&self, roles->positive, error) : -1;
    if (roles->positive && positive < 0)
        return NULL;

    dataset->against_rest = positive >= 0 && self.n_classes > 2;
    memset(dataset->level_classes, CW_NO_CLASS, CW_MAX_CLASSES);
    for (guint label = 0; label < self.n_classes; label++)
        dataset->level_classes[self.order[label]] = positive < 0 ? label : label == (guint)positive;
    for (guint level = 0; level < self.n_levels; level++)
        dataset->level_classes[level] = dataset->level_classes[self.meant[level]];
    return name_classes(&self, positive);
}
