<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="16" tileheight="16" tilecount="12" columns="12">
 <image source="things.png" width="192" height="16"/>
 <tile id="0" type="hopper"/>
 <tile id="1" type="door"/>
 <tile id="2" type="carrot"/>
 <tile id="3" type="spring"/>
 <tile id="4" type="beetle"/>
 <tile id="5" type="hedgehog"/>
 <tile id="6" type="bee"/>
 <tile id="7" type="ember"/>
 <tile id="8" type="raft"/>
 <tile id="9" type="lift"/>
 <tile id="10" type="ring"/>
 <tile id="11" type="turn"/>
</tileset>
