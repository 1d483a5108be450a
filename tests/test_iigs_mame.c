// MAME's apple2gs against our processor and our pictures.
#include "base/text.h"
#include "cpu/w65816.h"
#include "cpu/w65816_opcodes.h"
#include "support/mame.h"
#include "support/support.h"

#include <ctype.h>

enum { RAM = 0x100000, ENTRY = 0x020000 };

// Native mode, full speed, only the screen shadowed; then waits for the script, and enters the program.
static void write_rom(void) {
    static const uint8_t code[] = {0x18, 0xFB, 0xA9, 0x80, 0x8D, 0x36, 0xC0, 0xA9, 0x17, 0x8D, 0x35,
                                   0xC0, 0xAF, 0x00, 0x00, 0x02, 0xF0, 0xFA, 0x5C, 0x00, 0x00, 0x02};
    write_iigs_rom(code, sizeof code);
}

// ---- Random instructions ----
// The program is made up as it runs: each byte gets a random value when it is first read, and an
// instruction is taken back if it leaves RAM or jumps to where something already is.

typedef struct {
    uint32_t address;
    uint8_t value, known;
} change;

typedef struct {
    bs_w65816 cpu;
    uint8_t start[RAM], now[RAM], known[RAM];
    BS_VECTOR(change) changes;
    bs_random random;
    uint32_t last_address;
    bool strayed, taking_vector;
    bs_buffer trace;
    int uses[256][2]; // by opcode and emulation
} generator;

static bool is_ram(uint32_t address) {
    return address < RAM && (address >= 0x20000 || (address & 0xFFFF) < 0xC000);
}

static void set_byte(generator *make, uint32_t address, uint8_t value, bool from_the_start) {
    *BS_APPEND(make->changes) = (change){address, make->now[address], make->known[address]};
    make->now[address] = value;
    make->known[address] = true;
    if (from_the_start)
        make->start[address] = value;
}

static uint8_t read_byte(void *context, uint32_t address) {
    generator *make = context;
    if (address >= 0xFFE4 && address <= 0xFFFF && address != bs_w65_address(&make->cpu) &&
        make->taking_vector)
        return address & 1 ? IIGS_STUB_HANDLER >> 8 : 0;
    make->last_address = address;
    make->strayed |= !is_ram(address);
    if (!is_ram(address))
        return 0;
    if (!make->known[address]) // small values make addresses that lie in RAM
        set_byte(make, address,
                 (uint8_t)bs_random_below(&make->random, bs_random_below(&make->random, 3) ? 256 : 16), true);
    return make->now[address];
}

static void write_byte(void *context, uint32_t address, uint8_t value) {
    generator *make = context;
    make->last_address = address;
    make->strayed |= !is_ram(address) || address == IIGS_STUB_HANDLER;
    if (is_ram(address))
        set_byte(make, address, value, false);
}

static void idle(void *context) {
    (void)context;
}

static void trace(generator *make, const bs_w65816 *cpu) {
    bs_buffer_printf(&make->trace, "%06X %04X %04X %04X %04X %04X %02X %02X %d\n", bs_w65_address(cpu),
                     cpu->a, cpu->x, cpu->y, cpu->s, cpu->d, cpu->data_bank, cpu->p, cpu->emulation);
}

static bool is_fresh(const generator *make, uint32_t address) {
    for (uint32_t i = 0; i < 24; i++)
        if (!is_ram(address + i) || make->known[address + i] || (address + i) >> 16 != address >> 16)
            return false;
    return true;
}

// Where MAME 0.251 departs from the data sheet.
static bool is_disputed(const generator *make, const bs_w65816 *before, bs_w65_opcode op) {
    // In emulation mode it wraps a direct page that is not aligned in ways of its own.
    if (before->emulation && before->d & 0xFF && op.mode >= W65_DP && op.mode <= W65_FARY)
        return true;
    // There it also wraps the 65816's own instructions, within the direct page and within page 1.
    bool long_pointer = op.mode == W65_FAR || op.mode == W65_FARY || op.mnemonic == W65_PEI;
    if (before->emulation && long_pointer && make->start[bs_w65_address(before) + 1] >= 0xFE)
        return true;
    bool own_stack_use =
        strstr("JSL RTL PEA PEI PER PHD PLD PLB", bs_w65_names[op.mnemonic]) || op.mode == W65_VECX;
    if (before->emulation && own_stack_use && (before->s < 0x103 || before->s > 0x1FC))
        return true;
    // It does not carry (d,s),y into the next bank.
    return op.mode == W65_SRY && make->last_address >> 16 != before->data_bank;
}

