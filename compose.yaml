# See docs/deployment.md. Needs MUCHMORE_SECRET_KEY and POSTGRES_PASSWORD, for example in .env.
x-muchmore: &muchmore
  build: .
  restart: unless-stopped
  environment:
    MUCHMORE_SECRET_KEY: ${MUCHMORE_SECRET_KEY:?}
    MUCHMORE_STORAGE: '{"location": "/shared"}'
    DATABASE_URL: postgres://muchmore:${POSTGRES_PASSWORD:?}@postgres/muchmore
    REDIS_URL: redis://redis
    OPENSEARCH_URL: http://opensearch:9200
  volumes: ["shared:/shared"]

services:
  web:
    <<: *muchmore
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 5m
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }
      opensearch: { condition: service_started }
  worker:
    <<: *muchmore
    command: [worker]
    depends_on:
      web: { condition: service_healthy }
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: muchmore
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1]
      interval: 5s
    volumes: ["postgres:/var/lib/postgresql/data"]
  redis:
    image: redis:7
    restart: unless-stopped
  opensearch:
    image: opensearchproject/opensearch:3
    restart: unless-stopped
    environment:
      discovery.type: single-node
      # It is reached only from within the Compose network.
      DISABLE_SECURITY_PLUGIN: "true"
      DISABLE_INSTALL_DEMO_CONFIG: "true"
    volumes: ["opensearch:/usr/share/opensearch/data"]

volumes:
  shared:
  postgres:
  opensearch:
