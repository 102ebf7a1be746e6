#include "records.hpp"

#include <cmath>

namespace throng::godot {
namespace {

using bindings::Datum;

void flatten_at(int depth, const std::string& key, const Variant& value, std::vector<Datum>& data,
                bool keeps_flags) {
    const auto add = [&](const Variant& part) {
        flatten_at(depth + 1, key, part, data, keeps_flags);
    };
    if (depth > 4) refuse("'" + key + "' is nested too deeply");
    switch (value.type()) {
        case GDEXTENSION_VARIANT_TYPE_BOOL:
            data.push_back(keeps_flags ? Datum(value.as<bool>()) : Datum(value.as<std::int64_t>()));
            break;
        case GDEXTENSION_VARIANT_TYPE_INT:
            data.emplace_back(value.as<std::int64_t>());
            break;
        case GDEXTENSION_VARIANT_TYPE_FLOAT: {  // As JSON gives every number.
            const auto number = value.as<double>();
            if (std::trunc(number) != number || std::abs(number) > 0x1p53)
                refuse("'" + key + "' must be a whole number");
            data.emplace_back(static_cast<std::int64_t>(number));
            break;
        }
        case GDEXTENSION_VARIANT_TYPE_STRING:
        case GDEXTENSION_VARIANT_TYPE_STRING_NAME:
            data.emplace_back(value.text());
            break;
        case GDEXTENSION_VARIANT_TYPE_VECTOR2:
        case GDEXTENSION_VARIANT_TYPE_VECTOR2I:
            add(value[0]);
            return add(value[1]);
        case GDEXTENSION_VARIANT_TYPE_VECTOR3I:
            add(value[0]);
            add(value[1]);
            return add(value[2]);
        case GDEXTENSION_VARIANT_TYPE_RECT2I:
            add(value["position"]);
            return add(value["size"]);
        case GDEXTENSION_VARIANT_TYPE_DICTIONARY: {
            const Variant keys = value.call("keys");
            for (std::int64_t i = 0, count = keys.size(); i < count; ++i) {
                add(keys[i]);
                add(value[keys[i]]);
            }
            break;
        }
        default:
            if (value.type() < GDEXTENSION_VARIANT_TYPE_ARRAY)
                refuse("'" + key + "' cannot be " + value.type_name());
            if (depth != 0) data.emplace_back(bindings::Bracket::open);
            for (std::int64_t i = 0, count = value.size(); i < count; ++i) add(value[i]);
            if (depth != 0) data.emplace_back(bindings::Bracket::close);
    }
}

}  // namespace

void flatten(const std::string& key, const Variant& value, std::vector<Datum>& data,
             bool keeps_flags) {
    flatten_at(0, key, value, data, keeps_flags);
}

Dictionary dictionary_of(std::initializer_list<std::pair<const char*, Variant>> entries) {
    Dictionary all;
    for (const auto& [key, value] : entries) all.set(key, value);
    return all;
}

Dictionary no_fields() {
    Dictionary none;
    none.call("make_read_only");
    return none;
}

const char* name_of(jobs::Action action) {
    constexpr std::array names{"fetch", "deliver", "work", "store", "assist", "use"};
    return names.at(static_cast<std::size_t>(action));
}

Strings strings_of(std::span<const std::string> texts) {
    Strings all;
    for (const std::string& text : texts) all.call("append", text);
    return all;
}

bindings::Record record_of(const Dictionary& dictionary) {
    bindings::Record record;
    const Variant keys = dictionary.call("keys");
    for (std::int64_t i = 0, count = keys.size(); i < count; ++i) {
        const std::string key = keys[i].text();
        flatten(key, dictionary[keys[i]], record.values(key), false);
    }
    return record;
}

}  // namespace throng::godot
