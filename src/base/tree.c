#include "base/tree.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/host.h"
#include "base/text.h"

#include <errno.h>

bool bs_is_folder(const char *path) {
    return bs_host_examine(path, true).kind == BS_HOST_FOLDER;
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
        int error = bs_host_make_folder(missing.at[i]) ? 0 : errno;
        good = bs_is_folder(missing.at[i]) ||
               bs_bad_input(diagnostics, "%s: cannot be made a folder: %s.", missing.at[i], strerror(error));
    }
    bs_strings_free(&missing);
    return good;
}

bool bs_enter_folder(const char *path, bs_diagnostics *diagnostics) {
    return bs_host_enter_folder(path) ||
           bs_bad_input(diagnostics, "%s: cannot be entered: %s.", path, strerror(errno));
}

char *bs_absolute_path(const char *path) {
    char *here = bs_is_absolute(path) ? NULL : bs_host_real_path(".");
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
        if ((**name != '.' || *part == '.') && bs_matches(part, *name, is_last ? BS_ANY_CASE : BS_EXACT_CASE))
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

int64_t bs_now(void) {
    return bs_host_calendar_nanoseconds();
}

int64_t bs_changed_at(const char *path) {
    return bs_host_examine(path, true).changed;
}

int bs_lock_folder(const char *path) {
    return bs_host_lock(path);
}

void bs_unlock_folder(int lock) {
    bs_host_unlock(lock);
}
