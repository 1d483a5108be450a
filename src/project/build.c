#include "project/build.h"

#include "base/text.h"
#include "base/tree.h"

enum { LARGEST_FILE = 1 << 28 };

enum { MOST_ATTEMPTS = 3 }; // the toolchain's second choice is its last, unless a file is saved meanwhile

static bool holds(const char *path, const bs_buffer *contents) {
    bs_buffer old = bs_contents_of(path, contents->size);
    bool same = bs_is_file(path) && old.size == contents->size &&
                memcmp(old.data, bs_buffer_text(contents), old.size) == 0;
    bs_buffer_free(&old);
    return same;
}

bool bs_write_changed(bs_build *build, const bs_files *files, bool *any, bs_diagnostics *diagnostics) {
    bs_files changed = {0}; // borrows the paths and contents
    bool good = true;
    BS_EACH(const bs_file, file, *files)
        if (good && !holds(file->path, &file->contents)) {
            good = bs_ledger_claim(&build->ledger, file->path, diagnostics);
            *BS_APPEND(changed) = *file;
        }
    good = good && bs_save_ledger(&build->ledger, diagnostics) && bs_files_write(&changed, diagnostics);
    *any = good && changed.count;
    free(changed.at);
    return good;
}

static char *copy_path(const char *folder, const char *path) {
    return bs_format("%s/%s", folder, bs_path_name(path));
}

static bool copy_files(bs_build *build, const bs_strings *paths, const char *folder, bool *any,
                       bs_diagnostics *diagnostics) {
    bs_files files = {0};
    bool good = true;
    for (size_t i = 0; i < paths->count && good; i++) {
        char *copy = copy_path(folder, paths->at[i]);
        bs_buffer *contents = bs_files_add(&files, copy);
        good = bs_read_file(paths->at[i], LARGEST_FILE, contents, diagnostics);
        if (good && strcmp(copy, build->image) == 0 && build->toolchain->keep_saves)
            build->toolchain->keep_saves(copy, contents);
        free(copy);
    }
    good = good && bs_write_changed(build, &files, any, diagnostics);
    bs_files_free(&files);
    return good;
}

// The image's place, and those of the manifest's files, are tried before any search.
static bool claim_products(bs_build *build, bs_diagnostics *diagnostics) {
    bool built_before = build->ledger.is_new && bs_ledger_has(&build->ledger, build->image);
    bool good = bs_ledger_claim(&build->ledger, build->image, diagnostics);
    BS_EACH(char *, path, build->files) {
        char *copy = copy_path(build->output, *path);
        bs_buffer contents = bs_contents_of(*path, LARGEST_FILE);
        if (built_before && !bs_same_file(copy, *path))
            bs_ledger_add(&build->ledger, copy);
        good = good && (holds(copy, &contents) || bs_ledger_claim(&build->ledger, copy, diagnostics));
        bs_buffer_free(&contents);
        free(copy);
    }
    return good;
}

static bool list_products(bs_build *build, bs_strings *products, bs_diagnostics *diagnostics) {
    static const char *const symbols[] = {".sym", ".elf", ".lines"};
    BS_EACH(char *, path, build->files) {
        bs_strings_add(products, "%s", *path);
        bs_strings_add(&build->runner.read, "%s", *path);
    }
    BS_EACH(char *, pattern, build->plan.beside)
        BS_EACH(char *, path, build->runner.written)
            if (bs_path_within(*path, build->sounds) &&
                bs_matches(*pattern, bs_path_name(*path), BS_ANY_CASE))
                bs_strings_add(products, "%s", *path);
    for (size_t i = 0; i < BS_COUNT(symbols); i++) {
        char *path = bs_path_with_extension(build->game.image, symbols[i]);
        if (bs_has_string(&build->runner.written, path))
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

static bool run_all(bs_build *build, bs_diagnostics *diagnostics) {
    return bs_run_commands(&build->runner, &build->plan, build->plan.commands.count, diagnostics);
}

// What the toolchain reads for this, such as a linker script, is an input of the build.
static bool plan_link(bs_build *build, bs_diagnostics *diagnostics) {
    bs_file_log log = {0}, *outer = diagnostics->files;
    diagnostics->files = &log;
    bool good = build->toolchain->plan_link(&build->game, &build->plan, diagnostics);
    diagnostics->files = outer;
    BS_EACH(char *, path, log.read)
        bs_add_once(&build->runner.read, *path);
    bs_file_log_free(&log);
    return good && bs_write_changed(build, &build->plan.files, &(bool){0}, diagnostics);
}

static bool convert(bs_build *build, bs_diagnostics *diagnostics) {
    if (!bs_run_commands(&build->runner, &build->plan, build->conversions, diagnostics))
        return false;
    // What an earlier manifest left must not be found by an include that is now wrong.
    bs_remove_our_files(&build->ledger, build->art, &build->runner.written);
    bs_remove_our_files(&build->ledger, build->sounds, &build->runner.written);
    return true;
}

static bool convert_and_link(bs_build *build, bs_diagnostics *diagnostics) {
    if (!convert(build, diagnostics) || !run_all(build, diagnostics))
        return false;
    return !build->toolchain->plan_link || (plan_link(build, diagnostics) && run_all(build, diagnostics));
}

static bool make_image(bs_build *build, bs_diagnostics *diagnostics) {
    for (int attempt = 1;; attempt++) {
        bool good = convert_and_link(build, diagnostics);
        bool linked = good || (build->runner.failed && build->runner.failed->links);
        if (!linked || attempt == MOST_ATTEMPTS || !build->toolchain->choose_again ||
            !build->toolchain->choose_again(&build->game))
            return good;
        bs_rewind_runner(&build->runner);
        if (!bs_plan_commands(build, diagnostics))
            return false;
    }
}

static bool check_and_deliver(bs_build *build, bs_diagnostics *diagnostics) {
    bs_strings products = {0};
    bool good = list_products(build, &products, diagnostics);
    bs_plan_checks(build, &products, diagnostics);
    if (good && build->plan.commands.count > build->runner.next)
        good = copy_files(build, &products, build->game.work, &(bool){0}, diagnostics) &&
               run_all(build, diagnostics);
    good = good && bs_write_hand_in(build, &products, diagnostics) &&
           copy_files(build, &products, build->output, &build->changed, diagnostics);
    bs_strings_free(&products);
    return good;
}

static bool make_game(bs_build *build, bs_diagnostics *diagnostics) {
    return claim_products(build, diagnostics) && make_image(build, diagnostics) &&
           bs_weigh_build(build, diagnostics) && check_and_deliver(build, diagnostics);
}

bool bs_run_build(bs_build *build, bs_diagnostics *diagnostics) {
    const bs_command *missing = bs_find_missing_program(&build->plan);
    if (missing)
        return bs_bad_input(diagnostics, "%s is not installed. On Debian or Ubuntu: sudo apt install %s",
                            missing->words.at[0], missing->package);
    if (!bs_make_folder(build->art, diagnostics) || !bs_make_folder(build->sounds, diagnostics) ||
        !bs_make_folder(build->game.work, diagnostics))
        return false;
    build->runner.ledger = &build->ledger;
    build->runner.include_folders = &build->game.includes;
    char *work = bs_path_folder(build->art);
    int lock = bs_lock_folder(work);
    free(work);
    bool opened = bs_open_ledger(&build->ledger, build->output, build->toolchain->extension, diagnostics);
    bool good =
        opened && (build->converts_only ? convert(build, diagnostics) : make_game(build, diagnostics));
    if (build->runner.failed)
        bs_report_failure(build, diagnostics);
    if (opened) {
        bs_forget_missing_files(&build->ledger);
        good = bs_save_ledger(&build->ledger, diagnostics) && good;
    }
    bs_unlock_folder(lock);
    return good;
}

void bs_build_free(bs_build *build) {
    bs_strings *lists[] = {&build->game.sources, &build->game.includes, &build->game.defines,
                           &build->game.flags, &build->files};
    for (size_t i = 0; i < BS_COUNT(lists); i++)
        bs_strings_free(lists[i]);
    BS_EACH(bs_art_file, art, build->game.art) {
        bs_settings_free(&art->options);
        bs_settings_free(&art->chosen);
    }
    free(build->game.art.at);
    bs_settings_free(&build->game.packing);
    bs_runner_free(&build->runner);
    bs_ledger_free(&build->ledger);
    bs_manifest_free(&build->manifest);
    bs_plan_free(&build->plan);
    free(build->sizes.at);
}
