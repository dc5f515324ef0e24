FROM caddy:2 AS proxy

RUN adduser -D proxy && chown -R proxy /data /config
USER proxy


FROM python:3.15-slim AS antikva

COPY . /source
RUN pip install --no-cache-dir /source && rm -r /source \
    && useradd --create-home antikva && install -d -o antikva -m 700 /data

USER antikva
ENV ANTIKVA_HOME=/data NUMBA_CACHE_DIR=/data/compiled PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["antikva", "serve", "--host", "0.0.0.0", "--no-browser", "--no-link"]
