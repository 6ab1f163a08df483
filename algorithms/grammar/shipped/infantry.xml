<?xml version="1.0" encoding="UTF-8"?>
<shapeDefinition name="infantry" description="A frame with both diagonals">
  <componentList>
    <component name="frame" type="Rectangle"/>
    <component name="rising" type="Line"/>
    <component name="falling" type="Line"/>
  </componentList>
  <constraintList>
    <constraint name="Contains"><param component="frame"/><param component="rising"/></constraint>
    <constraint name="Contains"><param component="frame"/><param component="falling"/></constraint>
    <constraint name="Spans"><param component="rising"/><param component="frame"/></constraint>
    <constraint name="Spans"><param component="falling"/><param component="frame"/></constraint>
    <constraint name="PositiveSlope"><param component="rising"/></constraint>
    <constraint name="NegativeSlope"><param component="falling"/></constraint>
    <constraint name="SameSize"><param component="rising"/><param component="falling"/></constraint>
    <constraint name="SameSize"><param component="rising"/><param component="frame"/></constraint>
  </constraintList>
</shapeDefinition>
