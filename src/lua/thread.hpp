// One run of a Lua program: a coroutine in the state of its mind's group.
#pragma once

#include "machine.hpp"

namespace throng::lua {

class Thread final : public minds::Process {
public:
    /// `function` must last until the first turn.
    Thread(std::shared_ptr<Machine> machine, std::size_t file, std::string_view function);
    ~Thread() override;

    minds::Status resume(minds::Slice& slice) override;
    [[nodiscard]] std::string place() const override;
    [[nodiscard]] std::string trace() const override;

private:
    int push_action(minds::Slice& slice);
    [[nodiscard]] std::string describe_error(int status) const;

    std::shared_ptr<Machine> machine_;
    std::string_view function_;
    Account* account_;
    Caller caller_;
    lua_State* lua_ = nullptr;
    int reference_ = LUA_NOREF;
};

}  // namespace throng::lua
