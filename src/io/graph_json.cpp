#include "graph_json.hpp"

#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "json_reader.hpp"

namespace throng::io {
namespace {

using minds::Block;
using What = decltype(Block::what);

minds::Literal read_literal(const JsonValue& value) {
    if (value.node().is_null()) return {};
    if (value.node().is_boolean()) return value.node().get<bool>();
    if (value.node().is_string()) return value.text();
    if (!value.node().is_number()) value.reject("a number, a string, true, false or null");
    return value.integer();
}

What read_sequence(const JsonValue& block) {
    Block::Sequence sequence;
    for (const JsonValue& name : block.require("blocks").elements())
        sequence.blocks.push_back(name.text());
    return sequence;
}

What read_branch(const JsonValue& block) {
    return Block::Branch{block.require("condition").text(), block.text_or_empty("then"),
                         block.text_or_empty("otherwise")};
}

What read_loop(const JsonValue& block) {
    const std::optional<JsonValue> times = block.find("times");
    if (times && times->integer() < 1) times->fail("must be at least 1; leave it out for no end");
    return Block::Loop{block.require("body").text(), times ? times->integer() : 0,
                       block.text_or_empty("condition")};
}

What read_wait(const JsonValue& block) {
    return Block::Wait{block.require("ticks").integer()};
}

What read_call(const JsonValue& block) {
    Block::Call call{block.require("function").text()};
    if (const auto arguments = block.find("arguments")) {
        for (const JsonValue& argument : arguments->elements())
            call.arguments.push_back(read_literal(argument));
    }
    if (const auto min = block.find("min")) call.min = min->integer();
    if (const auto max = block.find("max")) call.max = max->integer();
    return call;
}

struct BlockForm {
    std::string_view type;
    What (*read)(const JsonValue&);
    std::string_view keys;
};

constexpr std::array<BlockForm, 5> block_forms{{
    {"sequence", read_sequence, "blocks"},
    {"branch", read_branch, "condition then otherwise"},
    {"loop", read_loop, "body times condition"},
    {"wait", read_wait, "ticks"},
    {"call", read_call, "function arguments min max"},
}};

Block read_block(const JsonValue& entry) {
    const std::string name = entry.require("name").text();
    const JsonValue block = entry.titled("the block " + excerpt(name));
    const JsonValue type = block.require("type");
    for (const BlockForm& form : block_forms) {
        if (form.type != type.text()) continue;
        std::vector<std::string_view> keys{"name", "type", "editor"};
        for (std::string_view rest = form.keys; !rest.empty();) keys.push_back(take_word(rest));
        block.allow_only(keys);
        return {name, form.read(block)};
    }
    type.reject("sequence, branch, loop, wait or call");
}

}  // namespace

minds::Graph read_graph(std::string_view text, const std::filesystem::path& file) {
    const nlohmann::json document = parse_json(text, file);
    const JsonValue script(document, "the script", file);
    script.allow_only(std::array<std::string_view, 3>{"start", "blocks", "editor"});
    minds::Graph graph{script.require("start").text()};
    for (const JsonValue& entry : script.require("blocks").elements())
        graph.blocks.push_back(read_block(entry));
    return graph;
}

}  // namespace throng::io
