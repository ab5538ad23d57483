#include "engine/table/levels.h"

#include "engine/table/markers.h"
#include "engine/values/words.h"

#include <string.h>

#define CHECK_EVERY 32768
#define CHUNK_BYTES 4096

typedef struct {
    const char *text;
    guint32 count, level;
} Spelling;

struct CwSpellings {
    GHashTable *numbers; /* text → its index in `list`, plus 1 */
    GArray *list;
    gsize text_bytes;
    GStringChunk *copies;
};

CwSpellings *cw_spellings_new(gboolean copies)
{
    CwSpellings *self = g_new0(CwSpellings, 1);
    self->numbers = g_hash_table_new(g_str_hash, g_str_equal);
    self->list = g_array_new(FALSE, FALSE, sizeof(Spelling));
    self->copies = copies ? g_string_chunk_new(CHUNK_BYTES) : NULL;
    return self;
}

void cw_spellings_free(CwSpellings *self)
{
    g_hash_table_unref(self->numbers);
    g_array_unref(self->list);
    g_clear_pointer(&self->copies, g_string_chunk_free);
    g_free(self);
}

/* For what the containers and the levels' names will come to. */
static gboolean has_room(const CwSpellings *self, GError **error)
{
    return cw_check_room(2 * self->text_bytes + (gsize)self->list->len * CW_BYTES_PER_SPELLING,
                         error);
}

gboolean cw_spellings_add(CwSpellings *self, const char *text, guint32 *number, GError **error)
{
    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(self->numbers, text));
    if (!known) {
        text = self->copies ? g_string_chunk_insert(self->copies, text) : text;
        g_array_append_val(self->list, ((Spelling){text}));
        known = self->list->len;
        g_hash_table_insert(self->numbers, (char *)text, GUINT_TO_POINTER(known));
        self->text_bytes += strlen(text);
        if (known % CHECK_EVERY == 0 && !has_room(self, error))
            return FALSE;
    }
    *number = known - 1;
    g_array_index(self->list, Spelling, known - 1).count++;
    return TRUE;
}

char *cw_spelling_key(const char *text, const CwPlan *plan)
{
    g_autofree char *plain = cw_word_key(text);
    if (!plan->exact)
        return cw_markers_say_missing(plan->markers, plan->column, plain, FALSE)
                   ? NULL
                   : cw_level_key(plain);
    CwMarked marked = cw_markers_judge_text(plan->markers, plan->column, plain);
    return marked == CW_MARKED_MISSING || !*text || g_str_equal(text, "?") ? NULL : g_strdup(text);
}

static void assign_level(Spelling *spelling, const CwPlan *plan, GHashTable *commonest,
                         GPtrArray *levels)
{
    g_autofree char *key = cw_spelling_key(spelling->text, plan);
    if (!key) {
        spelling->level = CW_MISSING_CODE;
        return;
    }
    const Spelling *rival = g_hash_table_lookup(commonest, key);
    spelling->level = rival ? rival->level : levels->len;
    if (rival && rival->count >= spelling->count)
        return;
    if (!rival)
        g_ptr_array_add(levels, NULL);
    g_free(levels->pdata[spelling->level]);
    levels->pdata[spelling->level] = cw_word_trim(spelling->text);
    g_hash_table_insert(commonest, g_steal_pointer(&key), spelling);
}

gboolean cw_spellings_merge(CwSpellings *self, const CwPlan *plan, CwColumn *column, gsize n_rows,
                            CwJob *job, GError **error)
{
    g_hash_table_remove_all(self->numbers);
    if (!has_room(self, error))
        return FALSE;
    g_autoptr(GHashTable) commonest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    column->levels = g_ptr_array_new_with_free_func(g_free);
    column->single_quoted = TRUE;
    for (guint i = 0; i < self->list->len; i++) {
        Spelling *spelling = &g_array_index(self->list, Spelling, i);
        assign_level(spelling, plan, commonest, column->levels);
        if (spelling->level != CW_MISSING_CODE)
            column->single_quoted &=
                *spelling->text == '\'' && g_str_has_suffix(spelling->text + 1, "'");
        if (i % CHECK_EVERY == 0 && !cw_job_check(job, error))
            return FALSE;
    }
    for (gsize row = 0; row < n_rows; row++) {
        cw_scratch_step(column->scratch, row);
        column->codes[row] = g_array_index(self->list, Spelling, column->codes[row]).level;
    }
    return TRUE;
}
