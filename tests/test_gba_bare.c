// The proof's own ARM interpreter, in step with libmgba: the same registers, memory and cycles.
#include "machines/gba/emulator.h"
#include "machines/machine.h"
#include "project/job.h"
#include "support/gba.h"
#include "support/options.h"
#include "support/support.h"
#include "targets/gba/console.h"
#include "targets/gba/maps.h"

enum { CALLER = GBA_IWRAM + 0x7D00, STACK_TOP = GBA_IWRAM + 0x7F00 };

typedef struct {
    gba_bare *ours;
    const gba_emulator *mgba;
    gba_core *theirs;
    int64_t instructions, transfers; // that have been compared; the second are by DMA
} pair;

static const struct {
    uint32_t address, bytes;
} memories[] = {{GBA_EWRAM, GBA_EWRAM_BYTES}, {GBA_IWRAM, GBA_IWRAM_BYTES - 0x80}, {GBA_VRAM, 0x14000}};

static pair open_pair(const bs_buffer *rom, const bs_buffer *iwram, bs_random *random) {
    bs_diagnostics diagnostics = {0};
    pair both = {.ours = bs_alloc(1, sizeof(gba_bare)), .mgba = bs_gba_load_emulator(&diagnostics)};
    if (!both.mgba) {
        fail_msg("%s", diagnostics.error);
        abort(); // not reached, which the analyser cannot tell
    }
    bs_gba_bare_open(both.ours, rom->data, rom->size, GBA_PROGRAM_AT);
    bs_buffer image = {0};
    bs_buffer_extend(&image, GBA_PROGRAM_AT - GBA_ROM);
    bs_buffer_add(&image, rom->data, rom->size);
    both.theirs = both.mgba->open(image.data, image.size, &(gba_watch){0}, BS_SAMPLE_RATE);
    bs_buffer_free(&image);
    both.mgba->poke16(both.theirs, GBA_WAITCNT, GBA_USUAL_WAITCNT);
    for (size_t i = 0; i < BS_COUNT(memories); i++) {
        uint8_t *bytes = bs_gba_bare_memory(both.ours, memories[i].address);
        bs_random_fill(random, bytes, memories[i].bytes);
        if (memories[i].address == GBA_IWRAM && iwram->size)
            memcpy(bytes, iwram->data, iwram->size);
        memcpy(both.mgba->memory(both.theirs, memories[i].address), bytes, memories[i].bytes);
    }
    return both;
}

static void close_pair(pair *both) {
    for (size_t i = 0; i < BS_COUNT(memories); i++)
        assert_memory_equal(bs_gba_bare_memory(both->ours, memories[i].address),
                            both->mgba->memory(both->theirs, memories[i].address), memories[i].bytes);
    both->mgba->close(both->theirs);
    free(both->ours);
}

static uint32_t flags_of(const bs_arm7 *cpu) {
    return (uint32_t)(cpu->negative << 3 | cpu->zero << 2 | cpu->carry << 1 | cpu->overflow);
}

// libmgba pauses for DMA, and also for the beam, which takes no time.
static int64_t let_mgba_pause(const pair *both) {
    int64_t cycles = 0;
    while (both->mgba->next(both->theirs) == GBA_PAUSE)
        cycles += both->mgba->step(both->theirs).cycles;
    return cycles;
}

// Runs from `address` until the return, with the registers as they are in ours.
static void run_both(pair *both, uint32_t address) {
    bs_arm7 *cpu = &both->ours->cpu;
    cpu->r[ARM7_SP] = STACK_TOP;
    cpu->r[ARM7_LR] = CALLER | 1;
    bs_gba_bare_jump(both->ours, address);
    gba_registers start = {.status = flags_of(cpu) << 28};
    memcpy(start.r, cpu->r, sizeof start.r);
    both->mgba->jump(both->theirs, &start);
    let_mgba_pause(both);
    while (cpu->r[ARM7_PC] != CALLER) {
        uint32_t at = cpu->r[ARM7_PC];
        int64_t ours = bs_gba_bare_step(both->ours), theirs = both->mgba->step(both->theirs).cycles;
        int64_t paused = let_mgba_pause(both);
        gba_registers now = both->mgba->registers(both->theirs);
        bool same = memcmp(now.r, cpu->r, sizeof now.r) == 0 && now.status >> 28 == flags_of(cpu);
        if (both->ours->fault || !same || ours != theirs + paused)
            fail_msg("%08X at %08X: %s; %d cycles, and libmgba %d", cpu->read(cpu->context, at, 4), at,
                     both->ours->fault ? both->ours->fault
                     : same            ? "the same registers"
                                       : "other registers",
                     (int)ours, (int)(theirs + paused));
        both->instructions++;
        both->transfers += paused > 0;
    }
}

