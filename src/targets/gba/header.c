#include "targets/gba/header.h"

#include "targets/gba/map_runtime.h"
#include "targets/raster/moves.h"

// Other compiled files may declare it too.
static void write_shared(bs_buffer *out, const char *guard, const char *comment, const char *declaration) {
    bs_buffer_printf(out, "\n#ifndef BLITSMITH_%s\n#define BLITSMITH_%s\n/* %s */\n%s;\n#endif\n", guard,
                     guard, comment, declaration);
}

static void end_with_note(bs_buffer *out, const char *note) {
    bs_buffer_printf(out, *note ? " /* %s */\n" : "%s\n", note);
}

static void write_art_tables(const bs_tables *tables, bs_buffer *out) {
    static const char *const types[] = {[1] = "char", [2] = "short", [4] = "int"};
    if (tables->constants.count) {
        bs_buffer_printf(out, "\nenum {\n");
        BS_EACH(const bs_constant, constant, tables->constants) {
            bool is_last = constant + 1 == tables->constants.at + tables->constants.count;
            bs_buffer_printf(out, "    %s = %d%s", constant->name, (int)constant->value, is_last ? "" : ",");
            end_with_note(out, constant->note);
        }
        bs_buffer_printf(out, "};\n");
    }
    BS_EACH(const bs_table, table, tables->tables) {
        bs_buffer_printf(out, "extern const %s %s %s[%zu];", table->is_signed ? "signed" : "unsigned",
                         types[table->item_bytes], table->name, table->values.count);
        end_with_note(out, table->note);
    }
}

static bs_buffer begin_header(const gba_build *build, const char *advice) {
    const bs_raster_build *raster = &build->raster;
    bs_buffer out = {0};
    bs_buffer_printf(
        &out,
        "/* Compiled by Blitsmith for the Game Boy Advance's mode %d. Change the art, not this file.\n"
        "   %s */\n"
        "#pragma once\n\n"
        "#ifndef BLITSMITH_CALL\n"
        "#ifdef __arm__ /* IWRAM is beyond a plain call's reach from ROM */\n"
        "#define BLITSMITH_CALL __attribute__((long_call))\n"
        "#else\n#define BLITSMITH_CALL\n#endif\n#endif\n\n"
        "#ifdef __cplusplus\nextern \"C\" {\n#endif\n",
        build->options.mode, advice);
    if (build->options.defines_screen)
        write_shared(&out, "SCREEN", "The page to draw on: 0x06000000 at first; the other is 0x0600A000.",
                     "extern volatile void *blit_screen");
    if (raster->options.styles[BS_CLIPPED] || raster->options.styles[BS_BY_ROWS])
        write_shared(&out, "WINDOW",
                     "The window for clipping: the whole screen at first. Right and bottom lie just outside.",
                     "extern int blit_clip_left, blit_clip_right, blit_clip_top, blit_clip_bottom");
    if (build->options.mode == 4)
        bs_buffer_printf(&out, "\nextern const unsigned short %s_palette[256];\n", raster->name);
    if (raster->art.background != BS_CLEAR)
        bs_buffer_printf(&out, "\nenum { %s_background = 0x%X };\n", raster->name,
                         raster->colours[raster->art.background]);
    write_art_tables(&raster->art.tables, &out);
    return out;
}

static void end_header(bs_buffer *out) {
    bs_buffer_printf(out, "\n#ifdef __cplusplus\n}\n#endif\n");
}

// ---- Sprites ----

