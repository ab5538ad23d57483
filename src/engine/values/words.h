/* What cells that are not numbers mean. */
#pragma once

#include <glib.h>

/* Whether `text` is in a NULL-terminated list, in any ASCII letter case. */
gboolean cw_word_in(const char *text, const char *const *list);

/* NA, null, ?, a spreadsheet's error and the like. */
gboolean cw_word_is_missing(const char *text);
extern const char *const cw_missing_words[]; /* those, ending with NULL */
/* Also words such as "none" and "-", which could be a category but are no number. */
gboolean cw_word_is_missing_number(const char *text);

/* Without outer spaces of any script, or single quotes round the whole. */
char *cw_word_trim(const char *text);
/* Equal for spellings of one value: trimmed, in one letter case, width and form of accents. */
char *cw_word_key(const char *text);
/* The same for a category, which is also the same with a full stop after it. */
char *cw_level_key(const char *text);

/* The words of a column's name in lower case: "customerID" has "customer" and "id". */
GStrv cw_word_split(const char *name);
/* Whether one could be a slip of the keyboard for the other. */
gboolean cw_word_is_near(const char *a, const char *b);
/* Cut to a length that fits in a message, on one line. */
char *cw_word_shorten(const char *text);
/* Adds item `index`, shortened, to a list for a message. After the first few, "…" stands for all.
 */
void cw_word_list(GString *list, guint index, const char *item);
