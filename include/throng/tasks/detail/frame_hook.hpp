// Something that acts at the end of every frame.
#pragma once

#include "throng/tasks/detail/intrusive_list.hpp"
#include "throng/tasks/detail/task.hpp"

namespace throng::detail {

struct HookListTag;

class FrameHook : public ListLink<HookListTag> {
public:
    /// Does not throw.
    virtual void on_frame_end() = 0;

protected:
    ~FrameHook() = default;
};

/// Hooks are called in the order in which they were added.
void add_hook(Runtime& runtime, FrameHook& hook);
/// Waits if another thread is calling it.
void remove_hook(Runtime& runtime, FrameHook& hook);

}  // namespace throng::detail
