// The life of a mind: it chooses an action, takes its steps, and is preempted, suspended or
// stopped.
#pragma once

#include "ai/ai_actions.hpp"
#include "ai/needs.hpp"

namespace throng::colony {

/// Runs the minds of a colony's workers.
class Ai final : public MindHooks {
public:
    /// Makes one with the needs and trees of the options.
    static Result<detail::Owned<Ai>> create(const Bodies& bodies, const ColonyOptions& options,
                                            Memory* memory);
    Ai(const Bodies& bodies, const ColonyOptions& options, Memory* memory);
    Ai(const Ai&) = delete;
    Ai& operator=(const Ai&) = delete;

    /// Adds needs and trees. After a failure some of them may be there, so try them on another
    /// library first.
    Result<> define(std::span<const Need> needs, std::span<const Node> trees);

    void add_mind(Slot worker, Slot mind_tree);
    /// Gives a worker another tree, or none for `no_slot`. It keeps its memory, mail and levels.
    void change_mind(Slot worker, Slot mind_tree);
    Actor actor(Slot worker) { return {bodies_, state, worker}; }

    /// Runs a tick's thoughts and scripts, in parallel, and then what they ask for, in order.
    void update();
    /// Ends the instructions whose time is up. Call once a tick, after the board's step.
    void meet_deadlines();
    /// Wakes the minds that a new danger covers.
    void alert(const ActiveDanger& danger);
    /// For a worker on its way to use something: turns it to the same thing, if that is much
    /// nearer.
    void look_for_nearer(Slot worker);
    /// Starts or stops keeping the alarms for events about needs.
    void listen_for_needs(bool listens);

    void suspend(Slot worker) override;
    void remove_mind(Slot worker) override;
    void satisfy(Slot worker, Slot need) override { actor(worker).satisfy(need); }
    [[nodiscard]] bool is_suspended(Slot worker) const override {
        return state.of(worker).is_suspended;
    }
    bool on_assigned(Slot worker) override { return actor(worker).on_assigned(); }
    void on_assignment_done(Slot worker) override { actor(worker).on_assignment_done(); }
    void on_free(Slot worker) override { actor(worker).on_free(); }
    void on_supplied_itself(Slot worker) override { actor(worker).on_supplied_itself(); }
    void on_use_cut_short(Slot worker, Tick left) override { state.keep_relief(worker, left); }
    [[nodiscard]] bool would_flee(Slot worker) const override {
        return Actor::would_flee(bodies_.senses, state, worker);
    }
    void on_held_assignment_lost(Slot worker) override { state.of(worker).has_offer = false; }
    [[nodiscard]] bool has_claimed_job(Slot worker) const override {
        return state.of(worker).has_claimed_job;
    }

    AiState state;

private:
    NeedReporter needs() { return {state, bodies_.workers, bodies_.emit, bodies_.senses.now}; }
    void take_in_reloads();
    void think();
    void start_step(Slot worker, const ActionStep& step);
    void settle_offers();
    void flush_buffers();
    void act_on(const minds::Outcome& outcome);
    void stop_mind(Slot worker, std::string_view fault);
    void give_notice(Notice::Kind kind, Slot worker, std::string text);
    bool is_first_notice(std::string_view program, std::string_view piece);

    const Bodies& bodies_;
    std::pmr::vector<Slot> covered_;  ///< Scratch.
};

}  // namespace throng::colony
