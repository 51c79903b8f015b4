-- The reconciler: whatever has no result and no lease is sent again. Every worker's beat runs it.

local PERIOD = 0.1
local AT_ONCE = 500

local function due(key, until_when) return call('ZRANGE', key, '-inf', until_when, 'BYSCORE', 'LIMIT', 0, AT_ONCE) end

local function forget_worker(name)
  local about = call('HGET', 'sm:workers', name)
  local source = about and cjson.decode(about).source
  if type(source) == 'string' then
    state_limits(source, name, {})
    call('SREM', skey(source, 'workers'), name)
  end
  call('HDEL', 'sm:workers', name)
  call('ZREM', 'sm:alive', name)
end

local function take_back(unit, guilty)
  if unit.orphan then return remove(unit) end
  if unit.source and unit.state == 'running' then call('HINCRBY', bkey(unit.batch), 'lost', 1) end
  release(unit)
  local strikes = guilty and call('HINCRBY', ukey(unit.id), 'strikes', 1) or 0
  if strikes >= RULES.most_deaths then
    give_up(unit, RULES.set_aside)
  elseif strikes >= 2 then
    call('HSET', ukey(unit.id), 'state', 'suspect')
    call('RPUSH', 'sm:suspects', unit.id)
  else
    enqueue(unit)
  end
end

-- A suspect that cannot run now, for its batch or its endpoint, must not keep the others waiting.
local function can_run(unit)
  if not unit.running then return false end
  if not unit.source then return true end
  return unit.state == 'running' or (not exhausted(unit.batch) and call('SCARD', skey(unit.source, 'workers')) > 0)
end

-- A worker takes all its units down with it. Those that have seen two deaths run a few at a time, and after three
-- alone among the suspects, so that only the one that kills workers goes on to be set aside.
local function try_suspects()
  for _, id in ipairs(call('SMEMBERS', 'sm:trial')) do
    local unit = load_unit(id)
    if not (unit and can_run(unit)) then call('SREM', 'sm:trial', id) end
  end
  while true do
    local id = call('LINDEX', 'sm:suspects', 0)
    if not id then return end
    local unit = load_unit(id)
    if unit and unit.state == 'suspect' then
      if can_run(unit) then
        if call('SCARD', 'sm:trial') >= (unit.strikes == 2 and 64 or 1) then return end
        call('SADD', 'sm:trial', id)
      end
      enqueue(unit)
    end
    call('LPOP', 'sm:suspects')
  end
end

-- A message that waits its turn is not lost. It is lost once its list is empty, or later ones have been taken from it.
local function resend_lost(grace)
  local passed = call('HGETALL', 'sm:passed')
  for i = 1, #passed, 2 do
    local list = passed[i]
    local before = (call('LLEN', list) == 0 and now or tonumber(passed[i + 1])) - grace
    for _, id in ipairs(due('sm:sent:' .. list, before)) do send(load_unit(id)) end
  end
end

local function reconcile(lease, last)
  if now - last > lease / 3 then
    -- Redis was away, or no worker could reach it. Nobody could renew, so everybody gets time to.
    for _, key in ipairs({'sm:leases', 'sm:alive'}) do
      for _, id in ipairs(call('ZRANGE', key, '-inf', now + lease, 'BYSCORE')) do call('ZADD', key, now + lease, id) end
    end
  end
  for _, name in ipairs(due('sm:alive', now)) do forget_worker(name) end
  for _, id in ipairs(due('sm:leases', now)) do take_back(load_unit(id), true) end
  for _, id in ipairs(due('sm:delayed', now)) do
    call('ZREM', 'sm:delayed', id)
    local unit = load_unit(id)
    if unit.orphan then remove(unit) else enqueue(unit) end
  end
  try_suspects()
  resend_lost(lease / 3)
  for _, source in ipairs(call('SMEMBERS', 'sm:sources')) do pump(source) end
  for _, batch in ipairs(call('ZRANGE', 'sm:expiry', '-inf', now, 'BYSCORE', 'LIMIT', 0, 20)) do
    if not purge(batch) then break end
  end
  if math.floor(now) > math.floor(last) then
    for _, batch in ipairs(call('SMEMBERS', 'sm:running')) do
      admit(batch)
      pause_if_spent(batch)
    end
  end
end

-- tick(lease seconds)
function ops.tick(args)
  local last = tonumber(call('GET', 'sm:clock')) or 0
  if now - last < PERIOD and now >= last then return end
  call('SET', 'sm:clock', exact(now))
  reconcile(tonumber(args[2]), last)
end

-- beat(worker, JSON of what it serves, lease seconds, whether Redis is nearly full, units and their tokens...)
function ops.beat(args)
  local name, about, lapse = args[2], cjson.decode(args[3]), now + args[4]
  call('ZADD', 'sm:alive', lapse, name)
  if call('HSETNX', 'sm:workers', name, args[3]) == 1 and about.source then
    state_limits(about.source, name, about)
    call('SADD', skey(about.source, 'workers'), name)
  end
  if args[5] == '1' then call('SET', 'sm:full', 1) else call('DEL', 'sm:full') end
  for i = 6, #args, 2 do
    if call('HGET', ukey(args[i]), 'token') == args[i + 1] then call('ZADD', 'sm:leases', lapse, args[i]) end
  end
end

-- leave(worker)
function ops.leave(args) forget_worker(args[2]) end

-- workers() -> what each live worker serves
function ops.workers()
  local found = {}
  for i, name in ipairs(call('ZRANGE', 'sm:alive', now, '+inf', 'BYSCORE')) do found[i] = call('HGET', 'sm:workers', name) end
  return found
end

-- recover(whether to park every batch): a private Redis has just started, so no worker is alive and no wait is needed.
function ops.recover(args)
  for _, name in ipairs(call('HKEYS', 'sm:workers')) do forget_worker(name) end
  if args[2] == '1' then
    for _, batch in ipairs(call('SMEMBERS', 'sm:running')) do halt(batch, 'paused', 'interrupted') end
  end
  local places = {'sm:leases', 'sm:delayed'}
  for _, list in ipairs(call('HKEYS', 'sm:passed')) do
    call('DEL', list)
    places[#places + 1] = 'sm:sent:' .. list
  end
  local units = call('LRANGE', 'sm:suspects', 0, -1)
  call('DEL', 'sm:suspects')
  for _, key in ipairs(places) do
    for _, id in ipairs(call('ZRANGE', key, 0, -1)) do units[#units + 1] = id end
  end
  for _, id in ipairs(units) do
    local unit = load_unit(id)
    if unit and not unit.running and not unit.orphan then
      call('HSET', bkey(unit.batch), 'parked', 1)
      unit.parked = true
    end
    if unit then take_back(unit, false) end
  end
end

return {ops[ARGV[1]](ARGV) or false, outbox}
