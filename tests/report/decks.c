#include "report/decks.h"

#include "engine/base/random.h"
#include "support/support.h"
#include "support/tables.h"

CwStudy *cw_study_of(const char *text)
{
    g_autoptr(CwSource) source = cw_test_source(text);
    CwStudy *study = cw_study_new(source);
    study->roles.target = g_intern_string("label");
    return study;
}

CwStudy *cw_scored_study(double miss, double alarm)
{
    g_autoptr(GString) text = g_string_new("risk,label\n");
    for (guint row = 0; row < 1000; row++)
        g_string_append_printf(text, "%s,%s\n", row < 80 || row >= 910 ? "0.9" : "0.1",
                               row < 100 ? "ill" : "well");
    CwStudy *study = cw_study_of(text->str);
    study->scenario.score_column = g_intern_string("risk");
    cw_roles_set_role(&study->roles, study->scenario.score_column, CW_ROLE_SCORE);
    study->terms = (CwTerms){miss, alarm, .rule = {CW_RULE_NUMBER, 0.5}};
    return study;
}

CwStudy *cw_trained_study(guint n_classes, double gap, const char *rare)
{
    g_autoptr(GString) text = g_string_new("x,y,label\n");
    CwRandom random = cw_random_new(1, "rows");
    for (guint row = 0; row < 300; row++) {
        guint label = row % 10 < n_classes ? row % 10 : 0;
        double x = cw_random_normal(&random) + gap * (label == 1);
        g_string_append_printf(text, "%.3f,%.3f,%s\n", x,
                               cw_random_normal(&random) + gap * (label == 2),
                               label == 0   ? "common"
                               : label == 1 ? rare
                                            : "other");
    }
    CwStudy *study = cw_study_of(text->str);
    g_assert_true(cw_chain_parse(&study->scenario.chain, "smote", NULL));
    return study;
}

CwDeck *cw_deck_of(const CwStudy *study, CwCache *cache)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CwEvidence) evidence =
        cw_evidence_gather(study, CW_SUBJECT_CURRENT, NULL, cache, NULL, &error);
    g_assert_no_error(error);
    return cw_deck_new(evidence, study);
}

void cw_assert_order(const CwDeck *deck, const char *expected)
{
    g_autoptr(GString) ids = g_string_new(NULL);
    for (guint i = 0; i < deck->shown->len; i++)
        g_string_append_printf(ids, i ? " %s" : "%s", cw_slide_choice_at(deck->shown, i)->id);
    g_assert_cmpstr(ids->str, ==, expected);
}

const CwSlideChoice *cw_choice_of(const CwDeck *deck, const char *id)
{
    int index = cw_slide_choices_find(deck->shown, id);
    g_assert_cmpint(index, >=, 0);
    return cw_slide_choice_at(deck->shown, index);
}

void cw_assert_says(const CwDeck *deck, const char *id, const char *words)
{
    g_autoptr(CwSlide) slide = cw_deck_lay_out(deck, cw_choice_of(deck, id));
    g_autofree char *text = cw_slide_read(slide);
    cw_assert_contains(text, words);
}

static gboolean overlap(CwRect a, CwRect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static void assert_tidy(const CwSlide *slide)
{
    for (guint i = 0; i < slide->items->len; i++) {
        const CwItem *item = cw_slide_item(slide, i);
        g_assert_cmpfloat(item->height, <=, item->box.height);
        g_assert_cmpfloat(item->box.x + item->box.width, <=, CW_SLIDE_WIDTH);
        g_assert_cmpfloat(item->box.y + item->box.height, <=, CW_SLIDE_HEIGHT);
        for (guint j = 0; j < i && item->kind != CW_ITEM_BOX; j++)
            g_assert_true(cw_slide_item(slide, j)->kind == CW_ITEM_BOX ||
                          !overlap(cw_rect_inset(item->box, 0.01), cw_slide_item(slide, j)->box));
    }
}

void cw_assert_tidy(const CwDeck *deck)
{
    for (guint i = 0; i < deck->shown->len; i++) {
        g_autoptr(CwSlide) slide = cw_deck_lay_out(deck, cw_slide_choice_at(deck->shown, i));
        assert_tidy(slide);
    }
}
