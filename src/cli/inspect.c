#include "cli/command.h"
#include "cli/listing.h"
#include "cli/model.h"
#include "engine/base/format.h"
#include "engine/base/warnings.h"
#include "report/words/data-words.h"

#include "engine/base/i18n.h"

static void write_column(JsonBuilder *json, const CwDataset *dataset, guint index)
{
    const CwColumn *column = dataset->columns[index];
    CwRole role = dataset->roles[index];
    cw_json_begin_object(json, NULL);
    cw_json_string(json, "name", column->name);
    cw_json_string(json, "label", cw_table_column_label(dataset->table, index));
    cw_json_string(json, "type", cw_column_type_choices[dataset->types[index]].id);
    cw_json_string(json, "role",
                   cw_role_choices[role == CW_ROLE_SCORE ? CW_ROLE_IGNORED : role].id);
    cw_json_count(json, "missing", column->n_missing);
    if (column->type == CW_TYPE_NUMERIC) {
        cw_json_number(json, "mean", column->summary.mean);
        cw_json_number(json, "min", column->summary.min);
        cw_json_number(json, "max", column->summary.max);
    } else if (column->levels) {
        cw_json_count(json, "levels", column->levels->len);
    }
    json_builder_end_object(json);
}

static void write_reading(JsonBuilder *json, const CwReadOptions *options)
{
    cw_json_begin_object(json, "reading");
    cw_json_string(json, "encoding", options->encoding ? options->encoding : "UTF-8");
    cw_json_string(json, "sheet", options->sheet);
    cw_json_string(json, "delimiter",
                   options->delimiter ? (char[]){options->delimiter, '\0'} : NULL);
    cw_json_string(json, "decimal", (char[]){options->decimal, '\0'});
    cw_json_count(json, "header_row", options->header_row);
    json_builder_end_object(json);
}

static void write_json(JsonBuilder *json, const CwDataset *dataset)
{
    const CwSchema *schema = dataset->frame->schema;
    cw_json_count(json, "rows", dataset->frame->n_rows);
    cw_json_count(json, "unlabelled", dataset->n_unlabelled);
    cw_json_count(json, "set_aside", dataset->n_set_aside);
    cw_json_string(json, "target", dataset->columns[dataset->target]->name);
    cw_json_string(json, "positive", schema->n_classes == 2 ? schema->classes[1] : NULL);
    cw_json_class_counts(json, "classes", schema->classes, dataset->class_counts);
    cw_json_begin_array(json, "columns");
    for (guint index = 0; index < dataset->table->n_columns; index++)
        write_column(json, dataset, index);
    json_builder_end_array(json);
    write_reading(json, &dataset->table->options);
    cw_json_count(json, "left_out", dataset->table->n_left_out);
    cw_json_begin_array(json, "target_candidates");
    for (guint i = 0; i < dataset->n_candidates; i++)
        cw_json_string(json, NULL, dataset->columns[dataset->candidates[i].column]->name);
    json_builder_end_array(json);
    const GArray *sheets = cw_table_of_file(dataset->table)->rows->sheets;
    cw_json_begin_array(json, "sheets");
    for (guint i = 0; i < sheets->len; i++)
        cw_json_string(json, NULL, g_array_index(sheets, CwSheetInfo, i).name);
    json_builder_end_array(json);
}

static void print_classes(GString *out, const CwDataset *dataset)
{
    const CwSchema *schema = dataset->frame->schema;
    double n_rows = (double)dataset->frame->n_rows;
    g_autoptr(CwListing) listing = cw_listing_new("lrrl");
    cw_listing_row(listing, _("Class"), _("Rows"), _("Share"), "");
    for (guint label = 0; label < schema->n_classes; label++)
        cw_listing_row(listing, schema->classes[label],
                       cw_format_count(dataset->class_counts[label]).text,
                       cw_format_percent(dataset->class_counts[label] / n_rows).text,
                       schema->n_classes == 2 && label == 1 ? _("positive") : "");
    cw_listing_print(listing, TRUE, out);
    g_autofree char *baseline = cw_describe_baseline(dataset);
    g_string_append_printf(out, "\n%s\n", baseline);
    g_autofree char *set_aside = cw_describe_set_aside(dataset);
    if (set_aside)
        g_string_append_printf(out, "%s\n", set_aside);
}

static void print_columns(GString *out, const CwDataset *dataset)
{
    g_autoptr(CwListing) listing = cw_listing_new("rlllrll");
    cw_listing_row(listing, "#", _("Column"), _("Type"), _("Role"), _("Missing"), _("Values"), "");
    for (guint index = 0; index < dataset->table->n_columns; index++) {
        const CwColumn *column = dataset->columns[index];
        const char *label = cw_table_column_label(dataset->table, index);
        g_autofree char *values = cw_describe_values(column);
        cw_listing_row(listing, cw_format_count(index + 1).text, column->name,
                       _(cw_column_type_choices[dataset->types[index]].label),
                       _(cw_role_choices[dataset->roles[index]].label),
                       cw_format_count(column->n_missing).text, values, label ? label : "");
    }
    cw_listing_print(listing, TRUE, out);
}

static gboolean run(CwCall *call, GError **error)
{
    g_autoptr(CwDataset) dataset = cw_study_dataset(call->study, call->cache, call->job, error);
    if (!dataset)
        return FALSE;
    cw_warnings_extend(call->warnings, dataset->warnings);
    if (call->json) {
        write_json(call->json, dataset);
        return TRUE;
    }
    g_autoptr(CwListing) facts = cw_listing_new("ll");
    cw_listing_row(facts, _("Table"), dataset->table->source->name);
    if (dataset->table->options.sheet)
        cw_listing_row(facts, _("Sheet"), dataset->table->options.sheet);
    cw_listing_row(facts, _("Labelled rows"), cw_format_count(dataset->frame->n_rows).text);
    cw_listing_row(facts, call->study->roles.target ? _("Target") : _("Target (guessed)"),
                   dataset->columns[dataset->target]->name);
    cw_listing_print(facts, FALSE, call->text);
    print_classes(call->text, dataset);
    print_columns(call->text, dataset);
    return TRUE;
}

const CwCommand cw_command_inspect = {"inspect",
                                      N_("Describe a table and what is wrong with it."),
                                      CW_TAKES_TABLE,
                                      NULL,
                                      run,
                                      cw_call_inspect_model};
