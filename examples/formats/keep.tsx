<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="keep" tilewidth="16" tileheight="16" tilecount="6" columns="6">
 <image source="keep.png" width="96" height="16"/>
 <tile id="0" type="Grass"/>
 <tile id="1" type="Water"/>
 <tile id="3">
  <properties>
   <property name="door" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
