# The official PostgreSQL image, with wete.  UNTESTED: this file has never been
# built.  From the top of a clean tree:
#
#   docker build -f scripts/Dockerfile -t postgres-wete .
ARG POSTGRES=18

FROM postgres:${POSTGRES} AS build
COPY . /wete
WORKDIR /wete
RUN scripts/setup build && make clean && make -j"$(nproc)" install DESTDIR=/built

FROM postgres:${POSTGRES}
RUN apt-get update \
	&& apt-get install -y --no-install-recommends ca-certificates curl \
		libopenblas0-pthread libstemmer0d \
	&& rm -rf /var/lib/apt/lists/*
COPY --from=build /built/usr /usr
