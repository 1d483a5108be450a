#include "support/bugs.h"

#include "support/programs.h"
#include "support/support.h"

static planted_bug plant_in_c(const char *target, const char *extension, const char *flags) {
    succeed("mkdir -p '%s gäme'", target);
    write_text(text("%s gäme/main.c", target), "struct point { short x, y; } place = {7, 9};\n"
                                               "char table[4], lives;\n"
                                               "void clear(char *row, int count) {\n"
                                               "    int i;\n"
                                               "    for (i = 0; i <= count; i++)\n"
                                               "        row[i] = 0;\n"
                                               "}\n"
                                               "int main(void) {\n"
                                               "    lives = 3;\n"
                                               "    clear(table, 4);\n"
                                               "    place.x = lives;\n"
                                               "    for (;;) {}\n"
                                               "}\n");
    write_text(text("%s gäme/blitsmith.ini", target),
               text("[game]\nformat = 1\nname = bug\ntarget = %s\nsources = main.c%s", target, flags));
    succeed("blitsmith build '%s gäme'", target);
    return (planted_bug){.image = text("%s gäme/build/bug.%s", target, extension),
                         .source = text("%s gäme/main.c", target),
                         .bug_line = 6,
                         .call_line = 10,
                         .end_line = 11};
}

planted_bug plant_bug(int which) {
    static const char in_order[] = "\nflags = -O0 -fno-data-sections -fno-toplevel-reorder\n";
    switch (which) {
    case BUG_EASY68K:
        return (planted_bug){.image = easy68k_program(
                                 " MOVE.B #3,lives\n BSR clear\n MOVE.B lives,D1\n BRA *\n"
                                 "clear LEA table,A0\n MOVEQ #4,D0\nagain CLR.B (A0)+\n DBRA D0,again\n RTS\n"
                                 "table DS.B 4\nlives DS.B 1\nspare DS.B 1"),
                             .source = "test.X68",
                             .bug_line = 9,
                             .call_line = 4,
                             .end_line = 5};
    case BUG_VECTREX:
        return (planted_bug){
            .image = vectrex_program(" lda #3\n sta lives\n bsr clear\n lda lives\n bra *\n"
                                     "clear ldx #table\n ldb #4\nagain clr ,x+\n decb\n bpl again\n rts\n"
                                     " org $C880\ntable rmb 4\nlives rmb 1\nspare rmb 1"),
            .source = "test.asm",
            .bug_line = 11,
            .call_line = 6,
            .end_line = 7};
    case BUG_IIGS:
        succeed("mkdir -p 'iigs gäme'");
        write_text(
            "iigs gäme/start.s",
            ".p816\n.importzp sp\n.import _main\n.export __STARTUP__: absolute = 1\n.segment \"STARTUP\"\n"
            " sep #$30\n stz sp\n lda #$B0\n sta sp+1\n jsr _main\n");
        return plant_in_c("iigs", "po", " start.s\nlink-kit = no\n");
    case BUG_GBA: return plant_in_c("gba", "gba", in_order);
    default: return plant_in_c("easy68k", "S68", in_order);
    }
}
