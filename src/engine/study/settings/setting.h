/* One thing that the user can choose. The table of them is in table.c; the command line's options,
 * the window's actions, the saved file, copying, equality, undo's labels, cache keys and the repeat
 * command all follow from it. */
#pragma once

#include "engine/study/study.h"

/* What a setting has an effect on. A stage names those that it rests on; see stage.h. */
typedef enum {
    CW_FEEDS_TABLE = 1 << 0,
    CW_FEEDS_ROLES = 1 << 1,
    CW_FEEDS_SCALING = 1 << 2,
    CW_FEEDS_SAMPLER = 1 << 3,
    CW_FEEDS_MODEL = 1 << 4,
    CW_FEEDS_OUTSIDE = 1 << 5, /* scores made elsewhere */
    CW_FEEDS_SPLIT = 1 << 6,   /* which rows train and which are judged */
    CW_FEEDS_SCORES = 1 << 7,
    CW_FEEDS_WEIGHTS = 1 << 8, /* of a model that is weighted by cost */
    CW_FEEDS_DECISION = 1 << 9,
    CW_FEEDS_RANKING = 1 << 10,
    CW_FEEDS_GRID = 1 << 11, /* which scenarios are compared */
    CW_FEEDS_DECK = 1 << 12,
    CW_FEEDS_WORKLIST = 1 << 13, /* the order of the judged rows, and what is at stake in each */
    CW_FEEDS_SEGMENTS = 1 << 14,
    CW_FEEDS_AXES = 1 << 15,
    CW_FEEDS_ZOOM = 1 << 16,
    CW_FEEDS_ANYTHING = (1 << 17) - 1,
} CwFeeds;

/* The sets of options that commands take. */
typedef enum {
    CW_TAKES_TABLE = 1 << 0, /* FILE, how it is read, and the roles of its columns */
    CW_TAKES_SAMPLER = 1 << 1,
    CW_TAKES_MODEL = 1 << 2,
    CW_TAKES_JUDGING = 1 << 3,
    CW_TAKES_SCORE = 1 << 4,
    CW_TAKES_GRID = 1 << 5, /* and then --sampler and --model repeat */
    CW_TAKES_DECK = 1 << 6,
    CW_TAKES_AXES = 1 << 7,
} CwTakes;

#define CW_TAKES_SCENARIO (CW_TAKES_TABLE | CW_TAKES_SAMPLER | CW_TAKES_MODEL | CW_TAKES_JUDGING)
#define CW_TAKES_OUTSIDE (CW_TAKES_TABLE | CW_TAKES_JUDGING | CW_TAKES_SCORE)

typedef struct CwSetting CwSetting;

typedef enum { CW_SAVED_TEXT, CW_SAVED_WHOLE, CW_SAVED_NUMBER, CW_SAVED_FLAG } CwSavedType;

typedef enum {
    CW_HELD_PLAIN,       /* a value, or an interned string */
    CW_HELD_SOURCE,      /* a CwSource, or NULL */
    CW_HELD_ARRAY,       /* a GArray, of which every study has its own */
    CW_HELD_SHARED_ARRAY /* a GArray that edits replace, or NULL */
} CwHolding;

#define CW_MOST_FIELDS 7

/* For a list whose entries have several fields. Each field is text, or NULL if it is not given. */
typedef struct {
    struct {
        const char *name;
        CwSavedType type;
        gboolean required;
    } fields[CW_MOST_FIELDS + 1];
    void (*get)(gconstpointer entry, char **fields);
    gboolean (*add)(CwStudy *study, char *const *fields, GError **error);
} CwRecords;

/* How settings of one sort are read, written and held. */
typedef struct {
    /* Sets the value, or adds it to a list. `text` is valid UTF-8. */
    gboolean (*parse)(const CwSetting *setting, CwStudy *study, const char *text, GError **error);
    /* Adds the texts that parse back to it: none if it is not given. `in_full` is for files and
     * keys, and leaves nothing to a default. */
    void (*format)(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                   GPtrArray *values);
    gsize size; /* of the field, which is zeroed to clear it; or of an entry, for an array */
    CwSavedType saved;
    gboolean is_list;
    CwHolding held;
    /* The rest is optional. */
    void (*clear)(const CwSetting *setting, CwStudy *study);
    char *(*in_force)(const CwSetting *setting, const CwStudy *study); /* for cw_setting_get() */
    char *(*show)(const CwSetting *setting, const CwStudy *study);
    const CwRecords *records;
} CwSettingKind;

struct CwSetting {
    const char *name;  /* of its option and its action */
    const char *label; /* for people, marked with N_() */
    const CwSettingKind *kind;
    gsize offset;         /* of its field in CwStudy */
    const char *saved_as; /* its place in study.json, as MEMBER or GROUP.MEMBER; or NULL */
    CwFeeds feeds;        /* 0 if it is only a way to edit another setting */

    /* Without these three it has no option and no action. */
    CwTakes takes;
    const char *value_name;
    const char *help; /* marked with N_() */

    const char *fallback;    /* the default, as it would be typed; NULL: not given */
    const CwChoice *choices; /* if its values are a closed list */
    gint64 least, most;      /* of a whole number; `most` also bounds a saved list */
    int variant;             /* for its kind */
    gboolean repeatable;     /* though it is no list: the first value counts */
    gboolean numeric_action; /* its action's state is a number and not text */
    const char *grid;        /* the setting that takes all its values when comparing */
    const char *opposite;    /* the list that cannot be given the same value */
    /* What an edit of it does to other settings. Only the plain values of `before` hold. */
    void (*follow)(CwStudy *study, const CwStudy *before, const char *text);
};

/* Ends with {NULL}. */
const CwSetting *cw_settings(void);
/* The name must be in the table. */
const CwSetting *cw_setting_find(const char *name);

static inline gpointer cw_setting_field(const CwSetting *self, const CwStudy *study)
{
    return (char *)study + self->offset;
}

/* The edits. `study` must not be shared yet, and after an error is fit only to be freed. Errors
 * are CW_ERROR_USAGE. */

/* One value, as an option gives it. */
gboolean cw_setting_give(const CwSetting *self, CwStudy *study, const char *text, GError **error);
/* All of it, as an action gives it: a list has a line for each value, and "" is the default. */
gboolean cw_setting_set(const CwSetting *self, CwStudy *study, const char *text, GError **error);
void cw_setting_reset(const CwSetting *self, CwStudy *study);

/* A new array of its values; see `format`. The fields of records follow one another. */
GPtrArray *cw_setting_values(const CwSetting *self, const CwStudy *study, gboolean in_full);
/* What cw_setting_set() reads: for scripts, and as people write it, such as 50,000 or 0.5%. */
char *cw_setting_get(const CwSetting *self, const CwStudy *study);
char *cw_setting_show(const CwSetting *self, const CwStudy *study);

/* The first setting with any of these `feeds` in which two studies differ, or NULL. */
const CwSetting *cw_settings_differ(const CwStudy *a, const CwStudy *b, CwFeeds feeds);
/* The same among those that the user edits, to name a step of undo. */
const CwSetting *cw_settings_edited(const CwStudy *a, const CwStudy *b);
/* Appends text that is equal exactly when cw_settings_differ() finds nothing. */
void cw_settings_append_key(const CwStudy *study, CwFeeds feeds, GString *key);
