-- Runs the functions in `colony.actions` as coroutines. Each yields a call for its worker's mind,
-- and is resumed with the results. `colony.running` has them by worker.
local ffi, native = require("ffi"), require("throng.native")
local records, values = require("throng.records"), require("throng.values")
local C = native.C

-- What an action's function gets as `self`.
local Mind = {}
Mind.__index = Mind

function Mind:call(name, ...)
  local run = self.colony.running[self.worker]
  -- An action that has destroyed its own colony ends here.
  if self.colony.is_destroyed and coroutine.running() then return coroutine.yield() end
  if not run or run.thread ~= coroutine.running() then
    error("a mind's calls are only for its own action, while that runs", 2)
  end
  local list = values.flat_arguments(name, ...)
  run.request = { name = values.checked_text(name, "name"), kept = list, count = list.count,
    arguments = values.to_values(list, list.count) }
  return coroutine.yield()
end

for name in ([[available can_see chance claim command count distance equip flee has_job id in_danger
  in_kit is_downed is_open is_target items job letters make name need next_worker now owner position
  post print reachable recall receive release remember satisfy send use wait walk_to wander work
]]):gmatch("%S+") do
  Mind[name] = function(self, ...) return self:call(name, ...) end
end
native.guard(Mind)

local function start(colony, turn)
  local action = colony.actions[turn.action]
  if not action then error("there is no function '" .. turn.action .. "' in colony.actions", 0) end
  local mind = setmetatable({ colony = colony, worker = turn.worker }, Mind)
  local run = { mind = mind, thread = coroutine.create(action) }
  colony.running[turn.worker] = run
  return run
end

-- A turn may be over by the time it is answered, which does no harm.
local function check_answer(status)
  if status ~= C.THRONG_OK and status ~= C.THRONG_NOT_FOUND then
    error(ffi.string(C.throng_last_error()), 0)
  end
end

local function end_action(colony, turn, succeeded)
  check_answer(C.throng_colony_end_action(colony.handle, turn.worker, turn.call, succeeded))
end

-- What `coroutine.yield()` by itself asks for.
local bare_yield = { name = "wait", count = 1, arguments = values.to_values({ 1 }, 1) }
local restart = { name = "restart", count = 0 }

local function ask(colony, turn, request)
  check_answer(C.throng_colony_call_from_action(colony.handle, turn.worker, turn.call,
    request.name, request.arguments, request.count))
end

local function take_turn(colony, turn)
  local run = colony.running[turn.worker]
  local went_well, result
  if turn.calls_made == 0 then
    run = start(colony, turn)
    went_well, result = coroutine.resume(run.thread, run.mind)
  elseif run then
    run.request = nil
    went_well, result = coroutine.resume(run.thread, unpack(turn.results, 1, turn.result_count))
  else -- No save can hold a coroutine, so after a load the function begins again.
    return ask(colony, turn, restart)
  end
  if not went_well then error(debug.traceback(run.thread, result or "an action has failed"), 0) end
  if colony.is_destroyed then return end
  if coroutine.status(run.thread) == "dead" then
    colony.running[turn.worker] = nil
    return end_action(colony, turn, result ~= false)
  end
  ask(colony, turn, run.request or bare_yield)
end

local function cut_short(colony, worker, cause)
  local run = colony.running[worker]
  colony.running[worker] = nil
  if run and run.mind.on_cut_short then run.mind:on_cut_short(cause) end
end

-- An action that fails before its function has returned has made a wrong call.
local function raise_wrong_call(colony, run)
  local why = "an action made a wrong call"
  for _, notice in ipairs(colony:notices()) do
    if notice.worker == run.mind.worker then why = notice.text end
  end
  error(debug.traceback(run.thread, why), 0)
end

local full_events = records.rows("throng_full_event", C.throng_colony_full_events)
local turns = records.rows("throng_turn", C.throng_colony_turns)

local function script_ends(colony)
  local ends = {}
  if next(colony.running) == nil then return ends end
  local events, count = full_events(colony.handle)
  for i = 0, count - 1 do
    if events[i].kind == C.THRONG_EVENT_SCRIPT_ENDED and colony.running[tonumber(events[i].worker)]
    then
      ends[#ends + 1] = records.event(events[i])
    end
  end
  return ends
end

-- Gives a `pcall` that notes errors, and a function that raises all of those as one.
local function error_collector(colony)
  local failures = {}
  local function try(work, ...)
    local succeeded, message = pcall(work, colony, ...)
    if not succeeded then failures[#failures + 1] = message or "an action has failed" end
    return succeeded
  end
  return try, function()
    if #failures == 1 then error(failures[1], 0) end
    for i, failure in ipairs(failures) do failures[i] = tostring(failure) end
    if #failures > 1 then error(table.concat(failures, "\n\n"), 0) end
  end
end

local function give_turns(colony, try)
  for _, event in ipairs(script_ends(colony)) do
    local run = colony.running[event.worker]
    if run and event.cause == "failed" then try(raise_wrong_call, run) end
    try(cut_short, event.worker, event.cause)
  end
  if colony.is_destroyed then return end
  for _, turn in ipairs(records.array(records.turn, turns(colony.handle))) do
    if not colony.is_destroyed and not try(take_turn, turn) then
      try(cut_short, turn.worker, "failed")
      if not colony.is_destroyed then try(end_action, turn, false) end
    end
  end
end

local actions = {}

-- Call it whenever the colony has renewed its events. An error in one action fails that action,
-- and is raised once all others have had their turns.
function actions.serve(colony)
  local try, raise = error_collector(colony)
  colony.is_serving = true
  try(give_turns, try)
  colony.is_serving = false
  raise()
end

function actions.refuse_reentry(colony)
  if colony.is_serving then error("an action cannot tick its colony", 3) end
end

-- Cuts every action short, while the colony can still be used, and then calls `destroy(colony)`.
function actions.close(colony, destroy)
  local try, raise = error_collector(colony)
  local workers = {}
  for worker in pairs(colony.running) do workers[#workers + 1] = worker end
  table.sort(workers)
  colony.is_destroyed = true
  for _, worker in ipairs(workers) do try(cut_short, worker, "destroyed") end
  destroy(colony)
  raise()
end

return actions
