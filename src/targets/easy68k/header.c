// The declarations for the C header that goes with the output for GNU as.
#include "targets/easy68k/build.h"
#include "targets/raster/moves.h"

static void declare_sprite(const bs_raster_build *raster, const bs_sprite *sprite, bs_buffer *out) {
    static const char *const step = "(int x, int y, int frame, int dx, int dy, int to_frame)";
    const bs_frame *frame = sprite->frames.at;
    const char *name = sprite->name;
    bs_buffer_printf(out, "\nenum { %s_width = %d, %s_height = %d, %s_frames = %zu };\n", name, frame->width,
                     name, frame->height, name, sprite->frames.count);
    bs_buffer_printf(out, "enum { %s_origin_x = %d, %s_origin_y = %d };\n", name, frame->origin_x, name,
                     frame->origin_y);
    if (raster->options.ink)
        bs_buffer_printf(out, "void %s_print_in(int x, int y, const char *text, unsigned colour);\n", name);
    if (bs_has_moves(raster))
        bs_buffer_printf(out, "void %s_move%s;\n", name, step);
    if (raster->options.actions[BS_UNCOVER])
        bs_buffer_printf(out, "void %s_uncover%s;\n", name, step);
}

static const char *parameters_of(const easy_build *build, const bs_raster_routine *routine) {
    if (routine->action == BS_REPAINT)
        return "int x, int y, int width, int height";
    if (routine->style == BS_CLIPPED)
        return "int x, int y, const short box[4]";
    return easy_is_backdrop(build) ? "void" : "int x, int y";
}

void bs_easy_declare_routines(const easy_build *build, bs_buffer *out) {
    const bs_raster_build *raster = &build->raster;
    for (size_t i = 0; i < raster->routines.count; i++) {
        const bs_raster_routine *routine = &raster->routines.at[i];
        const bs_sprite *sprite = routine->sprite;
        const char *parameters = parameters_of(build, routine);
        bool steps = i >= raster->first_step;
        if (!steps && (i == 0 || sprite != routine[-1].sprite))
            declare_sprite(raster, sprite, out);
        bs_buffer_printf(out, "void %s(%s);\n", routine->name, parameters);
        if (steps || (size_t)routine->frame_number + 1 < sprite->frames.count)
            continue;
        bs_buffer_printf(out, "extern void (*const %s_%s_table[%zu])(%s);\n", sprite->name,
                         bs_kind_of(routine), sprite->frames.count, parameters);
        if (easy_has_printer(raster, routine))
            bs_buffer_printf(out, "void %s_print%s(int x, int y, const char *text);\n", sprite->name,
                             easy_printer_ending(routine->action));
    }
}
