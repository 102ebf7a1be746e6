// All that a scenario takes from a map file.
#pragma once

#include "text/tile_text.hpp"
#include "throng/colony/commands.hpp"

namespace throng::io {

struct ObjectProperty {
    enum class Form : std::uint8_t {
        text,
        list,         ///< Of `parts`.
        members,      ///< `parts` are those of a class.
        enum_number,  ///< With `enum_names`, if the project file gives them.
        reference,    ///< To an object, whose name `value` is.
        broken,       ///< A reference that leads nowhere. `value` is the message.
    };

    std::string name{};
    std::string value{};
    Form form = Form::text;
    std::vector<ObjectProperty> parts{};
    std::optional<std::string> enum_names{};
    bool is_default = false;   ///< It comes from the object's class.
    bool is_optional = false;  ///< It is left to the game, unless the command has such a key.
};

/// An object of a Tiled map that stands for a command.
struct MapObject {
    std::string_view table{};  ///< "stockpiles", "items", "workers" or "jobs".
    std::int64_t line = 0;
    std::string name{};
    Position at{};
    std::optional<colony::Rectangle> area{};  ///< Instead, if it is drawn over several tiles.
    std::vector<colony::Rectangle> rows{};    ///< Of a stockpile that does not fill its `area`.
    std::vector<ObjectProperty> properties{};
};

struct MapContents {
    Map map{};
    std::vector<MapObject> objects{};
    std::vector<std::string> object_warnings{};  ///< Of objects that look meant to be among those.
};

/// As the public `read_map`, but throws. The legend applies to text files of tiles.
MapContents read_map_contents(const std::filesystem::path& file, const MapOptions& options,
                              const Legend& legend);

}  // namespace throng::io
