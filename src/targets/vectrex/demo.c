// A cartridge that shows each routine in turn, at 50 Hz. It calls nothing in the BIOS.
#include "machines/vectrex/machine.h"
#include "targets/vectrex/build.h"

enum { SHOWN = VECTREX_RAM + 0x80, WAITED = SHOWN + 2 };
enum { T2_LATENCY = 20 }; // from T2's running out, through SYNC, to its restart

static void write_start(bs_buffer *text) {
    bs_buffer_printf(text,
                     " setdp $D0\n fcc \"g GCE 2026\"\n fcb $80\n fdb blit_demo_tune\n"
                     " fcb $F8,$50,$20,-$48\n fcc \"BLITSMITH\"\n fcb $80,0\n"
                     " orcc #$50\n lds #%d\n jsr blit_begin\n ldb #127\n jsr blit_brightness\n"
                     " ldd #$7FA0\n sta <%d\n stb <%d\n" // only T2 ends a SYNC
                     " clr %d\n ldx #blit_demo_list\n stx %d\n bra blit_demo_frame\n"
                     "blit_demo_tune fdb $FEE8,$FEB6\n fcb 0,$80\n",
                     VECTREX_STACK, VIA_IER, VIA_IER, WAITED, SHOWN);
}

// Y walks a list that holds each routine, after the start of its font if it is a glyph.
static void write_drawing(const vx_build *build, bs_buffer *text) {
    int position = vx_position_word(vx_most_central(bs_vx_positions(bs_vx_extent(build->art.drawings.at))));
    bs_buffer_printf(text, " ldy %d\n ldd #%d\n", SHOWN, position);
    if (build->options.moved)
        bs_buffer_printf(text, " jsr blit_move\n ldd #%d\n", position);
    bs_buffer_printf(text, " jsr [,y++]\n%s",
                     build->options.kind == VX_GLYPH ? " jsr [,y++]\n jsr blit_zero\n" : "");
}

bool bs_vx_make_demo(const vx_build *build, bs_buffer *cartridge, bs_diagnostics *diagnostics) {
    enum { PERIOD = VECTREX_FRAME_CYCLES - T2_LATENCY, FRAMES_EACH = 12 };
    bs_buffer text = {0};
    write_start(&text);
    bs_buffer_printf(&text, "blit_demo_frame sta %d\n ldd #%d\n std <%d\n jsr blit_sweep\n",
                     VECTREX_MARK_PASS, (PERIOD & 0xFF) << 8 | PERIOD >> 8, VIA_T2_LOW);
    write_drawing(build, &text);
    bs_buffer_printf(&text,
                     " inc %d\n lda %d\n cmpa #%d\n blo 2F\n clr %d\n"
                     " cmpy #blit_demo_end\n blo 1F\n ldy #blit_demo_list\n1 sty %d\n"
                     "2 sta %d\n sync\n bra blit_demo_frame\nblit_demo_list\n",
                     WAITED, WAITED, FRAMES_EACH, WAITED, SHOWN, VECTREX_MARK_WAIT);
    BS_EACH(const vx_routine, routine, build->routines) {
        if (build->options.kind == VX_GLYPH)
            bs_buffer_printf(&text, " fdb %s_begin\n", routine->drawing->name);
        bs_buffer_printf(&text, " fdb %s\n", routine->name);
    }
    bs_buffer_printf(&text, "blit_demo_end\n");
    bs_assembly assembly;
    bool good = bs_vx_assemble(build, bs_buffer_text(&text), &assembly, cartridge, diagnostics);
    bs_assembly_free(&assembly);
    bs_buffer_free(&text);
    // Flash cartridges and emulators expect a whole ROM.
    size_t size = 4096;
    while (size < cartridge->size)
        size *= 2;
    bs_buffer_extend(cartridge, size - cartridge->size);
    return good;
}
