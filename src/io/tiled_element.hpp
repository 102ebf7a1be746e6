// Tiled's XML and JSON say the same in two shapes. Both are read into this one.
#pragma once

#include <vector>

#include "text/source.hpp"

namespace throng::io::tiled {

/// Has TMX's name ("layer", "tileset"), and JSON's attributes: a layer or a chunk holds its own
/// `data`, and an object its `polygon`.
struct Element {
    std::string name{};
    Location here{};
    std::vector<std::pair<std::string, std::string>> attributes{};
    std::vector<Element> properties{};
    std::vector<Element> children{};

    /// The value of an attribute, which is added if need be.
    std::string& operator[](std::string_view key);
    /// As a property or a child, by its name. A property's only children are a list's items.
    void adopt(Element child);

    [[nodiscard]] bool has(std::string_view key) const;
    /// Empty if it is missing.
    [[nodiscard]] std::string_view text(std::string_view key) const;
    /// False if it is missing.
    [[nodiscard]] bool flag(std::string_view key) const;
    /// 0 if it is missing.
    [[nodiscard]] double number(std::string_view key) const;
    [[nodiscard]] std::int64_t integer(std::string_view key, std::int64_t min,
                                       std::int64_t max) const;
    /// Tiled 1.9 wrote `class` where other versions write `type`.
    [[nodiscard]] std::string_view class_name() const {
        return text("class").empty() ? text("type") : text("class");
    }
    [[nodiscard]] const Element* property(std::string_view key) const;
    [[nodiscard]] const Element* child(std::string_view child_name) const;
    /// Fails with "'key' ... is ..., but must be `wanted`".
    [[noreturn]] void reject(std::string_view key, std::string_view wanted) const;
};

/// The class or enum of a property's value. A project file spells the key with a capital.
inline std::string_view custom_type_of(const Element& property) {
    return property.text(property.has("propertyType") ? "propertyType" : "propertytype");
}

/// Whether a property is a class's default of 0, which Tiled gives to every new number.
inline bool is_unset(const Element& property) {
    return property.has("default") && custom_type_of(property).empty() &&
           parse_integer(trim(property.text("value"))) == 0;
}

/// Of a length in pixels or an angle, so within a billion of 0.
std::optional<double> parse_measure(std::string_view word);

Element parse_xml(std::string_view text, const std::filesystem::path& file);
Element parse_json(std::string_view text, const std::filesystem::path& file);

/// A limit on a total, which is drawn on before the work is done.
class Allowance {
public:
    /// `what` follows the number in the message.
    Allowance(std::int64_t limit, std::string_view what) : limit_(limit), what_(what) {}
    void spend(std::int64_t amount, Location here);

private:
    std::int64_t limit_;
    std::int64_t spent_ = 0;
    std::string_view what_;
};

}  // namespace throng::io::tiled
