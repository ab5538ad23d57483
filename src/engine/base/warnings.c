#include "engine/base/warnings.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/base/list.h"
#include "engine/base/placeholders.h"

#include "engine/base/i18n.h"
#include <string.h>

static char *fill(const CwWarning *self, const char *pattern)
{
    CwText count = cw_format_count((double)self->count),
           total = cw_format_count((double)self->total);
    CwText share = cw_format_percent(self->share), other = cw_format_percent(self->other_share);
    return cw_fill(pattern, "code", cw_warning_info(self)->code, "column", self->column, "class",
                   self->class, "table", self->table, "value", self->value, "other", self->other,
                   "method", self->method ? _(self->method) : NULL, "count", count.text, "total",
                   total.text, "share", share.text, "other_share", other.text, NULL);
}

static char *word(const CwWarning *self, CwPhrase phrase)
{
    return fill(self, phrase.many ? ngettext(phrase.one, phrase.many, self->count) : _(phrase.one));
}

char *cw_warning_summary(const CwWarning *self)
{
    const CwWarningInfo *info = cw_warning_info(self);
    g_autofree char *text = word(self, info->text);
    if (self->accepted && info->severity != CW_SEVERITY_CHOSEN)
        /* Translators: %s is a warning. */
        return g_strdup_printf(_("Seen and accepted: %s"), text);
    return self->scenario
               ? g_strdup_printf(C_("scenario's warning", "%s: %s"), self->scenario, text)
               : g_steal_pointer(&text);
}

char *cw_warning_text(const CwWarning *self)
{
    gboolean has_detail = cw_warning_info(self)->detail.one != NULL;
    return cw_join_sentences(cw_warning_summary(self),
                             has_detail ? word(self, cw_warning_info(self)->detail) : NULL);
}

const CwRemedy *cw_warning_remedy(const CwWarning *self, guint index)
{
    static const CwRemedy reverts[] = {{N_("Revert"), "accept", "{code}", TRUE},
                                       {N_("Revert"), "accept", "{code}:{column}", TRUE}};
    const CwWarningInfo *info = cw_warning_info(self);
    if (self->accepted && info->severity != CW_SEVERITY_CHOSEN)
        return index == 0 ? &reverts[self->column != NULL] : NULL;
    return index < CW_MAX_REMEDIES && info->remedies[index].label ? &info->remedies[index] : NULL;
}

char *cw_warning_remedy_value(const CwWarning *self, const CwRemedy *remedy)
{
    return fill(self, remedy->value);
}

GPtrArray *cw_warnings_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

void cw_warnings_add(GPtrArray *warnings, const CwWarning *warning)
{
    CwWarning own = *warning;
    const char **texts[] = {&own.column, &own.class, &own.table,
                            &own.value,  &own.other, &own.scenario};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = g_intern_string(*texts[i]);
    own.accepted |= cw_warning_info(&own)->severity == CW_SEVERITY_CHOSEN;

    guint place = 0;
    for (; place < warnings->len; place++) {
        const CwWarning *known = warnings->pdata[place];
        if (known->kind > own.kind)
            break;
        if (known->kind == own.kind && known->column == own.column && known->value == own.value &&
            known->table == own.table &&
            (own.kind != CW_WARN_CHOICE_DROPPED || known->method == own.method))
            return;
    }
    g_ptr_array_insert(warnings, (int)place, g_memdup2(&own, sizeof own));
}

void cw_warnings_extend(GPtrArray *warnings, const GPtrArray *more)
{
    for (guint i = 0; more && i < more->len; i++)
        cw_warnings_add(warnings, more->pdata[i]);
}

static gboolean are_equal(const CwWarning *a, const CwWarning *b)
{
    return a->kind == b->kind && a->column == b->column && a->class == b->class &&
           a->table == b->table && a->value == b->value && a->other == b->other &&
           a->method == b->method && a->count == b->count && a->total == b->total &&
           a->share == b->share && a->other_share == b->other_share && a->scenario == b->scenario &&
           a->accepted == b->accepted;
}

gboolean cw_warnings_equal(const GPtrArray *a, const GPtrArray *b)
{
    for (guint i = 0; i < MIN(a->len, b->len); i++)
        if (!are_equal(a->pdata[i], b->pdata[i]))
            return FALSE;
    return a->len == b->len;
}

char *cw_warnings_text(const GPtrArray *warnings)
{
    GString *lines = g_string_new(NULL);
    for (guint i = 0; i < warnings->len; i++) {
        const CwWarning *warning = warnings->pdata[i];
        g_autofree char *text = cw_warning_text(warning);
        if (!warning->accepted)
            g_string_append_printf(lines, "%s%s", lines->len ? "\n" : "", text);
    }
    return g_string_free(lines, FALSE);
}

const CwWarning *cw_warnings_find(const GPtrArray *warnings, const char *code)
{
    for (guint i = 0; i < warnings->len; i++) {
        const CwWarning *warning = warnings->pdata[i];
        if (!warning->accepted && g_str_equal(cw_warning_info(warning)->code, code))
            return warning;
    }
    return NULL;
}

const CwWarning *cw_warnings_find_effect(const GPtrArray *warnings, CwEffect effect)
{
    for (guint i = 0; i < warnings->len; i++) {
        const CwWarning *warning = warnings->pdata[i];
        if (!warning->accepted && cw_warning_info(warning)->effect == effect)
            return warning;
    }
    return NULL;
}

gboolean cw_accepted_covers(const char *accepted, const char *code, const char *column)
{
    if (!accepted)
        return FALSE;
    g_autofree char *entry = g_strconcat(code, ":", column, NULL);
    return cw_list_holds(accepted, code) || (column && cw_list_holds(accepted, entry));
}

void cw_warnings_accept(GPtrArray *warnings, const char *accepted)
{
    for (guint i = 0; i < warnings->len; i++) {
        CwWarning *warning = warnings->pdata[i];
        const CwWarningInfo *info = cw_warning_info(warning);
        if (cw_accepted_covers(accepted, info->code, warning->column))
            warning->accepted = TRUE;
    }
}

gboolean cw_accepted_append(const char **accepted, const char *entry, GError **error)
{
    const char *column = entry + strcspn(entry, ":");
    g_autofree char *typed = g_strstrip(g_utf8_make_valid(entry, column - entry));
    const char *code = cw_warning_code_find(typed);
    if (!code)
        return cw_fail(
            error, CW_ERROR_USAGE,
            _("There is no warning “%s”. Give its code, such as duplicates, or a code and a column, such as leak:refund."),
            typed);
    g_autofree char *known = g_strconcat(code, column, NULL);
    return cw_list_append(accepted, known, error);
}

typedef CwWarning CwRefusalPrivate;

static void cw_refusal_private_init(CwRefusalPrivate *self)
{
}

static void cw_refusal_private_copy(const CwRefusalPrivate *from, CwRefusalPrivate *to)
{
    *to = *from;
}

static void cw_refusal_private_clear(CwRefusalPrivate *self)
{
}

GQuark cw_refusal_quark(void);
G_DEFINE_EXTENDED_ERROR(CwRefusal, cw_refusal)

gboolean cw_warnings_allow_verdict(const GPtrArray *warnings, GError **error)
{
    const CwWarning *warning = cw_warnings_find_effect(warnings, CW_EFFECT_REFUSED);
    if (!warning)
        return TRUE;
    g_autofree char *text = cw_warning_text(warning);
    GError *refusal = g_error_new_literal(cw_refusal_quark(), warning->kind, text);
    *cw_refusal_get_private(refusal) = *warning;
    g_propagate_error(error, refusal);
    return FALSE;
}

const CwWarning *cw_error_warning(const GError *error)
{
    return error && error->domain == cw_refusal_quark() ? cw_refusal_get_private(error) : NULL;
}
