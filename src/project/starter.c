#include "project/starter.h"

#include "base/system.h"
#include "base/text.h"
#include "base/tree.h"
#include "project/manifest.h"

#include <ctype.h>

#define NAME_LINE "name = game\n"

bs_starters bs_list_starters(void) {
    bs_starters starters = {0};
    char *folder = bs_installed_path("starters");
    if (folder)
        bs_add_matches(&starters.strings, folder, "*-*");
    free(folder);
    for (size_t i = 0, count = starters.strings.count; i < count; i++) {
        bs_starter *starter = BS_APPEND(starters.all);
        starter->folder = starters.strings.at[i];
        char *rest = bs_strings_add(&starters.strings, "%s", bs_path_name(starter->folder));
        starter->target = bs_next_word(&rest, "-");
        starter->language = bs_next_word(&rest, "-");
        starter->kind = *rest ? rest : BS_PLAIN_STARTER;
        if (!starter->language)
            starters.all.count--;
    }
    return starters;
}

void bs_starters_free(bs_starters *starters) {
    free(starters->all.at);
    bs_strings_free(&starters->strings);
}

static void refuse_choice(const char *option, const bs_strings *choices, const char *target,
                          const char *given, bs_diagnostics *diagnostics) {
    bs_buffer list = {0};
    BS_EACH(char *, choice, *choices)
        bs_buffer_printf(&list, "%s%s", list.size ? " or " : "", *choice);
    bs_report(diagnostics, BS_BAD_USAGE, "--%s takes %s for %s, not \"%s\".", option, bs_buffer_text(&list),
              target, given);
    bs_buffer_free(&list);
}

char *bs_find_starter(const char *target, const char *language, const char *kind,
                      bs_diagnostics *diagnostics) {
    bs_starters starters = bs_list_starters();
    bs_strings kinds = {0}, languages = {0};
    const bs_starter *chosen = NULL;
    kind = kind ? kind : BS_PLAIN_STARTER;
    BS_EACH(const bs_starter, starter, starters.all) {
        if (strcmp(starter->target, target) != 0)
            continue;
        bs_add_once(&kinds, starter->kind);
        if (!bs_equal_ignoring_case(starter->kind, kind))
            continue;
        bs_add_once(&languages, starter->language);
        if (bs_equal_ignoring_case(starter->language, language ? language : "c") || (!language && !chosen))
            chosen = starter;
    }
    if (!kinds.count)
        bs_report(
            diagnostics, BS_BAD_INPUT,
            "no starter for %s is beside the program, or in its share/blitsmith. Install Blitsmith again.",
            target);
    else if (!languages.count)
        refuse_choice("kind", &kinds, target, kind, diagnostics);
    else if (!chosen)
        refuse_choice("language", &languages, target, language, diagnostics);
    char *folder = chosen ? bs_format("%s", chosen->folder) : NULL;
    bs_strings_free(&kinds);
    bs_strings_free(&languages);
    bs_starters_free(&starters);
    return folder;
}

// "My Game/" gives my_game. A folder with no letter or digit at the front keeps the starter's name.
static void name_game(const char *folder, bs_buffer *manifest) {
    char *path = bs_absolute_path(folder);
    bs_strings parts = {0};
    bs_add_path_parts(&parts, path);
    const char *last = parts.count ? parts.at[parts.count - 1] : "";
    const char *text = bs_buffer_text(manifest), *line = strstr(text, NAME_LINE);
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
    bs_strings_free(&parts);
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
        good = (!bs_exists(path) ||
                bs_bad_input(diagnostics, "%s: is there already. Nothing was written: name another folder.",
                             path)) &&
               bs_read_file(bs_strings_add(&paths, "%s/%s", starter, name), BS_MAX_SOURCE_BYTES, contents,
                            diagnostics);
        if (good && strcmp(name, BS_MANIFEST_NAME) == 0)
            name_game(folder, contents);
        bs_strings_add(made, "%s", name);
    }
    const char *ignore = bs_strings_add(&paths, "%s/.gitignore", folder);
    if (!bs_exists(ignore))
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
