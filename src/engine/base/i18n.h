/* The marks for translation, in place of <glib/gi18n.h>. They heed the thread's wording (see
 * wording.h), and without one the program's own language. The texts live forever. */
#pragma once

#include <glib.h>
/* First, so that a later include cannot declare ngettext under the macro's name. */
#include <libintl.h>

const char *cw_translate(const char *english) G_GNUC_FORMAT(1);
/* `key` is the context, the byte 4, and from `offset` on the English. */
const char *cw_translate_in_context(const char *key, gsize offset) G_GNUC_FORMAT(1);
const char *cw_translate_plural(const char *one, const char *many, gulong count) G_GNUC_FORMAT(1)
    G_GNUC_FORMAT(2);

#define _(english) cw_translate(english)
#define C_(context, english) cw_translate_in_context(context "\004" english, sizeof(context))
#define N_(english) (english)
#undef ngettext
#define ngettext(one, many, count) cw_translate_plural(one, many, count)
