<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/counterweight">
    <file>dark.css</file>
    <file>high-contrast.css</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/counterweight/ui">
    <file preprocess="xml-stripblanks">apply-panel.ui</file>
    <file preprocess="xml-stripblanks">cell-rows.ui</file>
    <file preprocess="xml-stripblanks">change-card.ui</file>
    <file preprocess="xml-stripblanks">chooser-button.ui</file>
    <file preprocess="xml-stripblanks">chooser-option.ui</file>
    <file preprocess="xml-stripblanks">chooser.ui</file>
    <file preprocess="xml-stripblanks">classes-card.ui</file>
    <file preprocess="xml-stripblanks">column-card.ui</file>
    <file preprocess="xml-stripblanks">column-list.ui</file>
    <file preprocess="xml-stripblanks">compare-page.ui</file>
    <file preprocess="xml-stripblanks">compare-panel.ui</file>
    <file preprocess="xml-stripblanks">cost-matrix.ui</file>
    <file preprocess="xml-stripblanks">data-page.ui</file>
    <file preprocess="xml-stripblanks">data-warnings.ui</file>
    <file preprocess="xml-stripblanks">decision-page.ui</file>
    <file preprocess="xml-stripblanks">figure-card.ui</file>
    <file preprocess="xml-stripblanks">figure-view.ui</file>
    <file preprocess="xml-stripblanks">grid-editor.ui</file>
    <file preprocess="xml-stripblanks">leaderboard.ui</file>
    <file preprocess="xml-stripblanks">metric-row.ui</file>
    <file preprocess="xml-stripblanks">metrics-card.ui</file>
    <file preprocess="xml-stripblanks">organiser.ui</file>
    <file preprocess="xml-stripblanks">outcomes-card.ui</file>
    <file preprocess="xml-stripblanks">panel.ui</file>
    <file preprocess="xml-stripblanks">presenter.ui</file>
    <file preprocess="xml-stripblanks">progress.ui</file>
    <file preprocess="xml-stripblanks">reading-form.ui</file>
    <file preprocess="xml-stripblanks">resampling-page.ui</file>
    <file preprocess="xml-stripblanks">rows-view.ui</file>
    <file preprocess="xml-stripblanks">scatter-card.ui</file>
    <file preprocess="xml-stripblanks">scenario-editor.ui</file>
    <file preprocess="xml-stripblanks">setting-row.ui</file>
    <file preprocess="xml-stripblanks">shortcuts.ui</file>
    <file preprocess="xml-stripblanks">slide-row.ui</file>
    <file preprocess="xml-stripblanks">standing-row.ui</file>
    <file preprocess="xml-stripblanks">step-editor.ui</file>
    <file preprocess="xml-stripblanks">step-row.ui</file>
    <file preprocess="xml-stripblanks">steps-card.ui</file>
    <file preprocess="xml-stripblanks">story-card.ui</file>
    <file preprocess="xml-stripblanks">target-card.ui</file>
    <file preprocess="xml-stripblanks">terms-editor.ui</file>
    <file preprocess="xml-stripblanks">validation-editor.ui</file>
    <file preprocess="xml-stripblanks">verdict-bar.ui</file>
    <file preprocess="xml-stripblanks">welcome-row.ui</file>
    <file preprocess="xml-stripblanks">welcome.ui</file>
    <file preprocess="xml-stripblanks">window.ui</file>
  </gresource>
</gresources>
