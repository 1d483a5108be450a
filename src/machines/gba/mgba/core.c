// Written for libmgba 0.10. Its processor reaches memory through function pointers, and so does its DMA:
// wrapping those shows every write.
#include "machines/gba/mgba/console.h"

enum { SOUND_SAMPLES = 4096 };
enum { MOST_BIOS_LOADS = 1 << 22 }; // in a frame; unpacking the whole of EWRAM takes far fewer
enum { ROM_MARGIN = 4096 }; // libmgba looks for known games' signatures beyond the end of a tiny cartridge

static gba_core *core_of(struct ARMCore *cpu) {
    return (gba_core *)cpu->components[CPU_COMPONENT_MISC_1];
}

static void report_store(const gba_core *core, uint32_t address, int size, uint32_t value) {
    if (core->watch.stored)
        core->watch.stored(core->watch.context, address & -(uint32_t)size, size, value);
}

static void store8(struct ARMCore *cpu, uint32_t address, int8_t value, int *cycles) {
    core_of(cpu)->bus.store8(cpu, address, value, cycles);
    report_store(core_of(cpu), address, 1, (uint8_t)value);
}

static void store16(struct ARMCore *cpu, uint32_t address, int16_t value, int *cycles) {
    core_of(cpu)->bus.store16(cpu, address, value, cycles);
    report_store(core_of(cpu), address, 2, (uint16_t)value);
}

static void store32(struct ARMCore *cpu, uint32_t address, int32_t value, int *cycles) {
    core_of(cpu)->bus.store32(cpu, address, value, cycles);
    report_store(core_of(cpu), address, 4, (uint32_t)value);
}

// Of the words that an LDM or STM reaches, from its base register before and after.
static uint32_t lowest_address(uint32_t base, uint32_t after, enum LSMDirection direction) {
    return direction & LSM_D ? after + (direction & LSM_B ? 0 : 4) : base + (direction & LSM_B ? 4 : 0);
}

static uint32_t store_many(struct ARMCore *cpu, uint32_t base, int mask, enum LSMDirection direction,
                           int *cycles) {
    gba_core *core = core_of(cpu);
    uint32_t after = core->bus.storeMultiple(cpu, base, mask, direction, cycles);
    uint32_t address = lowest_address(base, after, direction);
    for (unsigned rest = (unsigned)mask; rest; rest &= rest - 1, address += 4)
        report_store(core, address, 4, (uint32_t)cpu->gprs[__builtin_ctz(rest)]);
    return after;
}

static gba_core *note_load(struct ARMCore *cpu, uint32_t address, int size) {
    gba_core *core = core_of(cpu);
    if (core->loaded)
        core->loaded(core->watch.context, address & -(uint32_t)size, size);
    if (core->escape && ++core->bios_loads > MOST_BIOS_LOADS)
        longjmp(*core->escape, 1);
    if ((address & ~3u) == GBA_DISPSTAT && core->watch.beam_polled)
        core->watch.beam_polled(core->watch.context);
    return core;
}

static uint32_t load8(struct ARMCore *cpu, uint32_t address, int *cycles) {
    return note_load(cpu, address, 1)->bus.load8(cpu, address, cycles);
}

static uint32_t load16(struct ARMCore *cpu, uint32_t address, int *cycles) {
    return note_load(cpu, address, 2)->bus.load16(cpu, address, cycles);
}

static uint32_t load32(struct ARMCore *cpu, uint32_t address, int *cycles) {
    return note_load(cpu, address, 4)->bus.load32(cpu, address, cycles);
}

static uint32_t load_many(struct ARMCore *cpu, uint32_t base, int mask, enum LSMDirection direction,
                          int *cycles) {
    gba_core *core = core_of(cpu);
    uint32_t after = core->bus.loadMultiple(cpu, base, mask, direction, cycles);
    core->loaded(core->watch.context, lowest_address(base, after, direction),
                 4 * __builtin_popcount((unsigned)mask));
    return after;
}

