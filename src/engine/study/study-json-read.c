#include "engine/base/format.h"
#include "engine/learners/learner.h"
#include "engine/metrics/confusion.h"
#include "engine/study/study-json.h"
#include "engine/study/study-limits.h"

#include <glib/gi18n.h>
#include <json-glib/json-glib.h>
#include <string.h>

#define MAX_DEPTH 32
/* Each is a bit of CwRoles' `tidy`. */
#define MAX_TIDYINGS 32
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Every getter gives the default for an absent member, and notes the first bad one in `error`. */
typedef struct {
    CwStudy *study;
    GError *error;
} Reader;

typedef void (*EntryFunc)(Reader *self, JsonNode *entry);

static void reject(Reader *self, const char *name)
{
    if (!self->error)
        g_set_error(&self->error, CW_ERROR, CW_ERROR_INPUT,
                    _("The value of “%s” in study.json is not valid."), name);
}

static GError **first_error(Reader *self)
{
    return self->error ? NULL : &self->error;
}

/* With no `name`, the node itself. */
static JsonNode *get(Reader *self, JsonNode *parent, const char *name, GType type)
{
    JsonNode *node = parent;
    if (parent && name)
        node = JSON_NODE_HOLDS_OBJECT(parent)
                   ? json_object_get_member(json_node_get_object(parent), name)
                   : NULL;
    if (!node || JSON_NODE_HOLDS_NULL(node))
        return NULL;
    GType found = json_node_get_value_type(node);
    if (found == type || (type == G_TYPE_DOUBLE && found == G_TYPE_INT64))
        return node;
    reject(self, name ? name : "[]");
    return NULL;
}

static const char *get_text(Reader *self, JsonNode *parent, const char *name)
{
    JsonNode *node = get(self, parent, name, G_TYPE_STRING);
    if (!node)
        return NULL;
    g_autofree char *valid = g_utf8_make_valid(json_node_get_string(node), -1);
    return g_intern_string(valid);
}

static const char *require_text(Reader *self, JsonNode *parent, const char *name)
{
    const char *text = get_text(self, parent, name);
    if (!text)
        reject(self, name ? name : "[]");
    return text ? text : g_intern_static_string("");
}

static double get_number(Reader *self, JsonNode *parent, const char *name)
{
    JsonNode *node = get(self, parent, name, G_TYPE_DOUBLE);
    return node ? json_node_get_double(node) : 0;
}

static double get_cost(Reader *self, JsonNode *parent, const char *name)
{
    double cost = get_number(self, parent, name);
    if (!(cost >= 0 && cost <= CW_MAX_COST))
        g_set_error(first_error(self), CW_ERROR, CW_ERROR_INPUT,
                    _("The value of “%s” in study.json must be from %s to %s."), name, "0",
                    cw_format_exact(CW_MAX_COST).text);
    return cost;
}

static double get_share(Reader *self, JsonNode *parent, const char *name)
{
    double share = get_number(self, parent, name);
    if (!(share >= 0 && share < 1))
        g_set_error(first_error(self), CW_ERROR, CW_ERROR_INPUT,
                    _("The value of “%s” in study.json must be at least 0 and below 1."), name);
    return share;
}

static gint64 get_whole(Reader *self, JsonNode *parent, const char *name, gint64 min, gint64 max,
                        gint64 fallback)
{
    JsonNode *node = get(self, parent, name, G_TYPE_INT64);
    if (!node)
        return fallback;
    gint64 value = json_node_get_int(node);
    if (value < min || value > max) {
        g_autofree char *least = g_strdup_printf("%" G_GINT64_FORMAT, min);
        g_autofree char *most = g_strdup_printf("%" G_GINT64_FORMAT, max);
        g_set_error(first_error(self), CW_ERROR, CW_ERROR_INPUT,
                    _("The value of “%s” in study.json must be from %s to %s."), name, least, most);
    }
    return CLAMP(value, min, max);
}

static guint get_choice(Reader *self, JsonNode *parent, const char *name, const CwChoice *choices)
{
    const char *text = get_text(self, parent, name);
    for (guint i = 0; text && choices[i].id; i++)
        if (g_str_equal(text, choices[i].id))
            return i;
    if (text)
        reject(self, name ? name : text);
    return 0;
}

static void for_each(Reader *self, JsonNode *parent, const char *name, guint most, EntryFunc func)
{
    JsonNode *node = get(self, parent, name, JSON_TYPE_ARRAY);
    guint length = node ? json_array_get_length(json_node_get_array(node)) : 0;
    if (length > most)
        g_set_error(first_error(self), CW_ERROR, CW_ERROR_INPUT,
                    _("The list “%s” in study.json has %s entries, and the limit is %s."), name,
                    cw_format_count(length).text, cw_format_count(most).text);
    for (guint i = 0; i < length && !self->error; i++)
        func(self, json_array_get_element(json_node_get_array(node), i));
}

static void read_reading(Reader *self, JsonNode *node)
{
    const char *delimiter = get_text(self, node, "delimiter");
    const char *decimal = get_text(self, node, "decimal");
    if (delimiter && (strlen(delimiter) != 1 || !cw_delimiter_is_valid(*delimiter)))
        reject(self, "delimiter");
    if (decimal && !g_str_equal(decimal, ".") && !g_str_equal(decimal, ","))
        reject(self, "decimal");
    self->study->reading = (CwReadOptions){
        get_text(self, node, "encoding"), delimiter ? *delimiter : 0, decimal ? *decimal : 0,
        (int)get_whole(self, node, "header_row", 0, CW_MAX_ROWS, CW_HEADER_GUESS),
        get_choice(self, node, "dates", cw_date_order_choices)};
}

static void read_column(Reader *self, JsonNode *entry)
{
    CwRoles *roles = &self->study->roles;
    CwColumnChoice choice = {require_text(self, entry, "name"),
                             get_choice(self, entry, "role", cw_role_choices),
                             get_text(self, entry, "type") != NULL,
                             get_choice(self, entry, "type", cw_column_type_choices)};
    if (!roles->columns)
        roles->columns = g_array_new(FALSE, FALSE, sizeof choice);
    g_array_append_val(roles->columns, choice);
}

static void read_tidying(Reader *self, JsonNode *entry)
{
    self->study->roles.tidy |= 1U << get_choice(self, entry, NULL, cw_tidy_choices);
}

static void read_roles(Reader *self, JsonNode *node)
{
    CwRoles *roles = &self->study->roles;
    roles->target = get_text(self, node, "target");
    roles->positive = get_text(self, node, "positive");
    roles->group = get_text(self, node, "group");
    roles->order = get_text(self, node, "order");
    for_each(self, node, "columns", CW_MAX_COLUMN_CHOICES, read_column);
    for_each(self, node, "tidy", MAX_TIDYINGS, read_tidying);
}

static CwScenario read_scenario(Reader *self, JsonNode *node)
{
    CwScenario scenario = {.model = cw_method_default(cw_learners()[0]),
                           .score_column = get_text(self, node, "score")};
    const char *sampler = get_text(self, node, "sampler"), *model = get_text(self, node, "model");
    if (sampler)
        cw_chain_parse(&scenario.chain, sampler, first_error(self));
    if (model)
        cw_method_parse(&scenario.model, cw_learners(), model, first_error(self));
    return scenario;
}

static void read_cost_cell(Reader *self, JsonNode *entry)
{
    cw_terms_set_cell_cost(&self->study->terms, require_text(self, entry, "actual"),
                           require_text(self, entry, "predicted"), get_cost(self, entry, "cost"));
}

static void read_terms(Reader *self, JsonNode *node)
{
    CwTerms *terms = &self->study->terms;
    terms->cost_fn = get_cost(self, node, "cost_fn");
    terms->cost_fp = get_cost(self, node, "cost_fp");
    terms->prevalence = get_share(self, node, "prevalence");
    terms->currency = get_text(self, node, "currency");
    const char *rule = get_text(self, node, "threshold");
    if (rule)
        cw_rule_parse(&terms->rule, rule, first_error(self));
    for_each(self, node, "cost_matrix", CW_MAX_COST_CELLS, read_cost_cell);
}

static void read_grid_chain(Reader *self, JsonNode *entry)
{
    const char *text = require_text(self, entry, NULL);
    CwChain chain;
    if (cw_chain_parse(&chain, text, first_error(self)))
        g_array_append_val(self->study->grid_chains, chain);
}

static void read_grid_model(Reader *self, JsonNode *entry)
{
    const char *text = require_text(self, entry, NULL);
    CwMethod model;
    if (cw_method_parse(&model, cw_learners(), text, first_error(self)))
        g_array_append_val(self->study->grid_models, model);
}

static void read_pin(Reader *self, JsonNode *entry)
{
    if (!JSON_NODE_HOLDS_OBJECT(entry))
        reject(self, "pins");
    CwPin pin = {get_text(self, entry, "name"), read_scenario(self, entry)};
    g_array_append_val(self->study->pins, pin);
}

static void read_slide(Reader *self, JsonNode *entry)
{
    JsonNode *dropped = get(self, entry, "dropped", G_TYPE_BOOLEAN);
    CwSlideChoice slide = {require_text(self, entry, "id"), get_text(self, entry, "title"),
                           dropped && json_node_get_boolean(dropped)};
    g_array_append_val(self->study->slides, slide);
}

static void read_choices(Reader *self, JsonNode *root)
{
    CwStudy *study = self->study;
    study->saved_with_xgboost =
        get_text(self, get(self, root, "saved_with", JSON_TYPE_OBJECT), "xgboost");
    read_reading(self, get(self, root, "reading", JSON_TYPE_OBJECT));
    read_roles(self, get(self, root, "roles", JSON_TYPE_OBJECT));
    study->scale = get_choice(self, root, "scale", cw_scale_choices);
    study->folds = get_whole(self, root, "folds", 2, CW_MAX_FOLDS, study->folds);
    study->repeats = get_whole(self, root, "repeats", 1, CW_MAX_REPEATS, study->repeats);
    study->seed = get_whole(self, root, "seed", 0, G_MAXINT64, 0);
    study->scenario = read_scenario(self, get(self, root, "scenario", JSON_TYPE_OBJECT));
    read_terms(self, get(self, root, "terms", JSON_TYPE_OBJECT));
    JsonNode *comparison = get(self, root, "comparison", JSON_TYPE_OBJECT);
    for_each(self, comparison, "samplers", CW_MAX_GRID_SIDE, read_grid_chain);
    for_each(self, comparison, "models", CW_MAX_GRID_SIDE, read_grid_model);
    for_each(self, comparison, "pins", CW_MAX_PINS, read_pin);
    study->rank_by = get_text(self, comparison, "rank_by");
    if (study->rank_by && !cw_metric_parse(&(CwMetric){0}, study->rank_by, NULL))
        reject(self, "rank_by");
    JsonNode *deck = get(self, root, "deck", JSON_TYPE_OBJECT);
    study->title = get_text(self, deck, "title");
    for_each(self, deck, "slides", CW_MAX_SLIDES, read_slide);
    cw_study_check_limits(study, first_error(self));
}

/* The length of the object that the text starts with, or 0. json-glib's parser recurses, so endless
 * brackets would overflow the stack. */
static gsize measure_object(const char *text, gsize size)
{
    int depth = 0;
    gboolean in_string = FALSE;
    for (gsize i = 0; i < size && *text == '{' && depth <= MAX_DEPTH; i++) {
        if (text[i] == '"')
            in_string = !in_string;
        else if (in_string)
            i += text[i] == '\\';
        else if (text[i] == '\'' || text[i] == '/' || text[i] == '#')
            return 0; /* json-glib's own strings and comments could hide brackets */
        else
            depth += (text[i] == '[' || text[i] == '{') - (text[i] == ']' || text[i] == '}');
        if (depth == 0)
            return i + 1;
    }
    return 0;
}

static JsonNode *parse(JsonParser *parser, GBytes *json, GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(json, &size);
    g_autofree char *copy = g_strndup(size ? data : "", size);
    char *text =
        g_strstrip(copy + (g_str_has_prefix(copy, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0));
    gsize length = measure_object(text, strlen(text));
    /* json-glib 1.10 aborts if a second value follows the first. */
    JsonNode *root =
        length > 0 && !text[length] && json_parser_load_from_data(parser, text, -1, NULL)
            ? json_parser_get_root(parser)
            : NULL;
    if (!root)
        g_set_error_literal(error, CW_ERROR, CW_ERROR_INPUT,
                            _("Its study.json is not valid JSON."));
    return root;
}

CwStudy *cw_study_json_read(GBytes *json, GBytes *table, GBytes *test, GError **error)
{
    g_autoptr(JsonParser) parser = json_parser_new_immutable();
    JsonNode *root = parse(parser, json, error);
    if (!root)
        return NULL;
    Reader self = {0};
    if (g_strcmp0(get_text(&self, root, "format"), CW_STUDY_FORMAT) != 0)
        reject(&self, "format");
    gint64 version = get_whole(&self, root, "version", 1, G_MAXINT64, 0);
    if (version == 0)
        reject(&self, "version");
    if (version > CW_STUDY_VERSION && !self.error)
        g_set_error_literal(&self.error, CW_ERROR, CW_ERROR_NEWER, "newer");
    const char *test_name = get_text(&self, root, "test_table");
    if (!table || (test_name && !test))
        g_set_error_literal(first_error(&self), CW_ERROR, CW_ERROR_INPUT,
                            _("A table is missing from it."));
    if (self.error) {
        g_propagate_error(error, self.error);
        return NULL;
    }
    g_autoptr(CwSource) source = cw_source_new(require_text(&self, root, "table"), table);
    g_autoptr(CwStudy) study = self.study = cw_study_new(source);
    study->test_source = test_name ? cw_source_new(test_name, test) : NULL;
    read_choices(&self, root);
    if (!self.error)
        return g_steal_pointer(&study);
    g_propagate_error(error, self.error);
    return NULL;
}
