#include "base/system.h"

#include "base/file.h"

#include <dlfcn.h>
#include <limits.h>
#include <time.h>
#include <unistd.h>

double bs_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool bs_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

void bs_sleep(double seconds) {
    if (seconds > 0)
        nanosleep(&(struct timespec){(time_t)seconds, (long)((seconds - (double)(time_t)seconds) * 1e9)},
                  NULL);
}

const void *bs_load_module(const char *file, const char *symbol, const char **reason) {
    char program[PATH_MAX] = "";
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0)
        program[0] = 0;
    char *path = bs_format("%.*s%s", (int)(bs_path_name(program) - program), program, file);
    void *module = dlopen(path, RTLD_NOW);
    const void *found = module ? dlsym(module, symbol) : NULL;
    *reason = found ? NULL : dlerror();
    free(path);
    return found;
}
