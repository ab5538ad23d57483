#include "view/resampling-page.h"

struct _CwResamplingPage {
    CwPane parent;
};

G_DEFINE_FINAL_TYPE(CwResamplingPage, cw_resampling_page, CW_TYPE_PANE)

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
}

static void cw_resampling_page_class_init(CwResamplingPageClass *klass)
{
    CW_PANE_CLASS(klass)->refresh = refresh;
}

static void cw_resampling_page_init(CwResamplingPage *self)
{
}
