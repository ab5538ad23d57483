#include "cli/advice.h"
#include "cli/arguments.h"
#include "cli/completion.h"
#include "cli/listing.h"
#include "cli/opening.h"
#include "cli/outputs.h"
#include "cli/watch.h"
#include "config.h"
#include "engine/base/blas.h"
#include "engine/base/runtime.h"
#include "engine/base/warnings.h"
#include "engine/files/output.h"
#include "engine/study/settings/kinds.h"
#include "engine/study/study-file.h"

#include "engine/base/i18n.h"
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#define PROGRAM "counterweight-cli"
#define EXIT_USAGE 2
#define EXIT_INTERRUPTED (128 + SIGINT)
#define MAX_THREADS 1024
#define CACHE_BYTES ((gsize)512 << 20)

static const CwCommand *const commands[] = {
    &cw_command_inspect, &cw_command_resample, &cw_command_evaluate, &cw_command_explain,
    &cw_command_score,   &cw_command_compare,  &cw_command_plot,     &cw_command_report,
    &cw_command_predict, &cw_command_export,   &cw_command_methods,
};

/* Always as UTF-8: g_print() would turn users' text into question marks in the C locale. */
static gboolean print_to(FILE *stream, const char *text)
{
    g_autofree char *printable = cw_printable(text);
    return fputs(printable, stream) >= 0 && fflush(stream) == 0;
}

static void complain(const char *prefix, const char *message)
{
    g_autofree char *line = g_strdup_printf("%s %s\n", prefix, message);
    print_to(stderr, line);
}

static void print_overview(FILE *stream)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, _("Usage: %s COMMAND FILE [OPTION…]\n"), PROGRAM);
    g_autoptr(CwListing) listing = cw_listing_new("lll");
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        cw_listing_row(listing, "", commands[i]->name, _(commands[i]->summary));
    cw_listing_print(listing, FALSE, text);
    g_string_append_printf(
        text,
        _("\nFILE is a table, a saved study, an exported model, or a sample such as sample:card-fraud.\n“%s COMMAND --help” lists a command's options, and --version prints the version.\n"),
        PROGRAM);
    print_to(stream, text->str);
}

static void call_clear(CwCall *self)
{
    cw_study_unref(self->study);
    cw_frozen_unref(self->frozen);
    g_clear_pointer(&self->cache, cw_cache_free);
    g_clear_object(&self->json);
    g_string_free(self->text, TRUE);
    g_ptr_array_unref(self->warnings);
    g_hash_table_unref(self->given);
    g_free(self->stamp);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwCall, call_clear)

static gboolean perform(CwCall *call, GError **error)
{
    /* They are freed here, while a signal can still clear up after them. */
    g_autoptr(GPtrArray) outputs G_GNUC_UNUSED = call->outputs =
        g_ptr_array_new_with_free_func((GDestroyNotify)cw_output_free);
    if (!cw_call_claim_outputs(call, error) ||
        (call->command->takes & CW_TAKES_TABLE && !cw_call_open(call, error)))
        return FALSE;
    if (cw_call_option(call, "json"))
        call->json = json_builder_begin_object(json_builder_new());
    if (!(call->frozen ? call->command->run_model : call->command->run)(call, error))
        return FALSE;
    if (call->command->takes & CW_TAKES_MODEL)
        cw_study_warn_of_version(call->study, call->warnings);
    return cw_call_commit_outputs(call, error);
}

static void tell_of_saving(const char *path)
{
    g_autofree char *name = g_filename_display_name(path);
    g_autofree char *message =
        g_strdup_printf(_("Saved “%s”. It holds the whole table, ignored columns included."), name);
    complain(PROGRAM ":", message);
}

