// The workers, and which of them want work.
#pragma once

#include "index.hpp"
#include "precedence.hpp"
#include "throng/core/detail/findings.hpp"

namespace throng::jobs {

enum class Duty : std::uint8_t {
    off,
    seeking,  ///< Will search in the next step.
    asleep,   ///< Found nothing, and is listed for work to find it.
    busy,
};

struct alignas(detail::cache_line) WorkerRecord {
    WorkerId id{};
    Position at{};
    Slot profile = no_slot;  ///< Its list of job types. `no_slot` once it is removed.
    Units carry = 0;
    Listings queues{};
    Mover mover{};
    Duty duty = Duty::off;
    bool enlisted = false;  ///< In `Crew::seekers_`, perhaps no longer seeking.

    // Its assignment, which Tickets keeps.
    std::uint32_t generation = 0;
    Slot job = no_slot;  ///< `no_slot` in a haul.
    Slot first_claim = no_slot;
    Units load = 0;
};
static_assert(sizeof(WorkerRecord) == detail::cache_line);

class Crew {
public:
    Crew(Index& index, Places& places, Memory* memory);

    [[nodiscard]] Slot find(WorkerId id) const { return slots_.value_or(id, no_slot); }
    void prefetch(Slot slot) const { workers_.prefetch(slot); }
    void prefetch(WorkerId id) const { slots_.prefetch(id); }
    [[nodiscard]] Slot extent() const { return workers_.extent(); }
    WorkerRecord& operator[](Slot slot) { return workers_[slot]; }
    const WorkerRecord& operator[](Slot slot) const { return workers_[slot]; }
    [[nodiscard]] std::span<const JobType> does(const WorkerRecord& worker) const {
        return profiles_[worker.profile];
    }
    [[nodiscard]] bool differs(const WorkerRecord& record, const Worker& worker) const {
        return record.carry != worker.carry || record.mover != worker.mover ||
               !std::ranges::equal(does(record), worker.does);
    }

    /// Current from `take_seekers` until a worker is next updated or removed.
    [[nodiscard]] const Precedence& precedence() const { return precedence_; }

    Slot add(WorkerId id);
    void update(Slot slot, const Worker& worker);
    /// It is off duty.
    void remove(Slot slot);

    /// Has it search in the next step. It is not busy.
    void seek(Slot slot, Position at);
    /// Those that `seek` has named since the last call, and that still seek.
    void take_seekers(std::pmr::vector<Slot>& seekers);
    void sleep(Slot slot);
    /// Any change of duty but to `asleep`.
    void set_duty(Slot slot, Duty duty);
    /// After the map changed near a sleeper.
    void relist(Slot slot);

    struct Census {
        std::size_t listings = 0;
        std::size_t asleep = 0;
    };
    Census audit(detail::Findings& findings) const;

private:
    [[nodiscard]] Record record_of(Slot slot) const;
    [[nodiscard]] bool is_listed_right(const WorkerRecord& sleeper) const;

    Index& index_;
    Places& places_;
    Pool<WorkerRecord> workers_;
    detail::FlatMap<WorkerId, Slot> slots_;
    detail::Interner<JobType> profiles_;
    Precedence precedence_;
    std::pmr::vector<Slot> seekers_;
};

}  // namespace throng::jobs
