# A department's server. docs/running.md says what goes in .env.
name: antikva

x-antikva: &antikva
  build: .
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://antikva:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/antikva
    REDIS_URL: redis://redis/0
    ANTIKVA_URL: ${ANTIKVA_URL:-http://localhost:8000}

services:
  web:
    <<: *antikva
    command: [antikva, serve, --host, 0.0.0.0, --no-worker, --no-browser]
    ports: ["${ANTIKVA_LISTEN:-127.0.0.1:8000}:8000"]
    volumes: [web:/data]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 60s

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
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: antikva
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, antikva]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    volumes: [redis:/data]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  web:
  worker:
  postgres:
  redis:
