#include "engine/handover/sql/models.h"

#include "engine/base/i18n.h"
#include <float.h>

/* SQLite's parser holds 100 symbols, and a CASE within a CASE takes five. */
#define DEEPEST_NESTING 12

typedef struct {
    CwSqlRow *row;
    const CwEncoder *encoder;
    int *categories, *levels; /* per column: whose it is, and the level that it indicates or −1 */
    const char **values;      /* per column, once a tree has asked for it */
    const CwGrownTree *tree;
    guint8 *nesting; /* per node */
    GString *out;
} Writer;

static void map_columns(Writer *self)
{
    const CwEncoder *encoder = self->encoder;
    for (gsize column = 0; column <= encoder->width; column++)
        self->categories[column] = self->levels[column] = -1;
    /* The encoder counts these from 1, with 0 for none. */
    for (guint i = 0; i < encoder->n_categories; i++) {
        const CwEncodedCategory *category = &encoder->categories[i];
        self->categories[category->frequency_column] = self->categories[category->risk_column] =
            (int)i;
        for (guint level = 0; level <= category->n_levels; level++) {
            self->categories[category->levels[level].indicator] = (int)i;
            self->levels[category->levels[level].indicator] = (int)level;
        }
    }
}

/* The cell of a frequency or of a risk. */
static const char *look_up_cell(const Writer *self, guint index, gsize column)
{
    const CwEncodedCategory *category = &self->encoder->categories[index];
    g_autofree double *cells = g_new(double, category->n_levels + 1);
    for (guint level = 0; level <= category->n_levels; level++) {
        guint8 cell = category->levels[level].risk;
        if (category->frequency_column == column + 1)
            cw_bins_find(category->frequencies, &(double){category->levels[level].rows}, 1, &cell);
        cells[level] = cell;
    }
    return cw_sql_let(self->row->query, "bin", NULL,
                      cw_sql_look_up(self->row, index, cells, cells[category->n_levels]));
}

static const char *value_of(Writer *self, gsize column)
{
    int category = self->categories[column + 1];
    if (self->values[column])
        return self->values[column];
    if (column < self->encoder->n_numeric)
        return self->values[column] = cw_sql_feature_number(self->row, column);
    if (category < 0)
        return "0";
    return self->values[column] = self->levels[column + 1] >= 0
                                      ? cw_sql_feature_code(self->row, category)
                                      : look_up_cell(self, category, column);
}

static void append_number_test(Writer *self, const CwTreeNode *node, gboolean lower)
{
    const CwBins *bins = &self->encoder->bins[node->column];
    CwBinLimit cut = cw_bins_limit(bins, node->cut);
    const char *value = value_of(self, node->column), *sign = lower ? "<" : ">=";
    /* A database may read a decimal one bit off, and the median itself must stay below. */
    if (cut.limit == nextafter(bins->median, INFINITY)) {
        sign = lower ? "<=" : ">";
        cut.limit = bins->median +
                    (bins->median != floor(bins->median)) * 4 * DBL_EPSILON * fabs(bins->median);
    }
    g_string_append_printf(self->out, "%s %s %s", value, sign,
                           cw_sql_number(self->row->query, cut.limit));
    if (!cut.with_missing == !lower)
        g_string_append_printf(self->out, " OR %s IS NULL", value);
}

/* Whether a row goes to the lower child, or to the other. */
static void append_test(Writer *self, const CwTreeNode *node, gboolean lower)
{
    int level = self->levels[node->column + 1];
    if (node->column < self->encoder->n_numeric)
        append_number_test(self, node, lower);
    else if (level < 0)
        g_string_append_printf(self->out, "%s %s %u", value_of(self, node->column),
                               lower ? "<" : ">=", node->cut);
    else if (node->cut == 1)
        g_string_append_printf(self->out, "%s %s %d", value_of(self, node->column),
                               lower ? "<>" : "=", level);
    else
        g_string_append(self->out, (node->cut > 1) == lower ? "true" : "false");
}

/* The simpler child goes within, and the other carries on as more of the same CASE. A tree of n
 * leaves then nests at most log₂ n deep. */
static void append_node(Writer *self, guint32 index)
{
    const CwTreeNode *nodes = self->tree->nodes;
    CwQuery *query = self->row->query;
    if (cw_tree_is_leaf(self->tree, index)) {
        g_string_append(self->out, cw_sql_number(query, nodes[index].value));
        return;
    }
    g_string_append(self->out, "CASE");
    while (!cw_tree_is_leaf(self->tree, index)) {
        guint32 first = nodes[index].lower;
        gboolean lower = self->nesting[first] <= self->nesting[first + 1];
        g_string_append(self->out, " WHEN ");
        append_test(self, &nodes[index], lower);
        g_string_append(self->out, " THEN ");
        append_node(self, first + !lower);
        index = first + lower;
    }
    g_string_append_printf(self->out, " ELSE %s END", cw_sql_double(query, nodes[index].value));
}

static const char *write_tree(Writer *self, const CwGrownTree *tree)
{
    g_autofree guint8 *nesting = g_new0(guint8, tree->n_nodes);
    for (guint32 node = tree->n_nodes; node-- > 0;) {
        const guint8 *below = &nesting[tree->nodes[node].lower];
        if (!cw_tree_is_leaf(tree, node))
            nesting[node] = MAX(below[0], below[1]) + (below[0] == below[1]);
    }
    if (nesting[0] > DEEPEST_NESTING)
        g_set_error(
            cw_query_error(self->row->query), CW_ERROR, CW_ERROR_LIMIT,
            _("A tree is nested more deeply than a database allows. Give it a depth of at most %d, or export a .cwmodel file."),
            DEEPEST_NESTING);
    self->tree = tree;
    self->nesting = nesting;
    self->out = g_string_new(NULL);
    append_node(self, 0);
    self->nesting = NULL;
    return cw_sql_keep(self->row->query, self->out);
}

void cw_sql_trees(CwSqlRow *row, const CwEnsemble *ensemble, const char **outputs)
{
    gsize room = ensemble->encoder->width + 1;
    g_autofree int *categories = g_new0(int, room), *levels = g_new0(int, room);
    g_autofree const char **values = g_new0(const char *, room);
    Writer writer = {row, ensemble->encoder, categories, levels, values};
    map_columns(&writer);
    for (guint class = 0; class < ensemble->n_classes; class ++) {
        g_autoptr(GPtrArray) terms = g_ptr_array_new();
        g_ptr_array_add(terms, (char *)cw_sql_double(row->query, ensemble->base[class]));
        for (guint i = 0; i < ensemble->trees->len; i++)
            if (g_array_index(ensemble->trees, CwGrownTree, i).class == class)
                g_ptr_array_add(terms, (char *)write_tree(&writer, &g_array_index(ensemble->trees,
                                                                                  CwGrownTree, i)));
        outputs[class] = cw_sql_let(row->query, "trees", NULL, cw_sql_join(row->query, terms, "+"));
    }
}
