// ThrongJobBoard: a jobs::Board whose kinds and types are names, and whose steps are dictionaries.
#include <bit>

#include "grid.hpp"
#include "offset_grid.hpp"
#include "records.hpp"
#include "throng/jobs/board.hpp"

namespace throng::godot {
namespace {

using namespace jobs;
using Steps = ArrayOf<GDEXTENSION_VARIANT_TYPE_DICTIONARY>;

/// Numbers names as they come.
struct Names {
    std::uint16_t operator[](const std::string& name) {
        if (name.empty()) refuse("a kind or a type needs a name");
        if (const auto known = numbers.find(name); known != numbers.end()) return known->second;
        if (all.size() == UINT16_MAX) refuse("there are 65535 names already");
        all.push_back(name);
        return numbers[name] = static_cast<std::uint16_t>(all.size() - 1);
    }
    [[nodiscard]] std::string name_of(Kind kind) const {
        return static_cast<std::size_t>(kind) < all.size() ? all[static_cast<std::size_t>(kind)]
                                                           : "";
    }

    std::vector<std::string> all;
    std::map<std::string, std::uint16_t> numbers;
};

/// The board, and what it points to.
struct Desk final : GridListener, Vocabulary {
    /// Null for a board without a grid.
    explicit Desk(std::shared_ptr<Grid::Map> first)
        : map(std::move(first)), areas(map ? OffsetGrid(map->grid, map->origin) : OffsetGrid()) {}

    void map_changed(const std::shared_ptr<Grid::Map>& changed, const MapChange& change) override {
        map = changed;
        areas = OffsetGrid(map->grid, map->origin);
        board.map_changed(change);
    }
    [[nodiscard]] std::string kind(Kind id) const override { return "'" + names.name_of(id) + "'"; }
    BoardOptions options() { return {executor.get(), map ? &areas : nullptr}; }

    std::shared_ptr<Grid::Map> map;
    OffsetGrid areas;
    std::shared_ptr<Executor> executor = shared_executor();
    Names names;
    Board board{options()};
};

class JobBoard final : public Instance {
public:
    static constexpr const char* name = "ThrongJobBoard";

    void set_grid(const Reference<Grid>& wanted) {
        if (desk_) refuse("set the grid before using the board");
        grid = wanted;
    }

    void set_worker(std::int64_t id, Vector2i at, const Array& does, const Dictionary& options) {
        Worker worker{place_of(at)};
        std::vector<std::uint16_t> ranks;
        std::vector<std::uint8_t> skills;
        record_of(options)("carry", worker.carry)("range", worker.range)("ranks", ranks)("skills",
                                                                                         skills)
            .finish("a worker");
        std::vector<JobType> types(static_cast<std::size_t>(does.size()));
        for (int i = 0; JobType & type : types) type = type_of(does[i++].text());
        worker.does = types;
        worker.ranks = ranks;
        worker.skills = skills;
        check(board().set_worker(WorkerId(id), worker));
    }

    void set_stack(std::int64_t id, Vector2i at, const std::string& kind, std::int64_t quantity,
                   const Dictionary& options) {
        Stack stack{place_of(at), kind_of(kind), quantity};
        std::optional<std::int64_t> site;
        record_of(options)("site", site)("forbidden", stack.forbidden)("fixed", stack.fixed)
            .finish("a stack");
        if (site) stack.site = SiteId(*site);
        check(board().set_stack(StackId(id), stack));
    }

    void set_site(std::int64_t id, Vector2i at, const Dictionary& options) {
        Site site{place_of(at)};
        std::vector<std::string> accepts;
        record_of(options)("accepts", accepts)("capacity", site.capacity)("priority", site.priority)
            .finish("a site");
        std::vector<Kind> kinds(accepts.size());
        std::ranges::transform(accepts, kinds.begin(),
                               [&](const auto& kind) { return kind_of(kind); });
        site.accepts = kinds;
        check(board().set_site(SiteId(id), site));
    }

    void post(std::int64_t id, const std::string& type, Vector2i at, const Dictionary& options) {
        Job job{type_of(type), place_of(at)};
        std::array<std::vector<colony::Amount>, 3> named;
        std::vector<std::int64_t> leaders;
        std::optional<std::int64_t> station;
        bindings::Record in = record_of(options);
        in("needs", named[0])("tools", named[1])("makes", named[2])("after", leaders)("keep",
                                                                                      job.keep);
        in("priority", job.priority)("beside", job.beside)("skill", job.skill)("station", station);
        in("min_workers", job.min_workers)("max_workers", job.max_workers).finish("a job");
        std::vector<Need> needs;
        std::vector<Amount> makes;
        for (const auto& [kind, quantity] : named[0]) needs.push_back({kind_of(kind), quantity});
        for (const auto& [kind, quantity] : named[1])
            needs.push_back({kind_of(kind), quantity, {}, true, true});
        for (const auto& [kind, quantity] : named[2]) makes.push_back({kind_of(kind), quantity});
        std::vector<JobId> after(leaders.size());
        std::ranges::transform(leaders, after.begin(),
                               [](std::int64_t leader) { return JobId(leader); });
        job.needs = needs;
        job.makes = makes;
        job.after = after;
        if (station) job.station = StackId(*station);
        check(board().post(JobId(id), job));
    }

