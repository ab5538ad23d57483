#include "report/handover/card.h"

#include "engine/base/list.h"
#include "engine/base/placeholders.h"
#include "engine/values/words.h"
#include "report/reasons/words.h"
#include "report/words/amounts.h"
#include "report/words/case-words.h"
#include "report/words/nouns.h"
#include "report/words/prediction-words.h"

#include "engine/base/i18n.h"

#define WHOLE_MONEY_FROM 100

const char *cw_card_heading(CwCardSection section)
{
    static const char *const headings[CW_N_CARD_SECTIONS] = {
        N_("What it is for"), N_("What it promised"), N_("What it was trained on"),
        N_("What drives it"), N_("Blind spots"),      N_("Assumptions"),
        N_("Caveats")};
    return _(headings[section]);
}

const char *cw_direction_arrow(CwDirection direction)
{
    return (const char *const[]){"", "↑", "↓", "↕"}[direction];
}

char *cw_key_figure_label(CwMetric metric, const CwPolicy *policy)
{
    static const char *const savings[] = {N_("Saving per 1,000 rows"), N_("Saving per day"),
                                          N_("Saving per week"),       N_("Saving per month"),
                                          N_("Saving per quarter"),    N_("Saving per year")};
    if (metric == CW_FIGURE_SAVING)
        return g_strdup(_(savings[policy->choices->terms.per]));
    const char *label =
        metric == CW_METRIC_AVERAGE_PRECISION ? _("PR AUC") : _(cw_metric_info(metric)->label);
    return cw_policy_is_binary(policy) ? g_strdup(label) : g_strdup_printf(_("%s (macro)"), label);
}

static CwText format_figure(const CwKeyFigure *figure, double value, const CwPolicy *policy)
{
    if (figure->metric != CW_FIGURE_SAVING)
        return cw_format_metric(figure->metric, value, NULL);
    return cw_format_money(fabs(figure->value) >= WHOLE_MONEY_FROM ? round(value) : value,
                           policy->choices->terms.currency);
}

CwText cw_key_figure_value(const CwKeyFigure *figure, const CwPolicy *policy)
{
    return format_figure(figure, figure->value, policy);
}

char *cw_key_figure_interval(const CwKeyFigure *figure, const CwPolicy *policy)
{
    if (isnan(figure->interval.low))
        return g_strdup("");
    CwInterval range =
        figure->metric == CW_FIGURE_SAVING ? cw_round_outwards(figure->interval) : figure->interval;
    return g_strdup_printf(_("%s to %s"), format_figure(figure, range.low, policy).text,
                           format_figure(figure, range.high, policy).text);
}

/* Takes `line`. */
static void add(CwCard *self, CwCardSection section, char *line)
{
    g_ptr_array_add(self->lines[section], g_strdelimit(line, "\r\n\t", ' '));
}

static void add_each(CwCard *self, CwCardSection section, const char *list, const char *pattern)
{
    g_auto(GStrv) entries = cw_list_split(list);
    for (char **entry = entries; *entry; entry++)
        add(self, section, cw_fill(pattern, "text", *entry, NULL));
}

static void tell_purpose(CwCard *self, const CwPolicy *policy)
{
    const CwSchema *schema = cw_policy_schema(policy);
    const CwTerms *terms = &policy->choices->terms;
    const char *target = policy->outline->columns[policy->outline->target]->name;
    g_autoptr(GString) classes = g_string_new(NULL);
    for (guint class = 0; class < schema->n_classes; class ++)
        cw_word_list(classes, class, schema->classes[class]);
    if (!cw_policy_is_binary(policy))
        add(self, CW_CARD_PURPOSE,
            g_strdup_printf(_("It predicts “%s”, which is one of: %s."), target, classes->str));
    else
        add(self, CW_CARD_PURPOSE,
            cw_say(
                terms,
                policy->by_value
                    ? _("It finds the {rows} whose “{target}” is “{class}”, and flags those with an expected value of at least {threshold}.")
                    : _("It finds the {rows} whose “{target}” is “{class}”, and flags those with a score of at least {threshold}."),
                "target", target, "class", schema->classes[1], "threshold",
                cw_policy_threshold_text(policy).text, NULL));
    add_each(self, CW_CARD_PURPOSE, policy->choices->formulas.where,
             _("It scores only the rows where: {text}"));
}

