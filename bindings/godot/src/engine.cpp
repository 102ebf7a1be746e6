#include "engine.hpp"

namespace throng::godot {
namespace {

template <class Function>
using ByType = std::array<Function, GDEXTENSION_VARIANT_TYPE_VARIANT_MAX>;

/// What is called too often to be looked up each time. Written once, when the add-on is loaded.
struct Engine {
    GDExtensionInterfaceGetProcAddress find;
    GDExtensionClassLibraryPtr library;
    GDExtensionInterfaceVariantNewCopy copy;
    GDExtensionInterfaceVariantDestroy destroy;
    GDExtensionInterfaceVariantGetType type_of;
    GDExtensionInterfaceVariantCall call;
    GDExtensionInterfaceVariantConstruct construct;
    GDExtensionInterfaceVariantGet get;
    GDExtensionInterfaceVariantSet set;
    GDExtensionInterfaceStringNameNewWithUtf8CharsAndLen make_name;
    GDExtensionInterfaceStringNewWithUtf8CharsAndLen2 make_string;
    GDExtensionInterfaceStringToUtf8Chars to_utf8;
    GDExtensionInterfaceArraySetTyped set_typed;
    GDExtensionInterfaceVariantGetObjectInstanceId id_of_object;
    GDExtensionInterfaceObjectGetInstanceFromId object_of_id;
    GDExtensionInterfaceObjectMethodBindPtrcall call_by_pointer;
    ByType<GDExtensionVariantFromTypeConstructorFunc> wrap;
    ByType<GDExtensionTypeFromVariantConstructorFunc> unwrap;
    ByType<GDExtensionVariantGetInternalPtrFunc> inside;
    ByType<GDExtensionPtrDestructor> destructor;
} engine{};

template <class Function>
void look_up(Function& function, const char* name) {
    function = reinterpret_cast<Function>(engine.find(name));
}

/// Takes the place of a String that Godot constructs.
template <class Construct>
Variant adopt_string(Construct construct) {
    void* string = nullptr;
    construct(static_cast<void*>(&string));
    Variant value(GDEXTENSION_VARIANT_TYPE_STRING, static_cast<const void*>(&string));
    engine.destructor[GDEXTENSION_VARIANT_TYPE_STRING](static_cast<void*>(&string));
    return value;
}

const GDExtensionConstVariantPtr* raw(std::span<const Variant* const> arguments) {
    return reinterpret_cast<const GDExtensionConstVariantPtr*>(arguments.data());
}

/// Without the suffix "_const", the array first gets elements of its own, which may be written.
void* first_of(const Variant& array, const char* suffix) {
    const auto first = [&]<class Function>(const std::string& type,
                                           Function /*signature*/) -> void* {
        const std::string name = type + "_operator_index" + suffix;
        return reinterpret_cast<Function>(engine.find(name.c_str()))(array.inside(), 0);
    };
    switch (array.type()) {
        case GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY:
            return first("packed_byte_array", GDExtensionInterfacePackedByteArrayOperatorIndex{});
        case GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY:
            return first("packed_int32_array", GDExtensionInterfacePackedInt32ArrayOperatorIndex{});
        case GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY:
            return first("packed_int64_array", GDExtensionInterfacePackedInt64ArrayOperatorIndex{});
        case GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY:
            return first("packed_float32_array",
                         GDExtensionInterfacePackedFloat32ArrayOperatorIndex{});
        case GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY:
            return first("packed_vector2_array",
                         GDExtensionInterfacePackedVector2ArrayOperatorIndex{});
        case GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY:
            return first("packed_vector3_array",
                         GDExtensionInterfacePackedVector3ArrayOperatorIndex{});
        case GDEXTENSION_VARIANT_TYPE_ARRAY:
            return first("array", GDExtensionInterfaceArrayOperatorIndex{});
        default:
            refuse(array.type_name() + " was given for an array");
    }
}

}  // namespace

bool connect_to_engine(GDExtensionInterfaceGetProcAddress find,
                       GDExtensionClassLibraryPtr library) {
    engine.find = find;
    engine.library = library;
    if (find("classdb_register_extension_class5") == nullptr) return false;  // The latest of them.
    look_up(engine.copy, "variant_new_copy");
    look_up(engine.destroy, "variant_destroy");
    look_up(engine.type_of, "variant_get_type");
    look_up(engine.call, "variant_call");
    look_up(engine.construct, "variant_construct");
    look_up(engine.get, "variant_get");
    look_up(engine.set, "variant_set");
    look_up(engine.make_name, "string_name_new_with_utf8_chars_and_len");
    look_up(engine.make_string, "string_new_with_utf8_chars_and_len2");
    look_up(engine.to_utf8, "string_to_utf8_chars");
    look_up(engine.set_typed, "array_set_typed");
    look_up(engine.id_of_object, "variant_get_object_instance_id");
    look_up(engine.object_of_id, "object_get_instance_from_id");
    look_up(engine.call_by_pointer, "object_method_bind_ptrcall");
    for (std::size_t i = 1; i < engine.wrap.size(); ++i) {
        const auto type = static_cast<Type>(i);
        engine.wrap[i] =
            THRONG_ENGINE(GetVariantFromTypeConstructor, "get_variant_from_type_constructor")(type);
        engine.unwrap[i] =
            THRONG_ENGINE(GetVariantToTypeConstructor, "get_variant_to_type_constructor")(type);
        engine.inside[i] =
            THRONG_ENGINE(GetVariantGetInternalPtrFunc, "variant_get_ptr_internal_getter")(type);
        engine.destructor[i] =
            THRONG_ENGINE(VariantGetPtrDestructor, "variant_get_ptr_destructor")(type);
    }
    return true;
}

GDExtensionClassLibraryPtr library() {
    return engine.library;
}

GDExtensionInterfaceFunctionPtr find_function(const char* name) {
    return engine.find(name);
}

Name::Name(std::string_view text) {
    engine.make_name(raw(), text.empty() ? "" : text.data(), std::ssize(text));
}

Name::~Name() {
    engine.destructor[GDEXTENSION_VARIANT_TYPE_STRING_NAME](raw());
}

Variant::Variant(std::string_view text)
    : Variant(adopt_string([&](void* string) {
          engine.make_string(string, text.empty() ? "" : text.data(), std::ssize(text));
      })) {}

Variant::Variant(Type type, const void* value) {
    if (type == GDEXTENSION_VARIANT_TYPE_NIL) {
        engine.copy(this, value);
    } else {
        engine.wrap[type](this, const_cast<void*>(value));
    }
}

Variant Variant::make(Type type, std::span<const Variant* const> arguments) {
    Variant made;
    GDExtensionCallError error{};
    engine.construct(type, &made, raw(arguments), static_cast<std::int32_t>(arguments.size()),
                     &error);
    if (error.error != GDEXTENSION_CALL_OK) refuse("that cannot be made into " + name_of(type));
    return made;
}

Variant::~Variant() {
    if (bytes_ != decltype(bytes_){}) engine.destroy(this);
}

Type Variant::type() const {
    return engine.type_of(this);
}

std::string Variant::name_of(Type type) {
    return adopt_string([&](void* string) {
               THRONG_ENGINE(VariantGetTypeName, "variant_get_type_name")(type, string);
           })
        .text();
}

Variant Variant::to(Type wanted) const {
    const Type own = type();
    if (own == wanted || wanted == GDEXTENSION_VARIANT_TYPE_NIL) return *this;
    if (wanted == GDEXTENSION_VARIANT_TYPE_OBJECT && is_null()) return *this;
    if (is_null() ||
        THRONG_ENGINE(VariantCanConvertStrict, "variant_can_convert_strict")(own, wanted) == 0)
        refuse(type_name() + " was given for " + name_of(wanted));
    return make(wanted, std::array{this});
}

void* Variant::inside() const {
    return engine.inside[type()](const_cast<Variant*>(this));
}

void Variant::store(Type type, void* target) && {
    if (type == GDEXTENSION_VARIANT_TYPE_NIL) {
        *static_cast<Variant*>(target) = std::move(*this);
    } else if (type == GDEXTENSION_VARIANT_TYPE_OBJECT) {
        if (is_a("RefCounted")) {
            THRONG_ENGINE(RefSetObject, "ref_set_object")(target, object());
        } else {
            *static_cast<void**>(target) = object();
        }
    } else {
        if (engine.destructor[type] != nullptr) engine.destructor[type](target);
        engine.unwrap[type](target, this);
    }
}

GDExtensionObjectPtr Variant::object() const {
    if (type() != GDEXTENSION_VARIANT_TYPE_OBJECT) return nullptr;
    return engine.object_of_id(engine.id_of_object(this));
}

bool Variant::is_a(const char* class_name) const {
    return object() != nullptr && call("is_class", class_name).as<bool>();
}

std::string Variant::text() const {
    const Variant string = to(GDEXTENSION_VARIANT_TYPE_STRING);
    std::string text(static_cast<std::size_t>(engine.to_utf8(string.inside(), nullptr, 0)), '\0');
    engine.to_utf8(string.inside(), text.data(), std::ssize(text));
    return text;
}

std::string Variant::printed() const {
    return adopt_string([&](void* string) {
               THRONG_ENGINE(VariantStringify, "variant_stringify")(this, string);
           })
        .text();
}

Variant Variant::call_with(const Name& method, std::span<const Variant> arguments) const {
    std::array<const Variant*, 12> pointers{};
    for (std::size_t i = 0; i < arguments.size(); ++i) pointers.at(i) = &arguments[i];
    Variant result;
    GDExtensionCallError error{};
    engine.call(const_cast<Variant*>(this), method.raw(), raw(pointers), std::ssize(arguments),
                &result, &error);
    if (error.error == GDEXTENSION_CALL_OK) return result;
    refuse("this " + type_name() + " cannot do " +
           Variant(GDEXTENSION_VARIANT_TYPE_STRING_NAME, method.raw()).text() + "()");
}

Variant Variant::operator[](const Variant& key) const {
    Variant value;
    GDExtensionBool is_valid = 0;
    engine.get(this, &key, &value, &is_valid);
    return is_valid != 0 ? value : Variant();
}

void Variant::set(const Variant& key, const Variant& value) {
    GDExtensionBool is_valid = 0;
    engine.set(this, &key, &value, &is_valid);
    if (is_valid == 0) refuse("this " + type_name() + " cannot be changed so");
}

Variant singleton(const Name& name) {
    void* object = THRONG_ENGINE(GlobalGetSingleton, "global_get_singleton")(name.raw());
    return {GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<const void*>(&object)};
}

void disconnect_all(const Variant& emitter, const Name& signal) {
    if (!emitter.call("has_connections", signal).as<bool>()) return;
    const Variant connections = emitter.call("get_signal_connection_list", signal);
    for (const Variant& connection : elements_of<Variant>(connections))
        emitter.call("disconnect", signal, connection["callable"]);
}

void set_element_type(Variant& array, Type element, const char* class_name) {
    const Variant no_script;
    engine.set_typed(array.inside(), element, Name(class_name).raw(), &no_script);
}

DirectMethod::DirectMethod(const Name& class_name, const Name& method, std::int64_t hash)
    : bind_(THRONG_ENGINE(ClassdbGetMethodBind, "classdb_get_method_bind")(class_name.raw(),
                                                                           method.raw(), hash)) {}

void DirectMethod::operator()(GDExtensionObjectPtr object,
                              std::initializer_list<const void*> arguments, void* result) const {
    engine.call_by_pointer(bind_, object, std::data(arguments), result);
}

void* resize_bytes(Variant& array, std::size_t count) {
    if (array.call("resize", static_cast<std::int64_t>(count)).as<std::int64_t>() != 0)
        refuse("there is not enough memory for an array");
    if (count == 0) return &array;  // Nobody reads it, but a null pointer makes compilers warn.
    return first_of(array, "");
}

const void* first_element(const Variant& array) {
    return first_of(array, "_const");
}

Bytes to_bytes(std::string_view text) {
    Bytes bytes;
    if (!text.empty()) text.copy(resize<char>(bytes, text.size()).data(), text.size());
    return bytes;
}

std::string_view view_of(const Bytes& bytes) {
    const std::span letters = elements_of<char>(bytes);
    return {letters.data(), letters.size()};
}

}  // namespace throng::godot
