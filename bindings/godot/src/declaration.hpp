// How the add-on's arguments, results and properties are declared to Godot.
#pragma once

#include <optional>
#include <vector>

#include "engine.hpp"

namespace throng::godot {

/// The type of an argument, a result or a property. NIL stands for any Variant.
struct Declaration {
    Type type = GDEXTENSION_VARIANT_TYPE_NIL;
    /// Of an object, or of the objects in an array. For an int, an enum such as "Class.Enum".
    const char* class_name = "";
    Type element = GDEXTENSION_VARIANT_TYPE_NIL;
};

template <class T>
inline constexpr Declaration declaration_of{plain_type<T>};
template <>
inline constexpr Declaration declaration_of<std::string>{GDEXTENSION_VARIANT_TYPE_STRING};
template <Type kind, Type element>
inline constexpr Declaration declaration_of<Typed<kind, element>>{kind, "", element};
template <ClassName name>
inline constexpr Declaration declaration_of<Object<name>>{GDEXTENSION_VARIANT_TYPE_OBJECT,
                                                          name.text};
template <ClassName name>
inline constexpr Declaration declaration_of<ArrayOfObjects<name>>{
    GDEXTENSION_VARIANT_TYPE_ARRAY, name.text, GDEXTENSION_VARIANT_TYPE_OBJECT};

/// How the inspector edits a property: a PropertyHint and its text.
struct Hint {
    enum class Kind : std::uint8_t {
        none = 0,
        range = 1,
        choice = 2,
        resource = 17,
        type_string = 23,
        array = 31,
        dictionary = 38,
    };

    /// `list` is such as "Never:1,Always:2".
    static Hint choices(std::string list) { return {Kind::choice, std::move(list)}; }

    Kind kind = Kind::none;
    std::string text{};
    bool is_stored = true;  ///< If not, it is neither in the inspector nor in scene files.
};

/// An argument of a method or a signal. A method fills in the types of its own.
struct Argument {
    Argument(const char* own_name) : name(own_name) {}
    Argument(const char* own_name, Variant value) : name(own_name), fallback(std::move(value)) {}
    Argument(const char* own_name, Declaration declared) : name(own_name), type(declared) {}

    const char* name;
    std::optional<Variant> fallback{};  ///< Its default.
    Declaration type{};
};

/// Owns what a GDExtensionPropertyInfo points to.
struct Description {
    Description(std::string_view own_name, Declaration declared, Hint hint = {});

    Name name;
    Name class_name;
    Variant hint_text;
    GDExtensionPropertyInfo info{};
};

/// Returns the name of an array's elements: a class, or a type such as "Vector2i".
std::string element_name(Declaration array);
/// Returns what a call that has failed gives in place of a result of this type.
Variant empty_value(Declaration declared);

}  // namespace throng::godot
