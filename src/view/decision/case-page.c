#include "view/decision/case-page.h"

#include "view/decision/actions-card.h"
#include "view/decision/case-card.h"
#include "view/decision/decision-card.h"

struct _CwCasePage {
    AdwBin parent;
};

G_DEFINE_FINAL_TYPE(CwCasePage, cw_case_page, ADW_TYPE_BIN)

static void cw_case_page_class_init(CwCasePageClass *klass)
{
    g_type_ensure(CW_TYPE_ACTIONS_CARD);
    g_type_ensure(CW_TYPE_CASE_CARD);
    g_type_ensure(CW_TYPE_DECISION_CARD);
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(klass), CW_TEMPLATE("case-page"));
}

static void cw_case_page_init(CwCasePage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
