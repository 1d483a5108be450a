// OUTPUT/hand-in: the game in one folder, for the machine's own tools.
#include "base/text.h"
#include "base/tree.h"
#include "project/build.h"

enum { LARGEST_FILE = 1 << 28 };

static bool has_file(const bs_files *files, const char *name) {
    BS_EACH(const bs_file, file, *files)
        if (strcmp(file->path, name) == 0)
            return true;
    return false;
}

// All that goes beside the image, but for the image and its symbols.
static bool add_products(const bs_build *build, const bs_strings *products, bs_files *files,
                         bs_diagnostics *diagnostics) {
    BS_EACH(char *, path, *products) {
        const char *name = bs_path_name(*path);
        if (!bs_path_within(*path, build->game.work) && !has_file(files, name) &&
            !bs_read_file(*path, LARGEST_FILE, bs_files_add(files, name), diagnostics))
            return false;
    }
    return true;
}

// What an earlier build left must not be handed in too.
static void remove_others(const bs_build *build, const char *folder, const bs_strings *kept) {
    bs_strings names = {0};
    bs_add_files_below(&names, folder);
    BS_EACH(char *, name, names) {
        char *path = bs_format("%s/%s", folder, *name);
        if (bs_ledger_has(&build->ledger, path) && !bs_has_string(kept, path))
            bs_remove_file(path);
        free(path);
    }
    bs_strings_free(&names);
}

bool bs_write_hand_in(bs_build *build, const bs_strings *products, bs_diagnostics *diagnostics) {
    if (!build->toolchain->gather || build->variant)
        return true;
    char *folder = bs_format("%s/" BS_HAND_IN, build->output);
    bs_files files = {0};
    bs_strings paths = {0};
    build->toolchain->gather(&build->game, &files, diagnostics);
    build->has_hand_in = files.count;
    bool good = !files.count || add_products(build, products, &files, diagnostics);
    BS_EACH(bs_file, file, files) {
        char *path = bs_format("%s", bs_strings_add(&paths, "%s/%s", folder, file->path));
        char *parent = bs_path_folder(path);
        free(file->path);
        file->path = path;
        good = good && bs_make_folder(parent, diagnostics);
        free(parent);
    }
    good = good && bs_write_changed(build, &files, &(bool){0}, diagnostics);
    if (good)
        remove_others(build, folder, &paths);
    bs_strings_free(&paths);
    bs_files_free(&files);
    free(folder);
    return good;
}
