#include "report/deck/chapters.h"

#include "engine/base/placeholders.h"
#include "report/figures/recipe.h"

#define LONGEST_HEADLINE 80 /* characters */

static void clear(gpointer entry)
{
    cw_figure_unref(((CwAddedFigure *)entry)->figure);
    g_free(((CwAddedFigure *)entry)->failure);
}

GArray *cw_added_figures_new(void)
{
    GArray *figures = g_array_new(FALSE, FALSE, sizeof(CwAddedFigure));
    g_array_set_clear_func(figures, clear);
    return figures;
}

gboolean cw_added_figures_make(GArray *figures, const CwStudy *study, const char *recipe,
                               CwCache *cache, CwJob *job, GError **error)
{
    g_autoptr(GError) failure = NULL;
    CwAddedFigure added = {recipe, cw_recipe_make(recipe, study, cache, job, &failure)};
    added.failure = added.figure ? NULL : g_strdup(failure->message);
    g_array_append_val(figures, added);
    return cw_job_check(job, error);
}

/* A short subtitle is the figure's finding, such as its area. */
static gboolean heads_slide(const CwFigure *figure)
{
    return figure && figure->subtitle && *figure->subtitle &&
           g_utf8_strlen(figure->subtitle, -1) <= LONGEST_HEADLINE;
}

char *cw_added_figure_headline(const CwAddedFigure *self)
{
    const CwFigure *figure = self->figure;
    if (!figure)
        return g_strdup(_("This figure does not suit the study as it is now."));
    if (!heads_slide(figure))
        return g_strdup(figure->title);
    return cw_fill(C_("title of a figure", "{title}: {finding}"), "title", figure->title, "finding",
                   figure->subtitle, NULL);
}

void cw_added_figure_fill(const CwAddedFigure *self, CwSlide *slide)
{
    CwRect box = CW_CONTENT;
    const char *note = self->figure ? self->figure->subtitle : self->failure;
    if (note && !heads_slide(self->figure))
        cw_layout_note(slide, &box, note);
    if (self->figure)
        cw_slide_add_figure(slide, box, CW_ROOM_ZOOM, cw_figure_ref(self->figure))->slow =
            (cw_recipe_figure(self->recipe)->needs & (CW_NEEDS_SCATTER | CW_NEEDS_GALLERY)) != 0;
}
