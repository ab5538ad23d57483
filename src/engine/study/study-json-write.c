#include "config.h"
#include "engine/base/list.h"
#include "engine/files/json-text.h"
#include "engine/learners/learner.h"
#include "engine/study/study-json.h"

/* What the user has not chosen is left out, so this is not for members that the reader requires. */
static void put_text(JsonObject *object, const char *name, const char *text)
{
    if (text && *text)
        json_object_set_string_member(object, name, text);
}

static void put_new_text(JsonObject *object, const char *name, char *text)
{
    put_text(object, name, text);
    g_free(text);
}

static void put_positive(JsonObject *object, const char *name, double value)
{
    if (value > 0)
        json_object_set_double_member(object, name, value);
}

static JsonObject *put_object(JsonObject *parent, const char *name)
{
    JsonObject *object = json_object_new();
    json_object_set_object_member(parent, name, object);
    return object;
}

static JsonArray *put_array(JsonObject *parent, const char *name)
{
    JsonArray *array = json_array_new();
    json_object_set_array_member(parent, name, array);
    return array;
}

static void put_list(JsonObject *object, const char *name, const char *list)
{
    g_auto(GStrv) entries = cw_list_split(list);
    JsonArray *array = list ? put_array(object, name) : NULL;
    for (char **entry = entries; *entry; entry++)
        json_array_add_string_element(array, *entry);
}

static JsonObject *add_object(JsonArray *array)
{
    JsonObject *object = json_object_new();
    json_array_add_object_element(array, object);
    return object;
}

static void write_reading(JsonObject *object, const CwReadOptions *reading)
{
    put_text(object, "encoding", reading->encoding);
    put_text(object, "delimiter", (char[]){reading->delimiter, '\0'});
    put_text(object, "decimal", (char[]){reading->decimal, '\0'});
    if (reading->header_row != CW_HEADER_GUESS)
        json_object_set_int_member(object, "header_row", reading->header_row);
    if (reading->dates != CW_DATES_GUESS)
        put_text(object, "dates", cw_date_order_choices[reading->dates].id);
    put_list(object, "missing", reading->missing);
    put_list(object, "not_missing", reading->not_missing);
}

static void write_roles(JsonObject *object, const CwRoles *roles)
{
    put_text(object, "target", roles->target);
    put_text(object, "positive", roles->positive);
    put_text(object, "group", roles->group);
    put_text(object, "order", roles->order);
    put_list(object, "accept", roles->accepted);
    JsonArray *columns = put_array(object, "columns");
    for (guint i = 0; roles->columns && i < roles->columns->len; i++) {
        const CwColumnChoice *choice = &g_array_index(roles->columns, CwColumnChoice, i);
        JsonObject *column = add_object(columns);
        json_object_set_string_member(column, "name", choice->column);
        put_text(column, "role", cw_role_choices[choice->role].id);
        put_text(column, "type", choice->retyped ? cw_column_type_choices[choice->type].id : NULL);
    }
    JsonArray *tidy = put_array(object, "tidy");
    for (guint i = 0; cw_tidy_choices[i].id; i++)
        if (roles->tidy & (1U << i))
            json_array_add_string_element(tidy, cw_tidy_choices[i].id);
}

/* Methods are written with every setting, so that a later change of a default changes nothing. */
static void write_scenario(JsonObject *object, const CwScenario *scenario)
{
    put_new_text(object, "sampler", cw_chain_to_string(&scenario->chain, TRUE));
    if (scenario->model.info)
        put_new_text(object, "model", cw_method_to_string(&scenario->model, TRUE));
    put_text(object, "score", scenario->score_column);
}

static void write_terms(JsonObject *object, const CwTerms *terms)
{
    put_positive(object, "cost_fn", terms->cost_fn);
    put_positive(object, "cost_fp", terms->cost_fp);
    put_positive(object, "prevalence", terms->prevalence);
    put_new_text(object, "threshold", cw_rule_to_string(&terms->rule));
    put_text(object, "currency", terms->currency);
    JsonArray *cells = put_array(object, "cost_matrix");
    for (guint i = 0; terms->cost_matrix && i < terms->cost_matrix->len; i++) {
        const CwCostCell *cell = &g_array_index(terms->cost_matrix, CwCostCell, i);
        JsonObject *entry = add_object(cells);
        json_object_set_string_member(entry, "actual", cell->actual);
        json_object_set_string_member(entry, "predicted", cell->predicted);
        json_object_set_double_member(entry, "cost", cell->cost);
    }
}

static void write_comparison(JsonObject *object, const CwStudy *study)
{
    JsonArray *samplers = put_array(object, "samplers"), *models = put_array(object, "models");
    for (guint i = 0; i < study->grid_chains->len; i++) {
        g_autofree char *text =
            cw_chain_to_string(&g_array_index(study->grid_chains, CwChain, i), TRUE);
        json_array_add_string_element(samplers, text);
    }
    for (guint i = 0; i < study->grid_models->len; i++) {
        g_autofree char *text =
            cw_method_to_string(&g_array_index(study->grid_models, CwMethod, i), TRUE);
        json_array_add_string_element(models, text);
    }
    put_text(object, "rank_by", study->rank_by);
    JsonArray *pins = put_array(object, "pins");
    for (guint i = 0; i < study->pins->len; i++) {
        const CwPin *pin = &g_array_index(study->pins, CwPin, i);
        JsonObject *entry = add_object(pins);
        put_text(entry, "name", pin->name);
        write_scenario(entry, &pin->scenario);
    }
}

static void write_deck(JsonObject *object, const CwStudy *study)
{
    put_text(object, "title", study->title);
    JsonArray *slides = put_array(object, "slides");
    for (guint i = 0; i < study->slides->len; i++) {
        const CwSlideChoice *slide = &g_array_index(study->slides, CwSlideChoice, i);
        JsonObject *entry = add_object(slides);
        put_text(entry, "id", slide->id);
        put_text(entry, "title", slide->title);
        json_object_set_boolean_member(entry, "dropped", slide->dropped);
    }
}

char *cw_study_json_write(const CwStudy *study)
{
    g_autoptr(JsonObject) root = json_object_new();
    put_text(root, "format", CW_STUDY_FORMAT);
    json_object_set_int_member(root, "version", CW_STUDY_VERSION);
    JsonObject *versions = put_object(root, "saved_with");
    put_text(versions, "counterweight", CW_VERSION);
    put_text(versions, "xgboost", cw_xgboost_version());
    json_object_set_string_member(root, "table", study->source->name);
    put_text(root, "test_table", study->test_source ? study->test_source->name : NULL);
    write_reading(put_object(root, "reading"), &study->reading);
    write_roles(put_object(root, "roles"), &study->roles);
    put_text(root, "scale", cw_scale_choices[study->scale].id);
    json_object_set_int_member(root, "folds", study->folds);
    json_object_set_int_member(root, "repeats", study->repeats);
    json_object_set_int_member(root, "seed", (gint64)study->seed);
    write_scenario(put_object(root, "scenario"), &study->scenario);
    write_terms(put_object(root, "terms"), &study->terms);
    write_comparison(put_object(root, "comparison"), study);
    write_deck(put_object(root, "deck"), study);
    g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), root);
    return cw_json_to_string(node);
}
