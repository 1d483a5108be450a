#include "targets/iigs/line_palettes.h"

#include "machines/iigs/machine.h"

enum { CONTROL_BYTES = 0x9D00, PALETTE_BYTES = 2 * BS_LINE_COLOURS * BS_MOST_LINE_PALETTES };

bool bs_iigs_check_line_palettes(const bs_settings *settings, bs_diagnostics *diagnostics) {
    static const char *const clashes[] = {"palette", "remap", "colours", "background",   "erase",
                                          "or",      "move",  "font",    "write-palette"};
    for (size_t i = 0; i < BS_COUNT(clashes) && bs_setting(settings, "line-palettes"); i++)
        if (bs_setting(settings, clashes[i]))
            return bs_bad_usage(diagnostics,
                                "--%s needs one palette for every line. Drop it, or --line-palettes.",
                                clashes[i]);
    return true;
}

static int height_of(const bs_art *art) {
    return art->sprites.at->frames.at->height;
}

void bs_iigs_add_line_palettes(iigs_build *build) {
    const bs_art *art = &build->raster.art;
    if (!art->lines.of_row)
        return;
    bs_w65_code code = {0};
    bs_w65_write(&code, "; Copy these %d bytes to $E1/9E00.\n%s_palettes::", PALETTE_BYTES,
                 build->raster.name);
    for (int number = 0; number < BS_MOST_LINE_PALETTES; number++) {
        bs_buffer bytes = {0};
        for (int i = 0; i < BS_LINE_COLOURS; i++)
            bs_buffer_add_le(&bytes, (uint32_t)bs_iigs_colour(art->lines.colours[number][i]), 2);
        bs_w65_bytes(&code, bytes.data, bytes.size);
        bs_buffer_free(&bytes);
    }
    bs_w65_write(&code, "; Copy these %d to $E1/9D00, plus the picture's top row.\n%s_scbs::", height_of(art),
                 build->raster.name);
    bs_w65_bytes(&code, art->lines.of_row, (size_t)height_of(art));
    bs_w65_add_piece(&build->program, &code);
}

void bs_iigs_show_line_palettes(const iigs_build *build, int top, bs_w65_code *code) {
    const bs_art *art = &build->raster.art;
    if (!art->lines.of_row)
        return;
    const char *name = build->raster.name;
    bs_w65_write(code,
                 "  ldx #%d\n"
                 "next_colour: lda >%s_palettes,x\n  sta >%d,x\n  dex\n  dex\n  bpl next_colour\n"
                 "  sep #$20\n  ldx #%d\n"
                 "next_line: lda >%s_scbs,x\n  sta >%d,x\n  dex\n  bpl next_line\n"
                 "  rep #$20",
                 PALETTE_BYTES - 2, name, IIGS_BANK + IIGS_PALETTES, height_of(art) - 1, name,
                 IIGS_BANK + CONTROL_BYTES + top);
}
