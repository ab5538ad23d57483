#include "report/reasons/figures.h"

#include "engine/base/i18n.h"

CwFigure *cw_reasons_figure_new(const CwFigureClass *kind, const CwFigureInfo *info,
                                const CwFigureParts *parts, char *subtitle, char *description)
{
    CwReasonsFigure *self = cw_figure_alloc(kind, sizeof *self, _(info->title));
    self->findings = info->finds ? cw_findings_ref(parts->findings) : NULL;
    self->decision = cw_decision_ref(self->findings ? self->findings->decision : parts->decision);
    self->column = parts->column;
    self->figure.subtitle = subtitle;
    self->figure.description = description;
    return &self->figure;
}

void cw_reasons_figure_clear(CwFigure *figure)
{
    CwReasonsFigure *self = (CwReasonsFigure *)figure;
    cw_findings_unref(self->findings);
    cw_decision_unref(self->decision);
}

CwColor cw_effect_color(const CwTheme *theme, double effect)
{
    return cw_theme_series(theme, effect > 0);
}
