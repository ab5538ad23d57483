<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/samples">
    <file compressed="true">card-fraud.csv</file>
    <file compressed="true">fraud-desk.csv</file>
    <file compressed="true">hpc-data.csv</file>
    <file compressed="true">lending-club.csv</file>
    <file compressed="true">mlc-churn.csv</file>
    <file compressed="true">two-columns.csv</file>
  </gresource>
</gresources>
