#include "targets/vectrex/plain.h"

#include "asm/vectrex/dialect.h"
#include "targets/vectrex/harness.h"
#include "targets/vectrex/task.h"

// Each vector is a pattern for the shift register, y and x. A pattern of 1 ends a list.
static const char driver[] =
    " setdp $D0\n"
    " ldx #lists\n"
    "list lda ,x+\n sta $D004\n"
    "vector ldd 1,x\n sta $D001\n clr $D000\n lda ,x\n leax 3,x\n inc $D000\n stb $D001\n"
    " sta $D00A\n clr $D005\n ldd #$0040\n"
    "wait bitb $D00D\n beq wait\n nop\n sta $D00A\n"
    " lda ,x\n ble vector\n"
    " leax 1,x\n tst ,x\n bne list\n rts\n"
    "lists\n";

// Only the count of vectors bears on the time, so their strengths are left at 0.
static void add_vectors(bs_buffer *image, double span, int scale, uint8_t pattern) {
    for (int i = 0; i < (int)ceil(span / scale); i++)
        bs_buffer_add(image, (const uint8_t[]){pattern, 0, 0}, 3);
}

int64_t bs_vx_plain_cycles(const bs_strokes *strokes, bool is_sprite) {
    enum { LEAST_SCALE = 5 };
    bs_assembly assembly;
    bs_buffer image = {0};
    bs_diagnostics unused = {0};
    bs_assemble(&bs_vectrex_dialect, &(bs_source){"plain", driver}, &assembly, &unused);
    bs_vectrex_dialect.write_image(&assembly, "plain", &image, &unused);
    bs_assembly_free(&assembly);
    if (is_sprite)
        bs_buffer_add(&image, (const uint8_t[]){INT8_MAX, 0, 0, 0, 1}, 5);
    // The least scale at which the longest stroke is one vector, up to the usual $7F.
    int scale = LEAST_SCALE;
    BS_EACH(const bs_stroke, stroke, *strokes)
        scale = BS_MAX(scale, (int)fmin(ceil(vx_span(stroke->ends[0], stroke->ends[1])), INT8_MAX));
    bs_buffer_add_le(&image, (uint32_t)scale, 1);
    bs_point at = {0};
    BS_EACH(const bs_stroke, stroke, *strokes) {
        add_vectors(&image, vx_span(at, stroke->ends[0]) - 0.01, scale, 0);
        add_vectors(&image, fmax(vx_span(stroke->ends[0], stroke->ends[1]), 1), scale, 0xFF);
        at = stroke->ends[1];
    }
    bs_buffer_add_le(&image, 1, 2);
    vx_harness *harness = bs_vx_harness_new(&image, VECTREX_FAST, VECTREX_USUAL_RAMP);
    int64_t cycles =
        strokes->count && image.size <= VECTREX_CARTRIDGE_BYTES ? bs_vx_call(harness, 0, 0, 0) : 0;
    bs_vx_harness_free(harness);
    bs_buffer_free(&image);
    return cycles;
}
