#include "save/entities_save.hpp"

namespace throng::colony {
namespace {

using detail::Reader;
using detail::SaveWriter;
using detail::Writer;

}  // namespace

void save_stockpiles(SaveWriter& out, const StockpileStore& store) {
    out(store.size());
    out.later([stockpiles = out.freeze(store), tiles = out.freeze(store.tiles),
               kinds = store.copy_of_kinds(), tags = store.copy_of_tags()](Writer& rest) {
        std::vector<std::pair<std::uint64_t, Slot>> by_id;
        for (Slot slot = 0; slot < stockpiles.extent(); ++slot) {
            if (stockpiles[slot].id != 0) by_id.emplace_back(stockpiles[slot].id.value, slot);
        }
        std::ranges::sort(by_id);
        std::vector<Position> own;
        for (const auto& [id, slot] : by_id) {
            const StockpileRecord stockpile = stockpiles[slot];
            own.clear();
            for (Slot tile = stockpile.first_tile; tile != no_slot; tile = tiles[tile].hook.next)
                own.push_back(tiles[tile].at);
            std::ranges::sort(own);
            rest(id, stockpile.user, kinds[stockpile.accepts], own, stockpile.owner,
                 stockpile.is_container, stockpile.filter);
            rest(stockpile.tags != no_slot ? tags[stockpile.tags] : std::span<const Slot>());
        }
    });
}

void load_stockpiles(Reader& in, const Catalog& catalog, Ground& ground) {
    StockpileRecord record;
    std::vector<jobs::Kind> accepts;
    std::vector<Position> tiles;
    std::vector<Slot> tags;
    const auto is_tag = [&](Slot tag) { return tag < catalog.tags().size(); };
    for (std::size_t left = in.count(); in.more(left);) {
        in(record.id, record.user, accepts, tiles, record.owner, record.is_container, record.filter,
           tags);
        if (!in.expect(std::ranges::all_of(tags, is_tag) &&
                       restore_stockpile(catalog, ground, record.id, record.user, accepts, tiles) &&
                       (record.filter == no_slot || record.filter < catalog.filters().size())))
            return;
        const Slot slot = ground.stockpiles.ids.find(record.id);
        ground.stockpiles.set_accepted_tags(slot, tags);
        StockpileRecord& own = ground.stockpiles[slot];
        std::tie(own.owner, own.is_container, own.filter) =
            std::tie(record.owner, record.is_container, record.filter);
    }
}

bool restore_stockpile(const Catalog& catalog, Ground& ground, StockpileId id, std::uint64_t user,
                       std::span<const jobs::Kind> accepts, std::span<const Position> tiles) {
    const Slot slot = ground.stockpiles.open(id, accepts, user);
    for (const Position at : tiles) {
        if (!ground.map().contains(at) || ground.is_stockpile(at)) return false;
        ground.restore_stockpile_tile(slot, at);
    }
    return ground.stockpiles.ids.restore(id, slot) &&
           std::ranges::all_of(accepts, [&](jobs::Kind kind) { return catalog.has(kind); });
}

bool restore_stacks(const Catalog& catalog, Ground& ground) {
    bool is_valid = true;
    ground.for_each_stack_in(ground.everywhere(), [&](const Stack& stack) {
        is_valid = is_valid && catalog.has(stack.kind) &&
                   stack.quantity <= jobs::max_units - ground.count(stack.kind).in_stacks &&
                   ground.restore_stack(stack);
    });
    return is_valid;
}

void save_jobs(SaveWriter& out, const JobStore& store, const TermsNumbers& terms_numbers) {
    out.later([jobs = out.freeze(store), count = store.size(), terms_numbers](Writer& rest) {
        Slot end = jobs.extent();
        while (end != 0 && jobs[end - 1].id == 0) --end;
        rest(end, count);
        for (Slot slot = 0; slot < end; ++slot) {
            Job job = jobs[slot];
            if (job.id == 0) continue;
            job.terms = (*terms_numbers)[job.terms];
            rest(slot, job);
        }
    });
}

void load_jobs(Reader& in, JobStore& jobs, Ground& ground, std::size_t end, std::size_t count,
               FunctionRef<void(Job&)> read) {
    while (in.more(count)) {
        const Slot slot = in.below(end);
        while (jobs.extent() <= slot) jobs.acquire();
        if (!in.expect(!jobs.is_open(slot))) return;
        Job& job = jobs[slot];
        read(job);
        if (!in.expect(ground.map().contains(job.at) && jobs.ids.restore(job.id, slot))) return;
        job.reshapes = jobs.terms[job.terms].becomes.has_value();
        job.is_special = jobs.terms[job.terms].is_special();
        jobs.retain_terms(job.terms);
        if (job.reshapes) ground.count_reshaping(job.at, 1);
    }
    for (Slot slot = 0; slot < jobs.extent(); ++slot) {
        if (!jobs.is_open(slot)) jobs.release(slot);
    }
}

detail::Frozen<Worker> save_workers(SaveWriter& out, const WorkerStore& store) {
    detail::Frozen<Worker> workers = out.freeze(store);
    out.later([workers, loads = out.freeze(store.loads)](Writer& rest) {
        std::vector<Load> own;
        for (Slot slot = 0; slot < workers.extent(); ++slot) {
            const Worker worker = workers[slot];
            if (worker.id == 0) continue;
            own.clear();
            for (Slot load = worker.first_load; load != no_slot; load = own.back().next)
                own.push_back(loads[load]);
            rest(worker, own);
        }
    });
    return workers;
}

void load_workers(Reader& in, WorkerStore& workers, const std::vector<bool>& used,
                  FunctionRef<void(Worker&)> read) {
    for (Slot slot = 0; slot < used.size() && in.ok(); ++slot) {
        Worker& worker = workers[workers.acquire()];
        if (!used[slot] && in.version() >= 3) continue;  // Format 2 has a blank record there.
        read(worker);
        in.expect(used[slot] ? workers.ids.restore(worker.id, slot) : worker.id == 0);
        const auto loads = in.get<std::vector<Load>>();
        for (Load load : loads | std::views::reverse) {
            load.worker = slot;
            load.next = worker.first_load;
            worker.first_load = workers.loads.add(load);
        }
    }
}

void save_kits(Writer& out, const WorkerStore& workers) {
    out(workers.kits.size());
    std::vector<std::pair<jobs::Kind, Units>> kit;
    for (const auto& [worker, first] : workers.kits.sorted()) {
        kit.clear();
        workers.for_each_in_kit(
            worker, [&](const Load& load) { kit.emplace_back(load.kind, load.quantity); });
        out(worker, kit);
    }
}

void load_kits(Reader& in, WorkerStore& workers, const Catalog& catalog) {
    for (std::size_t left = in.count(); in.more(left);) {
        const Slot worker = in.below(workers.extent());
        const auto kit = in.get<std::vector<std::pair<jobs::Kind, Units>>>();
        for (const auto& [kind, quantity] : kit | std::views::reverse) {
            if (!in.expect(workers[worker].id != 0 && catalog.has(kind) && quantity > 0 &&
                           quantity <= jobs::max_units))
                return;
            Slot& first = workers.kits.find_or_add(worker, no_slot);
            first = workers.loads.add({.kind = kind,
                                       .worker = worker,
                                       .quantity = quantity,
                                       .next = first,
                                       .is_in_kit = true});
        }
    }
}

}  // namespace throng::colony
