// A cartridge that shows each routine in turn, at 50 Hz. It calls nothing in the BIOS.
#include "machines/vectrex/machine.h"
#include "targets/vectrex/proof.h"

enum { SHOWN = VECTREX_RAM + 0x80, WAITED = SHOWN + 2 };
enum { T2_LATENCY = 20 }; // from T2's running out, through SYNC, to its restart

static void write_start(bs_buffer *text) {
    bs_buffer_printf(text,
                     " setdp $D0\n fcc \"g GCE 2026\"\n fcb $80\n fdb blit_demo_tune\n"
                     " fcb $F8,$50,$20,-$48\n fcc \"BLITSMITH\"\n fcb $80,0\n"
                     "blit_demo_start orcc #$50\n lds #%d\n jsr blit_begin\n ldb #127\n jsr blit_brightness\n"
                     " ldd #$7FA0\n sta <%d\n stb <%d\n" // only T2 ends a SYNC
                     " clr %d\n ldx #blit_demo_list\n stx %d\n bra blit_demo_frame\n"
                     "blit_demo_tune fdb $FEE8,$FEB6\n fcb 0,$80\n",
                     VECTREX_STACK, VIA_IER, VIA_IER, WAITED, SHOWN);
}

static bs_point shown_at(const vx_build *build) {
    return vx_most_central(bs_vx_positions(bs_vx_extent(build->art.drawings.at)));
}

// Y walks a list that holds each routine, after the start of its font if it is a glyph.
static void write_drawing(const vx_build *build, bs_buffer *text) {
    int position = vx_position_word(shown_at(build));
    bs_buffer_printf(text, " ldy %d\n ldd #%d\n", SHOWN, position);
    if (build->options.moved)
        bs_buffer_printf(text, " jsr blit_move\n ldd #%d\n", position);
    bs_buffer_printf(text, " jsr [,y++]\n%s",
                     build->options.kind == VX_GLYPH ? " jsr [,y++]\n jsr blit_zero\n" : "");
}

// Runs the cartridge until its first picture has been drawn twice.
static char *prove_demo(const vx_program *program) {
    enum { MOST_CYCLES = 20000000 };
    const vx_build *build = program->build;
    vx_harness *harness = bs_vx_harness_new(&program->image, build->options.profile, build->options.ramp);
    bs_m6809 *cpu = &harness->console->cpu;
    int frame = bs_vx_symbol(program, "blit_demo_frame", "");
    harness->owns_ram = true;
    if (build->options.kind != VX_SCENE)
        harness->origin = shown_at(build);
    cpu->pc = (uint16_t)bs_vx_symbol(program, "blit_demo_start", "");
    for (int begun = 0; begun <= 2 && !harness->fault; begun += cpu->pc == frame) {
        bs_vx_step(harness);
        if (cpu->cycles > MOST_CYCLES)
            bs_vx_fault(harness, "its frame does not end");
    }
    bs_strokes expected = {0};
    bs_vx_expect(build, build->routines.at, 0, BS_BRIGHTEST, &expected);
    bs_vx_judge(harness, &expected);
    free(expected.at);
    return bs_vx_finish_harness(harness);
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
    vx_program program = {.build = build};
    bool good =
        bs_vx_assemble(build, bs_buffer_text(&text), &program.assembly, &program.image, diagnostics) &&
        bs_vx_passed(build, "the demo", prove_demo(&program), diagnostics);
    *cartridge = program.image;
    bs_assembly_free(&program.assembly);
    bs_buffer_free(&text);
    // Flash cartridges and emulators expect a whole ROM.
    size_t size = 4096;
    while (size < cartridge->size)
        size *= 2;
    bs_buffer_extend(cartridge, size - cartridge->size);
    return good;
}