static void watch_loads(gba_core *core, void (*loaded)(void *context, uint32_t address, int size)) {
    core->loaded = loaded;
    core->cpu->memory.loadMultiple = loaded ? load_many : core->bus.loadMultiple;
}

// libmgba does a BIOS call's work in one step, which a wrong length can make last for hours.
static void call_bios(struct ARMCore *cpu, int number) {
    gba_core *core = core_of(cpu);
    jmp_buf escape;
    core->escape = &escape;
    if (setjmp(escape) == 0)
        (cpu->executionMode == MODE_THUMB ? core->handlers.swi16 : core->handlers.swi32)(cpu, number);
    else
        core->fault = "it asks the BIOS for more than memory could hold";
    core->escape = NULL;
}

static void meet_undefined(struct ARMCore *cpu, uint32_t opcode) {
    (void)opcode;
    core_of(cpu)->fault = "it meets an undefined instruction";
}

// libmgba keeps red lowest, and flags in the top byte.
static void convert(const color_t *from, uint32_t *to, int count) {
    for (int i = 0; i < count; i++)
        to[i] = 0xFF000000u | (from[i] & 0xFF) << 16 | (from[i] & 0xFF00) | (from[i] >> 16 & 0xFF);
}

static void draw_row(struct GBAVideoRenderer *renderer, int row) {
    char *pixels = (char *)((struct GBAVideoSoftwareRenderer *)renderer)->outputBuffer;
    gba_core *core = (gba_core *)(pixels - offsetof(gba_core, pixels));
    uint32_t converted[GBA_WIDTH];
    core->draw_row(renderer, row);
    convert(&core->pixels[row * GBA_WIDTH], converted, GBA_WIDTH);
    core->watch.row_scanned(core->watch.context, row, converted);
}

static void render(gba_core *core, uint32_t *pixels) {
    struct GBAVideoSoftwareRenderer *still = &core->still;
    *still = *(struct GBAVideoSoftwareRenderer *)core->board->video.renderer;
    still->outputBuffer = pixels;
    memset(still->scanlineDirty, 0xFF, sizeof still->scanlineDirty);
    still->d.finishFrame(&still->d);
    for (int row = 0; row < GBA_HEIGHT; row++)
        core->draw_row(&still->d, row);
    convert(pixels, pixels, GBA_WIDTH * GBA_HEIGHT);
}

static void ignore_log(struct mLogger *logger, int category, enum mLogLevel level, const char *format,
                       va_list arguments) {
    (void)logger, (void)category, (void)level, (void)format, (void)arguments;
}

// Left alone, libmgba prints its log.
__attribute__((constructor)) static void silence_log(void) {
    static struct mLogger silent = {ignore_log};
    mLogSetDefaultLogger(&silent);
}

static void wrap(gba_core *core) {
    struct ARMCore *cpu = core->cpu;
    cpu->components[CPU_COMPONENT_MISC_1] = &core->component;
    core->bus = cpu->memory;
    cpu->memory.store8 = store8;
    cpu->memory.store16 = store16;
    cpu->memory.store32 = store32;
    cpu->memory.storeMultiple = store_many;
    cpu->memory.load8 = load8;
    cpu->memory.load16 = load16;
    cpu->memory.load32 = load32;
    core->handlers = cpu->irqh;
    cpu->irqh.swi16 = call_bios;
    cpu->irqh.swi32 = call_bios;
    cpu->irqh.hitIllegal = meet_undefined;
    cpu->irqh.hitStub = meet_undefined;
    if (core->watch.row_scanned) {
        core->draw_row = core->board->video.renderer->drawScanline;
        core->board->video.renderer->drawScanline = draw_row;
    }
}

static void close_core(gba_core *core) {
    core->cpu->components[CPU_COMPONENT_MISC_1] = NULL;
    mCoreConfigDeinit(&core->mgba->config);
    core->mgba->deinit(core->mgba);
    free(core->rom);
    free(core);
}

