// The Apple IIGS in 320 mode. docs/iigs.md describes the routines and how to call them.
#include "base/text.h"
#include "targets/iigs/disk.h"
#include "targets/iigs/runtime.h"
#include "targets/iigs/sound.h"

static bool load_art(iigs_build *build, bs_diagnostics *diagnostics) {
    const bs_request *request = build->request;
    // ORing suits a background of index 0, so no search may give that to the art.
    bs_art_limits limits = {"the IIGS",
                            .colours = 16,
                            .channel_bits = 4,
                            IIGS_WIDTH,
                            IIGS_HEIGHT,
                            .opaque_pixels = 8 << 20,
                            .needs_index_0 = build->options.actions[IIGS_OR]};
    if (!bs_load_art(request->inputs, request->settings, &limits, &build->art, diagnostics))
        return false;
    const char *name = bs_setting(request->settings, "name");
    build->name = bs_symbol_from(name ? name : build->art.sprites.at->name);
    return true;
}

bool bs_iigs_build(iigs_build *build, const bs_request *request, bs_diagnostics *diagnostics) {
    *build = (iigs_build){.request = request};
    if (!bs_iigs_read_options(request, &build->options, diagnostics) || !load_art(build, diagnostics))
        return false;
    bs_iigs_order_palette(build);
    return bs_iigs_list_routines(build, diagnostics) && bs_iigs_write_routines(build, diagnostics) &&
           bs_iigs_link(build, diagnostics);
}

void bs_iigs_build_free(iigs_build *build) {
    BS_EACH(iigs_routine, routine, build->routines) {
        free(routine->plan.cells);
        bs_w65_free(&routine->code);
    }
    free(build->routines.at);
    free(build->name);
    bs_strings_free(&build->strings);
    bs_w65_program_free(&build->program);
    bs_art_free(&build->art);
}

static bool print(iigs_build *build, bs_result *result, bs_diagnostics *diagnostics) {
    const iigs_options *options = &build->options;
    BS_EACH(const bs_palette_entry, entry, build->art.palette)
        *BS_APPEND(result->palette) = entry->rgb;
    BS_EACH(const bs_w65_piece, piece, build->program.pieces)
        result->total_bytes += piece->external ? 0 : piece->code.size;
    if (!build->request->output)
        return true;
    bs_w65_code heading = {0};
    bs_iigs_write_heading(build, &heading);
    const char *segment = options->segment ? options->segment
                          : options->syntax == W65_CA65
                              ? "CODE"
                              : bs_strings_add(&build->strings, "%s_code", build->name);
    bool printed = bs_w65_print(
        &build->program, &(bs_w65_printing){options->syntax, build->request->output, segment, &heading},
        &result->files, diagnostics);
    bs_w65_free(&heading);
    return printed;
}

static bool compile(const bs_request *request, bs_result *result, bs_diagnostics *diagnostics) {
    const char *demo = bs_setting(request->settings, "demo");
    iigs_build build;
    bool good = bs_iigs_build(&build, request, diagnostics) && bs_iigs_prove(&build, result, diagnostics) &&
                print(&build, result, diagnostics) &&
                (!demo || bs_iigs_make_demo(&build, bs_files_add(&result->files, demo), diagnostics));
    bs_iigs_build_free(&build);
    return good;
}

const bs_target bs_iigs_target = {
    .name = "iigs",
    .title = "Apple IIGS, 320 mode",
    .options = (const bs_option *const[]){bs_art_options, bs_iigs_options, NULL},
    .figures = {{"body_cycles", NULL, true}, {"microseconds", "microseconds", false}},
    .plain_method = "a plain masked loop",
    .compile = compile,
    .convert_score = bs_iigs_convert_score,
    .pack = bs_iigs_pack,
};
