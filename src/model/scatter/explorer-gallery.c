/* The explorer's gallery: first its pictures, then their results. */
#include "model/scatter/explorer-private.h"

#define MOST_QUICK_ROWS 25000
#define MOST_QUICK_CELLS 500000

gboolean cw_explorer_is_gallery_quick(CwExplorer *self)
{
    const CwFrame *input = self->scatter ? self->scatter->sample->input : NULL;
    return input && input->n_rows <= MOST_QUICK_ROWS &&
           input->n_rows * cw_schema_n_features(input->schema) <= MOST_QUICK_CELLS;
}

static char *gallery_key(CwExplorer *self, const CwStudy *study)
{
    g_autoptr(GArray) chains = cw_gallery_chains(study, NULL);
    g_autofree char *last =
        cw_chain_to_string(&g_array_index(chains, CwChain, chains->len - 1), TRUE);
    return g_strdup_printf("%p %u %s", self->scatter->projection, chains->len, last);
}

void cw_explorer_ask_gallery(CwExplorer *self, const CwStudy *study)
{
    gboolean judged =
        cw_session_has_current_decision(self->session) && cw_session_get_decision(self->session);
    if (!self->choices.gallery || study->scenario.score_column) {
        cw_slot_reset(self->slots[CW_WORK_GALLERY]);
        cw_slot_reset(self->slots[CW_WORK_RESULTS]);
        return;
    }
    if (!cw_explorer_is_current(self) || self->scatter->projection->partial)
        return;
    cw_explorer_ask(self, CW_WORK_GALLERY, gallery_key(self, study),
                    &(CwQuestion){study, self->scatter});
    const CwReply *gallery = cw_slot_get_current(self->slots[CW_WORK_GALLERY]);
    if (cw_session_get_error(self->session) || !gallery) {
        cw_slot_reset(self->slots[CW_WORK_RESULTS]);
    } else if (judged) {
        CwScenario plain = cw_scenario_unsampled(study->scenario);
        g_autofree char *model = cw_study_scores_key(study, &plain);
        cw_explorer_ask(
            self, CW_WORK_RESULTS,
            g_strdup_printf("%p %a %s", gallery->items[0], study->terms.prevalence, model),
            &(CwQuestion){study, .gallery = gallery->items[0]});
    }
}

gboolean cw_explorer_is_gallery_current(CwExplorer *self)
{
    const CwReply *gallery = cw_slot_get_current(self->slots[CW_WORK_GALLERY]);
    return gallery && cw_explorer_is_current(self) &&
           gallery->question->scatter->projection == self->scatter->projection;
}

CwFigureParts cw_explorer_get_gallery(CwExplorer *self)
{
    const CwGallery *gallery = cw_explorer_item(self, CW_WORK_GALLERY, 0);
    const CwReply *results = cw_slot_get_current(self->slots[CW_WORK_RESULTS]);
    return (CwFigureParts){
        .gallery = gallery,
        .results = results && results->question->gallery == gallery ? results->items[0] : NULL,
        .current = &cw_session_get_study(self->session)->scenario};
}
