// The C API, used wrongly.
#include <array>
#include <memory>

#include "c_support.hpp"
#include "throng/core/random.hpp"

namespace {

TEST(CMisuse, AHandleIsCheckedAndSoIsTheSizeOfOptions) {
    throng_grid* stale = OwnGrid(2, 2);
    const OwnGrid grid(2, 2);
    throng_position size{};
    EXPECT_TRUE(refused(throng_grid_size(stale, &size), THRONG_BAD_HANDLE, "grid is destroyed"));
    EXPECT_TRUE(refused(throng_grid_size(nullptr, &size), THRONG_BAD_HANDLE, "grid is null"));
    EXPECT_TRUE(refused(throng_destroy(stale), THRONG_BAD_HANDLE, "destroyed already"));
    EXPECT_TRUE(refused(throng_colony_tick(reinterpret_cast<throng_colony*>(grid.handle)),
                        THRONG_BAD_HANDLE, "or is none"));
    EXPECT_TRUE(
        refused(throng_grid_size(grid, nullptr), THRONG_INVALID_ARGUMENT, "'size' is null"));

    struct {
        throng_grid_options known;
        std::uint64_t later;
    } options{};
    Own<throng_grid> made;
    const auto create = [&] { return throng_grid_create(&options.known, made.out()); };
    EXPECT_TRUE(refused(create(), THRONG_INVALID_ARGUMENT, "set 'struct_size'"));
    options.known.width = options.known.height = 3;
    options.known.tile_count = 5;
    options.known.struct_size = offsetof(throng_grid_options, tiles) + 2;
    EXPECT_TRUE(refused(create(), THRONG_INVALID_ARGUMENT, "set 'struct_size'"));
    options.known.struct_size -= 2;
    OK(create());
    options.known.tile_count = 0;
    options.known.struct_size = sizeof options;
    OK(create());
    options.later = 1;
    EXPECT_TRUE(refused(create(), THRONG_INVALID_ARGUMENT, "needs a later release"));
    options.later = 0;
    options.known.width = INT32_MAX;
    EXPECT_TRUE(refused(create(), THRONG_LIMIT, "32768"));
}

TEST(CMisuse, ACallbackThatThrowsBreaksOnlyItsOwnHandle) {
    auto options = defaults<throng_board_options>();
    options.area_at = [](void*, const throng_position*, std::uint8_t) -> std::uint32_t {
        throw std::bad_alloc();
    };
    Own<throng_board> board;
    OK(throng_board_create(&options, board.out()));
    const throng_job job{};
    EXPECT_TRUE(refused(throng_board_post(board, &job, 1), THRONG_FAILED, "not enough memory"));
    EXPECT_TRUE(refused(throng_board_audit(board), THRONG_FAILED, "an earlier call"));
}

/// Converts to any argument: mostly a small one, and else an extreme or a null pointer.
class Any {
public:
    explicit Any(std::uint64_t seed) : random_(seed) {}

    template <std::integral T>
    operator T() {
        if (random_.below(12) != 0)
            return static_cast<T>(random_.below(random_.below(2) == 0 ? 2 : 6));
        using Range = std::numeric_limits<T>;
        return std::array<T, 4>{Range::min(), Range::max(), static_cast<T>(-1),
                                static_cast<T>(random_.next())}
            .at(random_.below(4));
    }
    operator throng_position() { return {*this, *this, random_.below(9) == 0 ? int{*this} : 0}; }

    template <class T>
    const T* some(std::initializer_list<T> values) {
        const auto copy = std::make_shared<std::vector<T>>(values);
        kept_.push_back(copy);
        return random_.below(40) == 0 ? nullptr : copy->data();
    }
    template <class T>
    const T* two() {
        return some<T>({T(*this), T(*this)});
    }
    template <class T>
    const T* one(const T& value) {
        return some({value});
    }
    std::uint32_t below(std::size_t end) { return random_.below(static_cast<std::uint32_t>(end)); }
    const char* of(std::initializer_list<const char*> words) {
        return words.begin()[below(words.size())];
    }

private:
    throng::Random random_;
    std::vector<std::shared_ptr<void>> kept_;
};

template <class T>
struct Out {
    operator T*() { return values.data(); }
    std::array<T, 2> values{};
};

struct Victim {
    explicit Victim(std::uint64_t seed) : x(seed) {
        const throng_board_options rules{
            sizeof rules, x,       nullptr, grid, nullptr, nullptr, x, 0, x, x, x, x,
            nullptr,      nullptr, x,       x};
        const throng_colony_options land{
            sizeof land, x, x, 0, nullptr, grid, nullptr, 0, x.below(2) * THRONG_ALL_EVENTS};
        const throng_path_service_options budget{sizeof budget, x.below(3), x, grid, nullptr};
        throng_board_create(&rules, board.out());
        throng_colony_create(&land, colony.out());
        populate();
        throng_path_service_create(&budget, service.out());
        throng_pathfinder_create(grid, nullptr, finder.out());
        throng_pursuit_create(grid, nullptr, pursuit.out());
        throng_flow_field_create(grid, field.out());
    }

    /// So that queries have something to find.
    void populate() const {
        const auto add = [&](const char* table, const std::vector<throng_field>& fields) {
            throng_colony_submit(colony, table, fields.data(), fields.size());
        };
        add("workers", {THRONG_TEXT("name", "a"), THRONG_TEXT("does", "b")});
        add("jobs", {THRONG_TEXT("name", "a"), THRONG_TEXT("type", "a")});
        add("items", {THRONG_TEXT("kind", "a")});
        add("stockpiles", {});
    }

    const throng_position* at() { return x.one<throng_position>(x); }
    const throng_query* query() { return x.one<throng_query>({x, x, x, x, x, x, x}); }
    const throng_link* link() { return x.one<throng_link>({x, x, x, x, x}); }
    const throng_need* need() {
        return x.one<throng_need>({x, x.two<uint16_t>(), x.below(3), x, x, x});
    }
    const uint64_t* id() { return x.two<uint64_t>(); }
    const uint64_t* ticket() {
        return x.below(4) == 0 ? id() : &tickets.at(x.below(tickets.size()));
    }

    throng_status step() {
        const throng_step* steps = nullptr;
        size_t count = 0;
        const throng_status status = throng_board_step(board, &steps, &count);
        for (size_t i = 0; i < count; ++i)
            tickets.at(steps[i].worker % tickets.size()) = steps[i].ticket;
        return status;
    }
    throng_status report() {
        throng_step next{};
        const throng_status status = throng_board_report(board, ticket(), 1, &next);
        tickets.at(next.worker % tickets.size()) = next.ticket;
        return status;
    }
    throng_field any_field() {
        const char* key =
            x.of({"at",      "area",      "areas",  "level", "count",    "tile",     "from",
                  "to",      "name",      "type",   "kind",  "does",     "needs",    "makes",
                  "becomes", "worker",    "job",    "ticks", "work",     "priority", "quantity",
                  "keep",    "mover",     "range",  "every", "capacity", "skills",   "user",
                  "stack",   "stockpile", "radius", "ranks", "after",    nullptr});
        const bool is_few = key != nullptr && std::string_view(key) == "count";
        return {key,
                x.of({nullptr, nullptr, nullptr, "a", "b", "", "#"}),
                x.below(20) == 0 ? THRONG_FIELD_OPEN + x.below(4) : x.below(6),
                {is_few ? std::int64_t{x.below(9)} : std::int64_t{x}, x, x, x}};
    }
    /// Queues, applies or packs a command.
    throng_status send(const char* table, const std::vector<throng_field>& fields) {
        const std::uint32_t way = x.below(3);
        if (way == 0) return throng_colony_submit(colony, table, fields.data(), fields.size());
        if (way == 1) {
            return throng_colony_apply(colony, table, fields.data(), fields.size(),
                                       sizeof(throng_command_result), Out<throng_command_result>());
        }
        const void* bytes = nullptr;
        size_t size = 0;
        const throng_status status =
            throng_colony_pack(colony, table, fields.data(), fields.size(), x, &bytes, &size);
        return status != THRONG_OK
                   ? status
                   : throng_colony_submit_packed(colony, bytes, size, Out<uint64_t>());
    }
    /// Mostly the right size for a T, and never more than an `Out` has room for.
    template <class T>
    size_t size() {
        return x.below(4) != 0 ? sizeof(T) : x.below(2 * sizeof(T) + 1);
    }
    const char* word() { return x.of({"a", "b", "", nullptr}); }
    throng_status submit() {
        const char* table = x.of({"edits", "links", "unlinks", "zones", "stockpiles", "items",
                                  "workers", "jobs", "cancels", "removals", "moves", "forbids",
                                  "uses", "clearings", "dangers", "user_values", "", nullptr});
        std::vector<throng_field> fields;  // Those that it has not refused.
        throng_status status = THRONG_OK;
        for (int tries = 0; tries < 12; ++tries) {
            fields.push_back(any_field());
            status = send(table, fields);
            if (status != THRONG_OK &&
                std::string_view(throng_last_error()).find("' needs '") == std::string::npos)
                fields.pop_back();
        }
        return status;
    }

    Any x;
    OwnGrid grid{6, 6};
    Own<throng_board> board;
    Own<throng_colony> colony;
    Own<throng_path_service> service;
    Own<throng_pathfinder> finder;
    Own<throng_pursuit> pursuit;
    Own<throng_flow_field> field;
    std::array<std::uint64_t, 6> tickets{};
};

#define CALL(call) []([[maybe_unused]] Victim& v, [[maybe_unused]] Any& x) { return call; }

TEST(CMisuse, NoArgumentsCrashItOrBreakAnInvariant) {
    const std::vector<throng_status (*)(Victim&, Any&)> calls{
        CALL(throng_grid_set_tiles(
            v.grid, v.at(), x.one<throng_tile>({x, 0, x.below(9) == 0 ? uint8_t{x} : uint8_t{}}),
            1)),
        CALL(throng_grid_link(v.grid, v.link(), 1)),
        CALL(throng_grid_unlink(v.grid, v.link(), 1)),
        CALL(throng_grid_tiles(v.grid, v.at(), 1, Out<throng_tile>())),
        CALL(throng_grid_areas(v.grid, x, v.at(), 1, Out<uint32_t>())),
        CALL(throng_grid_lines_of_sight(v.grid, x, v.at(), v.at(), 1, Out<uint8_t>())),
        CALL(throng_pathfinder_find(v.finder, v.query(), 1, Out<const throng_path*>())),
        CALL(throng_pursuit_step(v.pursuit, v.query(), 1, Out<throng_chase>())),
        CALL(throng_flow_field_build(v.field, x, v.at(), x.below(2), x)),
        CALL(throng_flow_field_next(v.field, v.at(), 1, Out<throng_position>())),
        CALL(throng_path_service_request(v.service, v.query(), 1, x, Out<uint64_t>())),
        CALL(throng_path_service_step(v.service, Out<const throng_path_event*>(), Out<size_t>())),
        CALL(throng_path_service_release(v.service, x.one(uint64_t{x.below(3)} << 32U | x.below(3)),
                                         1)),
        CALL(throng_board_set_workers(
            v.board,
            x.one<throng_worker>({x, x, x.two<uint16_t>(), x.two<uint16_t>(), x.two<uint8_t>(),
                                  x.below(3), x, x, x, x}),
            1)),
        CALL(throng_board_set_stacks(v.board, x.one<throng_stack>({x, x, x, x, x, x, x, x}), 1)),
        CALL(throng_board_set_sites(
            v.board, x.one<throng_site>({x, x, x.two<uint16_t>(), x.below(3), x, x}), 1)),
        CALL(throng_board_post(
            v.board,
            x.one<throng_job>({x, x, x, v.need(), v.need(), v.id(), x.below(2), x.below(2),
                               x.below(5) / 4, x, x, x, x, x, x, x, x, x}),
            1)),
        CALL(throng_board_remove(v.board, x, v.id(), 1)),
        CALL(throng_board_cancel(v.board, x, Out<const uint64_t*>(), Out<size_t>())),
        CALL(throng_board_transfer(v.board, x, x, x)),
        CALL(throng_board_hold(v.board, x, x)),
        CALL(throng_board_set_priority(v.board, x, x)),
        CALL(throng_board_force(v.board, x, v.id())),
        CALL(throng_board_set_preference(v.board, x, x, v.at())),
        CALL(throng_board_set_zone(v.board, x, x.one<throng_box>({x, x}), 1)),
        CALL(throng_board_map_changed(v.board, x.one<throng_box>({x, x}), 1)),
        CALL(throng_board_move_workers(v.board, v.id(), v.at(), 1)),
        CALL(throng_board_request_work(v.board, v.id(), v.at(), 1)),
        CALL(throng_board_interrupt(v.board, v.id(), 1)),
        CALL(throng_board_take_changes(v.board, Out<const throng_step*>(), Out<size_t>())),
        CALL(v.step()),
        CALL(v.report()),
        CALL(throng_board_skip(v.board, v.ticket(), 1, Out<throng_step>())),
        CALL(throng_board_advance(v.board, v.ticket(), 1, x, Out<int64_t>())),
        CALL(throng_board_decline(v.board, v.ticket(), 1)),
        CALL(throng_board_reserve(v.board, x, v.at(), v.need(), x.below(2), Out<throng_step>())),
        CALL(throng_board_explain(v.board, x, x, Out<const char*>())),
        CALL(
            throng_board_set_kinds(v.board, x.one<throng_kind>({x, x, x, x, x, x, x, x, x, x}), 1)),
        CALL(throng_board_forget_kinds(v.board, x.two<uint16_t>(), 1)),
        CALL(throng_board_set_kit(v.board, x, x.one<throng_kit_item>({x, x}), x.below(2))),
        CALL(throng_board_transfer_as(v.board, x, x, x, x)),
        CALL(throng_board_move_jobs(v.board, v.id(), v.at(), 1)),
        CALL(throng_board_claim_job(v.board, x, v.at(), x, Out<throng_step>())),
        CALL(throng_board_claim_haul(v.board, x, v.at(), x, v.id(), Out<throng_step>())),
        CALL(throng_board_report_round(v.board, v.ticket(), 1, Out<throng_step>())),
        CALL(throng_board_stacks_of(v.board, x, Out<const uint64_t*>(), Out<size_t>(),
                                    Out<size_t>())),
        CALL(v.submit()),
        CALL(throng_colony_tick(v.colony)),
        CALL(throng_colony_events(v.colony, Out<const throng_event*>(), Out<size_t>())),
        CALL(throng_colony_workers(v.colony, static_cast<float>(int{x}),
                                   Out<const throng_colonist*>(), Out<size_t>())),
        CALL(throng_colony_marks(v.colony, x, Out<const throng_mark*>(), Out<size_t>())),
        CALL(throng_colony_tiles(v.colony, v.at(), 1, Out<throng_tile>())),
        CALL(throng_colony_name(v.colony, x, x, Out<const char*>())),
        CALL(throng_colony_explain(v.colony, x.of({"a", nullptr}), v.at(), Out<const char*>())),
        CALL(throng_colony_apply_commands(v.colony, Out<size_t>())),
        CALL(throng_colony_subscribe(v.colony, x)),
        CALL(throng_colony_results(v.colony, v.size<throng_command_result>(),
                                   Out<const throng_command_result*>(), Out<size_t>())),
        CALL(throng_colony_full_events(v.colony, v.size<throng_full_event>(),
                                       Out<const throng_full_event*>(), Out<size_t>())),
        CALL(throng_colony_state_as_events(v.colony, v.size<throng_full_event>(),
                                           Out<const throng_full_event*>(), Out<size_t>())),
        CALL(throng_colony_worker_rows(v.colony, static_cast<float>(int{x}),
                                       v.size<throng_worker_row>(), Out<const throng_worker_row*>(),
                                       Out<size_t>())),
        CALL(throng_colony_stack_rows(v.colony, v.size<throng_stack_row>(),
                                      Out<const throng_stack_row*>(), Out<size_t>())),
        CALL(throng_colony_job_rows(v.colony, v.size<throng_job_row>(),
                                    Out<const throng_job_row*>(), Out<size_t>())),
        CALL(throng_colony_cargo_rows(v.colony, v.size<throng_cargo_row>(),
                                      Out<const throng_cargo_row*>(), Out<size_t>())),
        CALL(throng_colony_stockpile_rows(v.colony, v.size<throng_stockpile_row>(),
                                          Out<const throng_stockpile_row*>(), Out<size_t>())),
        CALL(throng_colony_danger_rows(v.colony, v.size<throng_danger_row>(),
                                       Out<const throng_danger_row*>(), Out<size_t>())),
        CALL(throng_colony_result(v.colony, x, v.size<throng_command_result>(),
                                  Out<throng_command_result>())),
        CALL(throng_colony_view_tile(v.colony, v.at(), v.size<throng_tile_view>(),
                                     Out<throng_tile_view>())),
        CALL(throng_colony_stock(v.colony, v.word(), v.size<throng_stock>(), Out<throng_stock>())),
        CALL(throng_colony_owned_stock(v.colony, v.word(), x.of({"", "a", nullptr}),
                                       v.size<throng_stock>(), Out<throng_stock>())),
        CALL(throng_colony_explain_id(v.colony, x, x, v.size<throng_explanation>(),
                                      Out<throng_explanation>())),
        CALL(throng_colony_view_worker(v.colony, x, v.size<throng_worker_view>(),
                                       Out<throng_worker_view>())),
        CALL(
            throng_colony_view_job(v.colony, x, v.size<throng_job_view>(), Out<throng_job_view>())),
        CALL(throng_colony_view_stack(v.colony, x, v.size<throng_stack_view>(),
                                      Out<throng_stack_view>())),
        CALL(throng_colony_view_stockpile(v.colony, x, v.size<throng_stockpile_view>(),
                                          Out<throng_stockpile_view>())),
        CALL(throng_colony_find(v.colony, x, v.word(), Out<uint64_t>())),
        CALL(throng_colony_in_box(v.colony, x, x.one<throng_box>({x, x}), v.word(),
                                  Out<const uint64_t*>(), Out<size_t>())),
        CALL(throng_colony_in_radius(v.colony, x, v.at(), x, v.word(), Out<const uint64_t*>(),
                                     Out<size_t>())),
        CALL(
            throng_colony_nearest(v.colony,
                                  x.one<throng_nearest_options>({sizeof(throng_nearest_options), x,
                                                                 x, x, v.word(), nullptr, nullptr}),
                                  Out<uint64_t>())),
    };
    std::vector<int> successes(calls.size());
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        Victim victim(seed);
        for (int turn = 0; turn < 4000; ++turn) {
            const std::uint32_t index = victim.x.below(calls.size());
            const throng_status status = calls[index](victim, victim.x);
            ASSERT_LE(status, THRONG_LIMIT) << index << ": " << throng_last_error();
            successes[index] += int{status == THRONG_OK};
        }
        OK(victim.step());
        OK(throng_board_audit(victim.board));
        OK(throng_colony_audit(victim.colony));
    }
    for (std::size_t index = 0; index < calls.size(); ++index)
        EXPECT_GT(successes[index], 0) << index;
}

}  // namespace
