FROM python:3.12-slim AS build
# PyTorch's CPU build is a fraction of the size. docker-compose.gpu.yml chooses a CUDA one.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
ENV PIP_NO_CACHE_DIR=1 PATH=/opt/mlplab/bin:$PATH
RUN python -m venv /opt/mlplab
RUN pip install --index-url "$TORCH_INDEX" torch torchvision
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY scripts scripts
COPY frontend frontend
COPY backend backend
RUN pip install ".[cluster]"

FROM python:3.12-slim
RUN useradd --create-home --uid 1000 mlplab && install -d -o mlplab -g mlplab /data
COPY --from=build /opt/mlplab /opt/mlplab
# Bound beyond loopback, the server makes a token and prints it in its link.
ENV PATH=/opt/mlplab/bin:$PATH MLPLAB_HOST=0.0.0.0 MLPLAB_PORT=8000 MLPLAB_HOME=/data MLPLAB_NO_BROWSER=1
# The class link bears this name. The container's own is known to no one outside it.
ENV MLPLAB_ALLOW_HOST=localhost
# The compiled engine is kept with the data, so that a new container need not compile it again.
ENV NUMBA_CACHE_DIR=/data/cache
USER mlplab
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --start-period=90s CMD ["python", "-c", "import http.client, json, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['MLPLAB_PORT'])); c.request('GET', '/api/health'); assert json.load(c.getresponse())['ready']"]
ENTRYPOINT ["mlplab"]
