/* Short ways to build JSON. `name` is the member's; it is NULL for an element of an array. */
#pragma once

#include "engine/base/job.h"
#include "engine/files/json-text.h"
#include "engine/metrics/confusion.h"

void cw_json_number(JsonBuilder *json, const char *name, double value); /* NAN is null */
void cw_json_count(JsonBuilder *json, const char *name, gsize value);
void cw_json_string(JsonBuilder *json, const char *name, const char *value); /* NULL is null */
void cw_json_boolean(JsonBuilder *json, const char *name, gboolean value);
void cw_json_rows(JsonBuilder *json, const char *name, double rows); /* whole if it can be */
void cw_json_interval(JsonBuilder *json, const char *name, CwInterval interval);
void cw_json_confusion(JsonBuilder *json, const CwConfusion *counts); /* as `confusion` */

/* Close these with json_builder_end_object() and json_builder_end_array(). */
void cw_json_begin_object(JsonBuilder *json, const char *name);
void cw_json_begin_array(JsonBuilder *json, const char *name);

/* {label: count} */
void cw_json_class_counts(JsonBuilder *json, const char *name, char *const *classes,
                          const gsize *counts);
/* The members `warnings` and `seconds`. */
void cw_json_warnings(JsonBuilder *json, const GPtrArray *warnings);
void cw_json_seconds(JsonBuilder *json, CwJob *job);
