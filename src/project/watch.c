// What `build --watch` waits on.
//
// After a good build that is every file that was read, and its folder, where a new file may match a pattern.
// A compiler that fails does not list what it read, and the cure may be a file that does not exist yet. So
// then it is also every source below the manifest, and every path that the complaint seems to name.
#include "base/folder.h"
#include "base/text.h"
#include "base/tree.h"
#include "project/build.h"

enum { MOST_GUESSES = 2000 }; // each is looked at twenty times a second

typedef struct {
    const bs_build *build;
    bs_strings *watched;
    size_t guesses;
} watcher;

static bool is_made(const bs_build *build, const char *path) {
    static const char *const folders[] = {"/work/art", "/work/sounds", "/work/cache", "/work/game-"};
    for (size_t i = 0; i < BS_COUNT(folders); i++)
        if (bs_starts_with(path, build->output) && bs_starts_with(path + strlen(build->output), folders[i]))
            return true;
    return false;
}

static void watch_file(watcher *self, const char *path) {
    if (is_made(self->build, path))
        return;
    char *folder = bs_path_folder(path);
    bs_add_once(self->watched, path);
    bs_add_once(self->watched, folder);
    free(folder);
}

// Not just any file: the build's own messages may be going to one there.
static bool is_source(const char *path) {
    static const char *const extensions[] = {".c",   ".h",   ".s",   ".i",   ".inc",
                                             ".asm", ".x68", ".mac", ".def", ".bin"};
    for (size_t i = 0; i < BS_COUNT(extensions); i++)
        if (bs_has_extension(path, extensions[i]))
            return true;
    return false;
}

static void watch_sources(watcher *self) {
    bs_strings folders = {0};
    bs_strings_add(&folders, ".");
    for (size_t i = 0; i < folders.count && self->guesses < MOST_GUESSES; i++) {
        bs_strings names = bs_list_folder(folders.at[i]);
        bs_add_once(self->watched, folders.at[i]);
        for (size_t j = 0; j < names.count && self->guesses < MOST_GUESSES; j++) {
            char *path = bs_join_path(folders.at[i], names.at[j]);
            bool hidden = names.at[j][0] == '.';
            if (!hidden && bs_is_folder(path) && strcmp(names.at[j], "work") != 0 &&
                !bs_same_place(path, self->build->output)) {
                bs_strings_add(&folders, "%s", path);
                self->guesses++;
            } else if (!hidden && is_source(path)) {
                bs_add_once(self->watched, path);
                self->guesses++;
            }
            free(path);
        }
        bs_strings_free(&names);
    }
    bs_strings_free(&folders);
}

// A name in a message is from the game's folder, or from that of a file which includes it.
static void watch_named_files(watcher *self) {
    const bs_runner *runner = &self->build->runner;
    bs_strings folders = {0};
    bs_strings_add(&folders, ".");
    for (size_t i = 0; runner->failed && i < runner->failed->reads.count; i++)
        *BS_APPEND(folders) = bs_path_folder(runner->failed->reads.at[i]);
    char *text = bs_format("%s", bs_buffer_text(&runner->complaint)), *rest = text;
    for (const char *word; self->guesses < MOST_GUESSES && (word = bs_next_word(&rest, "\n:()'`\"<>"));) {
        word += strspn(word, " ");
        for (size_t i = 0; i < folders.count && strlen(bs_path_extension(word)) > 1 &&
                           !strchr(bs_path_extension(word), ' ');
             i++) {
            char *path = bs_join_path(folders.at[i], word);
            if (!is_made(self->build, path) && !bs_has_string(&runner->written, path))
                bs_add_once(self->watched, path);
            self->guesses++;
            free(path);
        }
    }
    free(text);
    bs_strings_free(&folders);
}

void bs_add_watched(const bs_build *build, bool failed, bs_strings *watched) {
    watcher self = {.build = build, .watched = watched};
    BS_EACH(char *, path, build->runner.read)
        watch_file(&self, *path);
    if (failed) {
        watch_named_files(&self);
        watch_sources(&self);
    }
}
