-- Every key of the ledger, and what the other files share. They are joined, in order, into one script whose first
-- argument names the operation. Every operation may safely be sent twice. `RULES` is set ahead of them all, by
-- ledger.py: the names of tasks and queues, priorities, and the one message that this script stores.
--
-- A batch decides items. A job is a run of items, named like "p0-49" or "p7-7". A unit is one Celery task's worth of a
-- job: a model call, a program's run, or a pass of the reducer. Its id is "<batch>/<epoch>/<job>/<step>".
--
-- sm:format                   the ledger's format version
-- sm:epoch                    counter; tells a batch from a deleted one with the same id
-- sm:list:<tenant>:<lane>     zset: batch -> when it was submitted; the tenant "*" lists them all
-- sm:running                  set of running batches
-- sm:expiry                   zset: batch -> when it is deleted
-- sm:b:<batch>                hash: its settings, state, budget and counts
-- sm:b:<batch>:rows           hash: number -> a compressed chunk of input rows
-- sm:b:<batch>:replay         hash: tag -> a recorded reply
-- sm:b:<batch>:jobs           hash: job -> its compressed items, until they are decided without a failure
-- sm:b:<batch>:pending        zset: job not yet admitted -> its place in the input
-- sm:b:<batch>:open           hash: admitted job -> units of its present wave that have no result
-- sm:b:<batch>:failed         hash: job -> why one of its units failed for good
-- sm:b:<batch>:out            hash: item -> its compressed outcome, or "!" and an error
-- sm:b:<batch>:units          set of its unfinished units
-- sm:b:<batch>:ready          zset: model call waiting for a slot -> its job's place in the input
-- sm:b:<batch>:parked         set of units that nobody may run until the batch is resumed
-- sm:b:<batch>:held           set of the evidence that it keeps alive
-- sm:b:<batch>:events         stream of its latest events
-- sm:e:<evidence>             hash, shared by a tenant's batches: step -> sample or receipt; "~<step>" -> the unit
--                             that is obtaining it; "+<batch>" and "+" -> who holds it, and how many do
-- sm:u:<unit>                 hash: task, queue, payload, state, lease token, attempts and strikes
-- sm:leases                   zset: running unit -> when its lease lapses
-- sm:sent:<list>              zset: unit -> when its message went to this broker list
-- sm:passed                   hash: broker list -> the latest sending time of a message taken from it
-- sm:delayed                  zset: unit -> when it is tried again
-- sm:suspects, sm:trial       list and set of units that were running when workers died: waiting, and let through
-- sm:sources                  set of endpoint digests in use
-- sm:s:<source>               hash: Retry-After, pacing, the last success and the last failure
-- sm:s:<source>:flying        set of calls in flight
-- sm:s:<source>:workers       set of the workers that call it
-- sm:s:<source>:<lane>        zset: batch with calls ready -> its turn
-- sm:s:<source>:<limit>       zset: worker or batch -> the concurrency, rpm or tpm that it states
-- sm:workers, sm:alive        hash and zset: worker -> what it serves; worker -> when it counts as gone
-- sm:metrics                  hash: totals since the ledger was made
-- sm:uncounted                set of batches that have ended, and whose grades those totals still lack
-- sm:clock, sm:full           when the reconciler last ran; present while Redis is nearly out of memory
-- secondmark.*                the broker's lists, which Celery owns

local call = redis.call
local time = call('TIME')
local now = time[1] + time[2] / 1e6
local ops = {}
local outbox = {} -- messages for the caller to publish: task, queue, priority, unit

local LIMITS = {'concurrency', 'rpm', 'tpm'}

local function bkey(batch, part) return 'sm:b:' .. batch .. (part and ':' .. part or '') end
local function skey(source, part) return 'sm:s:' .. source .. (part and ':' .. part or '') end
local function ukey(unit) return 'sm:u:' .. unit end
local function exact(number) return string.format('%.6f', number) end

local function fields(key, ...)
  local names, found = {...}, {}
  for i, value in ipairs(call('HMGET', key, ...)) do found[names[i]] = value end
  return found
end

local function bounds(job)
  local letter, first, last = string.match(job, '^(%a)(%d+)-(%d+)$')
  return letter, tonumber(first), tonumber(last)
end

local function is_chunk(job)
  local _, first, last = bounds(job)
  return last > first
end

local function place(job)
  local letter, first = bounds(job)
  return (RULES.item_priorities[letter] or 0) * 1e9 + first
end

local function load_unit(id)
  local unit = fields(ukey(id), 'task', 'queue', 'lane', 'source', 'evidence', 'state', 'token', 'strikes', 'estimate')
  if not unit.task then return nil end
  unit.id, unit.strikes = id, tonumber(unit.strikes) or 0
  unit.batch, unit.epoch, unit.job, unit.step = string.match(id, '^([^/]+)/([^/]+)/([^/]+)/([^/]+)$')
  local batch = fields(bkey(unit.batch), 'epoch', 'state', 'parked')
  unit.orphan = batch.epoch ~= unit.epoch or batch.state == 'deleting'
  unit.running, unit.parked = batch.state == 'running', batch.parked
  unit.priority = RULES.lane_priorities[unit.lane]
  unit.list = unit.queue .. (unit.priority > 0 and ':' .. unit.priority or '')
  return unit
end

local function event(batch, ...)
  call('XADD', bkey(batch, 'events'), 'MAXLEN', '~', 2000, '*', ...)
end
