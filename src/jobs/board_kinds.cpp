// The calls of Board that describe kinds and their variants.
#include "board_state.hpp"

namespace throng::jobs {
namespace {

Result<> check_unused(const BoardData& data, Kind kind) {
    const auto in_use = [&](const char* where) {
        return detail::invalid(
            "kind", "kind " + number_of(kind) + " cannot change while units of it are " + where);
    };
    if (data.inventory.has_stacks_of(kind)) return in_use("in a stack");
    if (data.index.buckets.coming(kind) != 0) return in_use("being hauled, used or made");
    if (data.index.buckets.in_kits(kind) != 0) return in_use("in a kit");
    return {};
}

}  // namespace

Result<> Board::set_kind(Kind kind, const KindInfo& info) {
    BoardData& data = state_->data;
    THRONG_TRY(data.kinds.check(kind, info));
    KindInfo next = info;
    if (info.base) next.weight = data.kinds.weight_of(*info.base);
    if (next == data.kinds.info(kind)) return {};
    THRONG_TRY(check_unused(data, kind));
    data.kinds.set(kind, info);
    if (next.weight != 1) data.workers.weigh_loads();
    if (data.kinds.is_shared(kind)) data.index.buckets.note_variant(kind);
    return {};
}

Result<> Board::forget_kind(Kind kind) {
    if (state_->data.kinds.has_variants(kind))
        return detail::invalid(
            "kind", "kind " + number_of(kind) + " still has variants; forget those first");
    THRONG_TRY(check_unused(state_->data, kind));
    return set_kind(kind, {});
}

KindInfo Board::kind_info(Kind kind) const {
    return state_->data.kinds.info(kind);
}

std::optional<Kind> Board::take_aged_kind() {
    return state_->data.kinds.take_aged();
}

std::int64_t Board::step_count() const {
    return static_cast<std::int64_t>(state_->data.backoffs.now());
}

void Board::for_each_stack_of(Kind kind, FunctionRef<void(const StackView&)> visit) const {
    const Inventory& inventory = state_->data.inventory;
    for (const Slot slot : inventory.stacks_of(kind)) visit(inventory.view(slot));
}

}  // namespace throng::jobs
