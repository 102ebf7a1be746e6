#include "order.hpp"

namespace throng::godot {
namespace {

/// The argument keeps the order alive until Godot makes the deferred call.
void end_as_refused(Order& order, const Variant& /*itself*/) {
    order.end("refused");
}

}  // namespace

Reference<Order> Order::given_to(std::int64_t workers) {
    Reference<Order> order = Reference<Order>::make();
    order->workers_left_ = workers;
    return order;
}

Reference<Order> Order::refused() {
    Reference<Order> order = Reference<Order>::make();
    order->cause = "refused";
    order.value.call("call_deferred", "_end_as_refused", order.value);
    return order;
}

bool Order::hear(const colony::Event& event) {
    if (event.kind == colony::EventKind::arrived) {
        has_arrived_ |= event.cause == colony::Cause::none;
        return false;
    }
    if (event.cause != colony::Cause::none) cause = to_string(event.cause);
    if (--workers_left_ == 0) end(cause);
    return is_over;
}

void Order::end(std::string why) {
    if (std::exchange(is_over, true)) return;
    cause = std::move(why);
    const Variant me = self();
    if (has_arrived_) call_game(me, "emit_signal", std::array{Variant("arrived")});
    call_game(me, "emit_signal", std::array{Variant("ended"), Variant(cause.empty())});
    drop_handlers();
}

void Order::drop_handlers() const {
    for (const char* signal : {"arrived", "ended"}) disconnect_all(self(), signal);
}

void register_order() {
    const Class<Order> type("RefCounted",
                            "An order that one worker or several were given, which you can await.\n"
                            "[codeblock]\n"
                            "await ada.move_to(gate).arrived\n"
                            "var was_carried_out: bool = await ada.haul(logs).ended\n"
                            "[/codeblock]");
    type.signal(
        "arrived", {},
        "Emitted when a walk has brought its worker, or one of its group, to the cell. It never "
        "comes if the walk is called off, or the cell cannot be reached; [signal ended] does.");
    type.signal("ended", {{"was_carried_out", declaration_of<bool>}},
                "Emitted once when the order is over for all its workers, however it went.");
    type.reader("is_over", &Order::is_over, "Whether [signal ended] has been emitted.");
    type.reader(
        "cause", [](const Order& order) { return StringName(Name(order.cause)); },
        "Why it was not carried out, such as `unreachable`, `replaced` or `refused`.");
    type.method<&end_as_refused>("_end_as_refused", {"itself"}, "");
}

}  // namespace throng::godot
