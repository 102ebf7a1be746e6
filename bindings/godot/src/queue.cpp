// ThrongQueue.
#include "classes.hpp"
#include "throng/core/fifo.hpp"

namespace throng::godot {
namespace {

struct Queue final : Instance {
    static constexpr const char* name = "ThrongQueue";

    void push_back(const Variant& value) {
        values.push(value);
        ++count;
    }
    /// Null if it is empty, as from an Array.
    Variant pop_front() {
        if (count == 0) return {};
        --count;
        return values.pop();
    }
    [[nodiscard]] Variant front() const {
        if (count == 0) refuse("the queue is empty");
        return values.front();
    }
    [[nodiscard]] std::int64_t size() const { return count; }
    [[nodiscard]] bool is_empty() const { return count == 0; }
    void clear() {
        const Fifo<Variant> old = std::move(values);  // Freeing an element may run a script.
        count = 0;
    }

    Fifo<Variant> values;
    std::int64_t count = 0;
};

}  // namespace

void register_queue() {
    const Class<Queue> type("RefCounted",
                            "A first-in, first-out queue.\n"
                            "Unlike [method Array.pop_front], a pop takes the same time at any "
                            "length.");
    type.method<&Queue::push_back>("push_back", {"value"}, "Adds a value at the back.");
    type.method<&Queue::pop_front>("pop_front", {},
                                   "Removes and returns the oldest value, or returns `null`.");
    type.method<&Queue::front>("front", {}, "Returns the oldest value. There must be one.");
    type.method<&Queue::size>("size", {}, "Returns how many values it holds.");
    type.method<&Queue::is_empty>("is_empty", {}, "Returns whether it holds no value.");
    type.method<&Queue::clear>("clear", {}, "Removes all values.");
}

}  // namespace throng::godot
