#include "cli/cli.h"
#include "engine/base/random.h"
#include "support/support.h"
#include "support/tables.h"

#include <string.h>

#define COSTS " --cost-fn 50000 --cost-fp 100"

/* Follows a path such as "results.0.metrics.cost". */
static JsonNode *find(JsonObject *object, const char *path)
{
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    JsonNode *node = json_object_get_member(object, keys[0]);
    for (char **key = keys + 1; *key; key++)
        node = JSON_NODE_HOLDS_ARRAY(node)
                   ? json_array_get_element(json_node_get_array(node),
                                            g_ascii_strtoull(*key, NULL, 10))
                   : json_object_get_member(json_node_get_object(node), *key);
    return node;
}

static double number(JsonObject *object, const char *path)
{
    return json_node_get_double(find(object, path));
}

static void assert_says(JsonObject *object, const char *path, const char *words)
{
    g_assert_nonnull(strstr(json_node_get_string(find(object, path)), words));
}

/* 400 rows, every tenth ill. Only `signal` tells, by `gap` deviations; `kind` has three classes. */
static void write_patients(const char *name, double gap, gboolean labelled)
{
    g_autoptr(GString) text = g_string_new("day,patient,signal,noise,kind,label\n");
    CwRandom random = cw_random_new(1, name);
    for (guint row = 0; row < 400; row++) {
        gboolean ill = row % 10 == 0;
        double signal = cw_random_normal(&random) + gap * ill;
        g_string_append_printf(text, "%u,p%u,%.4f,%.4f,%s,%s\n", row, row % 50, signal,
                               cw_random_normal(&random), ill ? "c" : (row % 3 ? "a" : "b"),
                               labelled || row >= 20 ? (ill ? "ill" : "well") : "");
    }
    cw_run_write(name, text->str);
}

#define PATIENTS "p.csv --target label --ignore kind --ignore day --ignore patient"

static void test_costs_by_hand(void)
{
    g_autoptr(GString) text = g_string_new("label,wide,narrow\n");
    for (guint row = 0; row < 10000; row++)
        g_string_append_printf(text, "%s,%s,%s\n", row < 50 ? "fraud" : "ok",
                               row < 200 ? "0.9" : "0", row >= 10 && row < 110 ? "0.9" : "0");
    cw_run_write("s.csv", text->str);
    g_autoptr(JsonObject) result =
        cw_run_json("score s.csv --target label --score wide --score narrow --currency $" COSTS);
    g_assert_cmpfloat(number(result, "results.0.metrics.cost"), ==, 150 * 100);
    g_assert_cmpfloat(number(result, "results.0.baselines.flag_all.cost"), ==, 9950 * 100);
    g_assert_cmpfloat(number(result, "results.1.metrics.cost"), ==, 10 * 50000 + 60 * 100);
    assert_says(result, "results.0.verdict.text",
                "Saves $980,000 against flagging everybody (95% interval $");
    assert_says(result, "results.0.verdict.text",
                "Catches 50 of the 50 “fraud” rows, with 150 false alarms.");
    g_assert_cmpfloat(number(result, "tests.0.p"), <, 0.01);
}

static void test_exports(void)
{
    cw_run_write("s.csv", "label,s\nno,0.25\nyes,0.75\nno,0.25\nno,0.75\nyes,0.75\n");
    json_object_unref(
        cw_run_json("score s.csv --target label --score s --curve c.csv --predictions p.csv"));
    g_autofree char *curve = cw_run_read("c.csv");
    g_assert_nonnull(strstr(curve, "yes,0.25,2,3,0,0,1,1,0.4,3"));
    g_autofree char *predictions = cw_run_read("p.csv");
    g_assert_nonnull(strstr(predictions, ",no,yes,0.75"));

    write_patients("p.csv", 12, TRUE);
    json_object_unref(cw_run_json("compare " PATIENTS " --model logistic --leaderboard l.csv"));
    g_autofree char *leaderboard = cw_run_read("l.csv");
    g_assert_nonnull(strstr(leaderboard, "\n1,none,logistic,true,0.5,40,0,"));
}

