/* The values of a repeatable setting as one interned string, a line each, so that whatever holds
 * them stays a plain value. NULL is the empty list. */
#pragma once

#include <glib.h>

#define CW_MAX_LIST_ENTRIES 1000

/* A new array, which is empty for NULL. */
GStrv cw_list_split(const char *list);
gboolean cw_list_holds(const char *list, const char *entry);
/* An entry that is empty, or there already, changes nothing. A line break in it becomes a space. */
const char *cw_list_add(const char *list, const char *entry);
const char *cw_list_remove(const char *list, const char *entry);
/* As people type a list on one line, with semicolons between the entries; and back. */
char *cw_list_show(const char *list);
const char *cw_list_read_typed(const char *typed);
/* The same as cw_list_add() for users' text, which may run past the limit. */
gboolean cw_list_append(const char **list, const char *entry, GError **error);
