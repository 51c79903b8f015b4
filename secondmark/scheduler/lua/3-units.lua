-- A unit's life: claimed under a lease, then stored, put off or failed.

-- Take the unit out of every place where it waits or runs.
local function release(unit)
  call('ZREM', 'sm:leases', unit.id)
  call('ZREM', 'sm:sent:' .. unit.list, unit.id)
  call('ZREM', 'sm:delayed', unit.id)
  call('SREM', 'sm:trial', unit.id)
  call('HDEL', ukey(unit.id), 'token')
  if unit.evidence and call('HGET', unit.evidence, '~' .. unit.step) == unit.id then
    call('HDEL', unit.evidence, '~' .. unit.step)
  end
  local flew = unit.source and call('SREM', skey(unit.source, 'flying'), unit.id) == 1
  if unit.orphan then return end
  call('SREM', bkey(unit.batch, 'parked'), unit.id)
  if unit.source then call('ZREM', bkey(unit.batch, 'ready'), unit.id) end
  if flew then
    call('HINCRBY', bkey(unit.batch), 'flying', -1)
    -- The batch may have lost its turn only because this call counted against its budget.
    await_turn(unit.source, unit.lane, unit.batch)
  end
end

local function remove(unit)
  release(unit)
  call('DEL', ukey(unit.id))
  if not unit.orphan then call('SREM', bkey(unit.batch, 'units'), unit.id) end
end

local function delay(unit, seconds)
  release(unit)
  call('HSET', ukey(unit.id), 'state', 'delayed')
  call('ZADD', 'sm:delayed', now + seconds, unit.id)
end

-- The last result of a wave sends the reducer.
local function complete(unit)
  remove(unit)
  if not unit.orphan and call('HINCRBY', bkey(unit.batch, 'open'), unit.job, -1) == 0 then
    create_reducer(unit.batch, unit.job)
  end
end

local function close_job(unit)
  remove(unit)
  call('HDEL', bkey(unit.batch, 'open'), unit.job)
  if is_chunk(unit.job) then call('HINCRBY', bkey(unit.batch), 'chunks', -1) end
  if call('HEXISTS', bkey(unit.batch, 'failed'), unit.job) == 0 then call('HDEL', bkey(unit.batch, 'jobs'), unit.job) end
  event(unit.batch, 'type', 'progress')
  admit(unit.batch)
end

local function give_up(unit, cause)
  call('HSETNX', bkey(unit.batch, 'failed'), unit.job, cause)
  if unit.step ~= 'reduce' then return complete(unit) end
  local letter, first, last = bounds(unit.job)
  for number = first, last do call('HSET', bkey(unit.batch, 'out'), letter .. number, '!' .. cause) end
  close_job(unit)
end

-- Add units to a job's wave. Each is six arguments: step, task, queue, source or "", payload, estimated tokens.
local function add_units(batch, job, evidence, args, from)
  for i = from, #args, 6 do
    local step, task, queue, source, payload, estimate = unpack(args, i, i + 5)
    local extra = source ~= '' and {'source', source, 'estimate', estimate} or {}
    if create(batch, job, step, task, queue, 'evidence', evidence, 'payload', payload, unpack(extra)) then
      call('HINCRBY', bkey(batch, 'open'), job, 1)
    end
  end
end

local function afterwards(unit)
  local source = unit.source or (not unit.orphan and call('HGET', bkey(unit.batch), 'source'))
  if source then pump(source) end
  if not unit.orphan then pause_if_spent(unit.batch) end
end

-- Run `action` on a unit if the caller still holds its lease.
local function holding(action)
  return function(args)
    local unit = load_unit(args[2])
    if not unit or unit.token ~= args[3] then return false end
    local value
    if unit.orphan then remove(unit) else value = action(unit, args) end
    afterwards(unit)
    return value
  end
end

-- claim(unit, token, lease seconds) -> payload, the batch's settings, strikes, attempts
function ops.claim(args)
  local unit, token = load_unit(args[2]), args[3]
  if not unit or (unit.state ~= 'sent' and unit.token ~= token) then return false end
  local sent = tonumber(call('ZSCORE', 'sm:sent:' .. unit.list, unit.id))
  if sent and sent > (tonumber(call('HGET', 'sm:passed', unit.list)) or 0) then
    call('HSET', 'sm:passed', unit.list, exact(sent))
  end
  local twin = unit.evidence and call('HGET', unit.evidence, '~' .. unit.step)
  if unit.orphan then
    remove(unit)
  elseif unit.evidence and call('HEXISTS', unit.evidence, unit.step) == 1 then
    complete(unit)
  elseif twin and twin ~= unit.id and call('ZSCORE', 'sm:leases', twin) then
    delay(unit, 0.1) -- another job is paying for the same call right now
  elseif unit.source and (not unit.running or (tonumber(call('HGET', skey(unit.source), 'hold')) or 0) > now) then
    release(unit)
    enqueue(unit)
  else
    call('ZREM', 'sm:sent:' .. unit.list, unit.id)
    call('ZADD', 'sm:leases', now + args[4], unit.id)
    call('HSET', ukey(unit.id), 'state', 'running', 'token', token)
    if unit.evidence then call('HSET', unit.evidence, '~' .. unit.step, unit.id) end
    local u = fields(ukey(unit.id), 'payload', 'attempts')
    return {
      u.payload or call('HGET', bkey(unit.batch, 'jobs'), unit.job),
      call('HGET', bkey(unit.batch), 'spec'),
      unit.strikes,
      tonumber(u.attempts) or 0,
    }
  end
  afterwards(unit)
  return false
