#include "declaration.hpp"

namespace throng::godot {
namespace {

constexpr std::uint32_t stored_and_shown = 6;
constexpr std::uint32_t class_is_enum = 1U << 16U;
constexpr std::uint32_t nil_is_variant = 1U << 17U;

bool has_elements(Declaration declared) {
    return declared.element != GDEXTENSION_VARIANT_TYPE_NIL;
}

}  // namespace

Description::Description(std::string_view own_name, Declaration declared, Hint hint)
    : name(own_name), class_name(has_elements(declared) ? "" : declared.class_name) {
    if (hint.kind == Hint::Kind::none && has_elements(declared))
        hint = {Hint::Kind::array, element_name(declared), hint.is_stored};
    hint_text = hint.text;
    std::uint32_t usage = hint.is_stored ? stored_and_shown : 0;
    if (declared.type == GDEXTENSION_VARIANT_TYPE_NIL) usage |= nil_is_variant;
    if (declared.type == GDEXTENSION_VARIANT_TYPE_INT && *declared.class_name != '\0')
        usage |= class_is_enum;
    info = {declared.type,      name.raw(), class_name.raw(), static_cast<std::uint32_t>(hint.kind),
            hint_text.inside(), usage};
}

std::string element_name(Declaration array) {
    return *array.class_name != '\0' ? array.class_name : Variant::name_of(array.element);
}

Variant empty_value(Declaration declared) {
    if (declared.type == GDEXTENSION_VARIANT_TYPE_OBJECT) return {};
    Variant value = Variant::make(declared.type);
    if (has_elements(declared)) set_element_type(value, declared.element, declared.class_name);
    return value;
}

}  // namespace throng::godot
