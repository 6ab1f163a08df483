<?xml version="1.0" encoding="UTF-8"?>
<shapeDefinition name="prohibited" description="A ring with its falling diameter">
  <componentList>
    <component name="ring" type="Circle"/>
    <component name="bar" type="Line"/>
  </componentList>
  <constraintList>
    <constraint name="Spans"><param component="bar"/><param component="ring"/></constraint>
    <constraint name="Concentric"><param component="ring"/><param component="bar"/></constraint>
    <constraint name="NegativeSlope"><param component="bar"/></constraint>
  </constraintList>
</shapeDefinition>
