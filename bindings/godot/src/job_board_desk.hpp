// What a ThrongJobBoard holds: a jobs::Board, the map that it asks, and the names of its numbers.
#pragma once

#include "grid.hpp"
#include "offset_grid.hpp"
#include "throng/jobs/board.hpp"

namespace throng::godot {

/// Numbers names as they come.
class NameTable {
public:
    explicit NameTable(std::size_t most) : most_(most) {}

    std::uint16_t operator[](const std::string& name);
    [[nodiscard]] std::string name_of(std::size_t number) const {
        return number < all_.size() ? all_[number] : "";
    }
    [[nodiscard]] Array save() const;
    void load(const Variant& saved);

private:
    std::size_t most_;
    std::vector<std::string> all_;
    std::map<std::string, std::uint16_t> numbers_;
};

class BoardDesk final : public GridListener, public jobs::Vocabulary {
public:
    /// Takes null for a board without a grid. The grid must outlive the result.
    static std::shared_ptr<BoardDesk> make(Grid* grid);
    explicit BoardDesk(Grid* grid);

    /// Brings the board up to date with its grid. Refuses a grid on which the board's positions or
    /// movers would mean something else.
    void catch_up();
    [[nodiscard]] Dictionary save() const;
    void load(const Dictionary& state);

    [[nodiscard]] Position place_of(Vector2i cell, std::int64_t level) const;
    [[nodiscard]] Vector2i cell_of(Position at) const { return tiling_.cell_of({at.x, at.y}); }
    jobs::Kind kind_of(const std::string& name) { return jobs::Kind{names_[name]}; }
    jobs::JobType type_of(const std::string& name);
    /// An empty name is nobody.
    jobs::Owner owner_of(const std::string& name);
    [[nodiscard]] Mover mover_of(const std::string& name) const;
    [[nodiscard]] std::string name_of(jobs::Kind kind) const {
        return names_.name_of(static_cast<std::size_t>(kind));
    }
    jobs::Board& board() { return board_; }

    void map_changed(const std::shared_ptr<Grid::Map>& changed, const MapChange& change) override;
    [[nodiscard]] std::string kind(jobs::Kind id) const override { return "'" + name_of(id) + "'"; }

private:
    jobs::BoardOptions options();
    /// Returns where two cells lie, which tells one way of straightening them from another.
    [[nodiscard]] Rect2i axes() const;

    Grid* grid_;
    std::shared_ptr<Grid::Map> map_;
    Tiling tiling_;
    std::vector<std::string> movers_;
    OffsetGrid areas_;
    bool has_lost_grid_ = false;
    std::shared_ptr<Executor> executor_ = shared_executor();
    NameTable names_{UINT16_MAX};  ///< Of kinds and types.
    NameTable owners_{UINT8_MAX};
    jobs::Board board_{options()};
};

}  // namespace throng::godot
