// MAME's 6809, disassembler, VIA and picture against ours.
#include "art/vector/geometry.h"
#include "asm/vectrex/dialect.h"
#include "base/text.h"
#include "cpu/m6809_disassemble.h"
#include "cpu/m6809_opcodes.h"
#include "machines/vectrex/rules.h"
#include "support/support.h"
#include "support/vectrex.h"

typedef struct {
    long cycle;
    int address, value;
} bus_write;

typedef BS_VECTOR(bus_write) bus_writes;

static bus_writes mames_writes(const char *cartridge, int first, int frames, const char *at_end) {
    run_vectrex_in_mame(
        cartridge, "-snapsize 600x800",
        text("trace_writes('trace.txt', %d, 0xDFFF)\nafter_frames(%d, function() %s finish() end)", first,
             frames, at_end));
    bus_writes writes = {0};
    for (char *at = (char *)read_text("trace.txt"); at[0] && at[1];) {
        bus_write *write = BS_APPEND(writes);
        write->cycle = strtol(at, &at, 10);
        write->address = (int)strtol(at, &at, 10);
        write->value = (int)strtol(at, &at, 10);
    }
    return writes;
}

static bus_writes ours;
static void (*console_write)(void *context, uint16_t address, uint8_t value);

static void log_write(void *context, uint16_t address, uint8_t value) {
    *BS_APPEND(ours) = (bus_write){(long)((bs_vectrex_console *)context)->cpu.cycles, address, value};
    console_write(context, address, value);
}

// Runs the cartridge from reset on the same BIOS, and holds each write against MAME's.
// The two clocks may slip apart `slips` times.
static void compare_writes(const char *cartridge, int first, const bus_writes *theirs, int slips) {
    bs_vectrex_console *console = bs_vectrex_console_new();
    memcpy(console->cartridge, read_file(cartridge)->data, read_file(cartridge)->size);
    memcpy(console->bios, read_file(write_vectrex_bios())->data, VECTREX_BIOS_BYTES);
    console->cpu.pc = VECTREX_BIOS;
    console_write = console->cpu.write;
    console->cpu.write = log_write;
    long offset = 0;
    for (size_t next = 0, case_began = 0; next < theirs->count;) {
        ours.count = 0;
        assert_true(bs_vectrex_step(console));
        assert_true((long)console->cpu.cycles < theirs->at[theirs->count - 1].cycle + 100);
        case_began =
            console->instruction < VECTREX_CARTRIDGE_BYTES && console->cartridge[console->instruction] != 0x3F
                ? console->instruction
                : case_began;
        for (const bus_write *mine = ours.at; mine && mine < ours.at + ours.count && next < theirs->count;
             mine++) {
            if (mine->address < first || mine->address >= VECTREX_BIOS)
                continue;
            const bus_write *other = &theirs->at[next];
            if (!next++ || (mine->cycle + offset != other->cycle && slips-- > 0))
                offset = other->cycle - mine->cycle;
            // INC and DEC write back what they read from port B's inputs, which is no part of the output.
            int mask = mine->address == VECTREX_VIA + VIA_ORB ? 0x1F : 0xFF;
            char instruction[M6809_TEXT_SIZE];
            if (mine->cycle + offset == other->cycle && mine->address == other->address &&
                !((mine->value ^ other->value) & mask))
                continue;
            bs_m6809_disassemble(&console->cartridge[case_began], (uint16_t)case_began, instruction);
            fail_msg("after $%04zX %s: we write $%02X to $%04X at %ld, and MAME $%02X to $%04X at %ld",
                     case_began, instruction, mine->value, mine->address, mine->cycle + offset, other->value,
                     other->address, other->cycle);
        }
    }
    free(console);
    free(ours.at);
    ours = (bus_writes){0};
}

// ---- The processor ----

// Each case is some registers and one instruction. Wherever that leads there must be an SWI, which shows the
// registers by pushing them, and whose handler goes on to the next case. Writes to ROM show in the trace.
enum {
    SWI = 0x3F,
    LANDING = 0x3E00,
    LANDING_END = 0x4100,
    DATA = 0x7000,
    CASES = 0x100,
    CASE_BYTES = 24,
    CODE = 9
};

typedef struct {
    uint8_t rom[VECTREX_CARTRIDGE_BYTES];
    int next;
    bool strayed, in_swi; // only an SWI may read the vectors, which are not in `rom`
    bs_random random;
} case_maker;

static uint8_t read_settled(void *context, uint16_t address) {
    case_maker *maker = context;
    bool settled = address < maker->next + CASE_BYTES || (address >= LANDING && address < LANDING_END) ||
                   address >= DATA;
    maker->strayed |= !settled || (address >= VECTREX_CARTRIDGE_BYTES && !maker->in_swi);
    return maker->rom[address % VECTREX_CARTRIDGE_BYTES];
}

static void write_to_rom(void *context, uint16_t address, uint8_t value) {
    (void)value;
    ((case_maker *)context)->strayed |= address >= VECTREX_CARTRIDGE_BYTES;
}

static uint8_t random_byte(case_maker *maker) {
    static const uint8_t edges[] = {0, 1, 0x0F, 0x7F, 0x80, 0x99, 0xFF, SWI, DATA >> 8};
    int choice = bs_random_below(&maker->random, 2 * BS_COUNT(edges));
    return choice < (int)BS_COUNT(edges) ? edges[choice] : (uint8_t)bs_random_next(&maker->random);
}

// Returns its length, or 0 if it is undefined.
static int make_instruction(case_maker *maker, int opcode, int post, uint8_t *bytes) {
    char unused[M6809_TEXT_SIZE];
    int at = opcode > 0xFF;
    for (int i = 0; i < M6809_LONGEST; i++)
        bytes[i] = random_byte(maker);
    bytes[0] = (uint8_t)(M6809_FIRST_PREFIX - 1 + (opcode >> 8));
    bytes[at] = (uint8_t)opcode;
    bytes[at + 1] = post < 0 ? bytes[at + 1] : (uint8_t)post;
    return bs_m6809_disassemble(bytes, 0, unused);
}

static bool try_case(case_maker *maker, int opcode, int post) {
    uint8_t *bytes = &maker->rom[maker->next], *code = bytes + CODE;
    for (int i = 0; i < CODE; i++)
        bytes[i] = random_byte(maker);
    const uint8_t start[] = {0x10, 0xCE, random_byte(maker), random_byte(maker), 0x1C,
                             0,    0x1A, random_byte(maker)};
    memcpy(code, start, sizeof start); // LDS, ANDCC and ORCC
    int length = make_instruction(maker, opcode, post, code + sizeof start);
    memset(code + sizeof start + length, SWI, CASE_BYTES - CODE - sizeof start - (size_t)length);
    bs_m6809 cpu = {bytes[0],
                    bytes[1],
                    bytes[2],
                    0,
                    (uint16_t)(bytes[3] << 8 | bytes[4]),
                    (uint16_t)(bytes[5] << 8 | bytes[6]),
                    (uint16_t)(bytes[7] << 8 | bytes[8]),
                    .pc = (uint16_t)(maker->next + CODE),
                    .read = read_settled,
                    .write = write_to_rom,
                    .context = maker};
    const uint8_t *pair = code + sizeof start + 1;
    maker->strayed = !length || (bs_m6809_opcodes[opcode].mode == M6809_PAIR && (*pair >> 4 ^ *pair) & 8);
    maker->in_swi = (opcode & 0xFF) == SWI;
    for (int i = 0; i < 4; i++)
        maker->strayed |= !bs_m6809_step(&cpu);
    if (!maker->in_swi && read_settled(maker, cpu.pc) != SWI)
        return false;
    maker->in_swi = true;
    bs_m6809_step(&(bs_m6809){
        .s = cpu.s, .pc = LANDING, .read = read_settled, .write = write_to_rom, .context = maker});
    return !maker->strayed;
}

static void add_case(case_maker *maker, int opcode, int post) {
    for (int tries = 0; !try_case(maker, opcode, post); tries++)
        assert_true(tries < 1000000);
    maker->next += CASE_BYTES;
    if (maker->next + CASE_BYTES > LANDING && maker->next < LANDING_END)
        maker->next = LANDING_END;
    assert_true(maker->next + CASE_BYTES <= DATA);
}

static int random_opcode(case_maker *maker, bs_m6809_mode mode) {
    for (;;) {
        int opcode = bs_random_below(&maker->random, M6809_OPCODES);
        if (bs_m6809_opcodes[opcode].mode == mode && *bs_m6809_opcodes[opcode].name != 'j')
            return opcode;
    }
}

