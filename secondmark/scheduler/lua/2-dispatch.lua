-- What goes to the broker, and when: admission, fleet-wide limits, budgets, priority and fair shares.

local DEFAULT_CONCURRENCY = 16
local CHUNKS_AT_ONCE = 8
local PACING_SLACK = 0.5 -- seconds of unused rate that may be made up, so that the reconciler's beat costs no throughput
local MINUTE = 61 -- a little long, so that no real minute holds more than the limit even with that slack

local function lowest(source, limit)
  return tonumber(call('ZRANGE', skey(source, limit), 0, 0, 'WITHSCORES')[2])
end

local function concurrency(source) return lowest(source, 'concurrency') or DEFAULT_CONCURRENCY end

local function state_limits(source, holder, limits)
  for _, name in ipairs(LIMITS) do
    if limits[name] then call('ZADD', skey(source, name), limits[name], holder)
    else call('ZREM', skey(source, name), holder) end
  end
end

-- `stop` is the kind of cause, which Python words. Only a task's failure comes with a `cause` in words of its own.
local function halt(batch, state, stop, cause)
  local b = fields(bkey(batch), 'source', 'retention', 'lane')
  call('HSET', bkey(batch), 'state', state, 'stop', stop, 'cause', cause or '', 'stopped', exact(now))
  call('SREM', 'sm:running', batch)
  state_limits(b.source, batch, {})
  -- A paused batch waits for its owner, however long; nobody comes back for a single request.
  if state ~= 'paused' or b.lane == 'single' then call('ZADD', 'sm:expiry', now + b.retention, batch) end
  event(batch, 'type', 'state', 'state', state)
end

