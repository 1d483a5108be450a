#include "targets/iigs/arrays.h"

#include "targets/raster/routines.h"

enum { MOST_ARRAY_BYTES = IIGS_BANK - 0x100 };

int bs_iigs_array_row_bytes(const bs_raster_build *raster, const bs_sprite *sprite) {
    int pixels = sprite->frames.at->width;
    BS_EACH(const bs_frame, frame, sprite->frames) {
        bool shifts = !raster->options.aligned || bs_iigs_shift(bs_frame_box(frame), 0);
        for (int y = 0; y < frame->height && shifts; y++)
            if (bs_frame_pixel(frame, frame->width - 1, y) != BS_CLEAR)
                pixels = frame->width + 1;
    }
    return (pixels + 1) / 2;
}

bool bs_iigs_check_arrays(const bs_raster_build *raster, bs_diagnostics *diagnostics) {
    for (size_t i = 0; iigs_build_of(raster)->options.arrays && i < raster->art.sprites.count; i++) {
        const bs_sprite *sprite = &raster->art.sprites.at[i];
        size_t arrays = 2 * sprite->frames.count * (size_t)bs_phase_count(raster, BS_WHOLE);
        size_t bytes = arrays * (size_t)(bs_iigs_array_row_bytes(raster, sprite) * sprite->frames.at->height);
        if (bytes > MOST_ARRAY_BYTES)
            return bs_bad_input(diagnostics,
                                "%s: its arrays would take %zu bytes, and must share a bank of %d. Split it "
                                "with --crop.",
                                sprite->source, bytes, MOST_ARRAY_BYTES);
    }
    return true;
}

static void add_array(const bs_raster_build *raster, const bs_raster_routine *routine, int row_bytes,
                      bool is_mask, bs_w65_code *code) {
    const bs_frame *frame = routine->frame;
    int shift = bs_iigs_shift(bs_frame_box(frame), routine->phase);
    char *name = bs_name_routine(raster, routine, is_mask ? "mask" : "data");
    bs_w65_label(code, W65_LINE_EXPORT, name);
    free(name);
    for (int y = 0; y < frame->height; y++) {
        uint8_t row[IIGS_ROW_BYTES + 1] = {0};
        for (int x = 0; x < 2 * row_bytes; x++) {
            int32_t pixel = bs_frame_pixel(frame, x - shift, y);
            int clear = is_mask ? 0xF : 0;
            int opaque = is_mask ? 0 : pixel;
            row[x / 2] |= (uint8_t)((pixel == BS_CLEAR ? clear : opaque) << (x % 2 ? 0 : 4));
        }
        bs_w65_bytes(code, row, (size_t)row_bytes);
    }
}

// One piece, so that a table of 16-bit addresses reaches them all.
void bs_iigs_add_arrays(iigs_build *build, const bs_sprite *sprite) {
    const bs_raster_build *raster = &build->raster;
    int row_bytes = bs_iigs_array_row_bytes(raster, sprite);
    bs_w65_code code = {0};
    bs_w65_note(&code, "%s as arrays: a screen byte becomes (byte AND mask) OR data.", sprite->name);
    for (int frame = 0; frame < (int)sprite->frames.count; frame++)
        for (int phase = 0; phase < bs_phase_count(raster, BS_WHOLE); phase++) {
            const bs_raster_routine *draw = bs_find_routine(raster, sprite, frame, BS_WHOLE, BS_DRAW, phase);
            for (int is_mask = 0; draw && is_mask < 2; is_mask++)
                add_array(raster, draw, row_bytes, is_mask, &code);
        }
    bs_w65_add_piece(&build->program, &code);
    bs_w65_add_constant(&build->program, sprite->name, "row_bytes", (uint32_t)row_bytes);
}
