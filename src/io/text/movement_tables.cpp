#include "movement_tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "throng/core/suggestion.hpp"

namespace throng::io {
namespace {

/// The surfaces or the movers.
struct NameList {
    std::vector<std::string_view> names;
    std::string_view what;
    std::string_view built_in;  ///< Stands for the first, whatever a game calls that.
    bool is_the_games = false;

    [[nodiscard]] Result<std::size_t> find(std::string_view name) const {
        const auto found = std::ranges::find(names, name);
        if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
        if (name == built_in) return std::size_t{0};
        std::string hint = suggestion(name, names);
        if (hint.empty()) {
            hint = is_the_games ? fmt::format("; it has '{}'", fmt::join(names, "', '"))
                                : fmt::format("; declare it as [{}s.{}]", what, name);
        }
        return Error{
            ErrorCode::not_found,
            fmt::format("{} no {} named '{}'{}", is_the_games ? "the game's map has" : "there is",
                        what, name, hint)};
    }

    /// Returns the number of the one that `value`'s key names.
    [[nodiscard]] std::size_t require(const Value& value) const {
        const Result<std::size_t> index = find(value.key());
        if (!index) value.location().fail(index.error().message, index.error().code);
        return *index;
    }
};

NameList surfaces_of(const Movement& movement) {
    std::vector<std::string_view> names(movement.surfaces.size());
    std::ranges::transform(movement.surfaces, names.begin(), &Surface::name);
    return {std::move(names), "surface", "ground", movement.is_the_games};
}

NameList movers_of(const Movement& movement) {
    return {
        {movement.movers.begin(), movement.movers.end()}, "mover", "walker", movement.is_the_games};
}

Movement movement_of(const GameNames& game) {
    Movement movement{.is_the_games = true};
    if (!game.surfaces.empty()) movement.surfaces.clear();
    for (const std::string& name : game.surfaces) movement.surfaces.push_back({name});
    if (!game.movers.empty()) movement.movers.assign(game.movers.begin(), game.movers.end());
    movement.classes.resize(movement.movers.size());
    movement.mover_lines.resize(movement.movers.size());
    return movement;
}

void require_room(const Value& value, std::size_t count, std::size_t most, std::string_view what) {
    if (count < most) return;
    value.location().fail(
        fmt::format("a scenario has at most {} {}, the built-in one included", most, what),
        ErrorCode::limit);
}

void read_surface(const Value& value, Movement& movement) {
    constexpr std::array<std::string_view, 4> keys{"symbol", "cost", "ladder", "owner"};
    const Table table(value, fmt::format("[surfaces.{}]", value.key()), keys);
    if (value.key() == "ground") {
        value.location().fail("'ground' is built in; give this surface another name");
    }
    if (!movement.is_the_games) {
        require_room(value, movement.surfaces.size(), nav::max_surfaces, "surfaces");
        movement.surfaces.push_back({value.key()});
    }
    const std::size_t number = surfaces_of(movement).require(value);
    const auto cost = table.find("cost");
    nav::Tile tile = cost ? cost->ground() : nav::ground;
    tile.surface = static_cast<std::uint8_t>(number);
    table.read("ladder", tile.ladder);
    if (const auto owner = table.find("owner"))
        movement.doors.push_back({tile.surface, owner->text()});

    const Value symbol = table.require("symbol");
    const std::string text = symbol.text();
    if (text.size() != 1 || !movement.legend.add(text.front(), tile)) {
        symbol.location().fail(fmt::format(
            R"({} cannot be a symbol: that is one ASCII character that stands for no other tile, )"
            R"(and not a blank, '-', '"' or '\')",
            excerpt(text)));
    }
    movement.surfaces[number].symbol = text.front();
}

void read_mover_class(const Value& value, Movement& movement) {
    constexpr std::array<std::string_view, 3> keys{"enters", "size", "flies"};
    const Table table(value, fmt::format("[movers.{}]", value.key()), keys);
    if (!movement.is_the_games && value.key() != movement.movers.front()) {
        require_room(value, movement.movers.size(), nav::max_movers, "movers");
        movement.movers.push_back(value.key());
        movement.classes.emplace_back();
        movement.mover_lines.emplace_back();
    }
    const std::size_t number = movers_of(movement).require(value);
    movement.mover_lines[number] = value.location().line;
    nav::MoverClass& mover = movement.classes[number];
    if (const auto enters = table.find("enters")) {
        const NameList surfaces = surfaces_of(movement);
        for (const Value& cost : enters->members("a table of costs, like { water = 2 }")) {
            const std::size_t surface = surfaces.require(cost);
            mover.costs.at(surface) = cost.byte(0);
        }
    }
    if (const auto size = table.find("size")) {
        mover.size = static_cast<std::int32_t>(size->integer(1, nav::max_mover_size));
    }
    table.read("flies", mover.flies);
}

}  // namespace

Movement read_movement(const Table& scenario, const std::optional<GameNames>& game) {
    Movement movement;
    if (game) movement = movement_of(*game);
    if (const auto surfaces = scenario.find("surfaces")) {
        for (const Value& value : surfaces->members("written [surfaces.NAME]")) {
            read_surface(value, movement);
        }
    }
    if (const auto movers = scenario.find("movers")) {
        for (const Value& value : movers->members("written [movers.NAME]")) {
            read_mover_class(value, movement);
        }
    }
    return movement;
}

Result<Mover> find_mover(std::string_view name, const Movement& movement) {
    const Result<std::size_t> index = movers_of(movement).find(name);
    if (!index) return index.error();
    return static_cast<Mover>(*index);
}

}  // namespace throng::io
