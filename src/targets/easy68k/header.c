// The C header that goes with the output for GNU as.
#include "targets/easy68k/build.h"

static void write_constants(const bs_sprite *sprite, bs_buffer *out) {
    const bs_frame *frame = sprite->frames.at;
    const char *name = sprite->name;
    bs_buffer_printf(out, "\nenum { %s_width = %d, %s_height = %d, %s_frames = %zu };\n", name, frame->width,
                     name, frame->height, name, sprite->frames.count);
    bs_buffer_printf(out, "enum { %s_origin_x = %d, %s_origin_y = %d };\n", name, frame->origin_x, name,
                     frame->origin_y);
}

void bs_easy_write_header(const easy_build *build, bs_buffer *out) {
    bs_buffer_printf(
        out,
        "/* Compiled by Blitsmith for EASy68K. Change the art, not this file.\n"
        "   The pen must be 1 wide and the drawing mode 4. The pen's and the fill's colours are lost. */\n"
        "#pragma once\n");
    BS_EACH(const easy_routine, routine, build->routines) {
        const bs_sprite *sprite = routine->sprite;
        const char *parameters = routine->action == EASY_RESTORE ? "int x, int y, int width, int height"
                                 : build->options.backdrop       ? "void"
                                                                 : "int x, int y";
        if (routine == build->routines.at || sprite != routine[-1].sprite)
            write_constants(sprite, out);
        bs_buffer_printf(out, "void %s(%s);\n", routine->name, parameters);
        if ((size_t)easy_frame_number(routine) + 1 < sprite->frames.count)
            continue;
        bs_buffer_printf(out, "extern void (*const %s_%s_table[%zu])(%s);\n", sprite->name,
                         easy_kind(routine->action), sprite->frames.count, parameters);
        if (build->options.font)
            bs_buffer_printf(out, "void %s_print%s(int x, int y, const char *text);\n", sprite->name,
                             easy_printer_ending(routine->action));
    }
}
