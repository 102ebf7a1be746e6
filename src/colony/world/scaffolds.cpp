#include "world/scaffolds.hpp"

namespace throng::colony {

void Tries::add(Tick now, std::uint64_t changes_now) {
    constexpr Tick first_wait = 600;
    if (count < most) ++count;
    changes = changes_now;
    not_before = count < free ? now : now + (first_wait << (count - free));
}

const Scaffold* ScaffoldStore::find(Position at) const {
    const std::uint64_t* id = all_.empty() ? nullptr : tiles_.find(map_.index_of(at));
    return id != nullptr ? &*std::ranges::lower_bound(all_, *id, {}, &Scaffold::id) : nullptr;
}

Scaffold& ScaffoldStore::add(const PlainScaffold& plain, std::string_view packed) {
    Scaffold& scaffold = all_.emplace_back(all_.get_allocator().resource());
    static_cast<PlainScaffold&>(scaffold) = plain;
    scaffold.packed = packed;
    return scaffold;
}

void ScaffoldStore::remove_finished() {
    std::erase_if(all_, [](const Scaffold& each) { return each.is_finished(); });
}

void ScaffoldStore::add_piece(Scaffold& scaffold, const ScaffoldPiece& piece) {
    const Box tile{piece.at, piece.at};
    scaffold.bounds = scaffold.pieces.empty() ? tile : united(scaffold.bounds, tile);
    scaffold.pieces.push_back(piece);
    tiles_.find_or_add(map_.index_of(piece.at), scaffold.id);
}

void ScaffoldStore::drop_planned_pieces(Scaffold& scaffold) {
    while (scaffold.is_rising()) remove_piece(scaffold, scaffold.pieces.size() - 1);
}

void ScaffoldStore::tile_set(Position at, bool by_job, Tick now) {
    Scaffold* scaffold = find(at);
    if (scaffold == nullptr) return;
    scaffold->due = now;
    const auto index = static_cast<std::size_t>(
        std::ranges::find(scaffold->pieces, at, &ScaffoldPiece::at) - scaffold->pieces.begin());
    // No job but the scaffold's own may change one of its tiles.
    if (by_job && index == scaffold->standing) {
        ++scaffold->standing;
        scaffold->used_at = now;
        return;
    }
    drop_planned_pieces(*scaffold);
    if (index >= scaffold->standing) return;
    if (!by_job) {
        scaffold->repairs = {};
        scaffold->damage = united(scaffold->bounds, scaffold->damage.value_or(scaffold->bounds));
    }
    remove_piece(*scaffold, index);
    --scaffold->standing;
}

std::uint64_t ScaffoldStore::hash() const {
    detail::Hasher hasher;
    for (const Scaffold& x : all_) {
        hasher.add(x.id, std::string_view(x.packed), x.mover, x.home.at, x.home.tiles,
                   x.last_older_stack, x.standing, x.serves.value, x.job.value, x.due, x.used_at,
                   x.repairs.count, x.repairs.changes, x.repairs.not_before, x.standing_at_repair);
        if (x.damage) hasher.add(x.damage->min, x.damage->max);
        for (const WorkerId worker : x.stranded) hasher.add(worker.value);
        for (const auto& [at, was] : x.pieces) hasher.add(at, was.percent(), was.surface);
    }
    return hasher.add(issued).value();
}

void ScaffoldStore::remove_piece(Scaffold& scaffold, std::size_t index) {
    std::pmr::vector<ScaffoldPiece>& pieces = scaffold.pieces;
    tiles_.erase(map_.index_of(pieces[index].at));
    pieces.erase(pieces.begin() + static_cast<std::ptrdiff_t>(index));
    if (!pieces.empty()) scaffold.bounds = {pieces.front().at, pieces.front().at};
    for (const ScaffoldPiece& piece : pieces)
        scaffold.bounds = united(scaffold.bounds, {piece.at, piece.at});
}

}  // namespace throng::colony
