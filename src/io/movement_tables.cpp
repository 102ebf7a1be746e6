#include "movement_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "throng/core/suggestion.hpp"

namespace throng::io {
namespace {

Result<std::size_t> index_of_name(const std::vector<std::string_view>& names, std::string_view name,
                                  std::string_view what) {
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    std::string hint = suggestion(name, names);
    if (hint.empty()) hint = fmt::format("; declare it as [{}s.{}]", what, name);
    return Error{ErrorCode::not_found,
                 fmt::format("there is no {} named '{}'{}", what, name, hint)};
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
    if (value.key() == movement.surfaces.front().name) {
        value.location().fail("'ground' is built in; give this surface another name");
    }
    require_room(value, movement.surfaces.size(), nav::max_surfaces, "surfaces");
    const auto cost = table.find("cost");
    nav::Tile tile = cost ? cost->ground() : nav::ground;
    tile.surface = static_cast<std::uint8_t>(movement.surfaces.size());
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
    movement.surfaces.push_back({value.key(), text.front()});
}

void read_mover_class(const Value& value, Movement& movement) {
    constexpr std::array<std::string_view, 3> keys{"enters", "size", "flies"};
    const Table table(value, fmt::format("[movers.{}]", value.key()), keys);
    const bool is_default = value.key() == movement.movers.front();
    if (!is_default) {
        require_room(value, movement.movers.size(), nav::max_movers, "movers");
        movement.movers.push_back(value.key());
        movement.mover_lines.push_back(value.location().line);
    }
    nav::MoverClass& mover =
        is_default ? movement.classes.front() : movement.classes.emplace_back();
    if (is_default) movement.mover_lines.front() = value.location().line;
    if (const auto enters = table.find("enters")) {
        std::vector<std::string_view> surfaces(movement.surfaces.size());
        std::ranges::transform(movement.surfaces, surfaces.begin(), &Surface::name);
        for (const Value& cost : enters->members("a table of costs, like { water = 2 }")) {
            const Result<std::size_t> surface = index_of_name(surfaces, cost.key(), "surface");
            if (!surface) cost.location().fail(surface.error().message, surface.error().code);
            mover.costs.at(*surface) = cost.byte(0);
        }
    }
    if (const auto size = table.find("size")) {
        mover.size = static_cast<std::int32_t>(size->integer(1, nav::max_mover_size));
    }
    table.read("flies", mover.flies);
}

}  // namespace

Movement read_movement(const Table& scenario) {
    Movement movement;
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
    const Result<std::size_t> index =
        index_of_name({movement.movers.begin(), movement.movers.end()}, name, "mover");
    if (!index) return index.error();
    return static_cast<Mover>(*index);
}

}  // namespace throng::io
