// Stockpiles, jobs and workers in a save. The board has the stacks.
//
// Each loader takes a function that reads one record, since formats differ in those. It checks what
// that gives, and puts it in its place.
#pragma once

#include "commands/packing.hpp"
#include "data/ground.hpp"
#include "data/workers.hpp"
#include "save/commands_save.hpp"

namespace throng::colony {

void save_stockpiles(detail::SaveWriter& out, const StockpileStore& store);
void load_stockpiles(detail::Reader& in, const Catalog& catalog, Ground& ground);
/// Returns false if the id is taken or was never given, or a tile or a kind makes no sense.
bool restore_stockpile(const Catalog& catalog, Ground& ground, StockpileId id, std::uint64_t user,
                       std::span<const jobs::Kind> accepts, std::span<const Position> tiles);

/// Counts the stacks of a board that has been loaded. Returns false if one makes no sense.
bool restore_stacks(const Catalog& catalog, Ground& ground);

void save_jobs(detail::SaveWriter& out, const JobStore& store, const TermsNumbers& terms_numbers);
/// Reads `count` jobs whose slots are below `end`. `read` must give each the slot of terms that
/// exist, unless it fails.
void load_jobs(detail::Reader& in, JobStore& jobs, Ground& ground, std::size_t end,
               std::size_t count, FunctionRef<void(Job&)> read);

/// Returns the records, for the minds.
detail::Frozen<Worker> save_workers(detail::SaveWriter& out, const WorkerStore& store);
/// `used` says which slots have a walker.
void load_workers(detail::Reader& in, WorkerStore& workers, const std::vector<bool>& used,
                  FunctionRef<void(Worker&)> read);

void save_kits(detail::Writer& out, const WorkerStore& workers);
void load_kits(detail::Reader& in, WorkerStore& workers, const Catalog& catalog);

// The records of the present format.
void fields(auto& archive, Job& x) {
    std::uint64_t since = x.since;
    std::uint64_t done = x.done;
    auto rate = static_cast<std::uint16_t>(x.rate);
    auto helpers_rate = static_cast<std::uint16_t>(x.helpers_rate);
    archive(x.at, x.id, x.user, x.terms, x.worker, x.helpers, rate, helpers_rate, since, done,
            x.give_ups);
    x.since = since & Job::counter_mask;
    x.done = done & Job::counter_mask;
    x.rate = rate;
    x.helpers_rate = helpers_rate;
}
void fields(auto& archive, Worker& x) {
    archive(x.id, x.user, x.name, x.profession, x.activity, x.has_mind, x.task, x.ticket.index,
            x.ticket.generation, x.action, x.has_started, x.on_hold, x.tool, x.optional, x.declined,
            x.kind, x.target, x.quantity, x.job, x.use_left, x.until, x.supply, x.rate, x.owner,
            x.from_kit, x.is_equipping);
}
template <class Archive>
void fields(Archive& archive, Load& x) {
    archive(x.kind, x.tool, x.quantity, x.left_at);
    if constexpr (std::is_same_v<Archive, detail::Reader>) {
        if (archive.version() == 2) return;
    }
    archive(x.is_from_kit);
}

}  // namespace throng::colony
