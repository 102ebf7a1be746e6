// Takes the place of Godot's main module, of which no build for the web is to be had. It has every
// function of Godot's interface with its true signature, since WebAssembly traps on any other. Most
// do nothing, and a Variant holds only its type. That is enough for the add-on to register its
// classes and to refuse a call.
#include <dlfcn.h>
#include <gdextension_interface.h>

#include <array>
#include <cstdio>
#include <string_view>
#include <utility>

namespace {

template <class Function>
constexpr Function does_nothing = nullptr;
template <class R, class... Arguments>
constexpr R (*does_nothing<R (*)(Arguments...)>)(Arguments...) = [](Arguments...) { return R(); };

GDExtensionVariantType& type_of(const void* variant) {
    return *static_cast<GDExtensionVariantType*>(const_cast<void*>(variant));
}

template <std::size_t... types>
constexpr auto make_wrappers(std::index_sequence<types...> /*all*/) {
    return std::array<GDExtensionVariantFromTypeConstructorFunc, sizeof...(types)>{
        [](void* variant, void*) { type_of(variant) = GDExtensionVariantType(types); }...};
}
constexpr auto wrappers =
    make_wrappers(std::make_index_sequence<GDEXTENSION_VARIANT_TYPE_VARIANT_MAX>());

alignas(16) char zeros[256];
GDExtensionClassCreationInfo5 latest_class{};
GDExtensionClassCreationInfo5 tried_class{};
GDExtensionClassMethodInfo tried_method{};
void* latest_instance = nullptr;
int classes = 0;

struct Interface {
#define FUNCTION(name, Type) Type name = does_nothing<Type>;
#include "functions.inc"
#undef FUNCTION
} interface;

GDExtensionInterfaceFunctionPtr find(const char* wanted) {
#define FUNCTION(name, Type)               \
    if (std::string_view(wanted) == #name) \
        return reinterpret_cast<GDExtensionInterfaceFunctionPtr>(interface.name);
#include "functions.inc"
#undef FUNCTION
    return nullptr;
}

void support_variants() {
    interface.get_variant_from_type_constructor = [](auto type) { return wrappers[type]; };
    interface.get_variant_to_type_constructor = [](auto) {
        return does_nothing<GDExtensionTypeFromVariantConstructorFunc>;
    };
    interface.variant_get_ptr_destructor = [](auto) {
        return does_nothing<GDExtensionPtrDestructor>;
    };
    interface.variant_get_ptr_internal_getter = [](auto) {
        return +[](void*) -> void* { return zeros; };
    };
    interface.variant_get_type = [](auto variant) { return type_of(variant); };
    interface.variant_new_copy = [](auto copy, auto variant) { type_of(copy) = type_of(variant); };
    interface.variant_construct = [](auto type, auto made, auto...) { type_of(made) = type; };
    interface.variant_can_convert_strict = [](auto...) -> GDExtensionBool { return 1; };
    interface.variant_set = [](auto, auto, auto, auto is_valid) { *is_valid = 1; };
    interface.variant_call = [](auto, auto, auto, auto, auto result, auto) {
        type_of(result) = GDEXTENSION_VARIANT_TYPE_INT;
    };
}

// Remembers the first method that takes one integer, and its class.
void support_classes() {
    interface.classdb_register_extension_class5 = [](auto, auto, auto, auto info) {
        latest_class = *info;
        ++classes;
    };
    interface.classdb_register_extension_class_method = [](auto, auto, auto info) {
        if (tried_method.call_func != nullptr || latest_class.create_instance_func == nullptr ||
            info->argument_count != 1 ||
            info->arguments_info[0].type != GDEXTENSION_VARIANT_TYPE_INT)
            return;
        tried_class = latest_class;
        tried_method = *info;
    };
    interface.classdb_construct_object2 = [](auto) -> void* { return zeros; };
    interface.object_set_instance = [](auto, auto, auto instance) { latest_instance = instance; };
    interface.print_error = [](auto message, auto...) { std::printf("error: %s\n", message); };
}

void try_addon(GDExtensionInitializationFunction start) {
    support_variants();
    support_classes();
    GDExtensionInitialization addon{};
    if (start(find, zeros, &addon) == 0) return;
    addon.initialize(addon.userdata, GDEXTENSION_INITIALIZATION_SCENE);
    std::printf("%d classes\n", classes);

    tried_class.create_instance_func(tried_class.class_userdata, 0);
    const void* null_variant = zeros;
    std::array<std::uint64_t, 3> result{};
    GDExtensionCallError error{};
    tried_method.call_func(tried_method.method_userdata, latest_instance, &null_variant, 1, &result,
                           &error);
    tried_class.free_instance_func(tried_class.class_userdata, latest_instance);
    addon.deinitialize(addon.userdata, GDEXTENSION_INITIALIZATION_SCENE);
    std::puts("unloaded");
}

}  // namespace

int main(int /*argc*/, char** argv) {
    void* module = dlopen(argv[1], RTLD_NOW);
    if (module == nullptr) {
        std::puts(dlerror());
        return 1;
    }
    if (void* tests = dlsym(module, "run_tests")) return reinterpret_cast<int (*)()>(tests)();
    try_addon(
        reinterpret_cast<GDExtensionInitializationFunction>(dlsym(module, "throng_godot_init")));
    return 0;
}