static gboolean print_result(CwCall *call, GError **error)
{
    g_autofree char *warnings = cw_warnings_report(call->warnings, call->frozen != NULL);
    print_to(stderr, warnings);
    if (cw_call_option(call, "save") && !call->json)
        tell_of_saving(cw_call_option(call, "save"));
    if (call->json) {
        cw_json_warnings(call->json, call->warnings);
        cw_json_seconds(call->json, call->job);
        g_autoptr(JsonNode) root = json_builder_get_root(json_builder_end_object(call->json));
        g_autofree char *json = cw_json_to_string(root);
        g_string_assign(call->text, json);
    }
    if (print_to(stdout, call->text->str))
        return TRUE;
    return cw_fail(error, CW_ERROR_FAILED, _("The result could not be printed: %s."),
                   g_strerror(errno));
}

/* `frozen` receives whether its file is an exported model. */
static gboolean run(const CwCommand *command, char **words, gboolean *frozen, GError **error)
{
    g_auto(CwCall) call = {
        command, .cache = cw_cache_new(CACHE_BYTES), .text = g_string_new(NULL),
        .warnings = cw_warnings_new(),
        .given = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_strfreev)};
    if (!cw_arguments_parse(&call, words, error))
        return FALSE;
    guint64 threads = 0;
    const char *wanted = cw_call_option(&call, "threads");
    if (wanted && !cw_read_whole(wanted, 1, MAX_THREADS, &threads, error)) {
        g_prefix_error(error, "--threads: ");
        return FALSE;
    }
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    CwWatch *watch = cw_watch_start(cancellable);
    g_autoptr(CwPool) pool = cw_pool_new((guint)threads);
    g_autoptr(CwJob) job = call.job = cw_job_new(pool, CW_LANE_SCENARIO, cancellable);
    cw_watch_follow(watch, job);
    gboolean done = perform(&call, error);
    cw_watch_stop(watch);
    *frozen = call.frozen != NULL;
    return done && print_result(&call, error);
}

static int report(const GError *error, const char *command, gboolean frozen)
{
    if (cw_error_is_cancel(error)) {
        complain(PROGRAM ":", _("Cancelled."));
        return EXIT_INTERRUPTED;
    }
    complain(PROGRAM ":", error->message);
    g_autofree char *advice =
        cw_error_warning(error) ? cw_warning_advice(cw_error_warning(error), frozen) : NULL;
    if (advice)
        complain(PROGRAM ":", advice);
    if (g_error_matches(error, CW_ERROR, CW_ERROR_ENCODING))
        complain(PROGRAM ":",
                 _("To choose an encoding, add an option such as --encoding WINDOWS-1252."));
    if (!g_error_matches(error, CW_ERROR, CW_ERROR_USAGE))
        return EXIT_FAILURE;
    g_autofree char *help =
        g_strconcat(PROGRAM " ", command, *command ? " --help" : "--help", NULL);
    g_autofree char *hint = g_strdup_printf(_("See “%s”."), help);
    complain(PROGRAM ":", hint);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    cw_runtime_init();
    g_set_prgname(PROGRAM);
    g_autoptr(GError) error = NULL;
    if (!cw_blas_prepare(argv, &error))
        return report(error, "", FALSE);
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    if (g_str_equal(argv[1], "--help") || g_str_equal(argv[1], "-h") ||
        g_str_equal(argv[1], "help")) {
        print_overview(stdout);
        return EXIT_SUCCESS;
    }
    if (g_str_equal(argv[1], "--version"))
        return print_to(stdout, PROGRAM " " CW_VERSION "\n") ? EXIT_SUCCESS : EXIT_FAILURE;
    if (g_str_equal(argv[1], "--complete")) {
        g_autofree char *offers = cw_complete(commands, G_N_ELEMENTS(commands), argv + 2);
        return fputs(offers, stdout) >= 0 ? EXIT_SUCCESS : EXIT_FAILURE;
    }

    gboolean frozen = FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(argv[1], commands[i]->name))
            return run(commands[i], argv + 1, &frozen, &error) ? EXIT_SUCCESS
                                                               : report(error, argv[1], frozen);
    g_set_error(&error, CW_ERROR, CW_ERROR_USAGE, _("There is no command “%s”."), argv[1]);
    return report(error, "", FALSE);
}
