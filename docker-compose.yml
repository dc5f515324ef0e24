# A department's server. docs/running.md says what goes in .env.
name: antikva

x-antikva: &antikva
  build: { context: ., target: antikva }
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://antikva:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/antikva
    REDIS_URL: redis://redis/0
    ANTIKVA_URL: ${ANTIKVA_URL:-http://localhost:8000}
    ANTIKVA_TIME_ZONE: ${ANTIKVA_TIME_ZONE:-Europe/Budapest}
  logging: &logging { driver: local }

services:
  web:
    <<: *antikva
    command: [antikva, serve, --host, 0.0.0.0, --workers, "0", --no-browser, --no-link]
    ports: ["${ANTIKVA_LISTEN:-127.0.0.1:8000}:8000"]
    volumes: [web:/data]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      # An upgrade begins with a backup.
      start_period: 30m

  worker:
    <<: *antikva
    command: [antikva, worker, --processes, "2"]
    volumes: [worker:/data]
    depends_on:
      # The web service migrates the database.
      web: { condition: service_healthy }
    healthcheck:
      test: [CMD, antikva, worker, --check]
      interval: 30s
      start_period: 60s

  postgres:
    image: postgres:18
    user: postgres
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: antikva
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes: [postgres:/var/lib/postgresql]
    logging: *logging
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, antikva]
      interval: 5s

  redis:
    image: redis:8
    user: redis
    restart: unless-stopped
    # Nothing in it needs to be kept, and a failed save would make it refuse messages.
    command: [redis-server, --save, ""]
    volumes: [redis:/data]
    logging: *logging
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  proxy:
    profiles: [tls]
    build: { context: ., target: proxy }
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    configs: [{ source: caddyfile, target: /etc/caddy/Caddyfile }]
    volumes: [proxy:/data]
    logging: *logging
    depends_on:
      web: { condition: service_healthy }
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]
      interval: 30s

configs:
  caddyfile:
    content: |
      {
        admin off
        skip_install_trust
        # A failed request's address may be a one-time link.
        log {
          exclude http.log.error http.handlers.reverse_proxy
        }
      }
      ${ANTIKVA_URL:-https://localhost} {
        encode zstd gzip
        reverse_proxy web:8000
      }

volumes:
  web:
  worker:
  postgres:
  redis:
  proxy:
