/* The field's terms and what they mean. Tooltips and the glossary both come from here. */
#pragma once

#include <glib.h>

/* The texts are marked with N_(). */
typedef struct {
    const char *id; /* a metric's own, if it is one */
    const char *name;
    const char *meaning;
    const char *synonyms; /* or NULL */
} CwTerm;

/* Translated. The id must exist. */
const char *cw_term_meaning(const char *id);
/* The term with the longest name that a translated text, such as a legend's entry, holds; or NULL.
 */
const CwTerm *cw_term_in(const char *text);
/* "Name: meaning", translated. */
char *cw_term_explain(const CwTerm *term);

/* Those, with the samplers and models, in the alphabet's order. A new array of CwTerm, translated.
 */
GArray *cw_glossary_new(void);
/* Of such an entry: 0 if it lacks a word of `search`, and otherwise higher the better it fits. */
int cw_glossary_match(const CwTerm *entry, const char *search);
