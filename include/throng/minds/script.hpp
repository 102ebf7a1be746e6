// A program that is a graph of blocks, as a visual-script or behaviour-tree editor makes it.
//
//     const auto patrol = Script::create("patrol", {.start = "for ever", .blocks = {
//         {"for ever", Block::Loop{.body = "round"}},
//         {"round", Block::Sequence{{"to the gate", "rest"}}},
//         {"to the gate", Block::Call{"walk_to", {12, 3}}},
//         {"rest", Block::Wait{60}}}}).value();
//     runner.start(ada, *patrol).value();
//
// Each block succeeds or fails. Blocks name each other, and several may name the same one, but none
// may lead back to itself. io/script_files.hpp reads a graph from a file.
#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "throng/minds/program.hpp"

namespace throng::minds {

/// A `Value` that owns its text.
using Literal = std::variant<std::monostate, bool, std::int64_t, std::string>;

struct Block {
    /// Runs each in turn, and fails at the first that does.
    struct Sequence {
        std::vector<std::string> blocks{};
    };
    /// Ends as `then` or `otherwise` does, and succeeds if that is empty.
    struct Branch {
        std::string condition{};
        std::string then{};
        std::string otherwise{};
    };
    /// Fails if its body does.
    struct Loop {
        std::string body{};
        std::int64_t times = 0;   ///< 0 for no end.
        std::string condition{};  ///< If given, it runs before each round, and ends it by failing.
    };
    struct Wait {
        Tick ticks = 1;
    };
    /// Ends as `Reply::succeeded` says. With `min` or `max`, the first result must be a number
    /// within them.
    struct Call {
        std::string function{};
        std::vector<Literal> arguments{};
        std::optional<std::int64_t> min{};
        std::optional<std::int64_t> max{};
    };

    std::string name{};
    std::variant<Sequence, Branch, Loop, Wait, Call> what;
};

/// At most 256 blocks deep.
struct Graph {
    std::string start{};
    std::vector<Block> blocks{};
};

struct ScriptData;

class Script final : public Program {
    struct Key {};

public:
    static Result<std::shared_ptr<Script>> create(std::string_view name, const Graph& graph,
                                                  std::pmr::memory_resource* memory = nullptr);
    Script(Key, std::shared_ptr<const ScriptData> data) : data_(std::move(data)) {}

    /// Gives it a new graph, and so a new version. Not while a runner runs.
    Result<> replace(const Graph& graph);

    [[nodiscard]] std::string_view name() const override;
    [[nodiscard]] std::uint64_t version() const override;
    [[nodiscard]] Result<> check(std::span<const Function> functions) const override;
    [[nodiscard]] std::shared_ptr<Process> start(Who who,
                                                 std::pmr::memory_resource* memory) const override;

private:
    std::shared_ptr<const ScriptData> data_;
};

}  // namespace throng::minds
