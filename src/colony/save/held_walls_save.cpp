// The walls that cannot be built yet, in a save.
#include "throng/core/detail/archive.hpp"
#include "world/held_walls.hpp"

namespace throng::colony {

using detail::Reader;
using detail::Writer;

void HeldWalls::save(Writer& out) const {
    out(tiles_lost_, holds_.size());
    for (const auto& [job, hold] : holds_.sorted()) {
        std::vector<Slot> chunks;
        for (Slot watch = hold.first_watch; watch != no_slot; watch = watches_[watch].next) {
            const Slot* head = watches_[watch].head;
            if (head != nullptr)
                chunks.push_back(static_cast<Slot>(head - watchers_of_chunk_.all().data()));
        }
        std::ranges::sort(chunks);
        out(job, hold.trapped, hold.deadline, hold.due, chunks);
    }
}

void HeldWalls::load(Reader& in, FunctionRef<bool(Slot)> is_job) {
    in(tiles_lost_);
    for (std::size_t left = in.count(); in.more(left);) {
        const auto job = in.get<Slot>();
        Hold hold;
        in(hold.trapped, hold.deadline, hold.due);
        if (!in.expect(is_job(job) && holds_.find(job) == nullptr)) return;
        holds_.find_or_add(job, hold);
        set_deadline(hold.trapped != no_slot ? by_tiles_lost_ : by_tick_, job);
        if (hold.due) alerted_.push_back(job);
        if (hold.trapped != no_slot)
            watch(job, watchers_of_job_.find_or_add(hold.trapped, no_slot), false);
        const std::span<Slot> heads = watchers_of_chunk_.all();
        for (std::size_t chunks = in.count(); in.more(chunks);)
            watch(job, heads[in.below(heads.size())], true);
    }
}

}  // namespace throng::colony
