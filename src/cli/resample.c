#include "cli/command.h"
#include "cli/listing.h"
#include "engine/base/format.h"
#include "engine/base/warnings.h"
#include "engine/study/resampled-rows.h"

#include "engine/base/i18n.h"

static void print_counts(GString *out, const CwDataset *dataset, const CwSample *sample)
{
    const CwSchema *schema = dataset->frame->schema;
    guint n_steps = sample->chain.n_steps;
    g_autofree char *alignments = g_strnfill(n_steps + 2, 'r');
    alignments[0] = 'l';
    g_autoptr(CwListing) listing = cw_listing_new(alignments);
    cw_listing_row(listing, dataset->columns[dataset->target]->name, _("Input rows"));
    for (guint step = 0; step < n_steps; step++) {
        g_autofree char *method = cw_method_label(&sample->chain.steps[step], FALSE);
        g_autofree char *heading = g_strdup_printf(_("After %s"), method);
        cw_listing_cell(listing, heading);
    }
    for (guint label = 0; label < schema->n_classes; label++) {
        cw_listing_cell(listing, schema->classes[label]);
        for (guint step = 0; step <= n_steps; step++)
            cw_listing_cell(listing, cw_format_count(sample->counts[step][label]).text);
    }
    cw_listing_print(listing, TRUE, out);
}

static void write_json(JsonBuilder *json, const CwDataset *dataset, const CwSample *sample)
{
    GStrv classes = dataset->frame->schema->classes;
    g_autofree char *chain = cw_chain_to_string(&sample->chain, FALSE);
    cw_json_string(json, "sampler", chain);
    cw_json_string(json, "target", dataset->columns[dataset->target]->name);
    cw_json_class_counts(json, "before", classes, sample->counts[0]);
    cw_json_class_counts(json, "after", classes, sample->counts[sample->chain.n_steps]);
}

static gboolean run(CwCall *call, GError **error)
{
    const char *output = cw_call_option(call, "output");
    gboolean provenance = cw_call_option(call, "provenance") != NULL;
    g_autoptr(CwJob) part = cw_job_part(call->job, output ? 0.5 : 1);
    g_autoptr(CwDataset) dataset = NULL;
    g_autoptr(CwSample) sample =
        cw_study_sample_to_export(call->study, &dataset, call->cache, part, error);
    if (!sample)
        return FALSE;
    if (output) {
        g_autoptr(CwJob) writing = cw_job_part(call->job, 0.5);
        g_autoptr(CwRowSink) sink = cw_call_new_sink(call, output, error);
        if (!sink || !cw_write_resampled(sink, dataset, sample, provenance, writing, error))
            return FALSE;
    }
    cw_warnings_extend(call->warnings, dataset->warnings);
    cw_warnings_extend(call->warnings, sample->warnings);
    if (call->json)
        write_json(call->json, dataset, sample);
    else
        print_counts(call->text, dataset, sample);
    return TRUE;
}

static const CwOption options[] = {
    {"output", "OUT.csv", N_("Write the resampled table"), .file = CW_FILE_WRITTEN},
    {"provenance", NULL, N_("Keep the removed rows, and say where each row came from")},
    {NULL},
};

const CwCommand cw_command_resample = {"resample", N_("Resample the whole table."),
                                       CW_TAKES_TABLE | CW_TAKES_SAMPLER, options, run};
