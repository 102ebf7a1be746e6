#include "assign/far_goods.hpp"

#include "search/candidate_filter.hpp"
#include "search/neighbours.hpp"

namespace throng::jobs {
namespace {

constexpr std::uint64_t inspection_period = 1024;
constexpr std::uint8_t overdue_after = 2;
constexpr std::size_t overdue_in_a_shard = 2;
constexpr std::size_t most_overdue = 1024;
constexpr std::size_t tries_in_a_step = 8;

bool is_haul(const Step& step) {
    return !step.job;
}

}  // namespace

void FarGoods::run(std::span<Step> assigned) {
    if (!data_.follows(Rule::fetch_far_goods) || !data_.skills.has_anyone(JobType::haul, 0)) return;
    const std::uint64_t phase = data_.backoffs.now() % inspection_period;
    shards_.clear();
    data_.index.shards().for_each_shard_of(
        static_cast<unsigned>(phase % partition_count), [&](ShardKey key, const Shard* shard) {
            const std::uint64_t round = detail::scramble(static_cast<std::uint64_t>(key)) %
                                        (inspection_period / partition_count);
            if (round == phase / partition_count) shards_.push_back(shard);
        });
    if (shards_.empty() && (overdue_.empty() || std::ranges::none_of(assigned, is_haul))) return;

    data_.settle();
    std::ranges::sort(shards_, {}, &Shard::corner);
    for (const Shard* shard : shards_) inspect(*shard);
    for (std::size_t left = std::min(overdue_.size(), tries_in_a_step); left != 0; --left) {
        const StackId id = overdue_.front();
        overdue_.pop_front();
        if (!send_porter(id, assigned)) overdue_.push_back(id);
    }
}

void FarGoods::inspect(const Shard& shard) {
    Inventory& inventory = data_.inventory;
    loose_.clear();
    const auto list_stacks = [&](Slot slot) {
        const Part& part = data_.index.part(shard, slot);
        if (part.category.thing != Thing::stack || part.category.floor() != loose ||
            data_.index.buckets[part.bucket].state != Readiness::ready)
            return;
        for_each_bit(part.chunks, [&](unsigned chunk) {
            shard.chunks[chunk].for_each_between(0, ~std::uint32_t{0}, [&](Entry entry) {
                if ((entry.key & tags::category) == part.tag) {
                    loose_.push_back(entry.slot);
                    inventory.prefetch_stack(entry.slot);
                }
                return true;
            });
        });
    };
    for_each_bit(shard.used_parts, list_stacks);
    data_.index.for_each_extra_part(shard, list_stacks);
    std::ranges::sort(loose_);
    loose_.erase(std::ranges::unique(loose_).begin(), loose_.end());

    // A part's chunks and its tag may cover stacks of other parts.
    std::erase_if(loose_, [&](Slot slot) {
        const StackRecord& stack = inventory.stack(slot);
        bool is_ready = false;
        data_.index.for_each_bucket(stack.piles, stack.at, [&](Slot pile) {
            is_ready |= data_.index.buckets[pile].state == Readiness::ready;
        });
        if (!is_ready || !stack.offered_loose) return true;
        if (stack.passed_over < UINT8_MAX)
            inventory.set_passed_over(slot, static_cast<std::uint8_t>(stack.passed_over + 1));
        return stack.passed_over < overdue_after;
    });
    const auto count = static_cast<std::ptrdiff_t>(std::min(loose_.size(), overdue_in_a_shard));
    std::ranges::partial_sort(loose_, loose_.begin() + count, {}, [&](Slot slot) {
        return std::pair(-inventory.stack(slot).passed_over, inventory.stack(slot).id);
    });
    for (const Slot slot : std::span(loose_.begin(), loose_.begin() + count)) {
        // It starts to count again, so one that nobody will haul does not stand in the way of
        // others.
        inventory.set_passed_over(slot, 1);
        if (std::ranges::count(overdue_, inventory.stack(slot).id) != 0) continue;
        if (overdue_.size() == most_overdue) overdue_.pop_front();
        overdue_.push_back(inventory.stack(slot).id);
    }
}

bool FarGoods::send_porter(StackId id, std::span<Step> assigned) {
    const Slot slot = data_.inventory.find(id);
    if (slot == no_slot || data_.inventory.stack(slot).passed_over == 0) return true;
    const StackRecord& stack = data_.inventory.stack(slot);
    data_.settle();

    Proposal haul{.target = {no_way, {static_cast<std::uint64_t>(id), stack.at, slot}},
                  .thing = Thing::stack};
    Step* replaced = nullptr;
    for (Step& step : assigned) {
        const Distance distance = data_.places.line().between(step.at, stack.at);
        if (!is_haul(step) || distance >= haul.target.distance || !tickets_.is_current(step.ticket))
            continue;
        const WorkerRecord& porter = data_.workers[step.ticket.index];
        const Bucket* pile =
            bucket_in(data_, data_.workers.reachable_from(porter), stack.piles, stack.at);
        if (pile == nullptr || pile->state != Readiness::ready ||
            !CandidateFilter(data_, porter,
                             data_.workers.trade(porter, JobType::haul))(haul.target.record))
            continue;
        haul.target.distance = distance;
        haul.worker = step.ticket.index;
        replaced = &step;
    }
    if (replaced == nullptr) return false;

    takes_.clear();
    if (!is_still_offered(data_, haul)) return false;
    complete(data_, haul, takes_);
    if (haul.takes().front().quantity <= 0) return true;
    tickets_.dismiss(haul.worker);
    *replaced = tickets_.open(haul);
    return true;
}

}  // namespace throng::jobs