    ArrayOf<GDEXTENSION_VARIANT_TYPE_INT> cancel(std::int64_t job) {
        ArrayOf<GDEXTENSION_VARIANT_TYPE_INT> ids;
        for (const JobId id : check(board().cancel(JobId(job))))
            ids.call("append", static_cast<std::int64_t>(id));
        return ids;
    }

    void remove_worker(std::int64_t id) { check(board().remove_worker(WorkerId(id))); }
    void remove_stack(std::int64_t id) { check(board().remove_stack(StackId(id))); }
    void remove_site(std::int64_t id) { check(board().remove_site(SiteId(id))); }
    void set_priority(std::int64_t job, std::int64_t priority) {
        if (!std::in_range<std::int32_t>(priority)) refuse("a priority has 32 bits");
        check(board().set_priority(JobId(job), static_cast<std::int32_t>(priority)));
    }
    void request_work(std::int64_t worker, Vector2i at) {
        check(board().request_work(WorkerId(worker), place_of(at)));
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

    Dictionary save_state() {
        Dictionary state;
        const Array names;
        for (const std::string& known : desk().names.all) names.call("append", known);
        state.set("names", names);
        state.set("board", to_bytes(board().save()));
        return state;
    }

    bool load_state(const Dictionary& state) {
        const Variant names = state["names"].to(GDEXTENSION_VARIANT_TYPE_ARRAY);
        const Bytes bytes(state["board"].to(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY));
        std::shared_ptr<Desk> loaded = new_desk();
        for (std::int64_t i = 0; i < names.size(); ++i) loaded->names[names[i].text()];
        loaded->board = check(Board::load(view_of(bytes), loaded->options()));
        desk_ = std::move(loaded);
        return true;
    }

    Reference<Grid> grid;

private:
    [[nodiscard]] std::shared_ptr<Desk> new_desk() const {
        if (grid.target == nullptr) return std::make_shared<Desk>(nullptr);
        auto made = std::make_shared<Desk>(grid.target->map());
        grid.target->listeners.push_back(made);
        return made;
    }
    Desk& desk() {
        if (!desk_) desk_ = new_desk();
        if (grid.target != nullptr) grid.target->map();  // Which tells the board if it is new.
        return *desk_;
    }
    Board& board() { return desk().board; }
    static Position place_of(Vector2i at) { return {at.x, at.y}; }
    Kind kind_of(const std::string& kind) { return Kind{desk().names[kind]}; }
    JobType type_of(const std::string& type) {
        return type == "haul" ? JobType::haul : JobType{desk().names[type]};
    }

    static Dictionary stop(WorkerId worker) {
        Dictionary entry;
        entry.set("worker", static_cast<std::int64_t>(worker));
        entry.set("action", "stop");
        return entry;
    }

    Dictionary describe(const Step& next) {
        constexpr std::array actions{"fetch", "deliver", "work", "store", "assist", "use"};
        Dictionary entry = stop(next.worker);
        entry.set("action", actions.at(static_cast<std::size_t>(next.action)));
        entry.set("ticket", std::bit_cast<std::int64_t>(next.ticket));
        entry.set("at", Vector2i{next.at.x, next.at.y});
        if (next.job) entry.set("job", static_cast<std::int64_t>(*next.job));
        if (next.action == Action::fetch) entry.set("stack", static_cast<std::int64_t>(next.stack));
        if (next.action == Action::fetch) entry.set("tool", next.tool);
        if (next.action == Action::store) entry.set("site", static_cast<std::int64_t>(next.site));
        if (next.action != Action::fetch && next.action != Action::store) return entry;
        entry.set("kind", desk().names.name_of(next.kind));
        entry.set("quantity", next.quantity);
        return entry;
    }

    std::shared_ptr<Desk> desk_;
};

}  // namespace

void register_job_board() {
    const Class<JobBoard> type("RefCounted");
    const Dictionary none;
    none.call("make_read_only");
    type.property<&JobBoard::grid, &JobBoard::set_grid>("grid");
    type.method<&JobBoard::set_worker>("set_worker", {"id", "at", "does", "options"}, {none});
    type.method<&JobBoard::set_stack>("set_stack", {"id", "at", "kind", "quantity", "options"},
                                      {none});
    type.method<&JobBoard::set_site>("set_site", {"id", "at", "options"}, {none});
    type.method<&JobBoard::post>("post", {"id", "type", "at", "options"}, {none});
    type.method<&JobBoard::cancel>("cancel", {"job"});
    type.method<&JobBoard::remove_worker>("remove_worker", {"id"});
    type.method<&JobBoard::remove_stack>("remove_stack", {"id"});
    type.method<&JobBoard::remove_site>("remove_site", {"id"});
    type.method<&JobBoard::set_priority>("set_priority", {"job", "priority"});
    type.method<&JobBoard::request_work>("request_work", {"worker", "at"});
    type.method<&JobBoard::interrupt>("interrupt", {"worker"});
    type.method<&JobBoard::decline>("decline", {"ticket"});
    type.method<&JobBoard::step>("step");
    type.method<&JobBoard::report>("report", {"ticket"});
    type.method<&JobBoard::explain_job>("explain_job", {"id"});
    type.method<&JobBoard::explain_worker>("explain_worker", {"id"});
    type.method<&JobBoard::save_state>("save_state");
    type.method<&JobBoard::load_state>("load_state", {"state"});
}

}  // namespace throng::godot
