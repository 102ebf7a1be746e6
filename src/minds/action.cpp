#include "throng/minds/action.hpp"

#include <cstring>

#include "throng/core/detail/memory.hpp"
#include "unknown_function.hpp"

namespace throng::minds {
namespace {

/// What stands before a coroutine's frame.
struct alignas(__STDCPP_DEFAULT_NEW_ALIGNMENT__) FrameHeader {
    detail::Memory* memory;
    std::size_t size;
};

void* allocate_frame(detail::Memory* memory, std::size_t size) {
    size += sizeof(FrameHeader);
    return std::construct_at(
               static_cast<FrameHeader*>(memory->allocate(size, alignof(FrameHeader))),
               FrameHeader{memory, size}) +
           1;
}

}  // namespace

class ActionProcess final : public Process {
public:
    ActionProcess(std::string_view name, const std::function<Action(Self&)>& make,
                  detail::Memory* memory)
        : name_(name), make_(make), self_(memory) {}

    Status resume(Slice& slice) override {
        self_.slice_ = &slice;
#if defined(__cpp_exceptions)
        try {
            return advance(slice);
        } catch (const std::exception& exception) {
            slice.fault(place() + ": " + exception.what());
        } catch (...) {
            slice.fault(place() + ": it threw an exception");
        }
        return Status::failed;
#else
        return advance(slice);
#endif
    }

    [[nodiscard]] std::string place() const override { return std::string(name_); }

private:
    Status advance(Slice& slice) {
        if (!action_) self_.paused_ = action_.emplace(make_(self_)).frame_;
        if (std::exchange(self_.awaits_reply_, false)) self_.take(slice.answer());
        const std::string& refusal = self_.reply_.error;
        if (refusal.empty()) self_.paused_.resume();
        if (!refusal.empty()) slice.fault(place() + ": " + refusal);
        if (!action_->frame_.done()) return Status::paused;
        return action_->await_resume() ? Status::succeeded : Status::failed;
    }

    std::string_view name_;
    const std::function<Action(Self&)>& make_;
    Self self_;
    std::optional<Action> action_;
};

namespace {

class ActionProgram final : public Program {
public:
    ActionProgram(std::string_view name, std::function<Action(Self&)> make, std::uint64_t version)
        : name_(name), make_(std::move(make)), version_(version) {}

    [[nodiscard]] std::string_view name() const override { return name_; }
    [[nodiscard]] std::uint64_t version() const override { return version_; }
    [[nodiscard]] std::shared_ptr<Process> start(Who /*who*/,
                                                 detail::Memory* memory) const override {
        return std::allocate_shared<ActionProcess>(std::pmr::polymorphic_allocator<>(memory), name_,
                                                   make_, memory);
    }

private:
    std::string name_;
    std::function<Action(Self&)> make_;
    std::uint64_t version_;
};

}  // namespace

Self::Pause Self::wait(Tick ticks) {
    slice_->sleep(ticks);
    return {this, false};
}

Self::Pause Self::spend(Work work, std::string_view piece) {
    return {this, slice_->spend(work, piece)};
}

void Self::take(const Reply& reply) {
    reply_ = reply;
    if (!reply.error.empty()) reply_.error.insert(0, slice_->functions()[called_].name + ": ");
}

bool Self::make_call(std::string_view function, std::span<const Value> arguments) {
    const std::optional<std::size_t> index = slice_->find(function);
    if (!index) {
        reply_.error = unknown_function(function, slice_->functions());
        return false;
    }
    called_ = *index;
    const Reply* reply = slice_->call(called_, arguments);
    awaits_reply_ = reply == nullptr;
    if (awaits_reply_) return false;
    take(*reply);
    return slice_->spend(1, function) && reply_.error.empty();
}

void* Action::Promise::operator new(std::size_t size, Self& self, Any, Any, Any) {
    return allocate_frame(self.memory_, size);
}

void* Action::Promise::operator new(std::size_t size, Any /*object*/, Self& self, Any, Any, Any) {
    return allocate_frame(self.memory_, size);
}

void* Action::Promise::operator new(std::size_t size) {
    return allocate_frame(std::pmr::get_default_resource(), size);
}

void Action::Promise::operator delete(void* frame) {
    FrameHeader* header = static_cast<FrameHeader*>(frame) - 1;
    header->memory->deallocate(header, header->size, alignof(FrameHeader));
}

bool Action::await_resume() const {
    const Promise& promise = frame_.promise();
    if (promise.exception_) std::rethrow_exception(promise.exception_);
    return promise.succeeded_;
}

std::shared_ptr<const Program> make_program(std::string_view name,
                                            std::function<Action(Self&)> action,
                                            std::uint64_t version) {
    if (!action) detail::misuse("a program needs an action");
    return std::make_shared<ActionProgram>(name, std::move(action), version);
}

}  // namespace throng::minds
