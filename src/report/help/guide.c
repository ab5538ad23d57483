#include "report/help/guide.h"

#include "engine/base/i18n.h"

static const CwGuideStep steps[] = {
    {N_("Open a table"),
     N_("Open a CSV, Excel, SPSS, SAS or Stata file, or one of the samples. The Data page shows the target that was guessed and all that was done to the table, such as leaving out a leak. You can undo any of it."),
     "win.page::data"},
    {N_("State the business case"),
     N_("In the settings, say what a miss and a false alarm cost, and which column holds today’s decision. The threshold then goes where the gain is highest, and the banner says whether that gain is proven. Drag the threshold on any curve to try another."),
     "win.page::decision"},
    {N_("Try resampling"),
     N_("Add a step such as SMOTE, and click a row of the scatter to see where it came from. Resampling often does no better than moving the threshold."),
     "win.page::resampling"},
    {N_("Compare"),
     N_("Run samplers and models on the same folds, and see which differences are more than chance. Pin a scenario to keep it, with its columns, while you try others."),
     "win.page::compare"},
    {N_("Read the reasons"),
     N_("See which columns drive the score, why one row was flagged, and where the model misses most. A double click on a row of any list opens its reasons."),
     "win.page::reasons"},
    {N_("Present to executives"),
     N_("Present shows slides that lead with the decision and the money. The Export menu lets you edit them, and saves them for PowerPoint or as a PDF."),
     "win.present"},
    {N_("Hand it over"),
     N_("From the Export menu, save the action list for the team that will act on it. To score new rows elsewhere, save a frozen model or SQL.")},
    {N_("Check next month"),
     N_("Open the model’s file and drop the new table on it, to score it and look for drift. Once its outcomes are known, the same step shows whether the gain held.")},
    {NULL},
};

const CwGuideStep *cw_guide(void)
{
    return steps;
}
