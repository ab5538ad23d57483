#include "model/session/history.h"

struct CwHistory {
    GPtrArray *studies;
    guint current;
    gboolean held;
    gboolean merging; /* the current study came from the gesture that is still held */
    gboolean in_room;
    CwStudy *what_if;
};

CwHistory *cw_history_new(const CwStudy *first)
{
    CwHistory *self = g_new0(CwHistory, 1);
    self->studies = g_ptr_array_new_with_free_func((GDestroyNotify)cw_study_unref);
    g_ptr_array_add(self->studies, cw_study_ref(first));
    return self;
}

void cw_history_free(CwHistory *self)
{
    g_ptr_array_unref(self->studies);
    cw_study_unref(self->what_if);
    g_free(self);
}

const CwStudy *cw_history_kept(const CwHistory *self)
{
    return self->studies->pdata[self->current];
}

const CwStudy *cw_history_what_if(const CwHistory *self)
{
    return self->what_if;
}

const CwStudy *cw_history_current(const CwHistory *self)
{
    return self->in_room && self->what_if ? self->what_if : cw_history_kept(self);
}

void cw_history_set_in_room(CwHistory *self, gboolean in_room)
{
    if (in_room && !self->in_room)
        g_clear_pointer(&self->what_if, cw_study_unref);
    self->in_room = in_room;
}

gboolean cw_history_push(CwHistory *self, const CwStudy *study)
{
    if (cw_study_equal(study, cw_history_current(self)))
        return FALSE;
    const CwStudy *kept = cw_history_kept(self);
    g_autoptr(CwStudy) earlier = g_steal_pointer(&self->what_if);
    if (self->in_room && (earlier || !cw_terms_equal(&study->terms, &kept->terms))) {
        self->what_if = cw_study_equal(study, kept) ? NULL : cw_study_ref(study);
        return TRUE;
    }
    if (!self->merging)
        self->current++;
    g_ptr_array_set_size(self->studies, (int)self->current);
    g_ptr_array_add(self->studies, cw_study_ref(study));
    self->merging = self->held;
    return TRUE;
}

void cw_history_amend(CwHistory *self, const CwStudy *study)
{
    g_autoptr(CwStudy) old = self->studies->pdata[self->current];
    self->studies->pdata[self->current] = cw_study_ref(study);
}

void cw_history_hold(CwHistory *self, gboolean held)
{
    self->held = held;
    self->merging = FALSE;
}

gboolean cw_history_can_step(const CwHistory *self, int direction)
{
    if (self->in_room)
        return direction < 0 && self->what_if;
    return direction < 0 ? self->current > 0 : self->current + 1 < self->studies->len;
}

const CwStudy *cw_history_peek(const CwHistory *self, int direction)
{
    return self->studies->pdata[self->current + (self->in_room ? 0 : direction)];
}

gboolean cw_history_step(CwHistory *self, int direction)
{
    if (!cw_history_can_step(self, direction))
        return FALSE;
    g_clear_pointer(&self->what_if, cw_study_unref);
    if (!self->in_room)
        self->current += direction;
    self->merging = FALSE;
    return TRUE;
}
