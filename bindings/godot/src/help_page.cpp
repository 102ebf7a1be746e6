#include "help_page.hpp"

namespace throng::godot {
namespace {

std::string escaped(std::string_view text) {
    return Variant(text).call("xml_escape", true).text();
}

std::string attribute(const char* name, std::string_view value) {
    return std::string(" ") + name + "=\"" + escaped(value) + "\"";
}

std::string paragraphs(std::string_view help) {
    std::string text;
    bool is_code = false;
    for (const char letter : help) {
        if (letter == '`') {
            text += std::exchange(is_code, !is_code) ? "[/code]" : "[code]";
        } else {
            text += letter;
        }
    }
    return escaped(text);
}

std::string type_attributes(Declaration declared) {
    if (declared.element != GDEXTENSION_VARIANT_TYPE_NIL)
        return attribute("type", element_name(declared) + "[]");
    if (declared.type == GDEXTENSION_VARIANT_TYPE_NIL) return attribute("type", "Variant");
    if (declared.type == GDEXTENSION_VARIANT_TYPE_OBJECT)
        return attribute("type", declared.class_name);
    const std::string type = attribute("type", Variant::name_of(declared.type));
    return *declared.class_name != '\0' ? type + attribute("enum", declared.class_name) : type;
}

std::string parameters(std::span<const Argument> arguments) {
    std::string text;
    for (int index = 0; const Argument& argument : arguments) {
        text += "<param" + attribute("index", std::to_string(index++)) +
                attribute("name", argument.name) + type_attributes(argument.type) + "/>";
    }
    return text;
}

std::string element(const std::string& tag, const std::string& attributes,
                    const std::string& content) {
    return "<" + tag + attributes + ">" + content + "</" + tag + ">\n";
}

}  // namespace

HelpPage::HelpPage(std::string_view name, std::string_view parent, std::string_view help)
    : head_("<class" + attribute("name", name) + attribute("inherits", parent) + ">\n") {
    const std::size_t end = help.find('\n');
    head_ += element("brief_description", "", paragraphs(help.substr(0, end)));
    head_ += element("description", "",
                     paragraphs(end == std::string_view::npos ? help : help.substr(end + 1)));
}

void HelpPage::add_method(std::string_view name, std::span<const Argument> arguments,
                          std::optional<Declaration> result, std::string_view help) {
    const std::string returned = result ? type_attributes(*result) : attribute("type", "void");
    methods_ += element("method", attribute("name", name),
                        "<return" + returned + "/>" + parameters(arguments) +
                            element("description", "", paragraphs(help)));
}

void HelpPage::add_property(std::string_view name, Declaration type, bool has_setter,
                            std::string_view help) {
    const std::string own(name);
    properties_ += element("member",
                           attribute("name", name) + type_attributes(type) +
                               attribute("setter", has_setter ? "set_" + own : "") +
                               attribute("getter", "get_" + own),
                           paragraphs(help));
}

void HelpPage::add_signal(std::string_view name, std::span<const Argument> arguments,
                          std::string_view help) {
    signals_ += element("signal", attribute("name", name),
                        parameters(arguments) + element("description", "", paragraphs(help)));
}

void HelpPage::add_constant(std::string_view enumeration, std::string_view name, std::int64_t value,
                            std::string_view help) {
    constants_ += element("constant",
                          attribute("name", name) + attribute("value", std::to_string(value)) +
                              (enumeration.empty() ? "" : attribute("enum", enumeration)),
                          paragraphs(help));
}

std::string HelpPage::xml() const {
    return head_ + element("methods", "", methods_) + element("members", "", properties_) +
           element("signals", "", signals_) + element("constants", "", constants_) + "</class>\n";
}

}  // namespace throng::godot
