// The calls of one script and their results, from which it can be made again.
//
// An entry is a checksum of the call, and then the reply: its work, and either its values or a
// refusal. A call that is answered later has the checksum first and the reply when that comes. A
// sleep is a 0.
#pragma once

#include "throng/core/detail/bytes.hpp"
#include "throng/minds/program.hpp"

namespace throng::minds {

using detail::ByteReader;
using detail::Bytes;

/// A text points into the reader's bytes.
Value take_value(ByteReader& in);

void put_reply(Bytes& out, const Reply& reply);
void take_reply(ByteReader& in, Reply& reply);

/// Two bytes at most, and never 0. They tell whether a replay makes the call that was recorded.
std::uint64_t call_checksum(std::uint64_t function_hash, std::span<const Value> arguments);

}  // namespace throng::minds
