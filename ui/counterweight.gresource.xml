<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/counterweight">
    <file>dark.css</file>
    <file>high-contrast.css</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/counterweight/ui">
    <file preprocess="xml-stripblanks" alias="actions-card.ui">decision/actions-card.ui</file>
    <file preprocess="xml-stripblanks" alias="card-view.ui">handover/card-view.ui</file>
    <file preprocess="xml-stripblanks" alias="case-card.ui">decision/case-card.ui</file>
    <file preprocess="xml-stripblanks" alias="case-editor.ui">sidebar/case-editor.ui</file>
    <file preprocess="xml-stripblanks" alias="case-page.ui">decision/case-page.ui</file>
    <file preprocess="xml-stripblanks" alias="cell-rows.ui">decision/cell-rows.ui</file>
    <file preprocess="xml-stripblanks" alias="change-card.ui">resampling/change-card.ui</file>
    <file preprocess="xml-stripblanks" alias="chooser-button.ui">widgets/chooser-button.ui</file>
    <file preprocess="xml-stripblanks" alias="chooser-option.ui">widgets/chooser-option.ui</file>
    <file preprocess="xml-stripblanks" alias="chooser.ui">widgets/chooser.ui</file>
    <file preprocess="xml-stripblanks" alias="classes-card.ui">decision/classes-card.ui</file>
    <file preprocess="xml-stripblanks" alias="column-card.ui">data/column-card.ui</file>
    <file preprocess="xml-stripblanks" alias="column-list.ui">data/column-list.ui</file>
    <file preprocess="xml-stripblanks" alias="compare-page.ui">compare/compare-page.ui</file>
    <file preprocess="xml-stripblanks" alias="compare-panel.ui">compare/compare-panel.ui</file>
    <file preprocess="xml-stripblanks" alias="cost-fields.ui">sidebar/cost-fields.ui</file>
    <file preprocess="xml-stripblanks" alias="cost-matrix.ui">sidebar/cost-matrix.ui</file>
    <file preprocess="xml-stripblanks" alias="data-page.ui">data/data-page.ui</file>
    <file preprocess="xml-stripblanks" alias="data-warnings.ui">data/data-warnings.ui</file>
    <file preprocess="xml-stripblanks" alias="decision-page.ui">decision/decision-page.ui</file>
    <file preprocess="xml-stripblanks" alias="figure-card.ui">widgets/figure-card.ui</file>
    <file preprocess="xml-stripblanks" alias="figure-panel.ui">widgets/figure-panel.ui</file>
    <file preprocess="xml-stripblanks" alias="figure-view.ui">widgets/figure-view.ui</file>
    <file preprocess="xml-stripblanks" alias="formula-entry.ui">data/formula-entry.ui</file>
    <file preprocess="xml-stripblanks" alias="formula-panel.ui">data/formula-panel.ui</file>
    <file preprocess="xml-stripblanks" alias="grid-editor.ui">compare/grid-editor.ui</file>
    <file preprocess="xml-stripblanks" alias="leaderboard.ui">compare/leaderboard.ui</file>
    <file preprocess="xml-stripblanks" alias="metric-row.ui">decision/metric-row.ui</file>
    <file preprocess="xml-stripblanks" alias="metrics-card.ui">decision/metrics-card.ui</file>
    <file preprocess="xml-stripblanks" alias="model-screen.ui">handover/model-screen.ui</file>
    <file preprocess="xml-stripblanks" alias="offer-bar.ui">shell/offer-bar.ui</file>
    <file preprocess="xml-stripblanks" alias="organiser.ui">slides/organiser.ui</file>
    <file preprocess="xml-stripblanks" alias="outcomes-card.ui">decision/outcomes-card.ui</file>
    <file preprocess="xml-stripblanks" alias="help-row.ui">help/help-row.ui</file>
    <file preprocess="xml-stripblanks" alias="help.ui">help/help.ui</file>
    <file preprocess="xml-stripblanks" alias="panel.ui">shell/panel.ui</file>
    <file preprocess="xml-stripblanks" alias="plan-fields.ui">sidebar/plan-fields.ui</file>
    <file preprocess="xml-stripblanks" alias="presenter.ui">slides/presenter.ui</file>
    <file preprocess="xml-stripblanks" alias="progress.ui">shell/progress.ui</file>
    <file preprocess="xml-stripblanks" alias="reading-form.ui">data/reading-form.ui</file>
    <file preprocess="xml-stripblanks" alias="reasons-card.ui">reasons/reasons-card.ui</file>
    <file preprocess="xml-stripblanks" alias="reasons-page.ui">reasons/reasons-page.ui</file>
    <file preprocess="xml-stripblanks" alias="resampling-page.ui">resampling/resampling-page.ui</file>
    <file preprocess="xml-stripblanks" alias="row-card.ui">reasons/row-card.ui</file>
    <file preprocess="xml-stripblanks" alias="rows-view.ui">widgets/rows-view.ui</file>
    <file preprocess="xml-stripblanks" alias="gallery-card.ui">resampling/gallery-card.ui</file>
    <file preprocess="xml-stripblanks" alias="lasso-rows.ui">resampling/lasso-rows.ui</file>
    <file preprocess="xml-stripblanks" alias="scatter-card.ui">resampling/scatter-card.ui</file>
    <file preprocess="xml-stripblanks" alias="scenario-editor.ui">sidebar/scenario-editor.ui</file>
    <file preprocess="xml-stripblanks" alias="scoring-view.ui">handover/scoring-view.ui</file>
    <file preprocess="xml-stripblanks" alias="section.ui">sidebar/section.ui</file>
    <file preprocess="xml-stripblanks" alias="segments-card.ui">reasons/segments-card.ui</file>
    <file preprocess="xml-stripblanks" alias="setting-row.ui">widgets/setting-row.ui</file>
    <file preprocess="xml-stripblanks" alias="shortcuts.ui">shell/shortcuts.ui</file>
    <file preprocess="xml-stripblanks" alias="slide-row.ui">slides/slide-row.ui</file>
    <file preprocess="xml-stripblanks" alias="what-if-fields.ui">slides/what-if-fields.ui</file>
    <file preprocess="xml-stripblanks" alias="write-up-panel.ui">slides/write-up-panel.ui</file>
    <file preprocess="xml-stripblanks" alias="standing-row.ui">compare/standing-row.ui</file>
    <file preprocess="xml-stripblanks" alias="step-editor.ui">sidebar/step-editor.ui</file>
    <file preprocess="xml-stripblanks" alias="step-row.ui">resampling/step-row.ui</file>
    <file preprocess="xml-stripblanks" alias="steps-card.ui">resampling/steps-card.ui</file>
    <file preprocess="xml-stripblanks" alias="story-card.ui">resampling/story-card.ui</file>
    <file preprocess="xml-stripblanks" alias="target-card.ui">data/target-card.ui</file>
    <file preprocess="xml-stripblanks" alias="target-question.ui">shell/target-question.ui</file>
    <file preprocess="xml-stripblanks" alias="threshold-editor.ui">sidebar/threshold-editor.ui</file>
    <file preprocess="xml-stripblanks" alias="validation-editor.ui">sidebar/validation-editor.ui</file>
    <file preprocess="xml-stripblanks" alias="verdict-bar.ui">shell/verdict-bar.ui</file>
    <file preprocess="xml-stripblanks" alias="welcome-row.ui">shell/welcome-row.ui</file>
    <file preprocess="xml-stripblanks" alias="welcome.ui">shell/welcome.ui</file>
    <file preprocess="xml-stripblanks" alias="window.ui">shell/window.ui</file>
  </gresource>
</gresources>
