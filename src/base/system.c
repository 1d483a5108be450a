#include "base/system.h"

#include "base/host.h"
#include "base/path.h"
#include "configured.h"
#include "folders.h"

double bs_seconds(void) {
    return bs_host_steady_seconds();
}

bool bs_is_terminal(FILE *stream) {
    return bs_host_is_terminal(stream);
}

void bs_sleep(double seconds) {
    if (seconds > 0)
        bs_host_sleep(seconds);
}

char *bs_program_path(void) {
    return bs_host_program_path();
}

char *bs_installed_path(const char *name) {
    static const char *const places[] = {".", "../" BS_MODULE_FOLDER, "../" BS_DATA_FOLDER};
    char *program = bs_program_path(), *folder = bs_path_folder(program), *found = NULL;
    for (size_t i = 0; i < BS_COUNT(places) && !found; i++) {
        char *path = bs_format("%s/%s/%s", folder, places[i], name);
        found = bs_host_real_path(path);
        free(path);
    }
    free(folder);
    free(program);
    return found;
}

char *bs_user_data_folder(const char *program) {
    char *data = bs_host_data_folder(), *folder = bs_join_path(data, program);
    free(data);
    return folder;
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

bool bs_has_module(const char *file, const char *symbol) {
    const char *reason;
    return bs_load_module(file, symbol, &reason);
}

#else

bool bs_has_module(const char *file, const char *symbol) {
    (void)symbol;
    char *path = bs_installed_path(file);
    bool found = path;
    free(path);
    return found;
}

const void *bs_load_module(const char *file, const char *symbol, const char **reason) {
    char *path = bs_installed_path(file);
    const void *found = bs_host_load(path ? path : file, symbol, reason);
    free(path);
    return found;
}

#endif
