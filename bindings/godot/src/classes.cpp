#include "classes.hpp"

#include <deque>
#include <mutex>

#include "throng/tasks/scheduler.hpp"

namespace throng::godot {
namespace {

struct ClassEntry {
    const char* name;
    const char* parent;
    Instance* (*make)();
};

/// It is never destroyed: Variants must not be, once the engine has gone.
struct Catalogue {
    std::recursive_mutex turns;  ///< Recursive, since a call may set off a script.
    std::deque<ClassEntry> classes;
    std::deque<Method> methods;
    std::shared_ptr<Executor> executor;
};

Catalogue& catalogue() {
    static Catalogue& only = *new Catalogue;
    return only;
}

void report(const std::string& title, const std::string& message) {
    THRONG_ENGINE(PrintError, "print_error")((title + ": " + message).c_str(), title.c_str(),
                                             "throng", 0, 1);
}

/// A handler's own calls leave their signals to this loop, which keeps them in order.
void emit_signals(Instance& instance, std::unique_lock<std::recursive_mutex>& turn) {
    if (std::exchange(instance.is_signalling, true)) return;
    while (instance.object != nullptr) {
        const std::optional<Signal> signal = instance.take_signal();
        if (!signal) break;
        const Variant emitter = instance.self();
        turn.unlock();
        try {
            emitter.call("emit_signal", signal->name, signal->first, signal->second);
        } catch (const bindings::Refusal& refusal) {
            report(signal->name, refusal.error.message);
        }
        turn.lock();
    }
    instance.is_signalling = false;
}

/// False if it has failed.
template <class Work>
bool enter(Instance& instance, const std::string& title, Work work) noexcept {
    std::unique_lock turn(catalogue().turns);
    bool has_succeeded = false;
    ++instance.calls;
    try {
        work();
        has_succeeded = true;
        emit_signals(instance, turn);
    } catch (const bindings::Refusal& refusal) {
        report(title, refusal.error.message);
    } catch (const std::exception& error) {
        report(title, error.what());
    }
    if (--instance.calls == 0 && instance.object == nullptr) delete &instance;
    return has_succeeded;
}

/// `argument(index)` gives a Variant of the declared type.
template <class Argument>
Variant run(const Method& method, void* instance, Argument argument) {
    Variant result;
    const auto work = [&] {
        std::array<Variant, Method::most_arguments> values;
        for (std::size_t i = 0; i < method.arguments.size(); ++i) values[i] = argument(i);
        result = method.invoke(*static_cast<Instance*>(instance), values.data());
    };
    if (enter(*static_cast<Instance*>(instance), method.title, work) || !method.result)
        return result;
    const auto [type, class_name, element] = *method.result;
    if (type != GDEXTENSION_VARIANT_TYPE_OBJECT) result = Variant::make(type);
    if (element != GDEXTENSION_VARIANT_TYPE_NIL) set_element_type(result, element);
    return result;
}

void call_with_variants(void* data, void* instance, const GDExtensionConstVariantPtr* arguments,
                        GDExtensionInt count, void* result, GDExtensionCallError* error) {
    const Method& method = *static_cast<const Method*>(data);
    const auto most = static_cast<std::int32_t>(method.arguments.size());
    const auto least = most - static_cast<std::int32_t>(method.defaults.size());
    *error = {};
    if (count > most) *error = {GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, most};
    if (count < least) *error = {GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, least};
    if (instance == nullptr) *error = {GDEXTENSION_CALL_ERROR_INSTANCE_IS_NULL, 0, 0};
    if (error->error != GDEXTENSION_CALL_OK) return;
    *static_cast<Variant*>(result) = run(method, instance, [&](std::size_t i) {
        if (std::cmp_greater_equal(i, count)) return method.defaults[i - least];
        return static_cast<const Variant*>(arguments[i])->to(method.arguments[i].type);
    });
}

void call_with_pointers(void* data, void* instance, const GDExtensionConstTypePtr* arguments,
                        void* target) {
    const Method& method = *static_cast<const Method*>(data);
    Variant result = run(method, instance, [&](std::size_t i) {
        return arguments[i] != nullptr ? Variant(method.arguments[i].type, arguments[i])
                                       : Variant();
    });
    if (method.result) std::move(result).store(method.result->type, target);
}

GDExtensionObjectPtr create_instance(void* data, GDExtensionBool is_to_be_notified) {
    const ClassEntry& entry = *static_cast<const ClassEntry*>(data);
    static constexpr GDExtensionInstanceBindingCallbacks no_callbacks{};
    Instance* instance = entry.make();
    void* object = THRONG_ENGINE(ClassdbConstructObject2,
                                 "classdb_construct_object2")(Name(entry.parent).raw());
    instance->object = object;
    THRONG_ENGINE(ObjectSetInstance, "object_set_instance")(object, Name(entry.name).raw(),
                                                            instance);
    THRONG_ENGINE(ObjectSetInstanceBinding, "object_set_instance_binding")(object, library(),
                                                                           instance, &no_callbacks);
    if (is_to_be_notified != 0) {
        // Not through a Variant, which would take the first reference of a RefCounted.
        constexpr GDExtensionInt hash_of_notification = 4023243586;
        const std::int64_t postinitialize = 0;
        const GDExtensionBool is_reversed = 0;
        const std::array<const void*, 2> arguments{&postinitialize, &is_reversed};
        const void* notification = THRONG_ENGINE(ClassdbGetMethodBind, "classdb_get_method_bind")(
            Name("Object").raw(), Name("notification").raw(), hash_of_notification);
        THRONG_ENGINE(ObjectMethodBindPtrcall, "object_method_bind_ptrcall")(
            notification, object, arguments.data(), nullptr);
    }
    return object;
}

void free_instance(void* /*data*/, void* instance) {
    Instance& freed = *static_cast<Instance*>(instance);
    enter(freed, "free", [&] { freed.object = nullptr; });
}

void notify_instance(void* instance, std::int32_t what, GDExtensionBool /*is_reversed*/) {
    Instance& told = *static_cast<Instance*>(instance);
    enter(told, "Throng", [&] { told.notify(what); });
}

/// Owns what a GDExtensionPropertyInfo points to.
struct Description {
    Description(std::string_view own_name, Declaration declared, const char* choices = "")
        : name(own_name), class_name(declared.class_name), hint_text(choices) {
        constexpr std::uint32_t enum_hint = 2;
        constexpr std::uint32_t array_hint = 31;
        constexpr std::uint32_t stored_and_shown = 6;
        constexpr std::uint32_t nil_is_variant = 1U << 17U;
        const bool has_elements = declared.element != GDEXTENSION_VARIANT_TYPE_NIL;
        if (has_elements) hint_text = Variant::name_of(declared.element);
        info = {declared.type,
                name.raw(),
                class_name.raw(),
                has_elements       ? array_hint
                : *choices != '\0' ? enum_hint
                                   : 0,
                hint_text.inside(),
                declared.type == GDEXTENSION_VARIANT_TYPE_NIL ? nil_is_variant : stored_and_shown};
    }

    Name name;
    Name class_name;
    Variant hint_text;
    GDExtensionPropertyInfo info{};
};

}  // namespace

Instance* instance_in(const Variant& value) {
    void* object = value.object();
    if (object == nullptr) return nullptr;
    return static_cast<Instance*>(THRONG_ENGINE(
        ObjectGetInstanceBinding, "object_get_instance_binding")(object, library(), nullptr));
}

std::shared_ptr<Executor> shared_executor() {
    std::shared_ptr<Executor>& executor = catalogue().executor;
    if (!executor) executor = std::make_shared<Scheduler>();
    return executor;
}

void warn(const std::string& message) {
    THRONG_ENGINE(PrintWarning, "print_warning")(message.c_str(), "", "throng", 0, 0);
}

Registration::Registration(const char* name, const char* parent, Instance* (*make)())
    : name_(name) {
    GDExtensionClassCreationInfo5 info{};
    info.is_exposed = 1;
    info.notification_func = notify_instance;
    info.create_instance_func = create_instance;
    info.free_instance_func = free_instance;
    info.class_userdata = &catalogue().classes.emplace_back(ClassEntry{name, parent, make});
    THRONG_ENGINE(ClassdbRegisterExtensionClass5, "classdb_register_extension_class5")(
        library(), Name(name).raw(), Name(parent).raw(), &info);
}

void Registration::add(Method method) const {
    Method& kept = catalogue().methods.emplace_back(std::move(method));
    kept.title = name_ + ("." + kept.name);
    std::deque<Description> descriptions;
    std::vector<GDExtensionPropertyInfo> arguments;
    arguments.reserve(kept.arguments.size());
    for (std::size_t i = 0; i < kept.arguments.size(); ++i)
        arguments.push_back(
            descriptions.emplace_back(kept.argument_names.at(i), kept.arguments[i]).info);
    std::vector<GDExtensionClassMethodArgumentMetadata> metadata(arguments.size());
    std::vector<void*> defaults(kept.defaults.size());
    for (std::size_t i = 0; i < defaults.size(); ++i) defaults[i] = &kept.defaults[i];
    Description result("", kept.result.value_or(Declaration{}));
    const Name name(kept.name);
    const GDExtensionClassMethodInfo info{name.raw(),
                                          &kept,
                                          call_with_variants,
                                          call_with_pointers,
                                          GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                          static_cast<GDExtensionBool>(kept.result.has_value()),
                                          &result.info,
                                          {},
                                          static_cast<std::uint32_t>(arguments.size()),
                                          arguments.data(),
                                          metadata.data(),
                                          static_cast<std::uint32_t>(defaults.size()),
                                          defaults.data()};
    THRONG_ENGINE(ClassdbRegisterExtensionClassMethod, "classdb_register_extension_class_method")(
        library(), Name(name_).raw(), &info);
}

void Registration::add_property(const std::string& name, Declaration declaration,
                                const char* choices) const {
    const Description description(name, declaration, choices);
    THRONG_ENGINE(ClassdbRegisterExtensionClassProperty,
                  "classdb_register_extension_class_property")(
        library(), Name(name_).raw(), &description.info, Name("set_" + name).raw(),
        Name("get_" + name).raw());
}

void Registration::constant(const char* enumeration, const char* name, std::int64_t value) const {
    THRONG_ENGINE(ClassdbRegisterExtensionClassIntegerConstant,
                  "classdb_register_extension_class_integer_constant")(
        library(), Name(name_).raw(), Name(enumeration).raw(), Name(name).raw(), value, 0);
}

void Registration::signal(
    const char* name, std::initializer_list<std::pair<const char*, Declaration>> arguments) const {
    std::deque<Description> descriptions;
    std::vector<GDExtensionPropertyInfo> infos;
    for (const auto& [argument, declared] : arguments)
        infos.push_back(descriptions.emplace_back(argument, declared).info);
    THRONG_ENGINE(ClassdbRegisterExtensionClassSignal, "classdb_register_extension_class_signal")(
        library(), Name(name_).raw(), Name(name).raw(), infos.data(), std::ssize(infos));
}

void unregister_classes() {
    Catalogue& all = catalogue();
    for (; !all.classes.empty(); all.classes.pop_back()) {
        THRONG_ENGINE(ClassdbUnregisterExtensionClass, "classdb_unregister_extension_class")(
            library(), Name(all.classes.back().name).raw());
    }
    all.methods.clear();
    all.executor.reset();
}

}  // namespace throng::godot
