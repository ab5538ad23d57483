#include "model/edits/slide-edits.h"

#include "report/figures/recipe.h"

/* The technical deck's cover bears the study's own title. */
static gboolean titles_study(const CwStudy *study, const char *id)
{
    return study->audience == CW_AUDIENCE_TECHNICAL && g_str_equal(id, CW_COVER_ID);
}

const char *cw_slide_own_title(const CwStudy *study, const CwSlideChoice *choice)
{
    return titles_study(study, choice->id) ? study->title : choice->title;
}

char *cw_slide_given_title(const CwDeck *deck, const CwSlideChoice *choice)
{
    const CwStudy *study = deck->study;
    gboolean inherits = g_str_equal(choice->id, CW_COVER_ID) && !titles_study(study, choice->id);
    return inherits && study->title ? g_strdup(study->title) : cw_deck_headline(deck, choice);
}

gboolean cw_study_has_own_slides(const CwStudy *study)
{
    return cw_study_slides(study, study->audience)->len > 0 ||
           (titles_study(study, CW_COVER_ID) && study->title);
}

/* Lists every slide in a copy, so that any of them can be changed. */
static GArray *list_all(CwStudy *copy, CwAudience audience)
{
    g_autoptr(GArray) all = cw_study_all_slides(copy, audience);
    GArray *slides = g_array_set_size(cw_study_slides(copy, audience), 0);
    return g_array_append_vals(slides, all->data, all->len);
}

/* NULL if the slide has gone, as after an undo. */
static CwSlideChoice *find_to_edit(CwStudy *copy, const char *id)
{
    GArray *slides = list_all(copy, copy->audience);
    int index = cw_slide_choices_find(slides, id);
    return index < 0 ? NULL : &g_array_index(slides, CwSlideChoice, index);
}

static const char *intern_trimmed(const char *text)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    return *trimmed ? g_intern_string(trimmed) : NULL;
}

void cw_session_retitle_slide(CwSession *session, const CwDeck *deck, const char *id,
                              const char *title)
{
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_study(session));
    int index = cw_slide_choices_find(deck->outline, id);
    g_return_if_fail(index >= 0);
    g_autofree char *given = cw_slide_given_title(deck, cw_slide_choice_at(deck->outline, index));
    const char *wanted = g_str_equal(title, given) ? NULL : intern_trimmed(title);
    if (titles_study(study, id)) {
        study->title = wanted;
    } else {
        CwSlideChoice *choice = find_to_edit(study, id);
        if (!choice || choice->title == wanted)
            return;
        choice->title = wanted;
        /* A deck's name is no finding. */
        choice->title_basis =
            wanted && !g_str_equal(id, CW_COVER_ID) ? cw_deck_basis(deck, choice) : NULL;
    }
    cw_session_commit(session, study);
}

void cw_session_annotate_slide(CwSession *session, const CwDeck *deck, const char *id,
                               const char *notes)
{
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_study(session));
    CwSlideChoice *choice = find_to_edit(study, id);
    if (!choice)
        return;
    g_autofree char *given = cw_deck_notes(deck, choice);
    const char *wanted = g_str_equal(notes, given) ? NULL : intern_trimmed(notes);
    if (choice->notes == wanted)
        return;
    choice->notes = wanted;
    choice->notes_basis = wanted ? cw_deck_basis(deck, choice) : NULL;
    cw_session_commit(session, study);
}

void cw_session_settle_slide(CwSession *session, const CwDeck *deck, const char *id, gboolean keep)
{
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_study(session));
    CwSlideChoice *choice = find_to_edit(study, id);
    if (!choice)
        return;
    const char *basis = keep ? cw_deck_basis(deck, choice) : NULL;
    CwOutdated outdated = cw_deck_find_outdated(deck, choice);
    if (outdated & CW_OUTDATED_TITLE) {
        choice->title = keep ? choice->title : NULL;
        choice->title_basis = basis;
    }
    if (outdated & CW_OUTDATED_NOTES) {
        choice->notes = keep ? choice->notes : NULL;
        choice->notes_basis = basis;
    }
    cw_session_commit(session, study);
}

void cw_session_drop_slide(CwSession *session, const char *id, gboolean dropped)
{
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_study(session));
    CwSlideChoice *choice = find_to_edit(study, id);
    if (!choice)
        return;
    choice->dropped = dropped;
    cw_session_commit(session, study);
}

void cw_session_move_slide(CwSession *session, const char *id, const char *other)
{
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_study(session));
    GArray *slides = list_all(study, study->audience);
    int from = cw_slide_choices_find(slides, id), to = cw_slide_choices_find(slides, other);
    if (from == to || from < 0 || to < 0)
        return;
    CwSlideChoice moved = *cw_slide_choice_at(slides, from);
    g_array_remove_index(slides, from);
    g_array_insert_val(slides, to, moved);
    cw_session_commit(session, study);
}

void cw_session_reset_slides(CwSession *session)
{
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_study(session));
    if (titles_study(study, CW_COVER_ID))
        study->title = NULL;
    g_array_set_size(cw_study_slides(study, study->audience), 0);
    cw_session_commit(session, study);
}

static gboolean holds_figure(const GArray *slides, const char *recipe)
{
    for (guint i = 0; i < slides->len; i++)
        if (cw_slide_choice_at(slides, i)->figure == recipe)
            return TRUE;
    return FALSE;
}

static const char *unused_id(const GArray *slides)
{
    for (guint number = 1;; number++) {
        g_autofree char *id = g_strdup_printf("figure-%u", number);
        if (cw_slide_choices_find(slides, id) < 0)
            return g_intern_string(id);
    }
}

gboolean cw_session_add_figure_slide(CwSession *session, const char *recipe)
{
    /* Ahead of the slides that close each deck's own part. */
    static const char *const closing[CW_N_AUDIENCES] = {
        [CW_AUDIENCE_TECHNICAL] = "caveats", [CW_AUDIENCE_EXECUTIVE] = "next"};
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_study(session));
    const char *figure = cw_recipe_complete(recipe, study);
    for (CwAudience audience = 0; audience < CW_N_AUDIENCES; audience++) {
        if (holds_figure(cw_study_slides(study, audience), figure))
            continue;
        GArray *slides = list_all(study, audience);
        CwSlideChoice choice = {unused_id(slides), .figure = figure};
        g_array_insert_val(slides, cw_slide_choices_find(slides, closing[audience]), choice);
    }
    cw_session_commit(session, study);
    return cw_study_equal(cw_session_get_study(session), study);
}

void cw_session_remove_figure_slide(CwSession *session, const char *id)
{
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_study(session));
    GArray *slides = cw_study_slides(study, study->audience);
    int index = cw_slide_choices_find(slides, id);
    if (index >= 0)
        g_array_remove_index(slides, index);
    cw_session_commit(session, study);
}
