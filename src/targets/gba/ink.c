// For --ink: a printer that is given its colour. Each glyph is straight code that stores one register.
#include "art/font.h"
#include "asm/arm_text.h"
#include "targets/gba/callers.h"

// What a glyph is given: a halfword's address at its corner, and the ink for both, the low and the high
// pixel.
enum { TO = 0, INK = 1, SCRATCH = 2, LOW_INK = 3, HIGH_INK = ARM_IP, LONGEST_OFFSET = 254 };

static const char printer[] =
    "        push    {r4-r10, lr}\n"
    "        rsb     r1, r1, r1, lsl #4\n"
    "        add     r0, r0, r1, lsl #4      @ x + 240 y\n"
    "        ldr     r4, =SCREEN\n"
    ".if BY_POINTER\n"
    "        ldr     r4, [r4, #0]\n"
    ".endif\n"
    "        add     r4, r4, r0, lsl #PIXEL_SHIFT\n"
    "        ldr     r0, =ORIGIN\n"
    "        sub     r4, r4, r0              @ the glyph's corner\n"
    "        mov     r7, r4                  @ where a line begins\n"
    "        mov     r6, r2                  @ the text\n"
    "        ldr     r5, =LINE\n"
    "        ldr     r9, =WIDTH\n"
    "        ldr     r8, =TABLE\n"
    ".if PAIRS\n"
    "        and     r3, r3, #255\n"
    "        mov     r12, r3, lsl #8\n"
    "        orr     r1, r3, r12             @ two pixels of ink\n"
    ".else\n"
    "        mov     r1, r3                  @ the ink\n"
    ".endif\n"
    "next:   ldrb    r2, [r6], #1\n"
    "        cmp     r2, #0\n"
    "        popeq   {r4-r10, lr}\n"
    "        bxeq    lr\n"
    "        cmp     r2, #10                 @ a new line?\n"
    "        addeq   r7, r7, r5\n"
    "        moveq   r4, r7\n"
    "        beq     next\n"
    "        bic     r0, r4, #1\n"
    "        and     r10, r4, #1\n"
    "        add     r4, r4, r9\n"
    "        cmp     r2, #128\n"
    "        bhs     next\n"
    ".if PAIRS\n"
    "        add     r2, r10, r2, lsl #1\n"
    ".endif\n"
    "        ldr     r2, [r8, r2, lsl #2]    @ the glyph's routine, if there is one\n"
    "        cmp     r2, #0\n"
    "        movne   lr, pc\n"
    "        bxne    r2\n"
    "        b       next\n";

// Moves TO on until a store can reach the byte at `offset` from the corner, and returns the store's own
// offset.
static int reach(int offset, int *moved, bs_arm_code *code) {
    while (offset - *moved > LONGEST_OFFSET) {
        int step = BS_MIN(offset - *moved, 0x3FC) & ~3;
        bs_arm_add(code, bs_arm_alu(ARM_ADD, TO, TO, bs_arm_immediate((uint32_t)step)));
        *moved += step;
    }
    return offset - *moved;
}

static void write_glyph(const bs_frame *glyph, int pixel_bytes, int phase, bs_arm_code *code) {
    int moved = 0, pixels = 2 / pixel_bytes; // in a halfword
    for (int y = 0; y < glyph->height; y++)
        for (int x = -phase; x < glyph->width; x += pixels) {
            bool low = bs_frame_pixel(glyph, x, y) != BS_CLEAR;
            bool high = bs_frame_pixel(glyph, x + pixels - 1, y) != BS_CLEAR;
            if (!low && !high)
                continue;
            int offset = reach((y * GBA_WIDTH + x + phase) * pixel_bytes, &moved, code);
            // Video memory takes no byte by itself, so a lone pixel's neighbour is fetched and stored again.
            if (low != high) {
                bs_arm_add(code, ARM_LOAD | bs_arm_single(ARM_BYTE, SCRATCH, TO, offset + low, ARM_OFFSET));
                bs_arm_add(code, bs_arm_alu(ARM_ORR, SCRATCH, low ? LOW_INK : HIGH_INK,
                                            arm_shifted(SCRATCH, ARM_LSL, low ? 8 : 0)));
            }
            bs_arm_add(code, bs_arm_single(ARM_HALF, low == high ? INK : SCRATCH, TO, offset, ARM_OFFSET));
        }
}

static const char *glyph_name(gba_build *build, const bs_sprite *font, int frame, int phase) {
    return bs_strings_add(&build->raster.strings, "%s_in_%d_%d", font->name, frame, phase);
}

static bs_arm_code *add_local(gba_build *build, const char *name, const char *comment) {
    bs_arm_piece *piece = bs_arm_add_piece(&build->program, name, ARM_IN_ROM, comment);
    piece->is_local = true;
    return &piece->code;
}

static void add_glyphs(gba_build *build, const bs_sprite *font, const char *table_name) {
    int frames[BS_FONT_CODES], pixel_bytes = build->options.pixel_bytes, phases = 2 / pixel_bytes;
    bs_map_font(font, build->raster.request->settings, frames, &(bs_diagnostics){0}); // checked with the list
    bool written[BS_FONT_CODES] = {0};                                                // by frame
    for (int character = 0; character < BS_FONT_CODES; character++) {
        int frame = frames[character];
        if (frame == BS_NO_GLYPH || written[frame])
            continue;
        written[frame] = true;
        for (int phase = 0; phase < phases; phase++) {
            bs_arm_code *code = add_local(build, glyph_name(build, font, frame, phase), NULL);
            write_glyph(&font->frames.at[frame], pixel_bytes, phase, code);
            bs_arm_assemble(code, "        bx      lr\n", (const bs_arm_constant[]){{0}},
                            &build->raster.strings);
        }
    }
    bs_arm_code *table =
        add_local(build, table_name, phases == 2 ? "By ASCII code, then the low bit of x" : "By ASCII code");
    for (int entry = 0; entry < BS_FONT_CODES * phases; entry++)
        if (frames[entry / phases] == BS_NO_GLYPH)
            bs_arm_add_data(table, 0);
        else
            bs_arm_add_address(table, glyph_name(build, font, frames[entry / phases], entry % phases));
}

void bs_gba_add_ink_printer(gba_build *build, const bs_sprite *font) {
    bs_strings *strings = &build->raster.strings;
    const bs_frame *glyph = font->frames.at;
    const char *table = bs_strings_add(strings, "%s_in_table", font->name);
    int pixel_bytes = build->options.pixel_bytes;
    const bs_arm_constant constants[] = {
        {"SCREEN", build->options.screen ? 0 : GBA_VRAM, build->options.screen},
        {"BY_POINTER", build->options.screen != NULL},
        {"PIXEL_SHIFT", pixel_bytes - 1},
        {"PAIRS", pixel_bytes == 1},
        {"ORIGIN", (glyph->origin_y * GBA_WIDTH + glyph->origin_x) * pixel_bytes},
        {"LINE", glyph->height * GBA_WIDTH * pixel_bytes},
        {"WIDTH", glyph->width * pixel_bytes},
        {"TABLE", .symbol = table},
        {0},
    };
    add_glyphs(build, font, table);
    const char *name = bs_strings_add(strings, "%s_print_in", font->name);
    const char *comment =
        bs_strings_add(strings, "void %s(int x, int y, const char *text, int colour)", name);
    bs_arm_piece *piece = bs_arm_add_piece(&build->program, name, ARM_IN_ROM, comment);
    piece->entry = bs_arm_assemble(&piece->code, printer, constants, strings);
}
