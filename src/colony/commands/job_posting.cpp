#include "commands/job_posting.hpp"

#include "commands/scatter.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/tasks/trace.hpp"
#include "work/job_driver.hpp"

namespace throng::colony {
namespace {

using detail::in_quotes;

/// Lists in `world.job_ids` the jobs that an order still comes after. False if one was cancelled.
bool find_leaders(World& world, const Order& order) {
    world.job_ids.clear();
    for (const Slot name : order.after) {
        if (world.job_names[name].finished) continue;
        if (world.job_names[name].cancelled) return false;
        world.job_ids.push_back(World::named_job(name));
    }
    return true;
}

/// "'a' after 'b' after 'a'", for a named job that would close a cycle.
std::string name_cycle(const World& world, const Order& order) {
    std::vector<Slot> reached_from(world.job_names.names().size(), no_slot);
    std::vector<Slot> frontier;
    const auto follow = [&](Slot name, const Order& job) {
        for (const Slot leader : job.after) {
            if (reached_from[leader] != no_slot || world.job_names[leader].finished) continue;
            reached_from[leader] = name;
            frontier.push_back(leader);
        }
    };
    follow(order.name, order);
    for (std::size_t next = 0; next < frontier.size();) {
        const Slot name = frontier[next++];
        const Slot job = world.job_names[name].job;
        if (job != no_slot) follow(name, world.order_of(job));
    }
    std::string cycle = in_quotes(world.job_names.names()[order.name]);
    Slot name = order.name;
    do {
        name = reached_from[name];
        cycle.insert(0, in_quotes(world.job_names.names()[name]) + " after ");
    } while (name != order.name);
    return cycle;
}

/// A job that is on the ground, and not yet on the board.
struct Laid {
    jobs::JobId id{};
    Position at{};
    Slot slot = no_slot;
};

std::optional<Laid> lay(World& world, Slot order_slot, Position at) {
    Order& order = world.commands[order_slot];
    if (!world.has_room(order, world.ground.job_count(), world.limits.jobs, "jobs")) return {};
    const Slot slot = world.ground.add_job(at, order_slot, order.tile.has_value());
    const auto id = order.name != no_slot ? World::named_job(order.name)
                                          : make_id<jobs::JobId>(world.jobs_posted++, slot);
    world.ground.job(slot).id = id;
    world.commands.retain(order_slot);
    return Laid{id, at, slot};
}

/// Reads nothing that `lay` writes.
class Poster {
public:
    Poster(World& world, const Order& order)
        : board_(world.board),
          map_(world.grid.size()),
          station_(order.station),
          job_{.type = order.type,
               .priority = order.priority,
               .beside = order.tile.has_value(),
               .needs = order.needs,
               .makes = order.makes,
               .after = world.job_ids,
               .keep = order.keep,
               .skill = order.skill,
               .min_workers = order.min_workers,
               .max_workers = order.max_workers} {}

    /// Fails only for a name that closes a cycle. All else was checked on submission.
    Result<> post(const Laid& laid) {
        job_.at = laid.at;
        if (station_) job_.station = stack_id(map_, {.at = laid.at, .kind = *station_});
        return board_.post(laid.id, job_);
    }

private:
    jobs::Board& board_;
    nav::Size map_;
    std::optional<jobs::Kind> station_;
    jobs::Job job_;
};

void post_in_turn(World& world, Slot order_slot) {
    Order& order = world.commands[order_slot];
    Poster poster(world, order);
    for_each_copy(world, order, [&](Position at) {
        const std::optional<Laid> laid = lay(world, order_slot, at);
        if (!laid) return false;
        if (!poster.post(*laid)) {
            world.ground.remove_job(laid->slot);
            world.warn(order, "it is skipped, because 'after' goes in a cycle: " +
                                  name_cycle(world, order));
            world.commands.release(order_slot);
            return false;
        }
        if (order.name != no_slot) world.job_names[order.name].job = laid->slot;
        return true;
    });
}

/// Posting a job takes about as long as finding it a tile and laying it there. So one lane posts a
/// batch while another lays the next, with the same result as in turn.
class PostingPipeline {
public:
    static constexpr std::size_t batch_size = 96;

    PostingPipeline(World& world, Slot order)
        : poster_(world, world.commands[order]),
          scatter_(world, world.commands[order]),
          world_(world),
          order_(order) {}

    void run(Executor& executor) {
        lay_batch(batches_[0]);
        for (std::size_t turn = 0; batches_[turn].size != 0; turn ^= 1U) {
            const auto work = [&](Batch lanes) {
                if (lanes.begin == 0) post_batch(batches_[turn]);
                if (lanes.end != 2) return;
                const TraceScope scope(executor.tracer(), "scatter jobs");
                lay_batch(batches_[turn ^ 1U]);
            };
            parallel_for(executor, 2, 1, work, "post jobs");
        }
    }

private:
    struct alignas(detail::cache_line) Buffer {
        std::array<Laid, batch_size> jobs{};
        std::size_t size = 0;
    };

    void lay_batch(Buffer& buffer) {
        for (buffer.size = 0; !is_over_ && buffer.size < batch_size;) {
            const std::optional<Position> at = scatter_.next();
            const std::optional<Laid> laid = at ? lay(world_, order_, *at) : std::nullopt;
            is_over_ = !laid;
            if (laid) buffer.jobs[buffer.size++] = *laid;
        }
    }

    void post_batch(const Buffer& buffer) {
        for (const Laid& laid : std::span(buffer.jobs).first(buffer.size))
            poster_.post(laid).value();
    }

    Poster poster_;
    std::array<Buffer, 2> batches_{};
    Scatter scatter_;
    World& world_;
    Slot order_;
    bool is_over_ = false;
};

}  // namespace

void post_jobs(World& world, Slot slot) {
    const Order& order = world.commands[slot];
    if (!find_leaders(world, order)) {
        if (order.name != no_slot) cancel_job(world, World::named_job(order.name));
        return;
    }
    const bool are_many =
        order.name == no_slot && !order.where.at &&
        std::cmp_greater(order.where.count.value_or(1), PostingPipeline::batch_size);
    if (!are_many || world.rules.executor == nullptr) return post_in_turn(world, slot);
    PostingPipeline(world, slot).run(*world.rules.executor);
}

void cancel_job(World& world, jobs::JobId job) {
    if (is_named(job)) world.job_names[slot_of(job)].cancelled = true;
    const auto cancelled = world.board.cancel(job);
    if (!cancelled) return;  // Never posted, and nothing waits for it.
    world.job_ids.assign(cancelled->begin(), cancelled->end());
    handle_changes(world);
    for (const jobs::JobId id : world.job_ids) {
        if (is_named(id)) world.job_names[slot_of(id)].cancelled = true;
        close_job(world, world.find(id));
    }
}

}  // namespace throng::colony
