#include "engine/base/method.h"

#include "engine/base/format.h"
#include "engine/base/i18n.h"

#include <math.h>
#include <string.h>

#define MOST_ROWS_WANTED 100000000

guint cw_method_info_n_params(const CwMethodInfo *info)
{
    guint count = 0;
    while (count < CW_MAX_PARAMS && info->params[count])
        count++;
    return count;
}

const CwMethodInfo *cw_method_info_find(const CwMethodInfo *const *known, const char *id)
{
    for (; *known; known++)
        if (g_ascii_strcasecmp((*known)->id, id) == 0)
            return *known;
    return NULL;
}

static int find_param(const CwMethodInfo *info, const char *id)
{
    for (guint i = 0; i < cw_method_info_n_params(info); i++)
        if (g_ascii_strcasecmp(info->params[i]->id, id) == 0)
            return (int)i;
    return -1;
}

static void append_listed(GString *list, const char *separator, const char *item)
{
    g_string_append_printf(list, "%s%s", list->len ? separator : "", item);
}

CwMethod cw_method_default(const CwMethodInfo *info)
{
    CwMethod method = {.info = info};
    for (guint i = 0; i < cw_method_info_n_params(info); i++)
        method.values[i] = info->params[i]->fallback;
    return method;
}

double cw_method_get(const CwMethod *self, const char *param)
{
    int index = find_param(self->info, param);
    return index < 0 ? NAN : self->values[index];
}

/* Labels are percent-escaped, since they may hold the separators. NULL if malformed. */
static GArray *parse_counts(const char *text)
{
    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(CwClassCount));
    g_auto(GStrv) entries = g_strsplit(text, "/", -1);
    for (char **entry = entries; *entry; entry++) {
        const char *colon = strrchr(*entry, ':');
        g_autofree char *label = colon ? g_uri_unescape_segment(*entry, colon, NULL) : NULL;
        guint64 rows = 0;
        if (!label || !g_utf8_validate(label, -1, NULL) ||
            !g_ascii_string_to_unsigned(colon + 1, 10, 1, MOST_ROWS_WANTED, &rows, NULL))
            return NULL;
        CwClassCount count = {g_intern_string(g_strstrip(label)), rows};
        g_array_append_val(counts, count);
    }
    return g_steal_pointer(&counts);
}

GArray *cw_method_counts(const CwMethod *self)
{
    return parse_counts(self->counts ? self->counts : "");
}

void cw_method_set_counts(CwMethod *self, const GArray *counts)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < counts->len; i++) {
        const CwClassCount *count = &g_array_index(counts, CwClassCount, i);
        append_listed(text, "/", "");
        g_string_append_uri_escaped(text, count->label, NULL, TRUE);
        g_string_append_printf(text, ":%" G_GSIZE_FORMAT, count->rows);
    }
    self->counts = text->len ? g_intern_string(text->str) : NULL;
}

static gboolean set_counts(CwMethod *self, const char *text, GError **error)
{
    g_autoptr(GArray) counts = parse_counts(text);
    if (!counts)
        return cw_fail(
            error, CW_ERROR_USAGE,
            _("“%s” is not a list of rows per class. Write it like counts=small:500/large:800, with counts from 1 to %s."),
            text, cw_format_count(MOST_ROWS_WANTED).text);
    cw_method_set_counts(self, counts);
    return TRUE;
}

static gboolean set_choice(CwMethod *self, int index, const char *text, GError **error)
{
    const CwParam *param = self->info->params[index];
    g_autoptr(GString) ids = g_string_new(NULL);
    for (int i = 0; param->choices[i].id; i++) {
        if (g_ascii_strcasecmp(param->choices[i].id, text) == 0) {
            self->values[index] = i;
            return TRUE;
        }
        append_listed(ids, ", ", param->choices[i].id);
    }
    return cw_fail(error, CW_ERROR_USAGE,
                   _("The setting “%s” of %s cannot be “%s”. Choose from: %s."), param->id,
                   self->info->id, text, ids->str);
}

static gboolean set_number(CwMethod *self, int index, const char *text, GError **error)
{
    const CwParam *param = self->info->params[index];
    gboolean whole = param->type == CW_PARAM_WHOLE;
    double value = 0;
    if (cw_parse_number(text, &value) && value >= param->min && value <= param->max &&
        (!whole || value == floor(value))) {
        self->values[index] = value;
        return TRUE;
    }
    return cw_fail(error, CW_ERROR_USAGE,
                   whole
                       ? _("The setting “%s” of %s must be a whole number from %s to %s, not “%s”.")
                       : _("The setting “%s” of %s must be a number from %s to %s, not “%s”."),
                   param->id, self->info->id, cw_format_number(param->min, 6).text,
                   cw_format_number(param->max, 6).text, text);
}

