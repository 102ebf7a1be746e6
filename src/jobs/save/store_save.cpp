// The facts and claims of a board as bytes. Things go by the game's ids, in the order of those, and
// workers by the slots that their tickets name.
#include "save/record_fields.hpp"
#include "store/board_data.hpp"
#include "throng/core/detail/save_writer.hpp"

namespace throng::jobs {

using detail::Frozen;
using detail::SaveWriter;
using detail::Writer;

namespace {

/// Returns the slots of the records that are in use, in the order of their ids.
template <class T, class IsInUse>
std::vector<Slot> slots_by_id(const Frozen<T>& records, IsInUse is_in_use) {
    std::vector<std::pair<decltype(T::id), Slot>> all;
    for (Slot slot = 0; slot < records.extent(); ++slot) {
        if (const T record = records[slot]; is_in_use(record)) all.emplace_back(record.id, slot);
    }
    std::ranges::sort(all);
    std::vector<Slot> slots(all.size());
    std::ranges::transform(all, slots.begin(), [](const auto& entry) { return entry.second; });
    return slots;
}

std::vector<std::string> encode_recipes(const Recipes& recipes) {
    std::vector<std::string> encoded;
    Writer out(std::pmr::new_delete_resource());
    for (Slot slot = 0; slot < recipes.size(); ++slot) {
        const Recipe& recipe = recipes[slot];
        out.clear();
        out(recipe.needs.size());
        for (const Demand& need : recipe.needs) {
            out(recipes.kinds(need.kinds), need.quantity, need.mix, need.tool, need.oldest_first,
                need.from_map);
            save_filter(out, recipes.table().filters[need.filter]);
        }
        out(recipe.makes, recipe.keep, recipe.staffing.skill, recipe.staffing.least,
            recipe.staffing.most, recipe.moves, recipe.staffing.owner);
        encoded.emplace_back(out.bytes());
    }
    return encoded;
}

std::vector<std::string> encode_filters(const Filters& filters) {
    std::vector<std::string> encoded;
    Writer out(std::pmr::new_delete_resource());
    for (std::size_t id = 0; id < filters.size(); ++id) {
        out.clear();
        save_filter(out, filters[static_cast<FilterId>(id)]);
        encoded.emplace_back(out.bytes());
    }
    return encoded;
}

/// What a save reads of the inventory.
struct InventoryImage {
    void operator()(Writer& out) const {
        // Each claim's place among those on its target, from the earliest.
        std::vector<Slot> places(claims.extent());
        const auto number_claims = [&](Slot latest) {
            Slot count = 0;
            for (Slot claim = latest; claim != no_slot; claim = claims[claim].hook.next) ++count;
            for (Slot claim = latest; claim != no_slot; claim = claims[claim].hook.next)
                places[claim] = --count;
        };

        const auto site_slots =
            slots_by_id(sites, [](const SiteRecord& site) { return site.capacity != 0; });
        out(site_slots.size());
        for (const Slot slot : site_slots) {
            const SiteRecord site = sites[slot];
            out(site.id, site.at, kinds[site.accepts], site.capacity, site.priority, site.kind,
                site.resting, site.unreported, site.is_topped_up, site.mixed, site.owner,
                site.filter != FilterId::any);
            if (site.filter != FilterId::any)
                out.append(filters[static_cast<std::size_t>(site.filter)]);
            number_claims(site.first_claim);
        }

        const auto stack_slots =
            slots_by_id(stacks, [](const StackRecord& stack) { return stack.quantity != 0; });
        out(stack_slots.size());
        for (const Slot slot : stack_slots) {
            const StackRecord stack = stacks[slot];
            out(stack.id, stack.at, stack.kind, stack.fixed, bool{stack.forbidden},
                bool{stack.resting}, stack.quantity,
                stack.site != no_slot ? std::optional(sites[stack.site].id) : std::nullopt,
                stack.user, bool{stack.is_left}, bool{stack.was_left}, stack.passed_over);
            number_claims(stack.first_claim);
        }

        for (Slot worker = 0; worker < workers.extent(); ++worker)
            write_claims(out, workers[worker].first_claim, places);
    }

    void write_claims(Writer& out, Slot first, std::span<const Slot> places) const {
        for (Slot slot = first; slot != no_slot; slot = claims[slot].next) {
            const Claim claim = claims[slot];
            out(true, claim.what, claim.tool, claim.quantity, places[slot]);
            if (claim.is_on_stack()) out(stacks[claim.target].id);
            if (claim.what == Claimed::room) out(sites[claim.target].id, claim.kind);
            if (claim.what == Claimed::kit) out(claim.kind);
            if (claim.what == Claimed::loan) out(static_cast<Kind>(claim.target), place_of(slot));
        }
        out(false);
    }

    [[nodiscard]] Position place_of(Slot loan) const {
        return std::ranges::lower_bound(lent_from, loan, {}, &Loan::first)->second;
    }

    using Loan = std::pair<Slot, Position>;

