#include "engine/study/bundled-tables.h"

#include "engine/study/settings/setting.h"
#include "samples-resources.h"

#include "engine/base/i18n.h"
#include <gio/gio.h>

static const CwBundledTable samples[] = {
    {"two-columns",
     N_("Two columns"),
     N_("1,600 payments, 5 in 100 of them fraud, on which every method’s effect is plain to see."),
     N_("Simulated data."),
     "outcome",
     TRUE,
     {{"cost-fn", "2000"}, {"cost-fp", "100"}}},
    {"card-fraud",
     N_("Card fraud"),
     N_("20,000 payments, 1 in 200 of them fraud, where a miss costs 500 times a false alarm."),
     N_("Simulated data."),
     "outcome",
     TRUE,
     {{"cost-fn", "50000"}, {"cost-fp", "100"}}},
    {"fraud-desk",
     N_("A fraud desk"),
     N_("Three months of payments, today’s alert rule, and a team that can review 12 alerts a day."),
     N_("Simulated data."),
     "outcome",
     TRUE,
     {{"purpose", "fraud"},
      {"cost-fn-column", "amount"},
      {"cost-action", "6"},
      {"success", "0.8"},
      {"currency", "$"},
      {"baseline", "rule_alert"},
      {"date", "date"},
      {"per", "month"},
      {"capacity", "12/day"}}},
    {"lending-club",
     N_("Loan defaults"),
     N_("9,857 real loans, about 5 in 100 of them bad, with numbers and categories."),
     N_("Lending Club data, from Max Kuhn’s R package modeldata (MIT licence)."),
     "Class",
     FALSE,
     {{"cost-fn", "10000"}, {"cost-fp", "1000"}}},
    {"mlc-churn",
     N_("Customer churn"),
     N_("5,000 telephone customers, about 14 in 100 of whom leave."),
     N_("Artificial MLC++ data, from Max Kuhn’s R package modeldata (MIT licence)."),
     "churn",
     TRUE,
     {{"cost-fn", "500"}, {"cost-fp", "50"}}},
    {"hpc-data", N_("Computing jobs"),
     N_("4,331 real computing jobs in four classes, from very fast to long."),
     N_("Kuhn and Johnson’s data, from the R package modeldata (MIT licence)."), "class", FALSE},
    {NULL},
};

const CwBundledTable *cw_bundled_tables(void)
{
    return samples;
}

static CwStudy *study_of(const CwBundledTable *sample, GError **error)
{
    g_autofree char *name = g_strconcat(sample->id, ".csv", NULL);
    g_autofree char *path = g_strconcat("/samples/", name, NULL);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(cw_samples_get_resource(), path, 0, error);
    if (!bytes)
        return NULL;
    g_autoptr(CwSource) source = cw_source_new(name, bytes);
    CwStudy *study = cw_study_new(source);
    study->roles.target = g_intern_static_string(sample->target);
    for (gsize i = 0; sample->settings[i][0]; i++)
        cw_setting_give(cw_setting_find(sample->settings[i][0]), study, sample->settings[i][1],
                        NULL);
    return study;
}

CwStudy *cw_study_from_bundled(const char *id, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (const CwBundledTable *sample = samples; sample->id; sample++) {
        if (g_str_equal(sample->id, id))
            return study_of(sample, error);
        g_string_append_printf(known, known->len ? ", %s" : "%s", sample->id);
    }
    g_set_error(error, CW_ERROR, CW_ERROR_INPUT, _("There is no sample “%s”. The samples are: %s."),
                id, known->str);
    return NULL;
}