// ---- Random instructions ----

// r0 to r7 hold values, r8 a small offset, and r9 to r12 point into EWRAM, IWRAM, video memory and the
// cartridge.
enum { VALUES = 8, OFFSET = 8, FIRST_POINTER, VRAM_POINTER = 11, ROM_POINTER, INSTRUCTIONS = 400 };

static uint32_t random_transfer(bs_random *random, uint32_t noise) {
    uint32_t base = FIRST_POINTER + (uint32_t)bs_random_below(random, 4);
    uint32_t loads = base == ROM_POINTER || noise & ARM_LOAD ? ARM_LOAD : 0;
    if (bs_random_below(random, 3) == 0)
        return bs_arm_multiple(noise >> 8 & 3, (int)base, (noise & 0xFF) | 1) | loads |
               (noise & ARM_WRITE_BACK);
    bs_arm_size size = (bs_arm_size)bs_random_below(random, ARM_SIGNED_BYTE + 1);
    if (size == ARM_SIGNED_BYTE || size == ARM_SIGNED_HALF || (size == ARM_BYTE && base == VRAM_POINTER))
        loads = ARM_LOAD;
    int offset = 4 * (bs_random_below(random, 17) - 8);
    uint32_t instruction =
        bs_arm_single(size, noise & 7, (int)base, offset, (bs_arm_indexing)bs_random_below(random, 3));
    if (!offset) // by a register instead
        instruction = (instruction ^ (size == ARM_WORD || size == ARM_BYTE ? 1 << 25 : 1 << 22)) | OFFSET;
    return instruction | loads;
}

static uint32_t random_instruction(bs_random *random) {
    uint32_t noise = (uint32_t)bs_random_next(random);
    switch (bs_random_below(random, 8)) {
    case 0: return (noise & 0x00207700) | 1 << 16 | 0x90 | (2 + (noise & 3)); // MUL or MLA, into r1
    case 1: return 0x0A000000;                                                // over the next
    case 2:
    case 3:
    case 4: return random_transfer(random, noise);
    default: {
        uint32_t instruction = noise & (noise & 1 << 25 ? 0x03F77FFF : 0x01F77FE7);
        if (bs_random_below(random, 4) == 0) // a shift by 0 has other meanings
            instruction &= ~0xF80u;
        return (instruction >> 23 & 3) == 2 ? instruction | ARM_SET_FLAGS : instruction;
    }
    }
}

TEST(random_instructions_agree) {
    for (int seed = 0; seed < rounds(24, 2000); seed++) {
        bs_random random = {(uint64_t)seed};
        bs_buffer code = {0}, rom = {0};
        for (int i = 0; i < INSTRUCTIONS; i++) {
            int condition = bs_random_below(&random, 2) ? ARM_ALWAYS : bs_random_below(&random, ARM_ALWAYS);
            bs_buffer_add_le(&code, arm_if((bs_arm_condition)condition, random_instruction(&random)), 4);
        }
        bs_buffer_add_le(&code, ARM_RETURN, 4);
        bs_buffer_add_le(&code, ARM_RETURN, 4);
        bs_buffer_add(&rom, code.data, code.size);
        bs_buffer_extend(&rom, 0x4000);
        bs_random_fill(&random, rom.data + code.size, 0x4000);

        pair both = open_pair(&rom, &code, &random);
        const uint32_t fixed[] = {12, GBA_EWRAM + 0x4000, GBA_IWRAM + 0x4000, GBA_VRAM + 0x4000,
                                  GBA_PROGRAM_AT + 0x2000};
        for (int i = 0; i < VALUES; i++)
            both.ours->cpu.r[i] = (uint32_t)bs_random_next(&random) >> 4 * i;
        memcpy(&both.ours->cpu.r[OFFSET], fixed, sizeof fixed);
        run_both(&both, seed % 2 ? GBA_IWRAM : GBA_PROGRAM_AT);
        assert_true(both.instructions > INSTRUCTIONS / 2);
        close_pair(&both);
        bs_buffer_free(&code);
        bs_buffer_free(&rom);
    }
}

