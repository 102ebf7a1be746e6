// ThrongHandle: how a game sees one of a colony's workers, jobs, stacks or stockpiles.
#pragma once

#include "classes.hpp"
#include "throng/colony/events.hpp"

namespace throng::godot {

class ColonyNode;
struct Game;

enum class Sort : std::uint8_t { worker, job, stack, stockpile };
inline constexpr std::size_t sort_count = 4;

/// Returns the key under which commands take the sort's id.
constexpr const char* key_of(Sort sort) {
    return std::array{"worker", "job", "stack", "stockpile"}.at(static_cast<std::size_t>(sort));
}

constexpr const char* class_of(Sort sort) {
    return std::array{"ThrongWorker", "ThrongJob", "ThrongStack", "ThrongStockpile"}.at(
        static_cast<std::size_t>(sort));
}

/// The few activities that an animation needs, of which each is several of the colony's.
enum class Pose : std::uint8_t { idle, walking, working, using_items, downed };

Pose pose_of(colony::Activity activity);
const char* name_of(Pose pose);

struct Handle : Instance {
    static constexpr const char* name = "ThrongHandle";

    explicit Handle(Sort own_sort) : sort(own_sort) {}

    /// Null once the colony has been freed, started anew or loaded.
    [[nodiscard]] Game* game() const;
    /// Refuses if there is no game.
    [[nodiscard]] ColonyNode& node() const;
    [[nodiscard]] bool exists() const;
    [[nodiscard]] std::string title() const override;
    /// Disconnects all that listens to it, once no signal can come.
    void drop_handlers() const;
    /// Applies a command about this thing.
    bool command(const char* table, const Dictionary& fields = {}) const;
    [[nodiscard]] Dictionary with_id(const Dictionary& fields) const;

    Sort sort;
    std::uint64_t id = 0;
    std::weak_ptr<Game> of_game;
    Variant type;  ///< The resource that a worker or a job was made from.

    // Of a worker.
    Variant follower;
    Pose pose = Pose::idle;  ///< The last that its signal has told.

    // What is known of it once it is gone.
    Vector2i last_cell{};
    std::int64_t last_level = 0;
    std::string last_job_type;
};

void register_handles();

}  // namespace throng::godot
