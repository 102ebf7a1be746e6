#include "movement/route.hpp"

#include <algorithm>

namespace throng::colony {
namespace {

constexpr std::size_t bytes_of(Run first) {
    return first >> 4U == leap_run ? 7 : 1;
}

void encode(std::span<const Position> tiles, std::pmr::vector<Run>& runs) {
    Position last{};
    for (std::size_t i = 1; i < tiles.size(); ++i) {
        const Position step = tiles[i] - tiles[i - 1];
        if (std::exchange(last, step) == step && (runs.back() & 15U) != 15U) {
            ++runs.back();
            continue;
        }
        const auto index =
            static_cast<unsigned>(std::ranges::find(detail::steps, step) - detail::steps.begin());
        if (index < slope_run) {
            runs.push_back(static_cast<Run>(index << 4U));
            continue;
        }
        last = {};
        if (index < detail::steps.size()) {
            runs.push_back(static_cast<Run>(slope_run << 4U | (index - slope_run)));
            continue;
        }
        runs.push_back(leap_run << 4U);
        for (const std::int32_t part : {step.x, step.y, step.z}) {
            runs.insert(runs.end(), {static_cast<Run>(part), static_cast<Run>(part >> 8)});
        }
    }
}

/// Returns the step of the slope or the leap that `runs` starts with.
Position rare_step(std::span<const Run> runs) {
    if (runs[0] >> 4U == slope_run) return detail::steps[slope_run + (runs[0] & 15U)];
    const auto part = [&](std::size_t i) {
        return static_cast<std::int16_t>(runs[i + 1] << 8 | runs[i]);
    };
    return {part(1), part(3), part(5)};
}

void decode(std::span<const Run> runs, FunctionRef<void(Position)> visit) {
    for (; !runs.empty(); runs = runs.subspan(bytes_of(runs[0]))) {
        if (runs[0] >> 4U >= slope_run) {
            visit(rare_step(runs));
            continue;
        }
        for (unsigned i = 0; i <= (runs[0] & 15U); ++i) visit(detail::steps[runs[0] >> 4U]);
    }
}

}  // namespace

void Route::assign(std::span<const Position> tiles, std::pmr::vector<Run>& scratch,
                   Memory& memory) {
    clear(memory);
    scratch.clear();
    encode(tiles, scratch);
    const std::span<const Run> rest = std::span(scratch).subspan(load(scratch));
    if (rest.empty()) return;
    tail_ = new (memory.allocate(sizeof(Tail) + rest.size(), alignof(Tail)))
        Tail{.size = static_cast<std::uint32_t>(rest.size())};
    std::ranges::copy(rest, tail_->runs());
}

void Route::for_each_step(FunctionRef<void(Position)> visit) const {
    decode(std::span(runs_).first(size_).subspan(next_), visit);
    if (tail_ != nullptr) decode(std::span(tail_->runs(), tail_->size).subspan(tail_->next), visit);
}

std::int64_t Route::length() const {
    std::int64_t steps = 0;
    const auto count = [&](std::span<const Run> runs) {
        for (; !runs.empty(); runs = runs.subspan(bytes_of(runs[0])))
            steps += runs[0] >> 4U < slope_run ? (runs[0] & 15U) + 1 : 1;
    };
    count(std::span(runs_).first(size_).subspan(next_));
    if (tail_ != nullptr) count(std::span(tail_->runs(), tail_->size).subspan(tail_->next));
    return steps;
}

std::string Route::runs() const {
    std::string left(runs_.begin() + next_, runs_.begin() + size_);
    if (tail_ != nullptr) left.append(tail_->runs() + tail_->next, tail_->runs() + tail_->size);
    return left;
}

void Route::for_each_step_of(const std::string& runs, FunctionRef<void(Position)> visit) {
    decode({reinterpret_cast<const Run*>(runs.data()), runs.size()}, visit);
}

std::size_t Route::load(std::span<const Run> runs) {
    std::size_t bytes = 0;
    while (bytes < runs.size() && bytes + bytes_of(runs[bytes]) <= capacity)
        bytes += bytes_of(runs[bytes]);
    std::ranges::copy(runs.first(bytes), runs_.begin());
    next_ = 0;
    size_ = static_cast<std::uint8_t>(bytes);
    return bytes;
}

void Route::refill(Memory& memory) {
    tail_->next += static_cast<std::uint32_t>(
        load(std::span(tail_->runs(), tail_->size).subspan(tail_->next)));
    if (tail_->next == tail_->size) free_tail(memory);
}

void Route::free_tail(Memory& memory) {
    memory.deallocate(tail_, sizeof(Tail) + tail_->size, alignof(Tail));
    tail_ = nullptr;
}

Position Route::take_rare_step() {
    const std::span<const Run> rest = std::span(runs_).subspan(next_);
    next_ = static_cast<std::uint8_t>(next_ + bytes_of(rest[0]));
    return rare_step(rest);
}

}  // namespace throng::colony
