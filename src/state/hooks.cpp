// Validators, watches and error handlers.
#include <algorithm>

#include "store_state.hpp"

namespace throng::state::detail {
namespace {

template <class T, class... Args>
std::shared_ptr<T> make_shared_in(const Cell& cell, Args&&... args) {
    return std::allocate_shared<T>(std::pmr::polymorphic_allocator<>(memory_of(cell)),
                                   std::forward<Args>(args)...);
}

template <class Edit>
void edit_hooks(Cell& cell, Edit edit) {
    Extras& extras = ensure_extras(cell);
    const std::shared_ptr<Hooks> edited = make_shared_in<Hooks>(cell, memory_of(cell));
    std::shared_ptr<const Hooks> before;  // Its captures are destroyed outside the lock.
    const std::scoped_lock lock(extras.mutex);
    if (extras.hooks) *edited = *extras.hooks;
    edit(*edited, extras);
    before = std::exchange(extras.hooks, edited);
}

}  // namespace

Extras& ensure_extras(Cell& cell) {
    Extras* extras = cell.extras.load();
    if (extras != nullptr) return *extras;
    auto fresh = throng::detail::make_owned<Extras>(memory_of(cell));
    return cell.extras.compare_exchange_strong(extras, fresh.get()) ? *fresh.release() : *extras;
}

std::shared_ptr<const Hooks> load_hooks(Extras& extras) {
    const std::scoped_lock lock(extras.mutex);
    return extras.hooks;
}

Result<> validate(const Hooks* hooks, const Version& version) {
    if (hooks == nullptr || !hooks->validator || (*hooks->validator)(version)) return {};
    return Error{ErrorCode::invalid_argument, "the validator refuses the value"};
}

void call_watches(const Hooks* hooks, const Version& before, const Version& after) {
    if (hooks == nullptr) return;
    for (const auto& [id, watcher] : hooks->watches) (*watcher)(before, after);
}

Result<> set_validator(Cell& cell, Validator validator) {
    ReadScope scope = ReadScopeAccess::open(*cell.store);
    if (!validator(ReadScopeAccess::find(scope, cell))) {
        return Error{ErrorCode::invalid_argument, "the validator refuses the current value"};
    }
    edit_hooks(cell, [&](Hooks& hooks, Extras&) {
        hooks.validator = make_shared_in<Validator>(cell, std::move(validator));
    });
    return {};
}

WatchId add_watch(Cell& cell, Watcher watcher) {
    WatchId id{};
    edit_hooks(cell, [&](Hooks& hooks, Extras& extras) {
        id = WatchId{++extras.watches_added};
        hooks.watches.emplace_back(id, make_shared_in<Watcher>(cell, std::move(watcher)));
    });
    return id;
}

bool remove_watch(Cell& cell, WatchId id) {
    bool found = false;
    edit_hooks(cell, [&](Hooks& hooks, Extras&) {
        found =
            std::erase_if(hooks.watches, [&](const auto& watch) { return watch.first == id; }) != 0;
    });
    return found;
}

void set_error_mode(Cell& agent, ErrorMode mode, std::optional<Handler> handler) {
    edit_hooks(agent, [&](Hooks& hooks, Extras&) {
        hooks.mode = mode;
        hooks.handler = handler ? make_shared_in<Handler>(agent, std::move(*handler)) : nullptr;
    });
}

}  // namespace throng::state::detail
