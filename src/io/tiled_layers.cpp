#include "tiled_layers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "throng/core/suggestion.hpp"
#include "throng/io/text.hpp"

namespace throng::io::tiled {
namespace {

struct LayerWalk {
    MapFiles& files;
    std::set<std::string_view> walls{};
    std::set<std::string_view> unseen = walls;
    std::vector<Layer> layers{};
    Allowance count{4096, "layers and groups"};

    void enter(const Layer& group) {
        for (const Element& child : group.element->children) {
            if (child.name != "layer" && child.name != "objectgroup" && child.name != "group") {
                continue;
            }
            count.spend(1, child.here);
            Layer layer = within(group, child);
            if (child.name == "group") {
                enter(layer);
            } else {
                layers.push_back(std::move(layer));
            }
        }
    }

    Layer within(const Layer& group, const Element& element) {
        constexpr std::size_t longest_path = 4096;
        const std::string_view name = element.text("name");
        if (group.path.size() + name.size() > longest_path) {
            element.here.fail(fmt::format("this layer's name, with those of its groups, is over "
                                          "the limit of {} bytes",
                                          longest_path),
                              ErrorCode::limit);
        }
        const std::string path =
            group.path.empty() ? std::string(name) : fmt::format("{}/{}", group.path, name);
        unseen.erase(name);
        unseen.erase(path);
        return {&element,
                path,
                files.marks_of_layer(element).over(group.marks),
                {group.offset.x + element.number("offsetx"),
                 group.offset.y + element.number("offsety")},
                group.is_named || walls.contains(name) || walls.contains(path)};
    }
};

}  // namespace

std::vector<Layer> list_layers(MapFiles& files, std::span<const std::string> walls) {
    const Element& map = files.map();
    std::vector<std::string> wanted(walls.size());
    std::ranges::transform(walls, wanted.begin(), compose_accents);
    LayerWalk walk{files, {wanted.begin(), wanted.end()}};
    walk.enter({&map});
    if (walk.unseen.empty()) return std::move(walk.layers);
    std::vector<std::string_view> names(walk.layers.size());
    std::ranges::transform(walk.layers, names.begin(),
                           [](const Layer& layer) { return layer.element->text("name"); });
    const std::string_view unknown = *walk.unseen.begin();
    Location{map.here.file}.fail(
        fmt::format("there is no layer named '{}' to take walls from; {}{}", unknown,
                    describe_layers(walk.layers), suggestion(unknown, names)),
        ErrorCode::not_found);
}

std::string describe_layers(std::span<const Layer> layers) {
    if (layers.empty()) return "it has no layers";
    constexpr std::size_t most_listed = 64;
    std::string text = "its layers are ";
    for (const Layer& layer : layers.first(std::min(layers.size(), most_listed))) {
        text += fmt::format("{}'{}'", &layer == layers.data() ? "" : ", ", layer.path);
    }
    if (layers.size() > most_listed)
        text += fmt::format(" and {} more", layers.size() - most_listed);
    return text;
}

}  // namespace throng::io::tiled
