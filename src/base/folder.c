#include "base/folder.h"

#include "base/file.h"
#include "base/host.h"
#include "base/text.h"

static int compare_names(const void *first, const void *second) {
    return strcmp(*(char *const *)first, *(char *const *)second);
}

bs_strings bs_list_folder(const char *folder) {
    bs_strings names = {0};
    bs_host_list_folder(*folder ? folder : ".", &names);
    if (names.at)
        qsort(names.at, names.count, sizeof *names.at, compare_names);
    return names;
}

static void add_part(bs_buffer *path, const char *part) {
    char *exact = bs_format("%s%s", bs_buffer_text(path), part);
    bs_strings names = bs_exists(exact) ? (bs_strings){0} : bs_list_folder(bs_buffer_text(path));
    size_t i = 0;
    while (i < names.count && !bs_equal_ignoring_case(names.at[i], part))
        i++;
    bs_buffer_printf(path, "%s", i < names.count ? names.at[i] : part);
    bs_strings_free(&names);
    free(exact);
}

char *bs_resolve_name(const char *folder, const char *name) {
    bs_buffer path = {0};
    char *parts = bs_format("%s", name), *rest = parts;
    bool has_drive = *name != '/' && bs_is_absolute(name); // which is its first part
    bs_buffer_printf(&path, "%s", has_drive ? "" : *name == '/' ? "/" : folder);
    for (const char *part; (part = bs_next_word(&rest, "/\\"));) {
        if (*bs_path_name(bs_buffer_text(&path)))
            bs_buffer_printf(&path, "/");
        add_part(&path, part);
    }
    free(parts);
    return (char *)path.data;
}

// A file that is yet to be made lies where its folder does.
static bool lies_inside(const char *folder, const char *path) {
    if (bs_exists(path) && !bs_is_file(path))
        return false;
    char *parent = bs_folder_of(path), *root = bs_host_real_path(*folder ? folder : ".");
    char *real = bs_host_real_path(bs_exists(path) ? path : *parent ? parent : ".");
    bool inside = root && real && (strcmp(real, root) == 0 || bs_path_within(real, root));
    free(real);
    free(root);
    free(parent);
    return inside;
}

char *bs_resolve_inside(const char *folder, const char *name) {
    if (*name == '/' || *name == '\\' || strchr(name, ':'))
        return NULL;
    char *path = bs_resolve_name(folder, name);
    if (lies_inside(folder, path))
        return path;
    free(path);
    return NULL;
}
