#include "base/host.h"

#include "base/process.h"
#include "configured.h"

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static int64_t nanoseconds(struct timespec time) {
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

bs_host_facts bs_host_examine(const char *path, bool follow_link) {
    struct stat info;
    if ((follow_link ? stat(path, &info) : lstat(path, &info)) != 0)
        return (bs_host_facts){.kind = BS_HOST_NOTHING};
    return (bs_host_facts){
        .kind = S_ISREG(info.st_mode)   ? BS_HOST_FILE
                : S_ISDIR(info.st_mode) ? BS_HOST_FOLDER
                                        : BS_HOST_OTHER,
        .size = (uint64_t)info.st_size,
#ifdef __APPLE__
        .changed = nanoseconds(info.st_ctimespec),
#else
        .changed = nanoseconds(info.st_ctim),
#endif
        .device = (uint64_t)info.st_dev,
        .number = info.st_ino,
        .permissions = info.st_mode & 0777,
    };
}

FILE *bs_host_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

bool bs_host_may_write(const char *path) {
    return access(path, W_OK) == 0;
}

bool bs_host_set_permissions(const char *path, unsigned permissions) {
    return chmod(path, (mode_t)permissions) == 0;
}

bool bs_host_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool bs_host_remove(const char *path) {
    return unlink(path) == 0;
}

bool bs_host_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool bs_host_enter_folder(const char *path) {
    return chdir(path) == 0;
}

void bs_host_list_folder(const char *path, bs_strings *names) {
    DIR *listing = opendir(path);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            bs_strings_add(names, "%s", entry->d_name);
    closedir(listing);
}

char *bs_host_real_path(const char *path) {
    return realpath(path, NULL);
}

int bs_host_lock(const char *folder) {
    int lock = open(folder, O_RDONLY | O_CLOEXEC);
    if (lock >= 0)
        flock(lock, LOCK_EX);
    return lock;
}

void bs_host_unlock(int lock) {
    if (lock >= 0)
        close(lock);
}

int64_t bs_host_calendar_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return nanoseconds(now);
}

double bs_host_steady_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)nanoseconds(now) * 1e-9;
}

void bs_host_sleep(double seconds) {
    struct timespec span = {.tv_sec = (time_t)seconds};
    span.tv_nsec = (int32_t)((seconds - (double)span.tv_sec) * 1e9);
    nanosleep(&span, NULL);
}

int bs_host_processors(void) {
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

bool bs_host_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

// A system without /proc has the program on the PATH, or where it was to be installed.
char *bs_host_program_path(void) {
    char *path = realpath("/proc/self/exe", NULL);
    if (!path) {
        char *found = bs_find_program("blitsmith");
        path = found ? realpath(found, NULL) : NULL;
        free(found);
    }
    return path ? path : bs_format("%s", BS_INSTALLED_PROGRAM);
}

char *bs_host_data_folder(void) {
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    return data && *data ? bs_format("%s", data) : bs_format("%s/.local/share", home ? home : ".");
}

const void *bs_host_load(const char *path, const char *symbol, const char **reason) {
    void *module = dlopen(path, RTLD_LAZY); // a large library has thousands of symbols to bind
    const void *found = module ? dlsym(module, symbol) : NULL;
    *reason = found ? NULL : dlerror();
    return found;
}
