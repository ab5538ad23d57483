/* Workbooks, archives and the files of statistics packages. All are made here. */
#include "engine/base/random.h"
#include "engine/base/warnings.h"
#include "engine/files/row-sink.h"
#include "engine/files/sink-formats.h"
#include "support/support.h"
#include "support/tables.h"
#include "support/workbooks.h"

#include <archive.h>
#include <archive_entry.h>
#include <readstat.h>
#include <string.h>

#define PLAIN "x,label\n1.5,a\n2.5,b\n3.5,a\n"
#define TEXT(text) "<c t='inlineStr'><is><t>" text "</t></is></c>"

static CwTable *read_sheet(const CwSource *source, const char *sheet, GError **error)
{
    return cw_table_read(source, &(CwReadOptions){.header_row = CW_HEADER_GUESS, .sheet = sheet},
                         NULL, error);
}

/* These two take the source. */
static void assert_reads(CwSource *source, const char *sheet, const char *expected)
{
    g_autoptr(CwSource) taken = source;
    g_autoptr(GError) error = NULL;
    g_autoptr(CwTable) table = read_sheet(taken, sheet, &error);
    g_assert_no_error(error);
    g_autofree char *text = cw_test_describe(table);
    g_assert_cmpstr(text, ==, expected);
}

static void assert_refused(CwSource *source, const char *sheet, const char *part)
{
    g_autoptr(CwSource) taken = source;
    g_autoptr(GError) error = NULL;
    g_assert_null(read_sheet(taken, sheet, &error));
    cw_assert_contains(error->message, taken->name);
    cw_assert_contains(error->message, part);
}

static CwSource *source_of(const void *data, gsize size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    return cw_source_new("t.bin", bytes);
}

/* clang-format off */
/* A title, a table from B3 with cells left out, and a note beside it. */
static const char sheet[] =
    "<row r='1'><c r='B1' t='inlineStr'><is><t>Payments</t></is></c></row>"
    "<row r='3'><c r='B3' t='s'><v>0</v></c>" TEXT("x") TEXT("zip") TEXT("time") TEXT("word") "</row>"
    "<row><c r='B4' s='1'><v>45658</v></c><c><f>1+1.2</f><v>2.2000000000000002</v></c><c s='4'><v>501</v></c>"
        "<c s='3'><v>0.5</v></c><c t='s'><v>1</v></c></row>"
    "<row><c r='B5' s='2'><v>45658.25</v></c><c t='e'><v>#DIV/0!</v></c><c r='F5' t='b'><v>1</v></c>" TEXT("see, me") "</row>"
    "<row><c r='B6' s='1'><v>45660</v></c><c><v>1.234</v></c><c s='4'><v>10001</v></c></row>";
/* clang-format on */

static void test_xlsx(void)
{
    assert_reads(
        cw_test_xlsx(sheet, FALSE), NULL,
        "when|x|zip|time|word|Column 6 / 2025-01-01|2.2|00501|0.5|漢| / 2025-01-01 06:00:00||||TRUE|see, me / 2025-01-03|1.234|10001|||");
    g_autoptr(CwSource) old = cw_test_xlsx(sheet, TRUE);
    g_autoptr(CwTable) table = read_sheet(old, "2", NULL);
    g_autofree char *day = cw_table_cell_text(table, 0, 0);
    g_assert_cmpstr(day, ==, "2029-01-02");
    g_assert_cmpint(table->options.header_row, ==, 3);
    assert_refused(cw_test_xlsx(sheet, FALSE), "notes", "holds no table");
    assert_refused(cw_test_xlsx(sheet, FALSE), "Sheet9", "Notes, Data");
    assert_refused(cw_test_xlsx("<row r='4000000000'><c><v>1</v></c></row>", FALSE), "Data",
                   "more rows");
    assert_refused(cw_test_xlsx("<row><c r='ZZZZZZZZZZZZZZZZ1'><v>1</v></c></row>", FALSE), "Data",
                   "more columns");
    assert_refused(cw_test_xlsx("<row><c t='s'><v>3</v></c></row>", FALSE), NULL, "damaged");
    assert_refused(cw_test_xlsx("<row><c><v>1</v></row>", FALSE), NULL, "damaged");
}

#define ODS_TEXT(text)                                                                             \
    "<table:table-cell office:value-type='string'><text:p>" text "</text:p></table:table-cell>"

static void test_ods(void)
{
    /* clang-format off */
    static const char tables[] =
        "<table:table table:name='Key'><table:table-row>" ODS_TEXT("k") ODS_TEXT("v") "</table:table-row>"
        "<table:table-row>" ODS_TEXT("1") ODS_TEXT("one") "</table:table-row></table:table>"
        "<table:table table:name='Data'><table:table-row>" ODS_TEXT("a") ODS_TEXT("b") ODS_TEXT("day") ODS_TEXT("word")
        "</table:table-row><table:table-row table:number-rows-repeated='2'>"
        "<table:table-cell table:number-columns-repeated='2' office:value-type='percentage' office:value='0.125'><text:p>13%</text:p></table:table-cell>"
        "<table:table-cell office:value-type='date' office:date-value='2025-01-31'/>"
        "<table:table-cell><office:annotation><text:p>hm</text:p></office:annotation><text:p>x<text:s text:c='2'/><text:span>y</text:span></text:p></table:table-cell>"
        "<table:table-cell table:number-columns-repeated='16380'/></table:table-row>"
        "<table:table-row table:number-rows-repeated='1048000'><table:table-cell/></table:table-row></table:table>";
    /* clang-format on */
    assert_reads(cw_test_ods(tables), NULL,
                 "a|b|day|word / 0.125|0.125|2025-01-31|x  y / 0.125|0.125|2025-01-31|x  y");
    assert_reads(cw_test_ods(tables), "key", "k|v / 1|one");
    g_autofree char *wide = g_strnfill(5000, 'w');
    g_autofree char *swollen = g_strdup_printf(
        "<table:table table:name='S'><table:table-row table:number-rows-repeated='999999'>" ODS_TEXT(
            "%s") "</table:table-row></table:table>",
        wide);
    assert_refused(cw_test_ods(swollen), NULL, "300 times");
}

static void add_packed(GByteArray *file, const char *filter, const char *text)
{
    guint8 packed[1000];
    gsize used = 0;
    struct archive *archive = archive_write_new();
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_write_add_filter_by_name(archive, filter);
    archive_write_set_format_raw(archive);
    archive_write_set_bytes_in_last_block(archive, 1);
    archive_write_open_memory(archive, packed, sizeof packed, &used);
    archive_write_header(archive, entry);
    archive_write_data(archive, text, strlen(text));
    archive_entry_free(entry);
    archive_write_free(archive);
    g_byte_array_append(file, packed, used);
}

static void test_archives(void)
{
    const char *filters[] = {"gzip", "bzip2", "xz"};
    for (gsize i = 0; i < G_N_ELEMENTS(filters); i++) {
        g_autoptr(GByteArray) file = g_byte_array_new();
        add_packed(file, filters[i], PLAIN);
        add_packed(file, filters[i], "4.5,b\n");
        assert_reads(source_of(file->data, file->len), NULL,
                     "x|label / 1.5|a / 2.5|b / 3.5|a / 4.5|b");
        assert_refused(source_of(file->data, file->len - 9), NULL, "damaged");
        file->data[file->len - 6] ^= 1;
        assert_refused(source_of(file->data, file->len), NULL, "damaged");
    }
    const char *members[] = {"__MACOSX/._a.csv", PLAIN PLAIN, "small.csv",
                             "k,v\n1,a\n",       "in/a.csv",  PLAIN,
                             "guide.pdf",        PLAIN PLAIN, NULL};
    assert_reads(cw_test_zip("t.zip", members), NULL, "x|label / 1.5|a / 2.5|b / 3.5|a");
    assert_reads(cw_test_zip("t.zip", members), "small.csv", "k|v / 1|a");
}

static void test_other_files_are_called_what_they_are(void)
{
    static const char locked[] =
        "\xd0\xcf\x11\xe0..E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e\0";
    assert_refused(source_of(locked, sizeof locked), NULL, "password");
    assert_refused(source_of(locked, 8), NULL, ".xls");
    assert_refused(cw_test_source("PAR1\x15"), NULL, "Parquet");
    assert_refused(cw_test_source("\n<!doctype HTML><p>a,b"), NULL, "web page");
    assert_refused(cw_test_zip("t.ods", (const char *[]){"mimetype", "", "META-INF/manifest.xml",
                                                         "<m:encryption-data/>", NULL}),
                   NULL, "password");
}

static ssize_t on_written(const void *data, size_t size, void *file)
{
    g_byte_array_append(file, data, size);
    return (ssize_t)size;
}

typedef struct {
    readstat_error_t (*begin)(readstat_writer_t *writer, void *data, long rows);
    const char *date_format;
    double new_year; /* 1 January 2025 */
} Package;

static const Package packages[] = {{readstat_begin_writing_sav, "DATE11", 161517.0 * 86400},
                                   {readstat_begin_writing_dta, "%td", 23742},
                                   {readstat_begin_writing_sas7bdat, "DATE", 23742}};

/* Only the ends of `mood` have labels. In SPSS its 9 means missing. */
static GByteArray *write_cases(const Package *package)
{
    GByteArray *file = g_byte_array_new();
    readstat_writer_t *writer = readstat_writer_init();
    readstat_set_data_writer(writer, on_written);
    readstat_type_t coded = package == &packages[1] ? READSTAT_TYPE_INT32 : READSTAT_TYPE_DOUBLE;
    readstat_variable_t *day = readstat_add_variable(writer, "day", READSTAT_TYPE_DOUBLE, 8),
                        *mood = readstat_add_variable(writer, "mood", READSTAT_TYPE_DOUBLE, 8),
                        *bad = readstat_add_variable(writer, "bad", READSTAT_TYPE_DOUBLE, 8);
    readstat_label_set_t *labels = readstat_add_label_set(writer, coded, "answers");
    for (int code = 0; code < 2; code++)
        coded == READSTAT_TYPE_INT32
            ? readstat_label_int32_value(labels, code, code ? "Yes, late" : "NA")
            : readstat_label_double_value(labels, code, code ? "Yes, late" : "NA");
    readstat_variable_set_format(day, package->date_format);
    readstat_variable_set_label(bad, "Ever late");
    if (package != &packages[2]) {
        readstat_variable_set_label_set(bad, labels);
        readstat_variable_set_label_set(mood, labels);
    }
    if (package == &packages[0])
        readstat_variable_add_missing_double_value(mood, 9);
    package->begin(writer, file, 3);
    for (int row = 0; row < 3; row++) {
        readstat_begin_row(writer);
        readstat_insert_double_value(writer, day, package->new_year);
        row == 2 && package != &packages[0]
            ? readstat_insert_missing_value(writer, mood)
            : readstat_insert_double_value(writer, mood, 1 + 4 * row);
        readstat_insert_double_value(writer, bad, row % 2);
        readstat_end_row(writer);
    }
    readstat_end_writing(writer);
    readstat_writer_free(writer);
    return file;
}

static void test_statistics_packages(void)
{
    CwRandom random = cw_random_new(0, "damage");
    for (const Package *package = packages; package < packages + G_N_ELEMENTS(packages);
         package++) {
        g_autoptr(GByteArray) file = write_cases(package);
        assert_reads(
            source_of(file->data, file->len), NULL,
            package == &packages[2]
                ? "day|mood|bad / 2025-01-01|1|0 / 2025-01-01|5|1 / 2025-01-01||0"
                : "day|mood|bad / 2025-01-01|1|NA / 2025-01-01|5|Yes, late / 2025-01-01||NA");
        g_autoptr(CwSource) source = source_of(file->data, file->len);
        g_autoptr(CwTable) table = read_sheet(source, NULL, NULL);
        g_assert_cmpstr(cw_table_column_label(table, 2), ==, "Ever late");
        assert_refused(source_of(file->data, file->len * 2 / 3), NULL, "damaged");
        for (guint trial = 0; trial < 10; trial++) {
            file->data[16 + cw_random_below(&random, file->len - 16)] = 0xff;
            g_autoptr(CwSource) hurt = source_of(file->data, file->len);
            g_autoptr(GError) error = NULL;
            g_autoptr(CwTable) read = read_sheet(hurt, NULL, &error);
            g_assert_true((read == NULL) == (error != NULL));
        }
    }
}

/* SPSS can label a blank answer, and that label is not the other missing ones'. */
static void test_a_missing_answer_takes_no_label(void)
{
    g_autoptr(GByteArray) file = g_byte_array_new();
    readstat_writer_t *writer = readstat_writer_init();
    readstat_set_data_writer(writer, on_written);
    readstat_variable_t *x = readstat_add_variable(writer, "x", READSTAT_TYPE_DOUBLE, 8),
                        *said = readstat_add_variable(writer, "said", READSTAT_TYPE_STRING, 1);
    readstat_label_set_t *labels = readstat_add_label_set(writer, READSTAT_TYPE_STRING, "answers");
    readstat_label_string_value(labels, "y", "Agreed");
    readstat_label_string_value(labels, " ", "Not asked");
    readstat_variable_set_label_set(said, labels);
    readstat_variable_add_missing_string_value(said, "r");
    readstat_begin_writing_sav(writer, file, 2);
    for (int row = 0; row < 2; row++) {
        readstat_begin_row(writer);
        readstat_insert_double_value(writer, x, row);
        readstat_insert_string_value(writer, said, row ? "r" : "y");
        readstat_end_row(writer);
    }
    readstat_end_writing(writer);
    readstat_writer_free(writer);
    assert_reads(source_of(file->data, file->len), NULL, "x|said / 0|Agreed / 1|");
}

static void test_members_that_differ_in_case(void)
{
    const char *members[] = {"a.csv", "k,v\n1,a\n", "A.csv", PLAIN, NULL};
    assert_reads(cw_test_zip("t.zip", members), NULL, "x|label / 1.5|a / 2.5|b / 3.5|a");
    assert_reads(cw_test_zip("t.zip", members), "A.csv", "x|label / 1.5|a / 2.5|b / 3.5|a");
    assert_reads(cw_test_zip("t.zip", members), "a.csv", "k|v / 1|a");
}

static void test_a_namespace_is_no_attribute(void)
{
    assert_reads(cw_test_xlsx("<row><c xmlns:t='urn:x' t='s'><v>0</v></c>" TEXT(
                                  "x") "</row>"
                                       "<row><c><v>1</v></c><c><v>2</v></c></row>",
                              FALSE),
                 "Data", "when|x / 1|2");
}

/* The size is refused before a byte of it is read. */
static void test_a_workbook_stays_under_4_gb(void)
{
    g_autoptr(CwOutput) output = cw_test_output();
    g_autoptr(GError) error = NULL;
    gpointer file = cw_xlsx_format.open(output, NULL);
    g_assert_false(cw_xlsx_format.write(file, "", G_MAXUINT32, &error));
    g_assert_error(error, CW_ERROR, CW_ERROR_LIMIT);
    cw_xlsx_format.free(file);
}

static void test_arff(void)
{
    assert_reads(
        cw_test_source(
            "@relation t\n@attribute 'a b' numeric % it's {big}\n@attribute kind {a,A,'it\\'s',NA}\n@attribute c {p,n}\n@data\n"
            "1,a,p % note, more\n2, \"A\" ,n, {5}\n?,'it\\'s',p\n4,NA,?\n"),
        NULL, "a b|kind|c / 1|a|p / 2|A|n / |it's|p / 4|NA|");
    g_autoptr(CwTable) weighted = cw_test_table(
        "@relation t\n@attribute a real\n@attribute b real\n@attribute c {p,n}\n@inputs a\n@outputs c\n@data\n1,2,p,{2}\n");
    cw_assert_warns(weighted->warnings, "weights", "not used");
    g_assert_cmpint(cw_table_declared(weighted, 1), ==, CW_DECLARED_UNUSED);
}

static const char *const awkward[] = {"=1+1",    "+ve",    "007",    "<b>&\"",
                                      "_x0041_", "bell\a", "'quoted"};

static gboolean write_awkward(CwRowBatch *batch, gsize begin, gsize end, gconstpointer data,
                              GError **error)
{
    for (gsize row = begin; row < end; row++) {
        cw_row_batch_number(batch, row ? 0.1 / (double)row : NAN);
        cw_row_batch_date(batch, 20089, "1 Jan 2025");
        cw_row_batch_text(batch, awkward[row]);
        cw_row_batch_end_row(batch);
    }
    return TRUE;
}

static void test_exports_read_back(void)
{
    const char *names[] = {"out.XLSX", "out.csv"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = cw_test_path(names[i]);
        g_autoptr(CwOutput) output = cw_output_new(path, NULL);
        g_autoptr(CwRowSink) sink = cw_row_sink_new(output, NULL, NULL);
        cw_row_batch_names(cw_row_sink_header(sink), "+/-days day word");
        g_assert_true(
            cw_row_sink_write(sink, G_N_ELEMENTS(awkward), write_awkward, NULL, NULL, 1, NULL) &&
            cw_row_sink_finish(sink, NULL) && cw_output_commit(output, NULL));
        g_autoptr(CwSource) source = cw_source_load(path, NULL, NULL);
        g_autoptr(CwTable) table = read_sheet(source, NULL, NULL);
        g_assert_cmpuint(table->rows->sheets->len, ==, i == 0);
        g_assert_cmpstr(table->columns[0].name, ==, "+/-days");
        for (gsize row = 1; row < G_N_ELEMENTS(awkward); row++) {
            g_assert_cmpfloat(table->columns[0].numbers[row], ==, 0.1 / (double)row);
            g_assert_cmpfloat(table->columns[1].numbers[row], ==, 20089);
            g_assert_cmpstr(cw_row_source_cell(table->rows, row, 2), ==, awkward[row]);
        }
    }
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/formats/xlsx", test_xlsx);
    g_test_add_func("/formats/ods", test_ods);
    g_test_add_func("/formats/archives", test_archives);
    g_test_add_func("/formats/others", test_other_files_are_called_what_they_are);
    g_test_add_func("/formats/statistics", test_statistics_packages);
    g_test_add_func("/formats/missing-answer", test_a_missing_answer_takes_no_label);
    g_test_add_func("/formats/member-case", test_members_that_differ_in_case);
    g_test_add_func("/formats/namespace", test_a_namespace_is_no_attribute);
    g_test_add_func("/formats/workbook-size", test_a_workbook_stays_under_4_gb);
    g_test_add_func("/formats/arff", test_arff);
    g_test_add_func("/formats/exports", test_exports_read_back);
    return g_test_run();
}
