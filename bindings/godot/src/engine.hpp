// The part of Godot's C interface that the add-on uses, and its Variant. godot-cpp would do this,
// but no distribution has it, and it takes longer to build than all of Throng.
#pragma once

#include <gdextension_interface.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "refusal.hpp"

namespace throng::godot {

using bindings::check;
using bindings::refuse;
using Type = GDExtensionVariantType;

/// False if this Godot lacks something.
bool connect_to_engine(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);
GDExtensionClassLibraryPtr library();
GDExtensionInterfaceFunctionPtr find_function(const char* name);

// NOLINTNEXTLINE(bugprone-macro-parentheses): a type's name.
#define THRONG_ENGINE(Name, name) reinterpret_cast<GDExtensionInterface##Name>(find_function(name))

struct Vector2 {
    float x = 0;
    float y = 0;

    friend bool operator==(Vector2, Vector2) = default;
};
struct Vector2i {
    std::int32_t x = 0;
    std::int32_t y = 0;

    friend bool operator==(Vector2i, Vector2i) = default;
};
struct Vector3 {
    float x = 0;
    float y = 0;
    float z = 0;

    friend bool operator==(Vector3, Vector3) = default;
};
struct Vector3i {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t z = 0;

    friend bool operator==(Vector3i, Vector3i) = default;
};
/// Holds columns, as Godot's does.
struct Transform2D {
    Vector2 x{1, 0};
    Vector2 y{0, 1};
    Vector2 origin{};

    friend bool operator==(const Transform2D&, const Transform2D&) = default;
};
/// Holds the rows of its basis, as Godot's does.
struct Transform3D {
    std::array<Vector3, 3> rows{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Vector3 origin{};

    friend bool operator==(const Transform3D&, const Transform3D&) = default;
    friend Vector3 operator*(const Transform3D& transform, Vector3 point) {
        const auto dot = [&](Vector3 row) {
            return row.x * point.x + row.y * point.y + row.z * point.z;
        };
        return {dot(transform.rows[0]) + transform.origin.x,
                dot(transform.rows[1]) + transform.origin.y,
                dot(transform.rows[2]) + transform.origin.z};
    }
};
struct Rect2i {
    Vector2i position{};
    Vector2i size{};

    friend bool operator==(Rect2i, Rect2i) = default;
};

/// The type of a Variant that holds the same bytes.
template <class T>
inline constexpr Type plain_type = GDEXTENSION_VARIANT_TYPE_NIL;
template <>
inline constexpr Type plain_type<bool> = GDEXTENSION_VARIANT_TYPE_BOOL;
template <>
inline constexpr Type plain_type<std::int64_t> = GDEXTENSION_VARIANT_TYPE_INT;
template <>
inline constexpr Type plain_type<double> = GDEXTENSION_VARIANT_TYPE_FLOAT;
template <>
inline constexpr Type plain_type<Vector2> = GDEXTENSION_VARIANT_TYPE_VECTOR2;
template <>
inline constexpr Type plain_type<Vector2i> = GDEXTENSION_VARIANT_TYPE_VECTOR2I;
template <>
inline constexpr Type plain_type<Rect2i> = GDEXTENSION_VARIANT_TYPE_RECT2I;
template <>
inline constexpr Type plain_type<Vector3> = GDEXTENSION_VARIANT_TYPE_VECTOR3;
template <>
inline constexpr Type plain_type<Vector3i> = GDEXTENSION_VARIANT_TYPE_VECTOR3I;
template <>
inline constexpr Type plain_type<Transform2D> = GDEXTENSION_VARIANT_TYPE_TRANSFORM2D;
template <>
inline constexpr Type plain_type<Transform3D> = GDEXTENSION_VARIANT_TYPE_TRANSFORM3D;
template <class T>
concept Plain = plain_type<T> != GDEXTENSION_VARIANT_TYPE_NIL;

/// A StringName.
class Name {
public:
    Name(std::string_view text);
    Name(const char* text) : Name(std::string_view(text)) {}
    explicit Name(const std::string& text) : Name(std::string_view(text)) {}
    Name(const Name&) = delete;
    Name& operator=(const Name&) = delete;
    ~Name();

    [[nodiscard]] void* raw() const { return static_cast<void*>(&bytes_); }

private:
    mutable void* bytes_ = nullptr;
};

/// Of a build of Godot with single precision. What it cannot do is a Refusal.
class Variant {
public:
    Variant() = default;  // Zeros are null.
    template <Plain T>
    Variant(T value) : Variant(plain_type<T>, &value) {}
    Variant(int number) : Variant(std::int64_t{number}) {}
    Variant(std::string_view text);
    Variant(const std::string& text) : Variant(std::string_view(text)) {}
    Variant(const char* text) : Variant(std::string_view(text)) {}
    Variant(const Name& name) : Variant(GDEXTENSION_VARIANT_TYPE_STRING_NAME, name.raw()) {}
    /// Of a value as Godot's calls by pointer pass it. With NIL, that is a Variant.
    Variant(Type type, const void* value);
    /// Empty, or converted from the arguments.
    static Variant make(Type type, std::span<const Variant* const> arguments = {});

    Variant(const Variant& other) : Variant(GDEXTENSION_VARIANT_TYPE_NIL, &other) {}
    Variant(Variant&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}
    Variant& operator=(Variant other) noexcept {
        bytes_.swap(other.bytes_);
        return *this;
    }
    ~Variant();

