#include "engine/handover/file/model-file.h"

#include "config.h"
#include "engine/files/json-text.h"
#include "engine/files/packed/unpack.h"
#include "engine/files/zip.h"
#include "engine/handover/file/parts.h"
#include "engine/study/study-json.h"

#include "engine/base/i18n.h"
#include <string.h>

#define FORMAT "counterweight-model"
#define VERSION 1

enum { PART_MODEL, PART_CHOICES, PART_NUMBERS, N_PARTS };

static const struct {
    const char *name;
    gsize most_bytes;
} parts[N_PARTS] = {
    {"model.json", 32 << 20}, {"choices.json", 8 << 20}, {"numbers.bin", CW_MAX_FILE_BYTES}};

typedef struct {
    GBytes *each[N_PARTS];
} Parts;

static void parts_clear(Parts *self)
{
    for (int part = 0; part < N_PARTS; part++)
        g_clear_pointer(&self->each[part], g_bytes_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parts, parts_clear)

/* Returns the version. */
static guint carry_heading(CwCodec *codec)
{
    static const CwChoice formats[] = {{FORMAT}, {NULL}};
    guint format = 0, version = VERSION;
    const char *release = CW_VERSION;
    cw_codec_choice(codec, "format", &format, formats);
    cw_codec_count(codec, "version", &version, 1, G_MAXUINT);
    if (version <= VERSION)
        cw_codec_interned(codec, "saved_with", &release);
    return version;
}

static void carry_decision(CwCodec *codec, CwPolicy *policy)
{
    const CwTerms *terms = &policy->choices->terms;
    const CwDataset *outline = policy->outline;
    gboolean binary = cw_policy_is_binary(policy);
    cw_codec_enter(codec, "decision");
    cw_codec_number(codec, "threshold", &policy->threshold, (CwBounds){-DBL_MAX, DBL_MAX, !binary});
    cw_codec_flag(codec, "has_values", &policy->has_values);
    cw_codec_flag(codec, "by_value", &policy->by_value);
    cw_codec_require(codec, "by_value", policy->has_values ? binary : !policy->by_value);
    cw_codec_leave(codec);
    /* The choices and the columns must speak of the same things. */
    cw_codec_require(codec, "choices",
                     (binary || !cw_terms_have_case(terms)) &&
                         !terms->baseline.column == (outline->baseline < 0) &&
                         !terms->cost_columns[0] == (outline->costs[0].column < 0) &&
                         !terms->cost_columns[1] == (outline->costs[1].column < 0) &&
                         cw_formulas_exist(&policy->choices->formulas) ==
                             (outline->table->inputs != NULL) &&
                         (!terms->capacity.per || outline->date >= 0 || terms->volume > 0));
}

static void carry_checks(CwCodec *codec, CwFrozen *self)
{
    const CwSchema *schema = cw_policy_schema(&self->policy);
    if (cw_codec_reads(codec)) {
        self->histograms = cw_histograms_new_empty(schema, NULL);
        self->sketch = g_atomic_rc_box_new0(CwSketch);
    }
    cw_codec_enter(codec, "histograms");
    cw_codec_size(codec, "rows", &self->histograms->n_rows, 1, CW_MAX_ROWS);
    cw_codec_numbers(codec, "edges", self->histograms->edges,
                     (gsize)schema->n_numeric * CW_HISTOGRAM_EDGES, CW_ANY_NUMBER);
    cw_codec_numbers(codec, "counts", self->histograms->counts, self->histograms->n_counts,
                     (CwBounds){0, CW_MAX_ROWS});
    cw_codec_leave(codec);
    CwSketch *sketch = self->sketch;
    cw_codec_enter(codec, "sketch");
    cw_codec_size(codec, "rows", &sketch->n_rows, 1, CW_MAX_ROWS);
    cw_codec_number(codec, "repeated", &sketch->repeated, CW_SHARE);
    cw_codec_count(codec, "salt", &sketch->salt, 0, G_MAXUINT32);
    cw_codec_size(codec, "n_bytes", &sketch->n_bytes, 1, CW_MAX_ROWS);
    cw_codec_array(codec, "bits", &sketch->bits, sketch->n_bytes, 1);
    cw_codec_leave(codec);
}

static void carry_frozen(CwCodec *codec, CwFrozen *self)
{
    CwPolicy *policy = &self->policy;
    cw_carry_promise(codec, &self->promise);
    cw_carry_outline(codec, policy->choices->source->name, &policy->outline);
    if (!cw_codec_require(codec, "choices", !policy->choices->scenario.score_column))
        return;
    carry_decision(codec, policy);
    carry_checks(codec, self);
    cw_carry_pipeline(codec, cw_learner_of(&policy->choices->scenario.model),
                      cw_policy_schema(policy), &policy->pipeline);
}

static gboolean check_size(const char *name, int part, guint64 size, GError **error)
{
    g_autofree char *limit = g_format_size(parts[part].most_bytes);
    return size <= parts[part].most_bytes ||
           cw_fail(error, CW_ERROR_LIMIT,
                   _("The part “%s” of the model “%s” is larger than the limit of %s."),
                   parts[part].name, name, limit);
}

GBytes *cw_frozen_to_bytes(const CwFrozen *self, CwJob *job, GError **error)
{
    if (!cw_frozen_check_privacy(self, error))
        return NULL;
    cw_job_set_activity(job, _("Saving the model…"));
    g_autoptr(CwCodec) codec = cw_codec_new_writer();
    carry_heading(codec);
    CwFrozen borrowed = *self;
    carry_frozen(codec, &borrowed);
    g_auto(Parts) own = {0};
    if (!cw_codec_finish(codec, &own.each[PART_MODEL], &own.each[PART_NUMBERS], error))
        return NULL;
    char *choices = cw_study_json_write(self->policy.choices);
    own.each[PART_CHOICES] = g_bytes_new_take(choices, strlen(choices));
    g_autoptr(GArray) entries = cw_zip_entries_new();
    const char *name = self->policy.choices->source->name;
    for (int part = 0; part < N_PARTS; part++) {
        if (!check_size(name, part, g_bytes_get_size(own.each[part]), error))
            return NULL;
        cw_zip_entries_add(entries, parts[part].name, own.each[part]);
    }
    g_autoptr(GBytes) bytes = cw_zip_pack(entries, job, error);
    /* A file that could not be opened again is worse than a refusal now. */
    g_autoptr(CwSource) file = bytes ? cw_source_new(name, bytes) : NULL;
    g_autoptr(CwJob) checking = cw_job_part(job, 0);
    g_autoptr(CwFrozen) again = file ? cw_frozen_from_file(file, checking, error) : NULL;
    return again ? g_steal_pointer(&bytes) : NULL;
}

static gboolean refuse_damaged(const CwSource *file, GError **error)
{
    return cw_fail(error, CW_ERROR_INPUT,
                   _("“%s” is damaged or incomplete, or is not an exported model."), file->name);
}

static gboolean refuse_newer(const CwSource *file, GError **error)
{
    return cw_fail(error, CW_ERROR_NEWER,
                   _("“%s” was saved by a newer version of Counterweight. Update to open it."),
                   file->name);
}

static GBytes *unpack(const CwSource *file, int part, CwJob *job, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GArray) members = cw_source_is_zip(file) ? cw_zip_list(file, &cause) : NULL;
    const CwZipMember *member = members ? cw_zip_find(members, parts[part].name) : NULL;
    if (member && !check_size(file->name, part, member->size, error))
        return NULL;
    g_autoptr(CwJob) share = cw_job_part(job, part == PART_NUMBERS);
    g_autoptr(GBytes) bytes =
        member ? cw_unpack(file, member, member->size + 1, share, &cause) : NULL;
    if (bytes && g_bytes_get_size(bytes) == member->size)
        return g_steal_pointer(&bytes);
    if (cause && !g_error_matches(cause, CW_ERROR, CW_ERROR_INPUT))
        g_propagate_error(error, g_steal_pointer(&cause));
    else
        refuse_damaged(file, error);
    return NULL;
}

