#include "engine/files/json-text.h"

#include "engine/base/format.h"

#include <math.h>
#include <string.h>

#define MAX_DEPTH 32
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static void write_node(GString *out, JsonNode *node, int depth);

static void write_string(GString *out, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_append_c(out, '"');
    for (const char *at = valid; *at; at++) {
        if (*at == '"' || *at == '\\')
            g_string_append_printf(out, "\\%c", *at);
        else if (g_ascii_iscntrl(*at))
            g_string_append_printf(out, "\\u%04x", *at);
        else
            g_string_append_c(out, *at);
    }
    g_string_append_c(out, '"');
}

static void write_value(GString *out, JsonNode *node)
{
    GType type = json_node_get_value_type(node);
    if (type == G_TYPE_STRING && json_node_get_string(node))
        write_string(out, json_node_get_string(node));
    else if (type == G_TYPE_BOOLEAN)
        g_string_append(out, json_node_get_boolean(node) ? "true" : "false");
    else if (type == G_TYPE_INT64)
        g_string_append_printf(out, "%" G_GINT64_FORMAT, json_node_get_int(node));
    else if (type == G_TYPE_DOUBLE && isfinite(json_node_get_double(node)))
        g_string_append(out, cw_format_exact(json_node_get_double(node)).text);
    else
        g_string_append(out, "null");
}

static void new_line(GString *out, int depth)
{
    g_string_append_printf(out, "\n%*s", 2 * depth, "");
}

/* Plain values stay on one line. */
static void write_array(GString *out, JsonArray *array, int depth)
{
    guint length = json_array_get_length(array);
    JsonNode *first = length ? json_array_get_element(array, 0) : NULL;
    gboolean nested = first && (JSON_NODE_HOLDS_OBJECT(first) || JSON_NODE_HOLDS_ARRAY(first));
    g_string_append_c(out, '[');
    for (guint i = 0; i < length; i++) {
        g_string_append(out, i == 0 ? "" : nested ? "," : ", ");
        if (nested)
            new_line(out, depth + 1);
        write_node(out, json_array_get_element(array, i), depth + 1);
    }
    if (nested)
        new_line(out, depth);
    g_string_append_c(out, ']');
}

static void write_object(GString *out, JsonObject *object, int depth)
{
    g_autoptr(GList) names = json_object_get_members(object);
    g_string_append_c(out, '{');
    for (const GList *name = names; name; name = name->next) {
        new_line(out, depth + 1);
        write_string(out, name->data);
        g_string_append(out, ": ");
        write_node(out, json_object_get_member(object, name->data), depth + 1);
        g_string_append(out, name->next ? "," : "");
    }
    if (names)
        new_line(out, depth);
    g_string_append_c(out, '}');
}

static void write_node(GString *out, JsonNode *node, int depth)
{
    if (JSON_NODE_HOLDS_OBJECT(node))
        write_object(out, json_node_get_object(node), depth);
    else if (JSON_NODE_HOLDS_ARRAY(node))
        write_array(out, json_node_get_array(node), depth);
    else
        write_value(out, node);
}

char *cw_json_to_string(JsonNode *root)
{
    GString *out = g_string_new(NULL);
    write_node(out, root, 0);
    return g_string_free(g_string_append_c(out, '\n'), FALSE);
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

JsonObject *cw_json_parse_object(GBytes *json)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(json, &size);
    g_autofree char *copy = g_strndup(size ? data : "", size);
    char *text =
        g_strstrip(copy + (g_str_has_prefix(copy, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0));
    gsize length = measure_object(text, strlen(text));
    g_autoptr(JsonParser) parser = json_parser_new_immutable();
    /* json-glib 1.10 aborts if a second value follows the first. */
    JsonNode *root =
        length > 0 && !text[length] && json_parser_load_from_data(parser, text, -1, NULL)
            ? json_parser_get_root(parser)
            : NULL;
    return root && JSON_NODE_HOLDS_OBJECT(root) ? json_node_dup_object(root) : NULL;
}