static void write_sprite(const gba_build *build, const bs_sprite *sprite, bs_buffer *out) {
    static const char mover[] = "(int x, int y, int frame, int dx, int dy, int new_frame);\n";
    const bs_raster_options *options = &build->raster.options;
    const bs_frame *frame = sprite->frames.at;
    const char *name = sprite->name;
    bs_buffer_printf(
        out,
        "\nenum {\n    %s_width = %d,\n    %s_height = %d,\n    %s_origin_x = %d,\n    %s_origin_y = %d,\n",
        name, frame->width, name, frame->height, name, frame->origin_x, name, frame->origin_y);
    if (options->actions[BS_SAVE])
        bs_buffer_printf(out, "    %s_save_bytes = %d, /* of a buffer, which must be aligned to 4 */\n", name,
                         build->save_bytes[sprite - build->raster.art.sprites.at]);
    if (build->options.screen && !build->options.defines_screen)
        bs_buffer_printf(out, "    %s_needs_screen_%s = 1, /* lets code insist on this --screen */\n", name,
                         build->options.screen);
    bs_buffer_printf(out, "    %s_frames = %zu\n};\n", name, sprite->frames.count);
    if (options->font)
        bs_buffer_printf(out, "extern const signed char %s_glyphs[128];\n", name);
    if (options->ink)
        bs_buffer_printf(
            out, "BLITSMITH_CALL void %s_print_in(int x, int y, const char *text, int colour);\n", name);
    if (bs_has_moves(&build->raster))
        bs_buffer_printf(out, "BLITSMITH_CALL void %s_move%s", name, mover);
    if (options->actions[BS_UNCOVER])
        bs_buffer_printf(out, "BLITSMITH_CALL void %s_uncover%s", name, mover);
}

// For all the frames of this routine's kind.
static void write_functions(const gba_build *build, const bs_raster_routine *first, bs_buffer *out) {
    const char *name = first->sprite->name, *kind = bs_kind_of(first);
    const char *more = bs_actions[first->action].takes_buffer ? ", void *buffer" : "";
    size_t frames = first->sprite->frames.count;
    bs_buffer_printf(out, "\n");
    for (size_t frame = 0; frame < frames; frame++) {
        char *function = bs_gba_function_name(first, (int)frame);
        bs_buffer_printf(out, "BLITSMITH_CALL void %s(int x, int y%s);\n", function, more);
        free(function);
    }
    bs_buffer_printf(out,
                     "extern void (*const %s_%s_table[%zu])(int x, int y%s);\n"
                     "static __inline__ void %s_%s_any(int x, int y%s, int frame) {\n"
                     "    %s_%s_table[frame](x, y%s);\n"
                     "}\n",
                     name, kind, frames, more, name, kind, more, name, kind, *more ? ", buffer" : "");
    if (build->raster.options.font && build->raster.screen.prints[first->action]) {
        char *printer = bs_gba_printer_name(first);
        bs_buffer_printf(out, "BLITSMITH_CALL void %s(int x, int y, const char *text);\n", printer);
        free(printer);
    }
}

bs_buffer bs_gba_sprite_header(const gba_build *build) {
    const bs_raster_build *raster = &build->raster;
    bs_buffer out = begin_header(
        build, "x and y place a frame's origin. Unless a routine clips, the frame must lie on the screen.");
    for (size_t i = 0; i < raster->first_step; i++) {
        const bs_raster_routine *routine = &raster->routines.at[i];
        if (i == 0 || routine->sprite != routine[-1].sprite)
            write_sprite(build, routine->sprite, &out);
        if (bs_gba_leads_kind(raster, routine))
            write_functions(build, routine, &out);
    }
    end_header(&out);
    return out;
}

// ---- Maps ----

bs_buffer bs_gba_map_header(const gba_build *build) {
    bs_buffer out = begin_header(build, "Call a map's reset before anything else.");
    write_shared(&out, "MAP", "How a map's state begins. Only read it.",
                 "struct blit_map {\n"
                 "    int camera_x, camera_y, view_x, view_y, view_width, view_height;\n"
                 "    int last_camera_x, last_camera_y, alignment, scroll_count;\n"
                 "    const struct blit_scroll {\n"
                 "        int dx, dy;\n"
                 "        const void *patches;\n"
                 "    } *scrolls;\n"
                 "}");
    BS_EACH(const bs_map, map, build->raster.art.maps) {
        bs_buffer_printf(&out, "\nextern struct blit_map %s_map;\n", map->name);
        for (const gba_map_function *each = bs_gba_map_functions; each->name; each++)
            bs_buffer_printf(&out, "BLITSMITH_CALL %s %s_%s(%s);\n", each->result, map->name, each->name,
                             each->parameters);
    }
    end_header(&out);
    return out;
}
