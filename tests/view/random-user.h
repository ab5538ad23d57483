/* Somebody who does anything that the window allows, and seldom waits for the result. */
#pragma once

#include "view/driver.h"

#include "engine/base/random.h"
#include "report/deck/deck.h"

typedef struct {
    CwRandom random;
    GStrv tables; /* the same rows in every kind of file */
    CwWindow *window;
    CwSlot *evidence;
    char *model;   /* a file that it exported, or NULL */
    guint n_files; /* that it has named */
} CwRandomUser;

void cw_random_user_start(CwRandomUser *self, guint64 seed, guint n_rows);
void cw_random_user_act(CwRandomUser *self);
/* Stops presenting, answers what is asked, and waits for the work. */
void cw_random_user_rest(CwRandomUser *self);
/* Saves the study, closes its window, and opens the file in a new one. */
void cw_random_user_reopen(CwRandomUser *self);
/* As far as it is made; NULL if it is not. */
CwDeck *cw_random_user_get_deck(CwRandomUser *self);
void cw_random_user_finish(CwRandomUser *self);
