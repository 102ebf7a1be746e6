// A colony's commands and their results.
#include "colony.hpp"

using namespace throng;
using namespace throng::c;

bindings::Record c::record_of(const throng_field* fields, std::size_t count) {
    bindings::Record record;
    for (const throng_field& field : array(fields, count, "fields")) {
        std::vector<bindings::Datum>& values = record.values(&given(field.key, "key"));
        if (field.count == THRONG_FIELD_OPEN || field.count == THRONG_FIELD_CLOSE) {
            if (field.text != nullptr) refuse("a field that opens or closes a list has no text");
            values.emplace_back(field.count == THRONG_FIELD_OPEN ? bindings::Bracket::open
                                                                 : bindings::Bracket::close);
            continue;
        }
        if (field.count == THRONG_FIELD_FLAG) {
            if (field.text != nullptr) refuse("a field that is a flag has no text");
            values.emplace_back(field.numbers[0] != 0);
            continue;
        }
        if (field.count > std::size(field.numbers)) refuse("a field has at most 4 numbers");
        if (field.text != nullptr) values.emplace_back(std::string(field.text));
        for (const std::int64_t number : std::span(field.numbers, field.count))
            values.emplace_back(number);
    }
    return record;
}

namespace {

std::pair<colony::Command, colony::Schedule> read_fields(const char* table,
                                                         const throng_field* fields, size_t count,
                                                         bool at_once) {
    const bindings::Record record = record_of(fields, count);
    auto read = bindings::command_of(&given(table, "table"), record);
    read.second.at_once = at_once;
    return read;
}

std::uint64_t submit_to(ColonyObject& self,
                        const std::pair<colony::Command, colony::Schedule>& scheduled) {
    return check(self.colony.submit(scheduled.first, scheduled.second));
}

template <class Id>
throng_id_range range_of(const colony::Ids<Id>& ids) {
    return {ids.first, ids.count};
}

throng_command_result result_of(const colony::CommandResult& result, Answer& answer) {
    std::string warnings;
    for (const std::string& warning : result.warnings) warnings.append(warning).append("\n");
    return {.command = result.command,
            .workers = range_of(result.workers),
            .jobs = range_of(result.jobs),
            .stockpiles = range_of(result.stockpiles),
            .stacks = answer.ids(result.stacks),
            .stack_count = result.stacks.size(),
            .warnings = answer.text(warnings),
            .error = result.error ? answer.text(result.error->message) : "",
            .status = result.error ? status_of(result.error->code) : throng_status{THRONG_OK},
            .reserved = 0};
}

/// Fills in the caller's struct even if the command has failed, so that its texts are never null.
void give_result(const StructOutput<throng_command_result>& out, Answer& answer,
                 const Result<colony::CommandResult>& result) {
    out.set(result_of(result ? *result : colony::CommandResult{.error = result.error()},
                      answer.renew()));
    if (!result) check(Result<>(result.error()));
}

}  // namespace

throng_status throng_colony_submit(throng_colony* colony, const char* table,
                                   const throng_field* fields, size_t count) {
    uint64_t command = 0;
    return throng_colony_queue(colony, table, fields, count, &command);
}

throng_status throng_colony_queue(throng_colony* colony, const char* table,
                                  const throng_field* fields, size_t count, uint64_t* command) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        uint64_t& number = given(command, "command");
        number = submit_to(self, read_fields(table, fields, count, false));
    });
}

throng_status throng_colony_apply(throng_colony* colony, const char* table,
                                  const throng_field* fields, size_t count, size_t struct_size,
                                  throng_command_result* result) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        const StructOutput out(struct_size, result, "result");
        throng_command_result blank{};
        blank.warnings = blank.error = "";
        out.set(blank);
        const auto [command, schedule] = read_fields(table, fields, count, true);
        const Result<std::uint64_t> number = self.colony.submit(command, schedule);
        give_result(out, self.answers.apply, number ? self.colony.result(*number) : number.error());
    });
}

throng_status throng_colony_apply_commands(throng_colony* colony, size_t* count) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        size_t& ran = given(count, "count");
        ran = self.colony.apply_commands();
        self.filter.renew();
    });
}

throng_status throng_colony_results(throng_colony* colony, size_t struct_size,
                                    const throng_command_result** results, size_t* count) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        const RowsOutput out(self.answers.results, struct_size, results, count);
        for (const colony::CommandResult& result : self.colony.results())
            out.add(result_of(result, self.answers.results));
        out.finish();
    });
}

throng_status throng_colony_result(throng_colony* colony, uint64_t command, size_t struct_size,
                                   throng_command_result* result) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        const StructOutput out(struct_size, result, "result");
        give_result(out, self.answers.result, self.colony.result(command));
    });
}

throng_status throng_colony_warnings(throng_colony* colony, const char** text) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        self.text.clear();
        for (const colony::Warning& warning : self.colony.warnings())
            self.text.append(warning.message).append("\n");
        given(text, "text") = self.text.c_str();
    });
}

throng_status throng_colony_pack(throng_colony* colony, const char* table,
                                 const throng_field* fields, size_t count, int32_t at_once,
                                 const void** bytes, size_t* size) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        const Output out(bytes, size);
        if (at_once != 0 && at_once != 1) refuse("'at_once' must be 0 or 1");
        const auto [command, schedule] = read_fields(table, fields, count, at_once == 1);
        const std::string packed = colony::pack(command, schedule);
        out.set(self.answers.pack.renew().text(packed), packed.size());
    });
}

throng_status throng_colony_submit_packed(throng_colony* colony, const void* bytes, size_t size,
                                          uint64_t* command) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        uint64_t& number = given(command, "command");
        number = submit_to(self, check(colony::unpack(bytes_of(bytes, size))));
    });
}
