#include "save/commands_save.hpp"
#include "commands/packing.hpp"

namespace throng::colony {

static void fields(auto& archive, CommandState& x) {
    archive(x.number, x.rank, x.every, x.last_scattered, x.has_warned, x.job_terms);
}

namespace {

Command take_command(detail::Reader& in, std::uint32_t format) {
    detail::Reader packed(in.take_text());
    Command command = read_whole_command(packed, format);
    in.expect(packed.close().has_value());
    return command;
}

}  // namespace

std::vector<Slot> save_commands(detail::Writer& out, const CommandQueue& queue,
                                const JobStore& jobs) {
    std::vector<Slot> used;
    for (Slot slot = 0; slot < jobs.terms.extent(); ++slot) {
        if (jobs.terms[slot].users != 0) used.push_back(slot);
    }
    std::ranges::sort(used, {}, [&](Slot slot) { return jobs.terms[slot].command; });
    std::vector<Slot> numbers(jobs.terms.extent());
    out(command_format, queue.submitted, used.size());
    for (Slot number = 0; const Slot slot : used) {
        const JobTerms& terms = jobs.terms[slot];
        out(terms.command, terms.has_warned, terms.packed);
        numbers[slot] = number++;
    }
    out(queue.size());
    queue.for_each([&](const QueuedCommand& command, Tick tick) {
        CommandState state = static_cast<const CommandState&>(command);
        if (state.job_terms != no_slot) state.job_terms = numbers[state.job_terms];
        out(tick, state, command.packed);
    });
    out(jobs.awaited.size());
    for (const auto& [id, job] : jobs.awaited.sorted()) out(id, job.finished, job.cancelled);
    return numbers;
}

std::vector<Slot> load_commands(detail::Reader& in, CommandLayer& commands, JobStore& jobs) {
    const std::uint32_t format = in.below(command_format + 1);
    in(commands.queue.submitted);
    std::vector<Slot> slots;
    for (std::size_t left = in.count(); in.more(left);) {
        const auto number = in.get<std::uint64_t>();
        const auto has_warned = in.get<bool>();
        const Command command = take_command(in, format);
        if (!in.expect(std::holds_alternative<Jobs>(command))) break;
        const Result<Slot> slot = commands.restore_terms(std::get<Jobs>(command), number);
        if (!in.expect(slot.has_value())) break;
        jobs.terms[slots.emplace_back(*slot)].has_warned = has_warned;
    }
    for (std::size_t left = in.count(); in.more(left);) {
        const auto tick = in.get<Tick>();
        auto state = in.get<CommandState>();
        const Command command = take_command(in, format);
        if (!in.expect(state.job_terms == no_slot || state.job_terms < slots.size())) break;
        if (state.job_terms != no_slot) jobs.retain_terms(state.job_terms = slots[state.job_terms]);
        in.expect(commands.restore_queued(command, state, tick).has_value());
    }
    for (std::size_t left = in.count(); in.more(left);) {
        AwaitedJob* job = jobs.awaited.find(in.get<std::uint64_t>());
        if (in.expect(job != nullptr)) in(job->finished, job->cancelled);
    }
    return slots;
}

}  // namespace throng::colony
