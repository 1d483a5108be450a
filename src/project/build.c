#include "project/build.h"

#include "base/text.h"
#include "base/tree.h"

enum { LARGEST_FILE = 1 << 28 };

// Whatever an earlier manifest left must not be found by an include that is now wrong.
static void remove_stale_files(const bs_build *build) {
    bs_strings paths = {0};
    bs_add_matches(&paths, build->art, "*");
    if (!build->game.sounds)
        bs_add_matches(&paths, build->sounds, "*");
    BS_EACH(char *, path, paths) {
        bool wanted = false;
        BS_EACH(char *, art, build->game.art) {
            size_t stem = (size_t)(bs_path_extension(*art) - *art);
            wanted |= strncmp(*path, *art, stem) == 0 && strchr(".-", (*path)[stem]);
        }
        if (!wanted)
            remove(*path);
    }
    bs_strings_free(&paths);
}

static bool holds(const char *path, const bs_buffer *contents) {
    bs_buffer old = {0};
    bs_diagnostics ignored = {0};
    bool same = bs_is_file(path) && bs_read_file(path, contents->size, &old, &ignored) &&
                old.size == contents->size && memcmp(old.data, contents->data, old.size) == 0;
    bs_diagnostics_free(&ignored);
    bs_buffer_free(&old);
    return same;
}

// Copies, all together or not at all, those files that the folder does not hold already.
static bool copy_files(bs_build *build, const bs_strings *paths, const char *folder,
                       bs_diagnostics *diagnostics) {
    bs_files files = {0};
    bool good = true;
    for (size_t i = 0; i < paths->count && good; i++) {
        char *copy = bs_format("%s/%s", folder, bs_path_name(paths->at[i]));
        bs_buffer contents = {0};
        good = bs_read_file(paths->at[i], LARGEST_FILE, &contents, diagnostics);
        if (good && strcmp(copy, build->image) == 0 && build->toolchain->keep_saves)
            build->toolchain->keep_saves(copy, &contents);
        if (good && !holds(copy, &contents))
            *bs_files_add(&files, copy) = contents;
        else
            bs_buffer_free(&contents);
        free(copy);
    }
    good = good && bs_files_write(&files, diagnostics);
    build->changed = good && files.count;
    bs_files_free(&files);
    return good;
}

static bool list_products(bs_build *build, bs_strings *products, bs_diagnostics *diagnostics) {
    static const char *const symbols[] = {".sym", ".elf"};
    BS_EACH(char *, path, build->files) {
        bs_strings_add(products, "%s", *path);
        bs_strings_add(&build->runner.read, "%s", *path);
    }
    BS_EACH(char *, pattern, build->plan.beside)
        bs_add_matches(products, build->sounds, *pattern);
    for (size_t i = 0; i < BS_COUNT(symbols); i++) {
        char *path = bs_path_with_extension(build->game.image, symbols[i]);
        if (bs_is_file(path))
            bs_strings_add(products, "%s", path);
        free(path);
    }
    bs_strings_add(products, "%s", build->game.image);
    for (size_t i = 0; i < products->count; i++)
        for (size_t j = 0; j < i; j++)
            if (bs_equal_ignoring_case(bs_path_name(products->at[i]), bs_path_name(products->at[j])))
                return bs_bad_input(diagnostics,
                                    "%s and %s would have one name beside the image. Rename one.",
                                    products->at[j], products->at[i]);
    return true;
}

static bool check_and_deliver(bs_build *build, bs_diagnostics *diagnostics) {
    bs_strings products = {0};
    size_t first_check = build->plan.commands.count;
    bool good = list_products(build, &products, diagnostics);
    bs_plan_checks(build, &products);
    if (good && build->plan.commands.count > first_check)
        good = copy_files(build, &products, build->game.work, diagnostics) &&
               bs_run_commands(&build->runner, &build->plan, first_check, diagnostics);
    good = good && copy_files(build, &products, build->output, diagnostics);
    bs_strings_free(&products);
    return good;
}

bool bs_run_build(bs_build *build, bs_diagnostics *diagnostics) {
    const bs_command *missing = bs_find_missing_program(&build->plan);
    if (missing)
        return bs_bad_input(diagnostics, "%s is not installed. On Debian or Ubuntu: sudo apt install %s",
                            missing->words.at[0], missing->package);
    if (!bs_make_folder(build->art, diagnostics) || !bs_make_folder(build->sounds, diagnostics) ||
        !bs_make_folder(build->game.work, diagnostics))
        return false;
    int lock = bs_lock_folder(build->output);
    remove_stale_files(build);
    bool good = bs_run_commands(&build->runner, &build->plan, 0, diagnostics) &&
                bs_weigh_build(build, diagnostics) && check_and_deliver(build, diagnostics);
    bs_unlock_folder(lock);
    return good;
}

void bs_build_free(bs_build *build) {
    bs_strings *lists[] = {&build->game.sources, &build->game.art,   &build->game.includes,
                           &build->game.defines, &build->game.flags, &build->files,
                           &build->runner.read};
    for (size_t i = 0; i < BS_COUNT(lists); i++)
        bs_strings_free(lists[i]);
    bs_settings_free(&build->game.packing);
    bs_manifest_free(&build->manifest);
    bs_plan_free(&build->plan);
    free(build->sizes.at);
}
