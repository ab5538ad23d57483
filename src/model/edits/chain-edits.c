#include "model/edits/chain-edits.h"

#include <math.h>

void cw_session_set_step(CwSession *session, guint index, const CwMethod *step)
{
    g_autoptr(CwStudy) edited = cw_study_copy(cw_session_get_study(session));
    CwChain *chain = &edited->scenario.chain;
    if (index > chain->n_steps || index >= CW_MAX_STEPS)
        return;
    chain->steps[index] = *step;
    chain->n_steps = MAX(chain->n_steps, index + 1);
    cw_session_commit(session, edited);
}

void cw_session_choose_step(CwSession *session, guint index, const char *id)
{
    const CwChain *chain = &cw_session_get_study(session)->scenario.chain;
    CwMethod step = cw_method_default(cw_method_info_find(cw_samplers(), id));
    double ratio = index < chain->n_steps ? cw_method_get(&chain->steps[index], "ratio") : NAN;
    /* A method that has no ratio refuses it, and stays as it is. */
    if (!isnan(ratio) && ratio != 1)
        cw_method_set(&step, "ratio", cw_format_exact(ratio).text, NULL);
    cw_session_set_step(session, index, &step);
}

void cw_session_swap_steps(CwSession *session, guint index)
{
    const CwChain *chain = &cw_session_get_study(session)->scenario.chain;
    if (index >= chain->n_steps || index + 1 == chain->n_steps)
        return;
    g_autoptr(CwStudy) edited = cw_study_copy(cw_session_get_study(session));
    edited->scenario.chain.steps[index] = chain->steps[index + 1];
    edited->scenario.chain.steps[index + 1] = chain->steps[index];
    cw_session_commit(session, edited);
}

void cw_session_remove_step(CwSession *session, guint index)
{
    g_autoptr(CwStudy) edited = cw_study_copy(cw_session_get_study(session));
    CwChain *chain = &edited->scenario.chain;
    if (index >= chain->n_steps)
        return;
    for (chain->n_steps--; index < chain->n_steps; index++)
        chain->steps[index] = chain->steps[index + 1];
    cw_session_commit(session, edited);
}
