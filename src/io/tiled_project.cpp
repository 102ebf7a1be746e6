#include "tiled_project.hpp"

#include <fmt/format.h>

#include <algorithm>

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

}  // namespace

Marks Marks::of(const Element& element) {
    Marks marks;
    for (const Element& property : element.properties) {
        const std::string name = lower_case(trim(property.text("name")));
        if (name == "collides") marks.collides = property.flag("value");
        if (name == "cost")
            marks.cost = static_cast<std::uint8_t>(property.integer("value", 1, 255));
    }
    return marks;
}

Project::Project(std::string_view text, const std::filesystem::path& file)
    : map_(parse(text, file, "map")), tilesets_(tilesets_of(map_)) {}

Marks Project::marks_of(std::uint32_t id) const {
    const Tile* tile = find(tilesets_, id).second;
    return tile != nullptr ? tile->marks : Marks{};
}

Object Project::resolve(const Element& object) {
    Object whole{object, Marks::of(object)};
    const Tilesets* tilesets = &tilesets_;
    if (object.has("template")) {
        const Template& model = template_of(object);
        if (!object.has("gid")) tilesets = &model.tilesets;
        inherit(whole.element, *model.object);
        whole.marks = whole.marks.over(Marks::of(*model.object));
    }
    if (!whole.element.has("gid")) return whole;
    const auto id = static_cast<std::uint32_t>(whole.element.integer("gid", 0, 0xffff'ffff));
    const auto [tileset, tile] = find(*tilesets, id & tile_id_mask);
    if (tileset != nullptr) whole.alignment = tileset->alignment;
    if (tile != nullptr) {
        inherit(whole.element, *tile->element);
        whole.marks = whole.marks.over(tile->marks);
    }
    return whole;
}

auto Project::find(const Tilesets& tilesets, std::uint32_t id)
    -> std::pair<const Tileset*, const Tile*> {
    const auto after = tilesets.upper_bound(id);
    if (after == tilesets.begin()) return {};
    const auto [first, tileset] = *std::prev(after);
    const auto tile = tileset->tiles.find(id - first);
    return {tileset, tile != tileset->tiles.end() ? &tile->second : nullptr};
}

Element Project::parse(std::string_view text, const std::filesystem::path& file,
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

const Element& Project::open(const Element& user, std::string_view key, std::string_view kind) {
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

const Project::Tileset& Project::tileset_of(const Element& definition) {
    const auto [entry, is_new] = known_tilesets_.try_emplace(&definition);
    Tileset& tileset = entry->second;
    if (!is_new) return tileset;
    tileset.alignment = definition.text("objectalignment");
    for (const Element& element : definition.children) {
        if (element.name != "tile") continue;
        const auto id = static_cast<std::uint32_t>(element.integer("id", 0, tile_id_mask));
        Tile& tile = tileset.tiles[id];
        tile = {&element, Marks::of(element).over(tile.marks)};
        if (has_collision_shapes(element)) tile.marks = tile.marks.over({.collides = true});
    }
    return tileset;
}

Project::Tilesets Project::tilesets_of(const Element& owner) {
    Tilesets tilesets;
    for (const Element& entry : owner.children) {
        if (entry.name != "tileset") continue;
        const auto first = static_cast<std::uint32_t>(entry.integer("firstgid", 1, tile_id_mask));
        tilesets[first] =
            &tileset_of(entry.has("source") ? open(entry, "source", "tileset") : entry);
    }
    return tilesets;
}

const Project::Template& Project::template_of(const Element& object) {
    const Element& root = open(object, "template", "template");
    const auto [entry, is_new] = known_templates_.try_emplace(&root);
    if (is_new) entry->second = {root.child("object"), tilesets_of(root)};
    if (entry->second.object == nullptr) root.here.fail("this template has no object");
    return entry->second;
}

void Project::inherit(Element& heir, const Element& from) {
    pay_for_copy(from, heir.here);
    if (heir.class_name().empty()) heir["class"] = from.class_name();
    for (const auto& [key, value] : from.attributes) {
        if (from.name == "object" && key != "class" && !heir.has(key)) heir[key] = value;
    }
    for (const Element& property : from.properties) {
        if (heir.property(property.text("name")) == nullptr) heir.adopt(property);
    }
}

/// Many objects may copy one large template.
void Project::pay_for_copy(const Element& element, Location here) {
    for (const auto& [key, value] : element.attributes) {
        bytes_.spend(std::ssize(key) + std::ssize(value), here);
    }
    parts_.spend(1 + std::ssize(element.attributes), here);
    for (const Element& property : element.properties) pay_for_copy(property, here);
}

}  // namespace throng::io::tiled
