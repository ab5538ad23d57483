/* One language's translations, from a compiled gettext catalogue. The C library cannot serve here:
 * its choice of language follows LANGUAGE, which all threads share, and needs an installed locale.
 */
#pragma once

#include <glib.h>

typedef struct CwCatalogue CwCatalogue;

/* The installed catalogue of a language such as "zh_TW", or the empty one of "en". It is read once
 * and lives forever, as do its texts. Safe from any thread. */
const CwCatalogue *cw_catalogue_find(const char *language, GError **error);

/* NULL if it has no translation. */
const char *cw_catalogue_text(const CwCatalogue *self, const char *english);
/* The same for a message with plural forms, by its English singular. */
const char *cw_catalogue_plural(const CwCatalogue *self, const char *one, gulong count);
