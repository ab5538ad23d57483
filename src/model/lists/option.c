#include "model/lists/option.h"

#include "engine/values/words.h"

#include "engine/base/i18n.h"

struct _CwOption {
    GObject parent;
    char *id, *label, *help;
};

G_DEFINE_FINAL_TYPE(CwOption, cw_option, G_TYPE_OBJECT)

enum { PROP_LABEL = 1, PROP_HELP, PROP_HAS_HELP };

static void cw_option_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    CwOption *self = CW_OPTION(object);
    if (id == PROP_HAS_HELP)
        g_value_set_boolean(value, self->help != NULL);
    else
        g_value_set_string(value, id == PROP_LABEL ? self->label : self->help);
}

static void cw_option_finalize(GObject *object)
{
    CwOption *self = CW_OPTION(object);
    g_free(self->id);
    g_free(self->label);
    g_free(self->help);
    G_OBJECT_CLASS(cw_option_parent_class)->finalize(object);
}

static void cw_option_class_init(CwOptionClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    object_class->get_property = cw_option_get_property;
    object_class->finalize = cw_option_finalize;
    g_object_class_install_property(
        object_class, PROP_LABEL, g_param_spec_string("label", NULL, NULL, NULL, G_PARAM_READABLE));
    g_object_class_install_property(
        object_class, PROP_HELP, g_param_spec_string("help", NULL, NULL, NULL, G_PARAM_READABLE));
    g_object_class_install_property(
        object_class, PROP_HAS_HELP,
        g_param_spec_boolean("has-help", NULL, NULL, FALSE, G_PARAM_READABLE));
}

static void cw_option_init(CwOption *self)
{
}

const char *cw_option_get_id(CwOption *self)
{
    return self->id;
}

GPtrArray *cw_options_new(void)
{
    return g_ptr_array_new_with_free_func(g_object_unref);
}

void cw_options_add(GPtrArray *options, const char *id, const char *label, const char *help)
{
    CwOption *option = g_object_new(CW_TYPE_OPTION, NULL);
    option->id = g_strdup(id);
    option->label = cw_word_shorten(label);
    option->help = g_strdup(help);
    g_ptr_array_add(options, option);
}

void cw_options_add_choices(GPtrArray *options, const CwChoice *choices)
{
    for (; choices->id; choices++)
        cw_options_add(options, choices->id, _(choices->label), NULL);
}

void cw_options_add_methods(GPtrArray *options, const CwMethodInfo *const *methods)
{
    for (; *methods; methods++)
        cw_options_add(options, (*methods)->id, _((*methods)->label), _((*methods)->help));
}

gboolean cw_options_equal(const GPtrArray *a, const GPtrArray *b)
{
    gboolean equal = a->len == b->len;
    for (guint i = 0; equal && i < a->len; i++) {
        const CwOption *first = a->pdata[i], *second = b->pdata[i];
        equal = g_str_equal(first->id, second->id) && g_str_equal(first->label, second->label) &&
                g_strcmp0(first->help, second->help) == 0;
    }
    return equal;
}
