#include "support/bugs.h"

#include "support/support.h"

// The extension's tests read these too. The C is not named .c, since the formatter would move its lines.
#define BUGS SOURCE_DIR "/tests/bugs"

static planted_bug plant_in_c(const char *target, const char *extension) {
    const char *folder = text("%s gäme", target);
    succeed("mkdir -p '%s'", folder);
    write_text(text("%s/main.c", folder), read_text(BUGS "/main.c.in"));
    write_text(text("%s/start.s", folder), read_text(BUGS "/start.s"));
    write_text(text("%s/blitsmith.ini", folder), read_text(text(BUGS "/%s.ini", target)));
    succeed("blitsmith build '%s'", folder);
    return (planted_bug){.image = text("%s/build/bug.%s", folder, extension),
                         .source = text("%s/main.c", folder),
                         .bug_line = 6,
                         .call_line = 10,
                         .end_line = 11};
}

planted_bug plant_bug(int which) {
    switch (which) {
    case BUG_EASY68K:
        write_text("test.X68", read_text(BUGS "/easy68k.X68"));
        return (planted_bug){
            .image = "test.X68", .source = "test.X68", .bug_line = 9, .call_line = 4, .end_line = 5};
    case BUG_VECTREX:
        write_text("test.asm", read_text(BUGS "/vectrex.asm"));
        succeed("rm -f test.sym && blitsmith asm -t vectrex test.asm -o test.vec");
        return (planted_bug){
            .image = "test.vec", .source = "test.asm", .bug_line = 11, .call_line = 6, .end_line = 7};
    case BUG_IIGS: return plant_in_c("iigs", "po");
    case BUG_GBA: return plant_in_c("gba", "gba");
    default: return plant_in_c("easy68k", "S68");
    }
}
