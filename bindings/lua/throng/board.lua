-- The job board, for a game that moves its own workers.
local ffi, native = require("ffi"), require("throng.native")
local C, check, class, create = native.C, native.check, native.class, native.create
local options, position, threads = native.options, native.position, native.threads
local size, text = native.size, native.text

local boards = {}
local Board = class()
local actions = { [0] = "fetch", "deliver", "work", "store", "assist", "use" }

local function open_board(grid, make, ...)
  local board = create(Board, "throng_board", make,
    options("throng_board_options", { grid = grid and grid.handle, executor = threads() }), ...)
  board.grid = grid -- The options do not keep it from being collected meanwhile.
  return board
end

-- Ids, kinds and types are your own numbers. Without a grid, everything can be reached.
function boards.create(grid)
  return open_board(grid, C.throng_board_create)
end

function boards.load(bytes, grid)
  return open_board(grid, C.throng_board_load, native.saved_bytes(bytes))
end

function Board:save()
  return native.save(C.throng_board_save, self.handle)
end

-- The members are those of the C struct. `lists` has the type and the count of each that is a list.
local function record(board, call, type_name, members, lists)
  local made, kept = ffi.new(type_name), {}
  for name, value in pairs(members) do
    if lists[name] then
      kept[name] = ffi.new(lists[name][1] .. "[?]", #value, value)
      made[lists[name][2]] = #value
    end
    made[name] = name == "at" and position(value) or kept[name] or value
  end
  board.kept = kept -- The struct's pointers do not keep its lists from being collected.
  check(call(board.handle, made, 1))
end

function Board:set_worker(worker)
  record(self, C.throng_board_set_workers, "throng_worker", worker,
    { does = { "uint16_t", "type_count" } })
end

function Board:set_stack(stack)
  record(self, C.throng_board_set_stacks, "throng_stack", stack, {})
end

function Board:set_site(site)
  record(self, C.throng_board_set_sites, "throng_site", site,
    { accepts = { "uint16_t", "kind_count" } })
end

function Board:post(job)
  record(self, C.throng_board_post, "throng_job", job, {
    needs = { "throng_need", "need_count" },
    makes = { "throng_need", "make_count" },
    after = { "uint64_t", "after_count" },
  })
end

function Board:cancel(job)
  check(C.throng_board_cancel(self.handle, job, ffi.new("const uint64_t*[1]"), size))
end

function Board:request_work(worker, at)
  check(C.throng_board_request_work(self.handle, ffi.new("uint64_t[1]", worker), position(at), 1))
end

function Board:interrupt(worker)
  check(C.throng_board_interrupt(self.handle, ffi.new("uint64_t[1]", worker), 1))
end

local function step_of(step)
  if step.ticket == 0 then return { worker = tonumber(step.worker), action = "stop" } end
  return {
    ticket = step.ticket,
    worker = tonumber(step.worker),
    action = actions[step.action],
    at = { step.at.x, step.at.y, step.at.z },
    job = step.has_job ~= 0 and tonumber(step.job) or nil,
    stack = tonumber(step.stack),
    site = tonumber(step.site),
    kind = step.kind,
    quantity = tonumber(step.quantity),
  }
end

-- What workers are to do now: what the board has changed, and then new assignments.
function Board:step()
  local changed, begun, steps = {}, {}, ffi.new("const throng_step*[1]")
  local function take(call, list)
    check(call(self.handle, steps, size))
    for i = 0, tonumber(size[0]) - 1 do list[#list + 1] = step_of(steps[0][i]) end
  end
  take(C.throng_board_step, begun)
  take(C.throng_board_take_changes, changed)
  for _, step in ipairs(begun) do changed[#changed + 1] = step end
  return changed
end

-- Gives the next step, or nil if the report has changed nothing.
function Board:report(ticket)
  local step = ffi.new("throng_step")
  check(C.throng_board_report(self.handle, ffi.new("uint64_t[1]", ticket), 1, step))
  return step.is_refused == 0 and step_of(step) or nil
end

function Board:explain_job(job)
  check(C.throng_board_explain(self.handle, C.THRONG_JOBS, job, text))
  return ffi.string(text[0])
end

return boards
