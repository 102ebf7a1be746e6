// Tiled's JSON maps, tilesets and templates as Elements. They are read as a stream of events, which
// keeps lines, and spares a node for each cell.
#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>
#include <streambuf>

#include "json_reader.hpp"
#include "text_file.hpp"
#include "tiled_element.hpp"

namespace throng::io::tiled {
namespace {

/// Tells how far the parser has read.
class WatchedText : public std::streambuf {
public:
    explicit WatchedText(std::string text) : text_(std::move(text)) {
        setg(text_.data(), text_.data(), text_.data() + text_.size());
    }
    [[nodiscard]] std::ptrdiff_t offset() const { return gptr() - eback(); }

private:
    std::string text_;
};

/// What TMX calls an entry of one of JSON's arrays.
std::string_view tmx_name(const Element& entry) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 7> names{{
        {"tilesets", "tileset"},
        {"tiles", "tile"},
        {"chunks", "chunk"},
        {"objects", "object"},
        {"properties", "property"},
        {"members", "property"},
        {"value", "item"},
    }};
    for (const auto& [plural, singular] : names) {
        if (entry.name == plural) return singular;
    }
    if (entry.name != "layers") return entry.name;
    return entry.text("type") == "tilelayer" ? "layer" : entry.text("type");
}

void adopt_as_properties(const Element& members, Element& owner) {
    for (const auto& [name, value] : members.attributes) {
        owner.adopt({"property", members.here, {{"name", name}, {"value", value}}});
    }
    // No key takes a class or a list within a class, so their names are enough to refuse them.
    for (const Element& nested : members.children) {
        owner.adopt({"property", nested.here, {{"name", nested.name}}});
    }
}

void adopt_entry(Element entry, Element& parent) {
    if (entry.name == "polygon" || entry.name == "polyline") {
        parent[entry.name] += fmt::format("{},{} ", entry.number("x"), entry.number("y"));
    } else {
        entry.name = std::string(tmx_name(entry));
        parent.adopt(std::move(entry));
    }
}

/// Before Tiled 1.2, properties and tiles were objects, keyed by name and by id.
void adopt_member(Element member, Element& parent) {
    if (member.name == "properties" || member.name == "value") {
        adopt_as_properties(member, parent);
    } else if (member.name == "tiles" || member.name == "tileproperties") {
        for (Element& tile : member.children) {
            if (member.name == "tileproperties") adopt_as_properties(tile, tile);
            tile["id"] = std::exchange(tile.name, "tile");
            parent.adopt(std::move(tile));
        }
    } else {
        parent.adopt(std::move(member));
    }
}

class JsonEvents final : public nlohmann::json::json_sax_t {
public:
    JsonEvents(std::string_view text, const std::filesystem::path& file)
        : text_(std::string(text)), lines_(text, file) {}

    Element read() {
        std::istream stream(&text_);
        nlohmann::json::sax_parse(stream, static_cast<nlohmann::json::json_sax_t*>(this));
        return std::move(root_);
    }

    bool null() override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool boolean(bool value) override { return scalar(value ? "true" : "false"); }
    bool number_integer(std::int64_t value) override {
        return scalar(fmt::format_int(value).c_str());
    }
    bool number_unsigned(std::uint64_t value) override {
        return scalar(fmt::format_int(value).c_str());
    }
    bool number_float(double value, const std::string& /*text*/) override {
        return scalar(fmt::to_string(value));
    }
    bool string(std::string& value) override { return scalar(value); }

    bool key(std::string& name) override {
        // Each entry of an array gets a copy, so one of any length could fill the memory.
        constexpr std::size_t longest = 128;
        open_.back().key.assign(name, 0, longest);
        return true;
    }
    bool start_array(std::size_t /*size*/) override {
        check_depth(++depth_, here());
        ++open_.back().arrays;
        return true;
    }
    bool end_array() override {
        --depth_;
        --open_.back().arrays;
        return true;
    }
    bool start_object(std::size_t /*size*/) override {
        check_depth(++depth_, here());
        open_.push_back({{open_.empty() ? "" : open_.back().key, here()}});
        return true;
    }
    bool end_object() override {
        --depth_;
        Element done = std::move(open_.back().element);
        open_.pop_back();
        if (open_.empty()) {
            root_ = std::move(done);
        } else if (open_.back().arrays > 0) {
            adopt_entry(std::move(done), open_.back().element);
        } else {
            adopt_member(std::move(done), open_.back().element);
        }
        return true;
    }
    bool parse_error(std::size_t offset, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        lines_.at(static_cast<std::ptrdiff_t>(offset) - 1).fail(describe_json_error(error));
    }

private:
    struct OpenObject {
        Element element{};
        std::string key{};
        int arrays = 0;  ///< How many are open under that key.
    };

    Location here() { return lines_.at(text_.offset()); }

    /// An array of scalars becomes a list with commas, as in TMX.
    bool scalar(std::string_view value) {
        auto& [element, key, arrays] = open_.back();
        if (arrays > 0) {
            element[key].append(value).push_back(',');
        } else {
            element[key] = value;
        }
        return true;
    }

    WatchedText text_;
    LineCounter lines_;
    std::vector<OpenObject> open_;
    int depth_ = 0;
    Element root_;
};

}  // namespace

Element parse_json(std::string_view text, const std::filesystem::path& file) {
    if (trim(text).empty()) Location{&file, 1}.fail("the file is empty");
    if (!trim(text).starts_with('{')) Location{&file, 1}.fail("this is neither XML nor JSON");
    require_utf8(text, file);
    Element root = JsonEvents(text, file).read();
    root.name = root.text("type");
    if (root.name.empty() && root.has("orientation")) root.name = "map";
    if (root.name.empty() && root.has("tilewidth")) root.name = "tileset";
    return root;
}

}  // namespace throng::io::tiled
