/* Random oversampling: copies drawn with replacement. */
#include "engine/samplers/sampler.h"

#include "engine/base/i18n.h"

#define GRAIN 4096

typedef struct {
    CwSample *sample;
    const CwBatch *batch;
} Copying;

static void copy_rows(gsize begin, gsize end, gpointer data)
{
    CwSample *sample = ((Copying *)data)->sample;
    const CwBatch *batch = ((Copying *)data)->batch;
    for (gsize nth = begin; nth < end; nth++) {
        CwRandom random = cw_random_branch(&batch->random, nth);
        gsize parent = batch->sources->ids[cw_random_below(&random, batch->sources->count)];
        gsize row = batch->first + nth;
        sample->fates[row].origin = CW_ORIGIN_COPY;
        sample->fates[row].parent = parent;
        const CwFrame *frame = cw_sample_locate(sample, &parent);
        cw_frame_copy_row(sample->made, row - sample->input->n_rows, frame, parent);
    }
}

gboolean cw_batch_copy(CwStep *step, const CwBatch *batch, CwJob *job, GError **error)
{
    Copying copying = {step->sample, batch};
    return cw_job_for(job, 1, batch->count, GRAIN, copy_rows, &copying, error);
}

const CwSampler cw_sampler_random_over = {
    {
        "random-over",
        N_("Random oversampling"),
        N_("Copies minority rows, picked at random."),
        N_("Copies add no information, and a flexible model may learn them by heart."),
        {&cw_param_ratio, &cw_param_counts},
    },
    .grow = cw_batch_copy,
    .copies = TRUE,
};
