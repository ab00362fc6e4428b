# Two nodes on PostgreSQL, with Caddy as the balancer. docs/deploy.md has the steps.
x-node: &node
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  stop_grace_period: 15s
  logging: {driver: local}
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    postgres:
      condition: service_healthy

x-settings: &settings
  TABLESIDE_DATABASE: postgresql://tableside@postgres/tableside
  PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in deploy/.env}
  TABLESIDE_PASSWORD: ${TABLESIDE_PASSWORD:-}
  TABLESIDE_PUBLIC_URL: https://${DOMAIN:?set DOMAIN in deploy/.env}
  TABLESIDE_NOTIFY: ${TABLESIDE_NOTIFY:-0}
  TABLESIDE_NOTIFY_HOST: ${TABLESIDE_NOTIFY_HOST:-}
  TABLESIDE_TRUSTED_PROXY: 172.30.87.0/24

services:
  node1:
    <<: *node
    environment:
      <<: *settings
      TABLESIDE_NODE_ADDRESS: node1
    volumes:
      # Only for `tableside admin`: backups, and moving a lone server's games in.
      - games:/data

  node2:
    <<: *node
    environment:
      <<: *settings
      TABLESIDE_NODE_ADDRESS: node2

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: tableside
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in deploy/.env}
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, tableside]
      interval: 2s
      retries: 30
    volumes:
      - database:/var/lib/postgresql/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN:?set DOMAIN in deploy/.env}
      UPSTREAMS: node1:8765 node2:8765
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.87.0/24

volumes:
  games:
  database:
  certificates:
