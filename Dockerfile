# Any image with Python 3.15 or later, and its venv module, will do.
ARG BASE=python:3.15-slim

FROM ${BASE} AS build
WORKDIR /source
COPY requirements.txt .
RUN python3 -m venv /opt/inkdigit \
    && /opt/inkdigit/bin/pip install --no-cache-dir --requirement requirements.txt
COPY . .
RUN /opt/inkdigit/bin/pip install --no-cache-dir --no-deps .

FROM ${BASE}
RUN useradd --uid 10001 --create-home inkdigit && install -d -o inkdigit /data
COPY --from=build /opt/inkdigit /opt/inkdigit
ENV PATH=/opt/inkdigit/bin:$PATH INKDIGIT_HOST=0.0.0.0
USER 10001
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s CMD ["python3", "-c", \
    "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.getenv('INKDIGIT_PORT', 8000))); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
ENTRYPOINT ["inkdigit"]
CMD ["serve"]
