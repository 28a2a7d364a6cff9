FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/warchest && /opt/warchest/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home warchest && install -d -o warchest -g warchest -m 700 /data
COPY --from=build /opt/warchest /opt/warchest
ENV PATH=/opt/warchest/bin:$PATH WARCHEST_DATA_DIR=/data
USER 10001
WORKDIR /data
# The secret key is made here at the first start.
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=120s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/health/'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["warchest", "serve", "--host", "0.0.0.0", "--port", "8000"]
