/* Readable tables for the terminal, aligned for wide characters too. */
#pragma once

#include <glib.h>

typedef struct CwListing CwListing;

/* `alignments` has an 'l' or an 'r' for each column. */
CwListing *cw_listing_new(const char *alignments);
void cw_listing_free(CwListing *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwListing, cw_listing_free)

/* Adds the next cell; rows fill from left to right. */
void cw_listing_cell(CwListing *self, const char *text);
/* Adds the given cells. */
#define cw_listing_row(self, ...) cw_listing_cells((self), (const char *const[]){__VA_ARGS__, NULL})
void cw_listing_cells(CwListing *self, const char *const *cells);

/* Appends the table after a blank line. With `headed`, a rule sets off its first row. */
void cw_listing_print(const CwListing *self, gboolean headed, GString *out);

/* Valid UTF-8 in which users' text cannot steer the terminal. Line breaks stay. */
char *cw_printable(const char *text);
