/* The settings of the business case. */
#include "engine/base/format.h"
#include "engine/study/settings/kinds.h"
#include "engine/values/typed-number.h"

#include "engine/base/i18n.h"
#include <math.h>
#include <string.h>

#define MOST_ROWS 1e12
#define LONGEST_NOUN 40 /* characters */

static gboolean parse_success(const CwSetting *setting, CwStudy *study, const char *text,
                              GError **error)
{
    double *share = cw_setting_field(setting, study);
    return (cw_parse_typed_number(text, share, NULL) && *share > 0 && *share <= 1) ||
           cw_fail(
               error, CW_ERROR_USAGE,
               _("“%s” is not a success rate. Give a share above 0 and at most 100%%, such as 30%% or 0.3."),
               text);
}

const CwSettingKind cw_kind_success = {parse_success, cw_format_amount, sizeof(double),
                                       CW_SAVED_NUMBER, .show = cw_show_share};

static gboolean parse_quantity(const CwSetting *setting, CwStudy *study, const char *text,
                               GError **error)
{
    double *quantity = cw_setting_field(setting, study);
    return (cw_parse_typed_number(text, quantity, NULL) && *quantity >= (double)setting->least &&
            *quantity <= MOST_ROWS) ||
           cw_fail(error, CW_ERROR_USAGE, _("“%s” is not a number from %s to %s."), text,
                   cw_format_count((double)setting->least).text, cw_format_count(MOST_ROWS).text);
}

const CwSettingKind cw_kind_quantity = {parse_quantity, cw_format_amount, sizeof(double),
                                        CW_SAVED_NUMBER, .show = cw_show_amount};

static gboolean parse_capacity(const CwSetting *setting, CwStudy *study, const char *text,
                               GError **error)
{
    CwCapacity *capacity = cw_setting_field(setting, study);
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    int per =
        parts[0] && parts[1] ? cw_read_choice(g_strstrip(parts[1]), cw_period_choices, NULL) : 0;
    capacity->per = MAX(per, 0);
    return (parts[0] && per >= 0 && cw_parse_typed_number(parts[0], &capacity->flags, NULL) &&
            capacity->flags >= 1 && capacity->flags <= MOST_ROWS &&
            capacity->flags == floor(capacity->flags)) ||
           cw_fail(
               error, CW_ERROR_USAGE,
               _("“%s” is not a capacity. Give a whole number above 0, alone or per day, week, month, quarter or year, such as 500 or 60/day."),
               text);
}

char *cw_capacity_to_string(CwCapacity capacity)
{
    return g_strjoin("/", cw_format_exact(capacity.flags).text,
                     capacity.per ? cw_period_choices[capacity.per].id : NULL, NULL);
}

static void format_capacity(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                            GPtrArray *values)
{
    if (study->terms.capacity.flags > 0)
        g_ptr_array_add(values, cw_capacity_to_string(study->terms.capacity));
}

const CwSettingKind cw_kind_capacity = {parse_capacity, format_capacity, sizeof(CwCapacity)};

/* Indexed by CwAgainst. */
static const CwChoice baselines[] = {{"auto"}, {"nobody"}, {"everybody"}, {NULL}};

static gboolean parse_baseline(const CwSetting *setting, CwStudy *study, const char *text,
                               GError **error)
{
    int plain = *text ? cw_read_choice(text, baselines, NULL) : CW_AGAINST_AUTO;
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    study->terms.baseline = plain >= 0 ? (CwBaseline){plain}
                                       : (CwBaseline){CW_AGAINST_TODAY, g_intern_string(parts[0]),
                                                      g_intern_string(parts[1])};
    return TRUE;
}

static void format_baseline(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                            GPtrArray *values)
{
    const CwBaseline *baseline = &study->terms.baseline;
    if (baseline->column)
        g_ptr_array_add(values, g_strjoin("=", baseline->column, baseline->value, NULL));
    else if (baseline->against != CW_AGAINST_AUTO)
        g_ptr_array_add(values, g_strdup(baselines[baseline->against].id));
}

const CwSettingKind cw_kind_baseline = {parse_baseline, format_baseline, sizeof(CwBaseline)};

/* Indexed by CwNoun. */
static const CwChoice nouns[] = {{"rows"}, {"positives"}, {"negatives"}, {"flags"}, {NULL}};

static gboolean parse_noun(const CwSetting *setting, CwStudy *study, const char *text,
                           GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    int noun = parts[0] && parts[1] ? cw_read_choice(g_strstrip(parts[0]), nouns, NULL) : -1;
    if (noun < 0)
        return cw_fail(
            error, CW_ERROR_USAGE,
            _("“%s” names no noun. Give rows, positives, negatives or flags and a plural, such as rows=customers."),
            text);
    const char *word = g_strstrip(g_strdelimit(parts[1], "\n\r\t", ' '));
    study->terms.nouns[noun] = *word ? g_intern_string(word) : NULL;
    return g_utf8_strlen(word, -1) <= LONGEST_NOUN ||
           cw_fail(error, CW_ERROR_USAGE, _("A noun has at most %d characters."), LONGEST_NOUN);
}

char *cw_noun_to_string(CwNoun noun, const char *word)
{
    return g_strconcat(nouns[noun].id, "=", word, NULL);
}

static void format_nouns(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                         GPtrArray *values)
{
    for (CwNoun noun = 0; noun < CW_N_NOUNS; noun++)
        if (study->terms.nouns[noun])
            g_ptr_array_add(values, cw_noun_to_string(noun, study->terms.nouns[noun]));
}

const CwSettingKind cw_kind_nouns = {parse_noun, format_nouns, CW_N_NOUNS * sizeof(char *),
                                     .is_list = TRUE};

const CwChoice cw_flag_by_choices[] = {
    [CW_FLAG_BY_AUTO] = {"auto", N_("Automatic")},
    [CW_FLAG_BY_SCORE] = {"score", N_("Score")},
    [CW_FLAG_BY_VALUE] = {"value", N_("Expected value")},
    {NULL},
};

const CwChoice cw_purpose_choices[] = {
    [CW_PURPOSE_COSTS] = {"costs", N_("Plain costs")},
    [CW_PURPOSE_FRAUD] = {"fraud", N_("Stop fraud")},
    [CW_PURPOSE_CHURN] = {"churn", N_("Keep customers")},
    [CW_PURPOSE_SCREENING] = {"screening", N_("Screen patients")},
    [CW_PURPOSE_LENDING] = {"lending", N_("Approve loans")},
    {NULL},
};
