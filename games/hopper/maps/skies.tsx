<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="skies" tilewidth="8" tileheight="8" tilecount="3600" columns="60">
 <image source="../art/skies.png" width="480" height="480"/>
</tileset>
