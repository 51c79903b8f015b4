-- A batch's life: loaded, started, stopped, resumed and deleted.

local LOADING_SECONDS = 3600
local PARTS = {'rows', 'replay', 'jobs', 'pending', 'open', 'failed', 'out', 'units', 'ready', 'parked', 'held', 'events'}

-- open(batch, fields and values...) -> its state and fingerprint
function ops.open(args)
  local batch = args[2]
  if call('EXISTS', bkey(batch)) == 0 then
    call('HSET', bkey(batch), 'state', 'loading', 'epoch', call('INCR', 'sm:epoch'), 'created', exact(now), unpack(args, 3))
    call('ZADD', 'sm:expiry', now + LOADING_SECONDS, batch)
    local b = fields(bkey(batch), 'tenant', 'lane')
    for _, tenant in ipairs({b.tenant, '*'}) do call('ZADD', 'sm:list:' .. tenant .. ':' .. b.lane, now, batch) end
  end
  return call('HMGET', bkey(batch), 'state', 'fingerprint')
end

-- load(batch, part, fields and values...)
function ops.load(args)
  local batch, part = args[2], args[3]
  if call('HGET', bkey(batch), 'state') ~= 'loading' then return false end
  for i = 4, #args, 2 do
    call('HSET', bkey(batch, part), args[i], args[i + 1])
    if part == 'jobs' then call('ZADD', bkey(batch, 'pending'), place(args[i]), args[i]) end
  end
  return true
end

local function reopen_failed(batch)
  for _, job in ipairs(call('HKEYS', bkey(batch, 'failed'))) do
    -- A reducer that is running may have read the failure already. Its job ends in that error, and is retried next time.
    local reducing = call('ZSCORE', 'sm:leases', table.concat({batch, call('HGET', bkey(batch), 'epoch'), job, 'reduce'}, '/'))
    if not reducing then call('HDEL', bkey(batch, 'failed'), job) end
    if call('HEXISTS', bkey(batch, 'open'), job) == 0 then
      local letter, first, last = bounds(job)
      for number = first, last do call('HDEL', bkey(batch, 'out'), letter .. number) end
      call('ZADD', bkey(batch, 'pending'), place(job), job)
    end
  end
end

-- start(batch, JSON of budgets and limits, where null lifts one and an absent one stays) -> whether the batch exists
function ops.start(args)
  local batch, given = args[2], cjson.decode(args[3])
  local b = fields(bkey(batch), 'state', 'source', 'lane')
  if not b.state or b.state == 'deleting' then return false end
  for name, value in pairs(given) do
    if value == cjson.null then call('HDEL', bkey(batch), name) else call('HSET', bkey(batch), name, value) end
  end
  reopen_failed(batch)
  if b.state ~= 'running' then
    call('HSET', bkey(batch), 'state', 'running', 'started', exact(now))
    call('HDEL', bkey(batch), 'stop', 'cause', 'stopped', 'parked', 'trouble', 'trouble_at')
    event(batch, 'type', 'state', 'state', 'running')
  end
  call('SADD', 'sm:running', batch)
  call('SADD', 'sm:sources', b.source)
  call('ZREM', 'sm:expiry', batch)
  state_limits(b.source, batch, fields(bkey(batch), unpack(LIMITS)))
  if b.lane == 'single' then call('HSET', skey(b.source), 'single', exact(now)) end
  for _, id in ipairs(call('SMEMBERS', bkey(batch, 'parked'))) do enqueue(load_unit(id)) end
  call('DEL', bkey(batch, 'parked'))
  if call('EXISTS', bkey(batch, 'ready')) == 1 then await_turn(b.source, b.lane, batch) end
  admit(batch)
  pump(b.source)
  pause_if_spent(batch)
  return true
end

-- cancel(batch)
function ops.cancel(args)
  local state = call('HGET', bkey(args[2]), 'state')
  if state == 'running' or state == 'paused' then halt(args[2], 'cancelled', 'cancelled') end
end

-- Delete some of a batch, so that Redis is never held for long. True once all of it is gone.
local function purge(batch)
  local b = fields(bkey(batch), 'state', 'source', 'tenant', 'lane')
  if b.state and b.state ~= 'deleting' then
    call('HSET', bkey(batch), 'state', 'deleting')
    call('SREM', 'sm:running', batch)
    call('SREM', 'sm:uncounted', batch)
    call('ZADD', 'sm:expiry', 0, batch)
    state_limits(b.source, batch, {})
    call('ZREM', skey(b.source, b.lane), batch)
    for _, tenant in ipairs({b.tenant, '*'}) do call('ZREM', 'sm:list:' .. tenant .. ':' .. b.lane, batch) end
  end
  for _, id in ipairs(call('SPOP', bkey(batch, 'units'), 500)) do
    local unit = load_unit(id)
    -- A running call keeps its slot until it ends, but nothing that it says or learns is kept.
    if unit and unit.state == 'running' then call('HDEL', ukey(id), 'payload') elseif unit then remove(unit) end
  end
  for _, id in ipairs(call('SPOP', bkey(batch, 'held'), 1000)) do
    local evidence = 'sm:e:' .. id
    if call('HDEL', evidence, '+' .. batch) == 1 and call('HINCRBY', evidence, '+', -1) == 0 then call('UNLINK', evidence) end
  end
  if call('EXISTS', bkey(batch, 'units'), bkey(batch, 'held')) > 0 then return false end
  for _, part in ipairs(PARTS) do call('UNLINK', bkey(batch, part)) end
  call('DEL', bkey(batch))
  call('ZREM', 'sm:expiry', batch)
  return true
end

-- purge(batch)
function ops.purge(args) return purge(args[2]) end

-- status(batch) -> the time, its hash, and its counts
function ops.status(args)
  local batch = args[2]
  local source = call('HGET', bkey(batch), 'source') or ''
  return {
    exact(now), call('HGETALL', bkey(batch)), call('HLEN', bkey(batch, 'out')), call('HLEN', bkey(batch, 'failed')),
    call('ZCARD', bkey(batch, 'ready')), call('HGET', skey(source), 'hold'), call('EXISTS', 'sm:full'),
  }
end
