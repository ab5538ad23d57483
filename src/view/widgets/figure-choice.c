#include "view/widgets/figure-choice.h"

#include "view/widgets/widgets.h"

#include "engine/base/i18n.h"

const CwFigureInfo *cw_offer_figures(CwChooser *chooser, CwOfferedBy card,
                                     const CwFigureParts *parts, const CwFigureInfo *wanted,
                                     const CwFigureInfo *usual)
{
    g_autoptr(GPtrArray) options = cw_options_new();
    for (const CwFigureInfo *info = cw_figures(); info->id; info++)
        if (info->offered_by == card && !cw_figure_obstacle(info, parts))
            cw_options_add(options, info->id, _(info->title), info->help ? _(info->help) : NULL);
    const CwFigureInfo *shown = cw_figure_obstacle(wanted, parts) ? usual : wanted;
    cw_chooser_set_options(chooser, options);
    cw_view_set_class(chooser, "lone", options->len == 1);
    gtk_widget_set_sensitive(GTK_WIDGET(chooser), options->len > 1);
    cw_chooser_select(chooser, shown->id);
    return shown;
}
