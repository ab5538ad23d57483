#include "report/deck/what-if-words.h"

#include "engine/base/placeholders.h"
#include "engine/study/settings/setting.h"
#include "report/deck/executive/brief.h"
#include "report/words/amounts.h"
#include "report/words/case-words.h"

#include <math.h>

/* As the slides round it, so that the two figures and their difference agree with them. */
static double shown_saving(const CwDeck *deck)
{
    double saving = deck->decision->saving * cw_brief_scale(deck);
    if (deck->study->audience == CW_AUDIENCE_EXECUTIVE)
        return cw_brief_round(deck, deck->decision->saving);
    return fabs(saving) < 100 ? round(saving * 100) / 100 : round(saving);
}

static char *compare_savings(const CwDeck *tried, const CwDeck *planned)
{
    const char *currency = cw_decision_currency(tried->decision);
    double now = shown_saving(tried), before = shown_saving(planned);
    g_autofree char *saving =
        cw_decision_add_period(tried->decision, cw_format_money(now, currency).text);
    return cw_fill(_("What-if: the saving is {now} in place of {before} ({change})."), "now",
                   saving, "before", cw_format_money(before, currency).text, "change",
                   cw_format_change(cw_format_money(now - before, currency), now - before).text,
                   NULL);
}

static char *compare_counts(const CwDeck *tried, const CwDeck *planned)
{
    CwConfusion now = cw_round_counts(&tried->decision->expected.confusion, cw_brief_scale(tried)),
                before = cw_round_counts(&planned->decision->expected.confusion,
                                         cw_brief_scale(planned));
    return cw_say(
        &tried->nouns,
        _("What-if: {flags} go from {flags_before} to {flags_now}, and {positives} found from {found_before} to {found_now}."),
        "flags_before", cw_format_rows(before.tp + before.fp).text, "flags_now",
        cw_format_rows(now.tp + now.fp).text, "found_before", cw_format_rows(before.tp).text,
        "found_now", cw_format_rows(now.tp).text, NULL);
}

char *cw_what_if_difference(const CwDeck *tried, const CwDeck *planned)
{
    g_auto(CwWordingScope) scope = cw_wording_push(&tried->evidence->wording);
    if (planned && planned->decision->has_costs && tried->decision->has_costs)
        return compare_savings(tried, planned);
    if (planned && cw_deck_is_binary(planned) && cw_deck_is_binary(tried))
        return compare_counts(tried, planned);
    return g_strdup(_("What-if: these are not the study’s own numbers."));
}

char *cw_what_if_changes(const CwStudy *tried, const CwStudy *planned)
{
    GString *lines = g_string_new(NULL);
    for (const CwSetting *setting = cw_settings(); setting->name; setting++) {
        if (!(setting->feeds & CW_FEEDS_DECISION) || !setting->takes)
            continue;
        g_autofree char *now = cw_setting_show(setting, tried),
                        *before = cw_setting_show(setting, planned);
        if (g_str_equal(now, before))
            continue;
        const char *pattern = !*now      ? _("{setting}: no longer {before}")
                              : !*before ? _("{setting}: {now}")
                                         : _("{setting}: {now} in place of {before}");
        g_autofree char *line =
            cw_fill(pattern, "setting", _(setting->label), "now", g_strdelimit(now, "\n", ' '),
                    "before", g_strdelimit(before, "\n", ' '), NULL);
        g_string_append_printf(lines, "%s%s", lines->len ? "\n" : "", line);
    }
    return g_string_free(lines, FALSE);
}
