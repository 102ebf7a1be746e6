// A cost overlay behind its handle, and how a call borrows one.
#pragma once

#include <optional>

#include "call.hpp"
#include "throng/nav/cost_overlay.hpp"

namespace throng::c {

struct OverlayObject final : Object {
    using Handle = throng_cost_overlay;
    static constexpr const char* noun = "cost overlay";

    explicit OverlayObject(nav::CostOverlay made) : overlay(std::move(made)) {}

    nav::CostOverlay overlay;
};

using SharedOverlay = std::shared_ptr<OverlayObject>;

/// Null for null.
inline SharedOverlay overlay_of(const throng_cost_overlay* handle) {
    return handle != nullptr ? find<OverlayObject>(handle) : nullptr;
}

/// Keeps other calls from changing an overlay, which may be null, for as long as it lives.
class BorrowedOverlay {
public:
    explicit BorrowedOverlay(SharedOverlay object) : object_(std::move(object)) {
        if (object_) hold_.emplace(*object_, Use::read);
    }

    [[nodiscard]] const SharedOverlay& object() const { return object_; }
    [[nodiscard]] const nav::CostOverlay* costs() const {
        return object_ ? &object_->overlay : nullptr;
    }

private:
    SharedOverlay object_;
    std::optional<Hold> hold_;
};

}  // namespace throng::c