static void write_cases(uint64_t seed) {
    enum { SYNC = 0x13, CWAI = 0x3C, LDA_INDEXED = 0xA6 };
    case_maker *maker = bs_alloc(1, sizeof *maker);
    maker->random.state = seed;
    maker->next = CASES;
    for (int i = DATA; i < VECTREX_CARTRIDGE_BYTES; i++)
        maker->rom[i] = random_byte(maker);
    memset(maker->rom + LANDING, SWI, LANDING_END - LANDING);
    write_cartridge(
        "handler.vec",
        text(" ldd #$7E00+next/256\n ldx #next*256&$FFFF\n std $CBF2\n stx $CBF4\n std $CBFB\n stx $CBFD\n"
             " ldx #%d\n stx $C800\n"
             "next ldx $C800\n leas ,x\n leax %d,x\n cmpx #%d\n bls 1F\n cmpx #%d\n bhi 1F\n ldx #%d\n"
             "1 stx $C800\n tst %d,s\n2 beq 2B\n puls a,b,dp,x,y,u\n jmp ,s",
             CASES, CASE_BYTES, LANDING - CASE_BYTES, LANDING_END, LANDING_END, CODE));
    memcpy(maker->rom, read_file("handler.vec")->data, CASES);
    for (int opcode = 0; opcode < M6809_OPCODES; opcode++)
        for (int i = 0; i < 3 && bs_m6809_opcodes[opcode].name && opcode != SYNC && opcode != CWAI; i++)
            add_case(maker, opcode, -1);
    uint8_t bytes[M6809_LONGEST];
    for (int post = 0; post < 256; post++)
        if (make_instruction(maker, LDA_INDEXED, post, bytes))
            add_case(maker, random_opcode(maker, M6809_INDEXED), post);
    memset(maker->rom + maker->next, 0, CASE_BYTES);
    write_file("cases.vec", maker->rom, sizeof maker->rom);
    free(maker);
}

TEST(every_opcode_and_mode_gives_the_same_writes_on_the_same_cycles) {
    for (int seed = 0; seed < rounds(2, 60); seed++) {
        write_cases((uint64_t)seed);
        bus_writes theirs = mames_writes("cases.vec", 0, 8, "");
        assert_true(theirs.count > 13000);
        compare_writes("cases.vec", 0, &theirs, 0);
        free(theirs.at);
    }
}

TEST(interrupts_and_both_timers_keep_the_same_time) {
    write_cartridge("timers.vec",
                    " lda #$7E\n sta $CBF8\n ldx #serve\n stx $CBF9\n lda #$A0\n sta $D00E\n ldx #0\n ldy "
                    "#0\n ldu #0\n clr $C800\n"
                    "round inc $C800\n lda $C800\n clrb\n std $D004\n ldb #$40\n1 bitb $D00D\n beq 1B\n"
                    " ora #$40\n clrb\n std $D008\n sync\n std $D008\n cwai #$EF\n orcc #$10\n bra round\n"
                    "serve lda $D008\n rti");
    bus_writes theirs = mames_writes("timers.vec", VECTREX_RAM, 3, "");
    assert_true(theirs.count > 1200);
    // Of some 200 times that a timer runs out, MAME shows two a cycle sooner than the rest.
    compare_writes("timers.vec", VECTREX_RAM, &theirs, 2);
    free(theirs.at);
}

// ---- The disassembler ----

// Operands are large, so that the shortest encoding of MAME's text is the one that it was given.
static void add_instruction(bs_buffer *code, int opcode, int post) {
    uint8_t bytes[M6809_LONGEST + 1] = {(uint8_t)(M6809_FIRST_PREFIX - 1 + (opcode >> 8)), (uint8_t)opcode,
                                        (uint8_t)post, 0x5A, 0x37};
    char ours_text[M6809_TEXT_SIZE];
    bs_buffer_add(code, bytes + (opcode < 0x100),
                  (size_t)bs_m6809_disassemble(bytes + (opcode < 0x100), 0, ours_text));
}

TEST(what_mame_disassembles_we_assemble_to_the_same_bytes) {
    enum { START = 0x100 };
    bs_buffer code = {0}, source = {0}, image = {0};
    write_cartridge("all.vec", "1 bra 1B");
    bs_buffer_add(&code, read_file("all.vec")->data, START);
    for (int opcode = 0; opcode < M6809_OPCODES; opcode++) {
        bs_m6809_mode mode = bs_m6809_opcodes[opcode].mode;
        bool every_post = opcode == 0xA6 || opcode == 0x1AE || mode == M6809_PAIR || mode == M6809_LIST;
        for (int post = 1; post < 256 && every_post; post++)
            if (mode == M6809_PAIR
                    ? !((post >> 4 ^ post) & 8)
                    : mode == M6809_LIST || ((post & 0x9F) && ((post & 0x8C) != 0x8C || !(post & 0x60))))
                add_instruction(&code, opcode, post);
        if (!every_post)
            add_instruction(&code, opcode, 0x25);
    }
    size_t size = code.size - START;
    bs_buffer_extend(&code, 0x2000 - code.size);
    write_file("all.vec", code.data, code.size);
    run_vectrex_in_mame(
        "all.vec", "-debug -debugger none",
        text("manager.machine.debugger:command('dasm all.txt,%x,%zx,0') finish()", START, size));
    bs_buffer_printf(&source, " org %d\n", START);
    char *rest = text("%s", read_text("all.txt"));
    for (const char *line; (line = bs_next_line(&rest));)
        bs_buffer_printf(&source, "%s\n", *line ? strchr(line, ':') + 1 : "");
    bs_assembly assembly;
    bs_diagnostics diagnostics = {0};
    if (!bs_assemble(&bs_vectrex_dialect, &(bs_source){"all.txt", bs_buffer_text(&source)}, &assembly,
                     &diagnostics))
        fail_msg("%s", diagnostics.error);
    assert_true(bs_vectrex_dialect.write_image(&assembly, "all.txt", &image, &diagnostics));
    assert_true(size > 3000);
    assert_int_equal(image.size, size);
    assert_memory_equal(image.data, code.data + START, size);
    bs_assembly_free(&assembly);
    bs_diagnostics_free(&diagnostics);
    bs_buffer_free(&code);
    bs_buffer_free(&source);
    bs_buffer_free(&image);
}

