// Preloaded to fake the clock, fail flushes and trace writes, for one trial's processes alone. Faults.php controls it.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

enum { WRITE, TRUNCATE, FLUSH_BEGINS, FLUSHED, FLUSH_FAILED };

// In the order of Disk::FILES.
static const char *const FILES[] = {"/timers.db", "/timers.db-wal", "/journal"};

static const volatile struct {
    int64_t clock_offset; // Seconds.
    int64_t failing; // One bit for each of FILES.
    int64_t is_tracing;
    int64_t is_power_off;
} *control;

static char trace_path[4096];
static int alarm_fd = -1;

__attribute__((constructor)) static void attach(void) {
    static const int64_t none[4];
    const char *path = getenv("FAULTS_CONTROL");
    int fd = path ? open(path, O_RDONLY) : -1;
    control = fd < 0 ? (const void *)none : mmap(NULL, sizeof *control, PROT_READ, MAP_SHARED, fd, 0);
    if (fd >= 0) {
        snprintf(trace_path, sizeof trace_path, "%s.trace", path);
        close(fd);
    }
    while (control->is_power_off && getenv("SCHEDULER_START")) {
        usleep(1000);
    }
}

// With RTLD_DEEPBIND, which PHP asks for, an extension would reach past this library.
void *dlopen(const char *path, int flags) {
    void *(*next)(const char *, int) = dlsym(RTLD_NEXT, "dlopen");
    return next(path, flags & ~RTLD_DEEPBIND);
}

int clock_gettime(clockid_t clock, struct timespec *now) {
    int result = syscall(SYS_clock_gettime, clock, now);
    now->tv_sec += clock == CLOCK_REALTIME && control ? control->clock_offset : 0;
    return result;
}

int gettimeofday(struct timeval *now, void *zone) {
    int result = syscall(SYS_gettimeofday, now, zone);
    now->tv_sec += control ? control->clock_offset : 0;
    return result;
}

// On a real step the kernel makes the alarm readable, because of TFD_TIMER_CANCEL_ON_SET. SIGWINCH stands in for that.
static void ring(int signal) {
    (void)signal;
    syscall(SYS_timerfd_settime, alarm_fd, 0, &(struct itimerspec){.it_value.tv_nsec = 1}, NULL);
}

int timerfd_settime(int fd, int flags, const struct itimerspec *setting, struct itimerspec *old) {
    if (alarm_fd != fd && (flags & TFD_TIMER_CANCEL_ON_SET)) {
        alarm_fd = fd;
        signal(SIGWINCH, ring);
    }
    struct itimerspec real = *setting;
    real.it_value.tv_sec -= flags & TFD_TIMER_ABSTIME ? control->clock_offset : 0;
    return syscall(SYS_timerfd_settime, fd, flags, &real, old);
}

// The index in FILES, or -1.
static int store_file(int fd) {
    char link[32], path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    const char *name = readlink(link, path, sizeof path - 1) > 0 ? strrchr(path, '/') : NULL;
    for (int file = 0; name && file < 3; file++) {
        if (strcmp(name, FILES[file]) == 0) {
            return file;
        }
    }
    return -1;
}

static void trace(int event, int fd, int64_t number, const void *bytes, size_t length) {
    int file = control->is_tracing ? store_file(fd) : -1;
    if (file >= 0) {
        int64_t head[] = {event, file, number, length};
        struct iovec parts[] = {{head, sizeof head}, {(void *)bytes, length}};
        int log = open(trace_path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
        if (writev(log, parts, 2) < 0) {
            abort();
        }
        close(log);
    }
}

ssize_t pwrite64(int fd, const void *bytes, size_t length, off64_t offset) {
    ssize_t written = syscall(SYS_pwrite64, fd, bytes, length, offset);
    if (written > 0) {
        trace(WRITE, fd, offset, bytes, written);
    }
    return written;
}

int ftruncate64(int fd, off64_t length) {
    int result = syscall(SYS_ftruncate, fd, length);
    if (result == 0) {
        trace(TRUNCATE, fd, length, NULL, 0);
    }
    return result;
}

int fdatasync(int fd) {
    int file = store_file(fd);
    int fails = file >= 0 && (control->failing >> file & 1);
    trace(FLUSH_BEGINS, fd, gettid(), NULL, 0);
    int result = syscall(SYS_fdatasync, fd);
    // A slow disk leaves time for an acknowledgement to overtake its flush, if it can.
    usleep(control->is_tracing ? 2000 : 0);
    trace(fails || result ? FLUSH_FAILED : FLUSHED, fd, gettid(), NULL, 0);
    errno = fails ? EIO : errno;
    return fails ? -1 : result;
}

int fsync(int fd) {
    return fdatasync(fd);
}
