FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN go run ./internal/release && mkdir /s2c && tar -xzf dist/*.tar.gz -C /s2c --strip-components=1

# Node runs the project's own checks.
FROM node:22-bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates git \
    && rm -rf /var/lib/apt/lists/* \
    && git config --system --add safe.directory /project
COPY --from=build /s2c /opt/s2c
ENV PATH=/opt/s2c:$PATH
USER node
WORKDIR /project
ENTRYPOINT ["s2c"]
CMD ["--help"]
