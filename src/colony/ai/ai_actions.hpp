// What a worker's body does for its mind. Each instruction ends in `finish`, at once or ticks
// later, which answers the script or ends the step. Follow any of these with `handle_changes`.
#pragma once

#include "ai/ai_context.hpp"
#include "ai/ai_state.hpp"

namespace throng::colony {

/// One worker that has a mind.
class Actor {
public:
    Actor(const Bodies& bodies, AiState& ai, Slot slot)
        : bodies_(bodies), ai_(ai), slot_(slot), mind_(ai.of(slot)) {}

    // The instructions.
    void wait(Tick ticks);
    void receive(std::optional<Tick> patience);
    void walk(Position to);
    void wander(std::int32_t radius);
    void flee(Tick ticks);
    void claim_job();
    /// Does the job that it has claimed, or else the next that the board gives it within
    /// `patience`.
    void work(Tick patience);
    /// Uses the items that it has claimed.
    void use(Tick ticks);
    /// Waits for the game to answer a call of one of its functions.
    void call(std::string_view function, std::span<const minds::Value> arguments);
    void finish(const minds::Reply& reply);

    // These are no instructions, and finish nothing.
    bool claim_items(std::span<const jobs::Need> needs);
    void drop_claim();
    /// Forgets the call that it waits on, if it does. `cause` is none if that is being answered.
    void end_call(Cause cause);
    /// Stops its script, if that is not over, and tells the game why.
    void stop_script(Cause cause);
    void report_script_end(Cause cause) const;
    void satisfy(Slot need, std::int32_t levels = full_need);
    void set_need(Slot need, std::int32_t level);
    /// Returns false if its mailbox is full.
    bool take_letter(std::string_view letter);
    /// Has it think, and flee further if it was hiding.
    void notice_danger();

    /// Ends the step that its action has got to, and cleans up if the action ends too.
    void end_step(minds::Ending ending);
    /// Leaves off its action and any instruction, and frees every claim but an offer.
    void end_action();

    // As in `MindHooks`.
    bool on_assigned();
    void on_assignment_done();
    void on_free();
    void on_supplied_itself();
    [[nodiscard]] static bool would_flee(const Senses& senses, const AiState& ai, Slot worker);
    /// The time for its instruction is up.
    void on_deadline();

private:
    [[nodiscard]] Worker& worker() const { return bodies_.workers[slot_]; }
    [[nodiscard]] const Walker& walker() const { return bodies_.walkers[slot_]; }
    [[nodiscard]] jobs::WorkerId board_id() const { return bodies_.workers.board_id(slot_); }

    /// Returns how an action should end whose last step is done.
    minds::Ending ending_for_its_time(const ActionStep& step);
    /// For a new assignment that it is about to begin. Returns false if it has put that off.
    bool plan_trip();
    void set_deadline(Tick last);
    void begin(Instruction instruction);
    void arrive();
    void head_for_goal();
    void start_on_claim(Instruction instruction);
    void report_claimed_job();
    minds::Reply peek_letter(std::size_t& size) const;
    void discard_letter(std::size_t size);
    void read_letter();
    /// Has a worker that waits for an offer, or looks for a job, ask the board from where it is.
    void keep_asking();

    const Bodies& bodies_;
    AiState& ai_;
    Slot slot_;
    Mind& mind_;
};

}  // namespace throng::colony
