#include "engine/study/study-file.h"

#include "engine/base/format.h"
#include "engine/base/warnings.h"
#include "engine/files/zip.h"
#include "engine/learners/learner.h"
#include "engine/study/guesses.h"
#include "engine/study/study-json.h"

#include "engine/base/i18n.h"
#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <string.h>

#define STEP_BYTES (1 << 20)
#define MAX_JSON_BYTES (8 << 20)
#define MAX_ZIP_ENTRIES 1000
/* No table that we packed swells this much, so a large one that does is refused unread. */
#define MAX_SWELLING 300
#define HARMLESS_BYTES (64 << 20)
#define ZIP_NAME_OFFSET 30

enum { PART_JSON, PART_TABLE, PART_TEST, N_PARTS };
static const char *const part_names[N_PARTS] = {"study.json", "table.csv", "test.csv"};

/* A file that could not be opened again is worse than a refusal now, with the study still at hand.
 */
static gboolean check_readable(GBytes *json, GError **error)
{
    if (g_bytes_get_size(json) > MAX_JSON_BYTES)
        return cw_fail(
            error, CW_ERROR_LIMIT,
            _("The study’s settings take more than the limit of 8 MB. Shorten its titles and names."));
    g_autoptr(GBytes) no_table = g_bytes_new(NULL, 0);
    g_autoptr(CwStudy) read = cw_study_json_read(json, no_table, no_table, NULL, error);
    return read != NULL;
}

GBytes *cw_study_to_bytes(const CwStudy *study, CwCache *cache, CwJob *job, GError **error)
{
    g_autoptr(CwStudy) settled = cw_study_copy(study);
    g_autoptr(CwJob) guessing = cw_job_part(job, 0);
    if (!cw_study_settle_guesses(settled, cache, guessing, error))
        return NULL;
    cw_job_set_activity(job, _("Saving the study…"));
    char *text = cw_study_json_write(settled);
    g_autoptr(GBytes) json = g_bytes_new_take(text, strlen(text));
    if (!check_readable(json, error))
        return NULL;
    g_autoptr(GArray) entries = cw_zip_entries_new();
    cw_zip_entries_add(entries, part_names[PART_JSON], json);
    cw_zip_entries_add(entries, part_names[PART_TABLE], study->source->bytes);
    if (study->test_source)
        cw_zip_entries_add(entries, part_names[PART_TEST], study->test_source->bytes);
    return cw_zip_pack(entries, job, error);
}

typedef struct {
    const char *name;
    gsize file_size;
    struct archive *zip;
    GBytes *parts[N_PARTS];
} Unpacking;

