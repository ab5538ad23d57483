/* The user's nouns, or those of their trade. They are plurals, so a sentence puts no count directly
 * before one unless that is surely above 1, and starts with none. */
#pragma once

#include "engine/metrics/terms.h"
#include "engine/table/dataset.h"

/* Whether there are any but the general ones. */
gboolean cw_terms_have_nouns(const CwTerms *terms);
const char *cw_terms_noun(const CwTerms *terms, CwNoun noun);
/* cw_fill() with them. */
char *cw_say(const CwTerms *terms, const char *pattern, ...) G_GNUC_NULL_TERMINATED;
/* For a label that starts with a noun. Takes `text`. */
char *cw_capitalise(char *text);

/* A class as people would call it. One of two that is labelled 1 or yes takes its column's name,
 * and any other bare number or no stands beside that name. */
char *cw_dataset_class_noun(const CwDataset *dataset, guint class);