static gba_core *open_core(const uint8_t *rom, size_t size, const gba_watch *watch, int sample_rate) {
    gba_core *core = calloc(1, sizeof *core);
    struct mCore *mgba = GBACoreCreate();
    if (!core || !(core->rom = calloc(1, size + ROM_MARGIN)) || !mgba->init(mgba))
        abort();
    core->mgba = mgba;
    core->board = mgba->board;
    core->cpu = mgba->cpu;
    core->watch = *watch;
    mCoreInitConfig(mgba, NULL);
    mgba->opts.useBios = false;
    mgba->opts.skipBios = true;
    if (watch->row_scanned)
        mgba->setVideoBuffer(mgba, core->pixels, GBA_WIDTH);
    mgba->setAudioBufferSize(mgba, SOUND_SAMPLES);
    for (int side = 0; side < 2; side++)
        blip_set_rates(mgba->getAudioChannel(mgba, side), GBA_CYCLES_A_SECOND, sample_rate);
    // Not a VFileMemChunk, which grows when libmgba seeks to wherever the cartridge's first loads point.
    if (!mgba->loadROM(mgba, VFileFromMemory(memcpy(core->rom, rom, size), size))) {
        close_core(core);
        return NULL;
    }
    mgba->reset(mgba);
    core->board->audio.masterVolume = GBA_AUDIO_VOLUME_MAX;
    core->board->idleOptimization = IDLE_LOOP_IGNORE;
    wrap(core);
    return core;
}

static uint32_t program_counter(const gba_core *core) {
    return (uint32_t)core->cpu->gprs[ARM_PC] - (core->cpu->executionMode == MODE_THUMB ? 2 : 4);
}

static uint32_t next(const gba_core *core) {
    return core->cpu->cycles >= core->cpu->nextEvent ? GBA_PAUSE : program_counter(core);
}

static void execute(gba_core *core, gba_step *done) {
    struct ARMCore *cpu = core->cpu;
    uint32_t following = (uint32_t)cpu->gprs[ARM_PC];
    ARMRun(cpu);
    uint32_t reached = program_counter(core);
    if (reached == following)
        return;
    done->jumped_to = reached;
    done->stack = (uint32_t)cpu->gprs[ARM_SP];
    if (((uint32_t)cpu->gprs[ARM_LR] & ~1u) == following)
        done->returns_to = following;
    // Blank memory would run as instructions that do nothing.
    done->strayed = core->board->memory.activeRegion < 0 || !reached ||
                    (!cpu->prefetch[0] && !cpu->prefetch[1] && reached < GBA_ROM && reached >= GBA_EWRAM);
    if (done->strayed)
        core->fault = "it jumps to where there is no code";
}

static gba_step step(gba_core *core) {
    struct ARMCore *cpu = core->cpu;
    uint32_t began = (uint32_t)mTimingCurrentTime(&core->board->timing),
             frame = core->board->video.frameCounter;
    gba_step done = {.kind = next(core) != GBA_PAUSE ? GBA_EXECUTED : cpu->halted ? GBA_HALTED : GBA_STALLED};
    if (done.kind == GBA_EXECUTED)
        execute(core, &done);
    else
        cpu->irqh.processEvents(cpu);
    done.cycles = (uint32_t)mTimingCurrentTime(&core->board->timing) - began;
    done.halting = cpu->halted;
    done.frame_ended = frame != core->board->video.frameCounter;
    if (done.frame_ended)
        core->bios_loads = 0;
    done.fault = core->fault;
    return done;
}

static gba_registers registers(const gba_core *core) {
    gba_registers now = {.status = (uint32_t)core->cpu->cpsr.packed};
    memcpy(now.r, core->cpu->gprs, sizeof now.r);
    now.r[GBA_PC] = program_counter(core);
    return now;
}

static void jump(gba_core *core, const gba_registers *to) {
    struct ARMCore *cpu = core->cpu;
    memcpy(cpu->gprs, to->r, sizeof to->r);
    cpu->cpsr.flags = to->status >> 24 & 0xF0;
    _ARMSetMode(cpu, MODE_ARM);
    ARMWritePC(cpu);
}

