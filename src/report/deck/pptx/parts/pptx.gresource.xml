<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/counterweight/pptx">
    <file>chart.xml</file>
    <file>content-layout.xml</file>
    <file>content-types.xml</file>
    <file>cover-layout.xml</file>
    <file>layout.rels</file>
    <file>links.rels</file>
    <file>master.rels</file>
    <file>master.xml</file>
    <file>notes-master.rels</file>
    <file>notes-master.xml</file>
    <file>notes.xml</file>
    <file>package.rels</file>
    <file>presentation-properties.xml</file>
    <file>presentation.rels</file>
    <file>presentation.xml</file>
    <file>properties.xml</file>
    <file>slide.xml</file>
    <file>table-styles.xml</file>
    <file>theme.xml</file>
    <file>view-properties.xml</file>
  </gresource>
</gresources>
