#include "engine/study/guesses.h"

#include "engine/files/packed/unpack.h"
#include "engine/table/classes.h"

#define TIDYINGS_OF_ROWS (CW_TIDY_MADE_ROWS | CW_TIDY_CONFLICTS | CW_TIDY_DUPLICATES)

static gboolean forgive(GError *cause, GError **error)
{
    if (cw_error_is_cancel(cause)) {
        g_propagate_error(error, cause);
        return FALSE;
    }
    g_clear_error(&cause);
    return TRUE;
}

gboolean cw_study_settle_guesses(CwStudy *study, CwCache *cache, CwJob *job, GError **error)
{
    if (study->roles.target && study->roles.positive &&
        (study->reading.sheet || !cw_source_is_zip(study->source)))
        return TRUE;
    GError *cause = NULL;
    g_autoptr(CwDataset) dataset = cw_study_dataset(study, cache, job, &cause);
    if (dataset)
        cw_study_name_guesses(study, dataset);
    return forgive(cause, error);
}

/* Version 1 set no rows aside unless it was told to, so the rarer class was that of all of them. */
static void name_rarer_class(CwStudy *study, CwDataset *dataset, GError **error)
{
    g_autofree guint8 *none = cw_try_new(guint8, dataset->table->n_rows + 1, error);
    g_auto(GStrv) classes = none ? cw_classes_choose(dataset, &study->roles, none, error) : NULL;
    if (classes && g_strv_length(classes) == 2)
        study->roles.positive = g_intern_string(classes[1]);
}

gboolean cw_study_migrate_guesses(CwStudy *study, CwJob *job, GError **error)
{
    if (study->roles.target && study->roles.positive)
        return TRUE;
    GError *cause = NULL;
    g_autoptr(CwCache) cache = cw_cache_new(G_MAXSIZE);
    g_autoptr(CwTable) table = cw_study_table(study, cache, job, &cause);
    if (table && !study->roles.target)
        study->roles.target = cw_guess_as_version_1(table, &study->roles);
    if (table && study->roles.tidy & TIDYINGS_OF_ROWS)
        return cw_study_settle_guesses(study, cache, job, error);
    g_autoptr(CwDataset) dataset =
        table ? cw_dataset_start(table, &study->roles, job, &cause) : NULL;
    if (dataset && !study->roles.positive)
        name_rarer_class(study, dataset, &cause);
    return forgive(cause, error);
}
