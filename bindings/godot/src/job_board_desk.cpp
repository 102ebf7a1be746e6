#include "job_board_desk.hpp"

namespace throng::godot {

std::uint16_t NameTable::operator[](const std::string& name) {
    if (name.empty()) refuse("a kind or a type needs a name");
    if (const auto known = numbers_.find(name); known != numbers_.end()) return known->second;
    if (all_.size() == most_) refuse("there are " + std::to_string(most_) + " such names already");
    all_.push_back(name);
    return numbers_[name] = static_cast<std::uint16_t>(all_.size() - 1);
}

Array NameTable::save() const {
    Array saved;
    for (const std::string& name : all_) saved.call("append", name);
    return saved;
}

void NameTable::load(const Variant& saved) {
    for (const std::string& name : texts_of(saved.to(GDEXTENSION_VARIANT_TYPE_ARRAY)))
        (*this)[name];
}

std::shared_ptr<BoardDesk> BoardDesk::make(Grid* grid) {
    auto desk = std::make_shared<BoardDesk>(grid);
    if (grid != nullptr) grid->listeners.push_back(desk);
    return desk;
}

BoardDesk::BoardDesk(Grid* grid)
    : grid_(grid),
      map_(grid != nullptr ? grid->map() : nullptr),
      tiling_(map_ ? map_->layout.tiling : Tiling{}),
      movers_(grid != nullptr ? grid->mover_names() : GridRules{}.mover_names),
      areas_(map_ ? OffsetGrid(map_->grid, map_->layout.origin) : OffsetGrid()) {}

jobs::BoardOptions BoardDesk::options() {
    return {executor_.get(), map_ ? &areas_ : nullptr, static_cast<std::uint8_t>(movers_.size())};
}

void BoardDesk::map_changed(const std::shared_ptr<Grid::Map>& changed, const MapChange& change) {
    if (changed != map_) {
        const auto has_same_stands = [](const nav::MoverClass& a, const nav::MoverClass& b) {
            return a.size == b.size;
        };
        has_lost_grid_ =
            !changed->layout.tiling.straightens_like(tiling_) ||
            changed->layout.is_hexagonal() != tiling_.is_hexagonal() ||
            changed->layout.is_3d != map_->layout.is_3d || grid_->rules().mover_names != movers_ ||
            !std::ranges::equal(changed->grid.movers(), map_->grid.movers(), has_same_stands);
        if (has_lost_grid_) return;
    }
    const std::shared_ptr<Grid::Map> old = std::exchange(map_, changed);
    areas_ = OffsetGrid(map_->grid, map_->layout.origin);
    board_.map_changed(change);
}

void BoardDesk::catch_up() {
    if (grid_ != nullptr) grid_->map();  // Which tells the board if it is new.
    if (has_lost_grid_)
        refuse("the grid's tile shape or movers have changed under the board, so make a new board");
}

Rect2i BoardDesk::axes() const {
    return {tiling_.straighten({1, 2}), tiling_.straighten({2, 1})};
}

Dictionary BoardDesk::save() const {
    Dictionary state;
    state.set("names", names_.save());
    state.set("owners", owners_.save());
    state.set("board", to_bytes(board_.save()));
    state.set("axes", axes());
    if (movers_.size() > 1) {
        const Array movers;
        for (const std::string& name : movers_) movers.call("append", name);
        state.set("movers", movers);
    }
    return state;
}

void BoardDesk::load(const Dictionary& state) {
    names_.load(state["names"]);
    owners_.load(state.call("get", "owners", Array()));
    const Bytes bytes(state["board"].to(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY));
    if (!state["axes"].is_null() && state["axes"].as<Rect2i>() != axes())
        refuse("the board was saved on a grid with another layout of tiles");
    const std::vector<std::string> movers =
        texts_of(state.call("get", "movers", Array()).to(GDEXTENSION_VARIANT_TYPE_ARRAY));
    if (movers.size() > movers_.size() ||
        !std::equal(movers.begin(), movers.end(), movers_.begin()))
        refuse("the board was saved on a grid with other movers");
    board_ = check(jobs::Board::load(view_of(bytes), options()));
}

Position BoardDesk::place_of(Vector2i cell, std::int64_t level) const {
    const auto [x, y] = tiling_.straighten(cell);
    return {x, y, narrow_level(level)};
}

jobs::JobType BoardDesk::type_of(const std::string& name) {
    return name == "haul" ? jobs::JobType::haul : jobs::JobType{names_[name]};
}

jobs::Owner BoardDesk::owner_of(const std::string& name) {
    return static_cast<jobs::Owner>(name.empty() ? 0 : owners_[name] + 1);
}

Mover BoardDesk::mover_of(const std::string& name) const {
    return static_cast<Mover>(name.empty() ? 0 : index_of_name(movers_, name, "mover"));
}

}  // namespace throng::godot
