#include "targets/gba/output.h"

#include "asm/arm_print.h"
#include "base/text.h"

bool bs_gba_check_output(const bs_settings *settings, bs_diagnostics *diagnostics) {
    static const char *const wrong[] = {".h", ".c", ".bin", ".gba", ".o"};
    const char *path = bs_setting(settings, "output"), *syntax = bs_setting(settings, "syntax");
    if (syntax && !bs_equal_ignoring_case(syntax, "gnu"))
        return bs_bad_usage(diagnostics, "the GBA's output is always for GNU as. Drop --syntax.");
    for (size_t i = 0; i < BS_COUNT(wrong) && path; i++)
        if (bs_equal_ignoring_case(bs_path_extension(path), wrong[i]))
            return bs_bad_usage(diagnostics,
                                "%s: the output is GNU assembly, with a .h beside it. End its name in .s.",
                                path);
    return true;
}

void bs_gba_add_output(const char *path, const char *heading, const bs_arm_program *program, bs_buffer header,
                       bs_files *files) {
    bs_buffer *assembly = bs_files_add(files, path);
    bs_buffer_printf(assembly, "%s", heading);
    bs_arm_print(program, assembly);
    if (bs_is_standard_stream(path)) {
        bs_buffer_free(&header);
        return;
    }
    char *beside = bs_path_with_extension(path, ".h");
    *bs_files_add(files, beside) = header;
    free(beside);
}

static void add_iwram_claims(const gba_build *build, bs_fast_memory *memory) {
    memory->limit = (size_t)build->options.iwram;
    BS_EACH(const gba_claim, claim, build->claims) {
        *BS_APPEND(memory->claims) = (bs_fast_claim){.bytes = claim->bytes, .gain = claim->gain};
        memory->used += claim->granted ? claim->bytes : 0;
    }
}

void bs_gba_add_compiled_output(const gba_build *build, bs_buffer header, bs_result *result) {
    BS_EACH(const bs_arm_piece, piece, build->program.pieces)
        result->total_bytes += piece->section == ARM_EXTERNAL ? 0 : 4 * piece->code.count;
    add_iwram_claims(build, &result->fast_memory);
    if (!build->raster.request->output) {
        bs_buffer_free(&header);
        return;
    }
    bs_buffer heading = {0};
    bs_buffer_printf(
        &heading,
        "@ Compiled by Blitsmith for the Game Boy Advance. Change the art, not this file.\n"
        "@ These are C functions in ARM state, which the .h file declares.\n"
        "@ r0 walks over the screen. The other registers hold pixels: a word of them is made by one\n"
        "@ instruction from those at hand, or else loaded from the data that follows the routine.\n"
        "@ STM ignores the low two bits of r0, so it can carry on from where a halfword was stored.\n");
    BS_EACH(const bs_constant, constant, build->raster.art.tables.constants)
        bs_buffer_printf(&heading, "    .equ    %s, %d%s%s\n", constant->name, (int)constant->value,
                         *constant->note ? " @ " : "", constant->note);
    bs_gba_add_output(build->raster.request->output, bs_buffer_text(&heading), &build->program, header,
                      &result->files);
    bs_buffer_free(&heading);
}
