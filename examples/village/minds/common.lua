-- What several trades do alike.
local common = {}

-- Posts a job, unless one is still there from before a meal, and does the worker's next.
function common.do_job(job)
  if not has_job(job.x, job.y) then
    post(job)
  end
  return work()
end

-- Whether all of these are there to be claimed.
function common.has_all(needs)
  for kind, quantity in pairs(needs) do
    if available(kind) < quantity then
      return false
    end
  end
  return true
end

return common
