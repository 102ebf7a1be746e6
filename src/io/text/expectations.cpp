#include "expectations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cross_check.hpp"
#include "report_fields.hpp"
#include "throng/core/suggestion.hpp"

namespace throng::io {
namespace {

using colony::Report;

bool is_job_field(std::string_view field) {
    return field == "done" || field == "done_by" || field == "stuck" || field == "why";
}

bool is_need_field(std::string_view field) {
    return field == "met" || field == "unmet";
}

bool is_table_field(std::string_view field) {
    return is_job_field(field) || is_need_field(field) || field == "items" || field == "stored" ||
           field == "reasons" || field == "tick_ms";
}

void require_cause(std::string_view name, Location where) {
    NameSet names;
    names.insert(name_of(colony::Stuck::no_support));
    for (const Cause& cause : std::span(causes).subspan(1)) names.insert(cause.name);
    require_known(names, name, "reason", where);
}

double read_real(const Value& value) {
    const std::optional<double> number =
        value.node().is_number() ? value.node().value<double>() : std::nullopt;
    if (!number || std::isnan(*number)) value.reject("a number, or { min = .., max = .. }");
    return *number;
}

class ExpectationReader {
public:
    explicit ExpectationReader(const ScenarioData& scenario)
        : jobs_(names_in<colony::Jobs>(scenario)), workers_(names_in<colony::Workers>(scenario)) {
        for (const auto& [name, member] : total_fields) fields_.insert(name);
        for (const colony::Need& need : scenario.options.behaviour.needs) needs_.insert(need.name);
        for (const colony::Kind& kind : scenario.options.kinds) {
            kinds_.insert(kind.name);
            tags_.insert(kind.tags.begin(), kind.tags.end());
        }
    }

    void read(const Value& value, std::vector<Expectation>& out) const {
        const std::size_t dot = value.key().find('.');
        const std::string field = value.key().substr(0, dot);
        require_known(fields_, field, "report field", value.location());
        if (is_table_field(field) && dot == std::string::npos) {
            // Without quotes, a dotted key makes a table.
            for (const Value& member : value.members(fmt::format("written \"{}.NAME\"", field))) {
                out.push_back(read_one(field, member.key(), member));
            }
            return;
        }
        if (!is_table_field(field) && dot != std::string::npos) {
            value.location().fail(fmt::format("'{}' has no parts", field));
        }
        out.push_back(
            read_one(field, dot != std::string::npos ? value.key().substr(dot + 1) : "", value));
    }

private:
    [[nodiscard]] Expectation read_one(const std::string& field, const std::string& member,
                                       const Value& value) const {
        const Location here = value.location();
        Expectation expectation{here.line, field, member};
        if (is_job_field(field)) require_known(jobs_, member, "job", here);
        if (is_need_field(field)) require_known(needs_, member, "need", here);
        if (field == "reasons") require_cause(member, here);
        if ((field == "items" || field == "stored") && !kinds_.contains(member)) {
            if (tags_.contains(member)) {
                here.fail(fmt::format("'{}' is a tag, but the report counts kinds", member));
            }
            // A kind that is not there counts as 0, but a slip of the pen must not pass for that.
            const std::vector<std::string_view> kinds(kinds_.begin(), kinds_.end());
            if (!suggestion(member, kinds).empty()) require_known(kinds_, member, "kind", here);
        }
        if (field == "tick_ms") require_known({"p50", "p99", "max"}, member, "timing", here);
        if (field == "order") {
            expectation.order = read_order(value);
        } else if (field == "hash" || (is_job_field(field) && field != "done")) {
            const std::string& text = expectation.text.emplace(value.text());
            if (field == "stuck") {
                require_known({stuck_names.begin(), stuck_names.end()}, text, "reason", here);
            }
            if (field == "why") require_cause(text, here);
            if (field == "done_by" && !text.starts_with('#')) {
                require_known(workers_, text, "worker", here);
            }
        } else {
            read_range(value, expectation);
        }
        return expectation;
    }

    [[nodiscard]] std::vector<std::string> read_order(const Value& value) const {
        std::vector<std::string> order = value.texts();
        NameSet seen;
        for (const std::string& job : order) {
            require_known(jobs_, job, "job", value.location());
            if (!seen.insert(job).second) {
                value.location().fail(fmt::format("'order' names '{}' twice", job));
            }
        }
        return order;
    }

    static void read_range(const Value& value, Expectation& expectation) {
        if (!value.node().is_table()) {
            expectation.min = expectation.max = read_real(value);
            return;
        }
        constexpr std::array<std::string_view, 2> keys{"min", "max"};
        const Table range(value, "a range", keys);
        if (range.members().empty()) value.location().fail("a range needs 'min' or 'max'");
        if (const auto min = range.find("min")) expectation.min = read_real(*min);
        if (const auto max = range.find("max")) expectation.max = read_real(*max);
        if (expectation.max && expectation.min > expectation.max) {
            value.location().fail("'min' is above 'max'");
        }
    }

