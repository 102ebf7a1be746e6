# The layer table. A module may include and link those named here, and what they use.
set(THRONG_MODULES core tasks nav jobs colony io)
set(THRONG_USES_core)
set(THRONG_USES_tasks core)
set(THRONG_USES_nav tasks)
set(THRONG_USES_jobs tasks)
set(THRONG_USES_colony nav jobs)
set(THRONG_USES_io colony)

# The others are linked into other people's engines, and use only the standard library.
set(THRONG_MAY_USE_THIRD_PARTY io)
