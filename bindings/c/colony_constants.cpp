// The colony's constants: that each equals its C++ enumerator, and their names.
#include "colony.hpp"

namespace throng::c {
namespace {

static_assert(THRONG_EVENT_JOIN == number_of(colony::EventKind::join));
static_assert(THRONG_EVENT_MOVED == number_of(colony::EventKind::moved));
static_assert(THRONG_EVENT_STEP == number_of(colony::EventKind::step));
static_assert(THRONG_EVENT_TILE == number_of(colony::EventKind::tile));
static_assert(THRONG_EVENT_DONE == number_of(colony::EventKind::done));
static_assert(THRONG_EVENT_LEFT == number_of(colony::EventKind::left));
static_assert(THRONG_EVENT_POSTED == number_of(colony::EventKind::posted));
static_assert(THRONG_EVENT_CANCELLED == number_of(colony::EventKind::cancelled));
static_assert(THRONG_EVENT_ASSIGNED == number_of(colony::EventKind::assigned));
static_assert(THRONG_EVENT_STARTED == number_of(colony::EventKind::started));
static_assert(THRONG_EVENT_ABANDONED == number_of(colony::EventKind::abandoned));
static_assert(THRONG_EVENT_CREATED == number_of(colony::EventKind::created));
static_assert(THRONG_EVENT_DESTROYED == number_of(colony::EventKind::destroyed));
static_assert(THRONG_EVENT_PICKED_UP == number_of(colony::EventKind::picked_up));
static_assert(THRONG_EVENT_PUT_DOWN == number_of(colony::EventKind::put_down));
static_assert(THRONG_EVENT_SHIFTED == number_of(colony::EventKind::shifted));
static_assert(THRONG_EVENT_HAULED == number_of(colony::EventKind::hauled));
static_assert(THRONG_EVENT_HELPED == number_of(colony::EventKind::helped));
static_assert(THRONG_EVENT_USED == number_of(colony::EventKind::used));
static_assert(THRONG_EVENT_USE_FAILED == number_of(colony::EventKind::use_failed));
static_assert(THRONG_EVENT_ACTIVITY_CHANGED == number_of(colony::EventKind::activity_changed));
static_assert(THRONG_EVENT_NEED_CHANGED == number_of(colony::EventKind::need_changed));
static_assert(THRONG_EVENT_RETRAINED == number_of(colony::EventKind::retrained));
static_assert(THRONG_EVENT_PROGRESSED == number_of(colony::EventKind::progressed));
static_assert(THRONG_EVENT_JOB_CHANGED == number_of(colony::EventKind::job_changed));
static_assert(THRONG_EVENT_USER_CHANGED == number_of(colony::EventKind::user_changed));
static_assert(THRONG_EVENT_STACK_ADDED == number_of(colony::EventKind::stack_added));
static_assert(THRONG_EVENT_STACK_CHANGED == number_of(colony::EventKind::stack_changed));
static_assert(THRONG_EVENT_STACK_REMOVED == number_of(colony::EventKind::stack_removed));
static_assert(THRONG_EVENT_STOCKPILE_ADDED == number_of(colony::EventKind::stockpile_added));
static_assert(THRONG_EVENT_STOCKPILE_REMOVED == number_of(colony::EventKind::stockpile_removed));
static_assert(THRONG_EVENT_LINK_ADDED == number_of(colony::EventKind::link_added));
static_assert(THRONG_EVENT_LINK_REMOVED == number_of(colony::EventKind::link_removed));
static_assert(THRONG_EVENT_DANGER_ADDED == number_of(colony::EventKind::danger_added));
static_assert(THRONG_EVENT_DANGER_ENDED == number_of(colony::EventKind::danger_ended));
static_assert(THRONG_EVENT_ARRIVED == number_of(colony::EventKind::arrived));
static_assert(THRONG_EVENT_ORDER_ENDED == number_of(colony::EventKind::order_ended));
static_assert(THRONG_EVENT_UPDATED == number_of(colony::EventKind::updated));
static_assert(THRONG_EVENT_JOB_MOVED == number_of(colony::EventKind::job_moved));
static_assert(THRONG_EVENT_LIFTED == number_of(colony::EventKind::lifted));
static_assert(THRONG_EVENT_LAID_DOWN == number_of(colony::EventKind::laid_down));
static_assert(THRONG_EVENT_FINISHING == number_of(colony::EventKind::finishing));
static_assert(THRONG_EVENT_ROUND_ENDED == number_of(colony::EventKind::round_ended));
static_assert(THRONG_EVENT_CALLED == number_of(colony::EventKind::called));
static_assert(THRONG_EVENT_CALL_ENDED == number_of(colony::EventKind::call_ended));
static_assert(THRONG_EVENT_EQUIPPED == number_of(colony::EventKind::equipped));
static_assert(THRONG_EVENT_UNEQUIPPED == number_of(colony::EventKind::unequipped));
static_assert(THRONG_EVENT_SPOILED == number_of(colony::EventKind::spoiled));
static_assert(THRONG_EVENT_BLOCKED == number_of(colony::EventKind::blocked));
static_assert(THRONG_EVENT_SCRIPT_ENDED == number_of(colony::EventKind::script_ended));
static_assert(THRONG_ALL_EVENTS == colony::all_events.bits, "a kind of event has no constant");
static_assert(THRONG_DEFAULT_EVENTS == colony::default_events.bits);

static_assert(THRONG_JOINED == number_of(colony::EventKind::join));
static_assert(THRONG_MOVED == number_of(colony::EventKind::moved));
static_assert(THRONG_STEPPED == number_of(colony::EventKind::step));
static_assert(THRONG_TILE == number_of(colony::EventKind::tile));
static_assert(THRONG_DONE == number_of(colony::EventKind::done));

static_assert(THRONG_IDLE == number_of(colony::Activity::idle));
static_assert(THRONG_WALKING == number_of(colony::Activity::walking));
static_assert(THRONG_WORKING == number_of(colony::Activity::working));
static_assert(THRONG_WAITING_FOR_ROOM == number_of(colony::Activity::waiting));
static_assert(THRONG_MAKING_WAY == number_of(colony::Activity::stepping_aside));
static_assert(THRONG_AWAY == number_of(colony::Activity::away));
static_assert(THRONG_ASSISTING == number_of(colony::Activity::assisting));
static_assert(THRONG_USING == number_of(colony::Activity::using_items));
static_assert(THRONG_ROAMING == number_of(colony::Activity::roaming));
static_assert(THRONG_MARCHING == number_of(colony::Activity::marching));
static_assert(THRONG_HOLDING == number_of(colony::Activity::holding));
static_assert(THRONG_DOWNED == number_of(colony::Activity::downed));
static_assert(THRONG_AWAITING == number_of(colony::Activity::awaiting));

static_assert(THRONG_TASK_NONE == number_of(colony::Task::none));
static_assert(THRONG_TASK_JOB == number_of(colony::Task::job));
static_assert(THRONG_TASK_HELP == number_of(colony::Task::help));
static_assert(THRONG_TASK_HAUL == number_of(colony::Task::haul));
static_assert(THRONG_TASK_USE == number_of(colony::Task::use));

static_assert(THRONG_ORDER_NONE == number_of(colony::OrderKind::none));
static_assert(THRONG_ORDER_WALK == number_of(colony::OrderKind::walk));
static_assert(THRONG_ORDER_JOB == number_of(colony::OrderKind::job));
static_assert(THRONG_ORDER_HAUL == number_of(colony::OrderKind::haul));
static_assert(THRONG_ORDER_EQUIP == number_of(colony::OrderKind::equip));

static_assert(THRONG_CAUSE_NONE == number_of(colony::Cause::none));
static_assert(THRONG_CAUSE_JOB_CANCELLED == number_of(colony::Cause::job_cancelled));
static_assert(THRONG_CAUSE_INTERRUPTED == number_of(colony::Cause::interrupted));
static_assert(THRONG_CAUSE_REMOVED == number_of(colony::Cause::removed));
static_assert(THRONG_CAUSE_ORDERED == number_of(colony::Cause::ordered));
static_assert(THRONG_CAUSE_RETRAINED == number_of(colony::Cause::retrained));
static_assert(THRONG_CAUSE_ZONE_CHANGED == number_of(colony::Cause::zone_changed));
static_assert(THRONG_CAUSE_ITEMS_CHANGED == number_of(colony::Cause::items_changed));
static_assert(THRONG_CAUSE_STOCKPILE_CHANGED == number_of(colony::Cause::stockpile_changed));
static_assert(THRONG_CAUSE_UNREACHABLE == number_of(colony::Cause::unreachable));
static_assert(THRONG_CAUSE_TOO_FAR == number_of(colony::Cause::too_far));
static_assert(THRONG_CAUSE_WOULD_TRAP == number_of(colony::Cause::would_trap));
static_assert(THRONG_CAUSE_MADE_WAY == number_of(colony::Cause::made_way));
static_assert(THRONG_CAUSE_MIND == number_of(colony::Cause::mind));
static_assert(THRONG_CAUSE_TAKEN_OVER == number_of(colony::Cause::taken_over));
static_assert(THRONG_CAUSE_TEAM_BROKE_UP == number_of(colony::Cause::team_broke_up));
static_assert(THRONG_CAUSE_CLAIM_LOST == number_of(colony::Cause::claim_lost));
static_assert(THRONG_CAUSE_MISSING_ITEMS == number_of(colony::Cause::missing_items));
static_assert(THRONG_CAUSE_BUSY == number_of(colony::Cause::busy));
static_assert(THRONG_CAUSE_SATISFIED == number_of(colony::Cause::satisfied));
static_assert(THRONG_CAUSE_WANTED == number_of(colony::Cause::wanted));
static_assert(THRONG_CAUSE_FULL == number_of(colony::Cause::full));
static_assert(THRONG_CAUSE_BETTER_PLAN == number_of(colony::Cause::better_plan));
static_assert(THRONG_CAUSE_NEEDED == number_of(colony::Cause::needed));
static_assert(THRONG_CAUSE_DANGER == number_of(colony::Cause::danger));
static_assert(THRONG_CAUSE_NO_PARTNER == number_of(colony::Cause::no_partner));
static_assert(THRONG_CAUSE_PUT_OFF == number_of(colony::Cause::put_off));
static_assert(THRONG_CAUSE_ALREADY_BUILT == number_of(colony::Cause::already_built));
static_assert(THRONG_CAUSE_NO_SUPPORT == number_of(colony::Cause::no_support));
static_assert(THRONG_CAUSE_REPLACED == number_of(colony::Cause::replaced));
static_assert(THRONG_CAUSE_RELEASED == number_of(colony::Cause::released));
static_assert(THRONG_CAUSE_DOWNED == number_of(colony::Cause::downed));
static_assert(THRONG_CAUSE_RESTRAINED == number_of(colony::Cause::restrained));
static_assert(THRONG_CAUSE_NO_ROOM == number_of(colony::Cause::no_room));
static_assert(THRONG_CAUSE_JOB_CHANGED == number_of(colony::Cause::job_changed));
static_assert(THRONG_CAUSE_TARGET_GONE == number_of(colony::Cause::target_gone));
static_assert(THRONG_CAUSE_FAILED == number_of(colony::Cause::failed));
static_assert(THRONG_CAUSE_ANOTHER_ROUND == number_of(colony::Cause::another_round));
static_assert(THRONG_CAUSE_SPOILED == number_of(colony::Cause::spoiled));
static_assert(THRONG_CAUSE_OWNER_CHANGED == number_of(colony::Cause::owner_changed));
static_assert(THRONG_CAUSE_BLOCKED == number_of(colony::Cause::blocked));

static_assert(THRONG_WHEN_ALWAYS == number_of(colony::When::always));
static_assert(THRONG_WHEN_IN_DANGER == number_of(colony::When::in_danger));
static_assert(THRONG_WHEN_HAS_MAIL == number_of(colony::When::has_mail));

static_assert(THRONG_NOTICE_PRINTED == number_of(colony::Notice::Kind::printed));
static_assert(THRONG_NOTICE_OVERRUN == number_of(colony::Notice::Kind::overrun));
static_assert(THRONG_NOTICE_EXPIRED == number_of(colony::Notice::Kind::expired));
static_assert(THRONG_NOTICE_FAULT == number_of(colony::Notice::Kind::fault));

static_assert(THRONG_VERDICT_RUNNING == number_of(minds::Verdict::Kind::running));
static_assert(THRONG_VERDICT_CHOSEN == number_of(minds::Verdict::Kind::chosen));
static_assert(THRONG_VERDICT_OPENED == number_of(minds::Verdict::Kind::opened));
static_assert(THRONG_VERDICT_OUTRANKED == number_of(minds::Verdict::Kind::outranked));
static_assert(THRONG_VERDICT_INAPPLICABLE == number_of(minds::Verdict::Kind::inapplicable));
static_assert(THRONG_VERDICT_UNREADY == number_of(minds::Verdict::Kind::unready));
static_assert(THRONG_VERDICT_RESTING == number_of(minds::Verdict::Kind::resting));
static_assert(THRONG_VERDICT_PRUNED == number_of(minds::Verdict::Kind::pruned));

static_assert(
    std::is_same_v<std::variant_alternative_t<THRONG_VALUE_FLAG, colony::ScriptValue>, bool>);
static_assert(std::is_same_v<std::variant_alternative_t<THRONG_VALUE_NUMBER, colony::ScriptValue>,
                             std::int64_t>);
static_assert(std::is_same_v<std::variant_alternative_t<THRONG_VALUE_TEXT, colony::ScriptValue>,
                             std::string>);

/// So a binding lays them out alike whether its platform aligns 64 bits to 4 bytes or to 8.
template <class... Structs>
constexpr bool have_no_hidden_padding =
    ((std::has_unique_object_representations_v<Structs> && sizeof(Structs) % 8 == 0) && ...);
static_assert(have_no_hidden_padding<throng_value, throng_kind_definition, throng_need_definition,
                                     throng_block, throng_script, throng_tree_step,
                                     throng_tree_node, throng_definitions, throng_turn, throng_call,
                                     throng_notice, throng_verdict>);

static_assert(THRONG_REASON_TAKEN == number_of(jobs::Reason::taken));
static_assert(THRONG_REASON_AFTER == number_of(jobs::Reason::after));
static_assert(THRONG_REASON_MISSING_INPUT == number_of(jobs::Reason::missing_input));
static_assert(THRONG_REASON_NO_STATION == number_of(jobs::Reason::no_station));
static_assert(THRONG_REASON_NO_WORKER == number_of(jobs::Reason::no_worker));
static_assert(THRONG_REASON_NO_SKILL == number_of(jobs::Reason::no_skill));
static_assert(THRONG_REASON_UNREACHABLE == number_of(jobs::Reason::unreachable));
static_assert(THRONG_REASON_NOT_ALLOWED == number_of(jobs::Reason::not_allowed));
static_assert(THRONG_REASON_TOO_FEW == number_of(jobs::Reason::too_few));
static_assert(THRONG_REASON_HELD == number_of(jobs::Reason::held));
static_assert(THRONG_REASON_BACKED_OFF == number_of(jobs::Reason::backed_off));
static_assert(THRONG_REASON_STATION_BUSY == number_of(jobs::Reason::station_busy));
static_assert(THRONG_REASON_IN_STOCK == number_of(jobs::Reason::in_stock));
static_assert(THRONG_REASON_QUEUED == number_of(jobs::Reason::queued));
static_assert(THRONG_REASON_IN_DANGER == number_of(jobs::Reason::in_danger));
static_assert(THRONG_REASON_INPUTS_KEPT == number_of(jobs::Reason::inputs_kept));
static_assert(THRONG_REASON_BEING_SUPPLIED == number_of(jobs::Reason::being_supplied));
static_assert(THRONG_REASON_WOULD_BE_UNDONE == number_of(jobs::Reason::would_be_undone));
static_assert(THRONG_REASON_WOULD_TRAP == number_of(jobs::Reason::would_trap));

static_assert(THRONG_STATE_BUSY == number_of(jobs::WorkerState::busy));
static_assert(THRONG_STATE_RESERVING == number_of(jobs::WorkerState::reserving));
static_assert(THRONG_STATE_NOT_ASKING == number_of(jobs::WorkerState::not_asking));
static_assert(THRONG_STATE_ASKING == number_of(jobs::WorkerState::asking));
static_assert(THRONG_STATE_NO_FOOTING == number_of(jobs::WorkerState::no_footing));
static_assert(THRONG_STATE_BLOCKED == number_of(jobs::WorkerState::blocked));
static_assert(THRONG_STATE_NO_ROOM == number_of(jobs::WorkerState::no_room));
static_assert(THRONG_STATE_NO_WORK == number_of(jobs::WorkerState::no_work));
static_assert(THRONG_STATE_SUPPLYING == number_of(jobs::WorkerState::supplying));

static_assert(THRONG_RULE_AVOID_DANGER == 1 << number_of(jobs::Rule::avoid_danger));
static_assert(THRONG_RULE_FIRST_CALL == 1 << number_of(jobs::Rule::first_call));
static_assert(THRONG_RULE_NEEDS_BEFORE_HAULS == 1 << number_of(jobs::Rule::needs_before_hauls));
static_assert(THRONG_RULE_LEAVE_INPUTS == 1 << number_of(jobs::Rule::leave_inputs));
static_assert(THRONG_RULE_FULL_LOADS == 1 << number_of(jobs::Rule::full_loads));
static_assert(THRONG_RULE_SUPPLY_JOBS == 1 << number_of(jobs::Rule::supply_jobs));
static_assert(THRONG_RULE_TOP_UP_BY_LOAD == 1 << number_of(jobs::Rule::top_up_by_load));
static_assert(THRONG_RULE_CHANGE_PLANS == 1 << number_of(jobs::Rule::change_plans));
static_assert(THRONG_RULE_SPARE_SPECIALISTS == 1 << number_of(jobs::Rule::spare_specialists));
static_assert(THRONG_RULE_LEAVE_WAITING_TEAMS == 1 << number_of(jobs::Rule::leave_waiting_teams));
static_assert(THRONG_RULE_FETCH_FAR_GOODS == 1 << number_of(jobs::Rule::fetch_far_goods));
static_assert(THRONG_RULE_BILLS_COUNT_REACH == 1 << number_of(jobs::Rule::bills_count_reach));
static_assert(THRONG_RULE_BILLS_ANSWER_NEEDS == 1 << number_of(jobs::Rule::bills_answer_needs));
static_assert(THRONG_RULE_BILLS_NEVER_UNDO == 1 << number_of(jobs::Rule::bills_never_undo));
static_assert(THRONG_RULE_SPARE_MATERIALS == 1 << number_of(jobs::Rule::spare_materials));

/// `to_string` gives views of whole literals, which therefore end in a null.
template <class Enum>
const char* enumerator_name(std::uint32_t value) {
    return value <= UINT8_MAX ? colony::to_string(static_cast<Enum>(value)).data() : "";
}

}  // namespace
}  // namespace throng::c

const char* throng_event_kind_name(uint32_t kind) {
    return throng::c::enumerator_name<throng::colony::EventKind>(kind);
}

const char* throng_activity_name(uint32_t activity) {
    return throng::c::enumerator_name<throng::colony::Activity>(activity);
}

const char* throng_task_name(uint32_t task) {
    return throng::c::enumerator_name<throng::colony::Task>(task);
}

const char* throng_cause_name(uint32_t cause) {
    return throng::c::enumerator_name<throng::colony::Cause>(cause);
}

const char* throng_order_kind_name(uint32_t kind) {
    return throng::c::enumerator_name<throng::colony::OrderKind>(kind);
}
