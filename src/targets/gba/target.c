// The Game Boy Advance in modes 3 and 4. docs/gba.md describes the routines and how to call them.
#include "base/text.h"
#include "machines/gba/emulator.h"
#include "targets/gba/build.h"
#include "targets/gba/output.h"
#include "targets/gba/pack.h"
#include "targets/gba/sound.h"

static bool load_art(gba_build *build, bs_diagnostics *diagnostics) {
    const bs_request *request = build->request;
    bool direct = build->options.mode == 3;
    bs_art_limits limits = {direct ? "the GBA's mode 3" : "the GBA's mode 4",
                            .colours = direct ? BS_DIRECT_COLOUR : 256,
                            .channel_bits = 5,
                            GBA_WIDTH,
                            GBA_HEIGHT,
                            .opaque_pixels = 2 << 20};
    if (!bs_load_art(request->inputs, request->settings, &limits, &build->art, diagnostics))
        return false;
    if (!direct)
        bs_gba_order_palette(build);
    build->colours = bs_alloc(build->art.palette.count, sizeof *build->colours);
    for (uint32_t i = 0; i < build->art.palette.count; i++)
        build->colours[i] = direct ? bs_gba_colour(build->art.palette.at[i].rgb) : i;
    const char *name = bs_setting(request->settings, "name");
    build->name = bs_symbol_from(name ? name : build->art.sprites.at->name);
    return true;
}

bool bs_gba_build(gba_build *build, const bs_request *request, bs_diagnostics *diagnostics) {
    *build = (gba_build){.request = request};
    // Without the emulator there can be no proof, which is better known before the search.
    if (!bs_gba_read_options(request->settings, &build->options, diagnostics) ||
        !bs_gba_check_output(request->settings, diagnostics) || !load_art(build, diagnostics) ||
        !bs_gba_list_routines(build, diagnostics) || !bs_gba_load_emulator(diagnostics))
        return false;
    bs_gba_write_routines(build);
    return bs_gba_place_routines(build, diagnostics) && bs_gba_link(build, diagnostics);
}

void bs_gba_build_free(gba_build *build) {
    BS_EACH(gba_routine, routine, build->routines)
        for (int method = 0; method < GBA_METHODS; method++)
            for (int phase = 0; phase < GBA_MOST_PHASES; phase++)
                free(routine->versions[method][phase].code.at);
    free(build->routines.at);
    free(build->colours);
    free(build->name);
    bs_strings_free(&build->strings);
    bs_arm_program_free(&build->program);
    bs_art_free(&build->art);
}

static void add_results(const gba_build *build, bs_result *result) {
    for (size_t i = 0; i < build->art.palette.count && build->options.mode == 4; i++)
        *BS_APPEND(result->palette) = build->art.palette.at[i].rgb;
    BS_EACH(const bs_arm_piece, piece, build->program.pieces)
        result->total_bytes += piece->section == ARM_EXTERNAL ? 0 : 4 * piece->code.count;
    if (!build->request->output)
        return;
    bs_buffer header = {0};
    bs_gba_write_header(build, &header);
    bs_gba_add_output(
        build->request->output,
        "@ Compiled by Blitsmith for the Game Boy Advance. Change the art, not this file.\n"
        "@ These are C functions in ARM state, which the .h file declares.\n"
        "@ r0 walks over the screen. The other registers hold pixels: a word of them is made by one\n"
        "@ instruction from those at hand, or else loaded from the data that follows the routine.\n"
        "@ STM ignores the low two bits of r0, so it can carry on from where a halfword was stored.\n",
        &build->program, header, &result->files);
}

static bool compile(const bs_request *request, bs_result *result, bs_diagnostics *diagnostics) {
    const char *demo = bs_setting(request->settings, "demo");
    gba_build build;
    bool good = bs_gba_build(&build, request, diagnostics) && bs_gba_prove(&build, result, diagnostics);
    if (good)
        add_results(&build, result);
    good = good && (!demo || bs_gba_make_demo(&build, bs_files_add(&result->files, demo), diagnostics));
    bs_gba_build_free(&build);
    return good;
}

const bs_target bs_gba_target = {
    .name = "gba",
    .title = "Game Boy Advance, modes 3 and 4",
    .options = (const bs_option *const[]){bs_art_options, bs_gba_options, NULL},
    .refusals =
        (const bs_refusal[]){
            {"or", "plain drawing is faster here, and lets outlines overlap too"},
            {"no-runtime org",
             "the linker places the code, and keeps one copy of the variables that files share"},
            {0}},
    .figures = {{"from_address_cycles", NULL, true}},
    .plain_method = "a colour-key loop in IWRAM",
    .compile = compile,
    .convert_score = bs_gba_convert_score,
    .pack = bs_gba_pack,
    .pack_options = bs_gba_pack_options,
};
