// ThrongColony. Each file of this folder that has a `register_` function adds a family of members.
#pragma once

#include "game.hpp"
#include "listening.hpp"

namespace throng::godot {

using Layers = ArrayOfObjects<"Node">;

class ColonyNode final : public Instance {
public:
    static constexpr const char* name = "ThrongColony";

    ~ColonyNode() override;

    /// Returns the game, after starting it from the layers if it has not been started.
    Game& game();
    [[nodiscard]] bool is_started() const { return game_ != nullptr; }
    /// Replaces the game, and ends the handles, orders and actions of the one before.
    void begin(std::shared_ptr<Game> next);
    /// Says whether this node still exists and still has that game, after the game's code has run.
    [[nodiscard]] bool plays(const Game& game) const {
        return object != nullptr && game_.get() == &game;
    }
    [[nodiscard]] std::shared_ptr<Game> shared_game() { return game(), game_; }

    void tick();
    void apply_commands();
    /// Returns what to draw now, with the effects of all commands that have been applied.
    Frame frame();
    /// Returns the first layer's transform, which for a 2D map lies in the plane of x and y.
    [[nodiscard]] Transform3D map_transform() const;

    void notify(std::int32_t what) override;
    std::vector<std::string> configuration_warnings() override;

    Layers layers;
    Object<"Resource"> grid_settings;
    Object<"Resource"> settings;
    bool running = true;
    bool paused = false;
    double speed = 1;
    /// ThrongActions by name. They outlast a game, so that a loaded one finds them.
    std::map<std::string, Variant> actions;

private:
    void run_physics_frame();
    void move_followers();
    [[nodiscard]] double time_to_draw(colony::Tick now) const;

    std::shared_ptr<Game> game_;
    double ticks_owed_ = 0;  ///< Under one.
    bool has_failed_to_start_ = false;
    bool is_in_editor_ = false;
};

using ColonyClass = Class<ColonyNode>;

// starting.cpp
/// Makes a game of the node's layers and settings, or refuses with what is wrong with them.
std::shared_ptr<Game> game_of_layers(ColonyNode& node);
/// Refuses as `game_of_layers` does, but takes empty layers for ones that the game will paint.
void check_setup(ColonyNode& node);
void register_starting(const ColonyClass& type);

// signals.cpp
/// Emits the signals of the events that are kept. The game's code runs meanwhile.
void tell_events(ColonyNode& node);
void register_signals(const ColonyClass& type);
void register_handle_signals(const Registration& type, Sort sort);

// actions.cpp
/// Hands the events `called` and `script_ended` to the worker's ThrongMind.
void run_action(ColonyNode& node, Game& game, const colony::Event& event);
Variant variant_of(const colony::ScriptValue& value);
void register_actions(const ColonyClass& type);

void register_adding(const ColonyClass& type);
void register_commanding(const ColonyClass& type);
void register_queries(const ColonyClass& type);
void register_rows(const ColonyClass& type);
void register_multimesh(const ColonyClass& type);
void register_map_queries(const ColonyClass& type);

}  // namespace throng::godot
