// A IIGS that calls one level's routines, all in one batch, and notices what they should not do.
#include "targets/iigs/map_build.h"
#include "targets/iigs/runtime.h"

#include "base/random.h"

enum {
    CALLER = 0x7E1234, // where calls return to; nothing runs there
    CALLER_STACK = 0x0FF0,
    STACK_DEPTH = 32,
    MOST_CYCLES = 1 << 30, // the largest map's reset comes within a few times of this
    MODES = W65_SHORT_A | W65_SHORT_INDEX | W65_DECIMAL | W65_NO_IRQ,
};

typedef struct {
    const iigs_level *level;
    const bs_w65_program *program;
    bs_iigs_bus *bus;
    uint32_t entries[IIGS_MAP_ROUTINES], table, camera;
    uint32_t first_address, end_address; // of the level's pieces
    int stack;                           // a batch's
    bs_random random;
    bs_box may_touch;
    char *fault;
} harness;

static bool within(uint32_t address, int first, int size) {
    return address - (uint32_t)first < (uint32_t)size;
}

static bool may_write(const harness *run, uint32_t address) {
    if (within(address, IIGS_BANK + IIGS_SCREEN, IIGS_SCREEN_BYTES)) {
        int offset = (int)address - IIGS_BANK - IIGS_SCREEN;
        return bs_box_holds(run->may_touch, 2 * (offset % IIGS_ROW_BYTES), offset / IIGS_ROW_BYTES);
    }
    return within(address, IIGS_BANK + run->level->work_page, IIGS_MAP_SCRATCH) ||
           within(address, IIGS_BANK + run->stack - STACK_DEPTH + 1, STACK_DEPTH) ||
           (address >= run->first_address && address < run->end_address);
}

static void watch(void *context, uint32_t address, uint8_t value) {
    harness *run = context;
    if (!may_write(run, address) && !run->fault)
        run->fault = bs_format("it writes $%02X to $%06X, which is not its own", value, address);
}

// Does what a JSL would, but in no time, and runs until the return.
static void run_from(harness *run, uint32_t entry) {
    bs_iigs_bus *bus = run->bus;
    bs_w65816 *cpu = &bus->cpu;
    uint32_t bank = bus->state & IIGS_STATE_WRITE_BANK_1 ? IIGS_BANK : 0;
    for (int shift = 16; shift >= 0; shift -= 8)
        *bs_iigs_memory(bus, bank + cpu->s--) = (uint8_t)((CALLER - 1) >> shift);
    cpu->program_bank = (uint8_t)(entry >> 16);
    cpu->pc = (uint16_t)entry;
    uint64_t limit = bus->cycles + MOST_CYCLES;
    while (bs_w65_address(cpu) != CALLER && !run->fault) {
        bs_w65_step(cpu);
        if (bus->cycles > limit && !run->fault)
            run->fault = bs_format("it does not return");
    }
}

static uint32_t symbol(const harness *run, const char *ending) {
    char *name = bs_format("%s_%s", run->level->level->map->name, ending);
    uint32_t value = bs_w65_symbol_value(run->program, name);
    free(name);
    return value;
}

void *bs_iigs_open_map_harness(const void *target, const bs_level *level) {
    const iigs_maps *maps = target;
    const bs_w65_program *program = &maps->build->program;
    harness *run = bs_alloc(1, sizeof *run);
    run->level = &maps->levels[level - maps->maps->levels.at];
    run->program = program;
    run->stack = bs_iigs_batch_stack(&maps->build->options);
    const bs_w65_piece *last = &program->pieces.at[run->level->end_piece - 1];
    run->first_address = program->pieces.at[run->level->first_piece].address;
    run->end_address = last->address + (uint32_t)last->code.size;
    for (int routine = 0; routine < IIGS_MAP_ROUTINES; routine++)
        run->entries[routine] = symbol(run, bs_iigs_map_routine_name(routine));
    run->table = symbol(run, "map");
    run->camera = symbol(run, "camera_x");
    run->bus = bs_iigs_bus_new((int)((program->origin + program->image.size - 1) / IIGS_BANK) + 1);
    memcpy(bs_iigs_memory(run->bus, program->origin), program->image.data, program->image.size);
    run->bus->cpu.s = CALLER_STACK;
    run_from(run, bs_w65_symbol_value(program, "blit_begin"));
    run->bus->devices = (bs_iigs_devices){.watch = watch, .context = run};
    return run;
}