// Changing the program counter or the state refills the pipeline.
static void set_register(gba_core *core, int number, uint32_t value) {
    struct ARMCore *cpu = core->cpu;
    if (number < GBA_PC) {
        cpu->gprs[number] = (int32_t)value;
        return;
    }
    uint32_t address = number == GBA_PC ? value : program_counter(core);
    if (number == GBA_CPSR) {
        cpu->cpsr.packed = (int32_t)value;
        _ARMReadCPSR(cpu);
    }
    cpu->gprs[ARM_PC] = (int32_t)address;
    if (cpu->executionMode == MODE_THUMB)
        ThumbWritePC(cpu);
    else
        ARMWritePC(cpu);
    if (core->board->memory.activeRegion < 0)
        core->fault = "it jumps to where there is no code";
}

static uint8_t peek(const gba_core *core, uint32_t address) {
    // Reading a register or a cartridge's save chip could be noticed, so the one is taken as last written.
    if (address >> 24 == REGION_IO)
        return address - GBA_IO < SIZE_IO ? ((const uint8_t *)core->board->memory.io)[address - GBA_IO] : 0;
    return address >> 24 >= REGION_CART2_EX ? 0 : GBAView8(core->cpu, address);
}

static uint16_t peek16(const gba_core *core, uint32_t address) {
    return (uint16_t)(peek(core, address) | peek(core, address + 1) << 8);
}

static int disassemble(const gba_core *core, uint32_t address, char *text, int size) {
    struct ARMInstructionInfo info;
    bool thumb = core->cpu->executionMode == MODE_THUMB;
    uint16_t low = peek16(core, address), high = peek16(core, address + 2);
    int length = 4;
    if (thumb) {
        struct ARMInstructionInfo first, second; // a Thumb call is two halves
        ARMDecodeThumb(low, &first);
        ARMDecodeThumb(high, &second);
        if (!ARMDecodeThumbCombine(&first, &second, &info)) {
            info = first;
            length = 2;
        }
    } else {
        ARMDecodeARM((uint32_t)high << 16 | low, &info);
    }
    ARMDisassemble(&info, NULL, NULL, address + (thumb ? 4 : 8), text, size);
    return length;
}

static void poke16(gba_core *core, uint32_t address, uint16_t value) {
    core->bus.store16(core->cpu, address, (int16_t)value, NULL);
}

static uint8_t *memory(gba_core *core, uint32_t address) {
    struct GBA *board = core->board;
    void *region = address >= GBA_VRAM    ? (void *)board->video.vram
                   : address >= GBA_IWRAM ? board->memory.iwram
                                          : board->memory.wram;
    return (uint8_t *)region + (address & 0xFFFFFF);
}

static void set_keys(gba_core *core, unsigned held) {
    core->mgba->setKeys(core->mgba, held);
}

static size_t take_sound(gba_core *core, int16_t *samples, size_t most) {
    int16_t right[SOUND_SAMPLES];
    int count = (int)(most < SOUND_SAMPLES ? most : SOUND_SAMPLES);
    count = blip_read_samples(core->mgba->getAudioChannel(core->mgba, 0), samples, count, false);
    blip_read_samples(core->mgba->getAudioChannel(core->mgba, 1), right, count, false);
    for (int i = 0; i < count; i++)
        samples[i] = (int16_t)((samples[i] + right[i]) / 2);
    return (size_t)count;
}

const gba_emulator bs_gba_emulator = {
    .open = open_core,
    .close = close_core,
    .next = next,
    .step = step,
    .registers = registers,
    .jump = jump,
    .set_register = set_register,
    .disassemble = disassemble,
    .watch_loads = watch_loads,
    .transfer = bs_mgba_transfer,
    .peek = peek,
    .poke16 = poke16,
    .memory = memory,
    .set_keys = set_keys,
    .render = render,
    .take_sound = take_sound,
};