static void test_holding_out(void)
{
    write_patients("p.csv", 3, TRUE);
    write_patients("t.csv", 0, TRUE);
    g_autoptr(JsonObject) plain = cw_run_json("evaluate " PATIENTS);
    g_assert_cmpfloat(number(plain, "folds.4.confusion.tp") + number(plain, "folds.4.confusion.fn"),
                      ==, 8);
    g_assert_cmpfloat(number(plain, "importance.signal"), >, 0.8);

    g_autoptr(JsonObject) later = cw_run_json("evaluate " PATIENTS " --order day --threshold f1");
    g_assert_cmpfloat(number(later, "rows"), ==, 100);
    g_assert_cmpfloat(number(later, "metrics.roc_auc"), >, 0.9);
    g_autoptr(JsonObject) compared = cw_run_json(
        "compare " PATIENTS " --order day --model logistic --sampler smote --cost-fn 9");
    g_assert_true(json_node_get_boolean(find(compared, "results.1.tied_with_best")));
    g_autoptr(JsonObject) tested = cw_run_json("evaluate " PATIENTS " --test t.csv");
    g_assert_cmpfloat(number(tested, "metrics.roc_auc"), <, 0.65);
    g_auto(CwRun) apart = cw_run("evaluate " PATIENTS " --test t.csv");
    g_assert_null(strstr(apart.err, "training row"));
    cw_assert_run_fails("evaluate " PATIENTS " --test p.csv", 1, "--accept test-overlap");

    g_autoptr(JsonObject) repeated = cw_run_json("evaluate " PATIENTS " --repeats 5");
    g_assert_cmpfloat_with_epsilon(
        number(repeated, "intervals.recall.1") - number(repeated, "intervals.recall.0"),
        number(plain, "intervals.recall.1") - number(plain, "intervals.recall.0"), 0.04);

    /* Five patients hold all the ill rows, so seven folds are too many and each fold gets one. */
    g_autoptr(JsonObject) grouped = cw_run_json("evaluate " PATIENTS " --group patient --folds 7");
    g_assert_cmpuint(json_array_get_length(json_object_get_array_member(grouped, "folds")), ==, 5);
    g_assert_cmpfloat(
        number(grouped, "folds.2.confusion.tp") + number(grouped, "folds.2.confusion.fn"), ==, 8);
    cw_assert_run_fails("evaluate " PATIENTS " --order day --test t.csv", 2, "both");
}

static void test_doubtful_thresholds(void)
{
    cw_run_write("s.csv", "label,s\nno,0.1\nyes,0.9\nno,0.2\nno,0.3\nyes,0.4\nno,0.35\n");
    /* The fold that chooses on 0.9 alone misses 0.4. */
    g_auto(CwRun) recall = cw_run("score s.csv --target label --score s --threshold recall:1");
    cw_assert_contains(recall.err, "but expect 50.0% on new rows");
    g_auto(CwRun) percent = cw_run("score s.csv --target label --score s --threshold 50");
    cw_assert_contains(percent.err, "a threshold of 50 flags nobody");
}

static void test_cost_matrix(void)
{
    write_patients("p.csv", 1, TRUE);
    g_autoptr(JsonObject) result = cw_run_json(
        "evaluate p.csv --target kind --ignore label --ignore day --ignore patient --cost-matrix c:a=1e6 --cost-matrix c:b=1e6");
    g_assert_cmpfloat(number(result, "multiclass.matrix.2.2"), ==, 40);
    g_assert_cmpfloat(number(result, "metrics.cost"), ==, 360);
    assert_says(result, "verdict.text", "No proven gain");
    cw_assert_run_fails("evaluate p.csv --cost-matrix c=1", 2, "cost matrix");
}

