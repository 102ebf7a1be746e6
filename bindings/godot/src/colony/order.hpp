// ThrongOrder: an order that one worker or several were given, which the game can await.
#pragma once

#include "classes.hpp"
#include "throng/colony/events.hpp"

namespace throng::godot {

class Order final : public Instance {
public:
    static constexpr const char* name = "ThrongOrder";

    static Reference<Order> given_to(std::int64_t workers);
    /// Returns one that ends at the end of the frame, when its caller has begun to await it.
    static Reference<Order> refused();

    /// Takes an `arrived` or an `order_ended`, and returns whether the order is now over.
    bool hear(const colony::Event& event);
    /// Emits its signals. The game's code runs meanwhile.
    void end(std::string why);
    void drop_handlers() const;

    bool is_over = false;
    std::string cause;

private:
    std::int64_t workers_left_ = 0;
    bool has_arrived_ = false;
};

void register_order();

}  // namespace throng::godot
