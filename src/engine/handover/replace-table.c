#include "engine/handover/replace-table.h"

#include "engine/base/list.h"
#include "engine/base/warnings.h"
#include "engine/table/classes.h"

#include <string.h>

typedef struct {
    CwReplacement *result;
    CwStudy *study;
    const CwTable *before; /* NULL if the study's own table cannot be used */
    CwTable *after;
} Replacing;

void cw_replacement_free(CwReplacement *self)
{
    cw_study_unref(self->study);
    g_ptr_array_unref(self->warnings);
    g_free(self);
}

static void tell_of(const Replacing *self, const char *setting, const char *value, gboolean bears)
{
    cw_warn(self->result->warnings, CW_WARN_CHOICE_DROPPED,
            .method = cw_setting_find(setting)->label, .value = value,
            .table = self->study->source->name);
    self->result->loses_choices |= bears;
}

/* The name that a column had, since its number may now be another's. */
static const char *former_name(const Replacing *self, const char *typed)
{
    int index = self->before ? cw_table_find_column(self->before, typed, NULL) : -1;
    return g_intern_string(index < 0 ? typed : self->before->columns[index].name);
}

/* That name, or NULL if the new table lacks it. */
static const char *carry_over(const Replacing *self, const char *setting, const char *typed,
                              gboolean bears)
{
    const char *name = former_name(self, typed);
    if (cw_table_find_named(self->after, name) >= 0)
        return name;
    tell_of(self, setting, name, bears);
    return NULL;
}

/* How the last file was written says little of this one, if that fails. */
static gboolean read_file(Replacing *self, CwCache *cache, CwJob *job, GError **error)
{
    static const char *const ways[] = {"sheet", "encoding", "delimiter", "header-row"};
    g_autoptr(GError) cause = NULL;
    self->after = cw_study_file_table(self->study, cache, job, &cause);
    for (gsize i = 0; !self->after && !cw_error_is_cancel(cause) && i < G_N_ELEMENTS(ways); i++) {
        const CwSetting *setting = cw_setting_find(ways[i]);
        g_autoptr(GPtrArray) values = cw_setting_values(setting, self->study, FALSE);
        g_autoptr(CwStudy) trial = cw_study_copy(self->study);
        cw_setting_reset(setting, trial);
        if (values->len > 0 && (self->after = cw_study_file_table(trial, cache, job, NULL))) {
            tell_of(self, ways[i], values->pdata[0], FALSE);
            cw_setting_reset(setting, self->study);
        }
    }
    if (!self->after)
        g_propagate_error(error, g_steal_pointer(&cause));
    return self->after != NULL;
}

/* Entries are VALUE or COL=VALUE. */
static void carry_markers(const Replacing *self, const char *setting, const char **list)
{
    g_auto(GStrv) entries = cw_list_split(*list);
    for (char **entry = entries; self->before && *entry; entry++) {
        for (guint column = 0; column < cw_table_of_file(self->before)->n_columns; column++) {
            const char *name = self->before->columns[column].name;
            if (g_str_has_prefix(*entry, name) && (*entry)[strlen(name)] == '=' &&
                !carry_over(self, setting, name, FALSE))
                *list = cw_list_remove(*list, *entry);
        }
    }
}

static CwTable *try_formulas(const Replacing *self, const CwTable *base, CwFormulas formulas,
                             CwJob *job)
{
    g_autoptr(CwJob) quiet = cw_job_part(job, 0);
    return cw_table_derive(base, &formulas, &self->study->roles, NULL, quiet, NULL);
}

/* If they do not all work, each is tried on those that were kept before it. */
static void carry_formulas(Replacing *self, CwJob *job)
{
    CwFormulas *all = &self->study->formulas, kept = {0};
    g_autoptr(CwTable) base = cw_table_ref(self->after);
    CwTable *whole =
        cw_formulas_exist(all) ? try_formulas(self, base, *all, job) : cw_table_ref(base);
    for (guint filters = 0; !whole && filters < 2; filters++) {
        g_auto(GStrv) entries = cw_list_split(filters ? all->where : all->derive);
        for (char **entry = entries; *entry; entry++) {
            CwFormulas trial = kept;
            const char **list = filters ? &trial.where : &trial.derive;
            *list = cw_list_add(*list, *entry);
            CwTable *table = try_formulas(self, base, trial, job);
            if (!table) {
                tell_of(self, filters ? "where" : "derive", *entry, TRUE);
                continue;
            }
            kept = trial;
            cw_table_unref(self->after);
            self->after = table;
        }
    }
    if (whole) {
        cw_table_unref(self->after);
        self->after = whole;
    } else {
        *all = kept;
    }
}

static void name_columns(const Replacing *self)
{
    g_autoptr(GArray) choices = g_steal_pointer(&self->study->roles.columns);
    if (!choices)
        return;
    GArray *named = self->study->roles.columns = g_array_copy(choices);
    for (guint i = 0; i < named->len; i++) {
        CwColumnChoice *choice = &g_array_index(named, CwColumnChoice, i);
        choice->column = former_name(self, choice->column);
    }
}

static void carry_columns(const Replacing *self)
{
    GArray *choices = self->study->roles.columns;
    for (guint i = choices ? choices->len : 0; i-- > 0;) {
        const CwColumnChoice *choice = &g_array_index(choices, CwColumnChoice, i);
        const char *setting = choice->role == CW_ROLE_IGNORED ? "ignore" : "columns";
        if (!carry_over(self, setting, choice->column, choice->role == CW_ROLE_FEATURE))
            g_array_remove_index(choices, i);
    }
}

/* Entries are names, or with `coded` CODE and CODE:COL. */
static const char *carry_list(const Replacing *self, const char *setting, const char *list,
                              gboolean coded)
{
    g_auto(GStrv) entries = cw_list_split(list);
    const char *kept = NULL;
    for (char **entry = entries; *entry; entry++) {
        int start = coded ? (int)strcspn(*entry, ":") + 1 : 0;
        const char *name =
            start > (int)strlen(*entry) ? "" : carry_over(self, setting, *entry + start, FALSE);
        g_autofree char *own = name ? g_strdup_printf("%.*s%s", start, *entry, name) : NULL;
        kept = own ? cw_list_add(kept, own) : kept;
    }
    return kept;
}

static void carry_names(const Replacing *self)
{
    CwStudy *study = self->study;
    const struct {
        const char *setting, **column;
        gboolean bears;
    } names[] = {{"target", &study->roles.target, TRUE},
                 {"group", &study->roles.group, TRUE},
                 {"order", &study->roles.order, TRUE},
                 {"date", &study->roles.date, TRUE},
                 {"cost-fp-column", &study->terms.cost_columns[0], TRUE},
                 {"cost-fn-column", &study->terms.cost_columns[1], TRUE},
                 {"baseline", &study->terms.baseline.column, TRUE},
                 {"score", &study->scenario.score_column, TRUE},
                 {"id", &study->roles.id},
                 {"x", &study->axes.columns[0]},
                 {"y", &study->axes.columns[1]}};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        const char **column = names[i].column;
        if (*column && !(*column = carry_over(self, names[i].setting, *column, names[i].bears)))
            cw_setting_set(cw_setting_find(names[i].setting), study, "", NULL);
    }
    if (!study->roles.target)
        study->roles.positive = NULL;
    if (!study->roles.order) {
        study->split = NULL;
        study->gap = 0;
    }
    study->by = carry_list(self, "by", study->by, FALSE);
    study->roles.accepted = carry_list(self, "accept", study->roles.accepted, TRUE);
}

static void carry_positive(const Replacing *self, CwJob *job)
{
    CwRoles *roles = &self->study->roles;
    CwColumn labels = {0};
    g_autoptr(CwJob) quiet = cw_job_part(job, 0);
    if (roles->target && roles->positive &&
        cw_labels_read(self->after, cw_table_find_named(self->after, roles->target), &labels, quiet,
                       NULL) &&
        cw_labels_find(labels.levels, roles->positive) < 0)
        tell_of(self, "positive", g_steal_pointer(&roles->positive), TRUE);
    cw_column_clear(&labels);
}

/* A pin goes on without the columns that have gone, as the study's own scenario does. */
static void carry_pins(const Replacing *self)
{
    GArray *pins = self->study->pins;
    for (guint i = pins->len; i-- > 0;) {
        CwScenario *scenario = &g_array_index(pins, CwPin, i).scenario;
        g_auto(GStrv) features = cw_list_split(scenario->features);
        for (char **name = features; *name; name++)
            if (!carry_over(self, "pins", *name, FALSE))
                scenario->features = cw_list_remove(scenario->features, *name);
        if (scenario->score_column &&
            !(scenario->score_column = carry_over(self, "pins", scenario->score_column, FALSE)))
            g_array_remove_index(pins, i);
    }
}

/* A recipe is an id and a URI query. Warns if it names a row, or a column that has gone. */
static gboolean check_figure(const Replacing *self, const char *recipe)
{
    static const char *const naming[] = {"column", "x", "y", "by"};
    const char *query = strchr(recipe, '?'), *table = self->study->source->name;
    g_autoptr(GHashTable) choices = g_uri_parse_params(query ? query + 1 : "", -1, "&", 0, NULL);
    const char *row = choices ? g_hash_table_lookup(choices, "row") : NULL;
    if (row) {
        cw_warn(self->result->warnings, CW_WARN_SLIDE_OF_ROW, .value = row, .table = table);
        return FALSE;
    }
    for (gsize i = 0; choices && i < G_N_ELEMENTS(naming); i++) {
        g_auto(GStrv) names = cw_list_split(g_hash_table_lookup(choices, naming[i]));
        for (char **name = names; *name; name++) {
            if (**name && cw_table_find_named(self->after, former_name(self, *name)) < 0) {
                cw_warn(self->result->warnings, CW_WARN_SLIDE_OF_COLUMN, *name, .table = table);
                return FALSE;
            }
        }
    }
    return TRUE;
}

/* Such a slide keeps its words, so that it can be brought back. */
static void carry_slides(const Replacing *self)
{
    for (CwAudience audience = 0; audience < CW_N_AUDIENCES; audience++) {
        GArray *slides = cw_study_slides(self->study, audience);
        for (guint i = 0; i < slides->len; i++) {
            CwSlideChoice *slide = &g_array_index(slides, CwSlideChoice, i);
            slide->dropped =
                slide->dropped || (slide->figure && !check_figure(self, slide->figure));
        }
    }
}

/* Warns of the features of `dataset` that `other` has no column for. */
static void compare_features(const Replacing *self, const CwDataset *dataset, const CwTable *other,
                             CwWarningKind kind)
{
    const CwSchema *schema = dataset->frame->schema;
    for (guint feature = 0; feature < cw_schema_n_features(schema); feature++)
        if (cw_table_find_named(other, cw_schema_feature_name(schema, feature)) < 0)
            cw_warn(self->result->warnings, kind, cw_schema_feature_name(schema, feature),
                    .table = self->study->source->name);
}

CwReplacement *cw_study_replace_table(const CwStudy *study, const CwStudy *former,
                                      const CwSource *source, CwCache *cache, CwJob *job,
                                      GError **error)
{
    g_autoptr(CwReplacement) result = g_new(CwReplacement, 1);
    *result = (CwReplacement){cw_study_copy(study), cw_warnings_new()};
    g_autoptr(CwJob) looking_back = cw_job_part(job, 0.3), reading = cw_job_part(job, 0.5),
                     preparing = cw_job_part(job, 0.2);
    g_autoptr(CwDataset) before = cw_study_dataset(former, cache, looking_back, NULL);
    Replacing self = {result, result->study, before ? before->table : NULL};
    CwReadOptions *options = &self.study->reading;
    if (before && study->roles.target == former->roles.target)
        cw_study_name_guesses(self.study, before);
    /* The table's own lists name each column exactly. */
    if (before && options->missing == former->reading.missing)
        options->missing = before->table->options.missing;
    if (before && options->not_missing == former->reading.not_missing)
        options->not_missing = before->table->options.not_missing;
    cw_source_unref(self.study->source);
    self.study->source = cw_source_ref(source);
    if (!read_file(&self, cache, reading, error))
        return NULL;
    carry_markers(&self, "missing", &options->missing);
    carry_markers(&self, "not-missing", &options->not_missing);
    name_columns(&self);
    carry_formulas(&self, job);
    g_autoptr(CwTable) table = self.after;
    carry_columns(&self);
    carry_names(&self);
    carry_positive(&self, job);
    carry_pins(&self);
    carry_slides(&self);
    g_autoptr(CwDataset) after =
        before ? cw_study_dataset(self.study, cache, preparing, NULL) : NULL;
    if (before)
        compare_features(&self, before, table, CW_WARN_COLUMN_GONE);
    if (after)
        compare_features(&self, after, before->table, CW_WARN_COLUMN_NEW);
    return cw_job_check(job, error) ? g_steal_pointer(&result) : NULL;
}