static void try_instruction(generator *make, uint8_t opcode) {
    bs_w65816 before = make->cpu, *cpu = &make->cpu;
    bs_w65_opcode op = bs_w65_opcodes[opcode];
    size_t traced = make->trace.size;
    make->changes.count = 0;
    make->taking_vector = op.mnemonic == W65_BRK || op.mnemonic == W65_COP;
    make->strayed = op.mnemonic == W65_WAI || op.mnemonic == W65_STP || (op.mode == W65_MOVE && cpu->a > 40);
    set_byte(make, bs_w65_address(cpu), opcode, true);
    do {
        trace(make, cpu);
        bs_w65_step(cpu);
    } while (!make->strayed && ((op.mode == W65_MOVE && cpu->a != 0xFFFF) ||
                                (make->taking_vector && bs_w65_address(cpu) == IIGS_STUB_HANDLER)));
    if (!make->strayed && is_fresh(make, bs_w65_address(cpu)) && is_ram(cpu->s) &&
        !is_disputed(make, &before, op)) {
        make->uses[opcode][before.emulation]++;
        return;
    }
    *cpu = before;
    make->trace.size = traced;
    while (make->changes.count) {
        const change *undo = &make->changes.at[--make->changes.count];
        make->now[undo->address] = undo->value;
        make->known[undo->address] = undo->known;
        if (!undo->known)
            make->start[undo->address] = 0;
    }
}

static void run_fixed(generator *make, const char *code, size_t size) {
    uint32_t first = bs_w65_address(&make->cpu);
    for (size_t i = 0; i < size; i++)
        set_byte(make, first + (uint32_t)i, (uint8_t)code[i], true);
    while (bs_w65_address(&make->cpu) < first + size) {
        trace(make, &make->cpu);
        bs_w65_step(&make->cpu);
        make->cpu.irq = make->cpu.waiting;
    }
}

static void generate(generator *make, int instructions) {
    make->cpu =
        (bs_w65816){.program_bank = ENTRY >> 16, .p = 0x34, .bus = {read_byte, write_byte, idle, make}};
    set_byte(make, IIGS_STUB_HANDLER, 0x40, true); // RTI
    run_fixed(make, "\xC2\xFB\xA9\x00\x70\x1B\x5B\xAA\xA8", 9);
    make->trace.size = 0;
    for (int tried = 0; tried < instructions; tried++) {
        uint8_t opcode = (uint8_t)bs_random_next(&make->random);
        if (make->cpu.emulation && make->cpu.d & 0xFF && tried % 16 == 0) // align the direct page
            run_fixed(make, "\xA9\x00\x5B", 3);
        bool short_a = make->cpu.p & W65_SHORT_A;
        if (bs_w65_opcodes[opcode].mode == W65_MOVE) // keep the move short
            run_fixed(make, short_a ? "\xA9\x00\xEB\xA9\x03" : "\xA9\x03\x00", short_a ? 5 : 3);
        for (int attempt = 0, uses = make->uses[opcode][0] + make->uses[opcode][1];
             attempt < 8 && uses == make->uses[opcode][0] + make->uses[opcode][1]; attempt++)
            try_instruction(make, opcode);
        if (bs_w65_opcodes[opcode].mode == W65_MOVE) // MAME leaves A with more than 16 bits set
            run_fixed(make, "\x3B", 1);
    }
    // WAI ends at the blanking interrupt, which this turns on.
    run_fixed(make, "\x78\xE2\x20\xA9\x08\x8F\x41\xC0\xE1\xCB\xEA\xDB", 12);
}

static void compare_traces(char *ours, char *theirs) {
    const char *previous = "the start";
    theirs = strstr(theirs, text("%.6s ", ours));
    assert_non_null(theirs);
    for (const char *line; (line = bs_next_line(&ours));) {
        const char *other = bs_next_line(&theirs);
        while (other && !isxdigit(*other))
            other = bs_next_line(&theirs);
        if (!other || strncmp(line, other, strlen(line)) != 0)
            fail_msg("PC A X Y S D B P E after %s\nours: %s\nMAME: %s", previous, line,
                     other ? other : "nothing");
        previous = other;
    }
}

TEST(random_instructions_give_the_same_results) {
    write_rom();
    for (int seed = 0; seed < rounds(1, 40); seed++) {
        generator *make = bs_alloc(1, sizeof *make);
        make->random.state = (uint64_t)seed;
        generate(make, 20000);
        for (int opcode = 0; opcode < 256; opcode++)
            if (opcode != 0xCB && opcode != 0xDB && !(make->uses[opcode][0] && make->uses[opcode][1]))
                fail_msg("opcode $%02X did not run in both modes", opcode);
        write_file("0.bin", make->start, 0xC000);
        write_file("1.bin", make->start + 0x10000, 0xC000);
        write_file("2.bin", make->start + ENTRY, RAM - ENTRY);
        run_mame("apple2gs", "-debug -debugger none",
                 "after_frames(2, function()\n"
                 "  load('0.bin', 0) load('1.bin', 0x10000) load('2.bin', 0x20000)\n"
                 "  manager.machine.debugger:command('trace trace.txt,maincpu,noloop,{tracelog \"%06X %04X "
                 "%04X %04X %04X %04X %02X %02X %d \",'\n"
                 "    .. 'curpc,a&ffff,x,y,s,d,db,p,e}')\n"
                 "end)\n"
                 "after_frames(20, function()\n"
                 "  manager.machine.debugger:command('trace off,maincpu')\n"
                 "  dump('0.out', 0, 0xC000) dump('1.out', 0x10000, 0xC000) dump('2.out', 0x20000, 0xE0000) "
                 "finish()\n"
                 "end)\n");
        make->trace.data[make->trace.size] = 0;
        compare_traces((char *)make->trace.data, text("%s", read_text("trace.txt")));
        assert_memory_equal(read_file("0.out")->data, make->now, 0xC000);
        assert_memory_equal(read_file("1.out")->data, make->now + 0x10000, 0xC000);
        assert_memory_equal(read_file("2.out")->data, make->now + ENTRY, RAM - ENTRY);
        bs_buffer_free(&make->trace);
        free(make->changes.at);
        free(make);
    }
}

// ---- Pictures ----

enum { SPRITES = 12, SPRITE_WIDTH = 23, SPRITE_HEIGHT = 14, BACKGROUND = 0x5A };

static void paste(bs_picture *screen, const bs_picture *sprite, int left, int top) {
    for (int y = 0; y < sprite->height; y++)
        for (int x = 0; x < sprite->width; x++) {
            uint32_t pixel = sprite->pixels[y * sprite->width + x];
            if (pixel >> 24 && left + x >= 0 && left + x < screen->width && top + y >= 0 &&
                top + y < screen->height)
                screen->pixels[(top + y) * screen->width + left + x] = pixel;
        }
}

// A caller written from the manual alone, as a user would write it.
static const char *draw_calls(bs_picture *expected) {
    const char *calls = "";
    for (int i = 0; i < SPRITES; i++) {
        bs_picture sprite = random_sprite(&(bs_random){(uint64_t)i}, SPRITE_WIDTH, SPRITE_HEIGHT);
        int x = 25 * i + 3, y = 20 + 11 * i, edge_x = i % 3 * 160 - 11 + i / 6, edge_y = i % 2 ? 190 : -5;
        save_picture(text("s%d.png", i), &sprite);
        paste(expected, &sprite, x, y);
        paste(expected, &sprite, edge_x, edge_y);
        calls = text("%s lda #$2000+160*%d+%d\n ldx #%d\n clc\n jsl s%d_draw_any\n"
                     " lda #.loword(%d)\n ldy #.loword(%d)\n jsl s%d_clip%s\n",
                     calls, y, x / 2, 2 * (x & 1), i, (edge_x - (edge_x & 1)) / 2, edge_y, i,
                     edge_x & 1 ? "_odd" : "");
        bs_picture_free(&sprite);
    }
    return calls;
}

TEST(mame_shows_the_art) {
    bs_picture expected = bs_picture_new(320, 200);
    for (size_t i = 0; i < bs_picture_pixels(&expected); i++)
        expected.pixels[i] = BS_OPAQUE | test_colour(i % 2 ? BACKGROUND & 15 : BACKGROUND >> 4);
    write_text("main.s",
               text(".p816\n.a8\n lda #$C1\n sta f:$E1C029\n rep #$30\n.a16\n.i16\n lda #$0FFF\n tcs\n"
                    " ldx #31998\n lda #$%02X%02X\n: sta f:$012000,x\n dex\n dex\n bpl :-\n"
                    " ldx #254\n lda #0\n: sta f:$019D00,x\n dex\n dex\n bpl :-\n"
                    " ldx #30\n: lda f:art_palette,x\n sta f:$019E00,x\n dex\n dex\n bpl :-\n"
                    " jsl blit_begin\n%s jsl blit_end\n stp\n.include \"art.s\"\n",
                    BACKGROUND, BACKGROUND, draw_calls(&expected)));
    write_text("main.cfg", "MEMORY { M: start = $20000, size = $10000; } SEGMENTS { CODE: load = M; }");
    succeed("blitsmith compile -t iigs s?*.png --name art --clip --effort 2 --syntax ca65 -o art.s && "
            "ca65 main.s && ld65 -C main.cfg main.o -o main.bin");
    write_rom();
    run_mame(
        "apple2gs", "",
        "after_frames(2, function() load('main.bin', 0x20000) end)\n"
        "after_frames(30, function() manager.machine.screens[':screen']:snapshot('shown.png') finish() end)");
    bs_picture shown = load_picture("shown.png"), actual = bs_picture_new(320, 200);
    for (int y = 0; y < 200; y++) // MAME doubles each pixel across, and adds a border
        for (int x = 0; x < 320; x++)
            actual.pixels[y * 320 + x] = shown.pixels[(y + 16) * shown.width + 2 * x + 32];
    assert_same_picture(&expected, &actual, "mame-iigs", 0);
    bs_picture_free(&expected);
    bs_picture_free(&shown);
    bs_picture_free(&actual);
}

RUN_TESTS(CASE(random_instructions_give_the_same_results), CASE(mame_shows_the_art))
