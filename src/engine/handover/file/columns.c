/* The outline of the training table. */
#include "engine/handover/file/parts.h"

#include "engine/formulas/derive.h"
#include "engine/table/outline.h"

#define MOST_COLUMNS (CW_MAX_COLUMNS + CW_MAX_FORMULAS)
#define MOST_INPUTS 100000

static const CwChoice evidences[] = {{"moot"}, {"shown"}, {"unsure"}, {NULL}};
static const CwChoice date_orders[] = {
    {"guess"}, {"day-first"}, {"month-first"}, {"year-first"}, {NULL}};
static const CwChoice roles[] = {{"auto"}, {"feature"}, {"ignored"}, {"score"}, {"target"}, {NULL}};

static void carry_spelling(CwCodec *codec, char *decimal, CwDateOrder *dates,
                           CwSpellingEvidence *evidence)
{
    gboolean comma = *decimal == ',';
    cw_codec_flag(codec, "decimal_comma", &comma);
    if (cw_codec_reads(codec))
        *decimal = comma ? ',' : '.';
    cw_codec_choice(codec, "dates", dates, date_orders);
    cw_codec_choice(codec, "evidence", evidence, evidences);
}

static void carry_range(CwCodec *codec, double *min, double *max)
{
    cw_codec_number(codec, "min", min, CW_ANY_NUMBER);
    cw_codec_number(codec, "max", max, CW_ANY_NUMBER);
}

static void carry_column(CwCodec *codec, CwColumn *column, CwRole *role)
{
    cw_codec_enter(codec, NULL);
    cw_codec_text(codec, "name", &column->name);
    cw_codec_choice(codec, "type", &column->type, cw_column_type_choices);
    cw_codec_choice(codec, "role", role, roles);
    carry_spelling(codec, &column->decimal, &column->dates, &column->evidence);
    cw_codec_size(codec, "distinct", &column->summary.distinct, 0, CW_MAX_ROWS);
    if (*role == CW_ROLE_FEATURE) {
        cw_codec_size(codec, "filled", &column->summary.count, 0, CW_MAX_ROWS);
        cw_codec_size(codec, "missing", &column->n_missing, 0, CW_MAX_ROWS);
        if (cw_codec_has(codec, "min", !isnan(column->summary.min)))
            carry_range(codec, &column->summary.min, &column->summary.max);
    }
    cw_codec_leave(codec);
}

static void carry_inputs(CwCodec *codec, CwTable *table)
{
    if (!cw_codec_has(codec, "formula_inputs", table->inputs != NULL))
        return;
    guint count = cw_codec_enter_list(codec, "formula_inputs",
                                      table->inputs ? table->inputs->len : 0, MOST_INPUTS);
    if (!table->inputs)
        table->inputs = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(CwFormulaInput)), count);
    for (guint i = 0; i < count; i++) {
        CwFormulaInput *input = &g_array_index(table->inputs, CwFormulaInput, i);
        cw_codec_enter(codec, NULL);
        cw_codec_interned(codec, "column", &input->column);
        cw_codec_interned(codec, "formula", &input->formula);
        cw_codec_require(codec, "formula_inputs", input->column && input->formula);
        cw_codec_interned(codec, "makes", &input->makes);
        cw_codec_choice(codec, "type", &input->type, cw_column_type_choices);
        carry_spelling(codec, &input->decimal, &input->dates, &input->evidence);
        cw_codec_flag(codec, "drops_codes", &input->drops_codes);
        cw_codec_require(codec, "drops_codes",
                         !input->drops_codes || input->type == CW_TYPE_NUMERIC);
        if (input->drops_codes)
            carry_range(codec, &input->usual.min, &input->usual.max);
        cw_codec_leave(codec);
    }
    cw_codec_leave(codec);
}

static gboolean holds_numbers(const CwColumn *column)
{
    return column->type == CW_TYPE_NUMERIC || column->type == CW_TYPE_DATE;
}

/* In reading, `name` receives a copy of the column's. */
static void carry_feature_column(CwCodec *codec, const CwDataset *outline, gboolean numeric,
                                 guint *index, char **name)
{
    cw_codec_count(codec, "column", index, 0, outline->table->n_columns - 1);
    const CwColumn *column = &outline->table->columns[*index];
    cw_codec_require(codec, "column",
                     outline->roles[*index] == CW_ROLE_FEATURE && holds_numbers(column) == numeric);
    if (cw_codec_reads(codec))
        *name = g_strdup(column->name);
}

static void carry_features(CwCodec *codec, const CwDataset *outline, CwSchema *schema)
{
    cw_codec_enter_each(codec, "numbers", schema->n_numeric);
    for (guint i = 0; i < schema->n_numeric; i++) {
        CwNumericFeature *feature = &schema->numeric[i];
        cw_codec_enter(codec, NULL);
        carry_feature_column(codec, outline, TRUE, &feature->column, &feature->name);
        cw_codec_flag(codec, "whole", &feature->whole);
        cw_codec_flag(codec, "two_valued", &feature->two_valued);
        carry_range(codec, &feature->min, &feature->max);
        cw_codec_leave(codec);
    }
    cw_codec_leave(codec);
    cw_codec_enter_each(codec, "categories", schema->n_categorical);
    for (guint i = 0; i < schema->n_categorical; i++) {
        CwCategoricalFeature *feature = &schema->categorical[i];
        cw_codec_enter(codec, NULL);
        carry_feature_column(codec, outline, FALSE, &feature->column, &feature->name);
        cw_codec_texts(codec, "levels", &feature->levels, CW_MAX_ROWS);
        if (cw_codec_reads(codec))
            feature->n_levels = g_strv_length(feature->levels);
        cw_codec_require(codec, "levels", feature->n_levels > 0);
        cw_codec_leave(codec);
    }
    cw_codec_leave(codec);
}

