# The official php:fpm image with the scheduler extension. Timers are kept in the volume.
#
#     docker build -t php-scheduler .
#     docker run -v timers:/var/lib/php-scheduler -v "$PWD/public":/var/www/html php-scheduler

ARG PHP_IMAGE=php:8.4-fpm

FROM rust:1.95-slim-bookworm AS rust

FROM ${PHP_IMAGE} AS build
RUN apt-get update && apt-get install -y --no-install-recommends libclang-dev
COPY --from=rust /usr/local/cargo /usr/local/cargo
COPY --from=rust /usr/local/rustup /usr/local/rustup
ENV CARGO_HOME=/usr/local/cargo RUSTUP_HOME=/usr/local/rustup PATH=/usr/local/cargo/bin:$PATH
COPY . /usr/src/scheduler
WORKDIR /usr/src/scheduler/packaging/pie
RUN phpize && ./configure && make && make install INSTALL_ROOT=/built

FROM ${PHP_IMAGE}
COPY --from=build /built/usr/local /usr/local
# With scheduler.user, `docker exec`, which is root, sees the pool's timers.
RUN docker-php-ext-enable scheduler \
    && echo scheduler.user=www-data >>"$PHP_INI_DIR/conf.d/docker-php-ext-scheduler.ini"
# Each user, also one chosen with --user, makes a private folder in there.
RUN install -d -m 1733 /var/lib/php-scheduler
VOLUME /var/lib/php-scheduler
