#include "project/ledger.h"

#include "base/text.h"
#include "base/tree.h"
#include "project/outputs.h"

#define LEDGER_NAME ".blitsmith-files"
#define FIRST_LINE "blitsmith-files 1"

enum { LARGEST_FILE = 1 << 27, STAMP_DIGITS = 16 };

bool bs_ledger_has(const bs_ledger *ledger, const char *path) {
    const char *name = bs_path_within(path, ledger->folder);
    return name && bs_has_string(&ledger->names, name);
}

void bs_ledger_add(bs_ledger *ledger, const char *path) {
    const char *name = bs_path_within(path, ledger->folder);
    if (name && !strchr(name, '\n') && !bs_has_string(&ledger->names, name)) {
        bs_strings_add(&ledger->names, "%s", name);
        ledger->changed = true;
    }
}

bool bs_ledger_claim(bs_ledger *ledger, const char *path, bs_diagnostics *diagnostics) {
    if (bs_path_within(path, ledger->folder) && bs_exists(path) && !bs_ledger_has(ledger, path))
        return bs_bad_input(
            diagnostics,
            "%s: Blitsmith did not write this file, and the build would replace it. Move it, or "
            "build in another folder with -o.",
            path);
    bs_ledger_add(ledger, path);
    return true;
}

// ---- A folder with no list: version 0.1.0 kept none ----

static bool is_stamp(const char *path) {
    bs_buffer text = bs_contents_of(path, LARGEST_FILE);
    bool stamp =
        strspn(bs_buffer_text(&text), "0123456789abcdef") == STAMP_DIGITS && text.data[STAMP_DIGITS] == '\n';
    bs_buffer_free(&text);
    return stamp;
}

static void adopt(bs_ledger *ledger, char *path) {
    if (bs_is_file(path))
        bs_ledger_add(ledger, path);
    free(path);
}

// A converted score names its sounds' files, which were also copied beside the image.
static void adopt_sounds(bs_ledger *ledger, const char *folder, const char *score) {
    bs_strings sounds = {0};
    bs_add_matches(&sounds, folder, "*.wav");
    BS_EACH(char *, sound, sounds)
        if (strstr(score, bs_path_name(*sound))) {
            bs_ledger_add(ledger, *sound);
            adopt(ledger, bs_join_path(ledger->folder, bs_path_name(*sound)));
        }
    bs_strings_free(&sounds);
}

// Compiled art and converted scores have our heading, and a few files that are named after them.
static void adopt_converted(bs_ledger *ledger, const char *pattern) {
    bs_strings paths = {0};
    bs_add_matches(&paths, ledger->folder, pattern);
    BS_EACH(char *, path, paths) {
        bs_buffer text = bs_contents_of(*path, LARGEST_FILE);
        if (bs_has_our_heading(bs_buffer_text(&text))) {
            char *folder = bs_path_folder(*path);
            bs_ledger_add(ledger, *path);
            adopt(ledger, bs_format("%s.stamp", *path));
            adopt(ledger, bs_path_with_extension(*path, ".json"));
            adopt(ledger, bs_path_with_extension(*path, ".hex"));
            adopt_sounds(ledger, folder, bs_buffer_text(&text));
            free(folder);
        }
        bs_buffer_free(&text);
    }
    bs_strings_free(&paths);
}

// A game's own folder is ours if a command has left its stamp there or beside the art.
static void adopt_objects(bs_ledger *ledger) {
    bs_strings stamps = {0}, paths = {0};
    bs_add_matches(&stamps, ledger->folder, "work/*/*.stamp");
    bool built = false;
    BS_EACH(char *, stamp, stamps)
        built = built || is_stamp(*stamp);
    if (built)
        bs_add_matches(&paths, ledger->folder, "work/game-*/*");
    BS_EACH(char *, path, paths)
        bs_ledger_add(ledger, *path);
    bs_strings_free(&stamps);
    bs_strings_free(&paths);
}

// The work folder may have been deleted, but an image always has its symbols beside it.
static void adopt_images(bs_ledger *ledger, const char *extension) {
    static const char *const symbol_extensions[] = {".sym", ".elf"};
    bs_strings images = {0};
    char *pattern = bs_format("*%s", extension);
    bs_add_matches(&images, ledger->folder, pattern);
    BS_EACH(char *, image, images)
        for (size_t i = 0; i < BS_COUNT(symbol_extensions); i++) {
            char *symbols = bs_path_with_extension(*image, symbol_extensions[i]);
            if (bs_is_file(symbols))
                bs_ledger_add(ledger, *image);
            adopt(ledger, symbols);
        }
    bs_strings_free(&images);
    free(pattern);
}

// ---- The list ----

bool bs_open_ledger(bs_ledger *ledger, const char *folder, const char *extension,
                    bs_diagnostics *diagnostics) {
    char *path = bs_join_path(folder, LEDGER_NAME);
    *ledger = (bs_ledger){.folder = folder, .is_new = !bs_exists(path)};
    bs_buffer text = bs_contents_of(path, LARGEST_FILE);
    char *rest = (char *)text.data;
    const char *first = bs_next_line(&rest);
    bool good = ledger->is_new || (first && strcmp(first, FIRST_LINE) == 0) ||
                bs_bad_input(diagnostics,
                             "%s: is damaged, or from a newer Blitsmith. Remove it, and build again.", path);
    for (const char *name; good && (name = bs_next_word(&rest, "\n"));)
        bs_strings_add(&ledger->names, "%s", name);
    if (ledger->is_new) {
        adopt_converted(ledger, "work/art/*");
        adopt_converted(ledger, "work/sounds/*");
        adopt_objects(ledger);
        adopt_images(ledger, extension);
    }
    bs_buffer_free(&text);
    free(path);
    return good;
}

void bs_remove_our_files(const bs_ledger *ledger, const char *folder, const bs_strings *kept) {
    bs_strings paths = {0};
    bs_add_matches(&paths, folder, "*");
    BS_EACH(char *, path, paths)
        if (bs_ledger_has(ledger, *path) && !bs_has_string(kept, *path))
            bs_remove_file(*path);
    bs_strings_free(&paths);
}

void bs_forget_missing_files(bs_ledger *ledger) {
    size_t kept = 0;
    BS_EACH(char *, name, ledger->names) {
        char *path = bs_join_path(ledger->folder, *name);
        if (bs_exists(path)) {
            ledger->names.at[kept++] = *name;
        } else {
            free(*name);
            ledger->changed = true;
        }
        free(path);
    }
    ledger->names.count = kept;
}

bool bs_save_ledger(bs_ledger *ledger, bs_diagnostics *diagnostics) {
    if (!ledger->changed)
        return true;
    char *path = bs_join_path(ledger->folder, LEDGER_NAME);
    bs_files files = {0};
    bs_buffer *text = bs_files_add(&files, path);
    bs_buffer_printf(text, FIRST_LINE "\n");
    BS_EACH(char *, name, ledger->names)
        bs_buffer_printf(text, "%s\n", *name);
    ledger->changed = !bs_files_write(&files, diagnostics);
    bs_files_free(&files);
    free(path);
    return !ledger->changed;
}

void bs_ledger_free(bs_ledger *ledger) {
    bs_strings_free(&ledger->names);
}
