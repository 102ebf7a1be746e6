// What every function of the C API goes through: handles, exclusive use, and errors.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstring>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "refusal.hpp"
#include "throng/core/position.hpp"
#include "throng/nav/grid.hpp"
#include "throng/tasks/executor.hpp"
#include "throng/throng.h"

namespace throng::c {

using bindings::check;
using bindings::refuse;

/// A refusal for which there is no ErrorCode.
struct Denial {
    throng_status status;
    std::string message;
};

throng_status status_of(ErrorCode code);

struct Object {
    Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    virtual ~Object() = default;

    /// Of what it reads, if anything. No call on this overlaps one that changes that.
    std::shared_ptr<Object> basis;
    /// How many calls are reading it, or -1 while one has it to itself. Acquire and release order
    /// each call after the last.
    std::atomic<int> users{0};
    /// Relaxed: a call that sets it has the object to itself.
    std::atomic<bool> is_broken{false};
    std::string text;  ///< What a call has given by pointer.
};

/// Gives a handle that is never reused.
void* enrol(std::shared_ptr<Object> object);
/// Null if there is none.
std::shared_ptr<Object> look_up(const void* handle);

template <class T>
std::shared_ptr<T> find(const typename T::Handle* handle) {
    std::shared_ptr<T> object = std::dynamic_pointer_cast<T>(look_up(handle));
    if (object) return object;
    throw Denial{THRONG_BAD_HANDLE, std::string("the ") + T::noun + " is " +
                                        (handle == nullptr ? "null" : "destroyed, or is none")};
}

enum class Use : std::uint8_t { read, change };

/// Has an object and its basis for as long as it lives.
class Hold {
public:
    Hold(Object& object, Use use);
    Hold(const Hold&) = delete;
    Hold& operator=(const Hold&) = delete;
    ~Hold();

private:
    Object& object_;
};

/// Turns what `work` throws into a status. `subject` is then broken, unless that was a refusal.
throng_status guard(FunctionRef<void()> work, Object* subject = nullptr) noexcept;

template <class T, class Work>
throng_status call(typename T::Handle* handle, Work work, Use use = Use::change) noexcept {
    throng_status status = THRONG_OK;
    const throng_status entry = guard([&] {
        const std::shared_ptr<T> object = find<T>(handle);
        const Hold hold(*object, use);
        status = guard([&] { work(*object); }, use == Use::change ? object.get() : nullptr);
    });
    return entry != THRONG_OK ? entry : status;
}

template <class T>
T& given(T* pointer, const char* name) {
    if (pointer == nullptr) refuse(std::string("'") + name + "' is null");
    return *pointer;
}

template <class Handle, class Make>
throng_status create(Handle** handle, Make make) noexcept {
    return guard([&] {
        given(handle, "the place for the handle") = nullptr;
        *handle = static_cast<Handle*>(enrol(make()));
    });
}

template <class T>
std::span<T> array(T* first, std::size_t count, const char* name) {
    if (count > INT32_MAX) refuse(std::string("'") + name + "' has a count of over 2,147,483,647");
    return {count != 0 ? &given(first, name) : first, count};
}

/// Calls `visit(index)`, and names that in a refusal.
void for_each(std::size_t count, FunctionRef<void(std::size_t)> visit);

template <class To, class From, class Convert>
std::vector<To> convert(const From* first, std::size_t count, const char* name, Convert one) {
    std::vector<To> all;
    for (const From& element : array(first, count, name)) all.push_back(one(element));
    return all;
}

/// An older program's struct is shorter, and the rest is then 0.
void read_options(const void* options, std::span<std::byte> known, std::size_t alignment);

template <class Options>
Options options_of(const Options* options) {
    // An older release takes any byte beyond its own struct for an option.
    static_assert(std::has_unique_object_representations_v<Options>, "name the padding");
    Options copy{};
    read_options(options, std::as_writable_bytes(std::span(&copy, 1)), alignof(Options));
    return copy;
}

/// Where a call puts an array of the handle's. Make it before changing anything.
template <class T>
class Output {
public:
    Output(const T** first, std::size_t* count)
        : first_(given(first, "the place for the result") = nullptr),
          count_(given(count, "the place for the count") = 0) {}

    void set(const T* first, std::size_t count) const { first_ = first, count_ = count; }
    void set(const auto& all) const { set(all.data(), all.size()); }

private:
    const T*& first_;
    std::size_t& count_;
};

inline std::string_view bytes_of(const void* bytes, std::size_t size) {
    const std::span all = array(static_cast<const char*>(bytes), size, "bytes");
    return {all.data(), all.size()};
}

inline std::string text_or_empty(const char* text) {
    return text != nullptr ? text : "";
}

inline Position from_c(throng_position at) {
    return std::bit_cast<Position>(at);
}
inline throng_position to_c(Position at) {
    return std::bit_cast<throng_position>(at);
}
inline throng_tile to_c(nav::Tile tile) {
    return {tile.cost, static_cast<std::uint8_t>(tile.ladder), tile.surface};
}
inline nav::Sight sight_of(unsigned sight) {
    if (sight > THRONG_SIGHT_IGNORED) refuse("'sight' must be from 0 to 2");
    return static_cast<nav::Sight>(sight);
}

struct ExecutorObject final : Object {
    using Handle = throng_executor;
    static constexpr const char* noun = "executor";

    std::unique_ptr<Executor> executor;
};

/// Null gives one that runs on the caller.
std::shared_ptr<Executor> executor_of(const throng_executor* handle);

/// Told of each edit, while no call is using it.
struct GridListener : Object {
    virtual void map_changed(Position at, std::span<const Box> boxes) = 0;
};

struct GridObject final : Object {
    using Handle = throng_grid;
    static constexpr const char* noun = "grid";

    explicit GridObject(nav::Grid made) : grid(std::move(made)) {}

    /// For a call that reads the grid.
    void add_listener(const std::shared_ptr<GridListener>& listener) {
        const std::lock_guard lock(adding);
        std::erase_if(listeners, [](const auto& weak) { return weak.expired(); });
        listeners.push_back(listener);
    }

    nav::Grid grid;
    std::mutex adding;
    std::vector<std::weak_ptr<GridListener>> listeners;
};

}  // namespace throng::c
