// For --ink: a printer that is given its colour. The colour is no constant, so none of the search's tricks
// apply, and each glyph is simply its words in order, stored whole or merged through a mask.
#include "art/font.h"
#include "targets/iigs/build.h"

// In the work page, where the other printers keep theirs. The colour arrives just above the text's bank.
enum { NEXT = 0x44, NEXT_BANK = 0x46, COLOUR = 0x47, PLACE = 0x48, LINE = 0x4A, INK = 0x4C };

// The bits of one byte of the glyph's box that are ink.
static unsigned inked_bits(const bs_frame *glyph, int phase, int column, int y) {
    bool left = bs_frame_pixel(glyph, 2 * column - phase, y) != BS_CLEAR;
    bool right = bs_frame_pixel(glyph, 2 * column + 1 - phase, y) != BS_CLEAR;
    return (left ? 0xF0u : 0) | (right ? 0x0Fu : 0);
}

// Y is the address of the box's corner. No word may reach outside the box, so a box of one byte is done in
// bytes.
static void write_glyph(const bs_frame *glyph, int phase, bs_w65_code *code) {
    int bytes = (glyph->width + phase + 1) / 2;
    unsigned all = bytes == 1 ? 0xFF : 0xFFFF;
    bool holds_ink = false;
    if (bytes == 1)
        bs_w65_write(code, "sep #$20");
    for (int y = 0; y < glyph->height; y++)
        for (int column = 0; column < bytes; column++) {
            unsigned bits = inked_bits(glyph, phase, column, y);
            if (!bits)
                continue;
            int offset = y * IIGS_ROW_BYTES + column;
            if (column + 1 < bytes) {
                column++;
                bits |= inked_bits(glyph, phase, column, y) << 8;
            } else if (bytes > 1) {
                offset--;
                bits <<= 8;
            }
            if (bits != all)
                bs_w65_write(code, "lda |%d,y\n eor <%d\n and #$%X\n eor <%d", offset, INK, ~bits & all, INK);
            else if (!holds_ink)
                bs_w65_write(code, "lda <%d", INK);
            holds_ink = bits == all;
            bs_w65_write(code, "sta |%d,y", offset);
        }
    if (bytes == 1)
        bs_w65_write(code, "rep #$20");
    bs_w65_write(code, "rtl");
}

// The place is that of the box's corner, in pixels from the screen's start.
static void write_loop(const iigs_build *build, const bs_frame *glyph, const char *name, int phases,
                       bs_w65_code *code) {
    bs_w65_write(code, "; Prints likewise, with a palette index in the high byte of X.\n%s::", name);
    bs_w65_write(code,
                 "  pea |%d\n  pld\n"
                 "  sty <%d\n  stx <%d\n"
                 "  sec\n  sbc #$2000\n  asl\n  sec\n  sbc #%d\n"
                 "  sta <%d\n  sta <%d",
                 build->options.work_page, NEXT, NEXT_BANK, glyph->origin_y * IIGS_WIDTH + glyph->origin_x,
                 PLACE, LINE);
    bs_w65_write(code,
                 "  lda <%d\n  and #$000F\n  sta <%d\n"
                 "  asl\n  asl\n  asl\n  asl\n  ora <%d\n  sta <%d\n"
                 "  xba\n  ora <%d\n  sta <%d ; the index, in all four pixels",
                 COLOUR, INK, INK, INK, INK, INK);
    bs_w65_write(code,
                 "%s_next: lda [%d]\n  inc <%d\n  and #$00FF\n  beq %s_done\n"
                 "  cmp #10 ; a new line\n  beq %s_line\n"
                 "  cmp #%d\n  bcs %s_on\n"
                 "  asl\n%s  tax\n  lda <%d\n  lsr",
                 name, NEXT, NEXT, name, name, BS_FONT_CODES, name, phases == 2 ? "  asl\n" : "", PLACE);
    if (phases == 2)
        bs_w65_write(code, "bcc 4\n inx ; an odd x\n inx");
    bs_w65_write(code,
                 "  clc\n  adc #$2000\n  tay\n  jsl >%s_glyph\n"
                 "%s_on: lda <%d\n  clc\n  adc #%d\n  sta <%d\n  bra %s_next\n"
                 "%s_line: lda <%d\n  clc\n  adc #%d\n  sta <%d\n  sta <%d\n  bra %s_next\n"
                 "%s_done: clc\n  rtl\n"
                 "%s_glyph: jmp (%s_table,x)\n%s_table:",
                 name, name, PLACE, glyph->width, PLACE, name, name, LINE, glyph->height * IIGS_WIDTH, LINE,
                 PLACE, name, name, name, name, name);
}

void bs_iigs_add_ink_printer(iigs_build *build, const bs_sprite *font) {
    bs_strings *strings = &build->raster.strings;
    const bs_frame *first = font->frames.at;
    const char *name = bs_strings_add(strings, "%s_print_in", font->name);
    int frames[BS_FONT_CODES], phases = 1 + first->width % 2;
    bs_map_font(font, build->raster.request->settings, frames, &(bs_diagnostics){0}); // checked with the list
    bs_w65_code code = {0}, jumps = {0};
    write_loop(build, first, name, phases, &code);
    bool written[BS_FONT_CODES] = {0}; // by frame
    for (int character = 0; character < BS_FONT_CODES; character++) {
        int frame = frames[character];
        for (int variant = 0; variant < phases; variant++) {
            int phase = phases == 2 ? variant : first->origin_x % 2;
            const char *label = frame == BS_NO_GLYPH
                                    ? bs_strings_add(strings, "%s_done", name)
                                    : bs_strings_add(strings, "%s_%d_%d", name, frame, phase);
            bs_w65_word(&code, frame == BS_NO_GLYPH ? label : bs_strings_add(strings, "%s_far", label), 0);
            if (frame == BS_NO_GLYPH || written[frame])
                continue;
            bs_w65_code glyph = {0};
            bs_w65_write(&jumps, "%s_far: jml >%s", label, label);
            bs_w65_label(&glyph, W65_LINE_EXPORT, label);
            write_glyph(&font->frames.at[frame], phase, &glyph);
            bs_w65_add_piece(&build->program, &glyph);
        }
        if (frame != BS_NO_GLYPH)
            written[frame] = true;
    }
    bs_w65_append(&code, &jumps, 0, jumps.lines.count);
    bs_w65_free(&jumps);
    bs_w65_add_piece(&build->program, &code);
}
