PROFILE ?= release
CARGO_TARGET_DIR ?= $(top_builddir)/target
project = $(top_srcdir)/../..

all build-modules: modules/scheduler.so
install: install-scheduler

# It has no sources to compare, so that `sudo make install` needs no cargo; `make clean` has it built again.
modules/scheduler.so:
	cd "$(project)" && PHP="$(PHP_EXECUTABLE)" PHP_CONFIG="$(SCHEDULER_PHP_CONFIG)" \
		"$(CARGO)" build --locked --profile $(PROFILE) --target-dir "$(CARGO_TARGET_DIR)"
	cp "$(CARGO_TARGET_DIR)/$(patsubst dev,debug,$(PROFILE))/libscheduler.so" $@

# Neither is essential, and the user of a PHP in a home folder may not be allowed to.
.PHONY: install-scheduler
install-scheduler:
	-sed '1s|.*|#!$(PHP_EXECUTABLE)|' "$(project)/bin/php-scheduler" \
		| install -D /dev/stdin "$(INSTALL_ROOT)$(patsubst /usr,/usr/local,$(prefix))/bin/php-scheduler"
	-test -e "$(INSTALL_ROOT)/var/lib/php-scheduler" || install -d -m 1733 "$(INSTALL_ROOT)/var/lib/php-scheduler"
