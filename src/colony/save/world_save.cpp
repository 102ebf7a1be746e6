#include "save/world_save.hpp"
#include "inspect/audit.hpp"
#include "save/ai_save.hpp"
#include "save/board_load.hpp"
#include "save/commands_save.hpp"
#include "save/entities_save.hpp"
#include "save/fields.hpp"
#include "save/format_2.hpp"
#include "save/names_save.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

using detail::Reader;
using detail::Writer;

void counter_fields(auto& archive, auto& world) {
    archive(world.workers.ids.issued, world.jobs.ids.issued, world.ground.stack_ids.issued,
            world.ground.stockpiles.ids.issued, world.jobs.names_finished, world.movers_who_do,
            world.totals);
}

Result<> load_present_format(Reader& in, World& world, AiState* ai, CommandLayer& commands) {
    Ground& ground = world.ground;
    const auto read = [&](auto& record) { in(record); };
    counter_fields(in, world);
    load_catalog(in, world.catalog);
    for (Slot kind = 0; kind < world.catalog.kinds().size(); ++kind)
        ground.restore_total(static_cast<jobs::Kind>(kind), in.get<Units>());
    load_name_table(in, world.workers.names, read);
    load_name_table(in, world.jobs.names, read);
    if (ai != nullptr) ai->library.load(in);
    const std::vector<Slot> terms = load_commands(in, commands, world.jobs);
    load_stockpiles(in, world.catalog, ground);
    load_stacks(in, world.catalog, ground, read);
    load_jobs(in, world.jobs, ground, [&](Job& job) {
        in(job);
        if (in.expect(job.terms < terms.size())) job.terms = terms[job.terms];
    });
    for (const Slot slot : terms) world.jobs.release_terms(slot);
    load_workers(in, world.workers, world.walkers.load(in, world.now), read);
    world.held_walls.load(in, [&](Slot job) { return world.jobs.is_open(job); });
    load_dangers(in, world.dangers, world.grid.size());
    THRONG_TRY(load_board(in, world));
    return ai != nullptr ? load_minds(in, *ai, world.workers, world.now) : in.close();
}

}  // namespace

void save_world(Writer& out, const World& world, const AiState* ai, const CommandQueue& commands) {
    const Ground& ground = world.ground;
    out(world.now, world.random.state());
    counter_fields(out, world);
    save_catalog(out, world.catalog);
    for (Slot kind = 0; kind < world.catalog.kinds().size(); ++kind)
        out(ground.count(static_cast<jobs::Kind>(kind)).total);
    save_name_table(out, world.workers.names);
    save_name_table(out, world.jobs.names);
    if (ai != nullptr) ai->library.save(out);
    const std::vector<Slot> terms_numbers = save_commands(out, commands, world.jobs);
    save_stockpiles(out, ground.stockpiles);
    save_stacks(out, ground.stacks);
    save_jobs(out, world.jobs, terms_numbers);
    world.walkers.save(out);
    save_workers(out, world.workers);
    world.held_walls.save(out);
    save_dangers(out, world.dangers);
    out(world.board.save());
    if (ai != nullptr) save_minds(out, *ai, world.workers);
}

Result<> load_world(Reader& in, World& world, AiState* ai, CommandLayer& commands) {
    world.now = static_cast<Tick>(in.take_signed());
    if (!in.expect(world.now >= 0 && world.now < minds::forever)) return in.close();
    world.random = Random(in.get<std::uint64_t>());
    THRONG_TRY(in.version() == 2 ? load_format_2(in, world, ai, commands)
                                 : load_present_format(in, world, ai, commands));
    const Result<> valid = audit_world(world, ai);
    return valid ? valid : in.damaged(valid.error().message);
}

}  // namespace throng::colony
