// The one pipeline of the raster targets: options, art, the list of routines, search, link, proof, print.
#include "base/text.h"
#include "targets/cache.h"
#include "targets/raster/back_end.h"
#include "targets/raster/map_back_end.h"
#include "targets/raster/moves.h"
#include "targets/raster/routines.h"

// A long step is made by erasing and drawing, which must leave the background as it was.
static bool settle_erasing(bs_raster_build *build, bs_diagnostics *diagnostics) {
    bs_art *art = &build->art;
    if (!build->options.actions[BS_MOVE])
        return true;
    if (art->erase != BS_CLEAR && art->erase != art->background)
        return bs_bad_usage(diagnostics, "--move erases to the colour of --background. Drop --erase.");
    art->erase = art->background;
    return true;
}

// Code holds palette indices, so one colour in a new place can make every kept search useless.
static void note_palette(const bs_raster_build *build, bs_diagnostics *diagnostics) {
    const bs_request *request = build->request;
    bs_buffer subject = {0};
    bs_buffer order = {0};
    bs_buffer_printf(&subject, "the palette of %s on %s for %s", request->inputs->at[0],
                     build->screen.limits.machine, request->output ? request->output : "");
    BS_EACH(const bs_palette_entry, entry, build->art.palette)
        bs_buffer_add_le(&order, entry->used && !entry->pinned ? entry->rgb : UINT32_MAX, 4);
    bs_buffer last = bs_swap_note(request->cache, bs_buffer_text(&subject), &order);
    int moved = 0;
    for (size_t now = 0; now < order.size; now += 4)
        for (size_t then = 0; then + 4 <= last.size; then += 4)
            moved +=
                now != then && !order.data[now + 3] && memcmp(order.data + now, last.data + then, 4) == 0;
    if (moved)
        bs_warn(
            diagnostics,
            "%s: the change moved %d of its colours to other palette indices, so the routines that use them "
            "are searched again. To keep them still, save the palette with --write-palette and pass it as "
            "--palette.",
            request->inputs->at[0], moved);
    bs_buffer_free(&last);
    bs_buffer_free(&order);
    bs_buffer_free(&subject);
}

static bool load_art(bs_raster_build *build, bs_diagnostics *diagnostics) {
    const bs_request *request = build->request;
    const bs_back_end *back_end = build->back_end;
    bs_art *art = &build->art;
    build->screen.limits.takes_maps = back_end->compile_maps;
    if (!bs_load_art(request->inputs, request->settings, &build->screen.limits, art, diagnostics))
        return false;
    if (!art->maps.count &&
        (!bs_refuse_map_options(request->settings, diagnostics) || !settle_erasing(build, diagnostics) ||
         (back_end->prepare && !back_end->prepare(build, diagnostics))))
        return false;

    bool direct = build->screen.limits.colours == BS_DIRECT_COLOUR;
    if (!direct && request->cache)
        note_palette(build, diagnostics);
    build->colours = bs_alloc(art->palette.count, sizeof *build->colours);
    for (uint32_t i = 0; i < art->palette.count; i++)
        build->colours[i] = direct ? back_end->pixel_of(art->palette.at[i].rgb) : i;

    const char *name = bs_setting(request->settings, "name");
    if (!name)
        name = art->sprites.count ? art->sprites.at->name : art->maps.at->name;
    build->name = bs_symbol_from(name);
    return true;
}

static void search_routine(void *context, size_t index, int worker) {
    (void)worker;
    const bs_raster_build *build = context;
    bs_raster_routine *routine = &build->routines.at[index];
    if (routine->alias_of)
        return;
    bs_raster_job job = bs_job_of(build, routine);
    build->back_end->search(build, routine, &job);
    bs_raster_job_free(&job);
}

static bs_raster_build *begin(const bs_back_end *back_end, const bs_request *request,
                              bs_diagnostics *diagnostics) {
    bs_raster_build *build = bs_alloc(1, back_end->build_size);
    build->back_end = back_end;
    build->request = request;
    if (bs_read_raster_options(request->settings, &build->options, diagnostics) &&
        back_end->configure(build, diagnostics) && load_art(build, diagnostics))
        return build;
    bs_raster_build_free(build);
    return NULL;
}

static bool make_routines(bs_raster_build *build, bs_diagnostics *diagnostics) {
    const bs_back_end *back_end = build->back_end;
    if (!bs_list_routines(build, diagnostics) || (back_end->check && !back_end->check(build, diagnostics)))
        return false;
    bs_run_tasks(&build->request->workers, "searching", build->routines.count, search_routine, build);
    if (bs_has_moves(build))
        bs_choose_moves(build);
    return back_end->link(build, diagnostics);
}

bs_raster_build *bs_build_raster(const bs_back_end *back_end, const bs_request *request,
                                 bs_diagnostics *diagnostics) {
    bs_raster_build *build = begin(back_end, request, diagnostics);
    if (build && make_routines(build, diagnostics))
        return build;
    bs_raster_build_free(build);
    return NULL;
}

void bs_raster_build_free(bs_raster_build *build) {
    if (!build)
        return;
    build->back_end->free_build(build);
    bs_free_routines(build);
    bs_art_free(&build->art);
    bs_strings_free(&build->strings);
    free(build->colours);
    free(build->name);
    free(build);
}

static bool add_outputs(bs_raster_build *build, bs_result *result, bs_diagnostics *diagnostics) {
    const char *demo = bs_setting(build->request->settings, "demo");
    if (build->screen.limits.colours != BS_DIRECT_COLOUR)
        BS_EACH(const bs_palette_entry, entry, build->art.palette)
            *BS_APPEND(result->palette) = entry->rgb;
    return build->back_end->print(build, result, diagnostics) &&
           (!demo || build->back_end->make_demo(build, bs_files_add(&result->files, demo), diagnostics));
}

bool bs_compile_raster(const bs_back_end *back_end, const bs_request *request, bs_result *result,
                       bs_diagnostics *diagnostics) {
    bs_raster_build *build = begin(back_end, request, diagnostics);
    if (!build)
        return false;
    bool good = build->art.maps.count
                    ? back_end->compile_maps(build, result, diagnostics)
                    : make_routines(build, diagnostics) && bs_prove_raster(build, result, diagnostics) &&
                          add_outputs(build, result, diagnostics);
    bs_raster_build_free(build);
    return good;
}
