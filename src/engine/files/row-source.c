#include "engine/files/row-source.h"

#include "engine/base/format.h"
#include "engine/base/i18n.h"
#include "engine/files/formats.h"
#include "engine/files/packed/unpack.h"

/* In the order in which they are tried. Those of text refuse a binary file, so they come last. */
static CwOpenFunc *const formats[] = {
    cw_xlsx_open, cw_ods_open, cw_statistics_open, cw_archive_open, cw_arff_open, cw_delimited_open,
};

struct CwRowCursor {
    const CwRowAccess *access;
    gpointer state;
};

CwRowSource *cw_row_source_new(const char *name)
{
    CwRowSource *self = g_new(CwRowSource, 1);
    *self = (CwRowSource){.name = name,
                          .names = g_ptr_array_new_with_free_func(g_free),
                          .labels = g_ptr_array_new_with_free_func(g_free),
                          .declared = g_array_new(FALSE, FALSE, sizeof(CwDeclared)),
                          .sheets = cw_sheets_new(),
                          .target = -1,
                          .kept_rows = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    return self;
}

gboolean cw_formats_try(CwOpening opening, CwRowSource *rows, GError **error)
{
    gboolean sound = !cw_source_is_zip(opening.file) ||
                     (opening.members = cw_zip_list(opening.file, error)) != NULL;
    if (opening.members && cw_zip_find(opening.members, "model.json") &&
        cw_zip_find(opening.members, "numbers.bin"))
        sound = cw_fail(
            error, CW_ERROR_INPUT,
            _("“%s” is an exported model, not a table. Open it under a name that ends in .cwmodel, and give it new rows."),
            opening.file->name);
    for (gsize i = 0; sound && !rows->access && i < G_N_ELEMENTS(formats); i++)
        sound = formats[i](&opening, rows, error);
    g_clear_pointer(&opening.members, g_array_unref);
    g_clear_pointer(&opening.text, g_bytes_unref);
    return sound;
}

CwRowSource *cw_row_source_open(const CwSource *file, CwReadOptions *options, GPtrArray *warnings,
                                CwJob *job, GError **error)
{
    g_autoptr(CwRowSource) self = cw_row_source_new(file->name);
    self->scratch = file->scratch;
    if (!cw_formats_try((CwOpening){file, options, warnings, job}, self, error))
        return NULL;
    if (self->sheets->len == 0)
        options->sheet = NULL;
    self->bytes += self->unpacked ? g_bytes_get_size(self->unpacked->bytes) : 0;
    return g_steal_pointer(&self);
}

gboolean cw_row_source_declare(CwRowSource *self, const char *name, CwDeclared declared,
                               GError **error)
{
    g_ptr_array_add(self->names, g_strdup(name));
    g_array_append_val(self->declared, declared);
    return self->names->len <= CW_MAX_COLUMNS ||
           cw_fail(error, CW_ERROR_LIMIT, _("“%s” has more columns than the limit of %s."),
                   self->name, cw_format_count(CW_MAX_COLUMNS).text);
}

void cw_row_source_free(CwRowSource *self)
{
    if (!self)
        return;
    if (self->access)
        self->access->free_store(self->store);
    g_ptr_array_unref(self->names);
    g_ptr_array_unref(self->labels);
    g_array_unref(self->declared);
    g_array_unref(self->sheets);
    cw_source_unref(self->unpacked);
    g_hash_table_unref(self->kept_rows);
    g_free(self);
}

gsize cw_row_source_text_size(const CwRowSource *self, gsize begin, gsize end)
{
    return self->access->text_size(self->store, begin, end);
}

gsize cw_row_source_line(const CwRowSource *self, gsize row)
{
    return self->access->line(self->store, row);
}

gboolean cw_row_source_index_lines(CwRowSource *self, CwJob *job, GError **error)
{
    return self->access->index_lines(self->store, job, error);
}

/* One block: the pointers, and then their text. NULL if the row is broken or memory is short. */
static char **copy_row(const CwRowSource *self, gsize row)
{
    g_autoptr(CwRowCursor) cursor = cw_row_cursor_new(self);
    const CwRecord *record = cw_row_cursor_read(cursor, row, NULL);
    gsize size = self->width * (sizeof(char *) + 1) + cw_row_source_text_size(self, row, row + 1);
    char **cells = record ? cw_try_alloc(1, size, NULL) : NULL;
    if (!cells)
        return NULL;
    char *text = (char *)(cells + self->width);
    for (guint i = 0; i < self->width; i++) {
        cells[i] = text;
        text = g_stpcpy(text, record->cells[i]) + 1;
    }
    return cells;
}

const char *cw_row_source_cell(CwRowSource *self, gsize row, guint column)
{
    static GMutex lock;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    char **cells = g_hash_table_lookup(self->kept_rows, GSIZE_TO_POINTER(row));
    if (!cells) {
        cells = copy_row(self, row);
        g_hash_table_insert(self->kept_rows, GSIZE_TO_POINTER(row), cells);
    }
    return cells ? cells[column] : "";
}

CwRowCursor *cw_row_cursor_new(const CwRowSource *rows)
{
    CwRowCursor *self = g_new(CwRowCursor, 1);
    *self = (CwRowCursor){rows->access, rows->access->new_cursor(rows->store)};
    return self;
}

void cw_row_cursor_free(CwRowCursor *self)
{
    self->access->free_cursor(self->state);
    g_free(self);
}

const CwRecord *cw_row_cursor_read(CwRowCursor *self, gsize row, GError **error)
{
    return self->access->read(self->state, row, error);
}