void bs_iigs_close_map_harness(void *context) {
    harness *run = context;
    bs_iigs_bus_free(run->bus);
    free(run);
}

void bs_iigs_put_map_screen(void *context, const uint32_t *pixels) {
    const harness *run = context;
    uint8_t *screen = bs_iigs_memory(run->bus, IIGS_BANK + IIGS_SCREEN);
    for (size_t i = 0; i < IIGS_SCREEN_BYTES; i++)
        screen[i] = (uint8_t)(pixels[2 * i] << 4 | pixels[2 * i + 1]);
    memcpy(bs_iigs_memory(run->bus, 0xE10000 + IIGS_SCREEN), screen, IIGS_SCREEN_BYTES);
}

void bs_iigs_get_map_screen(void *context, uint32_t *pixels) {
    const harness *run = context;
    const uint8_t *screen = bs_iigs_memory(run->bus, 0xE10000 + IIGS_SCREEN);
    for (size_t i = 0; i < IIGS_SCREEN_BYTES; i++) {
        pixels[2 * i] = screen[i] >> 4;
        pixels[2 * i + 1] = screen[i] & 15;
    }
}

// With noise in all that the convention leaves open. Gives A.
static uint16_t call_routine(harness *run, int routine, const bs_map_call *call, int a) {
    bs_w65816 *cpu = &run->bus->cpu;
    uint64_t noise = bs_random_next(&run->random);
    bs_random_fill(&run->random, bs_iigs_memory(run->bus, IIGS_BANK + (uint32_t)run->level->work_page),
                   IIGS_MAP_SCRATCH);
    cpu->a = (uint16_t)a;
    cpu->x = (uint16_t)(routine == BS_MAP_RESTORE ? call->x / 2 : call->x);
    cpu->y = (uint16_t)call->y;
    cpu->d = (uint16_t)noise;
    cpu->p = (uint8_t)(W65_NO_IRQ | (noise >> 16 & ~(uint64_t)MODES));
    run_from(run, call->untimed ? run->table + (uint32_t)bs_iigs_map_jump(routine) : run->entries[routine]);
    if (!run->fault && (cpu->s != run->stack || cpu->data_bank != 1 || (cpu->p & MODES) != W65_NO_IRQ))
        run->fault =
            bs_format("it returns with S = $%04X, B = $%02X and P = $%02X", cpu->s, cpu->data_bank, cpu->p);
    return cpu->a;
}

// As a game that follows the beam does. Each call must do the rows asked for, and none that it did before.
static void scroll_in_bands(harness *run, const bs_map_call *call, int number) {
    bs_box view = call->may_touch;
    int cell_height = run->level->level->map->cell_height;
    run->may_touch.bottom = -1;
    call_routine(run, IIGS_SCROLL_BEGIN, call, number);
    for (int done = view.top; done <= view.bottom && !run->fault;) {
        int goal = done + bs_random_below(&run->random, 3 * cell_height) - 1;
        run->may_touch.top = done;
        run->may_touch.bottom = BS_MIN(view.bottom, goal + cell_height - 2);
        int next = call_routine(run, IIGS_SCROLL_ROWS, call, goal);
        if (!run->fault && (next < BS_MAX(done, BS_MIN(goal, view.bottom + 1)) || next > view.bottom + 1))
            run->fault = bs_format("asked for the rows above %d, it says that it stopped at %d", goal, next);
        done = next;
    }
}

static void scroll(harness *run, const bs_map_call *call) {
    uint8_t before[4];
    const uint8_t *camera = bs_iigs_memory(run->bus, run->camera);
    memcpy(before, camera, sizeof before);
    if (call->untimed && bs_random_below(&run->random, 4)) {
        scroll_in_bands(run, call, call->routine == BS_MAP_SCROLL ? call->number : -1);
        return;
    }
    call_routine(run, (int)call->routine, call, call->number);
    bool stayed = memcmp(before, camera, sizeof before) == 0, carry = run->bus->cpu.p & W65_CARRY;
    if (!run->fault && stayed != carry)
        run->fault = bs_format("its carry does not tell whether the camera moved");
}

