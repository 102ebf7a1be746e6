// A path as runs of equal steps, one byte a run. Most fit inside the walker that follows them.
#pragma once

#include <array>
#include <span>
#include <vector>

#include <string>
#include "data/names.hpp"
#include "throng/core/detail/offsets.hpp"
#include "throng/core/function_ref.hpp"

namespace throng::colony {

/// The high four bits index `detail::steps`, and the low four count the repeats. Two higher values
/// stand for the rare steps.
using Run = std::uint8_t;
inline constexpr unsigned slope_run = 10;  ///< The low bits add to the index instead.
inline constexpr unsigned leap_run = 11;   ///< Six bytes follow: x, y and z, low byte first.

/// It does not keep its memory resource, so its owner must call `clear`.
class Route {
public:
    /// Replaces it with a path of any number of tiles. `scratch` is overwritten.
    void assign(std::span<const Position> tiles, std::pmr::vector<Run>& scratch, Memory& memory);
    void clear(Memory& memory) {
        next_ = size_ = 0;
        if (tail_ != nullptr) free_tail(memory);
    }

    [[nodiscard]] bool at_end() const { return next_ == size_ && tail_ == nullptr; }
    /// Returns the offset to the next tile. It is not at its end.
    Position take_step(Memory& memory) {
        if (next_ == size_) refill(memory);
        Run& run = runs_[next_];
        if (run >> 4U >= slope_run) [[unlikely]] {
            return take_rare_step();
        }
        const Position step = detail::steps[run >> 4U];
        if ((run & 15U) == 0) {
            ++next_;
        } else {
            --run;
        }
        return step;
    }
    /// Returns how many steps are left.
    [[nodiscard]] std::int64_t length() const;
    /// Returns the runs that are left, for `for_each_step_of`. Most fit in the string itself.
    [[nodiscard]] std::string runs() const;
    static void for_each_step_of(const std::string& runs, FunctionRef<void(Position)> visit);

    /// Visits the offsets of the steps that are left.
    void for_each_step(FunctionRef<void(Position)> visit) const;

private:
    static constexpr std::size_t capacity = 14;

    /// The runs that do not fit. They follow it in memory.
    struct Tail {
        std::uint32_t size = 0;
        std::uint32_t next = 0;

        Run* runs() { return reinterpret_cast<Run*>(this + 1); }
    };

    /// Takes as many whole runs as fit, and returns how many bytes that is.
    std::size_t load(std::span<const Run> runs);
    void refill(Memory& memory);
    void free_tail(Memory& memory);
    Position take_rare_step();

    std::array<Run, capacity> runs_{};
    std::uint8_t next_ = 0;
    std::uint8_t size_ = 0;
    Tail* tail_ = nullptr;
};

}  // namespace throng::colony