    NameSet fields_{"tick", "hash",    "items",   "stored",  "done",  "done_by", "stuck",
                    "why",  "reasons", "seconds", "tick_ms", "order", "met",     "unmet"};
    NameSet needs_;
    NameSet kinds_;
    NameSet tags_;
    NameSet jobs_;
    NameSet workers_;
};

template <class Row>
const Row* find_row(const std::vector<Row>& rows, std::string Row::* name,
                    const std::string& wanted) {
    const auto row = std::ranges::find(rows, wanted, name);
    return row != rows.end() ? &*row : nullptr;
}

std::optional<double> number_in(const Report& report, const Timings& timings,
                                const Expectation& wanted) {
    const auto real = [](std::int64_t value) { return static_cast<double>(value); };
    for (const auto& [name, member] : total_fields) {
        if (wanted.field == name) return real(report.totals.*member);
    }
    for (const auto& [name, member] : tick_ms_fields) {
        if (wanted.field == "tick_ms" && wanted.member == name) return timings.*member;
    }
    if (wanted.field == "tick") return real(report.tick);
    if (wanted.field == "seconds") return timings.seconds;
    if (wanted.field == "done") {
        const Report::Done* done = find_row(report.done, &Report::Done::job, wanted.member);
        return done != nullptr ? std::optional(real(done->tick)) : std::nullopt;
    }
    if (wanted.field == "reasons") {
        const auto tally =
            std::ranges::find(report.reasons, wanted.member,
                              [](jobs::ReasonCount count) { return cause_of(count.reason).name; });
        return tally != report.reasons.end() ? real(tally->jobs) : 0;
    }
    if (is_need_field(wanted.field)) {
        const Report::Relief* relief = find_row(report.needs, &Report::Relief::need, wanted.member);
        return relief == nullptr ? 0 : real(wanted.field == "met" ? relief->met : relief->unmet);
    }
    const Report::Stock* stock = find_row(report.stocks, &Report::Stock::kind, wanted.member);
    if (stock == nullptr) return 0;
    return real(wanted.field == "items" ? stock->items : stock->stored);
}

std::optional<std::string> text_in(const Report& report, const Expectation& wanted) {
    if (wanted.field == "hash") return hash_text(report);
    if (wanted.field == "done_by") {
        const Report::Done* done = find_row(report.done, &Report::Done::job, wanted.member);
        return done != nullptr ? std::optional(done->worker) : std::nullopt;
    }
    const Report::Waiting* stuck = find_row(report.stuck, &Report::Waiting::job, wanted.member);
    if (stuck == nullptr) return std::nullopt;
    return std::string(wanted.field == "why" ? cause_of(*stuck).name : name_of(stuck->reason));
}

std::optional<std::string> find_disorder(const std::vector<std::string>& order,
                                         const Report& report) {
    const Report::Done* previous = nullptr;
    for (const std::string& job : order) {
        const Report::Done* done = find_row(report.done, &Report::Done::job, job);
        if (done == nullptr) return fmt::format("order: '{}' did not finish", job);
        if (previous != nullptr && done <= previous) {
            return fmt::format("order: '{}' finished at tick {}, not after '{}' at tick {}", job,
                               done->tick, previous->job, previous->tick);
        }
        previous = done;
    }
    return std::nullopt;
}

std::string describe_range(std::optional<double> min, std::optional<double> max) {
    if (min && max) {
        return min == max ? fmt::format("{}", *min) : fmt::format("from {} to {}", *min, *max);
    }
    return min ? fmt::format("at least {}", *min) : fmt::format("at most {}", max.value_or(0));
}

}  // namespace

std::vector<Expectation> read_expectations(const Value& table, const ScenarioData& scenario) {
    const ExpectationReader reader(scenario);
    std::vector<Expectation> expectations;
    for (const Value& value : table.members("a table, written [expect]")) {
        reader.read(value, expectations);
    }
    return expectations;
}

std::optional<std::string> find_mismatch(const Expectation& wanted, const Report& report,
                                         const Timings& timings) {
    if (wanted.field == "order") return find_disorder(wanted.order, report);
    const std::string key =
        wanted.member.empty() ? wanted.field : wanted.field + "." + wanted.member;
    const char* absent = wanted.field == "stuck" || wanted.field == "why"
                             ? "the job is not stuck"
                             : "the job did not finish";
    if (wanted.text) {
        const std::optional<std::string> text = text_in(report, wanted);
        if (text == wanted.text) return std::nullopt;
        return fmt::format("{} should be '{}', but {}", key, *wanted.text,
                           text ? "is '" + *text + "'" : absent);
    }
    const std::optional<double> number = number_in(report, timings, wanted);
    if (number && *number >= wanted.min.value_or(*number) &&
        *number <= wanted.max.value_or(*number)) {
        return std::nullopt;
    }
    return fmt::format("{} should be {}, but {}", key, describe_range(wanted.min, wanted.max),
                       number ? fmt::format("is {}", *number) : absent);
}

}  // namespace throng::io
