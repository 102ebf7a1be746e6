// A Tiled map together with the tilesets, the templates and the project file that it draws on.
#pragma once

#include <map>

#include "tiled_classes.hpp"
#include "tiled_marks.hpp"

namespace throng::io::tiled {

/// An object with all that it has from its template, its tile and its class.
struct Object {
    Element element{};
    Marks marks{};
    std::string_view alignment{};  ///< Of its tile, such as "bottomleft".
};

class MapFiles {
public:
    MapFiles(std::string_view text, const std::filesystem::path& file, const MapOptions& options,
             std::vector<std::string>& warnings);
    MapFiles(const MapFiles&) = delete;
    MapFiles& operator=(const MapFiles&) = delete;

    [[nodiscard]] const Element& map() const { return map_; }
    [[nodiscard]] const MarkReader& marks() const { return marks_; }

    /// Of a tile that is on the map, by its global id. Collision shapes count as `collides`.
    Marks marks_of_tile(std::uint32_t id);
    Marks marks_of_layer(const Element& layer);
    Object resolve(const Element& object);
    /// Classes on the map that might make walls, if only their project file had been found.
    [[nodiscard]] const std::set<std::string>& unknown_classes() const { return unknown_classes_; }

private:
    struct Tile {
        Element element{};  ///< Only its class and its own properties.
        bool has_shapes = false;
        std::optional<Marks> marks{};  ///< Once it is seen on the map.
    };
    struct Tileset {
        std::string_view alignment{};
        std::map<std::uint32_t, Tile> tiles{};  ///< Only those that the file describes.
    };
    /// By first global id.
    using Tilesets = std::map<std::uint32_t, Tileset*>;
    struct Template {
        const Element* object = nullptr;
        Tilesets tilesets{};
    };

    static std::pair<const Tileset*, Tile*> find(const Tilesets& tilesets, std::uint32_t id);

    Element parse(std::string_view text, const std::filesystem::path& file, std::string_view kind);
    /// The file that an attribute of `user` names, which is read once.
    const Element& open(const Element& user, std::string_view key, std::string_view kind);
    Tileset& tileset_of(const Element& definition);
    Tilesets tilesets_of(const Element& owner);
    const Template& template_of(const Element& object);
    void inherit(Element& heir, const Element& from);
    /// Gives a class its defaults, and the number of an enum its `names`.
    void complete(Element& property);
    void add_defaults(Element& heir, std::string_view class_name, std::string_view use);
    /// Adds the defaults of the element's class to it first.
    Marks read_marks(Element& element, bool has_shapes);
    void pay_for_copy(const Element& element, Location here);

    Allowance files_{4096, "tileset and template files"};
    Allowance bytes_{std::int64_t{256} << 20U, "bytes, with its tilesets and templates"};
    Allowance parts_{std::int64_t{1} << 22U, "elements and attributes"};
    MarkReader marks_;
    CustomTypes types_;
    std::set<std::string> unknown_classes_;
    Element map_;
    std::map<std::filesystem::path, Element> opened_;
    std::map<const Element*, Tileset> known_tilesets_;
    std::map<const Element*, Template> known_templates_;
    Tilesets tilesets_;
};

}  // namespace throng::io::tiled
