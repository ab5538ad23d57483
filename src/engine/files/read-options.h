/* The user's word on how to read a file, and the limits that hold for any. */
#pragma once

#include "engine/values/date.h"

#define CW_MAX_ROWS 20000000
#define CW_MAX_COLUMNS 10000
#define CW_MAX_CELL_BYTES 1000000

#define CW_HEADER_GUESS (-1)

/* How to read a file: a plain value. */
typedef struct {
    const char *encoding; /* interned; NULL is UTF-8 */
    char delimiter;       /* 0: guess. ' ' stands for runs of spaces */
    char decimal;         /* 0: guess */
    int header_row;       /* a line, from 1; 0: none; or CW_HEADER_GUESS */
    CwDateOrder dates;
    gboolean are_borrowed; /* they were chosen for another file, so this may lack that sheet */
    const char *missing, *not_missing; /* lists of VALUE and COL=VALUE, as in list.h */
    const char *sheet;                 /* interned: a name or a number from 1; NULL: guess */
} CwReadOptions;

#define CW_READ_OPTIONS_DEFAULT ((CwReadOptions){.header_row = CW_HEADER_GUESS})

static inline gboolean cw_delimiter_is_valid(char delimiter)
{
    return delimiter == ' ' || delimiter == '\t' ||
           (g_ascii_ispunct(delimiter) && delimiter != '"');
}
