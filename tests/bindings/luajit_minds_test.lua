-- The LuaJIT module's minds: definitions, and actions that are Lua functions.
local throng = require("throng")
local support = require("luajit_support")
local refuses, same = support.refuses, support.same

local grid = throng.grid({ width = 12, height = 6 })

local function run(colony, ticks)
  for _ = 1, ticks do
    colony:tick()
    colony:audit()
  end
  collectgarbage()
end

-- Gives a colony with workers whose only action is this function.
local function doing(action, count)
  local colony = throng.colony(grid, { functions = { "ask" } })
  local tree = { priority = 1, cooldown = 1000, steps = { { action = "it" } } }
  colony:define({ trees = { t = tree } })
  colony.actions.it = action
  colony:add("workers", { at = { 0, 0 }, count = count, does = {}, tree = "t", ticks_per_tile = 2 })
  return colony
end

do -- Calls, their results, and functions that take time.
  local seen
  local colony = doing(function(self)
    assert(self:walk_to(4, 2) == true and self.nothing == nil)
    coroutine.yield()
    self:remember("mood", "calm")
    seen = { { self:position() }, self:walk_to(99, 0), { self:receive() } }
    seen[4] = { self:call("ask", 1, nil, false) }
    self:print("done", 3)
  end)
  colony:send(1, "hello", 5)
  run(colony, 30)
  local call = colony:calls()[1]
  same({ call["function"], call.argument_count, call.arguments }, { "ask", 3, { 1, nil, false } })
  assert(colony:answer(call, nil, "yes") and not colony:answer(call))
  run(colony, 2)
  same(seen, { { 4, 2, 0 }, false, { 0, "hello", 5 }, { nil, "yes" } })
  same(colony:notices(),
    { { kind = "printed", subject = "worker #1", text = "done 3", worker = 1 } })
  same(colony:recall(1, "mood"), "calm")
  run(colony, 2)
  same({ colony:verdicts(1)[1].kind, colony:full_events(), colony.running }, { "resting", {}, {} })
end

do -- A save of an earlier release gets a tree with an action.
  local file = assert(io.open(arg[0]:gsub("[^/]*$", "../formats/queued-2.colony", 1), "rb"))
  local colony = throng.load_colony(file:read("*a"))
  file:close()
  colony:define({ trees = { new = { priority = 1, steps = { { action = "greet" } } } } })
  function colony.actions.greet(self) self:remember("id", self:id()) end
  local worker = colony:add("workers", { does = {}, tree = "new" })
  run(colony, 3)
  same(throng.load_colony(colony:save()):recall(worker, "id"), worker)
end

do -- Returning false fails the action, which is tried again after `retry`.
  local starts = 0
  run(doing(function()
    starts = starts + 1
    return false
  end), 100)
  same(starts, 2)
end

