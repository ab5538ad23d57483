#include "engine/formulas/made-rows.h"

#include "engine/table/cells.h"

typedef struct {
    CwRowSource *base;
    GPtrArray *results;
    gboolean alone; /* the base's cells are left empty, which spares reading them */
} Store;

typedef struct {
    const Store *store;
    CwRowCursor *base;
    CwRecord record;
} Cursor;

static gpointer new_cursor(gconstpointer data)
{
    const Store *store = data;
    guint width = store->base->width + store->results->len;
    Cursor *self = g_new(Cursor, 1);
    *self = (Cursor){
        store, store->alone ? NULL : cw_row_cursor_new(store->base), {width, g_new(char *, width)}};
    for (guint column = 0; column < width; column++)
        self->record.cells[column] = (char *)"";
    return self;
}

static const CwRecord *read_row(gpointer cursor, gsize row, GError **error)
{
    Cursor *self = cursor;
    guint width = self->store->base->width;
    const CwRecord *own = self->base ? cw_row_cursor_read(self->base, row, error) : NULL;
    for (guint column = 0; own && column < width; column++)
        self->record.cells[column] = own->cells[column];
    for (guint column = width; column < self->record.n_cells; column++)
        self->record.cells[column] =
            (char *)cw_results_cell(self->store->results->pdata[column - width], row);
    return own || !self->base ? &self->record : NULL;
}

static void free_cursor(gpointer cursor)
{
    Cursor *self = cursor;
    g_clear_pointer(&self->base, cw_row_cursor_free);
    g_free(self->record.cells);
    g_free(self);
}

static gsize text_size(gconstpointer data, gsize begin, gsize end)
{
    const Store *store = data;
    gsize size = store->alone ? 0 : cw_row_source_text_size(store->base, begin, end);
    for (guint i = 0; i < store->results->len; i++)
        size += cw_results_size(store->results->pdata[i], begin, end);
    return size;
}

static gsize line_of(gconstpointer store, gsize row)
{
    return cw_row_source_line(((const Store *)store)->base, row);
}

/* Threads may share the base already. */
static gboolean index_lines(gpointer store, CwJob *job, GError **error)
{
    return TRUE;
}

static void free_store(gpointer store)
{
    g_ptr_array_unref(((Store *)store)->results);
    g_free(store);
}

CwRowSource *cw_made_rows_new(CwRowSource *base)
{
    static const CwRowAccess access = {new_cursor, read_row,    free_cursor, text_size,
                                       line_of,    index_lines, free_store};
    CwRowSource *rows = cw_row_source_new(base->name);
    Store store = {base, g_ptr_array_new_with_free_func((GDestroyNotify)cw_results_free)};
    rows->n_rows = base->n_rows;
    rows->width = base->width;
    rows->scratch = base->scratch;
    rows->access = &access;
    rows->store = g_memdup2(&store, sizeof store);
    return rows;
}

gboolean cw_made_rows_add(CwRowSource *rows, CwResults *results, const CwMarkers *markers,
                          CwColumn *column, CwJob *job, GError **error)
{
    Store *store = rows->store;
    g_ptr_array_add(store->results, results);
    rows->bytes +=
        rows->n_rows * sizeof *results->starts + cw_results_size(results, 0, rows->n_rows);
    CwPlan plan = {rows->width++, results->type, '.', .markers = markers};
    store->alone = TRUE;
    gboolean read = cw_cells_read(rows, &plan, 1, &column, NULL, job, error);
    store->alone = FALSE;
    return read;
}
