#include "cli/command.h"
#include "cli/listing.h"
#include "engine/base/format.h"
#include "engine/learners/learner.h"

#include "engine/base/i18n.h"

static const char *const type_names[] = {[CW_PARAM_WHOLE] = "whole",
                                         [CW_PARAM_REAL] = "real",
                                         [CW_PARAM_CHOICE] = "choice",
                                         [CW_PARAM_COUNTS] = "counts"};

static void write_param(JsonBuilder *json, const CwParam *param)
{
    cw_json_begin_object(json, NULL);
    cw_json_string(json, "name", param->id);
    cw_json_string(json, "label", _(param->label));
    cw_json_string(json, "help", param->help ? _(param->help) : NULL);
    cw_json_string(json, "type", type_names[param->type]);
    if (param->type == CW_PARAM_CHOICE) {
        cw_json_string(json, "default", param->choices[(int)param->fallback].id);
        cw_json_begin_array(json, "choices");
        for (const CwChoice *choice = param->choices; choice->id; choice++)
            cw_json_string(json, NULL, choice->id);
        json_builder_end_array(json);
    } else if (param->type != CW_PARAM_COUNTS) {
        cw_json_number(json, "default", param->fallback);
        cw_json_number(json, "min", param->min);
        cw_json_number(json, "max", param->max);
    }
    json_builder_end_object(json);
}

static void write_methods(JsonBuilder *json, const char *name, const CwMethodInfo *const *methods)
{
    cw_json_begin_array(json, name);
    for (; *methods; methods++) {
        const CwMethodInfo *info = *methods;
        cw_json_begin_object(json, NULL);
        cw_json_string(json, "name", info->id);
        cw_json_string(json, "label", _(info->label));
        cw_json_string(json, "help", _(info->help));
        cw_json_string(json, "drawback", info->drawback ? _(info->drawback) : NULL);
        cw_json_begin_array(json, "parameters");
        for (guint i = 0; i < cw_method_info_n_params(info); i++)
            write_param(json, info->params[i]);
        json_builder_end_array(json);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static char *describe_range(const CwParam *param)
{
    if (param->type == CW_PARAM_COUNTS)
        return g_strdup("A:500/B:300");
    if (param->type != CW_PARAM_CHOICE)
        return g_strdup_printf(C_("range", "%s to %s"), cw_format_exact(param->min).text,
                               cw_format_exact(param->max).text);
    GString *choices = g_string_new(NULL);
    for (const CwChoice *choice = param->choices; choice->id; choice++)
        g_string_append_printf(choices, choices->len ? "|%s" : "%s", choice->id);
    return g_string_free(choices, FALSE);
}

static void print_methods(GString *out, const char *heading, const CwMethodInfo *const *methods)
{
    g_string_append_printf(out, "%s\n", heading);
    for (; *methods; methods++) {
        const CwMethodInfo *info = *methods;
        CwMethod method = cw_method_default(info);
        g_string_append_printf(out, "\n%s · %s\n  %s\n", info->id, _(info->label), _(info->help));
        g_autoptr(CwListing) listing = cw_listing_new("llll");
        for (guint i = 0; i < cw_method_info_n_params(info); i++) {
            g_autofree char *value = cw_method_value_text(&method, i);
            g_autofree char *setting = g_strconcat(info->params[i]->id, "=", value, NULL);
            g_autofree char *range = describe_range(info->params[i]);
            cw_listing_row(listing, "  ", setting, range, _(info->params[i]->label));
        }
        g_autoptr(GString) params = g_string_new(NULL);
        cw_listing_print(listing, FALSE, params);
        g_string_append(out, params->str);
    }
    g_string_append_c(out, '\n');
}

static gboolean run(CwCall *call, GError **error)
{
    if (call->json) {
        write_methods(call->json, "samplers", cw_samplers());
        write_methods(call->json, "models", cw_learners());
        return TRUE;
    }
    print_methods(call->text, _("SAMPLERS"), cw_samplers());
    print_methods(call->text, _("MODELS"), cw_learners());
    g_string_append_printf(
        call->text, "%s\n",
        _("Write a method as NAME:key=value,… and chain samplers with +, as in smote:k=7+tomek.\nThe sampler none changes nothing. smote-tomek and smote-enn clean both classes after SMOTE."));
    return TRUE;
}

const CwCommand cw_command_methods = {
    "methods", N_("List the samplers and models, with their parameters."), 0, NULL, run};
