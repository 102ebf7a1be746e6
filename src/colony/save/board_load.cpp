#include "save/board_load.hpp"

namespace throng::colony {
namespace {

bool is_none_or_below(Slot slot, Slot end) {
    return slot == no_slot || slot < end;
}

bool is_none_or_worker(const WorkerStore& workers, Slot slot) {
    return slot == no_slot || (slot < workers.extent() && workers[slot].id != 0);
}

bool are_names_valid(const WorkerStore& workers, const JobStore& jobs) {
    for (Slot name = 0; name < workers.names.size(); ++name) {
        if (!is_none_or_worker(workers, workers.names[name].worker)) return false;
    }
    for (Slot name = 0; name < jobs.names.size(); ++name) {
        const JobName& named = jobs.names[name];
        if (!is_none_or_below(named.worker_name, workers.names.size())) return false;
        if (named.job == no_slot) continue;
        if (!jobs.is_open(named.job) || jobs.terms_of(named.job).name != name) return false;
    }
    return true;
}

bool are_workers_valid(const WorkerStore& workers, const JobStore& jobs, const Catalog& catalog,
                       nav::Size map, bool has_minds) {
    bool valid = true;
    workers.for_each([&](Slot /*slot*/, const Worker& worker) {
        valid = valid && worker.activity <= Activity::awaiting && worker.task <= Task::use &&
                is_none_or_below(worker.name, workers.names.size()) &&
                (worker.job == no_slot ? !is_at_job(worker.activity) : jobs.is_open(worker.job)) &&
                (!worker.from_kit || catalog.has(worker.kind)) && (has_minds || !worker.has_mind) &&
                (worker.has_mind || !worker.on_hold);
        workers.for_each_load(worker, [&](const Load& load) {
            valid =
                valid && catalog.has(load.kind) && map.contains(load.left_at.value_or(Position{}));
        });
    });
    jobs.for_each([&](Slot /*slot*/, const Job& job) {
        valid = valid && is_none_or_worker(workers, job.worker);
    });
    return valid;
}

bool has_the_same_jobs(const jobs::Board& board, const JobStore& jobs) {
    std::int64_t own = 0;
    std::int64_t others = 0;
    board.explain_all([&](jobs::JobId id, const jobs::Explanation& /*why*/) {
        const bool is_own = (!is_named(id) || slot_of(id) < jobs.names.size()) &&
                            jobs.is_open(jobs.find(id)) && jobs.board_id(jobs.find(id)) == id;
        ++(is_own ? own : others);
    });
    return own == jobs.size() && others == 0;
}

}  // namespace

Result<> load_board(detail::Reader& in, ColonyState& state, bool has_minds) {
    const std::string_view saved = in.take_text();
    if (!in.expect(in.ok() && are_names_valid(state.workers, state.jobs) &&
                   are_workers_valid(state.workers, state.jobs, state.catalog, state.grid.size(),
                                     has_minds))) {
        return in.close();
    }
    Result<jobs::Board> board = jobs::Board::load(saved, state.board_options());
    if (!board) return board.error();
    state.board = *std::move(board);
    return in.expect(has_the_same_jobs(state.board, state.jobs)) ? Result<>() : in.close();
}

}  // namespace throng::colony
