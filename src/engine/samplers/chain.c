#include "engine/samplers/chain.h"

#include "engine/samplers/sampler.h"

#include "engine/base/i18n.h"
#include <string.h>

/* In the order in which they are offered. */
/* clang-format off */
#define SAMPLERS(X) \
    X(smote) \
    X(borderline_smote) \
    X(adasyn) \
    X(random_over) \
    X(bayes_net) \
    X(gan) \
    X(tomek) \
    X(nearmiss) \
    X(enn) \
    X(oss) \
    X(random_under)
/* clang-format on */

#define DECLARE(name) extern const CwSampler cw_sampler_##name;
#define DESCRIBE(name) &cw_sampler_##name.info,

SAMPLERS(DECLARE)

static const struct {
    const char *name, *cleaner;
} SHORT_NAMES[] = {
    {"smote-tomek", "tomek:remove=both"},
    {"smote-enn", "enn:remove=both"},
};

const CwMethodInfo *const *cw_samplers(void)
{
    static const CwMethodInfo *const all[] = {SAMPLERS(DESCRIBE) NULL};
    return all;
}

gboolean cw_sampler_grows(const CwMethodInfo *info)
{
    return ((const CwSampler *)info)->grow != NULL;
}

static gboolean add_step(CwChain *self, const char *text, GError **error)
{
    if (self->n_steps == CW_MAX_STEPS)
        return cw_fail(error, CW_ERROR_USAGE, _("A chain of samplers can have at most %d steps."),
                       CW_MAX_STEPS);
    return cw_method_parse(&self->steps[self->n_steps++], cw_samplers(), text, error);
}

/* The settings after a short name are SMOTE's. */
static gboolean add_part(CwChain *self, const char *text, GError **error)
{
    const char *settings = text + strcspn(text, ":");
    g_autofree char *name = g_strstrip(g_strndup(text, settings - text));
    if (g_ascii_strcasecmp(name, "none") == 0)
        return !*settings || cw_fail(error, CW_ERROR_USAGE, _("The sampler none has no settings."));
    for (guint i = 0; i < G_N_ELEMENTS(SHORT_NAMES); i++) {
        if (g_ascii_strcasecmp(name, SHORT_NAMES[i].name) == 0) {
            g_autofree char *smote = g_strconcat("smote", settings, NULL);
            return add_step(self, smote, error) && add_step(self, SHORT_NAMES[i].cleaner, error);
        }
    }
    return add_step(self, text, error);
}

gboolean cw_chain_parse(CwChain *self, const char *text, GError **error)
{
    CwChain chain = {0};
    g_auto(GStrv) parts = g_strsplit(text, "+", -1);
    for (char **part = parts; *part; part++) {
        if (*g_strstrip(*part) == '\0')
            return cw_fail(error, CW_ERROR_USAGE,
                           _("The chain “%s” has an empty step. Write it like smote+tomek."), text);
        if (!add_part(&chain, *part, error))
            return FALSE;
    }
    *self = chain;
    return TRUE;
}

static char *join_steps(const CwChain *self, const char *separator,
                        char *(*describe)(const CwMethod *, gboolean), gboolean fully)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < self->n_steps; i++) {
        g_autofree char *step = describe(&self->steps[i], fully);
        g_string_append_printf(text, "%s%s", i ? separator : "", step);
    }
    return g_string_free(text, FALSE);
}

char *cw_chain_to_string(const CwChain *self, gboolean in_full)
{
    return self->n_steps ? join_steps(self, "+", cw_method_to_string, in_full) : g_strdup("none");
}

char *cw_chain_label(const CwChain *self, gboolean detailed)
{
    return self->n_steps ? join_steps(self, " + ", cw_method_label, detailed)
                         : g_strdup(_("No resampling"));
}