    [[nodiscard]] Type type() const;
    [[nodiscard]] bool is_null() const { return type() == GDEXTENSION_VARIANT_TYPE_NIL; }
    [[nodiscard]] std::string type_name() const { return name_of(type()); }
    static std::string name_of(Type type);
    /// Where Godot would convert it unasked.
    [[nodiscard]] Variant to(Type wanted) const;
    /// The value inside, which is not null.
    [[nodiscard]] void* inside() const;
    /// Assigns it to a value of its type, as a call by pointer returns it.
    void store(Type type, void* target) &&;
    /// Null unless it holds one that has not been freed.
    [[nodiscard]] GDExtensionObjectPtr object() const;

    template <Plain T>
    [[nodiscard]] T as() const {
        return *static_cast<const T*>(to(plain_type<T>).inside());
    }
    [[nodiscard]] std::string text() const;
    /// Returns it as GDScript's `print` would write it.
    [[nodiscard]] std::string printed() const;

    template <class... Arguments>
    Variant call(const Name& method, const Arguments&... arguments) const {
        const std::array<Variant, sizeof...(Arguments)> values{Variant(arguments)...};
        return call_with(method, values);
    }
    Variant call_with(const Name& method, std::span<const Variant> arguments) const;
    /// Says whether it is a living object of that class of the engine's, or of one derived from it.
    [[nodiscard]] bool is_a(const char* class_name) const;
    /// A member, an element or a property.
    Variant operator[](const Variant& key) const;
    void set(const Variant& key, const Variant& value);
    [[nodiscard]] std::int64_t size() const { return call("size").as<std::int64_t>(); }

private:
    std::array<std::uint64_t, 3> bytes_{};
};

Variant singleton(const Name& name);
/// Disconnects all handlers of a signal. One that has captured its emitter keeps both alive.
void disconnect_all(const Variant& emitter, const Name& signal);
void set_element_type(Variant& array, Type element, const char* class_name = "");

/// A method of one of the engine's classes, called by pointer. That is several times as fast as
/// `Variant::call`, and checks nothing. `hash` is that of its signature in extension_api.json.
class DirectMethod {
public:
    DirectMethod(const Name& class_name, const Name& method, std::int64_t hash);

    void operator()(GDExtensionObjectPtr object, std::initializer_list<const void*> arguments,
                    void* result = nullptr) const;

private:
    GDExtensionMethodBindPtr bind_;
};

/// A Variant of one type, so that a method can declare it. Arrays may also name their elements'.
template <Type kind, Type element = GDEXTENSION_VARIANT_TYPE_NIL>
struct Typed : Variant {
    explicit Typed(Variant value) : Variant(std::move(value)) {}
    Typed() : Variant(make(kind)) {
        if constexpr (element != GDEXTENSION_VARIANT_TYPE_NIL) set_element_type(*this, element);
    }
};

template <Type element>
using ArrayOf = Typed<GDEXTENSION_VARIANT_TYPE_ARRAY, element>;
using Array = ArrayOf<GDEXTENSION_VARIANT_TYPE_NIL>;
using Dictionary = Typed<GDEXTENSION_VARIANT_TYPE_DICTIONARY>;
using Bytes = Typed<GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY>;
using Floats = Typed<GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY>;
using Points = Typed<GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY>;
using Points3D = Typed<GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY>;
using Int32s = Typed<GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY>;
using Int64s = Typed<GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY>;
using Strings = Typed<GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY>;
using StringName = Typed<GDEXTENSION_VARIANT_TYPE_STRING_NAME>;

/// A string literal as the argument of a template.
template <std::size_t length>
struct ClassName {
    // NOLINTBEGIN(modernize-avoid-c-arrays): a literal is one.
    constexpr ClassName(const char (&literal)[length]) { std::copy_n(literal, length, text); }
    char text[length]{};
    // NOLINTEND(modernize-avoid-c-arrays)
};

/// An object of one of the engine's or the add-on's classes, or null. Only GDScript checks that. A
/// script's class cannot be declared: GDScript would take it for another than its own.
template <ClassName name>
struct Object : Variant {
    Object() = default;
    explicit Object(Variant value) : Variant(std::move(value)) {}
};

template <ClassName name>
struct ArrayOfObjects : Variant {
    explicit ArrayOfObjects(Variant value) : Variant(std::move(value)) {}
    ArrayOfObjects() : Variant(make(GDEXTENSION_VARIANT_TYPE_ARRAY)) {
        set_element_type(*this, GDEXTENSION_VARIANT_TYPE_OBJECT, name.text);
    }
};

/// Gives the elements of an array of any of those types but `Strings`, of which there are then so
/// many. Those of an `Array` are Variants.
void* resize_bytes(Variant& array, std::size_t count);
template <class T>
std::span<T> resize(Variant& array, std::size_t count) {
    return {static_cast<T*>(resize_bytes(array, count)), count};
}

/// Gives the elements of such an array to be read. They are valid until it changes.
const void* first_element(const Variant& array);
template <class T>
std::span<const T> elements_of(const Variant& array) {
    const auto count = static_cast<std::size_t>(array.size());
    if (count == 0) return {};
    return {static_cast<const T*>(first_element(array)), count};
}

Bytes to_bytes(std::string_view text);
/// Valid while they are.
std::string_view view_of(const Bytes& bytes);

}  // namespace throng::godot
