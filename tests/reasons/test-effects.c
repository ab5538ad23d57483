/* Effects on tables whose truth is planted: `up` and a plan of “gold” raise the chance, `down`
 * lowers it, and `noise` does nothing. */
#include "reasons/cases.h"
#include "support/support.h"
#include "support/tables.h"

static char *planted(guint n_rows, gboolean three_classes, double weight_of_others)
{
    static const char *const plans[] = {"basic", "plus", "gold"};
    GString *text = g_string_new("customer_id,up,down,noise,plan,label\n");
    CwRandom random = cw_random_new(3, "planted");
    for (guint row = 0; row < n_rows; row++) {
        double up = cw_random_normal(&random), down = cw_random_normal(&random),
               noise = cw_random_normal(&random);
        double odds = 2 * up + weight_of_others * (1.5 * (row % 3 == 2) - 1.3 * down) - 2.5;
        gboolean rare = cw_random_uniform(&random) < 1 / (1 + exp(-odds));
        g_string_append_printf(text, "C%u,%.3f,%.3f,", row + 1, up, down);
        g_string_append_printf(text, row % 9 ? "%.3f," : ",", noise);
        g_string_append_printf(text, "%s,%s\n", plans[row % 3],
                               rare ? "left" : (three_classes && down > 0.3 ? "paused" : "stayed"));
    }
    return g_string_free(text, FALSE);
}

static void assert_effects_add_up(const char *table, const char *settings)
{
    g_test_message("%s", settings);
    g_autoptr(CwDecision) decision = cw_test_decide(table, settings);
    const CwScores *scores = decision->scores;
    const guint32 rows[] = {7, 0, 33, 8, 1, 20};
    g_autoptr(CwEffects) effects = cw_effects_new(decision, rows, G_N_ELEMENTS(rows), NULL, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        guint column = scores->n_columns == 1 ? 0 : cw_decision_predicted(decision, 0, rows[i]);
        g_autoptr(CwFindings) alone = cw_test_find(
            decision, (CwFindRequest){CW_FIND_ROW, .row.number = scores->table_rows[rows[i]] + 1});
        double sum = effects->bases[i];
        for (guint feature = 0; feature < cw_schema_n_features(effects->rows->schema); feature++) {
            sum += cw_effects_of(effects, i)[feature];
            assert_near(alone->row->effects->effects[feature], cw_effects_of(effects, i)[feature]);
        }
        assert_near(sum, scores->repeats[0].scores[rows[i] * scores->n_columns + column]);
        g_assert_cmpuint(alone->row->predicted, ==, cw_decision_predicted(decision, 0, rows[i]));
    }
}

static void test_effects_add_up_to_the_judged_score(void)
{
    const char *others[] = {"model=logistic:weights=balanced,calibrate=prior sampler=smote",
                            "model=tree:calibrate=isotonic sampler=random-under", "order=up",
                            "repeats=2 cost-fn=9"};
    for (guint three = 0; three < 2; three++) {
        g_autofree char *table = planted(160, three, 1);
        for (const CwMethodInfo *const *model = cw_learners(); *model; model++) {
            g_autofree char *settings = g_strconcat("model=", (*model)->id, NULL);
            assert_effects_add_up(table, settings);
        }
        for (gsize i = 0; !three && i < G_N_ELEMENTS(others); i++)
            assert_effects_add_up(table, others[i]);
    }
}

static void test_drivers_are_the_planted_ones(void)
{
    g_autofree char *table = planted(1500, FALSE, 1);
    g_autoptr(CwDecision) decision = cw_test_decide(table, "");
    g_autoptr(CwFindings) found =
        cw_test_find(decision, (CwFindRequest){CW_FIND_DRIVERS | CW_FIND_CURVE, "down"});
    const CwDriver *drivers = found->drivers->each;
    const char *names[] = {"up", "down", "plan", "noise"};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        g_assert_cmpstr(
            cw_schema_feature_name(decision->scores->dataset->frame->schema, drivers[i].feature),
            ==, names[i]);
    assert_near(drivers[0].share + drivers[1].share + drivers[2].share + drivers[3].share, 1);
    g_assert_cmpint(drivers[0].direction, ==, CW_DIRECTION_UP);
    g_assert_cmpint(drivers[1].direction, ==, CW_DIRECTION_DOWN);
    g_assert_cmpint(drivers[2].direction, ==, CW_DIRECTION_NONE);
    g_assert_cmpstr(drivers[2].highest.label, ==, "gold");
    g_assert_true(found->best_column.beaten);
    for (guint i = 1; i < found->curve->count; i++)
        g_assert_cmpfloat(found->curve->points[i].chance, <, found->curve->points[i - 1].chance);
}

static void test_one_column_can_be_enough(void)
{
    g_autofree char *table = planted(1500, FALSE, 0);
    g_autoptr(CwDecision) decision = cw_test_decide(table, "");
    g_autoptr(CwFindings) found = cw_test_find(decision, (CwFindRequest){CW_FIND_DRIVERS});
    g_assert_cmpuint(found->best_column.feature, ==, 0);
    g_assert_false(found->best_column.beaten);
}

static void assert_refused(const CwDecision *decision, CwRowChoice row, const char *part)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(
        cw_findings_new(decision, &(CwFindRequest){CW_FIND_ROW, .row = row}, NULL, &error));
    cw_assert_contains(error->message, part);
}

static void test_what_if(void)
{
    g_autofree char *table = planted(400, FALSE, 1);
    g_autoptr(CwDecision) decision = cw_test_decide(table, "");
    g_autoptr(CwFindings) high = cw_test_find(
        decision, (CwFindRequest){CW_FIND_ROW | CW_FIND_SIMILAR,
                                  .row = {.name = "c12", .edits = "UP=3\ndown=-2\nplan=Gold"}});
    g_autoptr(CwFindings) low = cw_test_find(
        decision, (CwFindRequest){CW_FIND_ROW, .row = {.number = 12, .edits = "up=-3"}});
    g_assert_cmpstr(high->row->name, ==, "C12");
    g_assert_true(high->row->predicted && !low->row->predicted);
    assert_near(high->row->original_score, decision->scores->repeats[0].scores[11]);
    const CwFrame *frame = decision->scores->dataset->frame;
    g_assert_cmpuint(high->row->similar.count, ==, CW_SIMILAR_ROWS);
    for (guint i = 0; i < CW_SIMILAR_ROWS; i++)
        g_assert_cmpfloat(cw_frame_numbers(frame, high->row->similar.rows[i])[0], >, 0.5);
    g_assert_cmpfloat(fabs(cw_frame_numbers(frame, 11)[0]), !=, 3);

    assert_refused(decision, (CwRowChoice){.number = 401}, "no row 401");
    assert_refused(decision, (CwRowChoice){.name = "C0"}, "“C0”");
    assert_refused(decision, (CwRowChoice){.number = 1, .edits = "plan=platinum"}, "“platinum”");
    assert_refused(decision, (CwRowChoice){.number = 1, .edits = "height=2"}, "“height”");
    assert_refused(decision, (CwRowChoice){.number = 1, .edits = "up=tall"}, "“tall”");
    assert_refused(decision, (CwRowChoice){.number = 1, .edits = "customer_id=C2"}, "does not use");
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/effects/add-up", test_effects_add_up_to_the_judged_score);
    g_test_add_func("/effects/drivers", test_drivers_are_the_planted_ones);
    g_test_add_func("/effects/one-column", test_one_column_can_be_enough);
    g_test_add_func("/effects/what-if", test_what_if);
    return g_test_run();
}
