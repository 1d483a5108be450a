#include "base/system.h"

#include "base/process.h"
#include "base/tree.h"
#include "folders.h"
#include "host.h"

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

// A system without /proc has the program on the PATH, or where it was to be installed.
char *bs_program_path(void) {
    char *path = realpath("/proc/self/exe", NULL);
    if (!path) {
        char *found = bs_find_program("blitsmith");
        path = found ? realpath(found, NULL) : NULL;
        free(found);
    }
    return path ? path : bs_format("%s", BS_INSTALLED_PROGRAM);
}

char *bs_installed_path(const char *name) {
    static const char *const places[] = {".", "../" BS_MODULE_FOLDER, "../" BS_DATA_FOLDER};
    char *program = bs_program_path(), *folder = bs_path_folder(program), *found = NULL;
    for (size_t i = 0; i < BS_COUNT(places) && !found; i++) {
        char *path = bs_format("%s/%s/%s", folder, places[i], name);
        found = realpath(path, NULL);
        free(path);
    }
    free(folder);
    free(program);
    return found;
}

char *bs_user_data_folder(const char *program) {
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    return data && *data ? bs_format("%s/%s", data, program)
                         : bs_format("%s/.local/share/%s", home ? home : ".", program);
}

#ifdef BS_LINKED_MODULES

#define DECLARE(name) extern const struct bs_module name;
#define LIST(name) {#name, &(name)},
BS_LINKED_MODULES(DECLARE)

const void *bs_load_module(const char *file, const char *symbol, const char **reason) {
    static const struct {
        const char *symbol;
        const void *address;
    } modules[] = {BS_LINKED_MODULES(LIST){0}};
    (void)file;
    size_t i = 0;
    while (modules[i].symbol && strcmp(modules[i].symbol, symbol) != 0)
        i++;
    *reason = modules[i].symbol ? NULL : "this program was built without it";
    return modules[i].address;
}

#else

#include <dlfcn.h>

const void *bs_load_module(const char *file, const char *symbol, const char **reason) {
    char *path = bs_installed_path(file);
    void *module = dlopen(path ? path : file, RTLD_LAZY); // a large library has thousands of symbols to bind
    const void *found = module ? dlsym(module, symbol) : NULL;
    *reason = found ? NULL : dlerror();
    free(path);
    return found;
}

#endif
