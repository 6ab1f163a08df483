<?xml version="1.0" encoding="UTF-8"?>
<shapeDefinition name="junction" description="A ring with a cross from rim to rim">
  <componentList>
    <component name="ring" type="Ellipse"/>
    <component name="first" type="Line"/>
    <component name="second" type="Line"/>
  </componentList>
  <constraintList>
    <constraint name="Spans"><param component="first"/><param component="ring"/></constraint>
    <constraint name="Spans"><param component="second"/><param component="ring"/></constraint>
    <constraint name="Concentric"><param component="ring"/><param component="first"/></constraint>
    <constraint name="Concentric"><param component="ring"/><param component="second"/></constraint>
    <constraint name="Perpendicular"><param component="first"/><param component="second"/></constraint>
  </constraintList>
</shapeDefinition>
