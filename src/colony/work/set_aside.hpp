// The units that a job on one particular stack is done to. They are a variant of their own for as
// long as the job is open, so nobody else takes them, and they are known again wherever they are
// dropped.
#pragma once

#include "data/ground.hpp"
#include "data/variants.hpp"

namespace throng::colony {

/// Follow each call with `handle_changes`.
struct SetAside {
    /// Makes units of a stack a variant of their own, and returns them.
    [[nodiscard]] Result<jobs::Amount> take(const Stack& stack, Units quantity) const {
        const Result<jobs::Kind> kind = variants.set_aside(stack.kind);
        if (!kind) return kind.error();
        ground.watches = true;
        ground.convert(stack, *kind, quantity);
        return jobs::Amount{*kind, quantity};
    }

    void assign(Slot job, jobs::Amount units) const {
        jobs.set_aside.find_or_add(job, units);
        jobs.set_aside_for.find_or_add(units.kind, job);
    }

    /// Gives back what is left of the units of a job that is over. None are in a worker's load.
    void release(Slot job) const {
        const jobs::Kind kind = jobs.set_aside.value_or(job, {}).kind;
        jobs.set_aside.erase(job);
        jobs.set_aside_for.erase(kind);
        give_back(kind);
    }

    void give_back(jobs::Kind kind) const {
        const KindRecord record = ground.catalog()[kind];
        std::pmr::vector<Stack> stacks(ground.changed_stacks.get_allocator());
        ground.list_stacks_of(kind, stacks);
        for (const Stack& stack : stacks) {
            // With no number to be had, the units lose their traits rather than be lost.
            const Result<jobs::Kind> plain = variants.with_marks(kind, Marks::of(record.traits));
            ground.convert(stack, plain ? *plain : record.base, stack.quantity);
        }
        variants.retire(kind);
    }

    JobStore& jobs;
    Ground& ground;
    Variants& variants;
};

}  // namespace throng::colony
