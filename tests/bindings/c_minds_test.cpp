// Actions that a C game runs, and what it tells and asks its workers' minds.
#include "c_minds.hpp"

namespace {

/// A colony with the tree "hand". It flees, or else fights while it remembers "alarm", or else does
/// the host action "chore".
struct Farm : OwnColony {
    explicit Farm(const Fields& settings = {}) : OwnColony(OwnGrid(16, 16), settings) {
        const Steps flee{step_of(THRONG_DO_FLEE)};
        const Steps fight{step_of(THRONG_DO_HOST, "fight")};
        const Steps chore{step_of(THRONG_DO_HOST, "chore")};
        Nodes nodes{action_of("flee", 100, flee), action_of("fight", 90, fight),
                    action_of("chore", 10, chore)};
        nodes[0].when = THRONG_WHEN_IN_DANGER;
        nodes[1].memory = "alarm";
        EXPECT_EQ(define_tree(handle, branch_of("hand", nodes)), THRONG_OK) << throng_last_error();
        apply("workers", {THRONG_AT("at", 0, 0, 0), THRONG_TEXT("does", "dig"),
                          THRONG_NUMBER("ticks_per_tile", 2), THRONG_TEXT("tree", "hand")});
    }

    /// Ticks until there is a turn, and returns it.
    throng_turn next_turn() {
        for (int left = 500; left > 0 && list(throng_colony_turns).empty(); --left) {
            tick();
            for (const throng_full_event& event : list(throng_colony_full_events)) {
                if (event.kind == THRONG_EVENT_SCRIPT_ENDED)
                    story += std::string("ended: ") + throng_cause_name(event.cause) + "\n";
            }
            for (const throng_notice& notice : list(throng_colony_notices))
                story += std::string(notice.text) + "\n";
            EXPECT_EQ(throng_colony_audit(handle), THRONG_OK) << throng_last_error();
        }
        const std::span turns = list(throng_colony_turns);
        if (!turns.empty()) return turns[0];
        ADD_FAILURE() << "no turn came";
        return {0, 0, 0, "", nullptr, 0, 0, {}};
    }
    void begin(const char* function, const Values& arguments = {}) {
        const throng_turn turn = next_turn();
        OK(throng_colony_call_from_action(handle, turn.worker, turn.call, function,
                                          arguments.data(), arguments.size()));
    }
    /// Makes a call, and returns its results as text.
    std::string make(const char* function, const Values& arguments = {}) {
        begin(function, arguments);
        const throng_turn turn = next_turn();
        std::string text = turn.succeeded != 0 ? "" : "failed: ";
        for (const throng_value& value : std::span(turn.results, turn.result_count)) {
            const std::array<std::string, 4> forms{"nothing", value.number != 0 ? "true" : "false",
                                                   std::to_string(value.number), value.text};
            text += forms.at(value.type) + " ";
        }
        return text;
    }
    std::int64_t now() const {
        throng_totals totals{};
        EXPECT_EQ(throng_colony_totals(handle, &totals), THRONG_OK);
        return totals.tick;
    }

    std::string story;
};

throng_value whole(std::int64_t number) {
    return THRONG_NUMBER_VALUE(number);
}
throng_value word(const char* text) {
    return THRONG_TEXT_VALUE(text);
}

TEST(CMinds, AHostActionMakesTheCallsOfAScript) {
    Farm farm({THRONG_TEXT("kinds", "ore")});
    EXPECT_STREQ(farm.next_turn().action, "chore");
    EXPECT_EQ(farm.next_turn().calls_made, 0);
    EXPECT_EQ(farm.make("walk_to", {whole(5), whole(2)}), "true ");
    EXPECT_EQ(farm.make("position"), "5 2 0 ");
    EXPECT_EQ(farm.make("claim"), "failed: false ");
    EXPECT_EQ(farm.make("post", {word("type"), word("dig"), word("x"), whole(9), word("work"),
                                 whole(3), word("makes.ore"), whole(2)}),
              "true ");
    EXPECT_EQ(farm.make("claim"), "9 2 0 dig ");
    EXPECT_EQ(farm.make("work"), "true ");
    EXPECT_EQ(farm.make("claim", {word("ore")}), "9 2 0 ");
    EXPECT_EQ(farm.make("use", {whole(4)}), "true ");
    EXPECT_EQ(farm.make("count", {word("ore")}), "1 ");
    const std::int64_t before = farm.now();
    EXPECT_EQ(farm.make("wait", {whole(30)}), "true ");
    EXPECT_EQ(farm.now(), before + 31);

    const std::string long_text(256, 'x');
    EXPECT_EQ(farm.make("remember", {word(long_text.c_str()), word(long_text.c_str())}), "");
    throng_value value{};
    OK(throng_colony_recall(farm, 1, long_text.c_str(), &value));
    EXPECT_EQ(value.text, long_text);
    const std::array<std::int64_t, 2> numbers{7, -8};
    OK(throng_colony_send(farm, 1, "hello", numbers.data(), 2));
    EXPECT_EQ(farm.make("receive"), "0 hello 7 -8 ");

    EXPECT_EQ(farm.next_turn().calls_made, 12);
    OK(throng_colony_end_action(farm, 1, farm.next_turn().call, 1));
    OK(throng_colony_end_action(farm, 1, farm.next_turn().call, 0));
    const std::int64_t failed_at = farm.now();
    EXPECT_EQ(farm.next_turn().calls_made, 0);
    EXPECT_GT(farm.now(), failed_at + 60);
    EXPECT_EQ(farm.story, "ended: none\nended: failed\n");
}

TEST(CMinds, AWrongCallFailsTheActionAndNotTheMind) {
    Farm farm;
    farm.begin("wlak_to");
    farm.begin("walk_to", {word("home")});
    farm.begin("need", {word("thirst")});
    farm.begin("wait", {whole(-1)});
    farm.begin("host_turn");
    EXPECT_EQ(farm.make("id"), "1 ");
    for (const char* part :
         {"host:chore: there is no function 'wlak_to'; did you mean 'walk_to'?",
          "host:chore: walk_to: 'x' must be a number", "host:chore: need: there is no need",
          "host:chore: wait: it takes one number", "no function 'host_turn'"})
        EXPECT_NE(farm.story.find(part), std::string::npos) << part << " is not in\n" << farm.story;
}

TEST(CMinds, TheGameLearnsOfEveryWayThatAnActionIsCutShort) {
    Farm farm;
    farm.begin("walk_to", {whole(15), whole(15)});
    farm.tick(5);
    const throng_value yes = THRONG_FLAG_VALUE(true);
    OK(throng_colony_remember(farm, 1, "alarm", &yes));
    const throng_turn fight = farm.next_turn();
    EXPECT_STREQ(fight.action, "fight");
    const throng_verdict* verdicts = nullptr;
    size_t count = 0;
    OK(throng_colony_verdicts(farm, 1, sizeof *verdicts, &verdicts, &count));
    ASSERT_EQ(count, 4U);
    EXPECT_EQ(verdicts[1].kind, THRONG_VERDICT_INAPPLICABLE);
    EXPECT_EQ(std::tuple(int{verdicts[2].kind}, verdicts[2].depth, verdicts[2].priority,
                         std::string(verdicts[2].step)),
              std::tuple(int{THRONG_VERDICT_RUNNING}, 1, 90, std::string("host:fight")));
    EXPECT_EQ(std::tuple(int{verdicts[3].kind}, verdicts[3].bound, verdicts[3].priority),
              std::tuple(int{THRONG_VERDICT_PRUNED}, 10, -1));

    OK(farm.submit("interrupts", {THRONG_NUMBER("worker", 1), THRONG_NUMBER("ticks", 3)}));
    EXPECT_TRUE(refused(throng_colony_end_action(farm, 1, fight.call, 1), THRONG_NOT_FOUND,
                        "does not wait"));
    farm.begin("wait", {whole(400)});
    farm.tick();
    const throng_position here = farm.view(throng_colony_view_worker, 1).at;
    OK(throng_colony_add_danger(farm, &here, 3, 50));
    const throng_value nothing{};
    OK(throng_colony_remember(farm, 1, "alarm", &nothing));
    EXPECT_STREQ(farm.next_turn().action, "chore");
    EXPECT_EQ(farm.story, "ended: mind\nended: interrupted\nended: mind\n");

    farm.apply("removals", {THRONG_NUMBER("worker", 1)});
    farm.tick();
    EXPECT_EQ(std::ranges::count(farm.list(throng_colony_full_events), THRONG_EVENT_SCRIPT_ENDED,
                                 &throng_full_event::kind),
              1);
}

TEST(CMinds, AnActionCanGoOnForEver) {
    Farm farm({THRONG_NUMBER("journal", 100)});
    for (int i = 0; i < 200; ++i) farm.begin("now");
    EXPECT_EQ(farm.next_turn().calls_made, 200);
    EXPECT_EQ(farm.story, "");
}

TEST(CMinds, MisuseIsRefusedAndTheTurnGoesOnWaiting) {
    Farm farm;
    const std::uint64_t call = farm.next_turn().call;
    const std::uint64_t hash = farm.hash();
    const auto invalid = [](throng_status status, const char* part) {
        return refused(status, THRONG_INVALID_ARGUMENT, part);
    };
    const auto call_with = [&](const Values& values) {
        return throng_colony_call_from_action(farm, 1, call, "print", values.data(), values.size());
    };
    EXPECT_TRUE(invalid(call_with(Values(400, whole(1))), "too many arguments"));
    EXPECT_TRUE(invalid(call_with({word(nullptr)}), "'text' is null"));
    EXPECT_TRUE(invalid(call_with({{0, nullptr, nullptr, 9, 0}}), "THRONG_VALUE_ constant"));
    EXPECT_TRUE(invalid(call_with({{5, nullptr, nullptr, 0, 0}}), "needs a 'type'"));
    EXPECT_TRUE(
        invalid(throng_colony_call_from_action(farm, 1, call, nullptr, nullptr, 0), "'function'"));
    EXPECT_TRUE(invalid(throng_colony_end_action(farm, 1, call, 2), "0 or 1"));
    EXPECT_TRUE(invalid(throng_colony_answer(farm, 1, call, nullptr, 0), "is a turn"));
    EXPECT_TRUE(invalid(throng_colony_remember(farm, 1, "key", nullptr), "'value' is null"));
    EXPECT_TRUE(invalid(throng_colony_recall(farm, 1, "key", nullptr), "'value' is null"));
    EXPECT_TRUE(invalid(throng_colony_send(farm, 1, "a", std::array<std::int64_t, 3>{}.data(), 3),
                        "two numbers"));
    const throng_position off_map{16, 0, 0};
    EXPECT_TRUE(invalid(throng_colony_add_danger(farm, &off_map, 1, 1), "off the map"));
    const throng_turn* turns = nullptr;
    size_t count = 0;
    EXPECT_TRUE(invalid(throng_colony_turns(farm, 8, &turns, &count), "'struct_size'"));
    for (const auto& [worker, id] :
         {std::pair<std::uint64_t, std::uint64_t>{1, 0}, {1, call + 1}, {0, call}, {2, call}})
        EXPECT_EQ(throng_colony_end_action(farm, worker, id, 1), THRONG_NOT_FOUND);
    EXPECT_TRUE(farm.list(throng_colony_calls).empty());
    EXPECT_EQ(farm.hash(), hash);
}

/// Answers every turn by what it holds alone.
void answer_turns(const OwnColony& colony) {
    for (const throng_turn& turn : colony.list(throng_colony_turns)) {
        const std::int64_t last = turn.result_count != 0 ? turn.results[0].number : 0;
        const std::array<std::pair<const char*, Values>, 5> calls{{{"wander", {whole(3)}},
                                                                   {"position", {}},
                                                                   {"wait", {whole(last)}},
                                                                   {"claim", {}},
                                                                   {"work", {}}}};
        if (turn.succeeded == 0 || turn.calls_made == std::ssize(calls)) {
            OK(throng_colony_end_action(colony, turn.worker, turn.call, turn.succeeded));
            continue;
        }
        const auto& [function, values] = calls.at(static_cast<std::size_t>(turn.calls_made));
        OK(throng_colony_call_from_action(colony, turn.worker, turn.call, function, values.data(),
                                          values.size()));
    }
}

TEST(CMinds, ASaveInTheMiddleOfActionsGoesOnAlikeOnAnyThreads) {
    const Farm farm;
    farm.apply("workers", {THRONG_NUMBER("count", 150), THRONG_TEXT("does", "dig"),
                           THRONG_NUMBER("ticks_per_tile", 2), THRONG_TEXT("tree", "hand")});
    farm.apply("jobs", {THRONG_NUMBER("count", 30), THRONG_TEXT("type", "dig"),
                        THRONG_NUMBER("work", 4), THRONG_NUMBER("every", 10)});
    Own<throng_executor> executor;
    const throng_executor_options three{sizeof three, 3, nullptr, nullptr};
    OK(throng_executor_create(&three, executor.out()));
    auto options = defaults<throng_colony_options>();
    options.executor = executor;
    OwnColony copy;
    for (int half_tick = 0; half_tick < 200; ++half_tick) {
        if (half_tick % 7 == 0) {  // So both before and after the turns are answered.
            const std::string saved = save_of(half_tick == 0 ? farm.handle : copy.handle);
            OK(throng_colony_load(&options, saved.data(), saved.size(), copy.out()));
        }
        for (const OwnColony* each : std::array<const OwnColony*, 2>{&farm, &copy})
            half_tick % 2 == 0 ? each->tick() : answer_turns(*each);
        ASSERT_EQ(copy.hash(), farm.hash()) << half_tick;
    }
    throng_totals totals{};
    OK(throng_colony_totals(copy, &totals));
    EXPECT_GT(totals.jobs_done, 100);
}

}  // namespace
