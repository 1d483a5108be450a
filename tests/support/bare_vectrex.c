#include "support/bare_vectrex.h"

#include "machines/vectrex/machine.h"
#include "support/support.h"

static void on_via(void *context, const bs_via_access *access) {
    bs_vectrex_check(&((bare_vectrex *)context)->checker, access);
}

static void on_write(void *context, uint16_t address) {
    bare_vectrex *game = context;
    game->written = address;
    if (address < VECTREX_MARK_WAIT && address >> 10 != VECTREX_RAM >> 10 && address >> 4 != VECTREX_VIA >> 4)
        fail_msg("it writes to $%04X, which is neither the console's RAM nor the VIA", address);
}

static void on_rom_read(void *context, uint16_t address) {
    fail_msg("$%04X reads the BIOS at $%04X", ((bare_vectrex *)context)->console.instruction, address);
}

static void ignore_trail(void *context, const bs_vectrex_trail *trail) {
    (void)context, (void)trail;
}

static void run_pass(bare_vectrex *game) {
    const bs_m6809 *cpu = &game->console.cpu;
    uint64_t began = cpu->cycles;
    bool loading = false;
    for (game->written = 0; game->written != VECTREX_MARK_PASS;) {
        game->written = 0;
        if (!bs_vectrex_step(&game->console) || cpu->cycles - began > VECTREX_HERTZ)
            fail_msg("it has crashed or hung at $%04X", cpu->pc);
        game->lowest_stack = BS_MIN(game->lowest_stack, cpu->s);
        if (game->written == game->guarded && game->refused >> (bare_byte(game, game->guarded) & 31) & 1)
            bare_set(game, game->guarded, 0);
        loading |= game->written == VECTREX_MARK_LOADING;
        if (game->written == VECTREX_MARK_WAIT)
            game->work = (long)(cpu->cycles - began);
    }
    if (!loading)
        game->most_work = BS_MAX(game->most_work, game->work);
}

bare_vectrex *start_bare(const char *image) {
    bare_vectrex *game = bs_alloc(1, sizeof *game);
    bs_vectrex_console *fresh = bs_vectrex_console_new(), *console = &game->console;
    *console = *fresh;
    free(fresh);
    char *symbols = bs_path_with_extension(image, ".sym");
    assert_true(bs_read_symbols(symbols, &game->symbols, &(bs_diagnostics){0}));
    free(symbols);
    const bs_buffer *cartridge = read_file(image);
    assert_in_range(cartridge->size, 1, VECTREX_CARTRIDGE_BYTES);
    memcpy(console->cartridge, cartridge->data, cartridge->size);
    memset(console->ram, 0xA5, sizeof console->ram);
    console->cpu.context = console;
    console->cpu.pc = (uint16_t)bare_address(game, "kit_start");
    console->context = game;
    console->on_via = on_via;
    console->on_write = on_write;
    console->on_rom_read = on_rom_read;
    console->beam.follow = ignore_trail;
    game->checker = bs_vectrex_checker_new(&bs_vectrex_profiles[VECTREX_STANDARD], VECTREX_USUAL_RAMP);
    game->lowest_stack = VECTREX_STACK;
    return game;
}

void stop_bare(bare_vectrex *game) {
    bs_symbols_free(&game->symbols);
    free(game);
}

void bare_frame(bare_vectrex *game, const bs_input *input) {
    bs_vectrex_take_input(&game->console, input);
    run_pass(game);
}

int bare_address(const bare_vectrex *game, const char *symbol) {
    const bs_label *label = bs_find_label(&game->symbols, symbol);
    if (!label)
        fail_msg("there is no symbol %s", symbol);
    return label ? (int)label->address : 0;
}

int bare_byte(const bare_vectrex *game, int address) {
    return (bs_vectrex_peek(&game->console, (uint16_t)address) ^ 0x80) - 0x80;
}

int bare_word(const bare_vectrex *game, int address) {
    return (bare_byte(game, address) & 0xFF) << 8 | (bare_byte(game, address + 1) & 0xFF);
}

int bare_variable(const bare_vectrex *game, const char *symbol) {
    return bare_byte(game, bare_address(game, symbol));
}

void bare_set(bare_vectrex *game, int address, int byte) {
    game->console.ram[address % VECTREX_RAM_BYTES] = (uint8_t)byte;
}
