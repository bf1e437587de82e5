# From the repository's root: docker build -f docs/deploy/Dockerfile -t signalbox .
FROM golang:1.26 AS build
ENV GOTOOLCHAIN=auto
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN make build

# The binary is static and holds its own time zones. The certificates are for a pack's URL and a judge.
FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /src/bin/signalbox /signalbox
USER 65532:65532
EXPOSE 8080
ENTRYPOINT ["/signalbox"]
# It won't start until it is given a secret, as in SIGNALBOX_AUTH_SECRET.
CMD ["serve", "--addr", ":8080"]