/* The version comes before all else, since a later one may have other parts. */
static JsonObject *read_document(const CwSource *file, CwJob *job, GError **error)
{
    g_autoptr(GBytes) json = unpack(file, PART_MODEL, job, error), none = g_bytes_new(NULL, 0);
    if (!json)
        return NULL;
    g_autoptr(JsonObject) root = cw_json_parse_object(json);
    g_autoptr(CwCodec) codec = root ? cw_codec_new_reader(root, none) : NULL;
    if (codec && carry_heading(codec) > VERSION)
        refuse_newer(file, error);
    else if (!codec || cw_codec_fault(codec))
        refuse_damaged(file, error);
    else
        return g_steal_pointer(&root);
    return NULL;
}

static CwStudy *read_choices(const CwSource *file, CwJob *job, GError **error)
{
    g_autoptr(GBytes) json = unpack(file, PART_CHOICES, job, error), none = g_bytes_new(NULL, 0);
    g_autoptr(GError) cause = NULL;
    CwStudy *choices = json ? cw_study_json_read(json, none, NULL, NULL, &cause) : NULL;
    if (choices)
        choices->source->readers = cw_readers_ref(file->readers);
    if (g_error_matches(cause, CW_ERROR, CW_ERROR_NEWER))
        refuse_newer(file, error);
    else if (cause)
        /* Translators: the second %s is a sentence that gives the cause. */
        g_set_error(error, CW_ERROR, CW_ERROR_INPUT, _("The model “%s” cannot be opened. %s"),
                    file->name, cause->message);
    return choices;
}

CwFrozen *cw_frozen_from_file(const CwSource *file, CwJob *job, GError **error)
{
    cw_job_set_activity(job, _("Opening the model…"));
    g_autoptr(CwFrozen) self = g_atomic_rc_box_new0(CwFrozen);
    g_autoptr(JsonObject) root = read_document(file, job, error);
    if (!root || !(self->policy.choices = read_choices(file, job, error)))
        return NULL;
    g_autoptr(GBytes) numbers = unpack(file, PART_NUMBERS, job, error);
    if (!numbers)
        return NULL;
    g_autoptr(CwCodec) codec = cw_codec_new_reader(root, numbers);
    carry_frozen(codec, self);
    if (cw_codec_is_sound(codec))
        return g_steal_pointer(&self);
    g_set_error(error, CW_ERROR, CW_ERROR_INPUT,
                _("The model “%s” is damaged: its “%s” is not valid."), file->name,
                cw_codec_fault(codec));
    return NULL;
}

CwFrozen *cw_frozen_open(const char *path, CwJob *job, GError **error)
{
    g_autoptr(CwJob) loading = cw_job_part(job, 0.2), reading = cw_job_part(job, 0.8);
    g_autoptr(CwSource) file = cw_source_load(path, loading, error);
    return file ? cw_frozen_from_file(file, reading, error) : NULL;
}

gboolean cw_is_model_path(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, CW_MODEL_SUFFIX);
}
