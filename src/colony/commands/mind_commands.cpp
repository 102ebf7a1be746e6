// The commands that speak to a worker's mind.
#include "ai/mind_memory.hpp"
#include "commands/command_families.hpp"
#include "commands/command_run.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

struct MessageCommand : CommandDefinition<Message> {
    static constexpr CommandHeader header{
        .tag = 20,
        .name = "Message",
        .table = "messages",
        .help = "Sends a letter to a worker's [mind](minds.md#calls)."};

    static void describe(FieldVisitor field, Message& message) {
        describe_worker(field, message.worker);
        field(&message.text,
              {.key = "text", .help = "At most 256 bytes", .required = true, .may_be_empty = true});
        field(&message.numbers, {.key = "numbers", .help = "At most two"});
    }

    static Result<> check(const CheckContext& /*context*/, const Message& message) {
        if (message.numbers.size() >= values_per_letter)
            return detail::invalid("numbers", "a message has at most two numbers");
        return check_text("text", message.text);
    }

    static void run(CommandRun& run, const Message& message) {
        const WorkerStore& workers = run.state.workers;
        const Slot slot = run.require(workers.look_up(message.worker));
        if (slot == no_slot) return;
        std::array<minds::Value, values_per_letter> values{message.text};
        std::ranges::copy(message.numbers, values.begin() + 1);
        write_letter(run.scratch.letter, 0, values);
        const bool has_mind = workers[slot].has_mind;
        if (has_mind && run.ai->actor(slot).take_letter(run.scratch.letter)) return;
        run.skip("the " + workers.subject_of(slot) +
                 (has_mind ? " has a full mailbox" : " has no mind"));
    }
};

struct AnswerCommand : CommandDefinition<Answer> {
    static constexpr CommandHeader header{
        .tag = 29,
        .name = "Answer",
        .table = "answers",
        .help =
            "Answers the [call](outcomes.md#functions-that-take-time) that a worker's script waits "
            "on."};

    static void describe(FieldVisitor field, Answer& answer) {
        describe_worker(field, answer.worker);
        field(&answer.call, {.key = "call",
                             .help = "The id of the call; whichever it is if left out",
                             .min = 1,
                             .zero_is_unset = true});
        field(&answer.values, {.key = "values", .help = "What the call returns: at most four"});
    }

    static Result<> check(const CheckContext& /*context*/, const Answer& answer) {
        if (answer.values.size() > minds::Reply::max_values)
            return detail::invalid("values", "an answer has at most four values");
        for (const ScriptValue& value : answer.values) {
            if (const auto* text = std::get_if<std::string>(&value))
                THRONG_TRY(check_text("values", *text));
        }
        return {};
    }

    static void run(CommandRun& run, const Answer& answer) {
        const WorkerStore& workers = run.state.workers;
        const Slot slot = run.require(workers.look_up(answer.worker));
        if (slot == no_slot) return;
        if (run.ai == nullptr || !run.ai->state.calls.contains(slot))
            return run.skip("the " + workers.subject_of(slot) + " waits on no call");
        if (answer.call != 0 && answer.call != run.ai->state.calls.at(slot).id)
            return run.skip("the " + workers.subject_of(slot) + " no longer waits on that call");
        minds::Reply reply;
        for (const ScriptValue& value : answer.values) reply.values[reply.count++] = view_of(value);
        run.ai->actor(slot).end_call(Cause::none);
        run.ai->actor(slot).finish(reply);
    }
};

struct RememberCommand : CommandDefinition<Remember> {
    static constexpr CommandHeader header{
        .tag = 34,
        .name = "Remember",
        .table = "memories",
        .help =
            "Sets or forgets a key in the [memory](minds.md#calls) of a worker's mind, which "
            "then thinks."};

    static void describe(FieldVisitor field, Remember& memory) {
        describe_worker(field, memory.worker);
        field(&memory.key, {.key = "key", .help = "At most 256 bytes", .required = true});
        field(&memory.value,
              {.key = "value",
               .help = "A number, a text, `true` or `false`. If left out, the key is forgotten"});
    }

    static Result<> check(const CheckContext& /*context*/, const Remember& memory) {
        if (const auto* text = std::get_if<std::string>(&memory.value))
            THRONG_TRY(check_text("value", *text));
        return check_text("key", memory.key);
    }

    static void run(CommandRun& run, const Remember& memory) {
        const WorkerStore& workers = run.state.workers;
        const Slot slot = run.require(workers.look_up(memory.worker));
        if (slot == no_slot) return;
        if (!workers[slot].has_mind)
            return run.skip("the " + workers.subject_of(slot) + " has no mind");
        AiState& ai = run.ai->state;
        if (const Result<> kept = remember(ai.of(slot), memory.key, view_of(memory.value)); !kept)
            return run.skip(kept.error().message);
        ai.minds.wake(slot);
    }
};

}  // namespace

std::span<const CommandType> mind_commands() {
    return command_family<MessageCommand, AnswerCommand, RememberCommand>;
}

}  // namespace throng::colony
