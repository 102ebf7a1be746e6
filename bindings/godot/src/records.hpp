// Dictionaries and lists of texts, to and from the bindings' records.
#pragma once

#include "engine.hpp"
#include "record.hpp"
#include "throng/jobs/types.hpp"

namespace throng::godot {

bindings::Record record_of(const Dictionary& dictionary);
/// Appends the numbers and texts of a key's value. Without `keeps_flags`, a bool is 0 or 1.
void flatten(const std::string& key, const Variant& value, std::vector<bindings::Datum>& data,
             bool keeps_flags);

Dictionary dictionary_of(std::initializer_list<std::pair<const char*, Variant>> entries);
/// Returns an empty dictionary that cannot be changed, as the default of an argument.
Dictionary no_fields();
/// Returns what a step of an assignment is called, such as "fetch".
const char* name_of(jobs::Action action);
Strings strings_of(std::span<const std::string> texts);

}  // namespace throng::godot
