# `make help` lists the targets.

PROFILE ?= release
PHP ?= php
PHP_CONFIG ?= php-config
PHP_FPM ?=
TESTS ?= php-tests

# The bindings are generated from one PHP's headers, so each other PHP builds in a folder of its own.
ifeq ($(PHP),php)
CARGO_TARGET_DIR ?= target
MODULE := modules/scheduler.so
else
PHP_NAME := php-$(shell $(PHP) -n -r 'echo PHP_VERSION, PHP_ZTS ? "-zts" : "";')
override CARGO_TARGET_DIR := target/$(PHP_NAME)
MODULE := modules/$(PHP_NAME)/scheduler.so
override PHP := $(shell command -v $(PHP))
override PHP_CONFIG := $(if $(filter php-config,$(PHP_CONFIG)),$(dir $(PHP))$(patsubst php%,php-config%,$(notdir $(PHP))),$(PHP_CONFIG))
endif

# ext-php-rs reads PHP and PHP_CONFIG as paths, and searches PATH when they are unset.
unexport PHP PHP_CONFIG
PHP_ENV := $(if $(PHP_NAME),PHP=$(PHP) PHP_CONFIG=$(PHP_CONFIG))
CARGO := $(PHP_ENV) CARGO_TARGET_DIR=$(CARGO_TARGET_DIR) cargo
SANDBOX := $(PHP_ENV) PHP_FPM=$(PHP_FPM) scripts/sandbox $(MODULE)
SUITES ?= $(notdir $(patsubst %/run,%,$(wildcard suites/*/run)))

BUILD_PACKAGES := build-essential libclang-dev pkg-config $(if $(PHP_NAME),,php-cli php-dev)
TEST_PACKAGES := nginx-light openssl php-cgi php-curl php-fpm
# The adapters' types are checked against these.
FRAMEWORKS := laravel symfony wordpress

.PHONY: build help demo shell test test-rust phpt test-all suites lint bench torture fuzz install uninstall deb clean
.NOTPARALLEL:

build: ## Build modules/scheduler.so; PROFILE=dev makes a debug build
	@scripts/need $(BUILD_PACKAGES)
	$(CARGO) build --locked --profile $(PROFILE)
	@mkdir -p $(dir $(MODULE))
	@cp $(CARGO_TARGET_DIR)/$(patsubst dev,debug,$(PROFILE))/libscheduler.so $(MODULE).new
	@mv -f $(MODULE).new $(MODULE)

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-10s %s\n", $$1, $$2 }' Makefile

demo: build ## Schedule a few timers and watch them fire
	@$(SANDBOX) php examples/demo/main.php

shell: build ## Open a shell in which `php` has the extension, without installing it
	@$(SANDBOX) bash

test: phpt test-rust ## Run the phpt suite and the Rust tests

test-rust: ## Run the Rust tests
	@scripts/need $(BUILD_PACKAGES)
	$(CARGO) test --locked --profile $(PROFILE)

phpt: build ## Run the phpt files or folders in TESTS
	@scripts/need $(TEST_PACKAGES)
	@$(SANDBOX) scripts/phpt $(TESTS)

test-all: test suites ## Run every test, installing what the heavy suites need

suites: build ## Run the heavy suites in SUITES (default: all of suites/)
	@scripts/need $(TEST_PACKAGES) $(shell cat /dev/null $(wildcard $(SUITES:%=suites/%/packages)))
	@$(SANDBOX) scripts/suites $(SUITES)

lint: ## Check formatting, lints and types
	@scripts/need $(BUILD_PACKAGES) php-codesniffer php-xml $(shell cat $(FRAMEWORKS:%=suites/%/packages))
	cargo fmt --check
	$(CARGO) clippy --locked --all-targets -- -D warnings
	cargo fmt --check --manifest-path fuzz/Cargo.toml
	$(CARGO) clippy --locked --manifest-path fuzz/Cargo.toml -- -D warnings
	phpcs
	scripts/typecheck

bench: build ## Measure against the alternatives; ROWS chooses rows, QUICK=1 only tries them
	@scripts/need $(TEST_PACKAGES) $(shell cat bench/packages)
	@$(SANDBOX) php bench/run.php $(ROWS)

torture: build ## Try to make it lose a timer; TRIALS chooses trials, SEED their choices, SHORT=1 the short form
	@scripts/need $(TEST_PACKAGES) $(shell cat suites/torture/packages)
	@$(SANDBOX) torture/run $(TRIALS)

fuzz: ## Fuzz the parsers in TARGETS (default: all), for FUZZ_SECONDS each
	@scripts/need build-essential
	@fuzz/run $(TARGETS)

# `sudo make install` must work where root has no cargo, so an existing build is used as it is.
install: $(if $(wildcard $(MODULE)),,build) ## Enable the extension for the CLI and FPM
	@$(PHP_ENV) scripts/install $(MODULE)

uninstall: ## Undo `make install`; stored timers are kept
	@$(PHP_ENV) scripts/install --undo

deb: build ## Build a Debian package for the installed PHP, in dist/
	@scripts/need dpkg-dev
	@$(PHP_ENV) packaging/deb/build $(MODULE)

clean: ## Remove everything that was built
	rm -rf target modules dist
