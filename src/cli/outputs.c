#include "cli/outputs.h"

#include "cli/arguments.h"
#include "cli/options.h"
#include "engine/study/save.h"
#include "engine/study/study-file.h"

#include "engine/base/i18n.h"
#include <string.h>

/* Leaves room in a file's name for a number and the suffix. */
#define LONGEST_STEM 230

/* A new array of the paths that options gave to be read, FILE aside. */
static GPtrArray *list_inputs(const CwCall *call)
{
    GPtrArray *paths = g_ptr_array_new();
    g_autoptr(GPtrArray) options = cw_command_list_options(call->command);
    for (guint i = 0; i < options->len; i++) {
        const CwOption *option = options->pdata[i];
        for (const char *const *path = cw_call_options(call, option->name); *path; path++)
            if (option->file == CW_FILE_READ)
                g_ptr_array_add(paths, (char *)*path);
    }
    return paths;
}

/* A study may be saved over itself, but nothing else over what is being read. */
static gboolean spares_inputs(const CwCall *call, const char *path, GError **error)
{
    g_autoptr(GPtrArray) inputs = list_inputs(call);
    const char *file = cw_call_option(call, CW_FILE_ARGUMENT);
    if (file && !(path == cw_call_option(call, "save") && g_str_has_suffix(file, CW_STUDY_SUFFIX)))
        g_ptr_array_add(inputs, (char *)file);
    for (guint i = 0; i < inputs->len; i++) {
        if (!cw_is_same_file(path, inputs->pdata[i]))
            continue;
        g_autofree char *shown = g_filename_display_name(path);
        return cw_fail(error, CW_ERROR_INPUT,
                       _("“%s” is being read. Choose another name for the output."), shown);
    }
    return TRUE;
}

static CwOutput *find_output(const CwCall *call, const char *path)
{
    for (guint i = 0; i < call->outputs->len; i++)
        if (g_str_equal(cw_output_path(call->outputs->pdata[i]), path))
            return call->outputs->pdata[i];
    return NULL;
}

static gboolean claim(const CwCall *call, const char *path, GError **error)
{
    CwOutput *output = spares_inputs(call, path, error) ? cw_output_new(path, error) : NULL;
    if (output)
        g_ptr_array_add(call->outputs, output);
    return output != NULL;
}

gboolean cw_call_claim_outputs(CwCall *call, GError **error)
{
    g_autoptr(GPtrArray) options = cw_command_list_options(call->command);
    for (guint i = 0; i < options->len; i++) {
        const CwOption *option = options->pdata[i];
        const char *path = cw_call_option(call, option->name);
        if (option->file == CW_FILE_WRITTEN && path && !claim(call, path, error)) {
            g_prefix_error(error, "--%s: ", option->name);
            return FALSE;
        }
    }
    const char *study = cw_call_option(call, "save");
    call->stamp = study ? cw_study_file_stamp(study) : NULL;
    return TRUE;
}

/* Those of the study's tables, and of any other that an option names. */
static CwReaders *find_readers(const CwCall *call)
{
    CwReaders *readers = call->study ? cw_study_readers(call->study) : NULL;
    g_autoptr(GPtrArray) inputs = list_inputs(call);
    for (guint i = 0; i < inputs->len; i++) {
        g_autoptr(CwReaders) earlier = readers, own = cw_readers_of(inputs->pdata[i]);
        readers = cw_readers_common(earlier, own);
    }
    return readers;
}

static CwOutput *find_or_claim(const CwCall *call, const char *path, GError **error)
{
    return find_output(call, path) || claim(call, path, error) ? find_output(call, path) : NULL;
}

gboolean cw_call_write(const CwCall *self, const char *path, GBytes *content, GError **error)
{
    CwOutput *output = find_or_claim(self, path, error);
    g_autoptr(CwReaders) readers = find_readers(self);
    return output && cw_output_stage(output, content, readers, self->job, error);
}

CwRowSink *cw_call_new_sink(const CwCall *self, const char *path, GError **error)
{
    CwOutput *output = find_or_claim(self, path, error);
    g_autoptr(CwReaders) readers = find_readers(self);
    return output ? cw_row_sink_new(output, readers, error) : NULL;
}

/* "a (2).cwstudy" for "a.cwstudy", or the first later number that is free. */
static char *name_a_copy(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *stem = g_path_get_basename(path);
    gsize length = strlen(stem);
    if (g_str_has_suffix(stem, CW_STUDY_SUFFIX))
        length -= strlen(CW_STUDY_SUFFIX);
    char *end = length > LONGEST_STEM ? g_utf8_find_prev_char(stem, stem + LONGEST_STEM) : NULL;
    *(end ? end : stem + length) = '\0';
    for (guint number = 2;; number++) {
        g_autofree char *copy = g_strdup_printf("%s/%s (%u)" CW_STUDY_SUFFIX, folder, stem, number);
        if (!g_file_test(copy, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&copy);
    }
}

/* A script cannot be asked which version to keep, so both are. Always FALSE. */
static gboolean keep_both(const CwCall *call, GBytes *bytes, const GError *cause, GError **error)
{
    g_autofree char *path = name_a_copy(cw_call_option(call, "save"));
    g_autofree char *name = g_filename_display_basename(path);
    g_autoptr(CwReaders) readers = find_readers(call);
    if (!cw_output_write(path, bytes, readers, error)) {
        g_prefix_error(error, "%s ", cause->message);
        return FALSE;
    }
    return cw_fail(
        error, CW_ERROR_CHANGED,
        /* Translators: the first %s is a sentence that says which study was changed. */
        _("%s It was left as it is, and this study was saved beside it as “%s”. Keep the one you want."),
        cause->message, name);
}

gboolean cw_call_commit_outputs(CwCall *call, GError **error)
{
    const char *path = cw_call_option(call, "save");
    g_autoptr(GBytes) bytes =
        path ? cw_study_to_bytes(call->study, call->cache, call->job, error) : NULL;
    if (path && (!bytes || !cw_call_write(call, path, bytes, error)))
        return FALSE;
    CwOutput *study = path ? find_output(call, path) : NULL;
    for (guint i = 0; i < call->outputs->len; i++)
        if (call->outputs->pdata[i] != study && !cw_output_commit(call->outputs->pdata[i], error))
            return FALSE;
    g_autoptr(GError) cause = NULL;
    if (!study || cw_study_commit(study, call->stamp, &cause))
        return TRUE;
    if (g_error_matches(cause, CW_ERROR, CW_ERROR_CHANGED))
        return keep_both(call, bytes, cause, error);
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
}
