// A class's page in the editor's help, written as the class is registered.
#pragma once

#include "declaration.hpp"

namespace throng::godot {

/// Texts are in the BBCode of Godot's class reference, in which `this` is code too. Godot finds
/// the default values itself.
class HelpPage {
public:
    /// The first line of `help` is the brief description, and each further one a paragraph.
    HelpPage(std::string_view name, std::string_view parent, std::string_view help);

    void add_method(std::string_view name, std::span<const Argument> arguments,
                    std::optional<Declaration> result, std::string_view help);
    void add_property(std::string_view name, Declaration type, bool has_setter,
                      std::string_view help);
    void add_signal(std::string_view name, std::span<const Argument> arguments,
                    std::string_view help);
    void add_constant(std::string_view enumeration, std::string_view name, std::int64_t value,
                      std::string_view help);

    /// Returns the page in the format of Godot's class reference.
    [[nodiscard]] std::string xml() const;

private:
    std::string head_;
    std::string methods_;
    std::string properties_;
    std::string signals_;
    std::string constants_;
};

}  // namespace throng::godot
