<?xml version="1.0" encoding="UTF-8"?>
<shapeDefinition name="reconnaissance" description="A frame with its rising diagonal">
  <componentList>
    <component name="frame" type="Rectangle"/>
    <component name="rising" type="Line"/>
  </componentList>
  <constraintList>
    <constraint name="Contains"><param component="frame"/><param component="rising"/></constraint>
    <constraint name="Spans"><param component="rising"/><param component="frame"/></constraint>
    <constraint name="PositiveSlope"><param component="rising"/></constraint>
    <constraint name="SameSize"><param component="rising"/><param component="frame"/></constraint>
  </constraintList>
</shapeDefinition>
