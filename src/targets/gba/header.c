// The C header that goes with the assembly. It suits C89 with GCC's extensions, and C++.
#include "targets/gba/build.h"

// Other compiled files may declare it too.
static void write_shared(bs_buffer *out, const char *guard, const char *comment, const char *variables) {
    bs_buffer_printf(out, "\n#ifndef BLITSMITH_%s\n#define BLITSMITH_%s\n/* %s */\nextern %s;\n#endif\n",
                     guard, guard, comment, variables);
}

static void write_variables(const gba_build *build, bs_buffer *out) {
    const gba_options *options = &build->options;
    if (options->defines_screen)
        write_shared(out, "SCREEN", "The page to draw on: 0x06000000 at first; the other is 0x0600A000.",
                     "volatile void *blit_screen");
    if (options->styles[GBA_CLIPPED] || options->styles[GBA_BY_ROWS])
        write_shared(out, "WINDOW",
                     "The window for clipping: the whole screen at first. Right and bottom lie just outside.",
                     "int blit_clip_left, blit_clip_right, blit_clip_top, blit_clip_bottom");
    if (options->mode == 4)
        bs_buffer_printf(out, "\nextern const unsigned short %s_palette[256];\n", build->name);
    if (build->art.background != BS_CLEAR)
        bs_buffer_printf(out, "\nenum { %s_background = 0x%X };\n", build->name,
                         build->colours[build->art.background]);
}

static void write_constants(const gba_build *build, const bs_sprite *sprite, bs_buffer *out) {
    const bs_frame *frame = sprite->frames.at;
    const char *name = sprite->name;
    bs_buffer_printf(
        out,
        "\nenum {\n    %s_width = %d,\n    %s_height = %d,\n    %s_origin_x = %d,\n    %s_origin_y = %d,\n",
        name, frame->width, name, frame->height, name, frame->origin_x, name, frame->origin_y);
    if (build->options.actions[GBA_SAVE])
        bs_buffer_printf(out, "    %s_save_bytes = %d, /* of a buffer, which must be aligned to 4 */\n", name,
                         bs_gba_save_bytes(build, sprite));
    bs_buffer_printf(out, "    %s_frames = %zu\n};\n", name, sprite->frames.count);
    if (build->options.font)
        bs_buffer_printf(out, "extern const signed char %s_glyphs[128];\n", name);
}

static void write_printer(const gba_routine *routine, bs_buffer *out) {
    const char *name = routine->sprite->name;
    bool plain = routine->style == GBA_WHOLE && routine->action == GBA_DRAW;
    bs_buffer_printf(out,
                     "static __inline__ void %s_print%s%s(int x, int y, const char *text) {\n"
                     "    int left = x;\n"
                     "    for (; *text; text++) {\n"
                     "        int glyph = *text & 0x80 ? -1 : %s_glyphs[*text & 0x7F];\n"
                     "        if (glyph >= 0)\n"
                     "            %s_%s_table[glyph](x, y);\n"
                     "        x = *text == '\\n' ? left : x + %s_width;\n"
                     "        y += *text == '\\n' ? %s_height : 0;\n"
                     "    }\n"
                     "}\n",
                     name, plain ? "" : "_", plain ? "" : routine->kind, name, name, routine->kind, name,
                     name);
}

// For the routines of one kind, from that of the first frame on.
static void write_functions(const gba_build *build, const gba_routine *first, bs_buffer *out) {
    const char *name = first->sprite->name, *kind = first->kind;
    const char *more = gba_takes_buffer(first) ? ", void *buffer" : "";
    size_t frames = first->sprite->frames.count;
    bs_buffer_printf(out, "\n");
    for (size_t i = 0; i < frames; i++)
        bs_buffer_printf(out, "BLITSMITH_CALL void %s(int x, int y%s);\n", first[i].names[0], more);
    bs_buffer_printf(out,
                     "extern void (*const %s_%s_table[%zu])(int x, int y%s);\n"
                     "static __inline__ void %s_%s_any(int x, int y%s, int frame) {\n"
                     "    %s_%s_table[frame](x, y%s);\n"
                     "}\n",
                     name, kind, frames, more, name, kind, more, name, kind, *more ? ", buffer" : "");
    if (build->options.font && !gba_takes_buffer(first))
        write_printer(first, out);
}

void bs_gba_write_header(const gba_build *build, bs_buffer *out) {
    bs_buffer_printf(
        out,
        "/* Compiled by Blitsmith for the Game Boy Advance's mode %d. Change the art, not this file.\n"
        "   x and y place a frame's origin. Unless a routine clips, the frame must lie on the screen. */\n"
        "#pragma once\n\n"
        "#ifndef BLITSMITH_CALL\n"
        "#ifdef __arm__ /* IWRAM is beyond a plain call's reach from ROM */\n"
        "#define BLITSMITH_CALL __attribute__((long_call))\n"
        "#else\n#define BLITSMITH_CALL\n#endif\n#endif\n\n"
        "#ifdef __cplusplus\nextern \"C\" {\n#endif\n",
        build->options.mode);
    write_variables(build, out);
    BS_EACH(const gba_routine, routine, build->routines) {
        if (routine == build->routines.at || routine->sprite != routine[-1].sprite)
            write_constants(build, routine->sprite, out);
        if (gba_frame_number(routine) == 0)
            write_functions(build, routine, out);
    }
    bs_buffer_printf(out, "\n#ifdef __cplusplus\n}\n#endif\n");
}
