// The ids of a colony's workers, jobs, stacks and stockpiles.
//
//     const WorkerId ada = colony.add(Workers{.does = {"haul"}}).value();
//     for (const JobId job : colony.add(Jobs{.where = {.count = 9}, .type = "dig"}).value()) ...
//     colony.submit(Interrupt{.worker = ada, .ticks = 60}).value();
//
// Each of the four counts from 1 and is never used again. Ids survive saves, and are the same for
// every player of a lockstep game.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace throng::colony {

struct WorkerTag;

/// A number that says what it is the id of. 0 is the id of nothing. Events and snapshots give
/// workers as plain numbers, so those convert to a `WorkerId` by themselves.
template <class Tag>
struct EntityId {
    std::uint64_t value = 0;

    constexpr EntityId() = default;
    explicit(!std::is_same_v<Tag, WorkerTag>) constexpr EntityId(std::uint64_t number)
        : value(number) {}
    constexpr operator std::uint64_t() const { return value; }
};

template <class Tag, class OtherTag>
    requires(!std::is_same_v<Tag, OtherTag>)
bool operator==(EntityId<Tag>, EntityId<OtherTag>) = delete;

using WorkerId = EntityId<WorkerTag>;
using JobId = EntityId<struct JobTag>;
using StackId = EntityId<struct StackTag>;
using StockpileId = EntityId<struct StockpileTag>;

/// The ids of what one command has added. It can be iterated, and converts to its first id.
template <class Id>
struct Ids {
    /// The range of `count` ids from `first` on.
    Id first{};
    std::size_t count = 0;
    /// Ids outside the range. Only stacks have any, since items join a like stack on their tile.
    std::vector<Id> others{};

    struct Iterator {
        using value_type = Id;
        using difference_type = std::ptrdiff_t;

        Id operator*() const { return (*ids)[index]; }
        Iterator& operator++() { return ++index, *this; }
        Iterator operator++(int) { return {ids, index++}; }
        bool operator==(const Iterator&) const = default;

        const Ids* ids = nullptr;
        std::size_t index = 0;
    };

    [[nodiscard]] std::size_t size() const { return count + others.size(); }
    [[nodiscard]] bool empty() const { return size() == 0; }
    Id operator[](std::size_t index) const {
        return index < count ? Id{first + index} : others[index - count];
    }
    [[nodiscard]] Iterator begin() const { return {this, 0}; }
    [[nodiscard]] Iterator end() const { return {this, size()}; }
    /// Gives the first id, or 0 if there is none.
    operator Id() const { return empty() ? Id{} : (*this)[0]; }
};

/// Refers to a worker or a job by its name, which is the string, or by its id. The id 0 is not
/// the same as none: commands refuse it.
template <class Id>
struct NameOrId : std::string {
    std::optional<Id> id{};

    NameOrId() = default;
    template <class Name>
        requires std::convertible_to<const Name&, std::string> ||
                 std::convertible_to<const Name&, std::string_view>
    NameOrId(const Name& name) : std::string(name) {}
    NameOrId(const char* name, std::size_t length) : std::string(name, length) {}
    template <std::convertible_to<Id> Number>
        requires(!std::is_same_v<Number, Ids<Id>>)
    NameOrId(Number number) : id(Id(number)) {}

    [[nodiscard]] const std::string& name() const { return *this; }
    /// Says whether it has neither a name nor an id.
    [[nodiscard]] bool empty() const { return name().empty() && !id; }
    void clear() { *this = NameOrId(); }
};

template <class Id>
bool operator==(const NameOrId<Id>& a, const NameOrId<Id>& b) {
    return a.name() == b.name() && a.id == b.id;
}

using WorkerRef = NameOrId<WorkerId>;
using JobRef = NameOrId<JobId>;

/// Refers to several workers, each by its name or its id.
struct WorkerList : std::vector<WorkerRef> {
    WorkerList() = default;
    WorkerList(std::initializer_list<WorkerRef> workers) : vector(workers) {}
    WorkerList(const std::vector<WorkerId>& workers) : vector(workers.begin(), workers.end()) {}
    WorkerList(const Ids<WorkerId>& workers) {
        for (const WorkerId worker : workers) emplace_back(worker);
    }
};

/// Refers to several jobs: by their names, which are the vector, and by their ids.
struct JobList : std::vector<std::string> {
    std::vector<JobId> ids{};

    JobList() = default;
    JobList(std::vector<std::string> names) : vector(std::move(names)) {}
    template <std::input_iterator Iterator>
        requires std::convertible_to<std::iter_reference_t<Iterator>, JobRef>
    JobList(Iterator first, Iterator last) {
        for (; first != last; ++first) push_back(*first);
    }
    JobList(std::vector<JobId> jobs) : ids(std::move(jobs)) {}
    JobList(const Ids<JobId>& jobs) {
        for (const JobId job : jobs) ids.push_back(job);
    }
    JobList(std::initializer_list<JobRef> jobs) {
        for (const JobRef& job : jobs) push_back(job);
    }

    void push_back(const JobRef& job) {
        job.id ? ids.push_back(*job.id) : vector::push_back(job.name());
    }
    [[nodiscard]] const std::vector<std::string>& names() const { return *this; }
    /// Says whether it has neither names nor ids.
    [[nodiscard]] bool empty() const { return names().empty() && ids.empty(); }
    void clear() { *this = JobList(); }
};

}  // namespace throng::colony

/// @cond
template <class Tag>
// NOLINTNEXTLINE(bugprone-std-namespace-modification): `Tag` makes it a type of our own.
struct std::hash<throng::colony::EntityId<Tag>> : std::hash<std::uint64_t> {};
/// @endcond
