#include <set>
#include <tuple>

#include "full_scan.hpp"
#include "game.hpp"

namespace throng::jobs {
namespace {

class Explain : public BoardTest {
public:
    [[nodiscard]] std::string about_worker(std::uint64_t id) const {
        const std::uint64_t before = board.hash();
        const std::string sentence = to_string(board.explain(WorkerId{id}).value());
        EXPECT_EQ(board.hash(), before);
        return sentence;
    }
};

TEST_F(Explain, ReadsBackWhatTheBoardWasTold) {
    const std::array<std::uint16_t, 2> ranks{4, 1};
    const std::array<std::uint8_t, 2> skills{7, 9};
    hire(1, {.does = std::array{dig, craft}, .ranks = ranks, .skills = skills, .range = 50});
    const Training training = board.training(WorkerId{1}).value();
    EXPECT_EQ(training.does, (std::vector{craft, dig}));
    EXPECT_LT(training.ranks.at(0), training.ranks.at(1));
    EXPECT_EQ(training.skills, (std::vector<std::uint8_t>{9, 7}));
    EXPECT_EQ(training.range, 50U);

    board.set_site(SiteId{3}, {{2, 0}, std::array{bar, ore}, 20, -1}).value();
    const Site site = board.site(SiteId{3}).value();
    EXPECT_TRUE(std::ranges::equal(site.accepts, std::array{ore, bar}));
    EXPECT_EQ(std::tuple(site.at.x, site.capacity, site.priority), std::tuple(2, 20, -1));

    post(7, {.type = craft, .priority = 5});
    board.force(JobId{7}, WorkerId{1}).value();
    EXPECT_FALSE(board.status(JobId{7})->leader);
    step();
    const JobStatus status = board.status(JobId{7}).value();
    EXPECT_EQ(status.priority, 5);
    EXPECT_EQ(status.leader, WorkerId{1});
    EXPECT_EQ(status.forced_on, WorkerId{1});
    EXPECT_FALSE(board.status(JobId{8}) || board.site(SiteId{8}) || board.training(WorkerId{8}));
}

TEST_F(Explain, FollowsAWorkerFromIdleToBusy) {
    board.set_worker(WorkerId{1}, {.does = std::array{craft}}).value();
    EXPECT_EQ(about_worker(1), "It has not asked for work.");
    hire(1, 0);
    EXPECT_EQ(about_worker(1), "It is looking for work.");
    step();
    EXPECT_EQ(about_worker(1), "It is idle because there is no free work that it may take.");
    post(8, 30, {{bar}});
    post(7, 20, {{log, 2}});
    step();
    EXPECT_EQ(about_worker(1), "It is idle because job 7 needs more of kind 1.");
    set_fence(true);
    put(1, 21, log, 5);
    step();
    EXPECT_EQ(about_worker(1), "It is idle because job 7 is out of its reach.");
    EXPECT_EQ(to_string(explain(7)), "It is out of reach of its workers.");
    set_fence(false);
    step();
    EXPECT_EQ(about_worker(1), "It is doing job 7.");
    EXPECT_EQ(to_string(explain(7)), "It is being done by worker 1.");
}

TEST_F(Explain, AJobThatAFlierCouldDoIsStillOutOfAWalkersReach) {
    set_fence(true);
    board.set_worker(WorkerId{2}, {.does = std::array{craft}, .mover = Mover{1}}).value();
    hire(1, 0);
    hire(3, 10);
    post(7, 20);
    step();
    EXPECT_EQ(explain(7).reason, Reason::queued);
    EXPECT_EQ(board.explain(WorkerId{1})->why.reason, Reason::unreachable);
    EXPECT_EQ(board.explain(WorkerId{3})->state, WorkerState::no_footing);
}

TEST_F(Explain, NamesWhoHoldsAStackAndWhatHasNoRoom) {
    hire(1, 0);
    hire(2, 0, {JobType::haul});
    put(1, 3, log, 5);
    post(7, 5, {{log, 2}});
    step();
    EXPECT_EQ(about_worker(2), "It is idle because there is no room to store kind 1.");
    board.set_site(SiteId{1}, {.at = {6, 0}}).value();
    step();
    EXPECT_EQ(about_worker(2), "It is hauling.");
    const std::vector<Holder> holders = board.explain(StackId{1}).value();
    ASSERT_EQ(holders, (std::vector<Holder>{{WorkerId{2}, {}, 3}, {WorkerId{1}, JobId{7}, 2}}));
    EXPECT_EQ(to_string(holders[0]), "A claim on 3 is held by worker 2, to haul.");
    EXPECT_EQ(to_string(holders[1]), "A claim on 2 is held by worker 1, for job 7.");
    EXPECT_TRUE(fails_with(board.explain(StackId{9}), "stack 9 is not on the board"));
    EXPECT_TRUE(fails_with(board.explain(WorkerId{9}), "worker 9 is not on the board"));
}

TEST_F(Explain, SaysWhyAnInputIsLackingAndWhomATeamWaitsFor) {
    const std::array logs{log};
    hire(1, 0);
    post(7, 1, {{ore, 1, logs}});
    board.set_stack(StackId{1}, {.kind = log, .forbidden = true}).value();
    EXPECT_EQ(to_string(explain(7)), "It needs more of kind 0 or its like, and some is forbidden.");
    set_fence(true);
    put(1, 20, log, 1);
    EXPECT_EQ(explain(7).lack, Lack::out_of_reach);
    board.remove_stack(StackId{1}).value();
    EXPECT_EQ(explain(7).lack, Lack::absent);

    hire(2, 5, {dig, craft});
    post(8, {.type = dig, .at = {5, 0}, .makes = std::array{Amount{ore}}});
    step();
    EXPECT_EQ(explain(7).lack, Lack::coming);
    post(9, {.min_workers = 2});
    step();
    EXPECT_EQ(about_worker(1), "It is doing job 9, and waits for 1 more worker.");
}

TEST_F(Explain, CountsTheCommonestReasonFirst) {
    hire(1, 0);
    post(1, 1);
    for (std::uint64_t id = 2; id < 5; ++id) post(id, 1, {{ore}});
    post(5, 2);
    post(6, 3);
    post(7, 3);
    board.cancel(JobId{4}).value();
    step();
    EXPECT_EQ(board.count_reasons(),
              (std::vector<ReasonCount>{
                  {Reason::queued, 3}, {Reason::missing_input, 2}, {Reason::taken, 1}}));
}

TEST_F(Explain, AJobThatACrowdHasPassedOverIsNotQueued) {
    for (std::uint64_t id = 1; id <= 100; ++id) hire(id, {.range = 2});
    post(1, 8);
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(board.count_reasons(), (std::vector<ReasonCount>{{Reason::not_allowed, 1}}));
}

/// A small board on which anything may change, with few enough workers that `explain_all` is exact.
class RandomBoard {
public:
    explicit RandomBoard(std::uint64_t seed)
        : random_(seed),
          options_{.areas = &rooms_,
                   .movers = 2,
                   .judge = seed % 4 == 0 ? &whims_ : nullptr,
                   .back_off = 3},
          board_(options_),
          workers_(seed % 2 == 0 ? 6 : 24) {
        draw_zone(Zone{1});
        draw_zone(Zone{2});
    }

    void play_step() {
        for (int i = 0; i < 6; ++i) change_something();
        if (chance(random_, 5)) board_ = Board::load(board_.save(), options_).value();
        for (const Step& step : board_.step()) {
            if (chance(random_, 50)) board_.decline(step.ticket);
        }
        EXPECT_TRUE(succeeds(board_.audit()));
    }

    void compare(std::set<Reason>& seen) const {
        const auto fields = [](const Explanation& why) {
            return std::tuple(why.reason, why.worker, why.missing, why.has_substitutes, why.lack,
                              why.workers_lacking);
        };
        board_.explain_all([&](JobId id, const Explanation& expected) {
            const Explanation why = board_.explain(id).value();
            EXPECT_TRUE(fields(why) == fields(expected))
                << to_string(why) << " Expected: " << to_string(expected);
            seen.insert(why.reason);
        });
    }

private:
    /// A row of tiles, cut by walls at odd x. Mover 1 passes every second wall.
    struct Rooms final : Areas {
        [[nodiscard]] Area area_at(Position at, Mover mover) const override {
            if (at.y != 0 || at.x < 0 || at.x > 8) return Area::none;
            std::uint32_t room = 1;
            for (const int x : walls) {
                if (x > at.x || (mover == Mover{1} && x % 4 == 1)) continue;
                if (x == at.x) return Area::none;
                ++room;
            }
            return Area{room};
        }
        std::set<int> walls{3, 5};
    };

    Position anywhere() { return {pick(random_, 0, 8), chance(random_, 3) ? 5 : 0}; }
    template <class T>
    T up_to(int max) {
        return static_cast<T>(pick(random_, 0, max));
    }

    // Calls that name something absent, or a busy worker, fail and change nothing.
    void change_something() {
        const int roll = pick(random_, 1, 100);
        const auto worker = up_to<WorkerId>(workers_ - 1);
        const auto job = up_to<JobId>(19);
        if (roll <= 20) return set_worker(worker);
        if (roll <= 45) return post(job);
        if (roll <= 57) return set_stack();
        if (roll <= 60) return draw_zone(static_cast<Zone>(pick(random_, 1, 2)));
        if (roll <= 63) return toggle_wall(1 + 2 * pick(random_, 0, 3));
        if (roll <= 68) {
            std::ignore = board_.remove_worker(worker);
        } else if (roll <= 76) {
            std::ignore = board_.move_worker(worker, anywhere());
        } else if (roll <= 90) {
            std::ignore = board_.request_work(worker, anywhere());
        } else if (roll <= 96) {
            std::ignore = board_.cancel(job);
        } else if (roll <= 98) {
            std::ignore = board_.hold(job, true);
        } else {
            std::ignore = board_.force(job, worker);
        }
    }

    void set_worker(WorkerId id) {
        const std::array does{up_to<JobType>(1), JobType{2}};
        const std::array skills{up_to<std::uint8_t>(2), up_to<std::uint8_t>(1)};
        const std::size_t count = chance(random_, 20) ? 2 : 1;
        Worker worker{.at = anywhere(),
                      .does = std::span(does).first(count),
                      .mover = up_to<Mover>(1),
                      .skills = std::span(skills).first(count)};
        if (chance(random_, 40)) worker.zone = up_to<Zone>(2);
        if (chance(random_, 25)) worker.range = up_to<std::uint32_t>(3);
        board_.set_worker(id, worker).value();
        std::ignore = board_.request_work(id, worker.at);
    }

    void post(JobId id) {
        const std::array needs{Need{ore}, Need{log}};
        const std::array makes{Amount{bar}};
        const std::array after{up_to<JobId>(19)};
        Job job{.type = up_to<JobType>(2),
                .at = anywhere(),
                .beside = chance(random_, 30),
                .needs = std::span(needs).first(up_to<std::size_t>(2)),
                .makes = makes,
                .skill = up_to<std::uint8_t>(2)};
        if (chance(random_, 30)) job.keep = 1;
        if (chance(random_, 5)) job.after = after;
        if (chance(random_, 10)) job.station = up_to<StackId>(11);
        if (chance(random_, 5)) job.min_workers = 2;
        std::ignore = board_.post(id, job);
    }

    void set_stack() {
        const auto id = up_to<StackId>(11);
        const Stack stack{.at = anywhere(), .kind = up_to<Kind>(2), .fixed = chance(random_, 15)};
        std::ignore = board_.set_stack(id, stack);
    }

    void draw_zone(Zone zone) {
        const int x = pick(random_, 0, 6);
        const Box box{{x, 0}, {x + 4, 0}};
        board_.set_zone(zone, {&box, 1}).value();
    }

    void toggle_wall(int x) {
        if (rooms_.walls.erase(x) == 0) rooms_.walls.insert(x);
        board_.map_changed({{0, 0}, {8, 0}});
    }

    Random random_;
    Rooms rooms_;
    plain::Whims whims_;
    BoardOptions options_;
    Board board_;
    int workers_;
};

TEST(ExplainOneJob, AgreesWithExplainAllOnRandomBoards) {
    std::set<Reason> seen;
    for (std::uint64_t seed = 0; seed < seeds(80) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        RandomBoard board(seed);
        for (int step = 0; step < 100 && !HasFailure(); ++step) {
            board.play_step();
            board.compare(seen);
        }
    }
    for (const Reason reason :
         {Reason::missing_input, Reason::no_worker, Reason::no_skill, Reason::unreachable,
          Reason::not_allowed, Reason::backed_off, Reason::in_stock, Reason::queued}) {
        EXPECT_TRUE(seen.contains(reason)) << to_string(Explanation{reason});
    }
}

}  // namespace
}  // namespace throng::jobs
