#include "engine/files/row-sink.h"

#include "engine/files/sink-formats.h"

/* Together these bound the cells that wait in memory. */
#define CELLS_PER_BATCH 16384
#define BATCHES_PER_THREAD 8

/* The first also serves for a name that ends like none of them. */
static const CwSinkFormat *const formats[] = {
    &cw_csv_format,
    &cw_xlsx_format,
};

struct CwRowSink {
    const CwSinkFormat *format;
    gpointer file;
    CwRowBatch header;
    guint width; /* 0 until the header is written */
};

static const CwSinkFormat *format_for(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_str_has_suffix(lower, formats[i]->suffix))
            return formats[i];
    return formats[0];
}

CwRowSink *cw_row_sink_new(CwOutput *output, const CwReaders *readers, GError **error)
{
    const CwSinkFormat *format = format_for(cw_output_path(output));
    gpointer file = cw_output_begin(output, readers, error) ? format->open(output, error) : NULL;
    if (!file)
        return NULL;
    CwRowSink *self = g_new(CwRowSink, 1);
    *self = (CwRowSink){format, file, {format, .starts_file = TRUE}};
    return self;
}

void cw_row_sink_free(CwRowSink *self)
{
    if (self->format->free)
        self->format->free(self->file);
    cw_row_batch_clear(&self->header);
    g_free(self);
}

CwRowBatch *cw_row_sink_header(CwRowSink *self)
{
    return &self->header;
}

static gboolean write_batch(CwRowSink *self, const CwRowBatch *batch, GError **error)
{
    if (batch->failed)
        return cw_fail_for_memory(error);
    return self->format->write(self->file, batch->data, batch->size, error);
}

static gboolean write_header(CwRowSink *self, GError **error)
{
    if (self->width > 0)
        return TRUE;
    self->width = MAX(self->header.column, 1);
    cw_row_batch_end_row(&self->header);
    return write_batch(self, &self->header, error);
}

/* The batches that threads fill together, and that are then written in order. */
typedef struct {
    CwRowsFunc func;
    gconstpointer data;
    gsize begin, end, batch_items;
    CwRowBatch *batches;
} Round;

static gboolean fill_batch(gsize index, CwJob *job, gpointer data, GError **error)
{
    const Round *round = data;
    gsize begin = round->begin + index * round->batch_items;
    /* A copy, since threads that wrote to neighbours in the array would slow each other. */
    CwRowBatch batch = round->batches[index];
    batch.size = 0;
    gboolean filled =
        round->func(&batch, begin, MIN(begin + round->batch_items, round->end), round->data, error);
    round->batches[index] = batch;
    return filled;
}

static gboolean write_round(CwRowSink *self, Round *round, CwJob *job, double share, GError **error)
{
    gsize n_batches = (round->end - round->begin + round->batch_items - 1) / round->batch_items;
    gboolean written = cw_job_for_each(job, share, n_batches, fill_batch, round, error);
    for (gsize i = 0; written && i < n_batches; i++)
        written = write_batch(self, &round->batches[i], error) && cw_job_check(job, error);
    return written;
}

gboolean cw_row_sink_write(CwRowSink *self, gsize count, CwRowsFunc func, gconstpointer data,
                           CwJob *job, double share, GError **error)
{
    gboolean written = write_header(self, error);
    gsize n_batches = BATCHES_PER_THREAD * cw_job_threads(job);
    g_autofree CwRowBatch *batches = g_new(CwRowBatch, n_batches);
    for (gsize i = 0; i < n_batches; i++)
        batches[i] = (CwRowBatch){self->format};
    Round round = {func, data, .batch_items = CELLS_PER_BATCH / self->width + 1,
                   .batches = batches};
    for (; written && round.begin < count; round.begin = round.end) {
        round.end = MIN(round.begin + n_batches * round.batch_items, count);
        double own_share = share * (double)(round.end - round.begin) / (double)count;
        written = write_round(self, &round, job, own_share, error);
    }
    for (gsize i = 0; i < n_batches; i++)
        cw_row_batch_clear(&batches[i]);
    return written;
}

gboolean cw_row_sink_finish(CwRowSink *self, GError **error)
{
    return write_header(self, error) && self->format->finish(self->file, error);
}