do -- An error is raised from `tick`, after the others have had their turns.
  local mistakes = {
    ["my own"] = function() error("my own") end,
    ["but not 0.5"] = function(self) self:wait(0.5) end,
    ["walk_to: 'x' must be a number"] = function(self) self:walk_to("home") end,
    ["did you mean 'ask'?"] = function(self) self:call("aks") end,
    ["too many arguments"] = function(self) self:print(("x"):rep(800)) end,
    ["only for its own action"] = function(self) coroutine.wrap(self.now)(self) end,
    ["call 'wait' with a colon"] = function(self) self.wait(3) end,
    ["an action cannot tick its colony"] = function(self) self.colony:tick() end,
    ["cannot tick"] = function(self) self.colony:apply_commands() end,
    ["a position is like"] = function(self) self:walk_to({ x = 1 }) end,
    ["keys with their values"] = function(self) self:command("dangers", 4, 5) end,
    ["inner list"] = function(self) self:command("workers", { does = { { "a", "b" } } }) end,
  }
  for message, mistake in pairs(mistakes) do
    local causes = {}
    local colony = doing(function(self)
      function self.on_cut_short(_, cause) causes[#causes + 1] = cause end
      if self.worker == 1 then mistake(self) end
      self:walk_to(3, 0)
    end, 2)
    refuses(message, run, colony, 3)
    run(colony, 20)
    same({ colony:worker(1).at[1], colony:worker(2).at[1], colony.running }, { 0, 3, {} })
    same(causes, { "failed" })
  end
  refuses("no function 'it' in colony.actions", run, doing(nil), 1)
  local function two() return doing(function(self) error("boom " .. self.worker) end, 2) end
  refuses("boom 1", run, two(), 1)
  refuses("boom 2", run, two(), 1)
end

do -- A guard is preempted by its memory, an order, danger and hunger, and is loaded.
  local colony = throng.colony(grid)
  colony:define({
    kinds = { meal = { tags = { "food" } } },
    needs = { hunger = { ticks = 1200, use = { food = 1 } } },
    trees = {
      guard = {
        { name = "patrol", memory = "on_duty", priority = 30, steps = { { action = "patrol" } } },
        { name = "work", priority = 20, steps = { "work" } },
        { name = "idle", priority = 1, steps = { "idle" } },
      },
    },
  })
  local function patrol(self) return self:walk_to(11, 0) and self:walk_to(0, 0) end
  local ada = colony:add("workers", { does = { "haul" }, tree = "guard", needs = { "hunger" } })
  colony:remember(ada, "on_duty", true)

  local causes = {}
  function colony.actions.patrol(self)
    function self.on_cut_short(_, cause) causes[#causes + 1] = cause end
    return patrol(self)
  end
  colony:add("items", { kind = "meal", quantity = 2 })
  run(colony, 5)
  colony:apply("memories", { worker = ada, key = "on_duty" })
  run(colony, 5)
  same({ causes, colony:worker(ada).action }, { { "mind" }, "idle" })
  colony:apply("memories", { worker = ada, key = "on_duty", value = true })
  same(colony:recall(ada, "on_duty"), true)
  run(colony, 5)
  colony:submit("interrupts", { worker = ada, ticks = 1 })
  colony:apply_commands()
  same(causes, { "mind", "interrupted" })
  colony:add_danger(colony:worker(ada).at, 1, 20)
  run(colony, 4)
  same(colony:worker(ada).action, "flee")
  run(colony, 100)

  colony = throng.load_colony(colony:save())
  colony.actions.patrol = patrol
  local walked = colony:totals().tiles_walked
  run(colony, 1200)
  assert(colony:totals().tiles_walked > walked + 40 and colony:stock("meal").total == 1)
end

do -- Every kind of step, and a script of blocks, which a load needs again.
  local script = { name = "bow", start = "all", blocks = {
    { name = "all", type = "branch", condition = "far", ["then"] = "note" },
    { name = "far", type = "call", ["function"] = "position", min = 7 },
    { name = "note", type = "call", ["function"] = "remember", arguments = { "bowed", true } },
  } }
  local all = {
    kinds = {
      bed = { fixed = true },
      axe = { weight = 2, equipment = true, bonuses = { chop = 9 } },
    },
    needs = { rest = { start = 5, above = 99 } },
    trees = { t = { priority = 1, retry = 0, hysteresis = 0, steps = {
      "wander", { wander = 1 }, { flee = 0 }, "flee", { wait = 2, satisfies = "rest" },
      { use = { bed = 1 }, ticks = 0 }, { walk_to = { 7, 1 } }, { script = script },
      { idle = true, only_if = { bed = 1 } },
    } } },
  }
  local colony = throng.colony(grid)
  colony:define(all)
  colony:add("items", { kind = "bed" })
  colony:add("workers", { name = "bo", does = {}, tree = "t", ticks_per_tile = 1 })
  refuses("'bow'", throng.load_colony, colony:save())
  colony = throng.load_colony(colony:save(), { script })
  colony:define(all)
  run(colony, 60)
  same({ colony:recall("bo", "bowed"), colony:verdicts("bo")[1].step }, { true, "idle" })

  local function step(members) return { trees = { u = { priority = 1, steps = { members } } } } end
  for message, wrong in pairs({
    ["has no key 'tres'"] = { tres = {} },
    ["a need has no key 'tick'"] = { needs = { n = { tick = 1 } } },
    ["'ticks' is out of range"] = { needs = { n = { ticks = 0 } } },
    ["'priority' is out of range"] = { needs = { n = { priority = 2 ^ 32 + 5 } } },
    ["'weight' must be a whole number"] = { kinds = { k = { weight = 1.5 } } },
    ["'kinds' must be a table by name"] = { kinds = { "log" } },
    ["'tags' must be a list"] = { kinds = { k = { tags = { food = true } } } },
    ["already defined otherwise"] = { kinds = { bed = {} } },
    ["'when' is 'hungry'"] = { trees = { u = { when = "hungry" } } },
    ["a step has no key 'wrok'"] = step({ wrok = true }),
    ['or { action = "patrol" } for a function'] = step("patrol"),
    ["tree 'u': node 'b': node 'c': a node has no key 'prority'"] =
      { trees = { u = { { name = "b", children = { { name = "c", prority = 1 } } } } } },
    ["a step has no key 'ticks'"] = step({ wait = true, ticks = 5 }),
    ["a step has one of"] = step({ work = true, idle = true }),
    ["'action' must be a string"] = step({ action = print }),
  }) do
    refuses(message, colony.define, colony, wrong)
  end
end

-- Saves and loads before each of these ticks, and gives the colony as it is after 60.
local function loaded_at(colony, ticks)
  for tick = 1, 60 do
    if ticks[tick] then
      local actions = colony.actions
      colony = throng.load_colony(colony:save())
      colony.actions = actions
    end
    if tick == 12 then colony:send(1, "late") end
    run(colony, 1)
  end
  return colony
end

do -- The call that a save has caught is neither lost nor made twice, even after a second load.
  for second = 0, 30 do
    local letters, patience = {}, 100
    loaded_at(doing(function(self)
      self:wait(2)
      patience = patience + 1
      local _, text = self:receive(patience)
      self:wait(5)
      letters[#letters + 1] = text
    end), { [8] = true, [8 + second] = true })
    same(letters, { "late" })

    for _, herbs in ipairs({ 2, 5 }) do
      local brewed = 0
      local colony = doing(function(self)
        if self:claim("herb", 2) and self:wait(2) and self:use(10) then brewed = brewed + 1 end
      end)
      colony:add("items", { kind = "herb", at = { 0, 0 }, quantity = herbs })
      colony = loaded_at(colony, { [10] = true, [10 + second] = true })
      same({ brewed, colony:stock("herb").total }, { 1, herbs - 2 })
    end
  end
end

do -- A kept call is given once, and only for the same arguments.
  local units = { 1 }
  local colony = doing(function(self)
    for _, each in ipairs(units) do self:make("herb", each) end
  end)
  colony:define({ kinds = { herb = {} } })
  run(colony, 1)
  units = { 10, 1, 1 }
  same(loaded_at(colony, { true }):stock("herb").total, 12)
  local clashing = throng.colony(grid, { functions = { "restart" } })
  refuses("rename that function", clashing.define, clashing,
    { trees = { t = { priority = 1, steps = { { action = "it" } } } } })
end

do -- Destroying a colony cuts its actions short, even from inside one.
  for _, is_inside in ipairs({ false, true }) do
    local ended = {}
    local colony = doing(function(self)
      function self.on_cut_short(_, cause)
        ended[#ended + 1] = cause .. " " .. self.colony:worker(self.worker).id
      end
      self:wait(1)
      if is_inside then self.colony:destroy() end
      self:wait(100)
    end, 2)
    while not ended[1] and colony:totals().tick < 5 do colony:tick() end
    colony:destroy()
    same(ended, { "destroyed 1", "destroyed 2" })
  end
end

do -- Positions of any form, and the keys of commands and jobs as tables.
  local places = {}
  local colony = doing(function(self)
    local row = self.colony:worker_rows()[0]
    for _, at in ipairs({ { 3, 1 }, { x = 1, y = 2 }, self.colony:stack(1).at }) do
      self:walk_to(at)
      places[#places + 1] = { self:position() }
    end
    assert(self:is_open(row.at) and self:items("log", { x = 5, y = 5 }) == 1)
    self:command("items", { kind = "log", at = { x = 4, y = 5 }, quantity = 2 })
    self:command("items", "kind", "log", "at", 4, 5)
    self:command("items", "kind", "log", "at", { 4, 5 })
    self:command("jobs", { type = "saw", at = { 7, 1 }, needs = { log = 2 } })
    self:command("workers", { name = "bo", does = {} })
    self:post({ type = "saw", at = { 8, 1 }, needs = { log = 3 } })
  end)
  colony:add("items", { kind = "log", at = { x = 5, y = 5 } })
  run(colony, 60)
  same(places, { { 3, 1, 0 }, { 1, 2, 0 }, { 5, 5, 0 } })
  same(colony:stack(colony:tile({ x = 4, y = 5 }).stacks[1]).quantity, 4)
  same({ colony:job(1).at, colony:job(1).needs, colony:job(2).at, colony:job(2).needs },
    { { 7, 1, 0 }, { log = 2 }, { 8, 1, 0 }, { log = 3 } })
  same(colony:explain(colony:find("workers", "bo")), colony:explain("bo"))

  refuses("call 'tick' with a colon", colony.tick)
  refuses("call 'cost' with a colon", grid.cost, { 1, 1 })
  refuses("takes a list of names", colony.subscribe, colony, "used")
  for _, load in ipairs({ throng.load_colony, throng.load_grid }) do
    refuses("the string that `save` gave, but got nil", load)
  end
  refuses("but got nil", throng.load_board, nil, grid)
end
