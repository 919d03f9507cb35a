# docker compose up          one container on a volume, at http://127.0.0.1:8000
# docker compose up proxy    PostgreSQL, two replicas and a proxy, at http://127.0.0.1:8080
# See docs/deployment.md.

x-settings: &settings
  REDRAFT_MODEL: ${REDRAFT_MODEL:-}  # As in /models/en-de.
  REDRAFT_PAIR: ${REDRAFT_PAIR:-}  # As in en:de,de:en.
  REDRAFT_SOURCE: ${REDRAFT_SOURCE:-}
  REDRAFT_TARGET: ${REDRAFT_TARGET:-}
  REDRAFT_NEURAL: ${REDRAFT_NEURAL:-auto}
  REDRAFT_ALLOWED_HOSTS: ${REDRAFT_ALLOWED_HOSTS:-}

x-redraft: &redraft
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  cap_drop: [ALL]

x-replica: &replica
  <<: *redraft
  profiles: [team]
  # Not the demo: each replica would train a starter model of its own, and they would differ.
  command: [serve]
  environment:
    <<: *settings
    REDRAFT_PAIR: ${REDRAFT_PAIR:-en:de}
    REDRAFT_STORE: postgresql://redraft@postgres:5432/redraft
    PGPASSWORD: ${POSTGRES_PASSWORD:-}
  volumes: [./models:/models:ro]
  depends_on:
    postgres: {condition: service_healthy}

services:
  redraft:
    <<: *redraft
    environment:
      <<: *settings
      # Only the host's own loopback is published. Create a key before you publish more.
      REDRAFT_ALLOW_ANYONE: "true"
    ports: ["127.0.0.1:8000:8000"]
    volumes: [data:/data, ./models:/models:ro]

  postgres:
    image: postgres:17
    profiles: [team]
    restart: unless-stopped
    environment:
      POSTGRES_USER: redraft
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=redraft]
      interval: 3s
      retries: 20

  replica-1: *replica
  replica-2: *replica

  proxy:
    image: nginx:stable-alpine
    profiles: [team]
    restart: unless-stopped
    ports: ["127.0.0.1:8080:8080"]
    volumes: [./examples/nginx.conf:/etc/nginx/conf.d/default.conf:ro]
    depends_on:
      replica-1: {condition: service_healthy, restart: true}
      replica-2: {condition: service_healthy, restart: true}

volumes:
  data:
  postgres:
