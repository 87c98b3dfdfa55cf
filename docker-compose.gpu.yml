# docker compose -f docker-compose.yml -f docker-compose.gpu.yml up --build
services:
  mlplab:
    build:
      args:
        TORCH_INDEX: https://download.pytorch.org/whl/cu130
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: all
              capabilities: [gpu]
