<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cast" tilewidth="16" tileheight="16" tilecount="13" columns="13">
 <image source="cast.png" width="208" height="16"/>
 <tile id="0" type="boat"/>
 <tile id="1" type="boss"/>
 <tile id="2" type="dart"/>
 <tile id="3" type="drone"/>
 <tile id="4" type="fuel"/>
 <tile id="5" type="mine"/>
 <tile id="6" type="power"/>
 <tile id="7" type="radar"/>
 <tile id="8" type="rocket"/>
 <tile id="9" type="saucer"/>
 <tile id="10" type="shield"/>
 <tile id="11" type="tank"/>
 <tile id="12" type="turret"/>
</tileset>
