-- What a game tells and asks its workers' minds. A worker is given by its name or its id.
local ffi, native = require("ffi"), require("throng.native")
local records, values = require("throng.records"), require("throng.values")
local C, check = native.C, native.check

local Colony = {}

-- Sets a key in a worker's memory. Nil forgets it.
function Colony:remember(worker, key, value)
  check(C.throng_colony_remember(self.handle, self:find("workers", worker),
    values.checked_text(key, "key"), values.to_values({ value }, 1)))
end

function Colony:recall(worker, key)
  local value = ffi.new("throng_value")
  check(C.throng_colony_recall(self.handle, self:find("workers", worker),
    values.checked_text(key, "key"), value))
  return values.from_value(value)
end

-- Sends a letter with a text and at most two numbers.
function Colony:send(worker, text, ...)
  self:apply("messages", { worker = worker, text = text, numbers = { ... } })
end

function Colony:add_danger(at, radius, ticks)
  self:apply("dangers", { at = at, radius = radius, ticks = ticks })
end

local calls = records.rows("throng_call", C.throng_colony_calls)

-- Gives the calls of the setting `functions` that wait for an answer.
function Colony:calls()
  return records.array(records.call, calls(self.handle))
end

-- Has one of those return some values. Gives false if it is over.
function Colony:answer(call, ...)
  self.kept = { ... }
  local count = select("#", ...)
  local status = C.throng_colony_answer(self.handle, call.worker, call.call,
    values.to_values(self.kept, count), count)
  if status ~= C.THRONG_NOT_FOUND then check(status) end
  return status == C.THRONG_OK
end

local notices = records.rows("throng_notice", C.throng_colony_notices)

function Colony:notices()
  return records.array(records.notice, notices(self.handle))
end

local verdicts = records.rows("throng_verdict", C.throng_colony_verdicts)

-- Gives what a worker's mind makes of each node of its tree.
function Colony:verdicts(worker)
  return records.array(records.verdict, verdicts(self.handle, self:find("workers", worker) or 0))
end

return Colony
