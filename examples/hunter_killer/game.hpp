// The game without its window: a frame graph over tanks that are agents. docs/tutorial.md walks
// through it.
#pragma once

#include <functional>

#include "field.hpp"
#include "throng/minds/runner.hpp"
#include "throng/nav/pursuit.hpp"
#include "throng/state/agent.hpp"
#include "throng/state/atom.hpp"
#include "throng/tasks/batcher.hpp"
#include "throng/tasks/frame_graph.hpp"
#include "throng/tasks/io_tasks.hpp"

namespace hunter_killer {

struct Input {
    enum class Kind : std::uint8_t { drive, aim, fire, cease_fire, plant };

    Kind kind = Kind::drive;
    Vec direction{};
};

/// Something to see and to hear.
struct Flash {
    enum class Kind : std::uint8_t { hurt, destroyed, deflected, shot, splinters };

    Kind kind = Kind::shot;
    Vec at{};
    bool hits_player = false;
    int age = 0;
};

/// All that the renderer and the UI read. It never changes.
struct Picture {
    struct Figure {
        Tank tank{};
        Pose pose{};
        nav::ChaseState chase{};
    };

    nav::Size size{};
    state::Snapshot<Cell> cells{};
    state::Snapshot<Figure> tanks{};  ///< The player's is row 0.
    std::vector<Shell> shells{};
    std::vector<Flash> flashes{};
};

inline constexpr int player_health = 10;

class Game {
public:
    /// `on_flash` is called during a tick, for one at a time.
    Game(Scheduler& scheduler, const Arena& arena, std::function<void(const Flash&)> on_flash);

    /// For any thread.
    void post(Input input) const { inputs_.post(input); }
    /// A 60th of a second, however long it takes. `Scheduler::end_frame` must follow.
    Picture tick(bool is_late);

private:
    struct Keys {
        Vec drive{};
        Vec aim{1, 0};
        bool is_firing = false;
        int shots = 0;  ///< Counted, so that a tap between two ticks is not lost.
        int plantings = 0;

        void take(Input input);
    };
    /// What each system leaves for the next, by tank.
    struct Orders {
        Vec drive{};
        Vec aim{};
        bool fires = false;
        nav::ChaseState chase{};
        Vec motion{};
        Pose pose{};
    };
    struct Ammunition {
        std::size_t tank = 0;
        int change = 0;
    };

    [[nodiscard]] minds::Runner make_runner();
    [[nodiscard]] Tank new_tank(std::size_t tank) const;
    void for_each_tank(FunctionRef<void(std::size_t, const Tank&, unsigned lane)> visit);
    void locate();
    void flash(Flash flash);

    // The nodes of the graph.
    void read_input();
    void find_paths();
    void run_scripts();
    void check_collisions();
    void move();
    void animate();
    void fire();
    void trace_shells();
    void settle_hits();

    void apply_damage(std::span<Position> tiles);
    void apply_ammunition(std::span<Ammunition> changes);

    Scheduler& scheduler_;
    std::function<void(const Flash&)> on_flash_;
    std::vector<Position> starts_;
    Field field_;
    state::Store store_;
    std::vector<state::Agent<Tank>> tanks_;
    state::Atom<Keys> keys_;
    Keys keys_seen_;
    std::vector<Orders> orders_;
    std::vector<nav::Pursuit> pursuits_;
    std::vector<nav::Pathfinder> finders_;  ///< By lane.
    std::shared_ptr<const minds::Program> gunner_;
    minds::Runner runner_;
    std::vector<Shell> shells_;
    std::vector<Flash> flashes_;
    state::Table<Picture::Figure> figures_;
    int now_ = 0;
    FrameGraph graph_;
    EventTask<Input> inputs_;
    Batcher<Position> damage_;
    Batcher<Ammunition> ammunition_;
};

}  // namespace hunter_killer
