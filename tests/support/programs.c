#include "support/programs.h"

#include "support/support.h"

const char *iigs_program(const char *source) {
    write_text("test.s", text(".include \"kit.inc\"\n.a16\n.i16\n%s\n", source));
    write_text("test.cfg", "MEMORY { M: start = $0C00, size = $B000; } SEGMENTS { CODE: load = M; }");
    succeed("ca65 -g -I '" SOURCE_DIR
            "/kit/iigs' test.s && ld65 -C test.cfg test.o -o test.bin -Ln test.sym && "
            "rm -f test.po && blitsmith pack -t iigs test.bin@0x0C00 -o test.po");
    return "test.po";
}

const char *gba_program(const char *source) {
    // One folder serves them all, so that the kit is compiled once.
    succeed("mkdir -p game");
    write_text("game/main.c", text("#include \"gba/kit.h\"\n%s\n", source));
    write_text("game/blitsmith.ini", "[game]\nformat = 1\nname = game\ntarget = gba\nsources = main.c\n");
    succeed("blitsmith build game");
    return "game/build/game.gba";
}

const char *vectrex_program(const char *source) {
    write_text("test.asm", text(" org 0\n fcc \"g GCE 2000\"\n fcb $80,0,0,0\n%s\n", source));
    succeed("rm -f test.sym && blitsmith asm -t vectrex test.asm -o test.vec --symbols test.sym");
    return "test.vec";
}

const char *easy68k_program(const char *source) {
    write_text("test.X68", text(" ORG $1000\nSTART\n%s\n END START\n", source));
    return "test.X68";
}
