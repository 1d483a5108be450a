#include "base/tree.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

bool bs_is_folder(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool bs_make_folder(const char *path, bs_diagnostics *diagnostics) {
    bs_strings missing = {0}; // the folder, and then each parent that is not there
    bs_strings_add(&missing, "%s", path);
    for (const char *last = missing.at[0]; !bs_exists(last); last = missing.at[missing.count - 1]) {
        char *parent = bs_path_folder(last);
        *BS_APPEND(missing) = parent;
        if (strcmp(parent, last) == 0)
            break;
    }
    bool good = true;
    for (size_t i = missing.count; i-- > 0 && good;) {
        int error = mkdir(missing.at[i], 0777) == 0 ? 0 : errno;
        good = bs_is_folder(missing.at[i]) ||
               bs_bad_input(diagnostics, "%s: cannot be made a folder: %s.", missing.at[i], strerror(error));
    }
    bs_strings_free(&missing);
    return good;
}

bool bs_enter_folder(const char *path, bs_diagnostics *diagnostics) {
    return chdir(path) == 0 || bs_bad_input(diagnostics, "%s: cannot be entered: %s.", path, strerror(errno));
}

char *bs_absolute_path(const char *path) {
    char *here = bs_is_absolute(path) ? NULL : getcwd(NULL, 0);
    char *absolute = bs_join_path(here ? here : "", path);
    free(here);
    return absolute;
}

static char *path_in(const char *folder, const char *name) {
    return bs_format("%s%s%s", folder, *bs_path_name(folder) ? "/" : "", name);
}

// As in a shell, a wildcard does not match the dot that hides a name.
static void add_matches_in(bs_strings *paths, const char *folder, const char *part, bool is_last) {
    bool is_link = strcmp(part, ".") == 0 || strcmp(part, "..") == 0; // which no listing has
    if (is_link || (!is_last && !strpbrk(part, "*?"))) {
        *BS_APPEND(*paths) = path_in(folder, part);
        return;
    }
    bs_strings names = bs_list_folder(folder);
    BS_EACH(char *, name, names)
        if ((**name != '.' || *part == '.') && bs_matches(part, *name, is_last))
            *BS_APPEND(*paths) = path_in(folder, *name);
    bs_strings_free(&names);
}

size_t bs_add_matches(bs_strings *paths, const char *folder, const char *pattern) {
    bs_strings found = {0};
    bs_strings_add(&found, "%s", folder ? folder : *pattern == '/' ? "/" : "");
    char *parts = bs_format("%s", pattern), *rest = parts;
    for (const char *part; (part = bs_next_word(&rest, "/"));) {
        bs_strings within = {0};
        BS_EACH(char *, path, found)
            add_matches_in(&within, *path, part, !*rest);
        bs_strings_free(&found);
        found = within;
    }
    size_t count = *pattern ? found.count : 0;
    for (size_t i = 0; i < count; i++)
        bs_strings_add(paths, "%s", found.at[i]);
    bs_strings_free(&found);
    free(parts);
    return count;
}

void bs_add_files_below(bs_strings *paths, const char *folder) {
    bs_strings folders = {0};
    bs_strings_add(&folders, "%s", folder);
    for (size_t i = 0; i < folders.count; i++) {
        bs_strings names = bs_list_folder(folders.at[i]);
        BS_EACH(char *, name, names) {
            char *path = bs_format("%s/%s", folders.at[i], *name);
            if (bs_is_folder(path))
                bs_strings_add(&folders, "%s", path);
            else
                bs_strings_add(paths, "%s", path + strlen(folder) + 1);
            free(path);
        }
        bs_strings_free(&names);
    }
    bs_strings_free(&folders);
}

static int64_t nanoseconds(struct timespec time) {
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

int64_t bs_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return nanoseconds(now);
}

// The time of the last change of status, which moving an older file into place also sets.
int64_t bs_changed_at(const char *path) {
    struct stat info;
    if (stat(path, &info) != 0)
        return 0;
#if defined __APPLE__
    return nanoseconds(info.st_ctimespec);
#elif defined st_ctime // a macro wherever POSIX's finer field stands behind it
    return nanoseconds(info.st_ctim);
#else
    return nanoseconds((struct timespec){.tv_sec = BS_MAX(info.st_ctime, info.st_mtime)});
#endif
}

int bs_lock_folder(const char *path) {
    int lock = open(path, O_RDONLY | O_CLOEXEC);
    if (lock >= 0)
        flock(lock, LOCK_EX);
    return lock;
}

void bs_unlock_folder(int lock) {
    if (lock >= 0)
        close(lock);
}
