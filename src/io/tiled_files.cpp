#include "tiled_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text_file.hpp"
#include "tiled_cells.hpp"

namespace throng::io::tiled {
namespace {

/// No fewer than a parser would make, found without making any.
std::int64_t count_parts(std::string_view text, bool is_xml) {
    if (!is_xml) return std::ranges::count(text, '{') + std::ranges::count(text, ':');
    std::int64_t count = 0;
    for (std::size_t i = 0; i + 1 < text.size(); ++i) {
        count += int{text[i] == '=' || (text[i] == '<' && text[i + 1] != '/')};
    }
    return count;
}

bool has_collision_shapes(const Element& tile) {
    const Element* shapes = tile.child("objectgroup");
    return shapes != nullptr && shapes->child("object") != nullptr;
}

bool is_empty(const Element& member) {
    return member.text("type") != "class" && member.children.empty() &&
           trim(member.text("value")).empty();
}

bool is_shape(std::string_view key) {
    return key == "polygon" || key == "polyline" || key == "ellipse" || key == "capsule" ||
           key == "point";
}

}  // namespace

MapFiles::MapFiles(std::string_view text, const std::filesystem::path& file,
                   const MapOptions& options, std::vector<std::string>& warnings)
    : marks_(options),
      types_(file, options.project, warnings),
      map_(parse(text, file, "map")),
      tilesets_(tilesets_of(map_)) {}

Marks MapFiles::marks_of_tile(std::uint32_t id) {
    Tile* tile = find(tilesets_, id).second;
    if (tile == nullptr) return {};
    if (!tile->marks) {
        Element whole = tile->element;
        tile->marks = read_marks(whole, tile->has_shapes);
    }
    return *tile->marks;
}

Marks MapFiles::marks_of_layer(const Element& layer) {
    // In JSON a layer's `type` is not its class.
    Element whole{
        "layer", layer.here, {{"class", std::string(layer.text("class"))}}, layer.properties};
    return read_marks(whole, false);
}

Object MapFiles::resolve(const Element& object) {
    Object whole{object};
    const Tilesets* tilesets = &tilesets_;
    if (object.has("template")) {
        const Template& model = template_of(object);
        if (!object.has("gid")) tilesets = &model.tilesets;
        inherit(whole.element, *model.object);
    }
    bool has_shapes = false;
    if (whole.element.has("gid")) {
        const auto id = static_cast<std::uint32_t>(whole.element.integer("gid", 0, 0xffff'ffff));
        const auto [tileset, tile] = find(*tilesets, id & tile_id_mask);
        if (tileset != nullptr) whole.alignment = tileset->alignment;
        if (tile != nullptr) inherit(whole.element, tile->element);
        has_shapes = tile != nullptr && tile->has_shapes;
    }
    whole.marks = read_marks(whole.element, has_shapes);
    return whole;
}

Marks MapFiles::read_marks(Element& element, bool has_shapes) {
    const std::string class_name(element.class_name());
    add_defaults(element, class_name, element.name);
    for (Element& property : element.properties) complete(property);
    Marks marks = marks_.read(element);
    if (has_shapes && marks_.counts_shapes()) marks = marks.over({.collides = true});
    // Most objects have a class that is only a label, such as "spawn".
    const bool may_be_wall = element.name != "object" || sounds_like_a_wall(class_name);
    constexpr std::size_t most_noted = 8;
    if (!class_name.empty() && !marks.collides && may_be_wall && marks_.counts_shapes() &&
        unknown_classes_.size() < most_noted && !types_.has_project()) {
        unknown_classes_.insert(class_name);
    }
    return marks;
}

void MapFiles::complete(Element& property) {
    const std::string type(custom_type_of(property));
    if (property.text("type") == "class") add_defaults(property, type, "property");
    if (property.text("type") == "int" && !type.empty()) {
        if (auto names = types_.names_in_enum(type, property.text("value")))
            property["names"] = *std::move(names);
    }
    for (Element& item : property.children) complete(item);
}

void MapFiles::add_defaults(Element& heir, std::string_view class_name, std::string_view use) {
    const Element* found = types_.find_class(class_name, use);
    if (found == nullptr) return;
    pay_for_copy(*found, heir.here);
    for (const Element& member : found->properties) {
        if (is_empty(member) || heir.property(member.text("name")) != nullptr) continue;
        heir.adopt(member);
        heir.properties.back()["default"] = "true";
    }
}

auto MapFiles::find(const Tilesets& tilesets, std::uint32_t id)
    -> std::pair<const Tileset*, Tile*> {
    const auto after = tilesets.upper_bound(id);
    if (after == tilesets.begin()) return {};
    const auto [first, tileset] = *std::prev(after);
    const auto tile = tileset->tiles.find(id - first);
    return {tileset, tile != tileset->tiles.end() ? &tile->second : nullptr};
}

Element MapFiles::parse(std::string_view text, const std::filesystem::path& file,
                        std::string_view kind) {
    const bool is_xml = trim(text).starts_with('<');
    bytes_.spend(std::ssize(text), {&file});
    parts_.spend(count_parts(text, is_xml), {&file});
    Element root = is_xml ? parse_xml(text, file) : parse_json(text, file);
    if (root.name != kind) {
        root.here.fail(fmt::format("this is not a Tiled {}{}", kind,
                                   root.name.empty() ? "" : ", but a " + excerpt(root.name)));
    }
    return root;
}

const Element& MapFiles::open(const Element& user, std::string_view key, std::string_view kind) {
    const auto [entry, is_new] = opened_.try_emplace(beside(*user.here.file, user.text(key)));
    auto& [file, root] = *entry;
    if (!is_new) return root;
    files_.spend(1, user.here);
    try {
        std::error_code ignored;
        if (std::filesystem::is_other(file, ignored)) {
            Location{&file}.fail("is a device or a pipe, not a file", ErrorCode::io);
        }
        constexpr std::size_t most_megabytes = 256;
        root = parse(read_text(file, most_megabytes), file, kind);
    } catch (const Failure& failure) {
        user.here.fail(fmt::format("the {} {}", kind, failure.what()), failure.error().code);
    }
    return root;
}

MapFiles::Tileset& MapFiles::tileset_of(const Element& definition) {
    const auto [entry, is_new] = known_tilesets_.try_emplace(&definition);
    Tileset& tileset = entry->second;
    if (!is_new) return tileset;
    tileset.alignment = definition.text("objectalignment");
    for (const Element& element : definition.children) {
        if (element.name != "tile") continue;
        const auto id = static_cast<std::uint32_t>(element.integer("id", 0, tile_id_mask));
        Tile& tile = tileset.tiles[id];
        if (tile.element.name.empty()) tile.element = {"tile", element.here};
        // Old JSON may describe it in two places.
        if (!element.class_name().empty()) tile.element["class"] = element.class_name();
        for (const Element& property : element.properties) tile.element.adopt(property);
        tile.has_shapes = tile.has_shapes || has_collision_shapes(element);
        marks_.survey(element);
    }
    return tileset;
}

MapFiles::Tilesets MapFiles::tilesets_of(const Element& owner) {
    Tilesets tilesets;
    for (const Element& entry : owner.children) {
        if (entry.name != "tileset") continue;
        const auto first = static_cast<std::uint32_t>(entry.integer("firstgid", 1, tile_id_mask));
        tilesets[first] =
            &tileset_of(entry.has("source") ? open(entry, "source", "tileset") : entry);
    }
    return tilesets;
}

const MapFiles::Template& MapFiles::template_of(const Element& object) {
    const Element& root = open(object, "template", "template");
    const auto [entry, is_new] = known_templates_.try_emplace(&root);
    if (is_new) entry->second = {root.child("object"), tilesets_of(root)};
    if (entry->second.object == nullptr) root.here.fail("this template has no object");
    return entry->second;
}

void MapFiles::inherit(Element& heir, const Element& from) {
    pay_for_copy(from, heir.here);
    if (heir.class_name().empty()) heir["class"] = from.class_name();
    const bool has_shape =
        std::ranges::any_of(heir.attributes, [](const auto& pair) { return is_shape(pair.first); });
    for (const auto& [key, value] : from.attributes) {
        if (from.name != "object" || key == "class" || key == "id" || (has_shape && is_shape(key)))
            continue;
        if (!heir.has(key)) heir[key] = value;
    }
    for (const Element& property : from.properties) {
        if (heir.property(property.text("name")) == nullptr) heir.adopt(property);
    }
}

/// Many objects may copy one large template.
void MapFiles::pay_for_copy(const Element& element, Location here) {
    for (const auto& [key, value] : element.attributes) {
        bytes_.spend(std::ssize(key) + std::ssize(value), here);
    }
    parts_.spend(1 + std::ssize(element.attributes), here);
    for (const Element& property : element.properties) pay_for_copy(property, here);
    for (const Element& child : element.children) {
        if (child.name == "item") pay_for_copy(child, here);
    }
}

}  // namespace throng::io::tiled
