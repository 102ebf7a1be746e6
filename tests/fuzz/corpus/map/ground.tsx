<tileset name="ground" tilewidth="16" tileheight="16" objectalignment="bottom">
 <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="2"><properties><property name="cost" type="int" value="3"/></properties></tile>
 <tile id="3"><objectgroup><object width="16" height="16"/></objectgroup></tile>
</tileset>
