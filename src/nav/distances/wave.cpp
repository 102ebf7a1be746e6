#include "distances/wave.hpp"

#include "distances/exits.hpp"

namespace throng::nav {
namespace {

constexpr Tick round_ticks = straight_ticks;

BlockMask read_block(const BitPlane& plane, Position corner, int map_height) {
    const std::uint8_t* bytes = plane.line(corner.y, corner.z) + corner.x / block_side;
    BlockMask mask = 0;
    for (int y = 0; y < std::min(block_side, map_height - corner.y); ++y) {
        mask |= BlockMask{bytes[y * plane.stride()]} << (y * block_side);
    }
    return mask;
}

/// A road counts as even ground, since a round takes two ticks at once.
Tick ticks_of(Cost step) {
    const Cost even = step % straight_unit == 0 ? straight_step : diagonal_step;
    return rescaled(std::max(step, even), straight_ticks, diagonal_ticks);
}

template <class Ring>
auto& slot_of(Ring& ring, Tick index) {
    return ring[static_cast<std::size_t>(index) % ring.size()];
}

}  // namespace

Wave::Wave(Memory* memory)
    : blocks_(memory), patches_(memory), current_(memory), listed_(memory), delayed_(memory) {}

void Wave::run(const Origin& origin, WaveGuide& guide) {
    origin_ = &origin;
    guide_ = &guide;
    now_ = 0;
    blocks_.clear();
    patches_.clear();
    listed_count_ = 0;
    if (waiting_ != 0) delayed_by_round_.fill(0);
    delayed_.clear();
    first_free_ = 0;
    waiting_ = 0;

    origin.starts.for_each(
        [&](Position start) { delay(block_at(block_corner_of(start)), bit_in_block(start), 0); });
    const bool has_diagonals = origin.has_diagonals();
    for (; now_ <= guide.last_tick() && listed_count_ + waiting_ != 0; now_ += round_ticks) {
        if (waiting_ != 0) release_delayed();
        current_.swap(listed_);
        const std::size_t count = std::exchange(listed_count_, 0);
        for (std::size_t i = 0; i < count; ++i) {
            has_diagonals ? advance<true>(*current_[i]) : advance<false>(*current_[i]);
        }
    }
}

template <bool HasDiagonals>
inline void Wave::advance(Block& block) {
    const Tick now = now_;
    if (now > block.last_tick) return;
    const BlockMask even = ~block.slow_to_enter;
    BlockMask first = ((slot_of(block.due, now) & even) | block.due_late[0]) & block.unseen;
    BlockMask second =
        ((slot_of(block.due, now + 1) & even) | block.due_late[1]) & block.unseen & ~first;
    block.unseen &= ~(first | second);

    if (((first | second) & block.notable) != 0) {
        notice(block, first, now);
        notice(block, second, now + 1);
        if (((first | second) & block.slow_to_leave) != 0) {
            leave_slow_tiles<HasDiagonals>(block, first, second);
            first &= ~block.slow_to_leave;
            second &= ~block.slow_to_leave;
        }
    }
    spread<HasDiagonals>(block, first, second, [&](Block& to, Steps early, Steps late) {
        const BlockMask soon = slot_of(to.due, now + 2) |= early.straight;
        const BlockMask later = slot_of(to.due, now + 3) |= early.diagonal | late.straight;
        const BlockMask last = slot_of(to.due, now + 4) |= late.diagonal;
        const BlockMask wanted = (soon | later | last) & to.unseen;
        if ((wanted & to.slow_to_enter) != 0) enter_slow_tiles(to, early, late);
        list(to, now + round_ticks, (wanted & ~to.slow_to_enter) != 0);
    });
}

template <bool HasDiagonals, class Deliver>
inline void Wave::spread(Block& block, BlockMask first, BlockMask second, Deliver deliver) {
    const std::array<BlockMask, 4> open = block.open_towards;
    const auto eastwards = [](BlockMask tiles) { return (tiles & ~east_column) << 1U; };
    const auto westwards = [](BlockMask tiles) { return (tiles & ~west_column) >> 1U; };
    // A diagonal step needs both tiles beside it open.
    const auto turning = [&](BlockMask tiles, Side a, Side b) {
        return HasDiagonals ? tiles & open[a] & open[b] : 0;
    };
    // The halves of the diagonal steps towards a side that run along that side.
    const auto up_or_down = [&](BlockMask tiles, Side side) {
        return turning(tiles, side, north) >> 8U | turning(tiles, side, south) << 8U;
    };
    const auto left_or_right = [&](BlockMask tiles, Side side) {
        return eastwards(turning(tiles, side, east)) | westwards(turning(tiles, side, west));
    };
    const auto send = [&](Block& to, auto steps_from) {
        deliver(to, steps_from(first), steps_from(second));
    };

    send(block, [&](BlockMask tiles) {
        return Steps{eastwards(tiles) | westwards(tiles) | tiles << 8U | tiles >> 8U,
                     eastwards(up_or_down(tiles, east)) | westwards(up_or_down(tiles, west))};
    });
    const BlockMask both = first | second;
    if ((both & open[east] & east_column) != 0) {
        send(neighbour(block, east), [&](BlockMask tiles) {
            return Steps{tiles >> 7U & west_column, up_or_down(tiles, east) >> 7U & west_column};
        });
    }
    if ((both & open[west] & west_column) != 0) {
        send(neighbour(block, west), [&](BlockMask tiles) {
            return Steps{tiles << 7U & east_column, up_or_down(tiles, west) << 7U & east_column};
        });
    }
    const auto cross_corner = [&](Side a, Side b, BlockMask from, BlockMask to) {
        if ((turning(both, a, b) & from) == 0) return;
        send(neighbour(neighbour(block, a), b),
             [&](BlockMask tiles) { return Steps{0, (tiles & from) != 0 ? to : 0}; });
    };
    if ((both & open[south] & south_row) != 0) {
        send(neighbour(block, south), [&](BlockMask tiles) {
            return Steps{tiles >> 56U, left_or_right(tiles, south) >> 56U};
        });
        cross_corner(south, east, south_row & east_column, north_row & west_column);
        cross_corner(south, west, south_row & west_column, north_row & east_column);
    }
    if ((both & open[north] & north_row) != 0) {
        send(neighbour(block, north), [&](BlockMask tiles) {
            return Steps{tiles << 56U, left_or_right(tiles, north) << 56U};
        });
        cross_corner(north, east, north_row & east_column, south_row & west_column);
        cross_corner(north, west, north_row & west_column, south_row & east_column);
    }
}

template <bool HasDiagonals>
THRONG_NOINLINE void Wave::leave_slow_tiles(Block& block, BlockMask first, BlockMask second) {
    for (std::size_t i = 0; i < block.patch_count; ++i) {
        const Patch patch = patches_of(block)[i];  // A copy, since new blocks add patches.
        if (((first | second) & patch.tiles) == 0) continue;
        spread<HasDiagonals>(
            block, first & patch.tiles, second & patch.tiles,
            [&](Block& to, Steps early, Steps late) { delay(to, early, late, patch); });
    }
}

THRONG_NOINLINE void Wave::enter_slow_tiles(Block& block, Steps first, Steps second) {
    for (const Patch& patch : patches_of(block)) {
        const BlockMask tiles = patch.tiles;
        delay(block, {first.straight & tiles, first.diagonal & tiles},
              {second.straight & tiles, second.diagonal & tiles}, patch);
    }
}

THRONG_NOINLINE void Wave::notice(Block& block, BlockMask tiles, Tick tick) {
    if ((tiles & block.watched) != 0) {
        block.watched = guide_->arrive(block.corner, tiles & block.watched, tick);
        block.notable = block.watched | block.exits | block.slow_to_leave;
    }
    for_each_tile(block.corner, tiles & block.exits, [&](Position p) { take_exit(p, tick); });
}

void Wave::take_exit(Position from, Tick tick) {
    const Terrain& terrain = origin_->terrain();
    const std::span<const LinkEnd> links = terrain.links().at(from);
    const auto take = [&](Position to, Cost step) {
        delay(block_at(block_corner_of(to)), bit_in_block(to), tick + ticks_of(step));
    };
    if (terrain.size().levels > 1) {
        terrain.for_each_step(from, origin_->inwards, [&](Position to, Cost step) {
            if (to.z != from.z && (links.empty() || origin_->may_enter(to))) take(to, step);
        });
    }
    for (const LinkEnd& end : links) {
        if (end.there.z == from.z && (origin_->inwards ? end.arrives : end.leaves) &&
            origin_->may_enter(end.there)) {
            take(end.there, end.cost * straight_step);
        }
    }
}

inline void Wave::delay(Block& block, Steps first, Steps second, const Patch& patch) {
    delay(block, first.straight, now_ + patch.straight);
    delay(block, first.diagonal, now_ + patch.diagonal);
    delay(block, second.straight, now_ + 1 + patch.straight);
    delay(block, second.diagonal, now_ + 1 + patch.diagonal);
}

inline void Wave::delay(Block& block, BlockMask tiles, Tick tick) {
    if ((tiles & block.unseen) == 0) return;
    if (first_free_ == 0) {
        delayed_.emplace_back();
        first_free_ = static_cast<std::uint32_t>(delayed_.size());
    }
    std::uint32_t& head = slot_of(delayed_by_round_, tick / round_ticks);
    Delayed& added = delayed_[first_free_ - 1];
    const std::uint32_t next_free = added.next;
    added = {&block, tiles, head, static_cast<std::uint32_t>(tick % round_ticks)};
    head = std::exchange(first_free_, next_free);
    ++waiting_;
}

void Wave::release_delayed() {
    for (std::uint32_t& head = slot_of(delayed_by_round_, now_ / round_ticks); head != 0;) {
        Delayed& arrival = delayed_[head - 1];
        arrival.block->due_late[arrival.parity] |= arrival.tiles;
        list(*arrival.block, now_, (arrival.tiles & arrival.block->unseen) != 0);
        const std::uint32_t next = std::exchange(arrival.next, first_free_);
        first_free_ = std::exchange(head, next);
        --waiting_;
    }
}

/// Has no branch, since whether a block is needed cannot be predicted.
inline void Wave::list(Block& block, Tick round, bool is_needed) {
    const Tick before = block.listed_for;
    const Tick after = std::max(before, is_needed ? round : Tick{-1});
    block.listed_for = after;
    listed_[listed_count_] = &block;
    listed_count_ += std::size_t{after != before};
}

inline Wave::Block& Wave::neighbour(Block& block, Side side) {
    if (block.neighbours[side] == nullptr) {
        const Position step = detail::sides[side];
        Block& next = block_at(block.corner + Position{step.x * block_side, step.y * block_side});
        block.neighbours[side] = &next;
        next.neighbours[(side + 2U) % 4] = &block;
    }
    return *block.neighbours[side];
}

THRONG_NOINLINE Wave::Block& Wave::block_at(Position corner) {
    const auto [block, is_new] = blocks_.find_or_add(corner);
    if (!is_new) return block;
    if (listed_.size() <= blocks_.size()) {
        listed_.resize(2 * blocks_.size());
        current_.resize(listed_.size());
    }
    const WaveGuide::BlockPlan plan = guide_->plan(corner, now_);
    block = {.last_tick = plan.last_tick, .corner = corner, .watched = plan.watched};
    if (plan.last_tick >= now_) read_terrain(block);
    return block;
}

void Wave::read_terrain(Block& block) {
    const Terrain& terrain = origin_->terrain();
    const Position corner = block.corner;
    const int height = terrain.size().height;
    const BitPlane& plane = terrain.open().rows;
    const std::uint8_t* top = plane.line(corner.y, corner.z);
    const int rows = std::min(block_side, height - corner.y);
    BlockMask open = 0;
    BlockMask to_west = 0;
    BlockMask to_east = 0;
    for (int y = 0; y < rows; ++y) {
        const std::uint64_t row = BitPlane::ahead(top + y * plane.stride(), corner.x - 1);
        to_west |= (row & north_row) << (y * block_side);
        open |= (row >> 1U & north_row) << (y * block_side);
        to_east |= (row >> 2U & north_row) << (y * block_side);
    }
    const BlockMask above = top[corner.x / block_side - plane.stride()];
    const BlockMask below = top[corner.x / block_side + rows * plane.stride()];
    block.unseen = open;
    block.open_towards = {to_east, open >> 8U | below << 56U, to_west, open << 8U | above};

    if (terrain.uneven().count != 0) read_slow_tiles(block);
    if (terrain.size().levels > 1 || !terrain.links().empty()) {
        // Tiles near slow ones are rough too, but most chunks that have those have no exit.
        const BlockMask rough = read_block(terrain.rough().rows, corner, height);
        if (rough != 0 && may_hold_exit(origin_->layer, {corner, corner})) block.exits = rough;
    }
    block.notable = block.watched | block.exits | block.slow_to_leave;
}

void Wave::read_slow_tiles(Block& block) {
    const Terrain& terrain = origin_->terrain();
    const BlockMask slow = read_block(terrain.uneven().rows, block.corner, terrain.size().height);
    (origin_->inwards ? block.slow_to_leave : block.slow_to_enter) = slow;
    block.first_patch = static_cast<std::uint32_t>(patches_.size());
    Patch run{};  // Most tiles cost what the one before does.
    const auto add_run = [&] {
        const auto patch =
            std::ranges::find(patches_.begin() + static_cast<std::ptrdiff_t>(block.first_patch),
                              patches_.end(), run.percent, &Patch::percent);
        if (patch != patches_.end()) {
            patch->tiles |= run.tiles;
        } else if (run.tiles != 0) {
            patches_.push_back(run);
        }
    };
    for_each_tile(block.corner, slow, [&](Position p) {
        const int percent = terrain.uneven_percent(p);
        if (percent != run.percent) {
            add_run();
            run = {0, percent, static_cast<std::int16_t>(ticks_of(cost_of(percent, false))),
                   static_cast<std::int16_t>(ticks_of(cost_of(percent, true)))};
        }
        run.tiles |= bit_in_block(p);
    });
    add_run();
    block.patch_count = static_cast<std::uint32_t>(patches_.size()) - block.first_patch;
}

}  // namespace throng::nav
