// A Tiled map together with the tilesets and templates that it names.
#pragma once

#include <map>

#include "tiled_element.hpp"

namespace throng::io::tiled {

/// What the properties of a tile, a layer or an object say about the ground.
struct Marks {
    std::optional<bool> collides{};
    std::optional<std::uint8_t> cost{};

    static Marks of(const Element& element);
    /// These, and where they say nothing, the others.
    [[nodiscard]] Marks over(Marks others) const {
        return {collides ? collides : others.collides, cost ? cost : others.cost};
    }
};

/// An object with all that it has from its template and its tile.
struct Object {
    Element element{};
    Marks marks{};
    std::string_view alignment{};  ///< Of its tile, such as "bottomleft".
};

class Project {
public:
    Project(std::string_view text, const std::filesystem::path& file);
    Project(const Project&) = delete;
    Project& operator=(const Project&) = delete;

    [[nodiscard]] const Element& map() const { return map_; }
    /// By global tile id. Collision shapes count as `collides`.
    [[nodiscard]] Marks marks_of(std::uint32_t id) const;
    Object resolve(const Element& object);

private:
    struct Tile {
        const Element* element = nullptr;
        Marks marks{};
    };
    struct Tileset {
        std::string_view alignment{};
        std::map<std::uint32_t, Tile> tiles{};  ///< Only those that the file describes.
    };
    /// By first global id.
    using Tilesets = std::map<std::uint32_t, const Tileset*>;
    struct Template {
        const Element* object = nullptr;
        Tilesets tilesets{};
    };

    static std::pair<const Tileset*, const Tile*> find(const Tilesets& tilesets, std::uint32_t id);

    Element parse(std::string_view text, const std::filesystem::path& file, std::string_view kind);
    /// The file that an attribute of `user` names, which is read once.
    const Element& open(const Element& user, std::string_view key, std::string_view kind);
    const Tileset& tileset_of(const Element& definition);
    Tilesets tilesets_of(const Element& owner);
    const Template& template_of(const Element& object);
    void inherit(Element& heir, const Element& from);
    void pay_for_copy(const Element& element, Location here);

    Allowance files_{4096, "tileset and template files"};
    Allowance bytes_{std::int64_t{256} << 20U, "bytes, with its tilesets and templates"};
    Allowance parts_{std::int64_t{1} << 22U, "elements and attributes"};
    Element map_;
    std::map<std::filesystem::path, Element> opened_;
    std::map<const Element*, Tileset> known_tilesets_;
    std::map<const Element*, Template> known_templates_;
    Tilesets tilesets_;
};

}  // namespace throng::io::tiled
