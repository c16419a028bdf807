dnl Lets PIE, or anyone, build with phpize, configure and make. Cargo does the work: see Makefile.frag.

AS_CASE([$host_os], [linux*], [], [AC_MSG_ERROR([the scheduler extension runs on Linux only])])

AC_ARG_VAR([CARGO], [Rust's build tool])
AC_PATH_PROG([CARGO], [cargo], [], [$PATH:$HOME/.cargo/bin])
AS_IF([test -z "$CARGO"], [AC_MSG_ERROR([cargo was not found; install Rust, for example from https://rustup.rs])])

dnl The bindings need a path, where configure may have been given a name.
SCHEDULER_PHP_CONFIG=$(command -v "$PHP_CONFIG")

PHP_SUBST([CARGO])
PHP_SUBST([SCHEDULER_PHP_CONFIG])
PHP_ADD_MAKEFILE_FRAGMENT([$abs_srcdir/Makefile.frag], [$abs_srcdir], [.])
