# docker compose -f docker-compose.yml -f docker-compose.gpu.yml up --build
services:
  mlplab:
    build: &cuda
      args:
        TORCH_INDEX: https://download.pytorch.org/whl/cu130
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: all
              capabilities: [gpu]

  # A Dask worker trains on its first card, and only if it declares the resource. Replicas would
  # all get the same card.
  worker:
    build: *cuda
    command: [--resources=GPU=1]
    deploy:
      replicas: 1
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu]