char *bs_iigs_call_map(void *context, const bs_map_call *call, bs_map_outcome *outcome) {
    harness *run = context;
    uint64_t cycles = run->bus->cycles, ticks = run->bus->ticks;
    run->may_touch = call->may_touch;
    int a = call->routine == BS_MAP_RESTORE ? call->width / 2 + 256 * call->height : call->number;
    if (call->routine == BS_MAP_SCROLL || call->routine == BS_MAP_REFRESH)
        scroll(run, call);
    else
        outcome->value = (int16_t)call_routine(run, (int)call->routine, call, a);
    outcome->cycles = (double)(run->bus->cycles - cycles);
    outcome->time = bs_iigs_microseconds((double)(run->bus->ticks - ticks));
    outcome->figures[0] = outcome->cycles;
    outcome->figures[1] = outcome->time;
    return run->fault;
}

static uint32_t word_at(const harness *run, uint32_t address) {
    const uint8_t *bytes = bs_iigs_memory(run->bus, address);
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

// Runs the strip between two entries of a table, for a place at the top left of the screen.
static void run_strip(harness *run, iigs_strip_kind kind, uint32_t entry) {
    bs_w65816 *cpu = &run->bus->cpu;
    uint32_t bank = entry / IIGS_BANK * IIGS_BANK;
    uint8_t *end = bs_iigs_memory(run->bus, bank + word_at(run, entry + 2)), covered = *end;
    *end = (uint8_t)bs_w65_find_opcode(W65_RTL, W65_IMP);
    cpu->a = (uint16_t)bs_random_next(&run->random);
    cpu->x = IIGS_SCREEN;
    cpu->p = W65_NO_IRQ | (kind == IIGS_COLUMNS ? W65_SHORT_A : 0);
    run_from(run, bank + word_at(run, entry));
    *end = covered;
}

// Each byte starts wrong. It must end right if the patch changes it, and may otherwise.
static void prove_strip(harness *run, const iigs_patch *patch, iigs_strip_kind kind, uint32_t table,
                        int index) {
    uint8_t *screen = bs_iigs_memory(run->bus, IIGS_BANK + IIGS_SCREEN);
    bs_box bytes =
        kind == IIGS_COLUMNS ? bs_box_at(index, 0, 1, patch->height) : bs_box_at(0, index, patch->width, 1);
    for (int row = bytes.top; row <= bytes.bottom; row++)
        for (int column = bytes.left; column <= bytes.right; column++)
            screen[row * IIGS_ROW_BYTES + column] = (uint8_t)~patch->values[row][column];
    run->may_touch = bs_box_at(2 * bytes.left, bytes.top, 2 * bs_box_width(bytes), bs_box_height(bytes));
    run_strip(run, kind, table + 2 * (uint32_t)index);
    for (int row = bytes.top; row <= bytes.bottom; row++)
        for (int column = bytes.left; column <= bytes.right; column++) {
            int wrong_bits = screen[row * IIGS_ROW_BYTES + column] ^ patch->values[row][column];
            if (wrong_bits && (patch->changed[row][column] || wrong_bits != 0xFF) && !run->fault)
                run->fault = bs_format("a strip leaves row %d, byte %d of its cell wrong", row, column);
        }
}

char *bs_iigs_prove_strips(void *context) {
    harness *run = context;
    const iigs_level *level = run->level;
    for (size_t i = 0; i < level->patches.count; i++)
        for (iigs_strip_kind kind = 0; kind < IIGS_STRIP_KINDS; kind++) {
            const iigs_strips *strips = &level->patches.at[i].strips[kind];
            if (!strips->code.size)
                continue;
            char *label = bs_format("_patch%zu", i);
            uint32_t pointer = symbol(run, label) - (uint32_t)bs_iigs_strips_distance(level, kind);
            uint32_t table = pointer / IIGS_BANK * IIGS_BANK + word_at(run, pointer);
            free(label);
            iigs_patch patch;
            bs_iigs_pack_patch(&level->level->patches.at[i], &patch);
            for (int index = 0; index < strips->count; index++)
                prove_strip(run, &patch, kind, table, index);
        }
    return run->fault;
}