static void tell_promise(CwCard *self, const CwFrozen *frozen)
{
    static const char *const ways[] = {
        /* xgettext:no-c-format */
        N_("Measured on {count} rows by {folds}-fold cross-validation, with 95% intervals."),
        /* xgettext:no-c-format */
        N_("Measured on the latest {count} rows in an out-of-time test, with 95% intervals."),
        /* xgettext:no-c-format */
        N_("Measured on the {count} rows of a test table, with 95% intervals.")};
    static const char *const baselines[] = {
        N_("The saving is against giving every row the cheapest class."),
        N_("The saving is against flagging nobody."),
        N_("The saving is against flagging everybody."), N_("The saving is against today’s rule.")};
    const CwPromise *promise = &frozen->promise;
    CwKeyFigure figures[CW_MOST_KEY_FIGURES];
    self->n_figures = cw_promise_key_figures(promise, &frozen->policy, figures);
    for (guint i = 0; i < self->n_figures; i++)
        self->figures[i] = (CwCardFigure){cw_key_figure_label(figures[i].metric, &frozen->policy),
                                          cw_key_figure_interval(&figures[i], &frozen->policy),
                                          cw_key_figure_value(&figures[i], &frozen->policy)};
    gboolean priced = figures[0].metric == CW_FIGURE_SAVING;
    add(self, CW_CARD_PROMISE,
        cw_join_sentences(cw_fill(_(ways[promise->validation]), "count",
                                  cw_format_count(promise->n_judged).text, "folds",
                                  cw_format_count(promise->n_folds).text, NULL),
                          priced ? g_strdup(_(baselines[promise->against])) : NULL));
    if (promise->advice == CW_ADVICE_SUSPECT)
        self->caution = g_strdup(_(
            "A warning put these results in doubt. Read the caveats before relying on this model."));
    else if (promise->advice == CW_ADVICE_UNPROVEN && priced)
        self->caution = g_strdup(_("The study did not prove that this model saves anything."));
}

static void tell_training(CwCard *self, const CwFrozen *frozen)
{
    const CwPolicy *policy = &frozen->policy;
    const CwSchema *schema = cw_policy_schema(policy);
    double rows = (double)frozen->histograms->n_rows,
           positives = (double)policy->outline->class_counts[1];
    char *size =
        cw_fill(cw_policy_is_binary(policy)
                    ? _("{count} rows of “{table}”, of which {positive} ({share}) are “{class}”.")
                    : _("{count} rows of “{table}”."),
                "count", cw_format_count(rows).text, "table", policy->choices->source->name,
                "positive", cw_format_count(positives).text, "share",
                cw_format_percent(positives / rows).text, "class", schema->classes[1], NULL);
    gboolean dated = !isnan(frozen->promise.first_day);
    g_autofree char *first = dated ? cw_date_to_string(frozen->promise.first_day) : NULL,
                    *last = dated ? cw_date_to_string(frozen->promise.last_day) : NULL;
    add(self, CW_CARD_TRAINING,
        cw_join_sentences(size, dated ? g_strdup_printf(_("They date from %s to %s."), first, last)
                                      : NULL));
    g_autoptr(GString) names = g_string_new(NULL);
    guint count = 0;
    for (guint column = 0; column < policy->outline->table->n_columns; column++)
        if (policy->outline->roles[column] == CW_ROLE_FEATURE)
            cw_word_list(names, count++, policy->outline->columns[column]->name);
    add(self, CW_CARD_TRAINING,
        g_strdup_printf(ngettext("It uses %s feature: %s", "It uses %s features: %s", count),
                        cw_format_count(count).text, names->str));
    add_each(self, CW_CARD_TRAINING, policy->choices->formulas.derive, _("Formula: {text}"));
}

static void tell_reasons(CwCard *self, const CwFrozen *frozen)
{
    const CwPromise *promise = &frozen->promise;
    gboolean directed = FALSE;
    for (; self->n_drivers < promise->n_drivers; self->n_drivers++)
        directed |=
            (self->drivers[self->n_drivers] = promise->drivers[self->n_drivers]).direction !=
            CW_DIRECTION_NONE;
    if (self->n_drivers > 0)
        add(self, CW_CARD_DRIVERS,
            cw_join_sentences(
                g_strdup(_("Each column’s share in the scores, which does not make it a cause.")),
                directed ? g_strdup(_(
                               "Higher values raise the score (↑), lower it (↓), or do both (↕)."))
                         : NULL));
    for (guint i = 0; i < promise->n_blind_spots; i++)
        add(self, CW_CARD_BLIND_SPOTS,
            cw_blind_spot_sentence(&promise->blind_spots[i], frozen->policy.outline));
    if (promise->n_blind_spots == 0 && cw_policy_is_binary(&frozen->policy))
        add(self, CW_CARD_BLIND_SPOTS,
            g_strdup(_("None was found: no category has a much lower recall than the rest.")));
}

static void assume(CwCard *self, const char *setting, const char *value)
{
    add(self, CW_CARD_ASSUMPTIONS,
        g_strdup_printf(C_("a setting and its value", "%s: %s"), _(cw_setting_find(setting)->label),
                        value));
}

