<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/counterweight/pptx">
    <file>content-layout.xml</file>
    <file>content-types.xml</file>
    <file>cover-layout.xml</file>
    <file>layout.rels</file>
    <file>master.rels</file>
    <file>master.xml</file>
    <file>package.rels</file>
    <file>presentation.rels</file>
    <file>presentation.xml</file>
    <file>properties.xml</file>
    <file>slide.rels</file>
    <file>slide.xml</file>
    <file>theme.xml</file>
  </gresource>
</gresources>
