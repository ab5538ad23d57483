/* A line under the verdict that asks which column is the outcome, where the guess was close. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_TARGET_QUESTION (cw_target_question_get_type())
G_DECLARE_FINAL_TYPE(CwTargetQuestion, cw_target_question, CW, TARGET_QUESTION, CwPane)
