#include "engine/table/dataset.h"
#include "engine/table/twins.h"

#include "engine/base/i18n.h"

const CwChoice cw_role_choices[] = {
    [CW_ROLE_GUESS] = {"auto", N_("Automatic")},    [CW_ROLE_FEATURE] = {"feature", N_("Feature")},
    [CW_ROLE_IGNORED] = {"ignored", N_("Ignored")}, [CW_ROLE_SCORE] = {"score", N_("Score")},
    [CW_ROLE_TARGET] = {"target", N_("Target")},    {NULL},
};

const CwChoice cw_tidy_choices[] = {
    {"typos"}, {"tiny-classes"}, {"made-rows"}, {"conflicts"}, {"duplicates"}, {NULL},
};

/* The entry for `column` in a fresh copy of the choices. It moves to the end: the last word wins.
 */
static CwColumnChoice *edit_choice(CwRoles *self, const char *column)
{
    CwColumnChoice edited = {g_intern_string(column)};
    GArray *copy = g_array_new(FALSE, FALSE, sizeof(CwColumnChoice));
    for (guint i = 0; self->columns && i < self->columns->len; i++) {
        CwColumnChoice choice = g_array_index(self->columns, CwColumnChoice, i);
        if (choice.column == edited.column)
            edited = choice;
        else
            g_array_append_val(copy, choice);
    }
    g_array_append_val(copy, edited);
    g_clear_pointer(&self->columns, g_array_unref);
    self->columns = copy;
    return &g_array_index(copy, CwColumnChoice, copy->len - 1);
}

void cw_roles_set_role(CwRoles *self, const char *column, CwRole role)
{
    CwColumnChoice *choice = edit_choice(self, column);
    choice->role = role;
    if (role == CW_ROLE_GUESS && !choice->retyped)
        g_array_set_size(self->columns, self->columns->len - 1);
}

void cw_roles_set_type(CwRoles *self, const char *column, CwColumnType type)
{
    CwColumnChoice *choice = edit_choice(self, column);
    choice->retyped = TRUE;
    choice->type = type;
}

void cw_roles_forget_type(CwRoles *self, const char *column)
{
    CwColumnChoice *choice = edit_choice(self, column);
    choice->retyped = FALSE;
    cw_roles_set_role(self, column, choice->role);
}

guint cw_roles_unwanted_repeats(const CwRoles *self)
{
    return (self->tidy & CW_TIDY_DUPLICATES ? CW_REPEAT_DUPLICATE : 0) |
           (self->tidy & CW_TIDY_CONFLICTS ? CW_REPEAT_CONFLICT : 0);
}