end

-- evidence(unit, token, evidence) -> the job's failure, and all that is recorded about its problem
ops.evidence = function(args)
  local unit, evidence = load_unit(args[2]), 'sm:e:' .. args[4]
  if not unit or unit.orphan then return {false, {}} end
  if call('SADD', bkey(unit.batch, 'held'), args[4]) == 1 and call('HSETNX', evidence, '+' .. unit.batch, 1) == 1 then
    call('HINCRBY', evidence, '+', 1)
  end
  return {call('HGET', bkey(unit.batch, 'failed'), unit.job), call('HGETALL', evidence)}
end

-- draw(unit, token, evidence, units...)
ops.draw = holding(function(unit, args)
  remove(unit)
  add_units(unit.batch, unit.job, 'sm:e:' .. args[4], args, 5)
end)

-- settle(unit, token, then triples: an item, "out", its outcome; an item, "job", itself; a metric, "count", a number)
-- -> how many batches have ended uncounted
ops.settle = holding(function(unit, args)
  for i = 4, #args, 3 do
    local item, kind, value = unpack(args, i, i + 2)
    if kind == 'out' then
      call('HSET', bkey(unit.batch, 'out'), item, value)
    elseif kind == 'count' then
      call('HINCRBY', 'sm:metrics', item, value)
    else
      local job = item .. '-' .. string.sub(item, 2)
      call('HSET', bkey(unit.batch, 'jobs'), job, value)
      call('ZADD', bkey(unit.batch, 'pending'), place(job), job)
    end
  end
  close_job(unit)
  return call('SCARD', 'sm:uncounted')
end)

-- store(unit, token, result, prompt tokens, completion tokens, units that follow from it...)
-- A result is paid for, so it is kept even when its lease has lapsed.
function ops.store(args)
  local unit = load_unit(args[2])
  if not unit then return false end
  local taken_over = unit.state == 'running' and unit.token ~= args[3]
  if not unit.orphan and call('HSETNX', unit.evidence, unit.step, args[4]) == 1 then
    event(unit.batch, 'type', 'evidence', 'job', unit.job, 'evidence', unit.evidence, 'step', unit.step)
    if unit.source then
      for name, count in pairs({calls = 1, prompt_tokens = args[5], completion_tokens = args[6]}) do
        call('HINCRBY', bkey(unit.batch), name, count)
        call('HINCRBY', 'sm:metrics', name, count)
      end
      call('HSET', skey(unit.source), 'success', exact(now))
      correct_pacing(unit, tonumber(args[5]), tonumber(args[6]))
    end
    add_units(unit.batch, unit.job, unit.evidence, args, 7)
  end
  if not taken_over then complete(unit) end
  afterwards(unit)
  return true
end

-- retry(unit, token, cause, seconds, whether every call waits, whether it may have been billed,
--       patience in seconds, patience if nothing has succeeded since the batch started, the metric to count)
ops.retry = holding(function(unit, args)
  local cause, seconds = args[4], tonumber(args[5])
  call('HINCRBY', ukey(unit.id), 'attempts', 1)
  call('HINCRBY', bkey(unit.batch), 'retries', 1)
  call('HINCRBY', 'sm:metrics', args[10], 1)
  call('HSET', bkey(unit.batch), 'trouble', cause, 'trouble_at', exact(now))
  if args[7] == '1' then call('HINCRBY', bkey(unit.batch), 'lost', 1) end
  local started, success = tonumber(call('HGET', bkey(unit.batch), 'started')), 0
  if unit.source then
    local s = fields(skey(unit.source), 'hold', 'success')
    success = tonumber(s.success) or 0
    if args[6] == '1' and now + seconds > (tonumber(s.hold) or 0) then
      call('HSET', skey(unit.source), 'hold', exact(now + seconds))
    end
  end
  -- An outage is counted from this unit's first failure since the last success or start.
  local since = tonumber(call('HGET', ukey(unit.id), 'failing')) or 0
  if since < math.max(started, success) then
    since = now
    call('HSET', ukey(unit.id), 'failing', exact(now))
  end
  delay(unit, seconds)
  local patience = tonumber(success > started and args[8] or args[9])
  if unit.running and now - since >= patience then halt(unit.batch, 'paused', 'failing', cause) end
end)

-- blame(unit, token) -> how often this call has failed while a probe of its endpoint succeeded
ops.blame = holding(function(unit)
  call('HSET', skey(unit.source), 'success', exact(now))
  call('HINCRBY', bkey(unit.batch), 'lost', 1) -- the probe was billed
  return call('HINCRBY', ukey(unit.id), 'blamed', 1)
end)

-- fail(unit, token, cause)
ops.fail = holding(function(unit, args) give_up(unit, args[4]) end)

-- strike(unit, token): a chunk that raised is run again, split into its items, so that only the guilty one fails.
ops.strike = holding(function(unit)
  call('HINCRBY', ukey(unit.id), 'strikes', 1)
  delay(unit, 0)
end)
