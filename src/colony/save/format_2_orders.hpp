// Format 2 kept a command as an order: one record for every type, with numbers in place of names.
#pragma once

#include "ai/behaviour_library.hpp"
#include "commands/command_queue.hpp"

namespace throng::colony {

enum class Verb : std::uint8_t {
    edit,
    remove_link,
    add_link,
    zone,
    preference,
    stockpile,
    items,
    workers,
    jobs,
    cancel,
    interrupt,
    remove_worker,
    remove_items,
    move_items,
    forbid,
    retrain,
    set_priority,
    force,
    use,
    danger,
    message,
    remove_stockpiles
};

/// Each verb uses some of the members.
struct Order {
    struct Input {
        std::vector<jobs::Kind> kinds;
        Units quantity = 0;
        bool mix = true;
        bool tool = false;
    };

    Verb verb = Verb::edit;
    CommandState state;
    Placement where;
    Slot name = no_slot;         ///< Of the worker or job that it makes or acts on.
    Slot worker_name = no_slot;  ///< On whom a job is forced.
    Slot tree = no_slot;
    std::optional<nav::Tile> tile;
    nav::Link link;  ///< Or from where to where items move.
    Mover mover{};
    jobs::Kind kind{};
    jobs::JobType type{};
    std::int32_t priority = 0;
    Units units = 0;  ///< The quantity, capacity, carry or radius.
    std::optional<Units> keep;
    Tick ticks = 0;  ///< Of work, of a step, or away.
    jobs::Zone zone{};
    std::optional<std::uint32_t> range;
    jobs::Preference preference;
    std::optional<jobs::Kind> station;
    std::uint8_t skill = 0;
    std::uint8_t min_workers = 1;
    std::uint8_t max_workers = 1;
    bool forbidden = false;
    std::vector<jobs::Kind> kinds;  ///< What it accepts or forbids.
    std::vector<jobs::JobType> does;
    std::vector<std::uint16_t> ranks;
    std::vector<std::uint8_t> skills;
    std::vector<Slot> after;
    std::vector<Box> boxes;
    std::string letter;
    std::vector<std::pair<jobs::Kind, Units>> makes;
    std::vector<Input> inputs;
};

struct QueuedOrder {
    Tick tick = 0;
    Slot order = no_slot;
};

/// Returns the orders by slot, and those that are queued. A free slot has a blank edit.
std::pair<std::vector<Order>, std::vector<QueuedOrder>> load_orders(detail::Reader& in);

/// Makes the command that does what an order did. A number that stands for nothing fails `in`.
struct OrderTranslator {
    detail::Reader& in;
    const nav::Grid& grid;
    const Catalog& catalog;
    const Names& worker_names;
    const Names& job_names;
    const BehaviourLibrary* library;  ///< It must be loaded before workers are translated.

    [[nodiscard]] Command command_of(const Order& order) const;
};

}  // namespace throng::colony
