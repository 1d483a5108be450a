// What newlib asks of an operating system, for a game with `newlib = yes`. The heap is the EWRAM that
// variables leave. There are no files, so all else fails. Each is weak: define your own _write, and printf
// will call it. SPDX-License-Identifier: 0BSD
#include <errno.h>
#include <stddef.h>

// NOLINTBEGIN(bugprone-reserved-identifier, performance-no-int-to-ptr): newlib chose the names and the
// results
#define WEAK __attribute__((weak))
#define EWRAM_END ((char *)0x02040000)

extern char kit_sbss_end[]; // from link.ld

WEAK void *_sbrk(ptrdiff_t bytes);
WEAK void _exit(int status);

void *_sbrk(ptrdiff_t bytes) {
    static char *heap_end = kit_sbss_end;
    if (bytes > EWRAM_END - heap_end) {
        errno = ENOMEM;
        return (void *)-1;
    }
    char *start = heap_end;
    heap_end += bytes;
    return start;
}

// The picture stays on the screen.
void _exit(int status) {
    (void)status;
    for (;;)
        ;
}

// A caller's arguments are in registers, so one function can ignore those of any.
static int fail(void) {
    errno = ENOSYS;
    return -1;
}

#define FAILS(name) WEAK int name(void) __attribute__((alias("fail")))
FAILS(_close);
FAILS(_fstat);
FAILS(_getpid);
FAILS(_gettimeofday);
FAILS(_kill);
FAILS(_lseek);
FAILS(_open);
FAILS(_read);
FAILS(_times);
FAILS(_write);

WEAK int _isatty(void);
WEAK void _fini(void);

int _isatty(void) {
    return 0;
}

void _fini(void) {
}
// NOLINTEND(bugprone-reserved-identifier, performance-no-int-to-ptr)
