/* File choosers, questions and messages. GTK 4.8 offers only classes that later versions deprecate,
 * so all their uses are kept here. All text is plain, never markup. */
#pragma once

#include <adwaita.h>

typedef struct {
    const char *name;     /* marked with N_() */
    const char *suffixes; /* space-separated, without dots; NULL: any file */
} CwFileKind;

/* Tables, studies, models and any file; and tables and any file. */
extern const CwFileKind cw_openable_files[], cw_table_files[];

/* `path` is NULL if the user cancelled, or if the window has closed; `parent` is then not to be
 * used. It is called exactly once, so it can free `data`. */
typedef void (*CwPathChosen)(GtkWidget *parent, const char *path, gpointer data);

/* `kinds` ends with {NULL}. */
void cw_dialog_open_file(gpointer parent, const char *title, const CwFileKind *kinds,
                         CwPathChosen chosen, gpointer data);
/* A name without a suffix gets that of the kind that is selected. */
void cw_dialog_save_file(gpointer parent, const char *title, const char *name,
                         const CwFileKind *kinds, CwPathChosen chosen, gpointer data);

typedef enum { CW_ANSWER_CANCEL, CW_ANSWER_DISCARD, CW_ANSWER_ACCEPT } CwAnswer;
typedef void (*CwAnswered)(GtkWidget *parent, CwAnswer answer);

/* The buttons are Cancel, `discard` if it is not NULL, and `accept`, whose labels may hold
 * mnemonics. */
typedef struct {
    const char *heading, *body, *discard, *accept;
    const char *points;           /* lines to list below the body; or NULL */
    gboolean discards_by_default; /* then there is no Cancel, and Enter or Escape discards */
} CwQuestion;

/* `answered` is not called if the parent's window closes first, which closes the question too. */
GtkWindow *cw_dialog_ask(gpointer parent, CwQuestion question, CwAnswered answered);
/* Shows nothing for a cancel. */
void cw_dialog_error(gpointer parent, const char *heading, const GError *error);
void cw_dialog_about(GtkWindow *parent);
