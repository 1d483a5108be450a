#include "base/path.h"

#include "base/buffer.h"
#include "base/text.h"

#include <ctype.h>

#if defined _WIN32 || defined __EMSCRIPTEN__ // the same WebAssembly runs under Node on every system
enum { MAY_BE_WINDOWS = true };
#else
enum { MAY_BE_WINDOWS = false };
#endif

static bool has_drive(const char *path) {
    return isalpha((unsigned char)path[0]) && path[1] == ':' && (path[2] == '\\' || path[2] == '/');
}

static const char *separators_in(const char *path) {
    return MAY_BE_WINDOWS || has_drive(path) ? "/\\" : "/";
}

bool bs_is_absolute(const char *path) {
    return has_drive(path) || strspn(path, separators_in(path)) > 0;
}

const char *bs_path_name(const char *path) {
    const char *separators = separators_in(path), *name = path;
    for (const char *c = path; *c; c++)
        if (strchr(separators, *c))
            name = c + 1;
    return name;
}

const char *bs_path_extension(const char *path) {
    const char *name = bs_path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

const char *bs_path_within(const char *path, const char *folder) {
    if (strcmp(folder, ".") == 0)
        return bs_is_absolute(path) ? NULL : path + (bs_starts_with(path, "./") ? 2 : 0);
    if (!bs_starts_with(path, folder))
        return NULL;
    const char *rest = path + strlen(folder);
    size_t slashes = strspn(rest, separators_in(path));
    return slashes || !*bs_path_name(folder) ? rest + slashes : NULL;
}

char *bs_path_with_extension(const char *path, const char *extension) {
    return bs_format("%.*s%s", (int)(bs_path_extension(path) - path), path, extension);
}

char *bs_path_folder(const char *path) {
    int length = (int)(bs_path_name(path) - path);
    int root = has_drive(path) ? (int)strlen("Z:/") : 1; // a root keeps its slash
    return length ? bs_format("%.*s", BS_MAX(length - 1, root), path) : bs_format(".");
}

char *bs_folder_of(const char *path) {
    return bs_format("%.*s", (int)(bs_path_name(path) - path), path);
}

char *bs_join_path(const char *folder, const char *name) {
    if (bs_is_absolute(name) || !*folder || strcmp(folder, ".") == 0)
        return bs_format("%s", name);
    return bs_format("%s%s%s", folder, *bs_path_name(folder) ? "/" : "", name);
}

void bs_add_path_parts(bs_strings *parts, const char *path) {
    char *copy = bs_format("%s", path), *rest = copy;
    for (const char *part; (part = bs_next_word(&rest, separators_in(path)));)
        if (strcmp(part, ".") != 0)
            bs_strings_add(parts, "%s", part);
    free(copy);
}

static char *simplified(const char *path) {
    bs_strings parts = {0};
    bs_add_path_parts(&parts, path);
    bs_buffer simple = {0};
    bs_buffer_printf(&simple, "%s", bs_is_absolute(path) ? "/" : "");
    size_t upward = 0; // each ".." cancels a name before it, so the parts are taken from the last
    for (size_t i = parts.count; i-- > 0;) {
        if (strcmp(parts.at[i], "..") == 0)
            upward++;
        else if (upward)
            upward--;
        else
            bs_buffer_printf(&simple, "%s/", parts.at[i]);
    }
    bs_buffer_printf(&simple, "%zu", upward);
    bs_strings_free(&parts);
    return (char *)simple.data;
}

bool bs_same_spelling(const char *first, const char *second) {
    if (strcmp(bs_path_name(first), bs_path_name(second)) != 0)
        return false;
    char *a = simplified(first), *b = simplified(second);
    bool same = strcmp(a, b) == 0;
    free(a);
    free(b);
    return same;
}
