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
    const Class<Queue> type("RefCounted");
    type.method<&Queue::push_back>("push_back", {"value"});
    type.method<&Queue::pop_front>("pop_front");
    type.method<&Queue::front>("front");
    type.method<&Queue::size>("size");
    type.method<&Queue::is_empty>("is_empty");
    type.method<&Queue::clear>("clear");
}

}  // namespace throng::godot
