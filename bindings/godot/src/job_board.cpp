// ThrongJobBoard: a jobs::Board whose kinds and types are names, and whose steps are dictionaries.
#include <bit>

#include "job_board_facts.hpp"
#include "records.hpp"

namespace throng::godot {
namespace {

using namespace jobs;
using Steps = ArrayOf<GDEXTENSION_VARIANT_TYPE_DICTIONARY>;

/// The board itself removes a stack that is emptied, and a job that is finished or whose leader is
/// cancelled. A game that then removes its own copy, and tells the board, has done nothing wrong.
template <class T>
bool was_on_board(const Result<T>& result) {
    if (!result && result.error().code != ErrorCode::not_found)
        throw bindings::Refusal{result.error()};
    return static_cast<bool>(result);
}

class JobBoard final : public Instance {
public:
    static constexpr const char* name = "ThrongJobBoard";

    void set_grid(const Reference<Grid>& wanted) {
        if (desk_) refuse("set the grid before using the board");
        grid = wanted;
    }

    void set_worker(std::int64_t id, Vector2i at, const Variant& does, const Dictionary& options) {
        tell_worker(desk(), WorkerId(id), at, does, options);
    }
    void set_stack(std::int64_t id, Vector2i at, const std::string& kind, std::int64_t quantity,
                   const Dictionary& options) {
        tell_stack(desk(), StackId(id), at, {desk().kind_of(kind), quantity}, options);
    }
    void set_site(std::int64_t id, Vector2i at, const Dictionary& options) {
        tell_site(desk(), SiteId(id), at, options);
    }
    void post(std::int64_t id, const std::string& type, Vector2i at, const Dictionary& options) {
        tell_job(desk(), JobId(id), desk().type_of(type), at, options);
    }

    ArrayOf<GDEXTENSION_VARIANT_TYPE_INT> cancel(std::int64_t job) {
        ArrayOf<GDEXTENSION_VARIANT_TYPE_INT> ids;
        const Result<std::span<const JobId>> cancelled = board().cancel(JobId(job));
        if (!was_on_board(cancelled)) return ids;
        for (const JobId id : *cancelled) ids.call("append", static_cast<std::int64_t>(id));
        return ids;
    }

    bool remove_worker(std::int64_t id) {
        return was_on_board(board().remove_worker(WorkerId(id)));
    }
    bool remove_stack(std::int64_t id) { return was_on_board(board().remove_stack(StackId(id))); }
    bool remove_site(std::int64_t id) { return was_on_board(board().remove_site(SiteId(id))); }
    bool set_priority(std::int64_t job, std::int64_t priority) {
        if (!std::in_range<std::int32_t>(priority)) refuse("a priority has 32 bits");
        return was_on_board(board().set_priority(JobId(job), static_cast<std::int32_t>(priority)));
    }
    void request_work(std::int64_t worker, Vector2i at, std::int64_t level) {
        check(board().request_work(WorkerId(worker), desk().place_of(at, level)));
    }
    void interrupt(std::int64_t worker) { check(board().interrupt(WorkerId(worker))); }
    bool decline(std::int64_t ticket) { return board().decline(std::bit_cast<Ticket>(ticket)); }

    /// What the board has changed comes first.
    Steps step() {
        Steps steps;
        const auto add_changes = [&] {
            while (const std::optional<Change> change = board().take_change())
                steps.call("append", change->step ? describe(*change->step) : stop(change->worker));
        };
        add_changes();
        const std::span<const Step> begun = board().step();
        add_changes();
        for (const Step& first : begun) steps.call("append", describe(first));
        return steps;
    }

    /// Empty if nothing has changed.
    Dictionary report(std::int64_t ticket) {
        Step done;
        board().steps(std::bit_cast<Ticket>(ticket), {&done, 1});
        const Progress progress = board().report(std::bit_cast<Ticket>(ticket));
        if (!progress.accepted) return {};
        return progress.next ? describe(*progress.next) : stop(done.worker);
    }

    std::string explain_job(std::int64_t id) {
        return to_string(check(board().explain(JobId(id))), desk());
    }
    std::string explain_worker(std::int64_t id) {
        return to_string(check(board().explain(WorkerId(id))), desk());
    }

    Dictionary save_state() { return desk().save(); }

    bool load_state(const Dictionary& state) {
        // A save without "axes" is from when every grid was one of squares, and has such positions.
        if (state["axes"].is_null() && grid.target != nullptr &&
            !grid->layout().keeps_rectangles()) {
            warn(
                "This board was saved before the grid knew slanted cells, so the grid now takes "
                "them for squares.");
            grid->set_cell_shape(0);
        }
        std::shared_ptr<BoardDesk> loaded = BoardDesk::make(grid.target);
        loaded->load(state);
        desk_ = std::move(loaded);
        return true;
    }

    Reference<Grid> grid;

private:
    BoardDesk& desk() {
        if (!desk_) desk_ = BoardDesk::make(grid.target);
        desk_->catch_up();
        return *desk_;
    }
    Board& board() { return desk().board(); }

