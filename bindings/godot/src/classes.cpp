#include "classes.hpp"

#include <deque>
#include <mutex>
#include <thread>

#include "throng/tasks/scheduler.hpp"

namespace throng::godot {

struct ClassEntry {
    std::string name;
    std::function<Instance*()> make;
    std::string engine_class;  ///< The nearest ancestor that is not the add-on's.
    HelpPage help;
};

namespace {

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

/// A handler's own calls leave their signals to this loop, which keeps them in order.
void emit_signals(Instance& instance) {
    if (std::exchange(instance.is_signalling, true)) return;
    while (instance.object != nullptr) {
        std::optional<Signal> signal = instance.take_signal();
        if (!signal) break;
        signal->arguments.insert(signal->arguments.begin(), signal->name);
        call_game(signal->emitter.is_null() ? instance.self() : signal->emitter, "emit_signal",
                  signal->arguments);
    }
    instance.is_signalling = false;
}

/// False if it has failed.
template <class Work>
bool enter(Instance& instance, const std::string& title, Work work) noexcept {
    const std::scoped_lock turn(catalogue().turns);
    bool has_succeeded = false;
    ++instance.calls;
    try {
        work();
        has_succeeded = true;
        emit_signals(instance);
    } catch (const bindings::Refusal& refusal) {
        report(title, refusal.error.message);
    } catch (const std::exception& error) {
        report(title, error.what());
    }
    if (--instance.calls == 0 && instance.object == nullptr) delete &instance;
    return has_succeeded;
}

/// `argument(index)` gives a Variant of the declared type.
template <class Read>
Variant run(const Method& method, void* instance, Read argument) {
    Variant result;
    const auto work = [&] {
        std::array<Variant, Method::most_arguments> values;
        for (std::size_t i = 0; i < method.arguments.size(); ++i) values[i] = argument(i);
        result = method.invoke(*static_cast<Instance*>(instance), values.data());
    };
    if (enter(*static_cast<Instance*>(instance), method.title, work) || !method.result)
        return result;
    return empty_value(*method.result);
}

void call_with_variants(void* data, void* instance, const GDExtensionConstVariantPtr* arguments,
                        GDExtensionInt count, void* result, GDExtensionCallError* error) {
    const Method& method = *static_cast<const Method*>(data);
    const auto most = static_cast<std::int32_t>(method.arguments.size());
    const auto least = static_cast<std::int32_t>(std::ranges::count_if(
        method.arguments, [](const Argument& argument) { return !argument.fallback; }));
    *error = {};
    if (count > most) *error = {GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, most};
    if (count < least) *error = {GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, least};
    if (instance == nullptr) *error = {GDEXTENSION_CALL_ERROR_INSTANCE_IS_NULL, 0, 0};
    if (error->error != GDEXTENSION_CALL_OK) return;
    *static_cast<Variant*>(result) = run(method, instance, [&](std::size_t i) {
        if (std::cmp_greater_equal(i, count))
            return method.arguments[i].fallback.value_or(Variant());
        return static_cast<const Variant*>(arguments[i])->to(method.arguments[i].type.type);
    });
}

void call_with_pointers(void* data, void* instance, const GDExtensionConstTypePtr* arguments,
                        void* target) {
    const Method& method = *static_cast<const Method*>(data);
    Variant result = run(method, instance, [&](std::size_t i) {
        return arguments[i] != nullptr ? Variant(method.arguments[i].type.type, arguments[i])
                                       : Variant();
    });
    if (method.result) std::move(result).store(method.result->type, target);
}

GDExtensionObjectPtr create_instance(void* data, GDExtensionBool is_to_be_notified) {
    const ClassEntry& entry = *static_cast<const ClassEntry*>(data);
    static constexpr GDExtensionInstanceBindingCallbacks no_callbacks{};
    Instance* instance = entry.make();
    void* object = THRONG_ENGINE(ClassdbConstructObject2,
                                 "classdb_construct_object2")(Name(entry.engine_class).raw());
    instance->object = object;
    THRONG_ENGINE(ObjectSetInstance, "object_set_instance")(object, Name(entry.name).raw(),
                                                            instance);
    THRONG_ENGINE(ObjectSetInstanceBinding, "object_set_instance_binding")(object, library(),
                                                                           instance, &no_callbacks);
    if (is_to_be_notified != 0) {
        // Not through a Variant, which would take the first reference of a RefCounted.
        const std::int64_t postinitialize = 0;
        const GDExtensionBool is_reversed = 0;
        DirectMethod("Object", "notification", 4023243586)(object, {&postinitialize, &is_reversed});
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

/// Returns anything but null for the one virtual method that the add-on's classes override.
void* find_virtual(void* data, GDExtensionConstStringNamePtr name, std::uint32_t /*hash*/) {
    const Variant method(GDEXTENSION_VARIANT_TYPE_STRING_NAME, name);
    return method.text() == "_get_configuration_warnings" ? data : nullptr;
}

void give_warnings(void* instance, GDExtensionConstStringNamePtr /*name*/, void* /*data*/,
                   const GDExtensionConstTypePtr* /*arguments*/, void* target) {
    Instance& asked = *static_cast<Instance*>(instance);
    Strings warnings;
    enter(asked, "Throng", [&] {
        for (const std::string& warning : asked.configuration_warnings())
            warnings.call("append", warning);
    });
    std::move(warnings).store(GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY, target);
}

void give_title(void* instance, GDExtensionBool* is_valid, GDExtensionStringPtr target) {
    const std::string title = static_cast<const Instance*>(instance)->title();
    *is_valid = title.empty() ? 0 : 1;
    Variant(title).store(GDEXTENSION_VARIANT_TYPE_STRING, target);
}

/// Describes arguments to Godot. It must outlive the call that takes `infos`.
struct ArgumentList {
    explicit ArgumentList(std::span<const Argument> arguments) {
        infos.reserve(arguments.size());
        for (const Argument& argument : arguments)
            infos.push_back(descriptions.emplace_back(argument.name, argument.type).info);
    }

    std::deque<Description> descriptions;
    std::vector<GDExtensionPropertyInfo> infos;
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
#if defined(__EMSCRIPTEN__)
    // Godot's web template leaves few threads in its pool, and one more could not start while the
    // main thread waits for it.
    const SchedulerOptions options{.threads =
                                       std::clamp(std::thread::hardware_concurrency(), 1U, 3U)};
#else
    const SchedulerOptions options;
#endif
    if (!executor) executor = std::make_shared<Scheduler>(options);
    return executor;
}

void warn(const std::string& message) {
    THRONG_ENGINE(PrintWarning, "print_warning")(message.c_str(), "", "throng", 0, 0);
}

void report(const std::string& title, const std::string& message) {
    THRONG_ENGINE(PrintError, "print_error")((title + ": " + message).c_str(), title.c_str(),
                                             "throng", 0, 1);
}

Variant call_game(const Variant& target, const Name& method, std::span<const Variant> arguments) {
    Variant result;
    catalogue().turns.unlock();
    try {
        result = target.call_with(method, arguments);
    } catch (const bindings::Refusal& refusal) {
        report("Throng", refusal.error.message);
    }
    catalogue().turns.lock();
    return result;
}

Registration::Registration(std::string_view name, const char* parent, std::string_view help,
                           std::function<Instance*()> make) {
    std::deque<ClassEntry>& classes = catalogue().classes;
    const auto own_parent = std::ranges::find(classes, parent, &ClassEntry::name);
    std::string engine_class = own_parent != classes.end() ? own_parent->engine_class : parent;
    entry_ = &classes.emplace_back(ClassEntry{
        std::string(name), std::move(make), std::move(engine_class), {name, parent, help}});
    GDExtensionClassCreationInfo5 info{};
    info.is_exposed = 1;
    info.is_abstract = entry_->make ? 0 : 1;
    info.notification_func = notify_instance;
    info.create_instance_func = entry_->make ? create_instance : nullptr;
    info.free_instance_func = free_instance;
    info.to_string_func = give_title;
    info.get_virtual_call_data_func = find_virtual;
    info.call_virtual_with_data_func = give_warnings;
    info.class_userdata = entry_;
    THRONG_ENGINE(ClassdbRegisterExtensionClass5, "classdb_register_extension_class5")(
        library(), Name(name).raw(), Name(parent).raw(), &info);
}

void Registration::add(Method method, std::string_view help) const {
    if (!method.name.starts_with('_'))
        entry_->help.add_method(method.name, method.arguments, method.result, help);
    bind(std::move(method));
}

void Registration::bind(Method method) const {
    Method& kept = catalogue().methods.emplace_back(std::move(method));
    kept.title = kept.name.starts_with('_') ? entry_->name : entry_->name + "." + kept.name;
    ArgumentList arguments(kept.arguments);
    std::vector<GDExtensionClassMethodArgumentMetadata> metadata(kept.arguments.size());
    std::vector<void*> defaults;
    for (Argument& argument : kept.arguments) {
        if (argument.fallback) defaults.push_back(&*argument.fallback);
    }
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
                                          static_cast<std::uint32_t>(arguments.infos.size()),
                                          arguments.infos.data(),
                                          metadata.data(),
                                          static_cast<std::uint32_t>(defaults.size()),
                                          defaults.data()};
    THRONG_ENGINE(ClassdbRegisterExtensionClassMethod, "classdb_register_extension_class_method")(
        library(), Name(entry_->name).raw(), &info);
}

void Registration::add(Property property, std::string_view help) const {
    const std::string& name = property.name;
    entry_->help.add_property(name, property.type, property.set != nullptr, help);
    bind({"get_" + name,
          {},
          property.type,
          [get = std::move(property.get)](Instance& self, const Variant*) { return get(self); }});
    const bool has_setter = property.set != nullptr;
    if (has_setter)
        bind({"set_" + name,
              {{"value", property.type}},
              {},
              [set = std::move(property.set)](Instance& self, const Variant* value) {
                  set(self, *value);
                  return Variant();
              }});
    const Description description(name, property.type, property.hint);
    THRONG_ENGINE(ClassdbRegisterExtensionClassProperty,
                  "classdb_register_extension_class_property")(
        library(), Name(entry_->name).raw(), &description.info,
        Name(has_setter ? "set_" + name : "").raw(), Name("get_" + name).raw());
}

void Registration::group(const char* heading) const {
    THRONG_ENGINE(ClassdbRegisterExtensionClassPropertyGroup,
                  "classdb_register_extension_class_property_group")(
        library(), Name(entry_->name).raw(), Variant(heading).inside(), Variant("").inside());
}

void Registration::constant(const char* enumeration, const char* name, std::int64_t value,
                            std::string_view help) const {
    entry_->help.add_constant(enumeration, name, value, help);
    THRONG_ENGINE(ClassdbRegisterExtensionClassIntegerConstant,
                  "classdb_register_extension_class_integer_constant")(
        library(), Name(entry_->name).raw(), Name(enumeration).raw(), Name(name).raw(), value, 0);
}

void Registration::signal(const char* name, std::initializer_list<Argument> arguments,
                          std::string_view help) const {
    entry_->help.add_signal(name, arguments, help);
    const ArgumentList list(arguments);
    THRONG_ENGINE(ClassdbRegisterExtensionClassSignal, "classdb_register_extension_class_signal")(
        library(), Name(entry_->name).raw(), Name(name).raw(), list.infos.data(),
        std::ssize(list.infos));
}

std::vector<std::string> help_pages() {
    std::vector<std::string> pages;
    pages.reserve(catalogue().classes.size());
    for (const ClassEntry& entry : catalogue().classes) pages.push_back(entry.help.xml());
    return pages;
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