static void test_compare(void)
{
    const char *command =
        "compare " PATIENTS
        " --sampler smote --sampler random-under --model logistic --model naive-bayes --cost-fn 9";
    write_patients("p.csv", 0, TRUE);
    g_autoptr(JsonObject) noise = cw_run_json(command);
    g_assert_false(json_node_get_boolean(find(noise, "verdict.proven")));
    g_assert_false(json_node_get_boolean(find(noise, "resampling_gains")));

    write_patients("p.csv", 3, TRUE);
    g_autoptr(JsonObject) signal = cw_run_json(command);
    g_assert_true(json_node_get_boolean(find(signal, "verdict.proven")));
    g_assert_cmpfloat(number(signal, "results.0.metrics.cost"), <=,
                      number(signal, "results.5.metrics.cost"));
    g_assert_cmpfloat(number(signal, "verdict.interval.0"), <,
                      number(signal, "results.0.verdict.interval.0"));
}

/* All 320 training rows vote on every row, so the scores are equal, until SMOTE adds rows. */
static void test_resampling_can_gain(void)
{
    write_patients("p.csv", 3, TRUE);
    g_autoptr(JsonObject) result =
        cw_run_json("compare " PATIENTS " --sampler smote --model knn:k=320");
    g_assert_true(json_node_get_boolean(find(result, "resampling_gains")));
    g_assert_cmpfloat(number(result, "recommended"), ==, 0);
    assert_says(result, "results.0.sampler", "smote");
    assert_says(result, "verdict.text", "Resampling beat simply moving the threshold.");
}

static void test_a_failure_spares_the_rest(void)
{
    cw_run_write("few.csv", "x,label\n1.5,no\n2.5,no\n3.5,no\n4.5,no\n5.5,yes\n6.5,no\n7.5,yes\n");
    g_autoptr(JsonObject) result = cw_run_json(
        "compare few.csv --target label --model logistic --model logistic:calibrate=platt");
    g_assert_cmpuint(json_array_get_length(json_object_get_array_member(result, "results")), ==, 1);
    g_assert_cmpstr(json_node_get_string(find(result, "results.0.model")), ==, "logistic");
    assert_says(result, "failures.0.model", "calibrate=platt");
    assert_says(result, "failures.0.message", "too few rare rows");
}

static void test_predict(void)
{
    write_patients("p.csv", 12, FALSE);
    g_autoptr(JsonObject) result = cw_run_json("predict " PATIENTS " --output out.csv");
    g_assert_cmpfloat(number(result, "predicted.ill"), ==, 2);
    g_assert_cmpfloat(number(result, "predicted.well"), ==, 18);
    g_autofree char *csv = cw_run_read("out.csv");
    g_assert_true(
        g_str_has_prefix(csv, "day,patient,signal,noise,kind,label,cw_score,cw_predicted"));
    cw_run_write("new.csv", "signal,other\n1,2\n3,4\n");
    cw_assert_run_fails("predict " PATIENTS " --new new.csv --output out.csv", 1, "noise");
}

static void test_handing_over(void)
{
    write_patients("p.csv", 12, TRUE);
    write_patients("t.csv", 0, TRUE);
    g_autoptr(JsonObject) exported = cw_run_json("export " PATIENTS
                                                 " --output m.cwmodel --save s.cwstudy"),
                          later = cw_run_json("evaluate m.cwmodel --test t.csv");
    g_assert_cmpfloat(number(later, "promised.roc_auc"), ==, number(exported, "promised.roc_auc"));
    assert_says(later, "delivery.3.result", "lower");
    json_object_unref(
        cw_run_json("export m.cwmodel --output q.sql --dialect postgresql --sql-table ward.today"));
    g_autofree char *query = cw_run_read("q.sql");
    cw_assert_contains(query, "-- What it promised");
    cw_assert_contains(query, "FROM \"ward\".\"today\" AS t");
    cw_assert_run_fails("predict m.cwmodel --new t.csv --output o.csv --threshold 0.2", 2,
                        "is frozen");
    cw_assert_run_fails("export " PATIENTS " --model knn --output k.cwmodel", 1,
                        "--accept holds-rows");
    cw_assert_run_fails("evaluate s.cwstudy --table q.sql", 1, "q.sql");
}

