#include "support/vectrex.h"

#include "asm/vectrex/dialect.h"
#include "support/mame.h"
#include "support/support.h"

static void assemble_to(const char *path, const char *source) {
    bs_assembly assembly;
    bs_buffer image = {0};
    bs_diagnostics diagnostics = {0};
    if (!bs_assemble(&bs_vectrex_dialect, &(bs_source){path, source}, &assembly, &diagnostics) ||
        !bs_vectrex_dialect.write_image(&assembly, path, &image, &diagnostics))
        fail_msg("%s", diagnostics.error);
    write_file(path, image.data, image.size);
    bs_buffer_free(&image);
    bs_assembly_free(&assembly);
    bs_diagnostics_free(&diagnostics);
}

void write_cartridge(const char *path, const char *code) {
    assemble_to(
        path,
        text(" fcc \"g GCE 2026\"\n fcb $80\n fdb 0\n fcb 0\n setdp $D0\n%s\n org $FFF\n fcb 0\n", code));
}

void write_kit_cartridge(const char *path, const char *code) {
    write_text("kit_game.asm",
               text(" include \"kit.inc\"\n KIT_HEADER \"TEST\"\n include \"kit.asm\"\n%s\n", code));
    succeed("blitsmith asm -t vectrex --include '" SOURCE_DIR "/kit/vectrex' kit_game.asm -o '%s'", path);
}

const char *write_vectrex_bios(void) {
    succeed("mkdir -p roms/vectrex");
    assemble_to("roms/vectrex/exec_rom.bin",
                " org $E000\n"
                "reset lds #$CBEA\n lda #$D0\n tfr a,dp\n"
                " ldd #$9FFF\n std $D002\n ldd #$0100\n std $D000\n ldd #$98CC\n std $D00B\n"
                " ldx #13\n"
                "line lda ,x+\n beq enter\n leax 3,x\n"
                "letter lda ,x+\n cmpa #$80\n bne letter\n bra line\n"
                "enter jmp ,x\n"
                " org $FFF2\n fdb $CBF2,$CBF2,$CBF5,$CBF8,$CBFB,$CBFB,reset\n");
    return "roms/vectrex/exec_rom.bin";
}

void run_vectrex_in_mame(const char *cartridge, const char *options, const char *script) {
    write_vectrex_bios();
    succeed("mkdir -p cfg");
    write_text("cfg/vectrex.cfg", "<mameconfig version=\"10\"><system name=\"vectrex\"><crosshairs>"
                                  "<crosshair player=\"0\" mode=\"0\"/></crosshairs></system></mameconfig>");
    run_mame("vectrex", text("-cart '%s' %s", cartridge, options),
             text("function cycle() return (manager.machine.time + "
                  "emu.attotime.from_nsec(100)):as_ticks(1500000) end\n"
                  "function trace_writes(path, first, last)\n"
                  "  local file = io.open(path, 'w')\n"
                  "  trace_tap = memory:install_write_tap(first, last, 'trace', function(address, value)\n"
                  "    file:write(string.format('%%d %%d %%d\\n', cycle(), address, value)) end)\n"
                  "  local plain_finish = finish\n"
                  "  finish = function() file:close(); plain_finish() end\n"
                  "end\n%s",
                  script));
}
