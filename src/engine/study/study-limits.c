#include "engine/study/study-limits.h"

#include "engine/base/format.h"

#include "engine/base/i18n.h"

static guint length_of(const GArray *list)
{
    return list ? list->len : 0;
}

static guint most_counts_in(const CwChain *chain)
{
    guint most = 0;
    for (guint i = 0; i < chain->n_steps; i++) {
        g_autoptr(GArray) counts = cw_method_counts(&chain->steps[i]);
        most = MAX(most, counts->len);
    }
    return most;
}

/* The longest list of rows per class in any sampler. */
static guint most_counts(const CwStudy *study)
{
    guint most = most_counts_in(&study->scenario.chain);
    for (guint i = 0; i < study->grid_chains->len; i++)
        most = MAX(most, most_counts_in(&g_array_index(study->grid_chains, CwChain, i)));
    for (guint i = 0; i < study->pins->len; i++)
        most = MAX(most, most_counts_in(&g_array_index(study->pins, CwPin, i).scenario.chain));
    return most;
}

gboolean cw_study_check_limits(const CwStudy *study, GError **error)
{
    guint samplers = study->grid_chains->len, models = study->grid_models->len;
    gsize scenarios = (gsize)samplers * models;
#define CHECK(count, most, message)                                                                \
    ((count) <= (most) || cw_fail(error, CW_ERROR_USAGE, message, cw_format_count(most).text))
    return CHECK(samplers, CW_MAX_GRID_SIDE, _("A comparison can have at most %s samplers.")) &&
           CHECK(models, CW_MAX_GRID_SIDE, _("A comparison can have at most %s models.")) &&
           CHECK(scenarios, CW_MAX_GRID_SCENARIOS,
                 _("A comparison can have at most %s pairs of a sampler and a model.")) &&
           CHECK(study->pins->len, CW_MAX_PINS, _("At most %s scenarios can be pinned.")) &&
           CHECK(MAX(study->slides->len, study->executive_slides->len), CW_MAX_SLIDES,
                 _("A study can have at most %s slides.")) &&
           CHECK(length_of(study->terms.cost_matrix), CW_MAX_COST_CELLS,
                 _("A cost matrix can have at most %s cells.")) &&
           CHECK(length_of(study->roles.columns), CW_MAX_COLUMN_CHOICES,
                 _("A study can give roles and types to at most %s columns.")) &&
           CHECK(most_counts(study), CW_MAX_CLASSES,
                 _("A sampler can be given counts for at most %s classes."));
#undef CHECK
}