/* Acting costs 10 and prevents half, so the values are 40, 30, −5.5 and −2, twice over. */
static void test_a_business_case(void)
{
    g_autoptr(GString) table = g_string_new("ref,risk,amount,rule,label\n");
    for (guint i = 0; i < 2; i++)
        g_string_append_printf(
            table,
            "0%u1,0.5,200,N,fraud\n0%u2,0.2,400,N,ok\n0%u3,0.9,10,Y,fraud\n0%u4,0.8,20,Y,ok\n", i,
            i, i, i);
    cw_run_write("p.csv", table->str);
    g_autoptr(JsonObject) result = cw_run_json(
        "score p.csv --target label --positive fraud --score risk --cost-fn-column amount --cost-action 10 --success 50% "
        "--threshold 0 --baseline rule --per day --volume 80 --id ref --predictions o.csv --actions a.csv");
    assert_says(result, "results.0.verdict.baseline", "rule");
    g_assert_cmpfloat(number(result, "results.0.baselines.current.cost"), ==, 2 * (200 + 5 + 20));
    g_assert_cmpfloat(number(result, "results.0.per_period.saving"), ==, 10 * 2 * (100 - 5));
    g_assert_cmpfloat(number(result, "results.0.swap.cleared"), ==, 2);
    g_assert_cmpfloat_with_epsilon(number(result, "results.0.break_even.success"), 0.1, 1e-12);
    g_autofree char *predictions = cw_run_read("o.csv"), *actions = cw_run_read("a.csv");
    cw_assert_contains(predictions, "fraud,fraud,0.5,40,001");
    cw_assert_contains(actions, "2,0.5,40,011,0.5,200,N,fraud");
    cw_assert_run_fails("evaluate p.csv --success 30", 2, "--success: “30” is not a success rate");
    cw_assert_run_fails("evaluate p.csv --cost-fp 0", 2, "above 0");
}

static void test_predicting_keeps_to_the_capacity(void)
{
    g_autoptr(JsonObject) result = cw_run_json("resample sample:fraud-desk --output new.csv");
    g_autoptr(JsonObject) labelled = cw_run_json(
        "predict sample:fraud-desk --new new.csv --capacity 2/day --cost-action 0 --cost-fp 0.001 --threshold 0 --output o.csv --actions a.csv");
    g_assert_cmpfloat(number(labelled, "predicted.fraud"), ==, 2 * 90);
    g_autofree char *rows = cw_run_read("o.csv"), *actions = cw_run_read("a.csv");
    cw_assert_contains(rows, "cw_score,cw_predicted,cw_value");
    cw_assert_contains(actions, "\n180,");
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/judging/costs-by-hand", test_costs_by_hand);
    g_test_add_func("/judging/exports", test_exports);
    g_test_add_func("/judging/holding-out", test_holding_out);
    g_test_add_func("/judging/doubtful-thresholds", test_doubtful_thresholds);
    g_test_add_func("/judging/cost-matrix", test_cost_matrix);
    g_test_add_func("/judging/compare", test_compare);
    g_test_add_func("/judging/a-failure-spares-the-rest", test_a_failure_spares_the_rest);
    g_test_add_func("/judging/predict", test_predict);
    g_test_add_func("/judging/handing-over", test_handing_over);
    g_test_add_func("/judging/resampling-gains", test_resampling_can_gain);
    g_test_add_func("/judging/business-case", test_a_business_case);
    g_test_add_func("/judging/capacity", test_predicting_keeps_to_the_capacity);
    return g_test_run();
}
