services:
  mlplab:
    build: .
    init: true
    restart: unless-stopped
    # The same port inside and outside, so that the link in the log works as printed.
    ports:
      - "${MLPLAB_PUBLISH_ON:-127.0.0.1}:${MLPLAB_PORT:-8000}:${MLPLAB_PORT:-8000}"
    environment:
      MLPLAB_PORT: ${MLPLAB_PORT:-8000}
      MLPLAB_TOKEN: ${MLPLAB_TOKEN:-}
      MLPLAB_ALLOW_HOST: ${MLPLAB_ALLOW_HOST:-localhost}
      MLPLAB_MIRROR: ${MLPLAB_MIRROR:-}
      MLPLAB_CLUSTER: ${MLPLAB_CLUSTER:-}
    volumes:
      - home:/data

  # MLPLAB_CLUSTER=tcp://scheduler:8786 docker compose --profile cluster up
  scheduler: &dask
    build: .
    init: true
    profiles: [cluster]
    healthcheck:
      disable: true
    entrypoint: [dask, scheduler, --no-dashboard]
  worker:
    <<: *dask
    entrypoint: [dask, worker, "tcp://scheduler:8786", --nthreads=1, --no-dashboard]
    deploy:
      replicas: 2

volumes:
  home:
