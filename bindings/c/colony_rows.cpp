// A colony's snapshot as arrays, for drawing.
#include <cmath>

#include "colony.hpp"

using namespace throng;
using namespace throng::c;

namespace {

using World = colony::Snapshot;

void check_blend(float blend) {
    if (std::isnan(blend) || blend < 0 || blend > 1) refuse("'blend' must be from 0 to 1");
}

std::array<float, 2> blended_place(const World& world, const World::Worker& worker, float blend) {
    return worker.place_at(static_cast<double>(world.tick - 1) + blend);
}

void list_marks(const World& world, int32_t things, std::vector<throng_mark>& marks) {
    if (things == THRONG_STACKS) {
        for (const auto* stacks : {&world.stacks, &world.deliveries}) {
            for (const World::Stack& x : *stacks)
                marks.push_back(
                    {x.quantity, to_c(x.at), x.kind, static_cast<uint8_t>(x.forbidden), 0});
        }
    } else if (things == THRONG_JOBS) {
        for (const World::Job& x : world.jobs)
            marks.push_back({0, to_c(x.at), 0, 0, static_cast<uint8_t>(x.taken)});
    } else if (things == THRONG_SITES) {
        for (const Position at : world.stockpiles) marks.push_back({0, to_c(at), 0, 0, 0});
    } else {
        refuse("'things' must be THRONG_STACKS, THRONG_JOBS or THRONG_SITES");
    }
}

throng_worker_row row_of(const World& world, const World::Worker& worker, float blend) {
    const auto [x, y] = blended_place(world, worker, blend);
    return {.id = worker.id,
            .user = worker.user,
            .cargo = worker.cargo,
            .arrives = worker.arrives,
            .at = to_c(worker.at),
            .x = x,
            .y = y,
            .profession = worker.profession ? int32_t{*worker.profession} : -1,
            .step_ticks = worker.step_ticks,
            .cargo_kind = worker.cargo_kind,
            .step = {worker.step[0], worker.step[1]},
            .facing = {worker.facing[0], worker.facing[1]},
            .activity = number_of(worker.activity),
            .mover = number_of(worker.mover),
            .owner = worker.owner,
            .reserved = {}};
}

throng_stack_row row_of(const World::Stack& stack) {
    return {.id = stack.id,
            .user = stack.user,
            .job = stack.job,
            .quantity = stack.quantity,
            .traits = traits_of(stack.traits),
            .at = to_c(stack.at),
            .kind = stack.kind,
            .is_forbidden = flag_of(stack.forbidden),
            .reserved = 0};
}

throng_job_row row_of(const World& world, const World::Job& job) {
    const colony::Tick hundredths =
        std::min(job.done + job.rate * (world.tick - job.since), 100 * job.work);
    return {.id = job.id,
            .user = job.user,
            .worker = job.worker,
            .progress = job.progress_at(world.tick),
            .work = job.work,
            .at = to_c(job.at),
            .type = job.type,
            .rate = job.rate,
            .fraction = static_cast<uint8_t>(hundredths % 100),
            .is_taken = flag_of(job.taken),
            .reshapes = flag_of(job.reshapes),
            .owner = job.owner,
            .reserved = {}};
}

throng_cargo_row row_of(const World::Cargo& cargo) {
    return {.worker = cargo.worker,
            .quantity = cargo.quantity,
            .traits = traits_of(cargo.traits),
            .kind = cargo.kind,
            .in_kit = flag_of(cargo.in_kit),
            .reserved = {}};
}

}  // namespace

throng_status throng_colony_workers(throng_colony* colony, float blend,
                                    const throng_colonist** workers, size_t* count) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        check_blend(blend);
        const World world = self.colony.snapshot();
        self.workers.clear();
        for (const World::Worker& worker : world.workers) {
            const auto [x, y] = blended_place(world, worker, blend);
            self.workers.push_back({worker.id, worker.cargo, to_c(worker.at), x, y,
                                    static_cast<int16_t>(worker.profession.value_or(UINT16_MAX)),
                                    static_cast<uint8_t>(worker.activity),
                                    static_cast<uint8_t>(worker.mover)});
        }
        Output(workers, count).set(self.workers);
    });
}

throng_status throng_colony_marks(throng_colony* colony, int32_t things, const throng_mark** marks,
                                  size_t* count) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        const Output out(marks, count);
        self.marks.clear();
        list_marks(self.colony.snapshot(), things, self.marks);
        out.set(self.marks);
    });
}

throng_status throng_colony_worker_rows(throng_colony* colony, float blend, size_t struct_size,
                                        const throng_worker_row** rows, size_t* count) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        const RowsOutput out(self.answers.worker_rows, struct_size, rows, count);
        check_blend(blend);
        const World world = self.colony.snapshot();
        for (const World::Worker& worker : world.workers) out.add(row_of(world, worker, blend));
        out.finish();
    });
}

throng_status throng_colony_stack_rows(throng_colony* colony, size_t struct_size,
                                       const throng_stack_row** rows, size_t* count) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        const RowsOutput out(self.answers.stack_rows, struct_size, rows, count);
        const World world = self.colony.snapshot();
        for (const World::Stack& stack : world.stacks) out.add(row_of(stack));
        for (const World::Stack& inputs : world.deliveries) out.add(row_of(inputs));
        out.finish();
    });
}

throng_status throng_colony_job_rows(throng_colony* colony, size_t struct_size,
                                     const throng_job_row** rows, size_t* count) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        const RowsOutput out(self.answers.job_rows, struct_size, rows, count);
        const World world = self.colony.snapshot();
        for (const World::Job& job : world.jobs) out.add(row_of(world, job));
        out.finish();
    });
}

throng_status throng_colony_cargo_rows(throng_colony* colony, size_t struct_size,
                                       const throng_cargo_row** rows, size_t* count) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        const RowsOutput out(self.answers.cargo_rows, struct_size, rows, count);
        const World world = self.colony.snapshot();
        for (const World::Cargo& cargo : world.cargo) out.add(row_of(cargo));
        out.finish();
    });
}

throng_status throng_colony_stockpile_rows(throng_colony* colony, size_t struct_size,
                                           const throng_stockpile_row** rows, size_t* count) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        const RowsOutput out(self.answers.stockpile_rows, struct_size, rows, count);
        const World world = self.colony.snapshot();
        for (const World::StockpileTile& tile : world.stockpile_tiles)
            out.add({tile.id, tile.user, to_c(tile.at), tile.owner, {}});
        out.finish();
    });
}

throng_status throng_colony_danger_rows(throng_colony* colony, size_t struct_size,
                                        const throng_danger_row** rows, size_t* count) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        const RowsOutput out(self.answers.danger_rows, struct_size, rows, count);
        const World world = self.colony.snapshot();
        for (const World::Danger& danger : world.dangers)
            out.add({danger.until, to_c(danger.at), danger.radius});
        out.finish();
    });
}
