/* Trees, and the bins that they see. */
#include "engine/handover/file/parts.h"
#include "engine/learners/trees/shapley.h"

#include <string.h>

#define MOST_TREES 10000000
#define MOST_NODES G_MAXINT32
/* A category's indicators, frequency and risk. */
#define MOST_COLUMNS_PER_CATEGORY 64

/* One field of some records, as an array of its own. */
typedef struct {
    const char *name;
    gsize offset, size;
} Field;

#define FIELD(name, Type, member) ((Field){name, offsetof(Type, member), sizeof((Type){0}.member)})

static void carry_field(CwCodec *codec, Field field, gpointer records, gsize count, gsize stride)
{
    char *first = (char *)records + field.offset;
    g_autofree char *items = cw_codec_reads(codec) ? NULL : g_malloc(count * field.size + 1);
    for (gsize i = 0; items && i < count; i++)
        memcpy(items + i * field.size, first + i * stride, field.size);
    if (!cw_codec_array(codec, field.name, &items, count, field.size) || !cw_codec_reads(codec))
        return;
    for (gsize i = 0; items && i < count; i++)
        memcpy(first + i * stride, items + i * field.size, field.size);
}

static void carry_bins(CwCodec *codec, const char *name, CwBins *bins)
{
    guint count = 0;
    while (!cw_codec_reads(codec) && count < CW_MAX_BINS && isfinite(bins->edges[count]))
        count++;
    cw_codec_enter(codec, name);
    cw_codec_count(codec, "n_edges", &count, 0, CW_MAX_BINS);
    cw_codec_numbers(codec, "edges", bins->edges, count, CW_FINITE);
    for (; cw_codec_reads(codec) && count < CW_MAX_BINS; count++)
        bins->edges[count] = INFINITY;
    cw_codec_number(codec, "median", &bins->median, CW_FINITE);
    cw_codec_flag(codec, "incomplete", &bins->incomplete);
    cw_codec_leave(codec);
}

static void carry_category(CwCodec *codec, const CwEncoder *encoder, CwEncodedCategory *category)
{
    gsize count = category->n_levels + 1, stride = sizeof(CwEncodedLevel);
    g_autofree guint32 *indicators = cw_codec_reads(codec) ? NULL : g_new(guint32, count);
    for (gsize i = 0; indicators && i < count; i++)
        indicators[i] = category->levels[i].indicator;
    cw_codec_enter(codec, NULL);
    carry_field(codec, FIELD("rows", CwEncodedLevel, rows), category->levels, count, stride);
    carry_field(codec, FIELD("risks", CwEncodedLevel, risk), category->levels, count, stride);
    gboolean sound = cw_codec_array(codec, "indicators", &indicators, count, sizeof(guint32));
    for (gsize i = 0; sound && indicators && cw_codec_reads(codec) && i < count; i++) {
        category->levels[i].indicator = indicators[i];
        sound = cw_codec_require(codec, "indicators", indicators[i] <= encoder->width);
    }
    cw_codec_size(codec, "risk_column", &category->risk_column, 0, encoder->width);
    cw_codec_size(codec, "frequency_column", &category->frequency_column, 0, encoder->width);
    if (category->frequency_column && !category->frequencies)
        category->frequencies = g_new0(CwBins, 1);
    if (category->frequency_column)
        carry_bins(codec, "frequencies", category->frequencies);
    cw_codec_leave(codec);
}

static CwEncoder *encoder_for(const CwSchema *schema)
{
    CwEncoder *self = g_atomic_rc_box_new(CwEncoder);
    *self = (CwEncoder){schema->n_numeric, schema->n_categorical, g_new0(CwBins, schema->n_numeric),
                        g_new0(CwEncodedCategory, schema->n_categorical)};
    for (guint i = 0; i < schema->n_categorical; i++) {
        guint n_levels = schema->categorical[i].n_levels;
        self->categories[i] = (CwEncodedCategory){n_levels, g_new0(CwEncodedLevel, n_levels + 1)};
    }
    return self;
}

static void carry_encoder(CwCodec *codec, CwEncoder *encoder)
{
    cw_codec_size(codec, "width", &encoder->width, MAX(encoder->n_numeric, 1),
                  encoder->n_numeric + (gsize)MOST_COLUMNS_PER_CATEGORY * encoder->n_categories);
    cw_codec_enter_each(codec, "bins", encoder->n_numeric);
    for (guint i = 0; i < encoder->n_numeric; i++)
        carry_bins(codec, NULL, &encoder->bins[i]);
    cw_codec_leave(codec);
    cw_codec_enter_each(codec, "categories", encoder->n_categories);
    for (guint i = 0; i < encoder->n_categories; i++)
        carry_category(codec, encoder, &encoder->categories[i]);
    cw_codec_leave(codec);
}

