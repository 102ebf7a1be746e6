// Makes a C++ class one of Godot's, with its page in the editor's help.
//
//     const Class<Queue> type("RefCounted", "A queue.\nIts longer description.");
//     type.method<&Queue::push>("push", {"value", {"times", 1}}, "Adds [param value].");
//     type.property<&Queue::limit>("limit", "The most that it holds.");
//     type.signal("emptied", {{"count", declaration_of<std::int64_t>}}, "Emitted when...");
//
// A method is a member function, or a function that takes the object first. Its Refusal is a Godot
// error, and it then gives an empty value. Calls from several threads take turns. A name that
// begins with "_" is for the add-on's own scripts, and is left out of the help.
#pragma once

#include <functional>
#include <memory>

#include "help_page.hpp"
#include "throng/tasks/executor.hpp"

namespace throng::godot {

struct Signal {
    const char* name;
    std::vector<Variant> arguments;
    Variant emitter{};  ///< Null for the instance itself.
};

struct Instance {
    Instance() = default;
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    virtual ~Instance() = default;

    virtual void notify(std::int32_t /*what*/) {}
    /// Asked after each call, until it has none. Their handlers run while other threads may call.
    virtual std::optional<Signal> take_signal() { return std::nullopt; }
    /// Returns what the editor shows beside a node that is set up wrongly.
    virtual std::vector<std::string> configuration_warnings() { return {}; }
    /// Returns what `print` shows for it, or "" for Godot's own form.
    [[nodiscard]] virtual std::string title() const { return {}; }
    [[nodiscard]] Variant self() const {
        return {GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<const void*>(&object)};
    }

    GDExtensionObjectPtr object = nullptr;  ///< Null once Godot has freed it.
    /// Calls under way. If Godot frees it during one, as a signal's handler may, that one deletes
    /// it.
    int calls = 0;
    bool is_signalling = false;
};

/// Null unless it holds a living object of the add-on's.
Instance* instance_in(const Variant& value);

/// Calls the game's code from inside a method, and lets other threads take their turns meanwhile.
/// That code may call or free the instance. A failure is reported, and gives null.
/// Loading a resource needs this too, since it may wait for a thread that is making one of ours.
Variant call_game(const Variant& target, const Name& method, std::span<const Variant> arguments);

/// Keeps a RefCounted of the add-on's alive. It may be null.
template <class T>
struct Reference {
    Reference() = default;
    explicit Reference(Variant given)
        : value(std::move(given)), target(dynamic_cast<T*>(instance_in(value))) {
        if (target == nullptr && value.object() != nullptr)
            refuse(std::string("that is no ") + T::name);
    }
    static Reference make() { return Reference(singleton("ClassDB").call("instantiate", T::name)); }

    T& operator*() const {
        if (target == nullptr) refuse(std::string("it needs a ") + T::name);
        return *target;
    }
    T* operator->() const { return &**this; }

    explicit operator Variant() const { return value; }

    Variant value;
    T* target = nullptr;
};

template <class T>
inline constexpr Declaration declaration_of<Reference<T>>{GDEXTENSION_VARIANT_TYPE_OBJECT, T::name};

/// One thread a core, for all objects.
std::shared_ptr<Executor> shared_executor();
void warn(const std::string& message);
/// Prints a Godot error, as a Refusal does.
void report(const std::string& title, const std::string& message);

/// Of a Variant of its declared type.
template <class T>
decltype(auto) argument_of(const Variant& value) {
    if constexpr (Plain<T>) {
        return T(*static_cast<const T*>(value.inside()));
    } else if constexpr (std::is_enum_v<T>) {
        return static_cast<T>(*static_cast<const std::int64_t*>(value.inside()));
    } else if constexpr (std::is_same_v<T, std::string>) {
        return value.text();
    } else if constexpr (std::is_same_v<T, Variant>) {
        return (value);
    } else {
        return T(value);
    }
}

struct Method {
    static constexpr std::size_t most_arguments = 8;

    std::string name;
    std::vector<Argument> arguments{};
    std::optional<Declaration> result{};
    std::function<Variant(Instance& instance, const Variant* arguments)> invoke{};
    std::string title{};
};

struct Property {
    std::string name;
    Declaration type{};
    Hint hint{};
    std::function<Variant(Instance& instance)> get{};
    std::function<void(Instance& instance, const Variant& value)> set{};
};

/// Godot's side of a class.
class Registration {
public:
    /// Without `make`, the class is abstract. `help` is as `HelpPage` takes it.
    Registration(std::string_view name, const char* parent, std::string_view help,
                 std::function<Instance*()> make);

