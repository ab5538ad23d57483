#include "report/export/json.h"

#include "engine/base/warnings.h"

#include <math.h>

static JsonBuilder *member(JsonBuilder *json, const char *name)
{
    return name ? json_builder_set_member_name(json, name) : json;
}

void cw_json_number(JsonBuilder *json, const char *name, double value)
{
    if (isfinite(value))
        json_builder_add_double_value(member(json, name), value);
    else
        json_builder_add_null_value(member(json, name));
}

void cw_json_count(JsonBuilder *json, const char *name, gsize value)
{
    json_builder_add_int_value(member(json, name), (gint64)value);
}

void cw_json_string(JsonBuilder *json, const char *name, const char *value)
{
    if (value)
        json_builder_add_string_value(member(json, name), value);
    else
        json_builder_add_null_value(member(json, name));
}

void cw_json_boolean(JsonBuilder *json, const char *name, gboolean value)
{
    json_builder_add_boolean_value(member(json, name), value);
}

void cw_json_begin_object(JsonBuilder *json, const char *name)
{
    json_builder_begin_object(member(json, name));
}

void cw_json_begin_array(JsonBuilder *json, const char *name)
{
    json_builder_begin_array(member(json, name));
}

void cw_json_class_counts(JsonBuilder *json, const char *name, char *const *classes,
                          const gsize *counts)
{
    cw_json_begin_object(json, name);
    for (guint label = 0; classes[label]; label++)
        cw_json_count(json, classes[label], counts[label]);
    json_builder_end_object(json);
}

void cw_json_warnings(JsonBuilder *json, const GPtrArray *warnings)
{
    cw_json_begin_array(json, "warnings");
    for (guint i = 0; warnings && i < warnings->len; i++) {
        const CwWarning *warning = warnings->pdata[i];
        if (warning->accepted)
            continue;
        g_autofree char *message = cw_warning_text(warning);
        cw_json_begin_object(json, NULL);
        cw_json_string(json, "code", cw_warning_info(warning)->code);
        cw_json_string(json, "message", message);
        if (warning->column)
            cw_json_string(json, "column", warning->column);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

void cw_json_seconds(JsonBuilder *json, CwJob *job)
{
    g_autoptr(GArray) times = cw_job_times(job);
    cw_json_begin_object(json, "seconds");
    for (guint i = 0; i < times->len; i++) {
        const CwStageTime *time = &g_array_index(times, CwStageTime, i);
        cw_json_number(json, time->stage, time->seconds);
    }
    json_builder_end_object(json);
}

void cw_json_interval(JsonBuilder *json, const char *name, CwInterval interval)
{
    if (isnan(interval.low)) {
        cw_json_number(json, name, NAN);
        return;
    }
    cw_json_begin_array(json, name);
    cw_json_number(json, NULL, interval.low);
    cw_json_number(json, NULL, interval.high);
    json_builder_end_array(json);
}

void cw_json_rows(JsonBuilder *json, const char *name, double rows)
{
    if (rows == floor(rows))
        cw_json_count(json, name, (gsize)rows);
    else
        cw_json_number(json, name, rows);
}

void cw_json_confusion(JsonBuilder *json, const CwConfusion *counts)
{
    cw_json_begin_object(json, "confusion");
    cw_json_rows(json, "tp", counts->tp);
    cw_json_rows(json, "fp", counts->fp);
    cw_json_rows(json, "fn", counts->fn);
    cw_json_rows(json, "tn", counts->tn);
    json_builder_end_object(json);
}
