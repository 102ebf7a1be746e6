#include "commands/job_checks.hpp"

#include "commands/field_checks.hpp"
#include "commands/job_terms.hpp"
#include "data/recipes.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

using detail::in_quotes;
using detail::invalid;

/// Fails for the first key that is given, with a message that ends in `why`.
Result<> refuse_any(std::initializer_list<std::pair<const char*, bool>> keys, const char* why) {
    for (const auto& [key, is_given] : keys) {
        if (is_given) return invalid(key, in_quotes(key) + why);
    }
    return {};
}

Result<> check_stack(const Catalog& catalog, const Jobs& jobs) {
    if (!has_stack(jobs))
        return refuse_any({{"quantity", jobs.quantity.has_value()}}, " needs a 'stack'");
    const Placement& where = jobs.where;
    THRONG_TRY(refuse_any({{"area", where.area.has_value()},
                           {"level", where.level.has_value()},
                           {"count", where.count.value_or(1) != 1},
                           {"keep", jobs.keep.has_value()},
                           {"on", jobs.stack && !jobs.on.empty()},
                           {"becomes", jobs.becomes.has_value()}},
                          " does not go with a job on one stack"));
    if (jobs.effect != Effect::none && jobs.effect != Effect::remove &&
        jobs.effect != Effect::uninstall)
        return invalid("effect", "the 'effect' on a stack is 'remove' or 'uninstall'");
    if (jobs.needs.size() + jobs.tools.size() >= jobs::max_needs)
        return Error{
            ErrorCode::limit,
            "a job has at most " + std::to_string(jobs::max_needs) + " needs, its stack included",
            "needs"};
    if (jobs.on.empty()) return {};
    return where.at ? catalog.check_known("on", jobs.on) : invalid("on", "'on' needs 'at'");
}

Result<> check_furniture(const Catalog& catalog, const Jobs& jobs) {
    if (jobs.install.empty()) return {};
    THRONG_TRY(catalog.check_known("install", jobs.install));
    THRONG_TRY(catalog.check_new_kind("install", jobs.install));
    if (!catalog.rules_of(catalog.known_kind(jobs.install)).installs)
        return invalid("install", in_quotes(jobs.install) +
                                      " is no furniture; declare its kind with 'installs'");
    return refuse_any({{"makes", !jobs.makes.empty()},
                       {"becomes", jobs.becomes.has_value()},
                       {"effect", jobs.effect != Effect::none},
                       {"quantity", jobs.quantity.value_or(1) != 1}},
                      " does not go with 'install'");
}

Result<> check_bed(const Catalog& catalog, const Jobs& jobs) {
    if (jobs.carry_to.empty()) return {};
    THRONG_TRY(catalog.check_known("carry_to", jobs.carry_to));
    for (const jobs::Kind kind : catalog.kinds_for(jobs.carry_to)) {
        if (catalog.is_fixed(kind)) continue;
        return invalid("carry_to", in_quotes(catalog.name_of(kind)) +
                                       " is no place to lie; declare its kind with 'fixed = true'");
    }
    return refuse_any({{"min_workers", jobs.min_workers > 1},
                       {"max_workers", jobs.max_workers > 1},
                       {"count", jobs.where.count.value_or(1) > 1},
                       {"reach", jobs.reach > 1}},
                      " must be 1 with 'carry_to'");
}

Result<> check_target(const CheckContext& context, const Jobs& jobs) {
    if (jobs.target.empty()) {
        return refuse_any({{"reach", jobs.reach != Jobs{}.reach},
                           {"restrains", jobs.restrains},
                           {"effect", jobs.effect != Effect::none && !has_stack(jobs)},
                           {"satisfies", !jobs.satisfies.empty()},
                           {"carry_to", !jobs.carry_to.empty()}},
                          " needs a 'target'");
    }
    const Placement& where = jobs.where;
    THRONG_TRY(refuse_any({{"at", where.at.has_value()},
                           {"area", where.area.has_value()},
                           {"level", where.level.has_value()},
                           {"becomes", jobs.becomes.has_value()},
                           {"station", !jobs.station.empty()},
                           {"keep", jobs.keep.has_value()},
                           {"stack", jobs.stack.has_value()},
                           {"on", !jobs.on.empty()},
                           {"install", !jobs.install.empty()}},
                          " does not go with 'target'"));
    if (jobs.effect == Effect::uninstall)
        return invalid("effect", "a worker cannot be uninstalled");
    if (!jobs.satisfies.empty()) {
        const Result<> known = check_mind(context.library, {.needs = {jobs.satisfies}});
        if (!known) return Error{known.error().code, known.error().message, "satisfies"};
    }
    return check_bed(context.catalog, jobs);
}

}  // namespace

Result<> check_job(const CheckContext& context, const Jobs& jobs) {
    THRONG_TRY(check_placement(jobs.where, context.limits.jobs, "jobs"));
    if (jobs.type == Catalog::haul)
        return invalid("type", "'haul' is built in and is not posted: place items and a stockpile");
    if (std::ranges::count(jobs.after, jobs.name) != 0)
        return invalid("after", in_quotes(jobs.name) + " cannot come after itself");
    if (jobs.max_workers != 0)
        THRONG_TRY(detail::check_range("max_workers", jobs.max_workers, jobs.min_workers, 255));
    THRONG_TRY(check_target(context, jobs));
    THRONG_TRY(check_stack(context.catalog, jobs));
    THRONG_TRY(check_furniture(context.catalog, jobs));
    THRONG_TRY(context.catalog.check_traits(jobs.owner, jobs.material));
    return jobs.install.empty()
               ? check_recipe(context.catalog, jobs)
               : check_recipe(context.catalog, with_furniture(context.catalog, jobs));
}

}  // namespace throng::colony
