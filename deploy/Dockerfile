# One image for the API and every worker. From the project's root:
#   docker build -f deploy/Dockerfile -t secondmark .
FROM python:3.11-slim-bookworm AS build
WORKDIR /src
COPY requirements.lock ./
RUN python -m venv /opt/secondmark \
    && /opt/secondmark/bin/pip install --no-cache-dir --require-hashes --no-deps -r requirements.lock
COPY LICENSE README.md pyproject.toml ./
COPY secondmark secondmark
RUN /opt/secondmark/bin/pip install --no-cache-dir --no-deps --no-build-isolation .

FROM python:3.11-slim-bookworm
# redis-server is for commands that are given no Redis URL. The base image has no bytecode for the standard library,
# and a read-only jail could not cache any. Debian keeps only a package's latest version, so a pin would soon break.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends redis-server tini \
    && rm -rf /var/lib/apt/lists/* \
    && python -m compileall -q -x '/(site-packages|tests?)/' /usr/local/lib/python3.11 \
    && useradd --uid 10001 --user-group --no-log-init --home-dir /var/lib/secondmark --shell /usr/sbin/nologin secondmark \
    && install -d -o 10001 -g 10001 -m 700 /var/lib/secondmark
COPY --from=build /opt/secondmark /opt/secondmark
ENV PATH=/opt/secondmark/bin:$PATH SECONDMARK_STATE_DIR=/var/lib/secondmark
USER 10001:10001
WORKDIR /var/lib/secondmark
EXPOSE 8000
ENTRYPOINT ["tini", "--", "secondmark"]
CMD ["serve", "--host", "0.0.0.0"]
