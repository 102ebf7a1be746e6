// Room for one object. Its owner knows whether there is one in it.
#pragma once

#include <memory>
#include <optional>
#include <utility>

namespace throng::detail {

template <class T>
union Cell {
public:
    // NOLINTBEGIN(modernize-use-equals-default): defaulted, they would be deleted.
    Cell() {}
    ~Cell() {}
    // NOLINTEND(modernize-use-equals-default)
    Cell(const Cell&) = delete;
    Cell& operator=(const Cell&) = delete;

    template <class... Args>
    T& put(Args&&... args) {
        return *std::construct_at(std::addressof(object_), std::forward<Args>(args)...);
    }

    T& get() { return object_; }
    const T& get() const { return object_; }

    void destroy() { std::destroy_at(std::addressof(object_)); }

    /// Moves the object out, in the form that `try_pop` returns.
    std::optional<T> take() {
        std::optional<T> taken(std::in_place, std::move(object_));
        destroy();
        return taken;
    }

private:
    T object_;
};

}  // namespace throng::detail
