// What the properties of a tile, a layer or an object say about the ground.
#pragma once

#include <set>

#include "throng/io/map_file.hpp"
#include "tiled_element.hpp"

namespace throng::io::tiled {

struct Marks {
    std::optional<bool> collides{};
    std::optional<nav::Tile> cost{};  ///< As the ground that has it.

    /// These, and where they say nothing, the others.
    [[nodiscard]] Marks over(Marks others) const {
        return {collides ? collides : others.collides, cost ? cost : others.cost};
    }
};

/// Knows which properties mark walls and costs, and notes those that look as if they should.
class MarkReader {
public:
    explicit MarkReader(const MapOptions& options);

    /// Whether a property of that name is a mark.
    [[nodiscard]] bool is_mark(std::string_view name) const;
    /// False if layers are named, which are then the only walls beside the named properties.
    [[nodiscard]] bool counts_shapes() const { return counts_shapes_; }

    /// Of something that is on the map. Fails if a mark has a value that it cannot have.
    Marks read(const Element& element);
    /// Takes note of a tile that may not be on the map. It refuses nothing.
    void survey(const Element& element);

    /// Adds the warnings about all that it has seen.
    void warn(Location map, std::vector<std::string>& warnings) const;
    /// The options that would make walls of the likeliest properties and classes, the best first.
    [[nodiscard]] std::vector<std::string> likely_walls() const;

private:
    struct WallRule {
        std::string name;  ///< In lower case, as is `value`.
        std::optional<std::string> value;
        bool is_seen = false;
    };

    [[nodiscard]] std::optional<bool> apply(const WallRule& rule, const Element& element) const;
    void survey_property(const Element& property);
    void add_hint(int rank, std::string text);

    std::vector<WallRule> walls_;
    std::string cost_name_;
    bool walls_are_named_;
    bool cost_is_named_;
    bool counts_shapes_;
    bool cost_is_seen_ = false;
    bool cost_is_placed_ = false;
    std::optional<Element> odd_cost_;  ///< The first that no ground can have.
    std::set<std::string, std::less<>> names_;
    std::set<std::pair<int, std::string>> hints_;
};

/// Whether a name has a word such as "solid" or "collision" in it.
bool sounds_like_a_wall(std::string_view name);

}  // namespace throng::io::tiled
