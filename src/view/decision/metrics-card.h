/* Every metric beside that of having no model. A click on one explains it. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_METRICS_CARD (cw_metrics_card_get_type())
G_DECLARE_FINAL_TYPE(CwMetricsCard, cw_metrics_card, CW, METRICS_CARD, CwPane)
