#include "project/starter.h"

#include "base/system.h"
#include "base/text.h"
#include "base/tree.h"
#include "project/manifest.h"

#include <ctype.h>

#define NAME_LINE "name = game\n"

void bs_list_starters(bs_strings *names) {
    bs_strings paths = {0};
    char *starters = bs_installed_path("starters");
    if (starters)
        bs_add_matches(&paths, starters, "*-*");
    BS_EACH(char *, path, paths)
        bs_strings_add(names, "%s", bs_path_name(*path));
    bs_strings_free(&paths);
    free(starters);
}

char *bs_find_starter(const char *target, const char *language, bs_diagnostics *diagnostics) {
    bs_strings names = {0};
    bs_buffer languages = {0};
    const char *chosen = NULL;
    bs_list_starters(&names);
    BS_EACH(char *, name, names) {
        const char *its = strchr(*name, '-') + 1;
        if ((size_t)(its - 1 - *name) != strlen(target) || strncmp(*name, target, strlen(target)) != 0)
            continue;
        bs_buffer_printf(&languages, "%s%s", languages.size ? " or " : "", its);
        if (bs_equal_ignoring_case(its, language ? language : "c") || (!language && !chosen))
            chosen = *name;
    }
    if (!languages.size)
        bs_report(
            diagnostics, BS_BAD_INPUT,
            "no starter for %s is beside the program, or in its share/blitsmith. Install Blitsmith again.",
            target);
    else if (!chosen)
        bs_report(diagnostics, BS_BAD_USAGE, "--language takes %s for %s, not \"%s\".",
                  bs_buffer_text(&languages), target, language);
    char *within = bs_format("starters/%s", chosen ? chosen : ""),
         *path = chosen ? bs_installed_path(within) : NULL;
    free(within);
    bs_buffer_free(&languages);
    bs_strings_free(&names);
    return path;
}

// "My Game/" gives my_game. A folder with no letter or digit at the front keeps the starter's name.
static void name_game(const char *folder, bs_buffer *manifest) {
    char *path = bs_absolute_path(folder), *rest = path;
    const char *last = "", *text = bs_buffer_text(manifest), *line = strstr(text, NAME_LINE);
    for (const char *part; (part = bs_next_word(&rest, "/"));)
        last = strcmp(part, ".") == 0 ? last : part;
    char *name = bs_symbol_from(last);
    for (char *c = name; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    if (line && isalpha((unsigned char)*last)) {
        bs_buffer named = {0};
        bs_buffer_printf(&named, "%.*sname = %s\n%s", (int)(line - text), text, name,
                         line + strlen(NAME_LINE));
        bs_buffer_free(manifest);
        *manifest = named;
    }
    free(name);
    free(path);
}

static bool read_starter(const char *starter, const char *folder, bs_strings *made, bs_files *files,
                         bs_diagnostics *diagnostics) {
    bs_strings names = {0}, paths = {0};
    bs_add_files_below(&names, starter);
    bool good = true;
    for (size_t i = 0; i < names.count && good; i++) {
        const char *name = names.at[i], *path = bs_strings_add(&paths, "%s/%s", folder, name);
        if (strncmp(name, "build/", strlen("build/")) == 0) // someone has built the starter where it lies
            continue;
        bs_buffer *contents = bs_files_add(files, path);
        good = (!bs_changed_at(path) ||
                bs_bad_input(diagnostics, "%s: is there already. Nothing was written: name another folder.",
                             path)) &&
               bs_read_file(bs_strings_add(&paths, "%s/%s", starter, name), BS_MAX_SOURCE_BYTES, contents,
                            diagnostics);
        if (good && strcmp(name, BS_MANIFEST_NAME) == 0)
            name_game(folder, contents);
        bs_strings_add(made, "%s", name);
    }
    const char *ignore = bs_strings_add(&paths, "%s/.gitignore", folder);
    if (!bs_changed_at(ignore))
        bs_buffer_printf(bs_files_add(files, ignore), "/build/\n");
    bs_strings_free(&names);
    bs_strings_free(&paths);
    return good;
}

bool bs_start_game(const char *folder, const char *starter, bs_strings *made, bs_diagnostics *diagnostics) {
    bs_files files = {0};
    bool good = read_starter(starter, folder, made, &files, diagnostics);
    BS_EACH(const bs_file, file, files) {
        char *parent = bs_path_folder(file->path);
        good = good && bs_make_folder(parent, diagnostics);
        free(parent);
    }
    good = good && bs_files_write(&files, diagnostics);
    bs_files_free(&files);
    return good;
}