static void assume_cost(CwCard *self, const char *setting, double cost, const char *column,
                        const char *currency)
{
    g_autofree char *own = NULL;
    if (column && cost == 1)
        own = g_strdup_printf(_("each row’s “%s”"), column);
    else if (column)
        own = g_strdup_printf(_("%s × “%s”"), cw_format_number(cost, 3).text, column);
    if (cost > 0)
        assume(self, setting, own ? own : cw_format_money(cost, currency).text);
}

static void tell_assumptions(CwCard *self, const CwPolicy *policy)
{
    static const char *const shown[] = {"success", "prevalence", "volume", "cost-matrix"};
    const CwTerms *terms = &policy->choices->terms;
    if (cw_policy_is_binary(policy) && cw_terms_have_costs(terms)) {
        assume_cost(self, "cost-fn", cw_terms_miss_cost(terms), terms->cost_columns[1],
                    terms->currency);
        assume_cost(self, "cost-fp", cw_terms_alarm_cost(terms), terms->cost_columns[0],
                    terms->currency);
        assume_cost(self, "cost-action", terms->cost_action, NULL, terms->currency);
    }
    g_autofree char *capacity = cw_capacity_text(terms->capacity);
    if (terms->capacity.flags > 0)
        assume(self, "capacity", capacity);
    for (gsize i = 0; i < G_N_ELEMENTS(shown); i++) {
        g_autofree char *value = cw_setting_show(cw_setting_find(shown[i]), policy->choices),
                        *line = cw_list_show(value);
        if (*value)
            assume(self, shown[i], line);
    }
    add(self, CW_CARD_ASSUMPTIONS,
        g_strdup(_("New rows are like the training rows, and in the same units.")));
}

CwCard *cw_card_new(const CwFrozen *frozen)
{
    const CwPolicy *policy = &frozen->policy;
    CwCard *self = g_new0(CwCard, 1);
    for (CwCardSection section = 0; section < CW_N_CARD_SECTIONS; section++)
        self->lines[section] = g_ptr_array_new_with_free_func(g_free);
    self->title = policy->choices->title
                      ? g_strdup(policy->choices->title)
                      : g_strdup_printf(_("Model of “%s”"),
                                        policy->outline->columns[policy->outline->target]->name);
    self->subtitle = cw_scenario_label(&policy->choices->scenario);
    tell_purpose(self, policy);
    tell_promise(self, frozen);
    tell_training(self, frozen);
    tell_reasons(self, frozen);
    tell_assumptions(self, policy);
    add_each(self, CW_CARD_CAVEATS, frozen->promise.caveats, "{text}");
    if (cw_model_holds_rows(&policy->choices->scenario.model))
        add(self, CW_CARD_CAVEATS, cw_warning_text(&(CwWarning){CW_WARN_HOLDS_ROWS}));
    return self;
}

void cw_card_free(CwCard *self)
{
    for (CwCardSection section = 0; section < CW_N_CARD_SECTIONS; section++)
        g_ptr_array_unref(self->lines[section]);
    for (guint i = 0; i < self->n_figures; i++) {
        g_free(self->figures[i].label);
        g_free(self->figures[i].interval);
    }
    g_free(self->title);
    g_free(self->subtitle);
    g_free(self->caution);
    g_free(self);
}

double cw_card_driver_length(const CwCard *self, guint place)
{
    return fmin(self->drivers[place].share / self->drivers[0].share, 1);
}

static void append_section(GString *out, const CwCard *self, CwCardSection section)
{
    g_string_append_printf(out, "\n%s\n", cw_card_heading(section));
    for (guint i = 0; i < self->lines[section]->len; i++)
        g_string_append_printf(out, "  %s\n", (const char *)self->lines[section]->pdata[i]);
    for (guint i = 0; section == CW_CARD_PROMISE && i < self->n_figures; i++) {
        const CwCardFigure *figure = &self->figures[i];
        g_string_append_printf(out, *figure->interval ? "    %s: %s (%s)\n" : "    %s: %s%s\n",
                               figure->label, figure->value.text, figure->interval);
    }
    for (guint i = 0; section == CW_CARD_DRIVERS && i < self->n_drivers; i++) {
        const CwPromisedDriver *driver = &self->drivers[i];
        g_string_append_printf(out, "    %s: %s%s%s\n", driver->column,
                               cw_format_percent_aligned(driver->share).text,
                               driver->direction ? " " : "", cw_direction_arrow(driver->direction));
    }
}

char *cw_card_text(const CwCard *self)
{
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%s\n%s\n", self->title, self->subtitle);
    if (self->caution)
        g_string_append_printf(out, "%s\n", self->caution);
    for (CwCardSection section = 0; section < CW_N_CARD_SECTIONS; section++)
        if (self->lines[section]->len > 0)
            append_section(out, self, section);
    return g_string_free(out, FALSE);
}
