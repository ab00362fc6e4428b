# From the repository's root:  docker build -f deploy/Dockerfile -t tableside .
FROM python:3.14-slim AS build
WORKDIR /src
COPY pyproject.toml README.md LICENSE .ci/constraints.txt ./
COPY protocol protocol
COPY server server
COPY clients clients
RUN python -m venv /opt/tableside && /opt/tableside/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.14-slim
RUN useradd --uid 10001 --no-create-home tableside && install -d -m 700 -o tableside /data
COPY --from=build /opt/tableside /opt/tableside
ENV PATH=/opt/tableside/bin:$PATH TABLESIDE_HOST=0.0.0.0 TABLESIDE_PORT=8765 TABLESIDE_DATA=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8765
HEALTHCHECK --interval=10s --timeout=5s CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['TABLESIDE_PORT'])); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["tableside", "serve"]
