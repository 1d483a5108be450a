// What a build came to, against the manifest's budgets.
#include "base/text.h"
#include "project/build.h"

#include <jansson.h>

static bool is_within(const bs_entry *budget, const char *what, double figure, bs_diagnostics *diagnostics) {
    int64_t most = 0;
    if (!budget || !bs_parse_number(budget->value, &most) || figure <= (double)most)
        return true;
    return bs_check_failed(diagnostics,
                           "%s: %s takes %.10g %s, over the budget of %" PRId64 ". The game is as it was.",
                           budget->place, what, figure, budget->key + strlen(BS_BUDGET_PREFIX), most);
}

// The routine with the most of a figure.
static const json_t *dearest(const json_t *routines, const char *key, double *most) {
    const json_t *found = NULL;
    *most = 0;
    for (size_t i = 0; i < json_array_size(routines); i++) {
        double figure = json_number_value(json_object_get(json_array_get(routines, i), key));
        if (!found || figure > *most) {
            found = json_array_get(routines, i);
            *most = figure;
        }
    }
    return found;
}

static bool weigh_art(bs_build *build, const bs_section *art, bs_diagnostics *diagnostics) {
    const char *path = bs_strings_add(&build->plan.strings, "%s/%s.json", build->art, art->name);
    bs_buffer text = bs_contents_of(path, INT32_MAX);
    json_t *figures = json_loads(bs_buffer_text(&text), 0, NULL);
    bs_buffer_free(&text);
    if (!figures)
        return bs_bad_input(diagnostics, "%s: is damaged. Remove it, and build again.", path);
    const json_t *routines = json_object_get(figures, "routines");
    double most, bytes = json_number_value(json_object_get(figures, "bytes"));
    dearest(routines, "cycles", &most);
    *BS_APPEND(build->sizes) = (bs_size){.name = art->name,
                                         .routines = json_array_size(routines),
                                         .bytes = (size_t)bytes,
                                         .slowest = (int64_t)most};
    bool good = is_within(bs_find_entry(art, "budget-bytes"), art->name, bytes, diagnostics);
    BS_EACH(const bs_entry, entry, art->entries) {
        if (strncmp(entry->key, BS_BUDGET_PREFIX, strlen(BS_BUDGET_PREFIX)) != 0 ||
            strcmp(entry->key, "budget-bytes") == 0)
            continue;
        const json_t *routine = dearest(routines, entry->key + strlen(BS_BUDGET_PREFIX), &most);
        good = good && is_within(bs_find_entry(art, entry->key),
                                 json_string_value(json_object_get(routine, "name")), most, diagnostics);
    }
    json_decref(figures);
    return good;
}

bool bs_weigh_build(bs_build *build, bs_diagnostics *diagnostics) {
    bool good = true;
    BS_EACH(const bs_section, section, build->manifest.sections)
        good = good && (section->kind != BS_ART || !*section->name || weigh_art(build, section, diagnostics));
    if (!build->plan.parts.count)
        *BS_APPEND(build->plan.parts) = (bs_part){.label = "image", .path = build->game.image};
    BS_EACH(const bs_part, part, build->plan.parts) {
        bs_buffer contents = {0};
        good = good && bs_read_file(part->path, INT32_MAX, &contents, diagnostics);
        if (contents.size)
            *BS_APPEND(build->sizes) =
                (bs_size){.name = part->label, .bytes = contents.size, .room = part->room};
        build->bytes += contents.size;
        bs_buffer_free(&contents);
    }
    const bs_entry *budget = bs_find_entry(bs_find_section(&build->manifest, BS_GAME, ""), "budget-bytes");
    return good && is_within(budget, build->game.name, (double)build->bytes, diagnostics);
}
