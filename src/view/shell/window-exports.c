/* The Export menu's tables. */
#include "view/shell/window-private.h"

#include "engine/study/resampled-rows.h"
#include "report/export/result-tables.h"
#include "report/reasons/tables.h"
#include "view/shell/exports.h"

#include "engine/base/i18n.h"

static gboolean resample(CwRowSink *sink, const CwStudy *study, gboolean provenance, CwCache *cache,
                         CwJob *job, GError **error)
{
    g_autoptr(CwDataset) dataset = NULL;
    g_autoptr(CwSample) sample = cw_study_sample_to_export(study, &dataset, cache, job, error);
    return sample && cw_write_resampled(sink, dataset, sample, provenance, job, error);
}

static gboolean write_resampled(CwRowSink *sink, gconstpointer study, CwCache *cache, CwJob *job,
                                GError **error)
{
    return resample(sink, study, FALSE, cache, job, error);
}

static gboolean write_provenance(CwRowSink *sink, gconstpointer study, CwCache *cache, CwJob *job,
                                 GError **error)
{
    return resample(sink, study, TRUE, cache, job, error);
}

static CwDecision *decide(const CwStudy *study, CwCache *cache, CwJob *job, GError **error)
{
    return cw_study_decision(study, &study->scenario, cache, job, error);
}

static gboolean write_predictions(CwRowSink *sink, gconstpointer study, CwCache *cache, CwJob *job,
                                  GError **error)
{
    g_autoptr(CwDecision) decision = decide(study, cache, job, error);
    return decision && cw_write_predictions(sink, decision, job, error);
}

static gboolean write_curves(CwRowSink *sink, gconstpointer study, CwCache *cache, CwJob *job,
                             GError **error)
{
    g_autoptr(CwDecision) decision = decide(study, cache, job, error);
    return decision && cw_write_curves(sink, decision, job, error);
}

static gboolean write_actions(CwRowSink *sink, gconstpointer study, CwCache *cache, CwJob *job,
                              GError **error)
{
    g_autoptr(CwDecision) decision = decide(study, cache, job, error);
    g_autoptr(CwActionList) list = decision ? cw_action_list_new(decision, job, error) : NULL;
    return list && cw_write_actions(sink, list, job, error);
}

static const struct {
    const char *action, *title, *ending;
    CwWriteTableFunc write;
} tables[] = {
    {"export-resampled", N_("Export the Resampled Table"), "resampled.csv", write_resampled},
    {"export-provenance", N_("Export the Resampled Table"), "provenance.csv", write_provenance},
    {"export-predictions", N_("Export the Predictions"), "predictions.csv", write_predictions},
    {"export-actions", N_("Export the Action List"), "actions.csv", write_actions},
    {"export-curves", N_("Export the Curve Points"), "curves.csv", write_curves},
};

static void on_export(GAction *action, GVariant *unused, CwWindow *self)
{
    for (guint i = 0; i < G_N_ELEMENTS(tables); i++)
        if (g_str_equal(tables[i].action, g_action_get_name(action)))
            cw_export_to_file(self, _(tables[i].title), tables[i].ending, cw_exported_tables,
                              cw_export_new_table(tables[i].write,
                                                  cw_study_ref(cw_session_get_study(self->session)),
                                                  (GDestroyNotify)cw_study_unref));
}

static void enable_exports(CwWindow *self)
{
    const CwDataset *dataset = cw_session_get_dataset(self->session);
    for (guint i = 0; i < G_N_ELEMENTS(tables); i++)
        cw_window_enable(self, tables[i].action,
                         dataset && (tables[i].write != write_actions ||
                                     dataset->frame->schema->n_classes == 2));
}

void cw_window_init_exports(CwWindow *self)
{
    static const GActionEntry entries[] = {{"export-dark", NULL, NULL, "false"}};
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
    for (guint i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(tables[i].action, NULL);
        g_signal_connect(action, "activate", G_CALLBACK(on_export), self);
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
    }
    enable_exports(self);
    g_signal_connect_swapped(self->session, "changed", G_CALLBACK(enable_exports), self);
}
