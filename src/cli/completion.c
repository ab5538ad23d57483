#include "cli/completion.h"

#include "cli/listing.h"
#include "cli/options.h"
#include "engine/learners/learner.h"
#include "engine/metrics/confusion.h"
#include "engine/study/bundled-tables.h"
#include "engine/study/open.h"

#include "engine/base/i18n.h"
#include <glib/gstdio.h>
#include <string.h>

#define CACHE_BYTES ((gsize)64 << 20)
/* A larger table would keep the shell waiting for its column names. */
#define MOST_BYTES_READ (32 << 20)

typedef struct {
    const char *typed;
    char *kept; /* the start of `typed`, such as "--sampler=smote+", that offers are added to */
    GString *lines;
} Offers;

static const CwOption window_options[] = {
    {"target", "COL", N_("The column to predict: a name, or a number from 1")},
    {"version", NULL, N_("Show the version")},
};

static void offer(Offers *self, const char *start, const char *name, const char *meaning)
{
    g_autofree char *word = g_strconcat(self->kept, start, name, NULL);
    g_autofree char *printable = cw_printable(word);
    if (g_str_has_prefix(word, self->typed) && g_str_equal(word, printable) &&
        !strpbrk(word, "\t\n"))
        g_string_append_printf(self->lines, "%s\t%s\n", word, meaning ? _(meaning) : "");
}

static void keep_up_to(Offers *self, const char *separator)
{
    if (!separator)
        return;
    g_free(self->kept);
    self->kept = g_strndup(self->typed, separator + 1 - self->typed);
}

static void offer_files(Offers *self)
{
    for (const CwBundledTable *sample = cw_bundled_tables(); sample->id && *self->typed; sample++)
        offer(self, CW_SAMPLE_PREFIX, sample->id, sample->title);
    g_string_append(self->lines, ":files\n");
}

static void offer_columns(Offers *self, const char *path)
{
    GStatBuf file;
    if (!path ||
        (g_stat(path, &file) == 0 && (!S_ISREG(file.st_mode) || file.st_size > MOST_BYTES_READ)))
        return;
    g_autoptr(CwPool) pool = cw_pool_new(0);
    g_autoptr(CwJob) job = cw_job_new(pool, CW_LANE_SCENARIO, NULL);
    g_autoptr(CwCache) cache = cw_cache_new(CACHE_BYTES);
    g_autoptr(CwStudy) study = cw_study_open(path, job, NULL);
    g_autoptr(CwTable) table = study ? cw_study_table(study, cache, job, NULL) : NULL;
    for (guint i = 0; table && i < table->n_columns; i++)
        offer(self, "", table->columns[i].name,
              cw_column_type_choices[table->columns[i].type].label);
}

static void offer_methods(Offers *self, const CwMethodInfo *const *methods)
{
    keep_up_to(self, strrchr(self->typed, '+'));
    for (; *methods; methods++)
        offer(self, "", (*methods)->id, (*methods)->label);
}

/* What the help calls an option's value says what kind of thing it is. */
static void offer_values(Offers *self, const CwOption *option, const char *path)
{
    const CwChoice *choices = option->list_choices ? option->list_choices() : option->choices;
    for (const CwChoice *choice = choices; choice && choice->id; choice++)
        offer(self, "", choice->id, choice->label);
    if (g_str_equal(option->value, "METHOD"))
        offer_methods(self, g_str_equal(option->name, "model") ? cw_learners() : cw_samplers());
    else if (g_str_equal(option->value, "METRIC"))
        for (CwMetric metric = 0; metric < CW_N_METRICS; metric++)
            offer(self, "", cw_metric_info(metric)->id, cw_metric_info(metric)->label);
    else if (g_str_equal(option->value, "COL"))
        offer_columns(self, path);
    else if (g_str_equal(option->value, "FILE") || strchr(option->value, '.'))
        g_string_append(self->lines, ":files\n");
}

/* The option that `word` names, as in "--seed" or "--seed=1", if it takes a value. */
static const CwOption *find_valued(const GPtrArray *options, const char *word)
{
    g_autofree char *flag = g_strndup(word, strcspn(word, "="));
    for (guint i = 0; g_str_has_prefix(flag, "--") && i < options->len; i++) {
        const CwOption *option = options->pdata[i];
        if (option->value && g_str_equal(option->name, flag + 2))
            return option;
    }
    return NULL;
}

static void offer_arguments(Offers *self, const GPtrArray *options, gboolean takes_file,
                            char **words)
{
    const CwOption *waiting = NULL;
    const char *path = NULL;
    for (; words[1]; words++) {
        if (!waiting && **words != '-')
            path = *words;
        waiting = waiting || strchr(*words, '=') ? NULL : find_valued(options, *words);
    }
    if (!waiting && strchr(self->typed, '=') && (waiting = find_valued(options, self->typed)))
        keep_up_to(self, strchr(self->typed, '='));
    if (waiting) {
        offer_values(self, waiting, path);
    } else if (takes_file && !path && *self->typed != '-') {
        offer_files(self);
    } else {
        for (guint i = 0; i < options->len; i++) {
            const CwOption *option = options->pdata[i];
            offer(self, "--", option->name, option->help);
        }
        offer(self, "--", "help", NULL);
    }
}

static void offer_for_command(Offers *self, const CwCommand *command, char **words)
{
    g_autoptr(GPtrArray) options = cw_command_list_options(command);
    offer_arguments(self, options, (command->takes & CW_TAKES_TABLE) != 0, words);
}

char *cw_complete(const CwCommand *const *commands, gsize n_commands, char **words)
{
    guint count = g_strv_length(words);
    if (count < 2)
        return g_strdup("");
    Offers offers = {words[count - 1], g_strdup(""), g_string_new(NULL)};
    if (!g_str_has_suffix(words[0], "-cli")) {
        g_autoptr(GPtrArray) options = g_ptr_array_new();
        for (gsize i = 0; i < G_N_ELEMENTS(window_options); i++)
            g_ptr_array_add(options, (gpointer)&window_options[i]);
        offer_arguments(&offers, options, TRUE, words + 1);
    } else if (count == 2 && *offers.typed == '-') {
        offer(&offers, "--", "help", NULL);
        offer(&offers, "--", "version", NULL);
    } else {
        for (gsize i = 0; i < n_commands; i++)
            if (count == 2)
                offer(&offers, "", commands[i]->name, commands[i]->summary);
            else if (g_str_equal(words[1], commands[i]->name))
                offer_for_command(&offers, commands[i], words + 2);
    }
    g_free(offers.kept);
    return g_string_free(offers.lines, FALSE);
}
