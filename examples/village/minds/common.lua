-- What several trades do alike.
local common = {}

-- Returns the ids of the other workers within a radius that have a tree, or of all.
function common.near(radius, ...)
  local found = {}
  local worker = next_worker(0, radius, ...)
  while worker do
    found[#found + 1] = worker
    worker = next_worker(worker, radius, ...)
  end
  return found
end

-- Calls `visit` with each tile of an area that has no job on it.
function common.each_free_tile(area, visit)
  for y = area.y, area.y + area.height - 1 do
    for x = area.x, area.x + area.width - 1 do
      if not has_job(x, y, 0) then
        visit(x, y)
      end
    end
  end
end

function common.post(job)
  job.owner = owner()
  return command("jobs", job)
end

return common
