#include "project/examples.h"

#include "base/folder.h"
#include "base/system.h"
#include "base/text.h"
#include "base/tree.h"
#include "machines/machine.h"
#include "project/manifest.h"
#include "targets/toolchain.h"

static bs_strings list_examples(const char *folder) {
    bs_strings names = {0}, manifests = {0};
    if (folder)
        bs_add_matches(&manifests, folder, "*/" BS_MANIFEST_NAME);
    BS_EACH(char *, path, manifests) {
        char *game = bs_path_folder(*path);
        bs_strings_add(&names, "%s", bs_path_name(game));
        free(game);
    }
    bs_strings_free(&manifests);
    return names;
}

char *bs_example_names(void) {
    char *folder = bs_installed_path("examples");
    bs_strings names = list_examples(folder);
    bs_buffer text = {0};
    bs_buffer_extend(&text, 0);
    BS_EACH(char *, name, names)
        bs_buffer_printf(&text, " %s", *name);
    bs_strings_free(&names);
    free(folder);
    return (char *)text.data;
}

char *bs_find_example(const char *name, bs_diagnostics *diagnostics) {
    char *folder = bs_installed_path("examples"), *found = NULL, *all = bs_example_names();
    bs_strings names = list_examples(folder);
    BS_EACH(char *, each, names)
        if (!found && bs_equal_ignoring_case(*each, name))
            found = bs_format("%s/%s", folder, *each);
    if (!found)
        bs_report(diagnostics, BS_BAD_USAGE, "there is no game \"%s\". Choose from:%s.", name, all);
    bs_strings_free(&names);
    free(folder);
    free(all);
    return found;
}

static bool add_own_copy(const char *image, const bs_toolchain *toolchain, bs_strings *words,
                         bs_diagnostics *diagnostics) {
    char *folder = bs_user_data_folder("blitsmith");
    const char *copy = bs_strings_add(words, "%s/%s", folder, bs_path_name(image));
    bs_files files = {0};
    bs_buffer *contents = bs_files_add(&files, copy);
    bool good =
        bs_make_folder(folder, diagnostics) && bs_read_file(image, BS_MAX_IMAGE_BYTES, contents, diagnostics);
    if (good)
        toolchain->keep_saves(copy, contents);
    good = good && bs_files_write(&files, diagnostics);
    bs_files_free(&files);
    free(folder);
    return good;
}

static bool add_image(const char *name, const bs_toolchain *toolchain, bs_strings *words,
                      bs_diagnostics *diagnostics) {
    char *within = bs_format("games/%s/%s%s", name, name, toolchain->extension),
         *image = bs_installed_path(within);
    bool good =
        image ||
        bs_bad_input(diagnostics,
                     "%s was not built, for want of its cross compiler. Try: blitsmith new %s --example %s",
                     name, name, name);
    if (good && toolchain->keep_saves)
        good = add_own_copy(image, toolchain, words, diagnostics);
    else if (good)
        bs_strings_add(words, "%s", image);
    free(image);
    free(within);
    return good;
}

bool bs_prepare_example(const char *name, bs_strings *words, bs_settings *defaults,
                        bs_diagnostics *diagnostics) {
    char *folder = bs_find_example(name, diagnostics);
    if (!folder)
        return false;
    char *path = bs_format("%s/" BS_MANIFEST_NAME, folder);
    bs_manifest manifest = {0};
    bool good = bs_read_manifest(path, &manifest, diagnostics) &&
                add_image(bs_path_name(folder), bs_find_toolchain(manifest.target->name), words, diagnostics);
    if (good)
        bs_add_listed_options(bs_find_section(&manifest, BS_RUN, ""), defaults);
    bs_manifest_free(&manifest);
    free(path);
    free(folder);
    return good;
}
