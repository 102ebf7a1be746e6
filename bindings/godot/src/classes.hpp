// Makes a C++ class one of Godot's.
//
//     Class<Queue>("ThrongQueue", "RefCounted").method<&Queue::push>("push", {"value"});
//
// A method's Refusal is a Godot error, and it then gives an empty value. Calls from several threads
// take turns.
#pragma once

#include <memory>
#include <tuple>
#include <vector>

#include "engine.hpp"
#include "throng/tasks/executor.hpp"

namespace throng::godot {

struct Signal {
    const char* name;
    Variant first;
    Variant second;
};

struct Instance {
    Instance() = default;
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    virtual ~Instance() = default;

    virtual void notify(std::int32_t /*what*/) {}
    /// Asked after each call, until it has none. Their handlers run while other threads may call.
    virtual std::optional<Signal> take_signal() { return std::nullopt; }
    [[nodiscard]] Variant self() const {
        return {GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<const void*>(&object)};
    }

    GDExtensionObjectPtr object = nullptr;
    /// Calls under way. If Godot frees it during one, as a signal's handler may, that one deletes
    /// it.
    int calls = 0;
    bool is_signalling = false;
};

/// Null unless it holds a living object of the add-on's.
Instance* instance_in(const Variant& value);

/// Keeps a RefCounted of the add-on's alive. It may be null.
template <class T>
struct Reference {
    Reference() = default;
    explicit Reference(Variant given)
        : value(std::move(given)), target(dynamic_cast<T*>(instance_in(value))) {
        if (target == nullptr && value.object() != nullptr)
            refuse(std::string("that is no ") + T::name);
    }

    T& operator*() const {
        if (target == nullptr) refuse(std::string("it needs a ") + T::name);
        return *target;
    }

    explicit operator Variant() const { return value; }

    Variant value;
    T* target = nullptr;
};

/// One thread a core, for all objects.
std::shared_ptr<Executor> shared_executor();
void warn(const std::string& message);

/// How an argument or a result is declared.
struct Declaration {
    Type type = GDEXTENSION_VARIANT_TYPE_NIL;
    const char* class_name = "";
    Type element = GDEXTENSION_VARIANT_TYPE_NIL;
};

template <class T>
inline constexpr Declaration declaration_of{plain_type<T>};
template <>
inline constexpr Declaration declaration_of<std::string>{GDEXTENSION_VARIANT_TYPE_STRING};
template <Type kind, Type element>
inline constexpr Declaration declaration_of<Typed<kind, element>>{kind, "", element};
template <class T>
inline constexpr Declaration declaration_of<Reference<T>>{GDEXTENSION_VARIANT_TYPE_OBJECT, T::name};

/// Of a Variant of its declared type.
template <class T>
decltype(auto) argument_of(const Variant& value) {
    if constexpr (Plain<T>) {
        return T(*static_cast<const T*>(value.inside()));
    } else if constexpr (std::is_same_v<T, std::string>) {
        return value.text();
    } else if constexpr (std::is_same_v<T, Variant>) {
        return (value);
    } else {
        return T(value);
    }
}

struct Method {
    static constexpr std::size_t most_arguments = 5;

    std::string name;
    std::vector<const char*> argument_names;
    std::vector<Variant> defaults;  ///< Of the last arguments.
    std::vector<Declaration> arguments{};
    std::optional<Declaration> result{};
    Variant (*invoke)(Instance& instance, const Variant* arguments) = nullptr;
    std::string title{};
};

/// Godot's side of a class.
class Registration {
public:
    Registration(const char* name, const char* parent, Instance* (*make)());

    void constant(const char* enumeration, const char* name, std::int64_t value) const;
    void signal(const char* name,
                std::initializer_list<std::pair<const char*, Declaration>> arguments) const;

protected:
    void add(Method method) const;
    /// `choices` is a hint for the inspector, such as "Never:1,Always:2".
    void add_property(const std::string& name, Declaration declaration, const char* choices) const;

private:
    const char* name_;
};

void unregister_classes();

template <class T>
class Class : public Registration {
public:
    explicit Class(const char* parent)
        : Registration(T::name, parent, []() -> Instance* { return new T; }) {}

    template <auto member>
    void method(std::string name, std::vector<const char*> arguments = {},
                std::vector<Variant> defaults = {}) const {
        Method declared{std::move(name), std::move(arguments), std::move(defaults)};
        describe<member>(declared, member);
        add(std::move(declared));
    }

    /// Of a data member, with `set_NAME` and `get_NAME`. `setter` stores it, or refuses to.
    template <auto member, auto setter = nullptr>
    void property(const std::string& name, const char* choices = "") const {
        using Value = std::remove_cvref_t<decltype(std::declval<T>().*member)>;
        add({"get_" + name, {}, {}, {}, declaration_of<Value>, [](Instance& self, const Variant*) {
                 return Variant(static_cast<T&>(self).*member);
             }});
        add({"set_" + name,
             {"value"},
             {},
             {declaration_of<Value>},
             {},
             [](Instance& self, const Variant* value) {
                 if constexpr (std::is_null_pointer_v<decltype(setter)>) {
                     static_cast<T&>(self).*member = argument_of<Value>(*value);
                 } else {
                     (static_cast<T&>(self).*setter)(argument_of<Value>(*value));
                 }
                 return Variant();
             }});
        add_property(name, declaration_of<Value>, choices);
    }

private:
    template <auto member, class R, class... Arguments>
    static void describe_signature(Method& method) {
        static_assert(sizeof...(Arguments) <= Method::most_arguments);
        method.arguments = std::vector<Declaration>{declaration_of<Arguments>...};
        if constexpr (!std::is_void_v<R>) method.result = declaration_of<R>;
        method.invoke = [](Instance& self, const Variant* values) {
            return invoke<member, R, Arguments...>(static_cast<T&>(self), values,
                                                   std::index_sequence_for<Arguments...>());
        };
    }
    template <auto member, class R, class... Arguments, std::size_t... index>
    static Variant invoke(T& self, [[maybe_unused]] const Variant* values,
                          std::index_sequence<index...> /*indices*/) {
        if constexpr (std::is_void_v<R>) {
            (self.*member)(argument_of<Arguments>(values[index])...);
            return {};
        } else {
            return (self.*member)(argument_of<Arguments>(values[index])...);
        }
    }
    template <auto member, class R, class... Arguments>
    static void describe(Method& method, R (T::* /*type*/)(Arguments...)) {
        describe_signature<member, R, std::remove_cvref_t<Arguments>...>(method);
    }
    template <auto member, class R, class... Arguments>
    static void describe(Method& method, R (T::* /*type*/)(Arguments...) const) {
        describe_signature<member, R, std::remove_cvref_t<Arguments>...>(method);
    }
};

// Each is in the file of its name.
void register_grid();
void register_pursuit();
void register_queue();
void register_job_board();
void register_colony();

}  // namespace throng::godot