static gboolean refuse_param(const CwMethodInfo *info, const char *param, GError **error)
{
    g_autoptr(GString) ids = g_string_new(NULL);
    for (guint i = 0; i < cw_method_info_n_params(info); i++)
        append_listed(ids, ", ", info->params[i]->id);
    if (ids->len == 0)
        return cw_fail(error, CW_ERROR_USAGE,
                       _("The method %s has no settings, so “%s” cannot be set."), info->id, param);
    return cw_fail(error, CW_ERROR_USAGE,
                   _("The method %s has no setting “%s”. Its settings are: %s."), info->id, param,
                   ids->str);
}

gboolean cw_method_set(CwMethod *self, const char *param, const char *text, GError **error)
{
    int index = find_param(self->info, param);
    if (index < 0)
        return refuse_param(self->info, param, error);
    CwParamType type = self->info->params[index]->type;
    if (type == CW_PARAM_COUNTS)
        return set_counts(self, text, error);
    if (*text == '\0') {
        self->values[index] = self->info->params[index]->fallback;
        return TRUE;
    }
    return type == CW_PARAM_CHOICE ? set_choice(self, index, text, error)
                                   : set_number(self, index, text, error);
}

static gboolean parse_settings(CwMethod *self, const char *text, GError **error)
{
    g_auto(GStrv) settings = g_strsplit(text, ",", -1);
    for (char **setting = settings; *setting; setting++) {
        g_auto(GStrv) pair = g_strsplit(*setting, "=", 2);
        if (!pair[0] || !pair[1] || *g_strstrip(pair[1]) == '\0')
            return cw_fail(
                error, CW_ERROR_USAGE,
                _("“%s” in the settings of %s is not of the form name=value. Decimals take a point, as in 0.5."),
                *setting, self->info->id);
        if (!cw_method_set(self, g_strstrip(pair[0]), pair[1], error))
            return FALSE;
    }
    return TRUE;
}

gboolean cw_method_parse(CwMethod *self, const CwMethodInfo *const *known, const char *text,
                         GError **error)
{
    const char *colon = strchr(text, ':');
    g_autofree char *name = g_strndup(text, colon ? (gsize)(colon - text) : strlen(text));
    const CwMethodInfo *info = cw_method_info_find(known, g_strstrip(name));
    if (!info) {
        g_autoptr(GString) ids = g_string_new(NULL);
        for (; *known; known++)
            append_listed(ids, ", ", (*known)->id);
        return cw_fail(error, CW_ERROR_USAGE, _("There is no method called “%s”. Choose from: %s."),
                       name, ids->str);
    }
    CwMethod method = cw_method_default(info);
    if (colon && !parse_settings(&method, colon + 1, error))
        return FALSE;
    *self = method;
    return TRUE;
}

char *cw_method_value_text(const CwMethod *self, guint index)
{
    const CwParam *param = self->info->params[index];
    double value = self->values[index];
    if (param->type == CW_PARAM_COUNTS)
        return g_strdup(self->counts ? self->counts : "");
    if (isnan(value))
        return g_strdup("");
    if (param->type == CW_PARAM_CHOICE)
        return g_strdup(param->choices[(int)value].id);
    return g_strdup(cw_format_exact(value).text);
}

static gboolean is_default(const CwMethod *self, guint index)
{
    const CwParam *param = self->info->params[index];
    if (param->type == CW_PARAM_COUNTS)
        return !self->counts;
    return isnan(self->values[index]) || self->values[index] == param->fallback;
}

char *cw_method_to_string(const CwMethod *self, gboolean in_full)
{
    GString *text = g_string_new(self->info->id);
    char separator = ':';
    for (guint i = 0; i < cw_method_info_n_params(self->info); i++) {
        g_autofree char *value = cw_method_value_text(self, i);
        if (*value && (in_full || !is_default(self, i))) {
            g_string_append_printf(text, "%c%s=%s", separator, self->info->params[i]->id, value);
            separator = ',';
        }
    }
    return g_string_free(text, FALSE);
}

char *cw_method_label(const CwMethod *self, gboolean detailed)
{
    g_autoptr(GString) changed = g_string_new(NULL);
    for (guint i = 0; detailed && i < cw_method_info_n_params(self->info); i++) {
        const CwParam *param = self->info->params[i];
        if (is_default(self, i))
            continue;
        g_autofree char *value = param->type == CW_PARAM_CHOICE
                                     ? g_strdup(_(param->choices[(int)self->values[i]].label))
                                     : cw_method_value_text(self, i);
        g_autofree char *setting =
            g_strdup_printf(C_("setting and value", "%s %s"), _(param->label), value);
        g_autofree char *lowered = g_utf8_strdown(setting, -1);
        append_listed(changed, C_("between settings", ", "),
                      param->type == CW_PARAM_COUNTS ? setting : lowered);
    }
    return changed->len ? g_strdup_printf(C_("method and settings", "%s (%s)"),
                                          _(self->info->label), changed->str)
                        : g_strdup(_(self->info->label));
}