    Frozen<WorkerRecord> workers;
    Frozen<StackRecord> stacks;
    Frozen<SiteRecord> sites;
    Frozen<Claim> claims;
    detail::Interner<Kind>::Copy kinds;
    std::vector<Loan> lent_from;
    std::vector<std::string> filters;
};

}  // namespace

void BackoffTable::save(Writer& out) const {
    out(clock_, slots_.size());
    for (const auto& [subject, slot] : slots_.sorted()) {
        const Backoff& backoff = backoffs_[slot];
        out(subject, backoff.count, backoff.rests_until, backoff.shunned_until, backoff.workers);
    }
    std::vector due(due_.begin(), due_.end());
    std::ranges::sort(due);
    out(due);
}

void Wants::save(Writer& out) const {
    out(wants_.size());
    for (const auto& [key, want] : wants_) {
        out(key.first, want.at, want.mover, want.owner, need_of(want).quantity, kinds_of(want));
        save_filter(out, recipes_.table().filters[need_of(want).filter]);
    }
}

void Kits::save(Writer& out) const {
    out(slots_.size());
    for (const auto& [worker, slot] : slots_.sorted())
        out(worker, kits_[slot].owner, kits_[slot].items);
}

Frozen<WorkerRecord> WorkerStore::save(SaveWriter& out) const {
    out.slots(workers_);
    Frozen<WorkerRecord> workers = out.freeze(workers_);
    out.later([workers, profiles = profiles_.copy()](Writer& rest) {
        for (Slot slot = 0; slot < workers.extent(); ++slot) {
            const WorkerRecord worker = workers[slot];
            rest(worker.generation, worker.profile != no_slot);
            if (worker.profile == no_slot) continue;
            const std::span<const Trade> trades = profiles[trades_in(worker.profile)];
            rest(worker.id, worker.at, worker.carry, worker.mover, worker.zone, worker.owner(),
                 trades.size());
            for (const auto& [type, rank, skill, range] : trades) rest(type, rank, skill, range);
            rest(worker.duty, Role{worker.role}, worker.load, bool{worker.missed},
                 bool{worker.changed}, bool{worker.is_ordered});
            if (worker.duty != Duty::asleep) continue;
            rest(bool{worker.sleeps_picky}, bool{worker.sleeps_with_orders});
        }
    });
    out(extra_weights_);
    return workers;
}

void Inventory::save(SaveWriter& out, const Frozen<WorkerRecord>& workers) const {
    out.later(InventoryImage{workers, out.freeze(stacks_), out.freeze(sites_), out.freeze(claims_),
                             recipes_.copy_of_kinds(), lent_from_.sorted(),
                             encode_filters(kinds_.filters)});
    out(left_until_);
}

class JobStore::Image {
public:
    Image(const JobStore& store, SaveWriter& out)
        : jobs_(out.freeze(store.jobs_)),
          followers_(out.freeze(store.followers_)),
          extras_(out.freeze(store.extras_)),
          recipes_(encode_recipes(store.recipes_)) {}

    void operator()(Writer& out) const {
        std::vector<Slot> extras_of(jobs_.extent());
        for (Slot slot = 0; slot < extras_.extent(); ++slot) {
            if (const Slot job = extras_[slot].job; job != no_slot) extras_of[job] = slot;
        }
        // Recipes are numbered as they come, and each follows its first job.
        std::vector<Slot> recipe_numbers(recipes_.size(), no_slot);
        Slot recipes_written = 0;

        const auto slots =
            slots_by_id(jobs_, [](const JobRecord& job) { return job.generation != 0; });
        out(slots.size());
        for (const Slot slot : slots) {
            const JobRecord job = jobs_[slot];
            out(job.id, followers_of(job), job.is_posted());
            if (!job.is_posted()) continue;
            const bool is_new = recipe_numbers[job.recipe] == no_slot;
            if (is_new) recipe_numbers[job.recipe] = recipes_written++;
            out(recipe_numbers[job.recipe]);
            if (is_new) out.append(recipes_[job.recipe]);
            out(job.at, job.type, job.priority, job.posted_at, job.worker + 1, bool{job.beside},
                bool{job.held}, bool{job.aged}, bool{job.finished_once}, bool{job.resting},
                bool{job.has_extras});
            if (!job.has_extras) continue;
            const SavedExtras more = extras_[extras_of[slot]];
            out(more.station, bool{job.lacks_station}, more.forced_on + 1, more.on_shelf != no_slot,
                more.progress, more.forming, more.supplied, more.helpers);
            out(more.is_wall, more.is_stocked, more.supply_runs, more.given_up, more.waiting_step,
                more.impatient, more.order, more.excluded, more.station_owner);
        }
    }

private:
    [[nodiscard]] std::vector<JobId> followers_of(const JobRecord& job) const {
        std::vector<JobId> ids;
        for (Slot link = job.first_follower; link != no_slot; link = followers_[link].next) {
            const Reference follower = followers_[link].job;
            const JobRecord record = jobs_[follower.job];
            if (record.generation == follower.generation) ids.push_back(record.id);
        }
        return ids;
    }

    Frozen<JobRecord> jobs_;
    Frozen<Follower> followers_;
    Frozen<JobExtras, SavedExtras> extras_;
    std::vector<std::string> recipes_;
};

void JobStore::save(SaveWriter& out, const WorkerStore& workers) const {
    out(clock_, teams_begun_, is_stirred_);
    out.later(Image(*this, out));

    std::vector<std::tuple<Slot, JobId, bool>> awaited;
    for (const auto& [worker, job] : supplies_.pairs())
        awaited.emplace_back(worker, jobs_[job].id, workers[worker].job == job);
    std::ranges::sort(awaited);
    out(awaited, next_order_);
}

}  // namespace throng::jobs
