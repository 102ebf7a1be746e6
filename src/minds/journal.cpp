#include "journal.hpp"

#include <algorithm>

namespace throng::minds {
namespace {

enum class Tag : std::uint8_t { nothing, no, yes, number, text };

constexpr std::uint64_t refused = Reply::max_values + 1;
/// So that sums of work cannot overflow.
constexpr Work max_reply_work = Work{1} << 40U;

void put_tag(Bytes& out, Tag tag) {
    out.push_back(static_cast<char>(tag));
}

}  // namespace

void pack(Bytes& bytes, const Value& value) {
    if (const auto* number = std::get_if<std::int64_t>(&value)) {
        put_tag(bytes, Tag::number);
        detail::put_signed(bytes, *number);
    } else if (const auto* text = std::get_if<std::string_view>(&value)) {
        put_tag(bytes, Tag::text);
        detail::put_text(bytes, *text);
    } else if (const auto* flag = std::get_if<bool>(&value)) {
        put_tag(bytes, *flag ? Tag::yes : Tag::no);
    } else {
        put_tag(bytes, Tag::nothing);
    }
}

Value unpack(std::string_view& bytes) {
    ByteReader in(bytes);
    const Value value = take_value(in);
    bytes.remove_prefix(bytes.size() - in.left());
    return value;
}

Value take_value(ByteReader& in) {
    switch (static_cast<Tag>(in.take_unsigned(static_cast<std::uint64_t>(Tag::text)))) {
        case Tag::no:
            return false;
        case Tag::yes:
            return true;
        case Tag::number:
            return in.take_signed();
        case Tag::text:
            return in.take_text();
        case Tag::nothing:
            break;
    }
    return {};
}

void put_reply(Bytes& out, const Reply& reply) {
    detail::put_unsigned(
        out, static_cast<std::uint64_t>(std::clamp<Work>(reply.work, 1, max_reply_work)));
    if (!reply.error.empty()) {
        detail::put_unsigned(out, refused);
        return detail::put_text(out, reply.error);
    }
    const std::size_t count = std::min(reply.count, Reply::max_values);
    detail::put_unsigned(out, count);
    for (std::size_t i = 0; i < count; ++i) pack(out, reply.values[i]);
}

void take_reply(ByteReader& in, Reply& reply) {
    reply.work = static_cast<Work>(in.take_unsigned(max_reply_work));
    const std::uint64_t count = in.take_unsigned(refused);
    reply.count = count == refused ? 0 : static_cast<std::size_t>(count);
    reply.error.clear();
    if (count == refused) reply.error = in.take_text();
    for (std::size_t i = 0; i < Reply::max_values; ++i) {
        reply.values[i] = i < reply.count ? take_value(in) : Value{};
    }
}

std::uint64_t call_checksum(std::uint64_t function_hash, std::span<const Value> arguments) {
    constexpr std::uint64_t checksums = (1U << 14U) - 1;
    detail::Hasher hasher;
    hasher.add(function_hash);
    for (const Value& value : arguments) {
        if (const auto* number = std::get_if<std::int64_t>(&value)) hasher.add(*number);
        if (const auto* text = std::get_if<std::string_view>(&value)) hasher.add(*text);
        if (const auto* flag = std::get_if<bool>(&value)) hasher.add(*flag);
    }
    return 1 + hasher.value() % checksums;
}

Reply::Reply(std::initializer_list<Value> results) : count(results.size()) {
    if (count > max_values) detail::misuse("a reply has at most four values");
    std::ranges::copy(results, values.begin());
}

Reply Reply::refusal(std::string why) {
    Reply reply;
    reply.error = why.empty() ? "it was refused" : std::move(why);
    return reply;
}

bool Reply::succeeded() const {
    return error.empty() && (count == 0 || (values[0] != Value{} && values[0] != Value{false}));
}

std::int64_t Reply::number(std::size_t index) const {
    const auto* number = index < max_values ? std::get_if<std::int64_t>(&values[index]) : nullptr;
    return number != nullptr ? *number : 0;
}

}  // namespace throng::minds
