// A colony that has been started or loaded, with all that the add-on keeps beside it.
#pragma once

#include <deque>
#include <map>
#include <set>

#include "followers.hpp"
#include "order.hpp"
#include "throng/colony/colony.hpp"
#include "type_table.hpp"

namespace throng::godot {

struct Game : std::enable_shared_from_this<Game> {
    Game(std::shared_ptr<Executor> threads, colony::Colony made, CellMap cells,
         Variant colony_node);

    [[nodiscard]] bool exists(Sort sort, std::uint64_t id) const;
    /// Returns null if nobody has asked for a handle of it.
    [[nodiscard]] Handle* find_handle(Sort sort, std::uint64_t id);
    /// Returns its ThrongHandle, or null for the id 0. That of a thing that is gone lasts until
    /// `forget_ended`.
    Variant handle(Sort sort, std::uint64_t id);
    /// If the event takes a thing out of the world, leaves its last place with its handle.
    void note_ending(const colony::Event& event);
    /// Cuts short the actions in GDScript, which hear of it.
    void stop_minds();
    /// Ends its actions, orders and handles. With `tells_game`, its orders emit `ended`.
    void end(bool tells_game);
    /// Drops all that is kept for the things that are gone.
    void forget_ended();
    /// Returns the level for an order: without one, the worker's own unless the ground is voxels.
    [[nodiscard]] std::int64_t level_for(std::int64_t worker, std::int64_t level) const;

    std::shared_ptr<Executor> executor;
    colony::Colony colony;
    CellMap map;
    Variant node;                 ///< The ThrongColony.
    ColonyNode* owner = nullptr;  ///< Null unless this is the game that the node plays.

    std::array<std::unordered_map<std::uint64_t, Reference<Handle>>, sort_count> handles;
    std::map<std::uint64_t, Reference<Order>> orders;  ///< By their command's number.
    std::map<std::uint64_t, Variant> minds;            ///< ThrongMinds, by worker.
    Variant mind_script;
    TypeTable types;
    Followers followers;
    Connections is_connected;

    /// The resources that have been read, by instance id, with the name that each defines.
    std::map<std::int64_t, std::string> defined;
    /// The kinds, needs and trees that a loaded save brought, such as "need hunger".
    std::set<std::string> saved_definitions;

    /// The errors that have been raised since the last tick, which the colony will also warn of.
    std::set<std::string> refusals;
    std::set<std::string> missing_actions;  ///< Those that have been reported.

    std::deque<colony::Event> untold;
    std::deque<colony::CommandResult> untold_results;
    int telling_depth = 0;
    bool runs_action = false;
    /// A command has been applied since the last snapshot.
    bool is_snapshot_stale = false;

private:
    struct Ending {
        Position at{};
        std::uint16_t job_type = 0;
    };

    void show_ending(Handle& handle, Ending ending) const;

    std::map<std::pair<Sort, std::uint64_t>, Ending> endings_;
};

}  // namespace throng::godot
