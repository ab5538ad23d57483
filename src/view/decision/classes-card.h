/* Precision, recall and F1 for each of many classes, and their averages. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_CLASSES_CARD (cw_classes_card_get_type())
G_DECLARE_FINAL_TYPE(CwClassesCard, cw_classes_card, CW, CLASSES_CARD, CwPane)
