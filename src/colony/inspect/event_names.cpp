// The names of the enumerators in events.
#include <array>
#include "throng/colony/events.hpp"

namespace throng::colony {
namespace {

template <class Enum, std::size_t count>
std::string_view name_among(const std::array<const char*, count>& names, Enum value) {
    const auto index = static_cast<std::size_t>(value);
    return index < count ? names[index] : "";
}

}  // namespace

std::string_view to_string(EventKind kind) {
    static constexpr std::array names{"join",
                                      "moved",
                                      "step",
                                      "tile",
                                      "done",
                                      "left",
                                      "posted",
                                      "cancelled",
                                      "assigned",
                                      "started",
                                      "abandoned",
                                      "created",
                                      "destroyed",
                                      "picked_up",
                                      "put_down",
                                      "shifted",
                                      "hauled",
                                      "helped",
                                      "used",
                                      "use_failed",
                                      "activity_changed",
                                      "need_changed",
                                      "retrained",
                                      "progressed",
                                      "job_changed",
                                      "user_changed",
                                      "stack_added",
                                      "stack_changed",
                                      "stack_removed",
                                      "stockpile_added",
                                      "stockpile_removed",
                                      "link_added",
                                      "link_removed",
                                      "danger_added",
                                      "danger_ended",
                                      "arrived",
                                      "order_ended",
                                      "updated",
                                      "job_moved",
                                      "lifted",
                                      "laid_down",
                                      "finishing",
                                      "round_ended",
                                      "called",
                                      "call_ended",
                                      "equipped",
                                      "unequipped",
                                      "spoiled",
                                      "blocked",
                                      "script_ended"};
    static_assert(names.size() == event_kind_count);
    return name_among(names, kind);
}

std::string_view to_string(Activity activity) {
    static constexpr std::array names{
        "idle",        "walking", "working",  "waiting", "stepping_aside", "away",    "assisting",
        "using_items", "roaming", "marching", "holding", "downed",         "awaiting"};
    static_assert(names.size() == static_cast<std::size_t>(Activity::awaiting) + 1);
    return name_among(names, activity);
}

std::string_view to_string(Task task) {
    static constexpr std::array names{"none", "job", "help", "haul", "use"};
    static_assert(names.size() == static_cast<std::size_t>(Task::use) + 1);
    return name_among(names, task);
}

std::string_view to_string(OrderKind order) {
    static constexpr std::array names{"none", "walk", "job", "haul", "equip"};
    static_assert(names.size() == static_cast<std::size_t>(OrderKind::equip) + 1);
    return name_among(names, order);
}

std::string_view to_string(Cause cause) {
    static constexpr std::array names{"none",          "job_cancelled", "interrupted",
                                      "removed",       "ordered",       "retrained",
                                      "zone_changed",  "items_changed", "stockpile_changed",
                                      "unreachable",   "too_far",       "would_trap",
                                      "made_way",      "mind",          "taken_over",
                                      "team_broke_up", "claim_lost",    "missing_items",
                                      "busy",          "satisfied",     "wanted",
                                      "full",          "better_plan",   "needed",
                                      "danger",        "no_partner",    "put_off",
                                      "already_built", "no_support",    "replaced",
                                      "released",      "downed",        "restrained",
                                      "no_room",       "job_changed",   "target_gone",
                                      "failed",        "another_round", "spoiled",
                                      "owner_changed", "blocked"};
    static_assert(names.size() == static_cast<std::size_t>(Cause::blocked) + 1);
    return name_among(names, cause);
}

}  // namespace throng::colony
