// TMX, TSX and TX files as Elements.
#include <fmt/format.h>

#include <pugixml.hpp>

#include "text_file.hpp"
#include "tiled_element.hpp"

namespace throng::io::tiled {
namespace {

class XmlReader {
public:
    XmlReader(std::string_view text, const std::filesystem::path& file) : lines_(text, file) {}

    Element read(pugi::xml_node node, int depth) {
        Element element{node.name(), lines_.at(node.offset_debug())};
        check_depth(depth, element.here);
        take_in(node, element, depth);
        return element;
    }

private:
    void take_in(pugi::xml_node node, Element& element, int depth) {
        for (const pugi::xml_attribute attribute : node.attributes()) {
            element[attribute.name()] = attribute.value();
        }
        const std::string_view name = node.name();
        const bool holds_cells = name == "data" || name == "chunk";
        for (const pugi::xml_node child : node.children()) {
            if (child.type() != pugi::node_element) {
                if (holds_cells) element["data"] += child.value();
                if (name == "property" || name == "item") element["value"] += child.value();
            } else if (holds_cells && std::string_view(child.name()) == "tile") {
                element["data"].append(child.attribute("gid").as_string("0")).push_back(',');
            } else {
                take_child(child, element, depth + 1);
            }
        }
    }

    void take_child(pugi::xml_node node, Element& parent, int depth) {
        const std::string_view name = node.name();
        if (name == "properties" || name == "data") {
            check_depth(depth, parent.here);
            take_in(node, parent, depth);
        } else if (name == "polygon" || name == "polyline") {
            parent[name] = node.attribute("points").value();
        } else if (name == "ellipse" || name == "capsule" || name == "point") {
            parent[name] = "true";
        } else {
            parent.adopt(read(node, depth));
        }
    }

    LineCounter lines_;
};

}  // namespace

Element parse_xml(std::string_view text, const std::filesystem::path& file) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size());
    if (parsed.encoding == pugi::encoding_utf8)
        require_utf8(text, file);  // It may declare Latin-1.
    if (!parsed) {
        LineCounter(text, file)
            .at(parsed.offset)
            .fail(fmt::format("this is not valid XML: {}", lower_case(parsed.description())));
    }
    return XmlReader(text, file).read(document.document_element(), 1);
}

}  // namespace throng::io::tiled
