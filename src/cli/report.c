#include "cli/options.h"
#include "cli/results.h"
#include "engine/base/warnings.h"
#include "report/deck/deck-file.h"
#include "report/export/repeat-command.h"
#include "report/export/result-json.h"

static void list_slides(CwCall *call, const CwDeck *deck)
{
    if (call->json)
        cw_json_begin_array(call->json, "slides");
    for (guint i = 0; i < deck->shown->len; i++) {
        const CwSlideChoice *choice = cw_slide_choice_at(deck->shown, i);
        g_autoptr(CwSlide) slide = cw_deck_lay_out(deck, choice);
        const char *title = cw_slide_find_text(slide, CW_TEXT_TITLE);
        g_string_append_printf(call->text, "%2u  %s\n", i + 1, title);
        if (!call->json)
            continue;
        cw_json_begin_object(call->json, NULL);
        cw_json_string(call->json, "id", choice->id);
        cw_json_string(call->json, "title", title);
        cw_json_string(call->json, "notes", slide->notes);
        cw_json_boolean(call->json, "appendix", cw_deck_is_in_appendix(deck, choice));
        json_builder_end_object(call->json);
    }
    if (call->json)
        json_builder_end_array(call->json);
}

static void write_result(JsonBuilder *json, const CwEvidence *evidence, CwSubject subject)
{
    cw_json_comparison(json, evidence->comparison,
                       subject == CW_SUBJECT_CURRENT ? evidence->subject : NULL);
    g_auto(GStrv) arguments = cw_repeat_arguments(evidence->study, evidence->bundled,
                                                  cw_standing_decision(evidence->subject)->scores);
    cw_json_begin_array(json, "command");
    for (char **word = arguments; *word; word++)
        json_builder_add_string_value(json, *word);
    json_builder_end_array(json);
}

static gboolean run(CwCall *call, GError **error)
{
    const char *path = cw_call_option(call, "output");
    CwDeckFormat format = 0;
    if (!cw_deck_format_from_path(path, &format, error) || !cw_call_check_axes(call, error))
        return FALSE;
    CwSubject subject =
        cw_call_option(call, "current") ? CW_SUBJECT_CURRENT : CW_SUBJECT_RECOMMENDED;
    call->study->grid_run |=
        subject == CW_SUBJECT_RECOMMENDED && !call->study->scenario.score_column;
    g_autoptr(CwJob) gathering = cw_job_part(call->job, 0.9);
    g_autoptr(CwEvidence) evidence =
        cw_evidence_gather(call->study, subject, NULL, call->cache, gathering, error);
    if (!evidence)
        return FALSE;
    g_autoptr(CwDeck) deck = cw_deck_new(evidence, call->study);
    g_autoptr(CwJob) drawing = cw_job_part(call->job, 0.1);
    g_autoptr(GBytes) file = cw_deck_export(deck, format, drawing, error);
    if (!file || !cw_call_write(call, path, file, error))
        return FALSE;
    cw_warnings_extend(call->warnings, evidence->warnings);
    if (format != CW_DECK_WRITE_UP) {
        cw_deck_warn(deck, call->warnings);
        list_slides(call, deck);
    }
    if (call->json)
        write_result(call->json, evidence, subject);
    return TRUE;
}

static const CwOption options[] = {
    {"output", "X.pdf", N_("Write the slides as .pdf or .pptx, or methods and results as .md"),
     .required = TRUE, .file = CW_FILE_WRITTEN},
    {"current", NULL,
     N_("Speak of the study’s own scenario, not of the one that the grid recommends")},
    {NULL},
};

const CwCommand cw_command_report = {
    "report", N_("Compare scenarios and tell the result as slides."),
    CW_TAKES_SCENARIO | CW_TAKES_GRID | CW_TAKES_SCORE | CW_TAKES_DECK | CW_TAKES_AXES, options,
    run};
