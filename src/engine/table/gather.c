#include "engine/table/gather.h"

/* Few enough rows that their part of the frame stays in the cache while each column is added. */
#define CELLS_PER_RANGE 16384

static void feed_clear(gpointer feed)
{
    g_free(((CwFeed *)feed)->codes);
}

GArray *cw_feeds_new(void)
{
    GArray *feeds = g_array_new(FALSE, FALSE, sizeof(CwFeed));
    g_array_set_clear_func(feeds, feed_clear);
    return feeds;
}

typedef struct {
    const CwFeed *feeds;
    const guint32 *rows;
    CwScratch *scratch;
    const guint32 *order; /* in which the frame's rows are filled; NULL: in turn */
    CwFrame *frame;
} Gathering;

static inline gsize visit(const Gathering *self, gsize turn, gsize *last)
{
    if (!self->order)
        return turn;
    cw_scratch_jump(self->scratch, self->rows[self->order[turn]], last);
    return self->order[turn];
}

static void gather_range(gsize begin, gsize end, gpointer data)
{
    const Gathering *self = data;
    gsize n_numeric = self->frame->schema->n_numeric;
    gsize n_categorical = self->frame->schema->n_categorical;
    /* The range before this one has mapped the pages in which it starts. */
    gsize first = 0;
    visit(self, begin, &first);
    for (gsize i = 0; i < n_numeric; i++) {
        const double *from = self->feeds[i].column->numbers;
        double *to = self->frame->numbers + i;
        /* Adding 0 turns −0 into 0, so that equal rows have equal bits. */
        for (gsize turn = begin, last = first; turn < end; turn++) {
            gsize row = visit(self, turn, &last);
            to[row * n_numeric] = from[self->rows[row]] + 0.0;
        }
    }
    for (gsize i = 0; i < n_categorical; i++) {
        const CwFeed *feed = &self->feeds[n_numeric + i];
        for (gsize turn = begin, last = first; turn < end; turn++) {
            gsize row = visit(self, turn, &last);
            self->frame->codes[row * n_categorical + i] =
                feed->codes[MIN(feed->column->codes[self->rows[row]], feed->column->levels->len)];
        }
    }
}

CwFrame *cw_feeds_gather(const GArray *feeds, const CwSchema *schema, const guint32 *rows,
                         gsize count, CwJob *job, GError **error)
{
    CwScratch *scratch = feeds->len ? g_array_index(feeds, CwFeed, 0).column->scratch : NULL;
    g_autofree guint32 *order = scratch ? cw_scratch_order(rows, count, error) : NULL;
    g_autoptr(CwFrame) frame = order || !scratch ? cw_frame_new(schema, count, error) : NULL;
    Gathering gathering = {(const CwFeed *)feeds->data, rows, scratch, order, frame};
    gsize grain = MAX(CELLS_PER_RANGE / (feeds->len + 1), 16);
    if (!frame || !cw_job_for(job, 0.8, count, grain, gather_range, &gathering, error))
        return NULL;
    return g_steal_pointer(&frame);
}

/* The feature gets the levels that occur in the given rows. */
static CwFeed describe_categories(CwCategoricalFeature *feature, const CwColumn *column,
                                  const guint32 *rows, gsize count)
{
    guint n_levels = column->levels->len;
    CwFeed feed = {column, g_new0(guint32, n_levels + 1)};
    for (gsize row = 0; row < count; row++)
        feed.codes[MIN(column->codes[rows[row]], n_levels)] = TRUE;
    feature->name = g_strdup(column->name);
    feature->levels = g_new0(char *, n_levels + 2);
    for (guint level = 0; level <= n_levels; level++) {
        if (!feed.codes[level])
            continue;
        feed.codes[level] = feature->n_levels;
        feature->levels[feature->n_levels++] =
            g_strdup(level < n_levels ? column->levels->pdata[level] : "");
    }
    return feed;
}

CwFrame *cw_features_gather(const CwDataset *dataset, const CwSummary *summaries, GStrv classes,
                            gsize count, CwJob *job, GError **error)
{
    guint n_numeric = 0, n_features = 0;
    for (guint index = 0; index < dataset->table->n_columns; index++) {
        n_features += dataset->roles[index] == CW_ROLE_FEATURE;
        n_numeric += dataset->roles[index] == CW_ROLE_FEATURE && dataset->columns[index]->numbers;
    }
    g_autoptr(CwSchema) schema =
        cw_schema_new(n_numeric, n_features - n_numeric, g_strv_length(classes));
    for (guint label = 0; label < schema->n_classes; label++)
        schema->classes[label] = g_strdup(classes[label]);

    g_autoptr(GArray) feeds = g_array_set_size(cw_feeds_new(), n_features);
    for (guint index = 0, numeric = 0, categorical = 0; index < dataset->table->n_columns;
         index++) {
        const CwColumn *column = dataset->columns[index];
        const CwSummary *summary = &summaries[index];
        if (dataset->roles[index] != CW_ROLE_FEATURE)
            continue;
        if (column->numbers) {
            schema->numeric[numeric] = (CwNumericFeature){g_strdup(column->name),
                                                          index,
                                                          summary->whole,
                                                          summary->distinct <= 2,
                                                          summary->count ? summary->min : 0,
                                                          summary->count ? summary->max : 0};
            g_array_index(feeds, CwFeed, numeric++) = (CwFeed){column};
        } else {
            CwCategoricalFeature *feature = &schema->categorical[categorical];
            feature->column = index;
            g_array_index(feeds, CwFeed, n_numeric + categorical++) =
                describe_categories(feature, column, dataset->table_rows, count);
        }
    }
    return cw_feeds_gather(feeds, schema, dataset->table_rows, count, job, error);
}
