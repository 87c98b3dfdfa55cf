services:
  mlplab:
    build: .
    init: true
    restart: unless-stopped
    # The same port inside and outside, so that the link in the log works as printed.
    ports:
      - "127.0.0.1:${MLPLAB_PORT:-8000}:${MLPLAB_PORT:-8000}"
    environment:
      MLPLAB_PORT: ${MLPLAB_PORT:-8000}
      MLPLAB_TOKEN: ${MLPLAB_TOKEN:-}
      MLPLAB_MIRROR: ${MLPLAB_MIRROR:-}
    volumes:
      - home:/data

volumes:
  home:
