/* Sentences with named placeholders, which translators may put in any order. */
#pragma once

#include <glib.h>

/* `pattern` with each {name} replaced. The arguments are names and their texts, and end with a NULL
 * name. What is put in stays text, whatever braces it holds. Unless they are given, {rows},
 * {positives}, {negatives} and {flags} are the nouns of the thread's wording. */
char *cw_fill(const char *pattern, ...) G_GNUC_NULL_TERMINATED;
char *cw_fill_valist(const char *pattern, va_list arguments);

/* Two whole sentences, spaced as the language wants. It takes both, and either may be NULL. */
char *cw_join_sentences(char *first, char *second);