static void unpacking_clear(Unpacking *self)
{
    archive_free(self->zip);
    for (int part = 0; part < N_PARTS; part++)
        g_clear_pointer(&self->parts[part], g_bytes_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Unpacking, unpacking_clear)

static gboolean refuse_damaged(const Unpacking *self, GError **error)
{
    if (archive_errno(self->zip) == ENOMEM)
        return cw_fail_for_memory(error);
    return cw_fail(error, CW_ERROR_INPUT,
                   _("“%s” is damaged or incomplete, or is not a saved study."), self->name);
}

static gboolean check_size(const Unpacking *self, int part, guint64 size, GError **error)
{
    g_autofree char *shown = g_format_size(size);
    if (size > (part == PART_JSON ? MAX_JSON_BYTES : CW_MAX_FILE_BYTES))
        return cw_fail(
            error, CW_ERROR_LIMIT,
            _("Part of “%s” would unpack to %s. The limit is 8 MB for the settings and 4 GB for a table."),
            self->name, shown);
    if (size > HARMLESS_BYTES && size / MAX_SWELLING > self->file_size)
        return cw_fail(
            error, CW_ERROR_LIMIT,
            _("Part of “%s” would unpack to %s. The limit is %d times the size of the file."),
            self->name, shown, MAX_SWELLING);
    return TRUE;
}

static gboolean unpack(Unpacking *self, int part, guint64 size, CwJob *job, GError **error)
{
    if (!check_size(self, part, size, error))
        return FALSE;
    g_autofree char *data = cw_try_new(char, size + 1, error);
    if (!data)
        return FALSE;
    /* Reading on to the end makes libarchive compare the checksum. */
    gsize done = 0;
    la_ssize_t got = 0;
    do {
        if (!cw_job_check(job, error))
            return FALSE;
        done += got;
        cw_job_advance(job, part == PART_TABLE ? (double)got / (size + 1) : 0);
        got = archive_read_data(self->zip, data + done, MIN(size + 1 - done, STEP_BYTES));
    } while (got > 0);
    if (got < 0 || done != size || self->parts[part])
        return refuse_damaged(self, error);
    self->parts[part] = g_bytes_new_take(g_steal_pointer(&data), size);
    return TRUE;
}

static gboolean unpack_all(Unpacking *self, GBytes *bytes, CwJob *job, GError **error)
{
    const void *data = g_bytes_get_data(bytes, &self->file_size);
    if (!self->zip || archive_read_support_format_zip_seekable(self->zip) != ARCHIVE_OK)
        return cw_fail_for_memory(error);
    if (!data || archive_read_open_memory(self->zip, data, self->file_size) != ARCHIVE_OK)
        return refuse_damaged(self, error);
    for (int count = 0; count <= MAX_ZIP_ENTRIES; count++) {
        struct archive_entry *entry = NULL;
        int status = archive_read_next_header(self->zip, &entry);
        if (status == ARCHIVE_EOF && self->parts[PART_JSON])
            return TRUE;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return refuse_damaged(self, error);
        for (int part = 0; part < N_PARTS; part++)
            if (g_strcmp0(archive_entry_pathname(entry), part_names[part]) == 0 &&
                !unpack(self, part, archive_entry_size(entry), job, error))
                return FALSE;
    }
    return cw_fail(error, CW_ERROR_LIMIT, _("“%s” holds more files than the limit of %s."),
                   self->name, cw_format_count(MAX_ZIP_ENTRIES).text);
}

CwStudy *cw_study_from_bytes(const char *name, GBytes *bytes, CwJob *job, GError **error)
{
    cw_job_set_activity(job, _("Opening the study…"));
    g_auto(Unpacking) self = {name, .zip = archive_read_new()};
    if (!unpack_all(&self, bytes, job, error))
        return NULL;
    g_autoptr(GError) cause = NULL;
    gint64 version = 0;
    g_autoptr(CwStudy) study = cw_study_json_read(self.parts[PART_JSON], self.parts[PART_TABLE],
                                                  self.parts[PART_TEST], &version, &cause);
    if (g_error_matches(cause, CW_ERROR, CW_ERROR_NEWER))
        g_set_error(error, CW_ERROR, CW_ERROR_INPUT,
                    _("“%s” was saved by a newer version of Counterweight. Update to open it."),
                    name);
    else if (cause)
        /* Translators: the second %s is a sentence that gives the cause. */
        g_set_error(error, CW_ERROR, CW_ERROR_INPUT, _("The study “%s” cannot be opened. %s"), name,
                    cause->message);
    g_autoptr(CwJob) migrating = cw_job_part(job, 0);
    if (study && version == 1 && !cw_study_migrate_guesses(study, migrating, error))
        return NULL;
    return g_steal_pointer(&study);
}

gboolean cw_study_file_detect(const char *name, GBytes *bytes)
{
    gsize size = 0, length = strlen(part_names[PART_JSON]);
    const char *data = g_bytes_get_data(bytes, &size);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_str_has_suffix(lower, CW_STUDY_SUFFIX) ||
           (size > ZIP_NAME_OFFSET + length && memcmp(data, "PK", 2) == 0 &&
            memcmp(data + ZIP_NAME_OFFSET, part_names[PART_JSON], length) == 0);
}

static gboolean is_tree_model(const CwMethod *model)
{
    const CwLearner *learner = cw_learner_of(model);
    return learner == &cw_learner_forest || learner == &cw_learner_boosting;
}

void cw_study_warn_of_version(const CwStudy *study, GPtrArray *warnings)
{
    if (!study->had_xgboost)
        return;
    gboolean has_trees = is_tree_model(&study->scenario.model);
    for (guint i = 0; i < study->pins->len; i++)
        has_trees |= is_tree_model(&g_array_index(study->pins, CwPin, i).scenario.model);
    for (guint i = 0; i < study->grid_models->len; i++)
        has_trees |= is_tree_model(&g_array_index(study->grid_models, CwMethod, i));
    if (has_trees)
        cw_warn(warnings, CW_WARN_XGBOOST_VERSION,
                .accepted = cw_accepted_covers(study->roles.accepted, "xgboost-version", NULL));
}
