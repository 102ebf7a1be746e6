// A runner with a few functions, and a record of what its scripts do.
#pragma once

#include <algorithm>
#include <array>

#include "support/checks.hpp"
#include "throng/minds/runner.hpp"

namespace throng::minds {

inline std::string text_of(std::span<const Value> values) {
    std::string text;
    for (const Value& value : values) {
        if (const auto* word = std::get_if<std::string_view>(&value)) text += *word;
        if (const auto* number = std::get_if<std::int64_t>(&value)) text += std::to_string(*number);
        if (const auto* flag = std::get_if<bool>(&value)) text += *flag ? "true" : "false";
        text += ' ';
    }
    return text;
}

/// `say` records its arguments and gives the first back. `ask` does so a run later. `cost` costs
/// what it is given, `now` gives the number of the run, and `refuse` does.
class Stage {
public:
    explicit Stage(const ScriptLimits& limits = {}, Executor* executor = nullptr,
                   std::pmr::memory_resource* memory = nullptr)
        : runner(Runner::create({functions(), limits, executor, memory}).value()) {}

    void run(int times = 1) {
        for (; times > 0; --times, ++now) {
            for (const Outcome& outcome : runner.run()) note(outcome);
        }
    }

    /// Into a new runner, so that nothing but the bytes is left.
    void save_and_load(const Program& program, const ScriptLimits& limits = {}) {
        const std::string saved = runner.save();
        const std::uint64_t hash = runner.hash();
        runner = Runner::create({functions(), limits}).value();
        ASSERT_TRUE(succeeds(runner.load(saved, [&](Who, std::string_view) { return &program; })));
        ASSERT_EQ(runner.hash(), hash);
    }

    Tick now = 0;
    std::vector<std::string> said = std::vector<std::string>(256);  ///< By mind.
    Runner runner;

private:
    Reply say(Who who, std::span<const Value> arguments) {
        said.at(who) += text_of(arguments);
        return arguments.empty() ? Reply{} : Reply{arguments.front()};
    }

    std::vector<Function> functions() {
        const auto cost = [](const Call& call) {
            Reply reply;
            reply.work = std::get<std::int64_t>(call.arguments.front());
            return reply;
        };
        return {{"ask"},
                {"say", [this](const Call& call) { return say(call.who, call.arguments); }},
                {"cost", cost},
                {"now", [this](const Call&) { return Reply{now}; }},
                {"refuse", [](const Call&) { return Reply::refusal("no"); }}};
    }

    void note(const Outcome& outcome) {
        constexpr std::array<const char*, 5> endings{"", "succeeded", "failed",
                                                     "expired: ", "faulted: "};
        said.at(outcome.who)
            .append(endings.at(static_cast<std::size_t>(outcome.kind)))
            .append(outcome.message);
        if (outcome.kind == Outcome::Kind::asks)
            runner.answer(outcome.who, say(outcome.who, outcome.arguments));
    }
};

inline testing::AssertionResult has_part(const std::string& text, std::string_view part) {
    if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << '"' << text << "\" lacks: " << part;
}

/// Runs a program for three minds, once straight through and once loaded anew after every run.
inline void expect_same_when_loaded(const Program& program, Work slice, int runs) {
    const ScriptLimits limits{.budget = {4 * slice + slice / 2}, .slice = slice};
    Stage straight(limits);
    Stage loaded(limits);
    for (Stage* stage : {&straight, &loaded}) {
        for (const Who who : {0U, 1U, 64U}) stage->runner.start(who, program, 7).value();
    }
    for (int run = 0; run < runs && !testing::Test::HasFailure(); ++run) {
        loaded.save_and_load(program, limits);
        loaded.run();
        straight.run();
        ASSERT_EQ(loaded.runner.hash(), straight.runner.hash())
            << "in run " << run << ": " << loaded.said[0];
    }
    EXPECT_EQ(loaded.said, straight.said);
    EXPECT_TRUE(straight.said[64].ends_with("succeeded")) << straight.said[64];
}

}  // namespace throng::minds
