/* Files of SPSS, Stata and SAS. A helper program reads them, since a damaged one can crash
 * ReadStat; src/libexec/read-statistics.c describes what it prints. */
#include "engine/files/packed/unpack.h"
#include "engine/files/row-batch.h"
#include "engine/files/text/scanner.h"
#include "engine/files/text/text-rows.h"

#include "engine/base/i18n.h"
#include <gio/gio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define STEP_BYTES (1 << 16)
#define HELPER "counterweight-read-statistics"
#define STATUS_ENCODING 3

static const char *find_format(const CwSource *file)
{
    static const guint8 sas[] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xc2, 0xea, 0x81, 0x60};
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(file->bytes, &size);
    if (cw_source_starts_with(file, "$FL2@") || cw_source_starts_with(file, "$FL3@"))
        return "sav";
    /* Before release 13, Stata began with a version, a byte order and a type. */
    if (cw_source_starts_with(file, "<stata_dta>") ||
        (size > 4 && data[0] >= 104 && data[0] <= 115 && (data[1] == 1 || data[1] == 2) &&
         data[2] == 1 && data[3] == 0))
        return "dta";
    return size > sizeof sas && memcmp(data, sas, sizeof sas) == 0 ? "sas7bdat" : NULL;
}

static char *find_helper(void)
{
    const char *folder = g_getenv("COUNTERWEIGHT_LIBEXECDIR");
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL),
                    *own = g_path_get_dirname(program ? program : "");
    return folder ? g_build_filename(folder, HELPER, NULL)
                  : g_build_filename(own, "..", "libexec", HELPER, NULL);
}

/* A file in memory, so that the rows touch no disk; or −1. */
static int lend(GBytes *bytes)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    int file = memfd_create("table", MFD_CLOEXEC);
    for (gssize done = 0, step = 0; file >= 0 && (gsize)done < size; done += step) {
        if ((step = write(file, data + done, size - done)) <= 0) {
            close(file);
            return -1;
        }
    }
    return file;
}

static GSubprocess *start_helper(const CwOpening *opening, const char *format, GError **error)
{
    int input = lend(opening->file->bytes);
    if (input < 0) {
        cw_fail_for_memory(error);
        return NULL;
    }
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    g_subprocess_launcher_take_stdin_fd(launcher, input);
    g_autofree char *helper = find_helper();
    const CwReadOptions *options = opening->options;
    GSubprocess *process = g_subprocess_launcher_spawn(
        launcher, NULL, helper, format, options->are_borrowed ? NULL : options->encoding, NULL);
    if (!process)
        g_set_error(error, CW_ERROR, CW_ERROR_FAILED,
                    _("“%s” could not be read, because the program “%s” could not be started."),
                    opening->file->name, HELPER);
    return process;
}

static gboolean listen_to(GSubprocess *helper, const CwOpening *opening, CwRowBatch *text,
                          GError **error)
{
    const CwSource *file = opening->file;
    for (gssize got = 1; got > 0; text->size += got) {
        char *room = cw_row_batch_reserve(text, STEP_BYTES);
        if (!room)
            return cw_fail_for_memory(error);
        got = g_input_stream_read(g_subprocess_get_stdout_pipe(helper), room, STEP_BYTES,
                                  cw_job_cancellable(opening->job), error);
        if (got < 0 ||
            !cw_check_swelling(file->name, g_bytes_get_size(file->bytes), text->size, error))
            return FALSE;
    }
    if (!g_subprocess_wait(helper, cw_job_cancellable(opening->job), error))
        return FALSE;
    if (g_subprocess_get_if_exited(helper) &&
        g_subprocess_get_exit_status(helper) == STATUS_ENCODING)
        return cw_fail(
            error, CW_ERROR_ENCODING,
            _("The text in “%s” is not in the encoding that was expected. Choose the one that it was saved in."),
            file->name);
    return (g_subprocess_get_successful(helper) &&
            g_utf8_validate_len(text->data, text->size, NULL)) ||
           cw_refuse_damaged(file->name, error);
}

static gboolean read_variables(CwSheet *sheet, CwRowSource *rows, gsize *offset, GError **error)
{
    g_autoptr(CwScanner) scanner = cw_scanner_new(sheet);
    for (const CwRecord *record = NULL; (record = cw_scanner_read(scanner, offset, error));) {
        if (record->n_cells != 3)
            return rows->names->len > 0 || cw_refuse_damaged(sheet->name, error);
        if (!cw_row_source_declare(
                rows, record->cells[0],
                *record->cells[2] == 'c' ? CW_DECLARED_CATEGORIES | CW_DECLARED_EXACT : 0, error))
            return FALSE;
        g_ptr_array_add(rows->labels, g_strdup(record->cells[1]));
    }
    return FALSE;
}

gboolean cw_statistics_open(CwOpening *opening, CwRowSource *rows, GError **error)
{
    const char *format = find_format(opening->file);
    g_autoptr(GSubprocess) helper = format ? start_helper(opening, format, error) : NULL;
    if (!helper)
        return !format;
    g_auto(CwRowBatch) text = {0};
    if (!listen_to(helper, opening, &text, error)) {
        g_subprocess_force_exit(helper);
        return FALSE;
    }
    g_autoptr(GBytes) all = cw_row_batch_steal(&text);
    g_autoptr(CwSheet) head = cw_sheet_new(opening->file->name, all);
    head->is_transcript = TRUE;
    gsize offset = 0;
    if (!read_variables(head, rows, &offset, error))
        return FALSE;
    /* So that a line's number is its case's. */
    g_autoptr(GBytes) cases = g_bytes_new_from_bytes(all, offset, head->size - offset);
    CwSheet *sheet = cw_sheet_new(opening->file->name, cases);
    sheet->is_transcript = rows->has_typed_numbers = TRUE;
    sheet->width = rows->names->len;
    return cw_text_rows_find(opening, rows, sheet,
                             (CwLayout){.header = sheet->size, .has_no_footer = TRUE}, error);
}
