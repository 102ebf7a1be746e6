// What the game has said about work: how fast each worker is, and what the next finish of a job
// gives.
#pragma once

#include <map>

#include "data/variants.hpp"
#include "throng/core/detail/flat_map.hpp"

namespace throng::colony {

/// What makes one worker fast or slow at one job type.
struct Aptitude {
    std::uint16_t percent = 100;
    std::uint8_t skill = 0;  ///< Kept only if skills give a bonus.

    friend bool operator==(const Aptitude&, const Aptitude&) = default;
};

/// Holds only the aptitudes that are not the usual one.
class Aptitudes {
public:
    explicit Aptitudes(Memory* memory) : all(memory) {}

    [[nodiscard]] Aptitude of(Slot worker, jobs::JobType type) const {
        return all.size() != 0 ? all.value_or(key_of(worker, type), {}) : Aptitude{};
    }
    void set(Slot worker, jobs::JobType type, Aptitude aptitude) {
        if (aptitude == Aptitude{}) return all.erase(key_of(worker, type));
        all.find_or_add(key_of(worker, type), {}) = aptitude;
    }
    /// `types` is how many job types there are.
    void forget(Slot worker, Slot types) {
        for (Slot type = 0; type < types && all.size() != 0; ++type)
            all.erase(key_of(worker, static_cast<jobs::JobType>(type)));
    }

    static std::uint64_t key_of(Slot worker, jobs::JobType type) {
        return std::uint64_t{worker} << 16U | static_cast<std::uint64_t>(type);
    }
    static std::uint64_t worker_of(std::uint64_t key) { return key >> 16U; }

    detail::FlatMap<std::uint64_t, Aptitude> all;
};

/// A `Decide`, with its names resolved.
struct Decision {
    explicit Decision(Memory* memory) : makes(memory) {}

    JobResult result = JobResult::done;
    std::pmr::vector<jobs::Amount> makes;
    bool has_makes = false;  ///< Otherwise it makes what the job does, if it is done.
    std::optional<std::uint8_t> quality{};
    std::optional<std::uint16_t> material{};
};

/// By the slot of the job.
using Decisions = std::pmr::map<Slot, Decision>;

}  // namespace throng::colony