    static Dictionary stop(WorkerId worker) {
        Dictionary entry;
        entry.set("worker", static_cast<std::int64_t>(worker));
        entry.set("action", "stop");
        return entry;
    }

    Dictionary describe(const Step& next) {
        Dictionary entry = stop(next.worker);
        entry.set("action", name_of(next.action));
        entry.set("ticket", std::bit_cast<std::int64_t>(next.ticket));
        entry.set("at", desk().cell_of(next.at));
        entry.set("level", next.at.z);
        if (next.job) entry.set("job", static_cast<std::int64_t>(*next.job));
        if (next.action == Action::fetch) entry.set("stack", static_cast<std::int64_t>(next.stack));
        if (next.action == Action::fetch) entry.set("tool", next.tool);
        if (next.action == Action::store) entry.set("site", static_cast<std::int64_t>(next.site));
        if (next.action != Action::fetch && next.action != Action::store) return entry;
        entry.set("kind", desk().name_of(next.kind));
        entry.set("quantity", next.quantity);
        return entry;
    }

    std::shared_ptr<BoardDesk> desk_;
};

void register_board_facts(const Class<JobBoard>& type) {
    const Dictionary none;
    none.call("make_read_only");
    const Argument options{"options", none};
    type.method<&JobBoard::set_worker>(
        "set_worker", {"id", "at", "does", options},
        "Adds or updates a worker. [param does] lists its job types, the best first and equals in "
        "an inner array; `haul` is built in. The options are `carry`, `range`, `skills` (such as "
        "`{cook = 3}`), `ranks`, `mover`, `owner` and `level`.");
    type.method<&JobBoard::set_stack>("set_stack", {"id", "at", "kind", "quantity", options},
                                      "Adds or updates a stack of items. The options are `site`, "
                                      "`forbidden`, `fixed` and `level`.");
    type.method<&JobBoard::set_site>(
        "set_site", {"id", "at", options},
        "Adds or updates a place to store items. The options are `accepts`, `capacity`, "
        "`priority`, `mixed`, `owner` and `level`.");
    type.method<&JobBoard::post>(
        "post", {"id", "type", "at", options},
        "Posts a job. The options are `needs`, `tools` and `makes` (each such as `{ore = 2}`), "
        "`keep`, `after`, `priority`, `beside`, `skill`, `station`, `min_workers`, `max_workers`, "
        "`owner` and `level`.");
    type.method<&JobBoard::cancel>(
        "cancel", {"job"},
        "Cancels a job and those that wait for it, and returns their ids: none if it is over.");
    type.method<&JobBoard::remove_worker>(
        "remove_worker", {"id"},
        "Removes a worker and frees its claims. Returns whether it was on the board.");
    type.method<&JobBoard::remove_stack>(
        "remove_stack", {"id"},
        "Removes a stack. Returns whether it was on the board, which an emptied one is not.");
    type.method<&JobBoard::remove_site>(
        "remove_site", {"id"},
        "Removes a site, whose stacks become loose. Returns whether it was on the board.");
    type.method<&JobBoard::set_priority>(
        "set_priority", {"job", "priority"},
        "Ranks a job within its type, the highest first. Returns whether it is on the board.");
}

}  // namespace

void register_job_board() {
    const Class<JobBoard> type(
        "RefCounted",
        "Decides who does what, for a game that moves its own units.\n"
        "Tell it of workers, stacks, sites and jobs, under ids of your own. Call [method step] "
        "every tick, send each worker where its step says, and [method report] when it is done.");
    type.property<&JobBoard::grid, &JobBoard::set_grid>(
        "grid",
        "The grid on which it measures walks. Set it first. Without one, all can be reached.");
    register_board_facts(type);
    type.method<&JobBoard::request_work>(
        "request_work", {"worker", "at", {"level", 0}},
        "Says that a worker is idle. The request stands until [method step] meets it.");
    type.method<&JobBoard::interrupt>("interrupt", {"worker"},
                                      "Withdraws a worker's request, or ends its assignment.");
    type.method<&JobBoard::decline>(
        "decline", {"ticket"},
        "Gives up a step whose way has failed, so that nobody is sent there for a while. Returns "
        "`false` for a stale ticket.");
    type.method<&JobBoard::step>(
        "step", {},
        "Returns a step for each worker that has something new to do. Each has `worker` and "
        "`action`. Unless that is `stop`, it has `ticket`, `at` and `level`, and as they apply "
        "`job`, `stack`, `site`, `kind`, `quantity` and `tool`.");
    type.method<&JobBoard::report>(
        "report", {"ticket"},
        "Says that a step is done, and returns the next. That is empty if nothing has changed.");
    type.method<&JobBoard::explain_job>("explain_job", {"id"}, "Says why a job is not done yet.");
    type.method<&JobBoard::explain_worker>("explain_worker", {"id"},
                                           "Says what a worker is doing, or why it is idle.");
    type.method<&JobBoard::save_state>(
        "save_state", {}, "Returns the whole board, for [method FileAccess.store_var].");
    type.method<&JobBoard::load_state>(
        "load_state", {"state"},
        "Restores what [method save_state] gave, and returns whether it could. Restore the grid "
        "first.");
}

}  // namespace throng::godot