static CwSchema *schema_for_columns(const CwDataset *outline)
{
    guint counts[2] = {0};
    for (guint i = 0; i < outline->table->n_columns; i++)
        counts[holds_numbers(&outline->table->columns[i])] += outline->roles[i] == CW_ROLE_FEATURE;
    return cw_schema_new(counts[TRUE], counts[FALSE], 0);
}

static void carry_labels(CwCodec *codec, CwDataset *outline, guint n_classes)
{
    CwColumn *target = &outline->table->columns[outline->target];
    guint count = cw_codec_enter_list(codec, "values", target->levels ? target->levels->len : 0,
                                      CW_MAX_CLASSES);
    if (!target->levels) {
        target->levels = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_set_size(target->levels, (int)count);
    }
    for (guint i = 0; i < count; i++) {
        guint8 *own = &outline->level_classes[i];
        int class = cw_codec_reads(codec) || *own == CW_NO_CLASS ? -1 : *own;
        cw_codec_enter(codec, NULL);
        cw_codec_text(codec, "value", (char **)&target->levels->pdata[i]);
        cw_codec_index(codec, "class", &class, n_classes);
        if (cw_codec_reads(codec))
            *own = class < 0 ? CW_NO_CLASS : class;
        cw_codec_leave(codec);
    }
    cw_codec_leave(codec);
}

static void carry_target(CwCodec *codec, CwDataset *outline, CwSchema *schema)
{
    cw_codec_enter(codec, "target");
    cw_codec_count(codec, "column", &outline->target, 0, outline->table->n_columns - 1);
    cw_codec_require(codec, "target",
                     outline->roles[outline->target] == CW_ROLE_TARGET &&
                         !holds_numbers(&outline->table->columns[outline->target]));
    cw_codec_texts(codec, "classes", &schema->classes, CW_MAX_CLASSES);
    if (cw_codec_reads(codec))
        schema->n_classes = g_strv_length(schema->classes);
    cw_codec_require(codec, "classes", schema->n_classes >= 2);
    cw_codec_enter_each(codec, "rows", schema->n_classes);
    for (guint class = 0; class < schema->n_classes; class ++)
        cw_codec_size(codec, NULL, &outline->class_counts[class], 0, CW_MAX_ROWS);
    cw_codec_leave(codec);
    cw_codec_flag(codec, "against_rest", &outline->against_rest);
    carry_labels(codec, outline, schema->n_classes);
    cw_codec_leave(codec);
}

static gboolean is_none_or(const CwDataset *outline, int column, CwColumnType type)
{
    return column < 0 || outline->table->columns[column].type == type;
}

static void carry_cost(CwCodec *codec, const char *name, const CwDataset *outline,
                       CwCostColumn *cost)
{
    if (!cw_codec_has(codec, name, cost->column >= 0))
        return;
    cw_codec_enter(codec, name);
    cw_codec_index(codec, "column", &cost->column, outline->table->n_columns);
    cw_codec_require(codec, name, is_none_or(outline, cost->column, CW_TYPE_NUMERIC));
    cw_codec_number(codec, "median", &cost->median, CW_FINITE);
    cw_codec_flag(codec, "leaks", &cost->leaks);
    cw_codec_require(codec, name, cost->column >= 0);
    carry_range(codec, &cost->usual.min, &cost->usual.max);
    cw_codec_leave(codec);
}

static void carry_case(CwCodec *codec, CwDataset *outline)
{
    guint count = outline->table->n_columns;
    cw_codec_index(codec, "group", &outline->group, count);
    cw_codec_index(codec, "date", &outline->date, count);
    cw_codec_require(codec, "date", is_none_or(outline, outline->date, CW_TYPE_DATE));
    cw_codec_index(codec, "id", &outline->id, count);
    cw_codec_flag(codec, "id_is_chosen", &outline->id_is_chosen);
    cw_codec_index(codec, "baseline", &outline->baseline, count);
    carry_cost(codec, "cost_fp", outline, &outline->costs[0]);
    carry_cost(codec, "cost_fn", outline, &outline->costs[1]);
}

static void carry_choices(CwCodec *codec, CwDataset *outline)
{
    CwReadOptions *options = &outline->table->options;
    cw_codec_interned(codec, "missing", &options->missing);
    cw_codec_interned(codec, "not_missing", &options->not_missing);
    cw_codec_interned(codec, "sheet", &options->sheet);
    cw_codec_interned(codec, "accepted", &outline->accepted);
}

void cw_carry_outline(CwCodec *codec, const char *table_name, CwDataset **outline)
{
    cw_codec_enter(codec, "table");
    guint count = cw_codec_enter_list(codec, "columns", *outline ? (*outline)->table->n_columns : 0,
                                      MOST_COLUMNS);
    if (!*outline)
        *outline = cw_outline_start(table_name, count);
    CwDataset *self = *outline;
    for (guint i = 0; i < count; i++)
        carry_column(codec, &self->table->columns[i], &self->roles[i]);
    cw_codec_leave(codec);
    g_autoptr(CwSchema) schema =
        cw_codec_reads(codec) ? schema_for_columns(self) : cw_schema_ref(self->frame->schema);
    if (cw_codec_require(codec, "columns", count > 0 && cw_schema_n_features(schema) > 0)) {
        carry_target(codec, self, schema);
        carry_features(codec, self, schema);
        carry_inputs(codec, self->table);
        carry_case(codec, self);
        carry_choices(codec, self);
    }
    if (cw_codec_reads(codec) && cw_codec_is_sound(codec))
        cw_codec_require(codec, "table", cw_outline_finish(self, schema, NULL));
    cw_codec_leave(codec);
}
