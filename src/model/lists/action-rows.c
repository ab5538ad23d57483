#include "model/lists/action-rows.h"

#include "engine/reasons/row-effects.h"
#include "engine/values/words.h"
#include "report/words/amounts.h"

#include "engine/base/i18n.h"
#include <string.h>

#define ROWS_PER_CHECK 4096
#define CENTS_BELOW 100

static void action_rows_clear(CwActionRows *self)
{
    cw_action_list_unref(self->list);
    g_array_unref(self->columns);
    g_array_unref(self->order);
}

CW_DEFINE_SHARED(CwActionRows, cw_action_rows, action_rows_clear)

static void add_column(GArray *columns, CwActionColumn column)
{
    g_array_append_val(columns, column);
}

static GArray *list_columns(const CwActionList *list)
{
    const CwTable *table = list->table;
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(CwActionColumn));
    add_column(columns, (CwActionColumn){_("Rank"), TRUE, CW_ACTION_RANK});
    add_column(columns, (CwActionColumn){list->id < 0 ? _("Row") : table->columns[list->id].name,
                                         list->id < 0, CW_ACTION_NAME, MAX(list->id, 0)});
    if (list->has_values)
        add_column(columns, (CwActionColumn){_("Expected value"), TRUE, CW_ACTION_VALUE});
    add_column(
        columns,
        (CwActionColumn){list->decision->scores->are_probabilities ? _("Probability") : _("Score"),
                         TRUE, CW_ACTION_CHANCE});
    static const char *const reasons[CW_MOST_REASONS] = {N_("Main reason"), N_("Second reason"),
                                                         N_("Third reason")};
    for (guint i = 0; i < CW_MOST_REASONS && cw_action_list_has_reasons(list); i++)
        add_column(columns, (CwActionColumn){_(reasons[i]), FALSE, CW_ACTION_REASON, i});
    if (list->has_values && list->terms->cost_columns[1])
        add_column(columns, (CwActionColumn){_("At stake"), TRUE, CW_ACTION_STAKE});
    for (guint i = 0; i < table->n_columns; i++)
        if ((int)i != list->id)
            add_column(columns, (CwActionColumn){table->columns[i].name,
                                                 table->columns[i].type == CW_TYPE_NUMERIC,
                                                 CW_ACTION_CELL, i});
    return columns;
}

/* One precision for the whole column. */
static CwText format_amount(const CwActionList *list, double amount)
{
    const char *currency = list->terms->currency;
    return fabs(list->actions[0].value) >= CENTS_BELOW ? cw_format_money(round(amount), currency)
                                                       : cw_format_cents(amount, currency);
}

char *cw_action_rows_dup_cell(const CwActionRows *self, gsize place, guint column)
{
    const CwActionColumn *shown = &g_array_index(self->columns, CwActionColumn, column);
    const CwActionList *list = self->list;
    const CwAction *action = &list->actions[place];
    switch (shown->content) {
    case CW_ACTION_RANK:
        return g_strdup(cw_format_count((double)place + 1).text);
    case CW_ACTION_NAME:
        return g_strdup(list->id < 0
                            ? cw_format_count(action->table_row + 1).text
                            : cw_row_source_cell(list->table->rows, action->table_row, list->id));
    case CW_ACTION_VALUE:
        return g_strdup(format_amount(list, action->value).text);
    case CW_ACTION_CHANCE:
        return list->decision->scores->are_probabilities
                   ? g_strdup(cw_format_percent_aligned(CLAMP(action->chance, 1e-4, 1 - 1e-4)).text)
                   : g_strdup(cw_format_threshold(action->score).text);
    case CW_ACTION_STAKE:
        return g_strdup(format_amount(list, action->stake).text);
    default:
        return cw_table_cell_text(list->table, action->table_row, shown->index);
    }
}

static gboolean holds(const char *text, const char *wanted)
{
    g_autofree char *key = cw_word_key(text);
    return strstr(key, wanted) != NULL;
}

/* Each level is looked at once, however many rows have it. */
static gboolean search_words(const CwActionList *list, const CwColumn *column, const char *wanted,
                             guint8 *found, CwJob *job, GError **error)
{
    enum { UNSEEN, LACKS, HOLDS };
    g_autofree guint8 *levels = cw_try_new(guint8, column->levels->len + 1, error);
    for (gsize place = 0; levels && place < list->n_actions; place++) {
        guint32 code = column->codes[list->actions[place].table_row];
        if (place % ROWS_PER_CHECK == 0 && !cw_job_check(job, error))
            return FALSE;
        if (code != CW_MISSING_CODE && levels[code] == UNSEEN)
            levels[code] = holds(column->levels->pdata[code], wanted) ? HOLDS : LACKS;
        found[place] |= code != CW_MISSING_CODE && levels[code] == HOLDS;
    }
    return levels != NULL;
}

