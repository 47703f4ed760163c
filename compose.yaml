# Put POSTGRES_PASSWORD and REGRAFT_SECRET in a file named .env beside this one, with any other setting.
name: regraft

x-regraft: &regraft
  build: .
  init: true
  restart: unless-stopped
  # A release that is under way gets 25 seconds to finish.
  stop_grace_period: 30s
  env_file: .env
  environment:
    DATABASE_URL: postgresql://regraft:${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}@database/regraft
    REGRAFT_SECRET: ${REGRAFT_SECRET:?make one with openssl rand -hex 32}
  # A Dograh on the same machine is then at http://host.docker.internal:8000.
  extra_hosts: ["host.docker.internal:host-gateway"]
  volumes: ["data:/data", "models:/models"]
  depends_on:
    database:
      condition: service_healthy

services:
  server:
    <<: *regraft
    ports: ["127.0.0.1:4180:4180"]
    healthcheck:
      test:
        ["CMD", "node", "-e", "fetch('http://127.0.0.1:4180/api/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]
      interval: 15s
      start_period: 30s

  worker:
    <<: *regraft
    command: ["regraft", "worker"]

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: regraft
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that first fills the folder listens only on a socket.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "regraft"]
      interval: 5s

volumes:
  data:
  database:
  models:
