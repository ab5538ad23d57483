#include "engine/values/words.h"

#include <string.h>

#define MAX_COMPARED 40
#define MAX_SHOWN 40
#define MAX_LISTED 12
/* Anything longer is prose rather than a category, and normalising it is slow. */
#define MAX_FOLDED_BYTES 1000

gboolean cw_word_in(const char *text, const char *const *list)
{
    for (; *list; list++)
        if (g_ascii_strcasecmp(text, *list) == 0)
            return TRUE;
    return FALSE;
}

const char *const cw_missing_words[] = {
    "",       "NA",     "N/A",     "NaN",     "null",   "?",       "#N/A",  "<NA>",
    "<null>", "\\N",    "N.A.",    "-NaN",    "NaT",    "#NA",     "#REF!", "#NULL!",
    "#NUM!",  "#NAME?", "#DIV/0!", "#VALUE!", "(null)", "(blank)", NULL};

gboolean cw_word_is_missing(const char *text)
{
    return cw_word_in(text, cw_missing_words);
}

gboolean cw_word_is_missing_number(const char *text)
{
    static const char *const markers[] = {"none", "nil", "missing", "unknown", "-",      "--",
                                          ".",    "..",  "–",       "—",       "\u00a0", NULL};
    return cw_word_is_missing(text) || cw_word_in(text, markers);
}

static gboolean is_blank(const char *at)
{
    gunichar character = g_utf8_get_char(at);
    return g_unichar_isspace(character) || character == 0x200b || character == 0xfeff;
}

char *cw_word_trim(const char *text)
{
    const char *end = text + strlen(text);
    if (end - text >= 2 && *text == '\'' && end[-1] == '\'') {
        text++;
        end--;
    }
    while (text < end && is_blank(text))
        text = g_utf8_next_char(text);
    while (text < end && is_blank(g_utf8_prev_char(end)))
        end = g_utf8_prev_char(end);
    return g_strndup(text, end - text);
}

char *cw_word_key(const char *text)
{
    g_autofree char *trimmed = cw_word_trim(text);
    if (strlen(trimmed) > MAX_FOLDED_BYTES)
        return g_steal_pointer(&trimmed);
    if (g_str_is_ascii(trimmed))
        return g_ascii_strdown(trimmed, -1);
    g_autofree char *normal = g_utf8_normalize(trimmed, -1, G_NORMALIZE_NFKC);
    return g_utf8_casefold(normal, -1);
}

char *cw_level_key(const char *text)
{
    char *key = cw_word_key(text);
    gsize length = strlen(key),
          stop = g_str_has_suffix(key, "。") ? strlen("。") : (gsize)g_str_has_suffix(key, ".");
    if (length > stop && key[length - stop - 1] != '.')
        key[length - stop] = '\0';
    return key;
}

GStrv cw_word_split(const char *name)
{
    g_autoptr(GString) spaced = g_string_new(NULL);
    for (const char *at = name; *at; at++) {
        gboolean in_word = g_ascii_isalnum(*at) || (guchar)*at >= 0x80;
        gboolean new_word = at > name && g_ascii_islower(at[-1]) && g_ascii_isupper(*at);
        if ((!in_word || new_word) && spaced->len > 0 && spaced->str[spaced->len - 1] != ' ')
            g_string_append_c(spaced, ' ');
        if (in_word)
            g_string_append_c(spaced, g_ascii_tolower(*at));
    }
    return g_strsplit(g_strchomp(spaced->str), " ", -1);
}

/* Insertions, deletions, replacements and swaps of neighbours. */
static int edit_distance(const gunichar *a, int n, const gunichar *b, int m)
{
    int cost[MAX_COMPARED + 1][MAX_COMPARED + 1] = {0};
    for (int i = 0; i <= n; i++) {
        for (int j = 0; j <= m; j++) {
            int best = i + j;
            if (i > 0 && j > 0) {
                best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = MIN(best, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[n][m];
}

static char *digits_of(const char *text)
{
    GString *digits = g_string_new(NULL);
    for (; *text; text++)
        if (g_ascii_isdigit(*text))
            g_string_append_c(digits, *text);
    return g_string_free(digits, FALSE);
}

gboolean cw_word_is_near(const char *a, const char *b)
{
    g_autofree char *key_a = cw_word_key(a), *key_b = cw_word_key(b);
    g_autofree char *digits_a = digits_of(key_a), *digits_b = digits_of(key_b);
    glong n = 0, m = 0;
    g_autofree gunichar *wide_a = g_utf8_to_ucs4_fast(key_a, -1, &n);
    g_autofree gunichar *wide_b = g_utf8_to_ucs4_fast(key_b, -1, &m);
    glong longer = MAX(n, m);
    /* "type 1" and "type 2" are different things. */
    if (longer < 3 || longer > MAX_COMPARED || !g_str_equal(digits_a, digits_b))
        return FALSE;
    return edit_distance(wide_a, (int)n, wide_b, (int)m) <= (longer < 7 ? 1 : 2);
}

char *cw_word_shorten(const char *text)
{
    g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), MAX_SHOWN));
    for (char *at = start; *at; at++)
        if (g_ascii_iscntrl(*at))
            *at = ' ';
    return g_strconcat(start, strlen(start) < strlen(text) ? "…" : "", NULL);
}

void cw_word_list(GString *list, guint index, const char *item)
{
    if (index > MAX_LISTED)
        return;
    g_autofree char *shown = cw_word_shorten(index < MAX_LISTED ? item : "…");
    g_string_append_printf(list, "%s%s", index ? ", " : "", shown);
}
