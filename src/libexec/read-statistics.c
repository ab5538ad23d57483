/* Usage: counterweight-read-statistics sav|dta|sas7bdat [ENCODING] <FILE
 *
 * Prints the file as CSV in UTF-8: a line of name, label and kind ("c" for categories) for each
 * variable, an empty line, and then the cases. The exit status is 3 if the text is not in the
 * encoding. */
#include "engine/base/format.h"
#include "engine/values/date.h"
#include "libexec/calendars.h"

#include <csv.h>
#include <math.h>
#include <readstat.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

#define MOST_LABELLED_VALUES 5000
#define STATUS_ENCODING 3

typedef struct {
    char *name, *label, *set;
    CwCalendar calendar;
    GHashTable *seen;   /* its values as text, while they are few */
    GHashTable *labels; /* value → label, if every value that occurs has its own */
} Variable;

typedef struct {
    const char *package;
    GArray *variables;
    GHashTable *sets; /* name → a table of value → label */
    gint64 n_declared, n_cases;
    gboolean misspelt;
} File;

/* The fewest digits that tell it from other floats, so that 0.1 stays 0.1. */
static double widen(float value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE], format[] = "%.6g";
    for (; format[2] <= '9'; format[2]++)
        if ((float)g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, value), NULL) == value)
            return g_ascii_strtod(text, NULL);
    return value;
}

static char *spell(readstat_value_t value, CwCalendar calendar)
{
    if (readstat_value_type_class(value) == READSTAT_TYPE_CLASS_STRING)
        return g_strstrip(
            g_strdup(readstat_string_value(value) ? readstat_string_value(value) : ""));
    double number = readstat_value_type(value) == READSTAT_TYPE_FLOAT
                        ? widen(readstat_float_value(value))
                        : readstat_double_value(value);
    double days = cw_calendar_days(calendar, number);
    if (isfinite(days))
        return cw_date_to_string(days);
    return g_strdup(isfinite(number) ? cw_format_exact(number).text : "");
}

static int on_metadata(readstat_metadata_t *metadata, void *data)
{
    ((File *)data)->n_declared = readstat_get_row_count(metadata);
    return READSTAT_HANDLER_OK;
}

static int on_variable(int index, readstat_variable_t *variable, const char *set, void *data)
{
    File *self = data;
    if (index < (int)self->variables->len)
        return READSTAT_HANDLER_OK;
    Variable own = {g_strdup(readstat_variable_get_name(variable)),
                    g_strdup(readstat_variable_get_label(variable)), g_strdup(set),
                    cw_calendar_find(self->package, readstat_variable_get_format(variable)),
                    set ? g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) : NULL};
    g_array_append_val(self->variables, own);
    return READSTAT_HANDLER_OK;
}

static int on_label(const char *set, readstat_value_t value, const char *label, void *data)
{
    File *self = data;
    if (!g_hash_table_contains(self->sets, set))
        g_hash_table_insert(self->sets, g_strdup(set),
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free));
    g_hash_table_insert(g_hash_table_lookup(self->sets, set), spell(value, (CwCalendar){0}),
                        g_strstrip(g_strdup(label)));
    return READSTAT_HANDLER_OK;
}

static Variable *find_variable(const File *self, const readstat_variable_t *variable)
{
    guint index = readstat_variable_get_index(variable);
    return index < self->variables->len ? &g_array_index(self->variables, Variable, index) : NULL;
}

static int note_value(int row, readstat_variable_t *variable, readstat_value_t value, void *data)
{
    Variable *own = find_variable(data, variable);
    if (own && own->seen && g_hash_table_size(own->seen) <= MOST_LABELLED_VALUES &&
        !readstat_value_is_missing(value, variable))
        g_hash_table_add(own->seen, spell(value, (CwCalendar){0}));
    return own ? READSTAT_HANDLER_OK : READSTAT_HANDLER_ABORT;
}

/* A scale with labels only at its ends, or an age with "99 or older", stays a number. */
static void settle_labels(const File *self, Variable *own)
{
    GHashTable *labels = own->set ? g_hash_table_lookup(self->sets, own->set) : NULL;
    if (!labels || g_hash_table_size(own->seen) > MOST_LABELLED_VALUES)
        return;
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter each;
    gpointer value = NULL;
    for (g_hash_table_iter_init(&each, own->seen); g_hash_table_iter_next(&each, &value, NULL);) {
        char *label = g_hash_table_lookup(labels, value);
        if (*(char *)value && (!label || !*label || !g_hash_table_add(used, label)))
            return;
    }
    own->labels = labels;
}

static void print_cell(File *self, const char *text, char end)
{
    text = text ? text : "";
    self->misspelt |= !g_utf8_validate(text, -1, NULL);
    if (strpbrk(text, ",\"\r\n"))
        csv_fwrite(stdout, text, strlen(text));
    else
        fputs(text, stdout);
    putchar(end);
}

static int print_value(int row, readstat_variable_t *variable, readstat_value_t value, void *data)
{
    File *self = data;
    const Variable *own = find_variable(self, variable);
    g_autofree char *text = readstat_value_is_missing(value, variable)
                                ? g_strdup("")
                                : spell(value, own->labels ? (CwCalendar){0} : own->calendar);
    gboolean last = own == &g_array_index(self->variables, Variable, self->variables->len - 1);
    print_cell(self, own->labels && *text ? g_hash_table_lookup(own->labels, text) : text,
               last ? '\n' : ',');
    self->n_cases += last;
    return READSTAT_HANDLER_OK;
}

static readstat_error_t parse(File *self, const char *encoding, readstat_value_handler on_value)
{
    readstat_parser_t *parser = readstat_parser_init();
    readstat_set_metadata_handler(parser, on_metadata);
    readstat_set_variable_handler(parser, on_variable);
    readstat_set_value_handler(parser, on_value);
    readstat_set_value_label_handler(parser, on_value == note_value ? on_label : NULL);
    if (encoding)
        readstat_set_file_character_encoding(parser, encoding);
    readstat_error_t status =
        (g_str_equal(self->package, "sav")   ? readstat_parse_sav
         : g_str_equal(self->package, "dta") ? readstat_parse_dta
                                             : readstat_parse_sas7bdat)(parser, "/dev/stdin", self);
    readstat_parser_free(parser);
    return status;
}

/* A damaged file can send the parser round in circles, and a crash must leave no rows in a core
 * dump. */
static void limit_resources(void)
{
    struct stat input = {0};
    fstat(0, &input);
    rlim_t seconds = 10 + input.st_size / 200000;
    setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

int main(int argc, char **argv)
{
    if (argc < 2)
        return 2;
    limit_resources();
    static File file;
    file = (File){argv[1], g_array_new(FALSE, FALSE, sizeof(Variable)),
                  g_hash_table_new(g_str_hash, g_str_equal)};
    /* Labels may follow the values, so it takes two passes. */
    readstat_error_t status = parse(&file, argv[2], note_value);
    for (guint i = 0; status == READSTAT_OK && i < file.variables->len; i++) {
        Variable *own = &g_array_index(file.variables, Variable, i);
        settle_labels(&file, own);
        print_cell(&file, own->name, ',');
        print_cell(&file, own->label, ',');
        print_cell(&file, own->labels ? "c" : "n", '\n');
    }
    putchar('\n');
    status = status == READSTAT_OK ? parse(&file, argv[2], print_value) : status;
    if (status == READSTAT_ERROR_UNSUPPORTED_CHARSET ||
        status == READSTAT_ERROR_CONVERT_BAD_STRING || (status == READSTAT_OK && file.misspelt))
        return STATUS_ENCODING;
    return status != READSTAT_OK || file.n_cases < file.n_declared || fflush(stdout) != 0;
}