// ---- Compiled code ----

static void call_both(pair *both, const gba_build *build, const char *name, int x, int y, uint32_t third,
                      int fourth) {
    const uint32_t arguments[] = {(uint32_t)x, (uint32_t)y, third, (uint32_t)fourth};
    memcpy(both->ours->cpu.r, arguments, sizeof arguments);
    run_both(both, bs_arm_address(&build->program, name));
}

TEST(compiled_sprites_agree) {
    static const char *const options[] = {
        "erase=black restore=backdrop save clip clip-rows iwram=3000",
        "mode=4 background=black restore=backdrop save clip clip-rows iwram=3000",
        "scale=8 optimize=size aligned erase=black", // fills by DMA
        "scale=8 optimize=size aligned erase=black iwram=0",
    };
    int64_t transfers = 0;
    for (size_t seed = 0; seed < (size_t)rounds(2, 50) * BS_COUNT(options); seed++) {
        save_random_sprite("art.png", seed, 21, 12);
        bs_strings inputs = {0};
        bs_settings settings = {0};
        bs_diagnostics diagnostics = {0};
        parse_words(text("art.png %s", options[seed % BS_COUNT(options)]), &settings, &inputs);
        bs_request request = {.inputs = &inputs,
                              .settings = &settings,
                              .workers.threads = 1,
                              .goal = bs_setting(&settings, "optimize") ? BS_FOR_SIZE : BS_FOR_TIME};
        gba_build *build = (gba_build *)bs_build_raster(&bs_gba_back_end, &request, &diagnostics);
        assert_non_null(build);
        pair both = open_pair(&build->program.rom, &build->program.iwram, &(bs_random){seed});
        BS_EACH(const bs_raster_routine, routine, build->raster.routines) {
            const char *entry = bs_gba_function_of(&build->raster, routine).routines->name;
            call_both(&both, build, entry, 8 + routine->phase, routine->style == BS_WHOLE ? 5 : -3,
                      GBA_EWRAM + 0x20000, 0);
        }
        transfers += both.transfers;
        close_pair(&both);
        bs_raster_build_free(&build->raster);
        bs_diagnostics_free(&diagnostics);
        bs_settings_free(&settings);
        bs_strings_free(&inputs);
    }
    assert_true(transfers > 0);
}

static void play_level(void *context, const bs_proved_maps *proved) {
    const gba_build *build = ((const gba_maps *)proved->target)->build;
    pair both = open_pair(&build->program.rom, &build->program.iwram, &(bs_random){1});
    call_both(&both, build, "level_reset", 0, 0, 0, 0);
    call_both(&both, build, "level_draw", 6, 3, 0, 0);
    for (int i = 0; i < 10; i++) {
        call_both(&both, build, "level_scroll", 0, 0, 0, 0);
        call_both(&both, build, "level_restore", 7 * i, 3 * i, 20, 20);
        call_both(&both, build, "level_set_cell", i % 5, 1, 0, 0);
    }
    *(int64_t *)context = both.transfers;
    close_pair(&both);
}

TEST(compiled_maps_agree) {
    for (int seed = 0; seed < rounds(2, 50); seed++) {
        save_busy_sprite("level.png", 96, 48 + seed);
        int64_t transfers = 0;
        bs_job *job = bs_job_new();
        bs_job_add_input(job, "level.png");
        parse_words(text("target=gba map view=64x32 scroll=2,1 effort=0 threads=1 mode=%d iwram=%d",
                         3 + seed % 2, seed % 2 ? 0 : 3000),
                    &job->settings, NULL);
        job->request.try_maps = play_level;
        job->request.try_context = &transfers;
        if (bs_job_run(job) != BS_OK)
            fail_msg("%s", bs_job_error(job));
        assert_true(transfers > 100);
        bs_job_free(job);
    }
}

RUN_TESTS(CASE(random_instructions_agree), CASE(compiled_sprites_agree), CASE(compiled_maps_agree))
