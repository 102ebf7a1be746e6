#include "call.hpp"

#include <algorithm>
#include <mutex>
#include <unordered_map>

namespace throng::c {
namespace {

struct Registry {
    std::mutex mutex;
    std::uintptr_t last = 0x7400;
    std::unordered_map<std::uintptr_t, std::shared_ptr<Object>> objects;
};

/// It is never destroyed, since a host's finalisers may run after the statics' destructors.
Registry& registry() {
    static Registry& only = *new Registry;
    return only;
}

/// Not a string, so that reporting a lack of memory needs none.
thread_local std::array<char, 1024> last_error{};

throng_status fail(throng_status status, std::string_view message) {
    last_error.at(message.copy(last_error.data(), last_error.size() - 1)) = '\0';
    return status;
}

bool try_enter(Object& object, Use use) {
    int users = object.users.load(std::memory_order_relaxed);
    while (use == Use::read ? users >= 0 : users == 0) {
        if (object.users.compare_exchange_weak(users, use == Use::read ? users + 1 : -1,
                                               std::memory_order_acquire)) {
            return true;
        }
    }
    return false;
}

void leave(Object& object) {
    object.users.fetch_add(object.users.load(std::memory_order_relaxed) < 0 ? 1 : -1,
                           std::memory_order_release);
}

void enter(Object& object, Use use) {
    if (!try_enter(object, use)) throw Denial{THRONG_BUSY, "another call is using it, or its grid"};
    if (!object.is_broken.load(std::memory_order_relaxed)) return;
    leave(object);
    throw Denial{THRONG_FAILED, "an earlier call on it or its grid has failed halfway"};
}

}  // namespace

throng_status status_of(ErrorCode code) {
    return code == ErrorCode::not_found      ? THRONG_NOT_FOUND
           : code == ErrorCode::limit        ? THRONG_LIMIT
           : code == ErrorCode::inconsistent ? THRONG_INCONSISTENT
                                             : THRONG_INVALID_ARGUMENT;
}

void* enrol(std::shared_ptr<Object> object) {
    Registry& all = registry();
    const std::lock_guard lock(all.mutex);
    if (all.last == UINTPTR_MAX) throw Denial{THRONG_LIMIT, "every handle has been used"};
    all.objects.emplace(++all.last, std::move(object));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): nobody follows it.
    return reinterpret_cast<void*>(all.last);
}

std::shared_ptr<Object> look_up(const void* handle) {
    Registry& all = registry();
    const std::lock_guard lock(all.mutex);
    const auto found = all.objects.find(reinterpret_cast<std::uintptr_t>(handle));
    return found != all.objects.end() ? found->second : nullptr;
}

Hold::Hold(Object& object, Use use) : object_(object) {
    if (object.basis) enter(*object.basis, Use::read);
    try {
        enter(object, use);
    } catch (...) {
        if (object.basis) leave(*object.basis);
        throw;
    }
}

Hold::~Hold() {
    leave(object_);
    if (object_.basis) leave(*object_.basis);
}

throng_status guard(FunctionRef<void()> work, Object* subject) noexcept {
    try {
        work();
        return THRONG_OK;
    } catch (const bindings::Refusal& refusal) {
        return fail(status_of(refusal.error.code), refusal.error.message);
    } catch (const Denial& denial) {
        return fail(denial.status, denial.message);
    } catch (const std::bad_alloc&) {
        fail(THRONG_FAILED, "there is not enough memory");
    } catch (const std::exception& error) {
        fail(THRONG_FAILED, error.what());
    } catch (...) {
        fail(THRONG_FAILED, "a callback has thrown");
    }
    if (subject != nullptr) subject->is_broken.store(true, std::memory_order_relaxed);
    return THRONG_FAILED;
}

void for_each(std::size_t count, FunctionRef<void(std::size_t)> visit) {
    std::size_t index = 0;
    try {
        for (; index < count; ++index) visit(index);
    } catch (bindings::Refusal& refusal) {
        if (count > 1) refusal.error.message.insert(0, "element " + std::to_string(index) + ": ");
        throw;
    }
}

void read_options(const void* options, std::span<std::byte> known, std::size_t alignment) {
    constexpr std::uint32_t most = 4096;
    const auto* bytes = &given(static_cast<const std::byte*>(options), "options");
    std::uint32_t size = 0;
    std::memcpy(&size, bytes, sizeof size);
    if (size == 0 || size % alignment != 0 || size > most)
        refuse("set 'struct_size' to the size of the options");
    const std::size_t common = std::min<std::size_t>(size, known.size());
    if (std::any_of(bytes + common, bytes + size, [](std::byte b) { return b != std::byte{}; }))
        refuse("an option is set that needs a later release than " THRONG_VERSION);
    std::memcpy(known.data(), bytes, common);
}

}  // namespace throng::c

using namespace throng::c;

const char* throng_version() {
    return THRONG_VERSION;
}

const char* throng_last_error() {
    return last_error.data();
}

throng_status throng_destroy(void* handle) {
    return guard([&] {
        Registry& all = registry();
        std::unique_lock lock(all.mutex);
        const auto removed = all.objects.extract(reinterpret_cast<std::uintptr_t>(handle));
        lock.unlock();
        if (!removed && handle != nullptr)
            throw Denial{THRONG_BAD_HANDLE, "the handle is destroyed already, or is none"};
    });
}
