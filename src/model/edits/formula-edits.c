#include "model/edits/formula-edits.h"

#include "engine/base/list.h"
#include "engine/formulas/functions.h"
#include "engine/values/words.h"

#include "engine/base/i18n.h"
#include <string.h>

#define PREVIEW_ROWS 6
#define PREVIEW_INPUTS 4
#define MOST_COMPLETIONS 8

GArray *cw_study_list_formulas(const CwStudy *study)
{
    GArray *formulas = g_array_new(FALSE, FALSE, sizeof(CwDraftFormula));
    g_auto(GStrv) columns = cw_list_split(study->formulas.derive),
                  filters = cw_list_split(study->formulas.where);
    for (char **entry = columns; *entry; entry++) {
        const char *text = NULL;
        g_autofree char *name = cw_formula_split(*entry, &text);
        g_array_append_vals(formulas,
                            &(CwDraftFormula){g_intern_string(name), g_intern_string(text)}, 1);
    }
    for (char **text = filters; *text; text++)
        g_array_append_vals(formulas, &(CwDraftFormula){NULL, g_intern_string(*text)}, 1);
    return formulas;
}

static void add_formula(CwFormulas *formulas, CwDraftFormula formula)
{
    g_autofree char *entry =
        formula.name ? g_strconcat(formula.name, "=", formula.text, NULL) : NULL;
    if (formula.text && formula.name)
        formulas->derive = cw_list_add(formulas->derive, entry);
    else if (formula.text)
        formulas->where = cw_list_add(formulas->where, formula.text);
}

static void forget_column(CwStudy *study, const char *name)
{
    cw_roles_set_role(&study->roles, name, CW_ROLE_GUESS);
    cw_roles_forget_type(&study->roles, name);
    study->by = cw_list_remove(study->by, name);
    if (study->roles.target == name)
        study->roles.target = study->roles.positive = NULL;
}

static CwStudy *edit(const CwStudy *study, CwDraftFormula old, CwDraftFormula draft)
{
    CwStudy *edited = cw_study_copy(study);
    g_autoptr(GArray) formulas = cw_study_list_formulas(study);
    edited->formulas = (CwFormulas){0};
    for (guint i = 0; i < formulas->len; i++) {
        CwDraftFormula own = g_array_index(formulas, CwDraftFormula, i);
        add_formula(&edited->formulas, own.name == old.name && own.text == old.text ? draft : own);
    }
    add_formula(&edited->formulas, draft);
    if (old.name && old.name != draft.name)
        forget_column(edited, old.name);
    return edited;
}

void cw_session_replace_formula(CwSession *session, CwDraftFormula old, CwDraftFormula draft)
{
    g_autoptr(CwStudy) study = edit(cw_session_get_study(session), old, draft);
    cw_session_commit(session, study);
}

typedef struct {
    CwStudy *study;
    CwDraftFormula draft;
} Request;

static char *result_text(const CwTable *table, int column, gsize row)
{
    if (column < 0)
        return g_strdup(cw_table_keeps(table, row) ? _("kept") : _("left out"));
    const CwColumn *own = &table->columns[column];
    if (cw_column_is_missing(own, row))
        return g_strdup(_("missing"));
    return own->type == CW_TYPE_NUMERIC && !own->summary.whole
               ? g_strdup(cw_format_number(own->numbers[row], 5).text)
               : cw_column_cell_text(own, row);
}

static char *summarise(const CwTable *table, int column)
{
    if (column < 0)
        return g_strdup_printf(_("The filter keeps %s of the %s rows."),
                               cw_format_count((double)(table->n_rows - table->n_left_out)).text,
                               cw_format_count((double)table->n_rows).text);
    return g_strdup_printf(_("%s of the %s rows get a value."),
                           cw_format_count((double)table->columns[column].summary.count).text,
                           cw_format_count((double)table->n_rows).text);
}

static void fill_preview(CwFormulaPreview *self, const CwTable *table, CwDraftFormula draft)
{
    int columns[PREVIEW_INPUTS + 1];
    for (guint i = 0; i < table->inputs->len && self->width < PREVIEW_INPUTS; i++) {
        const CwFormulaInput *input = &g_array_index(table->inputs, CwFormulaInput, i);
        if (input->formula == draft.text && input->makes == draft.name)
            columns[self->width++] = cw_table_find_column(table, input->column, NULL);
    }
    int result = columns[self->width++] =
        draft.name ? cw_table_find_column(table, draft.name, NULL) : -1;
    for (guint i = 0; i < self->width; i++)
        g_ptr_array_add(self->cells,
                        g_strdup(columns[i] < 0 ? _("Filter") : table->columns[columns[i]].name));
    for (gsize row = 0; row < MIN(table->n_rows, PREVIEW_ROWS); row++)
        for (guint i = 0; i < self->width; i++)
            g_ptr_array_add(self->cells, result_text(table, columns[i], row));
    self->message = summarise(table, result);
}

