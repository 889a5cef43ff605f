# From the top of the checkout: docker build --file deploy/Dockerfile --tag watchword .
# BASE is any Debian-like image whose python3 is 3.11 or newer, and can make a virtual environment.
ARG BASE=docker.io/library/python:3.12-slim

FROM ${BASE} AS build
WORKDIR /source
COPY pyproject.toml hatch_build.py README.md ./
COPY framework framework
COPY policies policies
COPY templates templates
COPY vendors vendors
RUN python3 -m venv /opt/watchword && /opt/watchword/bin/pip install --no-cache-dir ".[postgres]"

FROM ${BASE}
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /var/lib/watchword watchword \
    && install -d -m 0700 -o watchword -g watchword /var/lib/watchword
COPY --from=build /opt/watchword /opt/watchword
ENV PATH=/opt/watchword/bin:$PATH \
    XDG_STATE_HOME=/var/lib \
    XDG_CACHE_HOME=/var/lib/watchword/cache \
    MCP_HTTP_HOST=0.0.0.0 \
    MCP_HTTP_PORT=8765
USER 10001:10001
WORKDIR /var/lib/watchword
VOLUME /var/lib/watchword
EXPOSE 8765
HEALTHCHECK --interval=30s --timeout=5s --start-period=15s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['MCP_HTTP_PORT'])); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
# HTTP needs tokens: set MCP_BEARER_TOKENS_FILE, as compose.yaml does.
ENTRYPOINT ["watchword"]
CMD ["serve", "--transport", "http"]
