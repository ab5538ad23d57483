/* JSON as text. json-glib's own generator writes 1e20 as the invalid 1e+20.0, and 0.1 with
 * seventeen digits. */
#pragma once

#include <json-glib/json-glib.h>

/* Indented, and ending in a line break. Numbers read back exactly; NAN and infinities are null. */
char *cw_json_to_string(JsonNode *root);
/* NULL unless the text is one JSON object, nested to a modest depth. Any bytes are safe. */
JsonObject *cw_json_parse_object(GBytes *json);