    void constant(const char* enumeration, const char* name, std::int64_t value,
                  std::string_view help) const;
    void signal(const char* name, std::initializer_list<Argument> arguments,
                std::string_view help) const;
    /// Adds it with `set_NAME` and `get_NAME`.
    void add(Property property, std::string_view help) const;
    void add(Method method, std::string_view help) const;
    /// Puts the properties that follow under a heading in the inspector.
    void group(const char* heading) const;

private:
    void bind(Method method) const;

    struct ClassEntry* entry_;
};

/// Returns the help of each class, in the XML of Godot's class reference.
std::vector<std::string> help_pages();
void unregister_classes();

/// Adds methods and properties to a class whose instances are `T`s.
template <class T>
class Members : public Registration {
public:
    explicit Members(const Registration& type) : Registration(type) {}

    template <auto function>
    void method(std::string name, std::vector<Argument> arguments, std::string_view help) const {
        Method declared{std::move(name), std::move(arguments)};
        describe<function>(declared, function);
        add(std::move(declared), help);
    }

    /// Of a data member, or of a function that gives the value. `setter` stores it, or refuses to.
    template <auto member, auto setter = nullptr>
    void property(std::string name, std::string_view help, Hint hint = {}) const {
        using Value = std::remove_cvref_t<std::invoke_result_t<decltype(member), T&>>;
        Property declared{std::move(name), declaration_of<Value>, std::move(hint)};
        declared.get = [](Instance& self) {
            return Variant(std::invoke(member, static_cast<T&>(self)));
        };
        declared.set = [](Instance& self, const Variant& value) {
            if constexpr (std::is_null_pointer_v<decltype(setter)>) {
                static_cast<T&>(self).*member = argument_of<Value>(value);
            } else {
                std::invoke(setter, static_cast<T&>(self), argument_of<Value>(value));
            }
        };
        add(std::move(declared), help);
    }

    /// Adds a property that is worked out by `get`, and is not stored. Without `set` it is
    /// read-only.
    template <class Get, class Set = std::nullptr_t>
    void reader(std::string name, Get get, std::string_view help, Set set = nullptr) const {
        using Value = std::remove_cvref_t<std::invoke_result_t<Get, T&>>;
        Property declared{std::move(name), declaration_of<Value>, {.is_stored = false}};
        declared.get = [get](Instance& self) {
            return Variant(std::invoke(get, static_cast<T&>(self)));
        };
        if constexpr (!std::is_null_pointer_v<Set>) {
            declared.set = [set](Instance& self, const Variant& value) {
                set(static_cast<T&>(self), value);
            };
        }
        add(std::move(declared), help);
    }

private:
    template <auto function, class R, class... Arguments>
    static void describe_signature(Method& method) {
        static_assert(sizeof...(Arguments) <= Method::most_arguments);
        const std::array<Declaration, sizeof...(Arguments)> types{declaration_of<Arguments>...};
        for (std::size_t i = 0; const Declaration& type : types)
            method.arguments.at(i++).type = type;
        if constexpr (!std::is_void_v<R>) method.result = declaration_of<R>;
        method.invoke = [](Instance& self, const Variant* values) {
            return invoke<function, R, Arguments...>(static_cast<T&>(self), values,
                                                     std::index_sequence_for<Arguments...>());
        };
    }
    template <auto function, class R, class... Arguments, std::size_t... index>
    static Variant invoke(T& self, [[maybe_unused]] const Variant* values,
                          std::index_sequence<index...> /*indices*/) {
        if constexpr (std::is_void_v<R>) {
            std::invoke(function, self, argument_of<Arguments>(values[index])...);
            return {};
        } else {
            return Variant(std::invoke(function, self, argument_of<Arguments>(values[index])...));
        }
    }
    template <auto function, class R, class... Arguments>
    static void describe(Method& method, R (T::* /*type*/)(Arguments...)) {
        describe_signature<function, R, std::remove_cvref_t<Arguments>...>(method);
    }
    template <auto function, class R, class... Arguments>
    static void describe(Method& method, R (T::* /*type*/)(Arguments...) const) {
        describe_signature<function, R, std::remove_cvref_t<Arguments>...>(method);
    }
    template <auto function, class R, class... Arguments>
    static void describe(Method& method, R (* /*type*/)(T&, Arguments...)) {
        describe_signature<function, R, std::remove_cvref_t<Arguments>...>(method);
    }
};

template <class T>
class Class : public Members<T> {
public:
    Class(const char* parent, std::string_view help)
        : Members<T>({T::name, parent, help, []() -> Instance* { return new T; }}) {}
};

// Each is in the file of its name.
void register_grid();
void register_pursuit();
void register_queue();
void register_job_board();
void register_colony();

}  // namespace throng::godot
