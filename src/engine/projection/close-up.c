#include "engine/projection/close-up.h"

#define BEARINGS 120
#define SWEEPS 4

static void add_causes(CwCloseUp *self, const CwStory *story, const CwChapter *chapter)
{
    for (guint i = 0; i < chapter->n_cited && self->count < CW_MOST_CAUSES; i++) {
        const CwCitation *cited = &chapter->cited[i];
        gboolean known = cited->row == story->row || !isfinite(cited->distance);
        for (guint j = 0; j < self->count; j++)
            known |= self->each[j].row == cited->row;
        if (!known)
            self->each[self->count++] = (CwCause){cited->row, chapter, i, cited->distance};
    }
}

static void turn_to(CwCause *cause, double angle)
{
    cause->at[0] = cause->distance * cos(angle);
    cause->at[1] = cause->distance * sin(angle);
}

/* Swings one cause round the row to where it best keeps its distances from the first `count`. */
static void swing(CwCloseUp *self, guint own, guint count, const double *between)
{
    CwCause *cause = &self->each[own];
    double best = 0, least = INFINITY;
    for (guint bearing = 0; bearing < BEARINGS; bearing++) {
        double angle = 2 * G_PI * bearing / BEARINGS, stress = 0;
        turn_to(cause, angle);
        for (guint i = 0; i < count; i++)
            stress +=
                pow(hypot(cause->at[0] - self->each[i].at[0], cause->at[1] - self->each[i].at[1]) -
                        between[i],
                    2);
        if (stress < least) {
            least = stress;
            best = angle;
        }
    }
    turn_to(cause, best);
}

/* Pictures are wider than high, so the longest direction is turned across, the first cause left. */
static void lay_flat(CwCloseUp *self)
{
    double mean[2] = {0}, xx = 0, xy = 0, yy = 0;
    for (guint i = 0; i < 2 * self->count; i++)
        mean[i % 2] += self->each[i / 2].at[i % 2] / (self->count + 1);
    for (guint i = 0; i <= self->count; i++) {
        double x = (i < self->count ? self->each[i].at[0] : 0) - mean[0],
               y = (i < self->count ? self->each[i].at[1] : 0) - mean[1];
        xx += x * x;
        xy += x * y;
        yy += y * y;
    }
    double tilt = atan2(2 * xy, xx - yy) / 2;
    if (cos(atan2(self->each[0].at[1], self->each[0].at[0]) - tilt) > 0)
        tilt += G_PI;
    for (CwCause *cause = self->each; cause < self->each + self->count; cause++)
        turn_to(cause, atan2(cause->at[1], cause->at[0]) - tilt);
}

CwCloseUp cw_close_up_of(const CwStory *story, const CwSample *sample)
{
    CwCloseUp self = {0};
    gboolean changed = story->fate.made_at || story->fate.removed_at;
    for (guint i = 0; i < story->chapters->len; i++) {
        const CwChapter *chapter = &g_array_index(story->chapters, CwChapter, i);
        if (!changed || chapter->step == story->fate.made_at ||
            chapter->step == story->fate.removed_at)
            add_causes(&self, story, chapter);
    }
    double between[CW_MOST_CAUSES][CW_MOST_CAUSES] = {{0}};
    for (guint i = 0; i < self.count; i++)
        for (guint j = 0; j < i; j++)
            between[i][j] = between[j][i] =
                sqrt(cw_sample_between(sample, self.each[i].row, self.each[j].row));
    for (guint sweep = 0; sweep < SWEEPS; sweep++)
        for (guint i = 0; i < self.count; i++)
            swing(&self, i, sweep ? self.count : i, between[i]);
    lay_flat(&self);
    return self;
}
