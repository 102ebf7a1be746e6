// The commands that tell a named worker or job what to do.
#pragma once

#include "world/world.hpp"

namespace throng::colony {

/// Gives a worker the order's types, skills, zone and range.
void train(World& world, Slot worker, const Order& order, Units carry);

void interrupt(World& world, Order& order);
void remove_worker(World& world, Order& order);
void retrain(World& world, Order& order);
void set_priority(World& world, Order& order);
void force(World& world, Order& order);
void send_to_use(World& world, Order& order);
void send_message(World& world, Order& order);

}  // namespace throng::colony
