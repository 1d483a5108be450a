// The 68000 under EASy68K. docs/easy68k.md describes the routines and how to call them.
#include "targets/easy68k/build.h"
#include "targets/easy68k/sound.h"

bool bs_easy_build(easy_build *build, const bs_request *request, bs_diagnostics *diagnostics) {
    static const bs_art_limits limits = {"EASy68K",       BS_DIRECT_COLOUR, .channel_bits = 8,
                                         BS_LONGEST_SIDE, BS_LONGEST_SIDE,  BS_MOST_PIXELS};
    *build = (easy_build){.request = request};
    if (!bs_easy_read_options(request, &build->options, diagnostics) ||
        !bs_load_art(request->inputs, request->settings, &limits, &build->art, diagnostics) ||
        !bs_easy_list_routines(build, diagnostics))
        return false;
    bs_easy_search(build);
    return bs_easy_link(build, diagnostics);
}

void bs_easy_build_free(easy_build *build) {
    BS_EACH(easy_routine, routine, build->routines) {
        bs_easy_grid_free(&routine->grid);
        bs_easy_free_tiles(routine->tiles);
        free(routine->drawing.shapes.at);
        free(routine->without_table.at);
    }
    free(build->routines.at);
    free(build->stem);
    bs_buffer_free(&build->text);
    bs_buffer_free(&build->draft.text);
    bs_assembly_free(&build->assembly);
    bs_strings_free(&build->strings);
    bs_art_free(&build->art);
}

static void print(const easy_build *build, bs_result *result) {
    const char *output = build->request->output;
    result->total_bytes = build->assembly.segments.at->bytes.size;
    if (!output)
        return;
    if (build->options.syntax == M68_MOTOROLA) {
        bs_easy_add_with_returns(bs_buffer_text(&build->text), bs_files_add(&result->files, output));
        return;
    }
    bs_m68_spell(&build->draft, M68_GNU, build->stem, bs_files_add(&result->files, output));
    if (bs_is_standard_stream(output))
        return;
    char *beside = bs_path_with_extension(output, ".h");
    bs_easy_write_header(build, bs_files_add(&result->files, beside));
    free(beside);
}

static bool compile(const bs_request *request, bs_result *result, bs_diagnostics *diagnostics) {
    const char *demo = bs_setting(request->settings, "demo");
    easy_build build;
    bool good = bs_easy_build(&build, request, diagnostics) && bs_easy_prove(&build, result, diagnostics);
    if (good)
        print(&build, result);
    good = good && (!demo || bs_easy_make_demo(&build, bs_files_add(&result->files, demo), diagnostics));
    bs_easy_build_free(&build);
    return good;
}

const bs_target bs_easy68k_target = {
    .name = "easy68k",
    .title = "68000 under EASy68K",
    .options = (const bs_option *const[]){bs_art_options, bs_easy_options, NULL},
    .refusals = (const bs_refusal[]){{"clip clip-rows", "the window clips all drawing itself"},
                                     {"aligned", "one routine serves every x"},
                                     {"restore save", "reading the window back is slow. Compile the "
                                                      "background with --backdrop, and restore from that"},
                                     {"or", "plain drawing lets outlines overlap too"},
                                     {"no-runtime", "each file stands alone"},
                                     {"org", "the output is source, which your ORG places"},
                                     {0}},
    .figures = {{"instructions", "instructions", true}, {"traps", "traps", true}},
    .unit = "instructions",
    .plain_method = "the usual loop over the pixels",
    .compile = compile,
    .convert_score = bs_easy68k_convert_score,
};