/* Every walk ends in a leaf, within the depth that reasons allow, and no two meet. */
static gboolean is_tree(const CwGrownTree *tree, gsize width)
{
    g_autofree guint8 *depths = g_new0(guint8, tree->n_nodes);
    for (guint32 index = 0; index < tree->n_nodes; index++) {
        const CwTreeNode *node = &tree->nodes[index];
        guint32 lower = node->lower;
        if (node->column >= width || !isfinite(node->value) || !(node->cover >= 0) ||
            (index > 0 && depths[index] == 0) || (lower == index) != (node->cut >= CW_LEAF_CUT))
            return FALSE;
        if (lower == index)
            continue;
        if (lower < index || lower >= tree->n_nodes - 1 || depths[lower] || depths[lower + 1] ||
            depths[index] + 1 >= CW_DEEPEST_TREE)
            return FALSE;
        depths[lower] = depths[lower + 1] = depths[index] + 1;
    }
    return tree->n_nodes > 0;
}

/* The nodes of all the trees, one tree after another. */
typedef struct {
    gsize n_trees, n_nodes;
    guint32 *classes, *sizes;
    CwTreeNode *nodes;
} Forest;

static void forest_clear(Forest *self)
{
    g_free(self->classes);
    g_free(self->sizes);
    g_free(self->nodes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Forest, forest_clear)

static void gather(Forest *self, const GArray *trees)
{
    const CwGrownTree *each = (const CwGrownTree *)trees->data;
    *self = (Forest){trees->len, 0, g_new(guint32, trees->len + 1), g_new(guint32, trees->len + 1)};
    for (guint i = 0; i < trees->len; i++) {
        self->classes[i] = each[i].class;
        self->n_nodes += self->sizes[i] = each[i].n_nodes;
    }
    CwTreeNode *next = self->nodes = g_new(CwTreeNode, self->n_nodes + 1);
    for (guint i = 0; i < trees->len; next += each[i++].n_nodes)
        memcpy(next, each[i].nodes, each[i].n_nodes * sizeof *next);
}

static gboolean scatter(const Forest *self, CwEnsemble *ensemble)
{
    for (gsize i = 0, first = 0; i < self->n_trees; first += self->sizes[i++]) {
        CwGrownTree tree = {self->classes[i], self->sizes[i], self->nodes + first};
        if (tree.class >= ensemble->n_classes || tree.n_nodes > self->n_nodes - first ||
            !is_tree(&tree, ensemble->encoder->width))
            return FALSE;
        tree.nodes = g_memdup2(tree.nodes, tree.n_nodes * sizeof *tree.nodes);
        g_array_append_val(ensemble->trees, tree);
    }
    return TRUE;
}

static void carry_trees(CwCodec *codec, CwEnsemble *ensemble)
{
    const Field fields[] = {FIELD("lower", CwTreeNode, lower), FIELD("column", CwTreeNode, column),
                            FIELD("cut", CwTreeNode, cut), FIELD("cover", CwTreeNode, cover),
                            FIELD("value", CwTreeNode, value)};
    g_auto(Forest) forest = {0};
    if (!cw_codec_reads(codec))
        gather(&forest, ensemble->trees);
    cw_codec_size(codec, "n_trees", &forest.n_trees, 0, MOST_TREES);
    cw_codec_size(codec, "n_nodes", &forest.n_nodes, 0,
                  MIN(cw_codec_room(codec) / sizeof(double), MOST_NODES));
    cw_codec_array(codec, "classes", &forest.classes, forest.n_trees, sizeof(guint32));
    cw_codec_array(codec, "sizes", &forest.sizes, forest.n_trees, sizeof(guint32));
    if (!forest.nodes)
        forest.nodes = cw_try_new(CwTreeNode, forest.n_nodes, NULL);
    if (!cw_codec_require(codec, "n_nodes", forest.nodes != NULL))
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
        carry_field(codec, fields[i], forest.nodes, forest.n_nodes, sizeof(CwTreeNode));
    if (cw_codec_reads(codec) && cw_codec_is_sound(codec))
        cw_codec_require(codec, "trees", scatter(&forest, ensemble));
}

void cw_carry_ensemble(CwCodec *codec, const CwSchema *schema, CwEnsemble **ensemble)
{
    static const CwChoice outputs[] = {{"shares"}, {"votes"}, {"log-odds"}, {NULL}};
    if (!*ensemble) {
        g_autoptr(CwEncoder) encoder = encoder_for(schema);
        *ensemble = cw_ensemble_new(encoder, schema->n_classes, CW_OUTPUT_SHARES);
    }
    cw_codec_choice(codec, "output", &(*ensemble)->output, outputs);
    cw_codec_numbers(codec, "base", (*ensemble)->base, schema->n_classes,
                     (CwBounds){-INFINITY, DBL_MAX});
    carry_encoder(codec, (*ensemble)->encoder);
    carry_trees(codec, *ensemble);
}
