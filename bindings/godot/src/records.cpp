#include "records.hpp"

#include <cmath>

namespace throng::godot {
namespace {

using bindings::Datum;

void flatten(const std::string& key, const Variant& value, int depth, std::vector<Datum>& data) {
    const auto add = [&](const Variant& part) { flatten(key, part, depth + 1, data); };
    if (depth > 4) refuse("'" + key + "' is nested too deeply");
    switch (value.type()) {
        case GDEXTENSION_VARIANT_TYPE_BOOL:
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

bindings::Record record_of(const Dictionary& dictionary, Position origin) {
    bindings::Record record(origin);
    const Variant keys = dictionary.call("keys");
    for (std::int64_t i = 0, count = keys.size(); i < count; ++i) {
        const std::string key = keys[i].text();
        flatten(key, dictionary[keys[i]], 0, record.values(key));
    }
    return record;
}

}  // namespace throng::godot
