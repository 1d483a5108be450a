// What an editor must know of a manifest, so that it need not read one itself.
#include "base/text.h"
#include "project/manifest.h"
#include "report/json.h"
#include "targets/toolchain.h"
#include "web.h"

static json_t *sources_of(const bs_section *game) {
    bs_strings paths = {0};
    bs_diagnostics attempt = {0}; // the build reports a source that is missing
    json_t *list = json_array();
    bs_add_listed_files(game, "sources", &paths, &attempt);
    BS_EACH(char *, path, paths)
        json_array_append_new(list, bs_json_text(*path));
    bs_diagnostics_free(&attempt);
    bs_strings_free(&paths);
    return list;
}

static json_t *art_names(const bs_manifest *manifest) {
    json_t *names = json_array();
    BS_EACH(const bs_section, section, manifest->sections)
        if (section->kind == BS_ART && *section->name)
            json_array_append_new(names, bs_json_text(section->name));
    return names;
}

// As the debugger's launch takes them: for each name a list of texts, or of `true` for a switch.
static json_t *run_options(const bs_manifest *manifest) {
    bs_settings settings = {0};
    json_t *options = json_object();
    bs_add_listed_options(bs_find_section(manifest, BS_RUN, ""), &settings);
    for (size_t i = 0; i < settings.names.count; i++) {
        const char *name = settings.names.at[i];
        const char *value = settings.values.at[i];
        if (!json_object_get(options, name))
            json_object_set_new(options, name, json_array());
        json_array_append_new(json_object_get(options, name), *value ? bs_json_text(value) : json_true());
    }
    bs_settings_free(&settings);
    return options;
}

// Gives {target, image, sources, art, run} for the manifest in the current folder. The image has no folder.
static json_t *describe_project(const json_t *arguments, bs_diagnostics *diagnostics) {
    (void)arguments;
    bs_manifest manifest = {0};
    json_t *result = NULL;
    if (bs_read_manifest(BS_MANIFEST_NAME, &manifest, diagnostics)) {
        const bs_section *game = bs_find_section(&manifest, BS_GAME, "");
        const bs_entry *name = bs_find_entry(game, "name");
        const char *target = manifest.target->name;
        char *image = bs_format("%s%s", name ? name->value : "game", bs_find_toolchain(target)->extension);
        result = json_pack("{ss so so so so}", "target", target, "image", bs_json_text(image), "sources",
                           sources_of(game), "art", art_names(&manifest), "run", run_options(&manifest));
        free(image);
    }
    bs_manifest_free(&manifest);
    return result;
}

const bs_web_function bs_web_project_functions[] = {
    {"describeProject", describe_project},
    {0},
};