static void search_numbered_names(const CwActionList *list, const char *wanted, guint8 *found)
{
    const double *numbers = list->id < 0 ? NULL : list->table->columns[list->id].numbers;
    /* A name typed as 007 was read as 7. */
    wanted += wanted[strspn(wanted, "0")] ? strspn(wanted, "0") : 0;
    for (gsize place = 0; (list->id < 0 || numbers) && place < list->n_actions; place++) {
        guint32 row = list->actions[place].table_row;
        char name[32];
        g_snprintf(name, sizeof name, "%.0f", numbers ? numbers[row] : row + 1.0);
        found[place] |= strstr(name, wanted) != NULL;
    }
}

static gboolean find_rows(CwActionRows *self, const char *search, CwJob *job, GError **error)
{
    const CwActionList *list = self->list;
    g_autofree char *wanted = cw_word_key(search);
    g_autofree guint8 *found = cw_try_new(guint8, list->n_actions + 1, error);
    if (!found)
        return FALSE;
    for (guint i = 0; *wanted && i < list->table->n_columns; i++)
        if (list->table->columns[i].codes &&
            !search_words(list, &list->table->columns[i], wanted, found, job, error))
            return FALSE;
    if (*wanted)
        search_numbered_names(list, wanted, found);
    for (guint32 place = 0; place < list->n_actions; place++)
        if (found[place] || !*wanted)
            g_array_append_val(self->order, place);
    return TRUE;
}

typedef struct {
    const CwActionList *list;
    CwActionContent content;
    const CwColumn *cells; /* or NULL */
    int direction;
} Sort;

static double number_at(const Sort *sort, guint32 place)
{
    const CwAction *action = &sort->list->actions[place];
    if (sort->cells)
        return sort->cells->numbers[action->table_row];
    const double numbers[] = {place, action->table_row, action->value, action->chance,
                              action->stake};
    return numbers[sort->content];
}

/* Empty cells come last either way, and equal ones keep their rank. */
static int compare_places(gconstpointer first, gconstpointer second, gpointer data)
{
    const Sort *sort = data;
    guint32 a = *(const guint32 *)first, b = *(const guint32 *)second;
    if (sort->cells && sort->cells->codes) {
        guint32 left = sort->cells->codes[sort->list->actions[a].table_row];
        guint32 right = sort->cells->codes[sort->list->actions[b].table_row];
        if (left == CW_MISSING_CODE || right == CW_MISSING_CODE)
            return (left == CW_MISSING_CODE) - (right == CW_MISSING_CODE);
        return sort->direction * g_ascii_strcasecmp(sort->cells->levels->pdata[left],
                                                    sort->cells->levels->pdata[right]);
    }
    double left = number_at(sort, a), right = number_at(sort, b);
    if (isnan(left) || isnan(right))
        return !!isnan(left) - !!isnan(right);
    return sort->direction * ((left > right) - (left < right));
}

static void sort_rows(CwActionRows *self, CwSorting sorting)
{
    if (sorting.column >= self->columns->len || (sorting.column == 0 && !sorting.falling))
        return;
    const CwActionColumn *column = &g_array_index(self->columns, CwActionColumn, sorting.column);
    if (column->content == CW_ACTION_REASON)
        return;
    gboolean of_table = column->content == CW_ACTION_CELL ||
                        (column->content == CW_ACTION_NAME && self->list->id >= 0);
    Sort sort = {self->list, column->content,
                 of_table ? &self->list->table->columns[column->index] : NULL,
                 sorting.falling ? -1 : 1};
    g_array_sort_with_data(self->order, compare_places, &sort);
}

typedef struct {
    CwDecision *decision;
    CwActionList *known; /* of that decision, or NULL */
    char *search;
    CwSorting sorting;
} Request;

static void request_free(gpointer data)
{
    Request *request = data;
    cw_decision_unref(request->decision);
    cw_action_list_unref(request->known);
    g_free(request->search);
    g_free(request);
}

static gpointer list_actions(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const Request *request = input;
    CwActionList *list = request->known ? cw_action_list_ref(request->known)
                                        : cw_action_list_new(request->decision, job, error);
    if (!list)
        return NULL;
    g_autoptr(CwActionRows) self = g_atomic_rc_box_new0(CwActionRows);
    *self = (CwActionRows){list, list_columns(list), g_array_new(FALSE, FALSE, sizeof(guint32))};
    if (!find_rows(self, request->search, job, error))
        return NULL;
    sort_rows(self, request->sorting);
    return g_steal_pointer(&self);
}

const CwSlotKind cw_action_rows_kind = {CW_LANE_DRAWING, .work = list_actions, request_free,
                                        (GDestroyNotify)cw_action_rows_unref, .quiet = TRUE};

void cw_action_rows_request(CwSlot *slot, const CwDecision *decision, const char *search,
                            CwSorting sorting)
{
    const CwActionRows *earlier = cw_slot_get_result(slot);
    gboolean same = earlier && earlier->list->decision == decision;
    Request request = {cw_decision_ref(decision), same ? cw_action_list_ref(earlier->list) : NULL,
                       g_strdup(search), sorting};
    g_autofree char *key =
        g_strdup_printf("%p %u %d %s", decision, sorting.column, sorting.falling, search);
    cw_slot_request(slot, key, g_memdup2(&request, sizeof request));
}
