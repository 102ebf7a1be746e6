// The classes that are made from the colony's own descriptions of its commands: one for each
// command, and the resources for types of worker, job and stockpile.
#pragma once

#include "classes.hpp"
#include "throng/colony/command_info.hpp"

namespace throng::godot {

/// One property of such a class.
struct Field {
    std::string key;
    Declaration type{};
    Variant initial{};
    bool initial_is_given = false;  ///< It differs from what leaving the key out means.
};

struct FieldList {
    std::string table;
    std::vector<Field> fields{};
    /// A resource cannot store that a value was set, so there the initial value is none.
    bool is_resource = false;
};

/// Holds the values of the properties.
class FieldValues : public Instance {
public:
    explicit FieldValues(std::shared_ptr<const FieldList> list);

    [[nodiscard]] const std::string& table() const { return list_->table; }
    /// Returns the keys that have been given a value.
    [[nodiscard]] Dictionary fields() const;

    [[nodiscard]] const Variant& get(std::size_t index) const { return values_.at(index); }
    void set(std::size_t index, const Variant& value);

private:
    std::shared_ptr<const FieldList> list_;
    std::vector<Variant> values_;
    std::vector<bool> is_set_;
};

template <ClassName class_name>
struct FieldObject final : FieldValues {
    static constexpr const char* name = class_name.text;
    using FieldValues::FieldValues;
};

using CommandObject = FieldObject<"ThrongCommand">;
using WorkerType = FieldObject<"ThrongWorkerType">;
using JobType = FieldObject<"ThrongJobType">;
using StockpileType = FieldObject<"ThrongStockpileType">;

void register_field_classes();

}  // namespace throng::godot
