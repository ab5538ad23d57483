<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<a:tblStyleLst xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
    def="{5C22544A-7EE6-4342-B048-85BDC9FD1C3A}"/>
