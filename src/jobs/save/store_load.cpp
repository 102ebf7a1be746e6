// Reads the facts and claims that store_save.cpp wrote, and builds the index again from them.
#include "save/record_fields.hpp"
#include "store/board_data.hpp"
#include "throng/core/detail/archive.hpp"

namespace throng::jobs {

namespace {

using detail::Reader;

Position take_position(Reader& in) {
    const auto at = in.get<Position>();
    return in.expect(allowed_positions.contains(at)) ? at : Position{};
}

Units take_units(Reader& in, Units least) {
    const auto units = in.get<Units>();
    return in.expect(units >= least && units <= max_units) ? units : least;
}

Slot take_recipe(Reader& in, Recipes& recipes) {
    std::vector<std::vector<Kind>> kinds(in.below(max_needs + 1));
    std::vector<Need> needs(kinds.size());
    std::vector<std::vector<std::uint16_t>> materials(kinds.size());
    for (std::size_t i = 0; i < needs.size(); ++i) {
        in(kinds[i], needs[i].quantity, needs[i].mix, needs[i].tool);
        if (in.version() >= 3) {
            in(needs[i].oldest_first, needs[i].from_map);
            needs[i].filter = load_filter(in, materials[i]);
        }
        if (!in.expect(!kinds[i].empty())) return no_slot;
        needs[i].kind = kinds[i].front();
        needs[i].substitutes = kinds[i];
    }
    const auto makes = in.get<std::vector<Amount>>();
    Job job{.needs = needs, .makes = makes};
    in(job.keep, job.skill, job.min_workers, job.max_workers);
    if (in.version() >= 3) in(job.moves, job.owner);
    const Result<Slot> recipe = recipes.intern(job);
    return in.expect(recipe.has_value()) ? *recipe : no_slot;
}

}  // namespace

void BackoffTable::load(Reader& in) {
    in(clock_);
    for (std::size_t left = in.count(); in.more(left);) {
        const auto subject = in.get<Subject>();
        Backoff& backoff = open(subject);
        in(backoff.count, backoff.rests_until, backoff.shunned_until, backoff.workers);
        for (const WorkerId worker : backoff.workers) mentions_.emplace(worker, subject);
    }
    in(due_);
    std::ranges::make_heap(due_, std::greater{});
}

void Wants::load(Reader& in, FunctionRef<bool(Slot)> is_worker) {
    std::vector<std::uint16_t> materials;
    for (std::size_t left = in.count(); in.more(left);) {
        const auto worker = in.get<Slot>();
        Want want{.at = take_position(in)};
        in(want.mover, want.owner);
        const Units quantity = take_units(in, 1);
        const auto kinds = in.get<std::vector<Kind>>();
        const Filter filter = load_filter(in, materials);
        if (!in.expect(is_worker(worker) && !kinds.empty() &&
                       static_cast<unsigned>(want.mover) < places_.movers()))
            return;
        const Result<Slot> recipe = intern(
            {.kind = kinds.front(), .quantity = quantity, .substitutes = kinds, .filter = filter});
        if (!in.expect(recipe.has_value())) return;
        want.recipe = *recipe;
        add(worker, want);
    }
}

void Kits::load(Reader& in) {
    for (std::size_t left = in.count(); in.more(left);) {
        const auto [worker, owner, kit] =
            in.get<std::tuple<WorkerId, Owner, std::vector<Amount>>>();
        if (in.expect(check_kit(kit).has_value())) set(worker, owner, kit);
    }
}

void WorkerStore::load(Reader& in) {
    const std::vector<bool> used = in.slots(workers_);
    for (Slot slot = 0; slot < extent() && in.ok(); ++slot) {
        WorkerRecord& worker = workers_[slot];
        in(worker.generation);
        if (!in.expect(in.get<bool>() == used[slot]) || !used[slot]) continue;
        in(worker.id);
        worker.at = take_position(in);
        worker.carry = take_units(in, 1);
        in(worker.mover, worker.zone);
        const Owner owner = in.version() >= 3 ? in.get<Owner>() : Owner{};
        in.expect(owner == Owner{} || std::ranges::binary_search(places_.owners(), owner));
        draft_.resize(in.count());
        for (auto& [type, rank, skill, range] : draft_) in(type, rank, skill, range);
        worker.profile = make_profile(profiles_.intern(draft_), owner);
        count(owner, draft_, 1);
        groups_.add(slot, worker.group_key(), draft_);
        in.expect(slots_.find_or_add(worker.id, slot) == slot && places_.zones().has(worker.zone) &&
                  static_cast<unsigned>(worker.mover) < places_.movers());
        worker.duty = static_cast<Duty>(in.below(static_cast<std::size_t>(Duty::busy) + 1));
        if (worker.duty == Duty::seeking) seek(slot, worker.at);
        worker.role =
            static_cast<Role>(in.below(static_cast<std::size_t>(Role::supplier) + 1) & 3U);
        worker.load = take_units(in, 0);
        worker.missed = in.get<bool>();
        worker.changed = in.get<bool>();
        worker.is_ordered = in.version() >= 3 && in.get<bool>();
        if (worker.duty != Duty::asleep) continue;
        const auto [is_picky, has_orders] = in.get<std::pair<bool, bool>>();
        worker.duty = Duty::off;
        if (in.ok()) sleep(slot, is_picky, has_orders);
    }
    if (in.version() >= 3) in(extra_weights_);
    in.expect(std::ranges::all_of(extra_weights_,
                                  [](Units weight) { return weight >= 0 && weight <= max_units; }));
    if (!extra_weights_.empty()) weigh_loads();
}

void Inventory::load(Reader& in, WorkerStore& workers) {
    for (std::size_t left = in.count(); in.more(left);) load_site(in);
    for (std::size_t left = in.count(); in.more(left);) load_stack(in);
    load_claims(in, workers);
    if (in.version() >= 3) in(left_until_);
    if (!in.ok()) return;
    for (Slot slot = 0; slot < sites_.extent(); ++slot) refresh_site(slot);
    for (Slot slot = 0; slot < stacks_.extent(); ++slot) offer(slot);
}

void Inventory::load_site(Reader& in) {
    const auto id = in.get<SiteId>();
    in.expect(find(id) == no_slot);
    SiteRecord& site = sites_[add_site(id, take_position(in))];
    site.accepts = recipes_.intern_kinds(in.get<std::vector<Kind>>());
    site.capacity = take_units(in, 1);
    in(site.priority, site.kind, site.resting);
    site.unreported = take_units(in, 0);
    if (in.version() >= 3) in(site.is_topped_up, site.mixed, site.owner);
    if (in.version() >= 3 && in.get<bool>()) {
        std::vector<std::uint16_t> materials;
        const Result<FilterId> filter = kinds_.filters.intern(load_filter(in, materials));
        if (in.expect(filter.has_value())) site.filter = *filter;
    }
    if (site.kind) recipes_.prepare(*site.kind);
    if (site.unreported != 0) delivered_to_.push_back(id);
}

void Inventory::load_stack(Reader& in) {
    const auto id = in.get<StackId>();
    const Position at = take_position(in);
    const auto [kind, fixed, forbidden, resting] = in.get<std::tuple<Kind, bool, bool, bool>>();
    in.expect(find(id) == no_slot);
    const Slot slot = add_stack(id, at, kind, fixed);
    StackRecord& stack = stacks_[slot];
    forbid(slot, forbidden);
    stack.resting = resting;
    stack.quantity = take_units(in, 1);
    const auto site = in.get<std::optional<SiteId>>();
    if (in.version() >= 3) {
        in(stack.user);
        stack.is_left = in.get<bool>();
        stack.was_left = in.get<bool>();
        in(stack.passed_over);
    }
    if (site && in.expect(find(*site) != no_slot)) put_in_site(slot, find(*site));
}

/// Returns its place among the claims on its target.
Slot Inventory::load_claim(Reader& in, const WorkerRecord& worker, Slot slot) {
    Claim& claim = claims_[slot];
    in(claim.what, claim.tool);
    claim.quantity = take_units(in, 1);
    const auto place = in.get<Slot>();
    if (claim.is_on_stack()) {
        claim.target = find(in.get<StackId>());
    } else if (claim.what == Claimed::room) {
        claim.target = find(in.get<SiteId>());
        if (in.version() >= 3) in(claim.kind);
        if (in.version() < 3 && claim.target != no_slot)
            claim.kind = sites_[claim.target].kind.value_or(Kind{});
    } else if (claim.what == Claimed::loan) {
        claim.target = static_cast<Slot>(in.get<Kind>());
        lent_from_.find_or_add(slot, in.version() >= 3 ? take_position(in) : worker.at);
    } else {
        in(claim.kind);
    }
    in.expect(claim.what == Claimed::kit || claim.target != no_slot);
    return place;
}

void Inventory::load_claims(Reader& in, WorkerStore& workers) {
    std::vector<std::pair<Slot, Slot>> by_place;
    for (Slot worker = 0; worker < workers.extent(); ++worker) {
        for (Slot* link = &workers[worker].first_claim; in.get<bool>();
             link = &claims_[*link].next) {
            *link = claims_.add({.worker = worker});
            by_place.emplace_back(load_claim(in, workers[worker], *link), *link);
        }
    }
    if (!in.ok()) return;
    std::ranges::sort(by_place);
    for (const auto& [place, slot] : by_place) {
        const Claim& claim = claims_[slot];
        if (claim.is_on_stack()) {
            StackRecord& stack = stacks_[claim.target];
            link_front(claims_, stack.first_claim, slot);
            stack.claimed += claim.quantity;
            in.expect(stack.fixed == (claim.what == Claimed::fixture));
        } else if (claim.what == Claimed::room) {
            link_front(claims_, sites_[claim.target].first_claim, slot);
            sites_[claim.target].claimed += claim.quantity;
        }
    }
    for_each_coming(
        [&](Spot spot, Kind kind, Owner, Units units) { count_coming(spot.at, kind, units); });
}

void JobStore::load(Reader& in, WorkerStore& workers, std::pmr::vector<StackId>& stations) {
    std::vector<Slot> recipes;
    in(clock_, teams_begun_, is_stirred_);
    for (std::size_t left = in.count(); in.more(left);) {
        const Slot slot = find_or_add(in.get<JobId>());
        const auto followers = in.get<std::vector<JobId>>();
        for (const JobId id : followers | std::views::reverse) {
            const Slot follower = find_or_add(id);
            jobs_[slot].first_follower = followers_.add(
                {{follower, jobs_[follower].generation}, jobs_[slot].first_follower});
            ++jobs_[follower].leaders;
        }
        if (!in.get<bool>()) continue;
        const Slot number = in.below(recipes.size() + 1);
        if (number == recipes.size()) recipes.push_back(take_recipe(in, recipes_));
        if (!in.expect(!jobs_[slot].is_posted())) return;
        jobs_[slot].recipe = recipes[number];
        load_posted(in, workers, slot);
    }
    if (in.version() >= 3) {
        load_supplies(in, workers);
        in(next_order_);
        in.expect(next_order_ < Rank::aged / 2);
    }
    if (!in.ok()) return;
    std::ranges::sort(
        young_, {}, [](const Posting& posting) { return std::pair(posting.at, posting.job.job); });
    std::ranges::sort(forming_teams_, {},
                      [&](Slot job) { return std::pair(extras(jobs_[job]).forming, job); });
    for (Slot slot = 0; slot < jobs_.extent(); ++slot) {
        if (jobs_[slot].is_posted()) enter(slot);
    }
    stations_.for_each_key([&](StackId id) { stations.push_back(id); });
}

void JobStore::load_supplies(Reader& in, WorkerStore& workers) {
    for (const auto& [worker, id, is_goal] : in.get<std::vector<std::tuple<Slot, JobId, bool>>>()) {
        const Slot job = find(id);
        if (!in.expect(worker < workers.extent() && workers[worker].role == Role::supplier &&
                       job != no_slot && jobs_[job].is_posted()))
            return;
        supplies_.add(worker, job);
        if (is_goal) workers[worker].job = job;
    }
}

void JobStore::load_posted(Reader& in, WorkerStore& workers, Slot slot) {
    JobRecord& job = jobs_[slot];
    job.at = take_position(in);
    in(job.type, job.priority, job.posted_at);
    job.worker = in.below(workers.extent() + 1) - 1;
    job.beside = in.get<bool>();
    job.held = in.get<bool>();
    job.aged = in.get<bool>();
    job.finished_once = in.get<bool>();
    job.resting = in.get<bool>();

    if (ageing_ != 0 && !job.aged) young_.push_back({{slot, job.generation}, job.posted_at});
    if (job.worker != no_slot) {
        workers[job.worker].job = slot;
        job.maker = workers[job.worker].owner();
        count_products(job, 1);
    }
    if (!in.get<bool>()) return;
    JobExtras& more = open_extras(slot);
    if (const auto station = in.get<std::optional<StackId>>()) set_station(slot, station);
    job.lacks_station = in.get<bool>();
    set_order(slot, in.below(workers.extent() + 1) - 1);
    if (in.get<bool>()) more.on_shelf = shelved_.add(job.type, slot);
    in(more.progress, more.forming, more.supplied, more.helpers);
    if (in.version() >= 3) {
        if (in.get<bool>()) mark_wall(slot);
        in(more.is_stocked, more.supply_runs, more.given_up, more.waiting_step, more.impatient);
        in(more.order);
        set_excluded(slot, in.get<std::optional<WorkerId>>());
        in(more.station_owner);
        last_waiting_step_ = std::max(last_waiting_step_, more.waiting_step);
    }
    if (more.forming != 0 && in.expect(job.worker != no_slot)) forming_teams_.push_back(slot);
    for (const Slot helper : more.helpers) {
        if (in.expect(helper < workers.extent())) workers[helper].job = slot;
    }
}

}  // namespace throng::jobs
