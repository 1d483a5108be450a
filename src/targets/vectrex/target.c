// The Vectrex. docs/vectrex.md describes the routines and how to call them.
#include "targets/vectrex/calls.h"
#include "targets/vectrex/sound.h"
#include "targets/vectrex/syntax.h"

bool bs_vx_build(vx_build *build, const bs_request *request, bs_diagnostics *diagnostics) {
    *build = (vx_build){.request = request};
    if (!bs_vx_read_options(build, diagnostics) ||
        !bs_load_line_art(request->inputs, request->settings, &build->art, diagnostics))
        return false;
    build->runtime = bs_vx_runtime(build->options.profile, build->options.ramp);
    return bs_vx_list_routines(build, diagnostics) && bs_vx_write_coordinates(build, diagnostics) &&
           bs_vx_write_routines(build, diagnostics) && bs_vx_write_text(build, diagnostics);
}

void bs_vx_build_free(vx_build *build) {
    BS_EACH(vx_routine, routine, build->routines)
        bs_buffer_free(&routine->version.code.text);
    free(build->routines.at);
    free(build->options.idle_calls.at);
    bs_strings_free(&build->strings);
    bs_line_art_free(&build->art);
    bs_buffer_free(&build->runtime.code.text);
    bs_buffer_free(&build->tables.text);
    bs_buffer_free(&build->text.text);
}

static bool write_output(const vx_build *build, bs_files *files, bs_diagnostics *diagnostics) {
    const char *path = build->request->output;
    if (build->options.syntax != VX_BINARY) {
        bs_vx_spell_output(build, bs_files_add(files, path));
        char *header = bs_path_with_extension(path, ".h");
        if (build->options.calling != VX_FROM_ASSEMBLY)
            bs_vx_write_header(build, bs_files_add(files, header));
        free(header);
        return true;
    }
    bs_assembly assembly;
    char *head = bs_format(" org %d\n", build->options.origin),
         *symbols = bs_path_with_extension(path, ".sym");
    bool good = bs_vx_assemble(build, head, &assembly, bs_files_add(files, path), diagnostics);
    if (!bs_is_standard_stream(path))
        bs_write_labels(&assembly, bs_files_add(files, symbols));
    bs_assembly_free(&assembly);
    free(head);
    free(symbols);
    return good;
}

static bool compile(const bs_request *request, bs_result *result, bs_diagnostics *diagnostics) {
    const char *demo = bs_setting(request->settings, "demo");
    vx_build build;
    bool good = bs_vx_build(&build, request, diagnostics) && bs_vx_prove(&build, result, diagnostics) &&
                (!request->output || write_output(&build, &result->files, diagnostics)) &&
                (!demo || bs_vx_make_demo(&build, bs_files_add(&result->files, demo), diagnostics));
    bs_vx_build_free(&build);
    return good;
}

static const char *side_extension(const bs_settings *settings) {
    vx_options options;
    bs_diagnostics ignored = {0}; // the compilation reports a bad one
    bs_vx_read_syntax(settings, &options, &ignored);
    bs_diagnostics_free(&ignored);
    return options.syntax == VX_BINARY ? ".sym" : options.calling != VX_FROM_ASSEMBLY ? ".h" : NULL;
}

const bs_target bs_vectrex_target = {
    .name = "vectrex",
    .title = "Vectrex, from SVG",
    .options = (const bs_option *const[]){bs_drawing_options, bs_vx_options, NULL},
    .refusals =
        (const bs_refusal[]){
            {"transparent palette remap quantize colours dither ink background",
             "a beam has brightness, and no colours"},
            {"erase restore save or no-draw", "the beam draws the whole picture anew in each frame"},
            {"clip clip-rows", "a beam is not clipped: keep a sprite inside the safe area"},
            {"aligned", "a sprite can go to any position"},
            {"margin spacing crop grid islands slices", "line art is cut by --frame, --layers or --groups"},
            {"resize", "line art has no pixels: give it a --scale"},
            {"for", "line art shares no palette, so compile each file in a call of its own"},
            {"map level hide show collision removable spare cell view scroll move",
             "there is no screen to keep: the beam draws all of it in each frame"},
            {"font characters", "use --advance, which makes frames into glyphs"},
            {0}},
    .figures = {{"idle_cycles", "idle", true},
                {"plain_cycles", "BIOS-style", true},
                {"frame_percent", "% of 50 Hz", false}},
    .plain_method = "a BIOS-style list at one scale",
    .compile = compile,
    .side_extension = side_extension,
    .convert_score = bs_vectrex_convert_score,
};
