#include "commands/scatter.hpp"
#include "throng/core/detail/pipeline.hpp"

namespace throng::colony {
namespace {

// What is known of a guess.
constexpr std::uint8_t suits = 1;
/// Rarely, it takes more random numbers than usual, and so those after it are no good.
constexpr std::uint8_t redraws = 2;

void fill(CommandRun& run, const ScatterRequest& request, FunctionRef<bool(Position)> place) {
    bool any = false;
    Placement part = request.where;
    for (const Rectangle area : part.area ? std::span(&*request.where.area, 1) : request.areas) {
        part.area = area;
        const Box tiles = box_of(run.state.grid, part);
        const Position extent = tiles.max - tiles.min + Position{1, 1, 1};
        const nav::Size box{extent.x, extent.y, extent.z};
        for (std::uint32_t i = 0; i < box.tiles(); ++i) {
            const Position p = tiles.min + box.position_of(i);
            if (!is_reachable(run.state.grid, p)) continue;
            if (!place(p)) return;
            any = true;
        }
    }
    if (!any) run.warn("its area has no open tile, so it is skipped");
}

}  // namespace

Scatter::Scatter(CommandRun& run, const ScatterRequest& request)
    : run_(run),
      tiles_(run.state.grid, run.state.ground, request, run.command.last_scattered),
      count_(request.where.count.value_or(1)),
      left_(count_),

      misses_left_(32 + tiles_.tiles() / 32) {
    run.scratch.drawn.clear();
}

std::optional<Position> Scatter::next() {
    if (left_ == 0) return std::nullopt;
    if (const std::optional<Position> at = pick()) {
        --left_;
        run_.command.last_scattered = at;
        return at;
    }
    run_.warn((tiles_.is_on_walls() ? "walls beside open tiles" : "suitable tiles") +
              std::string(" ran out; skipped ") + std::to_string(left_) + " of " +
              std::to_string(count_));
    return std::nullopt;
}

std::optional<Position> Scatter::pick() {
    Random& random = run_.state.random;
    std::pmr::vector<Position>& drawn = run_.scratch.drawn;
    for (; misses_left_ > 0; --misses_left_) {
        if (next_drawn_ == drawn.size()) guess_more();
        const std::uint8_t verdict = run_.scratch.verdicts[next_drawn_];
        const Position at = drawn[next_drawn_++];
        ++guesses_;
        if ((verdict & redraws) == 0) {
            random = random.after(tiles_.numbers_per_guess());
        } else {
            static_cast<void>(tiles_.guess(random));
            drawn.resize(next_drawn_);
        }
        if ((verdict & suits) == 0 || !tiles_.still_has(at)) continue;
        ++hits_;
        return at;
    }
    return pick_from_list();
}

void Scatter::guess_more() {
    constexpr std::int64_t most_at_once = 1 << 16;
    constexpr std::size_t guesses_per_batch = 256;
    // The share that suits is known better with each round.
    const std::int64_t wanted = std::clamp<std::int64_t>(left_, 1, most_at_once);
    const std::int64_t count = tiles_.grows_with_use()
                                   ? 1
                                   : std::min({wanted * (guesses_ + 1) / (hits_ + 1) + 4,
                                               wanted + misses_left_, most_at_once});
    std::pmr::vector<std::uint8_t>& verdicts = run_.scratch.verdicts;
    std::pmr::vector<Position>& drawn = run_.scratch.drawn;
    verdicts.resize(static_cast<std::size_t>(count));
    drawn.resize(verdicts.size());
    next_drawn_ = 0;
    const Random start = run_.state.random;
    const auto draw = [&](std::size_t i) {
        Random random = start.after(i * tiles_.numbers_per_guess());
        tiles_.prefetch(drawn[i] = tiles_.guess(random));
        verdicts[i] = random.state() != start.after((i + 1) * tiles_.numbers_per_guess()).state()
                          ? redraws
                          : 0;
    };
    const auto try_some = [&](Batch batch) {
        detail::pipeline(
            batch.end - batch.begin, [&](std::size_t i) { draw(batch.begin + i); },
            [&](std::size_t i) {
                if (tiles_.has(drawn[batch.begin + i])) verdicts[batch.begin + i] |= suits;
            });
    };
    parallel_for(run_.state.executor, drawn.size(), guesses_per_batch, try_some, "scatter");
}

std::optional<Position> Scatter::pick_from_list() {
    std::pmr::vector<Position>& tiles = run_.scratch.tiles;
    if (!std::exchange(is_listed_, true)) tiles_.list(run_.state.executor, tiles);
    while (!tiles.empty()) {
        Position& drawn = tiles[run_.state.random.below(static_cast<std::uint32_t>(tiles.size()))];
        if (tiles_.has(drawn)) return drawn;
        drawn = tiles.back();
        tiles.pop_back();
    }
    return std::nullopt;
}

void for_each_copy(CommandRun& run, const ScatterRequest& request,
                   FunctionRef<bool(Position)> place) {
    const auto place_one = [&](Position at) {
        const bool goes_on = place(at);
        run.rules.assignments.handle_changes(run.cause);
        return goes_on;
    };
    const Placement& where = request.where;
    if (where.at) {
        for (std::int64_t left = where.count.value_or(1); left > 0 && place_one(*where.at);) --left;
    } else if (fills_area(request)) {
        fill(run, request, place_one);
    } else {
        Scatter scatter(run, request);
        for (auto at = scatter.next(); at && place_one(*at);) at = scatter.next();
    }
}

void for_each_batch(CommandRun& run, const ScatterRequest& request,
                    FunctionRef<bool(std::span<const Position>)> place) {
    constexpr std::size_t most_at_once = 1 << 16;
    const Placement& where = request.where;
    std::optional<Scatter> scatter;
    if (!where.at) scatter.emplace(run, request);
    std::int64_t left = where.count.value_or(1);
    std::pmr::vector<Position>& batch = run.scratch.batch;
    for (bool goes_on = true; goes_on && left > 0;) {
        for (batch.clear(); left > 0 && batch.size() < most_at_once; --left) {
            const std::optional<Position> at = scatter ? scatter->next() : where.at;
            if (!at) left = 0;
            if (at) batch.push_back(*at);
        }
        goes_on = !batch.empty() && place(batch);
        run.rules.assignments.handle_changes(run.cause);
    }
}

}  // namespace throng::colony