local function send(unit)
  call('HSET', ukey(unit.id), 'state', 'sent')
  call('ZADD', 'sm:sent:' .. unit.list, now, unit.id)
  call('HSETNX', 'sm:passed', unit.list, 0)
  outbox[#outbox + 1] = {unit.task, unit.queue, unit.priority, unit.id}
end

-- A batch that has no turn at its endpoint joins the back of the line.
local function await_turn(source, lane, batch)
  call('ZADD', skey(source, lane), 'NX', call('HGET', skey(source), 'turn') or 0, batch)
end

-- A model call waits here, not in the broker, until there is room for it.
local function enqueue(unit)
  if unit.parked then
    call('HSET', ukey(unit.id), 'state', 'parked')
    call('SADD', bkey(unit.batch, 'parked'), unit.id)
  elseif unit.source then
    call('HSET', ukey(unit.id), 'state', 'ready')
    call('ZADD', bkey(unit.batch, 'ready'), place(unit.job), unit.id)
    await_turn(unit.source, unit.lane, unit.batch)
  else
    send(unit)
  end
end

local function create(batch, job, step, task, queue, ...)
  local b = fields(bkey(batch), 'epoch', 'lane')
  local id = table.concat({batch, b.epoch, job, step}, '/')
  if call('SADD', bkey(batch, 'units'), id) == 0 then return false end
  call('HSET', ukey(id), 'task', task, 'queue', queue, 'lane', b.lane, ...)
  enqueue(load_unit(id))
  return true
end

local function create_reducer(batch, job)
  create(batch, job, 'reduce', is_chunk(job) and RULES.chunk_task or RULES.reduce_task, RULES.reduce_queue)
end

local function admit(batch)
  local b = fields(bkey(batch), 'state', 'source', 'chunks')
  if b.state ~= 'running' then return end
  local open, chunks = call('HLEN', bkey(batch, 'open')), tonumber(b.chunks) or 0
  local window = call('EXISTS', 'sm:full') == 1 and 0 or 2 * concurrency(b.source) + 16
  local job = call('ZRANGE', bkey(batch, 'pending'), 0, 0)[1]
  while job and open < window and not (is_chunk(job) and chunks >= CHUNKS_AT_ONCE) do
    call('ZREM', bkey(batch, 'pending'), job)
    call('HSET', bkey(batch, 'open'), job, 0)
    if is_chunk(job) then chunks = call('HINCRBY', bkey(batch), 'chunks', 1) end
    create_reducer(batch, job)
    open, job = open + 1, call('ZRANGE', bkey(batch, 'pending'), 0, 0)[1]
  end
  if open > 0 or job then return end
  halt(batch, 'done', '')
  if call('HSETNX', bkey(batch), 'ended', 1) == 1 then call('SADD', 'sm:uncounted', batch) end
end

-- The budget that leaves no room for another call, if any. A call that was lost on its way may have been billed.
local function exhausted(batch)
  local b = fields(bkey(batch), 'calls', 'lost', 'flying', 'prompt_tokens', 'completion_tokens', 'price_in', 'price_out',
    'budget_calls', 'budget_tokens', 'budget_money')
  local function n(name) return tonumber(b[name]) or 0 end
  local money = (n('prompt_tokens') * n('price_in') + n('completion_tokens') * n('price_out')) / 1e6
  if b.budget_calls and n('calls') + n('lost') + n('flying') >= n('budget_calls') then return 'budget_calls' end
  if b.budget_tokens and n('prompt_tokens') + n('completion_tokens') >= n('budget_tokens') then return 'budget_tokens' end
  if b.budget_money and money >= n('budget_money') then return 'budget_money' end
end

-- The next call of the batch whose turn it is in this lane.
local function next_call(source, lane)
  local turns = skey(source, lane)
  while true do
    local batch = call('ZRANGE', turns, 0, 0)[1]
    if not batch then return nil end
    local id = call('HGET', bkey(batch), 'state') == 'running' and call('ZRANGE', bkey(batch, 'ready'), 0, 0)[1]
    if id and not exhausted(batch) then
      call('ZREM', bkey(batch, 'ready'), id)
      call('ZADD', turns, call('HINCRBY', skey(source), 'turn', 1), batch)
      return load_unit(id)
    end
    call('ZREM', turns, batch)
  end
end

-- Pause a batch once its budget is all that it is waiting for, so that whatever was paid for has been reduced.
local function pause_if_spent(batch)
  local ready = call('ZCARD', bkey(batch, 'ready'))
  if ready == 0 or ready < call('SCARD', bkey(batch, 'units')) then return end
  local budget = call('HGET', bkey(batch), 'state') == 'running' and exhausted(batch)
  if budget then halt(batch, 'paused', budget) end
end

local function pump(source)
  if call('EXISTS', 'sm:full') == 1 then return end
  local s = fields(skey(source), 'hold', 'next_request', 'next_token', 'reply_tokens', 'single')
  if (tonumber(s.hold) or 0) > now then return end
  local limit, rpm, tpm = concurrency(source), lowest(source, 'rpm'), lowest(source, 'tpm')
  -- While single requests are about, bulk work leaves them a few slots, so that they wait for no call to end.
  local kept = (tonumber(s.single) or 0) > now - 600 and math.min(math.floor(limit / 4), 2 + math.floor(limit / 32)) or 0
  local next_request = math.max(tonumber(s.next_request) or 0, now - PACING_SLACK)
  local next_token = math.max(tonumber(s.next_token) or 0, now - PACING_SLACK)
  local flying = call('SCARD', skey(source, 'flying'))
  while flying < limit and not (rpm and next_request > now) and not (tpm and next_token > now) do
    local unit = next_call(source, 'single') or (flying < limit - kept and next_call(source, 'bulk'))
    if not unit then break end
    flying = flying + call('SADD', skey(source, 'flying'), unit.id)
    call('HINCRBY', bkey(unit.batch), 'flying', 1)
    if rpm then
      next_request = next_request + MINUTE / rpm
      call('HSET', skey(source), 'next_request', exact(next_request))
    end
    if tpm then
      local tokens = unit.estimate + (tonumber(s.reply_tokens) or 400)
      next_token = next_token + MINUTE * tokens / tpm
      call('HSET', skey(source), 'next_token', exact(next_token))
      call('HSET', ukey(unit.id), 'charged', tokens)
    end
    send(unit)
  end
end

-- The tokens of a call were guessed when it was sent; make up the difference.
local function correct_pacing(unit, prompt_tokens, completion_tokens)
  local charged, tpm = tonumber(call('HGET', ukey(unit.id), 'charged')), lowest(unit.source, 'tpm')
  if not (charged and tpm) or prompt_tokens + completion_tokens == 0 then return end
  local s = fields(skey(unit.source), 'next_token', 'reply_tokens')
  call('HSET', skey(unit.source),
    'next_token', exact((tonumber(s.next_token) or now) + MINUTE * (prompt_tokens + completion_tokens - charged) / tpm),
    'reply_tokens', 0.9 * (tonumber(s.reply_tokens) or completion_tokens) + 0.1 * completion_tokens)
end
