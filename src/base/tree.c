#include "base/tree.h"

#include "base/file.h"
#include "base/folder.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

bool bs_is_folder(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool bs_make_folder(const char *path, bs_diagnostics *diagnostics) {
    bool good = true;
    for (size_t end = 1; end <= strlen(path) && good; end++) {
        if (path[end] && path[end] != '/')
            continue;
        char *part = bs_format("%.*s", (int)end, path);
        int error = mkdir(part, 0777) == 0 ? 0 : errno;
        good = bs_is_folder(part) ||
               bs_bad_input(diagnostics, "%s: cannot be made a folder: %s.", part, strerror(error));
        free(part);
    }
    return good;
}

bool bs_enter_folder(const char *path, bs_diagnostics *diagnostics) {
    return chdir(path) == 0 || bs_bad_input(diagnostics, "%s: cannot be entered: %s.", path, strerror(errno));
}

char *bs_path_folder(const char *path) {
    int length = (int)(bs_path_name(path) - path);
    return length ? bs_format("%.*s", BS_MAX(length - 1, 1), path) : bs_format(".");
}

char *bs_absolute_path(const char *path) {
    char *here = *path == '/' ? NULL : getcwd(NULL, 0);
    char *absolute = here ? bs_format("%s/%s", here, path) : bs_format("%s", path);
    free(here);
    return absolute;
}

size_t bs_add_matches(bs_strings *paths, const char *folder, const char *pattern) {
    bs_buffer spelt = {0};
    for (const char *c = folder; c && *c; c++)
        bs_buffer_printf(&spelt, "%s%c%s", strchr("*?[\\", *c) ? "\\" : "", *c, c[1] ? "" : "/");
    for (const char *c = pattern; *c; c++)
        if (isalpha((unsigned char)*c) && c >= bs_path_name(pattern))
            bs_buffer_printf(&spelt, "[%c%c]", tolower((unsigned char)*c), toupper((unsigned char)*c));
        else
            bs_buffer_printf(&spelt, "%s%c", strchr("[\\", *c) ? "\\" : "", *c);
    glob_t found = {0};
    size_t count = glob(bs_buffer_text(&spelt), 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    for (size_t i = 0; i < count; i++)
        bs_strings_add(paths, "%s", found.gl_pathv[i]);
    globfree(&found);
    bs_buffer_free(&spelt);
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
    return stat(path, &info) == 0 ? nanoseconds(info.st_ctim) : 0;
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
