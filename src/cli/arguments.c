#include "cli/arguments.h"

#include "cli/options.h"

#include "engine/base/i18n.h"

/* An option, and where GOption leaves what it was given. */
typedef struct {
    CwOption option;
    char *help;
    GStrv values;
    gboolean switched;
} Slot;

static void slot_free(gpointer slot)
{
    g_strfreev(((Slot *)slot)->values);
    g_free(((Slot *)slot)->help);
    g_free(slot);
}

const char *const *cw_call_options(const CwCall *self, const char *name)
{
    static const char *const none[] = {NULL};
    const char *const *values = g_hash_table_lookup(self->given, name);
    return values ? values : none;
}

const char *cw_call_option(const CwCall *self, const char *name)
{
    return cw_call_options(self, name)[0];
}

static char *describe(const CwOption *option)
{
    GString *help = g_string_new(_(option->help));
    const CwChoice *choices = option->list_choices ? option->list_choices() : NULL;
    for (guint i = 0; choices && choices[i].id; i++)
        g_string_append_printf(help, i ? ", %s" : ": %s", choices[i].id);
    return g_string_free(help, FALSE);
}

/* Values are taken as bytes, so that they do not depend on the locale's character set. */
static void add_options(GOptionGroup *group, const CwCommand *command, GPtrArray *slots)
{
    g_autoptr(GPtrArray) options = cw_command_list_options(command);
    for (guint i = 0; i < options->len; i++) {
        const CwOption *option = options->pdata[i];
        Slot *slot = g_new0(Slot, 1);
        *slot = (Slot){*option, describe(option)};
        g_ptr_array_add(slots, slot);
        const GOptionEntry entries[] = {
            {option->name, 0, G_OPTION_FLAG_IN_MAIN,
             option->value ? G_OPTION_ARG_FILENAME_ARRAY : G_OPTION_ARG_NONE,
             option->value ? (gpointer)&slot->values : (gpointer)&slot->switched, slot->help,
             option->value},
            {NULL}};
        g_option_group_add_entries(group, entries);
    }
}

static gboolean collect(CwCall *call, Slot *slot, GError **error)
{
    const CwOption *option = &slot->option;
    if (slot->switched)
        slot->values = g_strdupv((char *[]){(char *)"", NULL});
    if (!slot->values && option->required)
        return cw_fail(error, CW_ERROR_USAGE, _("“%s” needs the option --%s."), call->command->name,
                       option->name);
    if (slot->values && slot->values[1] && !option->repeatable)
        return cw_fail(error, CW_ERROR_USAGE, _("“%s” takes the option --%s only once."),
                       call->command->name, option->name);
    if (slot->values)
        g_hash_table_insert(call->given, (char *)option->name, g_steal_pointer(&slot->values));
    return TRUE;
}

static gboolean collect_file(CwCall *call, char **rest, GError **error)
{
    rest += g_strcmp0(rest[0], "--") == 0;
    guint wanted = (call->command->takes & CW_TAKES_TABLE) != 0;
    if (g_strv_length(rest) < wanted)
        return cw_fail(error, CW_ERROR_USAGE, _("“%s” needs a FILE: a table or a saved study."),
                       call->command->name);
    if (g_strv_length(rest) > wanted)
        return cw_fail(error, CW_ERROR_USAGE,
                       _("“%s” was not expected. Put quotes round a name that has spaces."),
                       rest[wanted]);
    g_hash_table_insert(call->given, (char *)CW_FILE_ARGUMENT, g_strdupv(rest));
    return TRUE;
}

gboolean cw_arguments_parse(CwCall *call, char **words, GError **error)
{
    const CwCommand *command = call->command;
    g_autofree char *usage =
        g_strconcat(command->name, command->takes & CW_TAKES_TABLE ? " FILE" : "", NULL);
    g_autoptr(GOptionContext) context = g_option_context_new(usage);
    g_option_context_set_summary(context, _(command->summary));
    g_autoptr(GPtrArray) slots = g_ptr_array_new_with_free_func(slot_free);
    GOptionGroup *group = g_option_group_new(command->name, "", "", NULL, NULL);
    g_option_context_set_main_group(context, group);
    add_options(group, command, slots);

    g_auto(GStrv) rest = g_strdupv(words);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, &rest, &cause))
        return cw_fail(error, CW_ERROR_USAGE, "%s.", cause->message);
    for (guint i = 0; i < slots->len; i++)
        if (!collect(call, slots->pdata[i], error))
            return FALSE;
    return collect_file(call, rest + 1, error);
}
