# One server behind Caddy. docs/deploy.md has the steps.
services:
  tableside:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    stop_grace_period: 15s
    logging: {driver: local}
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    environment:
      TABLESIDE_PASSWORD: ${TABLESIDE_PASSWORD:-}
      TABLESIDE_PUBLIC_URL: https://${DOMAIN:?set DOMAIN in deploy/.env}
      TABLESIDE_NOTIFY: ${TABLESIDE_NOTIFY:-0}
      TABLESIDE_NOTIFY_HOST: ${TABLESIDE_NOTIFY_HOST:-}
      TABLESIDE_TRUSTED_PROXY: 172.30.87.0/24
    volumes:
      - games:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN:?set DOMAIN in deploy/.env}
      UPSTREAMS: tableside:8765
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
  certificates:
