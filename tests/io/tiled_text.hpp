// Pieces of TMX, for tests to put together.
#pragma once

#include <string>

namespace throng::io::tmx {

inline std::string property(const std::string& name, const std::string& value) {
    return "<properties><property name='" + name + "' value='" + value + "'/></properties>";
}

/// Tile 1 is plain, 2 collides, 3 costs 3, 4 has a collision shape, and 5 has one but says no.
inline std::string tiles() {
    const std::string shape = "<objectgroup><object width='4' height='4'/></objectgroup>";
    return "<tile id='1'>" + property("collides", "true") + "</tile><tile id='2'>" +
           property("cost", "3") + "</tile><tile id='3'>" + shape + "</tile><tile id='4'>" + shape +
           property("collides", "false") + "</tile>";
}

/// With those tiles, of 10 pixels each. `body` starts on line 2.
inline std::string map(const std::string& body,
                       const std::string& attributes = "width='3' height='2'") {
    return "<map tilewidth='10' tileheight='10' " + attributes + "><tileset firstgid='1'>" +
           tiles() + "</tileset>\n" + body + "</map>";
}

inline std::string layer(const std::string& name, const std::string& csv,
                         const std::string& properties = "") {
    return "<layer name='" + name + "'>" + properties + "<data encoding='csv'>" + csv +
           "</data></layer>";
}

inline std::string objects(const std::string& name, const std::string& body) {
    return "<objectgroup name='" + name + "'>" + body + "</objectgroup>";
}

}  // namespace throng::io::tmx
