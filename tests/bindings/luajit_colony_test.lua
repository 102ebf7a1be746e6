-- The LuaJIT module's colony: commands with results, events, queries and rows.
local throng = require("throng")
local support = require("luajit_support")
local refuses, same = support.refuses, support.same

local grid = throng.grid({ width = 12, height = 6 })
local colony = throng.colony(grid, { tags = { berry = "food" } })

colony:subscribe({ "picked_up", "done" })
local ada = colony:add("workers", { name = "ada", at = { 0, 0 }, does = { "gather", "haul" } })
local job = colony:add("jobs", { type = "gather", at = { 2, 0 }, makes = { berry = 3 }, user = 7 })
local pile = colony:add("stockpiles", { areas = { { 8, 0, 1, 1 }, { 9, 1, 1, 1 } } })
local gem = colony:add("items", {
  kind = "gem", at = { 1, 5 }, forbidden = true, owner = "red", user = 0xfedcba9876543211ULL,
})
same({ ada, job, pile, gem }, { 1, 1, 1, 1 })
same(colony:apply("workers", { count = 2, at = { 5, 5 }, does = { "sew" } }).workers, { 2, 3 })
refuses("adds nothing", colony.add, colony, "walks", {})
refuses("zero byte", colony.add, colony, "items", { kind = "a\0b" })
refuses("must be one of", colony.subscribe, colony, { "pickd_up" })

-- A paused game.
local order = colony:submit("walks", { worker = 2, to = { 11, 5 }, hold = true })
local doomed = colony:submit("interrupts", { worker = 9, ticks = 1 })
same({ colony:apply_commands(), colony:totals().tick }, { 2, 0 })
same(colony:result(order).warnings, {})
local results = colony:results()
assert(results[#results].command == doomed and results[#results].error:find("#9"))
assert(results[1].error == nil)
refuses("#9", colony.result, colony, doomed)
same(colony:worker(2).orders,
  { { command = order, kind = "walk", is_active = true, to = { 11, 5, 0 } } })

colony:tick()
local view = colony:job(job)
same({ view.type, view.user, view.makes, view.workers, view.reason, view.keep },
  { "gather", 7, { berry = 3 }, { ada }, "taken" })
view = colony:worker("ada")
same({ view.id, view.job, view.does, view.activity, view.task, view.range },
  { ada, job, { "gather", "haul" }, "walking", "job" })
view = colony:stack(gem)
assert(view.user == 0xfedcba9876543211ULL and view.is_forbidden and view.owner == "red")
same(colony:stockpile(pile).tiles, { { 8, 0, 0 }, { 9, 1, 0 } })
same(colony:tile({ 1, 5 }).stacks, { gem })
same(colony:explanation("workers", 3).state, "no_work")

local story = {}
for _ = 1, 400 do
  colony:tick()
  for _, event in ipairs(colony:full_events()) do
    local item = event.kind == "picked_up" and colony:name("item", event.item)
    story[#story + 1] = { event.kind, event.worker, event.job, event.job_user, item }
  end
end
same(story, { { "done", ada, job, 7, false }, { "picked_up", ada, nil, 0, "berry" } })
local gone, why = colony:job(job)
assert(gone == nil and why:find("is over") and colony:worker("bob") == nil)
same(colony:stock("food"), { total = 3, stored = 3, forbidden = 0, in_use = 0 })
same({ colony:stock("gem", "red").total, colony:stock("gem", "").total }, { 1, 0 })

same(colony:in_box("workers", { 11, 5 }, { 0, 4 }), { 2, 3 })
same(colony:in_radius("stacks", { 0, 0 }, 20, "gem"), { gem })
same(colony:nearest("workers", { 11, 5 }), 2)
same(colony:nearest("workers", { 11, 5 }, { matching = "cook" }), nil)
local is_free = { accept = function(id) return not colony:worker(id).holds end, matching = "sew" }
for _ = 1, 1000 do same(colony:nearest("workers", { 11, 5 }, is_free), 3) end
local broken = { accept = function() error("mine") end }
refuses("mine", colony.nearest, colony, "workers", { 0, 0 }, broken)
refuses("is none of", colony.in_box, colony, "cows", { 0, 0 }, { 1, 1 })

local rows, count = colony:worker_rows(0.5)
assert(count == 3 and rows[1].id == 2 and rows[1].x == 11)
same({ select(2, colony:stack_rows()), select(2, colony:stockpile_rows()),
  select(2, colony:job_rows()), select(2, colony:cargo_rows()), (select(2, colony:danger_rows())) },
  { 2, 2, 0, 0, 0 })

-- Lockstep.
local peer = throng.load_colony(colony:save())
peer:subscribe("all")
same(peer:state_as_events()[1].kind, "stockpile_added")
local packed = colony:pack("items", { kind = "ore", count = 2 }, true)
same(#colony:result(colony:submit_packed(packed)).stacks, 2)
assert(peer:hash() ~= colony:hash() and peer:hash():find("^%d+$"))
peer:submit_packed(packed)
same(peer:hash(), colony:hash())
peer:audit()
