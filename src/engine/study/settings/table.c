/* Every setting of a study. */
#include "engine/base/list.h"
#include "engine/study/settings/kinds.h"
#include "engine/study/study-limits.h"
#include "engine/values/typed-number.h"

#include "engine/base/i18n.h"

/* Each is a bit of a guint. */
#define MOST_FLAGS 32

/* A positive class belongs to its target. */
static void forget_positive(CwStudy *study, const CwStudy *before, const char *text)
{
    if (study->roles.target != before->roles.target)
        study->roles.positive = NULL;
}

static void judge_own_model(CwStudy *study, const CwStudy *before, const char *text)
{
    study->scenario.score_column = NULL;
}

static void mark_as_score(CwStudy *study, const CwStudy *before, const char *text)
{
    if (study->scenario.score_column)
        cw_roles_set_role(&study->roles, text, CW_ROLE_SCORE);
}

/* A cut-off and a gap belong to their column. */
static void follow_order(CwStudy *study, const CwStudy *before, const char *text)
{
    if (study->roles.order)
        g_clear_pointer(&study->test_source, cw_source_unref);
    if (before->roles.order && study->roles.order != before->roles.order) {
        study->split = NULL;
        study->gap = 0;
    }
}

static void take_currency(CwStudy *study, const CwStudy *before, const char *text)
{
    if (!study->terms.currency)
        study->terms.currency = cw_typed_currency(text);
}

/* A zoom belongs to its axes. */
static void follow_axes(CwStudy *study, const CwStudy *before, const char *text)
{
    if (study->axes.kind != CW_AXES_COLUMNS)
        study->axes = (CwAxesChoice){study->axes.kind};
    if (study->axes.kind != before->axes.kind ||
        study->axes.columns[0] != before->axes.columns[0] ||
        study->axes.columns[1] != before->axes.columns[1])
        study->zoom = (CwExtent){{0}};
}

static void show_columns(CwStudy *study, const CwStudy *before, const char *text)
{
    if (*text)
        study->axes.kind = CW_AXES_COLUMNS;
    follow_axes(study, before, text);
}

#define AT(field) offsetof(CwStudy, field)
#define FEEDS_CASE (CW_FEEDS_DECISION | CW_FEEDS_WORKLIST)
#define FEEDS_COSTS (FEEDS_CASE | CW_FEEDS_WEIGHTS)

/* Each has a line for what it is, one for its option if it has one, and one for anything else.
 * Options are listed and repeated in this order. */
/* clang-format off */
static const CwSetting settings[] = {
    {"table", N_("Table"), &cw_kind_source, AT(source), NULL, CW_FEEDS_TABLE},
    {"target", N_("Target"), &cw_kind_name, AT(roles.target), "roles.target", CW_FEEDS_ROLES,
        CW_TAKES_TABLE, "COL", N_("The column to predict, by name or number (default: guessed)"),
        .follow = forget_positive},
    {"positive", N_("Positive class"), &cw_kind_name, AT(roles.positive), "roles.positive", CW_FEEDS_ROLES,
        CW_TAKES_TABLE, "LABEL", N_("The class to find (default: the rarer one)")},
    {"ignore", N_("Ignored columns"), &cw_kind_role, .takes =
        CW_TAKES_TABLE, "COL", N_("Leave a column out; repeatable"),
        .variant = CW_ROLE_IGNORED},
    {"use", N_("Used columns"), &cw_kind_role, .takes =
        CW_TAKES_TABLE, "COL", N_("Use a column that would be ignored; repeatable"),
        .variant = CW_ROLE_FEATURE, .opposite = "ignore"},
    {"categorical", N_("Column types"), &cw_kind_type, .takes =
        CW_TAKES_TABLE, "COL", N_("Read a column as categories; repeatable"),
        .variant = CW_TYPE_CATEGORICAL},
    {"numeric", N_("Column types"), &cw_kind_type, .takes =
        CW_TAKES_TABLE, "COL", N_("Read a column as numbers; repeatable"),
        .variant = CW_TYPE_NUMERIC},
    {"type", N_("Column types"), &cw_kind_other_types, .takes =
        CW_TAKES_TABLE, "COL=TYPE", N_("Read a column as date or text; repeatable")},
    {"tidy", N_("Cleaning"), &cw_kind_flags, AT(roles.tidy), "roles.tidy", CW_FEEDS_ROLES,
        CW_TAKES_TABLE, "WHAT", N_("Repair typos, tiny-classes, made-rows, conflicts or duplicates; repeatable"),
        .choices = cw_tidy_choices, .most = MOST_FLAGS},
    {"accept", N_("Accepted warnings"), &cw_kind_accepted, AT(roles.accepted), "roles.accept", CW_FEEDS_ROLES,
        CW_TAKES_TABLE, "CODE[:COL]", N_("Stand by the data despite this warning, and undo its remedy; repeatable"),
        .most = CW_MAX_LIST_ENTRIES},
    {"only-training", NULL, &cw_kind_flag, AT(roles.only_training), NULL, CW_FEEDS_ROLES},

    {"missing", N_("Missing values"), &cw_kind_markers, AT(reading.missing), "reading.missing", CW_FEEDS_TABLE,
        CW_TAKES_TABLE, "[COL=]VALUE", N_("This value means missing; repeatable"),
        .most = CW_MAX_LIST_ENTRIES, .opposite = "not-missing"},
    {"not-missing", N_("Missing values"), &cw_kind_markers, AT(reading.not_missing), "reading.not_missing", CW_FEEDS_TABLE,
        CW_TAKES_TABLE, "[COL=]VALUE", N_("This value does not mean missing; repeatable"),
        .most = CW_MAX_LIST_ENTRIES, .opposite = "missing"},
    {"derive", N_("Formulas"), &cw_kind_formulas, AT(formulas.derive), "formulas.derive", CW_FEEDS_TABLE,
        CW_TAKES_TABLE, "NAME=EXPR", N_("Add a column from a formula, such as share=amount/income; repeatable"),
        .most = CW_MAX_FORMULAS, .variant = TRUE},
    {"where", N_("Filters"), &cw_kind_formulas, AT(formulas.where), "formulas.where", CW_FEEDS_TABLE,
        CW_TAKES_TABLE, "EXPR", N_("Use only the rows for which this formula holds; repeatable"),
        .most = CW_MAX_FORMULAS},
    {"sheet", N_("Sheet"), &cw_kind_name, AT(reading.sheet), "reading.sheet", CW_FEEDS_TABLE,
        CW_TAKES_TABLE, "NAME", N_("The sheet of a workbook or the file in a zip, by name or number (default: the largest)")},
    {"encoding", N_("Encoding"), &cw_kind_encoding, AT(reading.encoding), "reading.encoding", CW_FEEDS_TABLE,
        CW_TAKES_TABLE, "NAME", N_("Such as BIG5 or WINDOWS-1252 (default: UTF-8)")},
    {"delimiter", N_("Separator"), &cw_kind_delimiter, AT(reading.delimiter), "reading.delimiter", CW_FEEDS_TABLE,
        CW_TAKES_TABLE, "CHAR", N_("The separator: a character, tab or space (default: guessed)")},
    {"decimal", N_("Decimal mark"), &cw_kind_decimal, AT(reading.decimal), "reading.decimal", CW_FEEDS_TABLE,
        CW_TAKES_TABLE, "CHAR", N_("The decimal mark: . or , (default: guessed)")},
    {"header-row", N_("Column names"), &cw_kind_header, AT(reading.header_row), "reading.header_row", CW_FEEDS_TABLE,
        CW_TAKES_TABLE, "N", N_("The line with the column names; 0 for none (default: guessed)")},
    {"dates", N_("Dates"), &cw_kind_choice, AT(reading.dates), "reading.dates", CW_FEEDS_TABLE,
        CW_TAKES_TABLE, "ORDER", N_("How to read 01/02/2024: day-first, month-first or year-first"),
        .choices = cw_date_order_choices},

    {"sampler", N_("Resampling"), &cw_kind_chain, AT(scenario.chain), "scenario.sampler", CW_FEEDS_SAMPLER,
        CW_TAKES_SAMPLER, "METHOD", N_("Such as smote:k=5+tomek (default: none); see “methods”"),
        "none", .grid = "grid-samplers", .follow = judge_own_model},
    {"model", N_("Model"), &cw_kind_model, AT(scenario.model), "scenario.model", CW_FEEDS_MODEL,
        CW_TAKES_MODEL, "METHOD", N_("Such as forest:weights=balanced (default: logistic)"),
        "logistic", .grid = "grid-models", .follow = judge_own_model},
    {"score", N_("Scores"), &cw_kind_score, AT(scenario.score_column), "scenario.score", CW_FEEDS_OUTSIDE,
        CW_TAKES_SCORE, "COL", N_("A column of external scores; repeatable"),
        .variant = CW_ROLE_SCORE, .repeatable = TRUE, .follow = mark_as_score},
    {"scale", N_("Scaling"), &cw_kind_choice, AT(scale), "scale", CW_FEEDS_SCALING,
        CW_TAKES_SAMPLER, "HOW", N_("standard, robust, minmax or none (default: standard)"),
        "standard", cw_scale_choices},

    {"folds", N_("Folds"), &cw_kind_count, AT(folds), "folds", CW_FEEDS_SPLIT,
        CW_TAKES_JUDGING, "N", N_("Folds of the cross-validation (default: 5)"),
        "5", .least = 2, .most = CW_MAX_FOLDS},
    {"repeats", N_("Repeats"), &cw_kind_count, AT(repeats), "repeats", CW_FEEDS_SCORES,
        CW_TAKES_JUDGING, "N", N_("How often to repeat it with other folds (default: 1)"),
        "1", .least = 1, .most = CW_MAX_REPEATS},
    {"seed", N_("Seed"), &cw_kind_seed, AT(seed), "seed", CW_FEEDS_SAMPLER | CW_FEEDS_SPLIT,
        CW_TAKES_TABLE, "N", N_("The seed of all random choices (default: 0)"),
        "0"},
    {"group", N_("Group by"), &cw_kind_name, AT(roles.group), "roles.group", CW_FEEDS_ROLES,
        CW_TAKES_JUDGING, "COL", N_("Keep rows with the same value in one fold")},
    {"order", N_("Out-of-time test"), &cw_kind_name, AT(roles.order), "roles.order", CW_FEEDS_ROLES,
        CW_TAKES_JUDGING, "COL", N_("Train on the earliest three quarters and test on the rest"),
        .follow = follow_order},
    {"split", N_("Start of the test period"), &cw_kind_text, AT(split), "split", CW_FEEDS_SPLIT,
        CW_TAKES_JUDGING, "VALUE", N_("With --order: test on the rows from this date or number on")},
    {"gap", N_("Gap for late labels"), &cw_kind_quantity, AT(gap), "gap", CW_FEEDS_SPLIT,
        CW_TAKES_JUDGING, "N", N_("With --order: train only on rows more than N days, or units, earlier")},
    {"test", N_("Test table"), &cw_kind_source, AT(test_source), NULL, CW_FEEDS_ROLES,
        CW_TAKES_JUDGING, "FILE", N_("Train on the whole table and test on this one")},
    {"columns", N_("Columns"), &cw_kind_columns, AT(roles.columns), "roles.columns", CW_FEEDS_ROLES,
        .most = CW_MAX_COLUMN_CHOICES},

    {"purpose", N_("Template"), &cw_kind_choice, AT(terms.purpose), "case.purpose", CW_FEEDS_DECISION,
        CW_TAKES_JUDGING, "JOB", N_("Use the words and figures of fraud, churn, screening or lending"),
        .choices = cw_purpose_choices},
    {"cost-fn-column", N_("Cost of a miss"), &cw_kind_text, AT(terms.cost_columns[1]), "case.cost_fn_column", FEEDS_COSTS | CW_FEEDS_ROLES,
        CW_TAKES_TABLE, "COL", N_("Each row’s own cost of a miss, which --cost-fn multiplies")},
    {"cost-fp-column", N_("Cost of a false alarm"), &cw_kind_text, AT(terms.cost_columns[0]), "case.cost_fp_column", FEEDS_COSTS | CW_FEEDS_ROLES,
        CW_TAKES_TABLE, "COL", N_("Each row’s own cost of a false alarm, which --cost-fp multiplies")},
    {"cost-action", N_("Cost of acting"), &cw_kind_cost, AT(terms.cost_action), "case.cost_action", FEEDS_COSTS,
        CW_TAKES_JUDGING, "X", N_("What acting on a flagged row costs (default: 0)"),
        .follow = take_currency},
    {"success", N_("Success rate"), &cw_kind_success, AT(terms.success), "case.success", FEEDS_COSTS,
        CW_TAKES_JUDGING, "S", N_("The share of a loss that acting prevents (default: 1)")},
    {"cost-fn", N_("Cost of a miss"), &cw_kind_cost, AT(terms.cost_fn), "terms.cost_fn", FEEDS_COSTS,
        CW_TAKES_JUDGING, "X", N_("The cost of a miss"),
        .numeric_action = TRUE, .follow = take_currency},
    {"cost-fp", N_("Cost of a false alarm"), &cw_kind_cost, AT(terms.cost_fp), "terms.cost_fp", FEEDS_COSTS,
        CW_TAKES_JUDGING, "X", N_("The cost of a false alarm"),
        .numeric_action = TRUE, .follow = take_currency},
    {"cost-matrix", N_("Cost matrix"), &cw_kind_cost_cells, AT(terms.cost_matrix), "terms.cost_matrix", FEEDS_COSTS,
        CW_TAKES_JUDGING, "TRUE:PREDICTED=X", N_("The cost of one mistake among many classes; repeatable"),
        .most = CW_MAX_COST_CELLS},
    {"currency", N_("Currency"), &cw_kind_currency, AT(terms.currency), "terms.currency", CW_FEEDS_DECISION,
        CW_TAKES_JUDGING, "SIGN", N_("The currency to show costs in, such as €")},
    {"threshold", N_("Threshold"), &cw_kind_rule, AT(terms.rule), "terms.threshold", CW_FEEDS_DECISION,
        CW_TAKES_JUDGING, "RULE", N_("A number, cost, f1, fbeta:B, youden, recall:R, precision:P, alerts:N or alerts:N%")},
    {"prevalence", N_("Prevalence"), &cw_kind_share, AT(terms.prevalence), "terms.prevalence", FEEDS_CASE,
        CW_TAKES_JUDGING, "P", N_("Report as if this share of rows were positive"),
        .numeric_action = TRUE},
    {"flag-by", N_("Ranking of the rows"), &cw_kind_choice, AT(terms.flag_by), "case.flag_by", FEEDS_CASE,
        CW_TAKES_JUDGING, "WHAT", N_("Rank rows by score or by value (default: value if a column gives costs)"),
        .choices = cw_flag_by_choices},
    {"baseline", N_("Baseline"), &cw_kind_baseline, AT(terms.baseline), "case.baseline", FEEDS_CASE,
        CW_TAKES_TABLE, "COL[=VALUE]", N_("Measure the saving against today’s decision in this column, or nobody, everybody or auto")},
    {"baseline-column", NULL, &cw_kind_text, AT(terms.baseline.column), NULL, CW_FEEDS_ROLES},
    {"date", N_("Date column"), &cw_kind_text, AT(roles.date), "roles.date", CW_FEEDS_ROLES,
        CW_TAKES_TABLE, "COL", N_("The column that dates the rows (default: that of --order)")},
    {"per", N_("Period"), &cw_kind_choice, AT(terms.per), "case.per", FEEDS_CASE,
        CW_TAKES_JUDGING, "UNIT", N_("Report the results per day, week, month, quarter or year"),
        .choices = cw_period_choices},
    {"volume", N_("Volume"), &cw_kind_quantity, AT(terms.volume), "case.volume", FEEDS_CASE,
        CW_TAKES_JUDGING, "N", N_("How many rows come in such a period"),
        .least = 1},
    {"capacity", N_("Capacity"), &cw_kind_capacity, AT(terms.capacity), "case.capacity", FEEDS_CASE,
        CW_TAKES_JUDGING, "N[/UNIT]", N_("Flag at most this many rows in all, or in each period, as in 60/day")},
    {"name", N_("Nouns"), &cw_kind_nouns, AT(terms.nouns), "case.names", CW_FEEDS_DECISION,
        CW_TAKES_JUDGING, "KEY=TEXT", N_("Your plural for rows, positives, negatives or flags; repeatable"),
        .most = CW_N_NOUNS},
    {"id", N_("ID column"), &cw_kind_text, AT(roles.id), "roles.id", CW_FEEDS_ROLES,
        CW_TAKES_TABLE, "COL", N_("The column that names the rows in lists (default: the first identifier)")},

    {"by", N_("Segments"), &cw_kind_names, AT(by), "segments.by", CW_FEEDS_SEGMENTS,
        CW_TAKES_JUDGING, "COL", N_("Also give the results for each part of this column; repeatable"),
        .most = CW_MAX_LIST_ENTRIES},

    {"axes", N_("Axes"), &cw_kind_choice, AT(axes.kind), "scatter.axes", CW_FEEDS_AXES,
        CW_TAKES_AXES, "HOW", N_("The scatter’s axes: auto, map, score, components, separating or telling"),
        .choices = cw_axes_choices, .follow = follow_axes},
    {"x", N_("Axes"), &cw_kind_text, AT(axes.columns[0]), "scatter.x", CW_FEEDS_AXES,
        CW_TAKES_AXES, "COL", N_("The column on the scatter’s x axis"),
        .follow = show_columns},
    {"y", N_("Axes"), &cw_kind_text, AT(axes.columns[1]), "scatter.y", CW_FEEDS_AXES,
        CW_TAKES_AXES, "COL", N_("The column on the scatter’s y axis"),
        .follow = show_columns},
    {"zoom", NULL, &cw_kind_zoom, AT(zoom), "scatter.zoom", CW_FEEDS_ZOOM},

    {"rank-by", N_("Ranking"), &cw_kind_metric, AT(rank_by), "comparison.rank_by", CW_FEEDS_RANKING,
        CW_TAKES_GRID, "METRIC", N_("Such as f1 (default: cost if given, else what the threshold rule aims at)")},
    {"grid-samplers", N_("Comparison"), &cw_kind_chains, AT(grid_chains), "comparison.samplers", CW_FEEDS_GRID,
        .most = CW_MAX_GRID_SIDE},
    {"grid-models", N_("Comparison"), &cw_kind_models, AT(grid_models), "comparison.models", CW_FEEDS_GRID,
        .most = CW_MAX_GRID_SIDE},
    {"grid-run", N_("Comparison"), &cw_kind_flag, AT(grid_run), "comparison.run", CW_FEEDS_GRID},
    {"pins", N_("Pinned scenarios"), &cw_kind_pins, AT(pins), "comparison.pins", CW_FEEDS_GRID,
        .most = CW_MAX_PINS},

    {"title", N_("Title"), &cw_kind_text, AT(title), "deck.title", CW_FEEDS_DECK,
        CW_TAKES_DECK, "TEXT", N_("The title on the first slide")},
    {"audience", N_("Audience"), &cw_kind_choice, AT(audience), "deck.audience", CW_FEEDS_DECK,
        CW_TAKES_DECK, "WHO", N_("Whom the slides are for: executive or technical (default: technical)"),
        "technical", cw_audience_choices},
    {"language", N_("Language of the slides"), &cw_kind_choice, AT(language), "deck.language", CW_FEEDS_DECK,
        CW_TAKES_DECK, "CODE", N_("Of the slides: en, zh_TW or zh_CN (default: the program’s)"),
        .choices = cw_language_choices},
    {"slides", N_("Slides"), &cw_kind_slides, AT(slides), "deck.slides", CW_FEEDS_DECK,
        .most = CW_MAX_SLIDES},
    {"executive-slides", N_("Slides"), &cw_kind_executive_slides, AT(executive_slides), "deck.executive_slides", CW_FEEDS_DECK,
        .most = CW_MAX_SLIDES},
    {NULL},
};
/* clang-format on */

const CwSetting *cw_settings(void)
{
    return settings;
}