// ---- Compiled code ----

static void assert_same_trace_at_50_hz(const char *cartridge, const char *at_end) {
    bus_writes theirs = mames_writes(cartridge, VECTREX_VIA, 6, at_end);
    long last = 0;
    int frames = 0;
    BS_EACH(const bus_write, write, theirs) {
        if (write->address != VECTREX_VIA + VIA_T2_HIGH)
            continue;
        if (frames++)
            assert_int_equal(write->cycle - last, VECTREX_FRAME_CYCLES);
        last = write->cycle;
    }
    assert_true(frames >= 4);
    compare_writes(cartridge, VECTREX_VIA, &theirs, 0);
    free(theirs.at);
}

TEST(lists_and_sprites_give_the_same_trace) {
    succeed("blitsmith compile -t vectrex %s/samples/lighthouse.svg --effort 0 --sprite --size 90 "
            "--max-bytes 900 --demo list.vec",
            SOURCE_DIR);
    assert_same_trace_at_50_hz("list.vec", "");
}

static bs_points lit_pixels(const bs_picture *picture) {
    bs_points lit = {0};
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            if ((picture->pixels[y * picture->width + x] >> 8 & 0xFF) >= 60)
                *BS_APPEND(lit) = (bs_point){x, y};
    return lit;
}

// MAME's ramps are a cycle longer than the list was made for. By the rules that may cost 1.5 units on each
// axis, beyond the 1 that an end may miss by; and a line has some width.
static void assert_shows(const char *snapshot, const bs_strokes *strokes) {
    const double across = 600.0 / 35750 * VECTREX_UNIT, up = 800.0 / 47660 * VECTREX_UNIT, allowed = 3;
    bs_picture picture = load_picture(snapshot);
    bs_points lit = lit_pixels(&picture);
    BS_EACH(bs_point, point, lit) {
        *point = (bs_point){(point->x + 0.5 - picture.width / 2.0) / across,
                            (picture.height / 2.0 - point->y - 0.5) / up};
        double least = INFINITY;
        BS_EACH(const bs_stroke, stroke, *strokes)
            least = fmin(least, bs_distance_to_line(*point, stroke->ends[0], stroke->ends[1]));
        if (least > allowed)
            fail_msg("MAME lights (%.1f, %.1f), %.1f from any stroke", point->x, point->y, least);
    }
    BS_EACH(const bs_stroke, stroke, *strokes) {
        for (int part = 0; part < 3; part++) {
            double least = INFINITY;
            BS_EACH(const bs_point, point, lit)
                least = fmin(least,
                             bs_distance(*point, bs_between(stroke->ends[0], stroke->ends[1], part / 2.0)));
            assert_true(least <= allowed);
        }
    }
    free(lit.at);
    bs_picture_free(&picture);
}

static void check_scene(const char *path) {
    succeed("blitsmith compile -t vectrex %s --effort 1 --demo scene.vec", path);
    assert_same_trace_at_50_hz("scene.vec", "manager.machine.screens[':screen']:snapshot('scene.png')");
    bs_line_art art = {0};
    bs_diagnostics diagnostics = {0};
    assert_true(bs_add_line_art(path, read_file(path), &(bs_settings){0}, &art, &diagnostics));
    assert_shows("scene.png", art.drawings.at->frames.at);
    bs_line_art_free(&art);
}

TEST(the_sample_gives_the_same_trace_and_picture) {
    check_scene(SOURCE_DIR "/samples/lighthouse.svg");
}

TEST(the_scaffold_gives_the_same_trace_and_clean_ladders) {
    check_scene(corpus("vectors/scaffold-with-rails.svg"));
}

RUN_TESTS(CASE(every_opcode_and_mode_gives_the_same_writes_on_the_same_cycles),
          CASE(interrupts_and_both_timers_keep_the_same_time),
          CASE(what_mame_disassembles_we_assemble_to_the_same_bytes),
          CASE(lists_and_sprites_give_the_same_trace), CASE(the_sample_gives_the_same_trace_and_picture),
          CASE(the_scaffold_gives_the_same_trace_and_clean_ladders))
