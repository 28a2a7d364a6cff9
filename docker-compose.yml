# Put POSTGRES_PASSWORD, and any other setting named here, in a file named .env. See docs/host/hosting.md.
name: warchest

services:
  app:
    build: .
    init: true
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy
    ports:
      - "${WARCHEST_LISTEN:-127.0.0.1:8000}:8000"
    environment:
      DATABASE_URL: postgres://warchest@database:5432/warchest
      PGPASSWORD: ${POSTGRES_PASSWORD:?Put a password of your own in .env}
      WARCHEST_URL: ${WARCHEST_URL:-http://localhost:8000}
      WARCHEST_SIGN_UP: ${WARCHEST_SIGN_UP:-open}
      EMAIL_URL: ${EMAIL_URL:-}
      DISCORD_CLIENT_ID: ${DISCORD_CLIENT_ID:-}
      DISCORD_CLIENT_SECRET: ${DISCORD_CLIENT_SECRET:-}
    volumes:
      - data:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Its health check is in the Dockerfile.

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: warchest
      POSTGRES_DB: warchest
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put a password of your own in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while it sets itself up, the image runs a server that listens only on a socket.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=warchest"]
      interval: 5s
      timeout: 5s
      retries: 24

volumes:
  data:
  database:
