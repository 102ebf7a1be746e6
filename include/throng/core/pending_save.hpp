// A save that does not stall the game. Beginning one copies next to nothing. From then on each
// record is copied just before it first changes, so the save holds the state as it was.
//
//     throng::PendingSave save = colony.begin_save();  // Between two ticks.
//     std::thread([save = std::move(save)]() mutable { write_file(save.finish()); }).detach();
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "throng/core/result.hpp"

namespace throng {

/// It may outlive what it saves. Its memory comes from `new`, and is about as much as the state's.
///
/// If a second save is begun, or the owner is destroyed, before `finish` has copied the rest, that
/// call does the copying.
class PendingSave {
public:
    explicit PendingSave(std::function<std::string()> encode) : encode_(std::move(encode)) {}
    PendingSave(PendingSave&&) noexcept = default;
    PendingSave& operator=(PendingSave&&) noexcept = default;
    ~PendingSave() = default;

    /// Returns the bytes that `save` would have given when this began. Call it once, on any thread,
    /// while the game goes on.
    [[nodiscard]] std::string finish() {
        if (!encode_) detail::misuse("a PendingSave can be finished only once");
        return std::exchange(encode_, nullptr)();
    }

private:
    std::function<std::string()> encode_;
};

}  // namespace throng
