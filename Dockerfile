FROM python:3.13-slim-bookworm AS build

RUN apt-get update && apt-get install --yes --no-install-recommends g++ make
RUN python -m venv /opt/redraft
ENV PATH=/opt/redraft/bin:$PATH PIP_NO_CACHE_DIR=1

# eflomal's Makefile says -march=native, which would tie the image to the builder's processor.
RUN CFLAGS="-Ofast -std=gnu99 -fopenmp" MAKEFLAGS=--environment-overrides \
    pip install --no-binary eflomal eflomal==2.0.0

ARG EXTRAS=postgres,korean
COPY . /source
RUN pip install "/source[$EXTRAS]"


FROM python:3.13-slim-bookworm

# For the check of spelling, as in "hunspell-de-de hunspell-fr".
ARG DICTIONARIES="hunspell-de-de hunspell-en-us"
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libgomp1 libenchant-2-2 $DICTIONARIES \
    && rm -r /var/lib/apt/lists/* \
    && useradd --uid 10001 --home-dir /data --create-home redraft
COPY --from=build /opt/redraft /opt/redraft
COPY docker-entrypoint.sh /usr/local/bin/

USER 10001
WORKDIR /data
VOLUME /data
ENV PATH=/opt/redraft/bin:$PATH REDRAFT_HOST=0.0.0.0 REDRAFT_PORT=8000 REDRAFT_STORE=/data/redraft.db
ENV REDRAFT_NEURAL=auto PYTHONUNBUFFERED=1
EXPOSE 8000

# The start period is for the first start, which fetches the models into /data/.cache.
HEALTHCHECK --interval=15s --timeout=10s --start-period=10m CMD python -c \
    "import http.client as h; c = h.HTTPConnection('127.0.0.1', $REDRAFT_PORT); c.request('GET', '/health'); exit(c.getresponse().status != 200)"

ENTRYPOINT ["sh", "/usr/local/bin/docker-entrypoint.sh"]
