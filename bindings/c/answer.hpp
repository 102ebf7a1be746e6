// Gives structs that later releases may extend, in the size that the caller knows.
#pragma once

#include <algorithm>
#include <memory_resource>

#include "call.hpp"

namespace throng::c {

/// Owns what one function has given by pointer, until that function is next called.
class Answer {
public:
    /// Ends the life of the last answer, and returns this object for the next.
    Answer& renew() {
        rows_.clear();
        parts_.release();
        return *this;
    }

    const char* text(std::string_view text) {
        char* copy = allocate<char>(text.size() + 1);
        copy[text.copy(copy, text.size())] = '\0';
        return copy;
    }

    /// Returns an array of `one(element)` for each element, or null if there are none.
    template <class To, class Convert>
    const To* list(const auto& elements, Convert one) {
        if (elements.empty()) return nullptr;
        To* first = allocate<To>(elements.size());
        for (To* next = first; const auto& element : elements)
            std::construct_at(next++, one(element));
        return first;
    }
    const std::uint64_t* ids(const auto& all) {
        return list<std::uint64_t>(all, [](std::uint64_t id) { return id; });
    }
    const throng_position* positions(const std::vector<Position>& all) {
        return list<throng_position>(all, [](Position at) { return to_c(at); });
    }
    const char* const* texts(const std::vector<std::string>& all) {
        return list<const char*>(all, [&](const std::string& one) { return text(one); });
    }

private:
    template <class>
    friend class RowsOutput;

    template <class T>
    T* allocate(std::size_t count) {
        return std::pmr::polymorphic_allocator<T>(&parts_).allocate(count);
    }

    std::vector<std::byte> rows_;  ///< It keeps its capacity, since rows are read in every frame.
    std::pmr::monotonic_buffer_resource parts_{std::pmr::new_delete_resource()};
};

/// Returns the caller's size for a T. One that no release has had is a slip, such as the size of
/// another struct. So when a T grows, its size before that must go on being accepted here.
template <class T>
std::size_t checked_size(std::size_t size) {
    // A member that a later release puts where padding was must read as 0 from this one.
    static_assert(std::has_unique_object_representations_v<T> ||
                      std::is_same_v<T, throng_worker_row>,  // No struct with floats passes.
                  "name the padding");
    constexpr std::size_t most = 4096;
    if (size < sizeof(T) || size % alignof(T) != 0 || size > most)
        refuse("'struct_size' must be the size of the struct, but is " + std::to_string(size));
    return size;
}

/// Writes `size` bytes: a newer program gets 0 for the members that this release lacks.
template <class T>
void copy_sized(const T& value, void* to, std::size_t size) {
    std::memcpy(to, &value, sizeof(T));
    std::memset(static_cast<std::byte*>(to) + sizeof(T), 0, size - sizeof(T));
}

/// The caller's struct that a call fills in. Make it before changing anything.
template <class T>
class StructOutput {
public:
    StructOutput(std::size_t size, T* place, const char* name)
        : place_(&given(place, name)), size_(checked_size<T>(size)) {}

    void set(const T& value) const { copy_sized(value, place_, size_); }

private:
    void* place_;
    std::size_t size_;
};

/// An array of the handle's, whose elements have the caller's size. It renews the answer.
template <class T>
class RowsOutput {
public:
    RowsOutput(Answer& answer, std::size_t size, const T** first, std::size_t* count)
        : out_(first, count), size_(checked_size<T>(size)), rows_(answer.renew().rows_) {}

    void add(const T& row) const {
        rows_.resize(rows_.size() + size_);
        copy_sized(row, &rows_[rows_.size() - size_], size_);
    }
    void finish() const {
        out_.set(reinterpret_cast<const T*>(rows_.data()), rows_.size() / size_);
    }

private:
    Output<T> out_;
    std::size_t size_;
    std::vector<std::byte>& rows_;
};

}  // namespace throng::c