static gpointer preview(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const Request *request = input;
    const CwStudy *study = request->study;
    g_autoptr(CwTable) base = cw_study_file_table(study, cache, job, error);
    if (!base)
        return NULL;
    g_autoptr(GError) cause = NULL;
    CwPlace fault = {0};
    g_autoptr(CwTable) table =
        cw_table_derive(base, &study->formulas, &study->roles, &fault, job, &cause);
    g_autoptr(CwDataset) dataset =
        table ? cw_dataset_start(table, &study->roles, job, &cause) : NULL;
    CwFormulaPreview *self = g_new(CwFormulaPreview, 1);
    gboolean is_own = cause && strstr(cause->message, request->draft.text);
    /* A formula may be what gives a table its target. */
    *self = (CwFormulaPreview){table && !is_own, .cells = g_ptr_array_new_with_free_func(g_free)};
    if (self->is_sound)
        fill_preview(self, table, request->draft);
    else if (cause)
        *self = (CwFormulaPreview){FALSE, g_strdup(cause->message),
                                   is_own && !table ? fault : (CwPlace){0}, .cells = self->cells};
    return self;
}

static void request_free(gpointer request)
{
    cw_study_unref(((Request *)request)->study);
    g_free(request);
}

static void preview_free(gpointer data)
{
    CwFormulaPreview *self = data;
    g_free(self->message);
    g_ptr_array_unref(self->cells);
    g_free(self);
}

const CwSlotKind cw_formula_preview_kind = {CW_LANE_DRAWING, TRUE, preview, request_free,
                                            preview_free};

void cw_formula_preview_request(CwSlot *slot, CwSession *session, CwDraftFormula old,
                                CwDraftFormula draft)
{
    Request request = {edit(cw_session_get_study(session), old, draft), draft};
    g_autofree char *key = cw_study_table_key(request.study);
    cw_slot_request(slot, key, g_memdup2(&request, sizeof request));
}

/* What has been typed of a name; NULL inside a text or after a whole value, where no name can
 * stand. */
static char *find_word(const char *text, gsize cursor, CwPlace *word)
{
    g_autofree char *before = g_strndup(text, cursor);
    g_autoptr(GArray) tokens = cw_tokens_new(before);
    const CwToken *last = tokens->len ? &g_array_index(tokens, CwToken, tokens->len - 1) : NULL;
    *word = (CwPlace){cursor, cursor};
    if (!last || (last->kind == CW_TOKEN_SIGN && !cw_token_is(last, ")")) ||
        (last->kind == CW_TOKEN_KEYWORD && last->span.end < cursor))
        return g_strdup("");
    gboolean quoted = strchr("\"[`'", before[last->span.start]) != NULL;
    gboolean unfinished = last->kind == CW_TOKEN_OPEN_QUOTE ? before[last->span.start] != '\''
                                                            : !quoted && last->span.end == cursor &&
                                                                  last->kind >= CW_TOKEN_KEYWORD;
    *word = last->span;
    return unfinished ? cw_word_key(last->text) : NULL;
}

GPtrArray *cw_formula_complete(const CwDataset *dataset, const char *text, gsize cursor,
                               CwPlace *word)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *typed = find_word(text, cursor, word);
    for (guint anywhere = 0; typed && anywhere < 2; anywhere++) {
        for (guint index = 0;
             dataset && index < dataset->table->n_columns && found->len < MOST_COMPLETIONS;
             index++) {
            g_autofree char *key = cw_word_key(dataset->columns[index]->name);
            const char *at = strstr(key, typed);
            if (index != dataset->target && at && (at > key) == anywhere)
                g_ptr_array_add(found, cw_formula_quote(dataset->columns[index]->name));
        }
        for (const CwFunction *each = cw_functions();
             !anywhere && *typed && each->name && found->len < MOST_COMPLETIONS; each++)
            if (g_str_has_prefix(each->name, typed))
                g_ptr_array_add(found, g_strconcat(each->name, "(", NULL));
    }
    return found;
}
