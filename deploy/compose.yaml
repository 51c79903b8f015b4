# Fill in deploy/.env, then:
#   docker compose -f deploy/compose.yaml up -d --build --scale jail=2
name: secondmark

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  networks: [ledger]
  logging: {driver: local}

x-fleet: &fleet
  SECONDMARK_REDIS_URL: redis://:${REDIS_PASSWORD:?set it in deploy/.env}@redis:6379/0
  SECONDMARK_MODEL: ${SECONDMARK_MODEL:?set it in deploy/.env}

x-secondmark: &secondmark
  <<: *confined
  build: {context: .., dockerfile: deploy/Dockerfile}
  environment: *fleet
  tmpfs: ["/tmp:size=1g,mode=1777"]
  depends_on:
    redis: {condition: service_healthy}
  # SIGTERM lets the tasks in hand end, and a model call may take 600 s.
  stop_grace_period: 11m

services:
  redis:
    <<: *confined
    image: redis:7.4-bookworm
    user: "999:999"
    command: [redis-server, /etc/secondmark/redis.conf, --requirepass, "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    volumes: ["ledger:/data", "./redis.conf:/etc/secondmark/redis.conf:ro"]
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 5s
      start_period: 5m

  api:
    <<: *secondmark
    command: [serve, --host, 0.0.0.0]
    environment:
      <<: *fleet
      SECONDMARK_TOKEN: ${SECONDMARK_TOKEN:?set it in deploy/.env}
      SECONDMARK_BUDGET_CALLS: ${SECONDMARK_BUDGET_CALLS:-}
    networks: [ledger, outside]
    ports: ["127.0.0.1:8000:8000"]
    stop_grace_period: 30s
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - |
          import http.client, os, sys
          api = http.client.HTTPConnection("127.0.0.1", int(os.environ.get("SECONDMARK_PORT", 8000)))
          api.request("GET", "/health", headers={"Authorization": "Bearer " + os.environ["SECONDMARK_TOKEN"]})
          reply = api.getresponse()
          print(reply.read().decode())
          sys.exit(reply.status != 200)
      start_period: 1m

  model:
    <<: *secondmark
    command: [worker, --queues, model]
    environment:
      <<: *fleet
      OPENAI_BASE_URL: ${OPENAI_BASE_URL:-}
      OPENAI_API_KEY: ${OPENAI_API_KEY:-}
      SECONDMARK_CONCURRENCY: ${SECONDMARK_CONCURRENCY:-}
    networks: [ledger, outside]
    extra_hosts: ["host.docker.internal:host-gateway"]

  reduce:
    <<: *secondmark
    command: [worker, --queues, reduce]

  jail:
    <<: *secondmark
    command: [worker, --queues, jail]
    # nsjail makes a user namespace and mounts inside it, which both default profiles forbid. It needs no capability.
    security_opt: ["no-new-privileges:true", "seccomp=./jail-seccomp.json", "apparmor=unconfined"]

networks:
  ledger: {internal: true}
  outside: {}

volumes:
  ledger: {}
