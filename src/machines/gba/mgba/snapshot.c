// The whole state of a console in libmgba, between any two instructions.
//
// The library's own saved states are not exact enough: they leave out the sound that is on its way and the
// renderer's progress, and they schedule events afresh. So its structures are copied, around their pointers.
// The few pointers that change as it runs are kept as offsets.
#include "machines/gba/mgba/console.h"

#define BYTES(bytes, size) snapshot->transfer(snapshot->context, bytes, size)
#define OBJECT(object) BYTES(&(object), sizeof(object))
#define MEMBERS(structure, first, last)                                                                      \
    BYTES(&(structure)->first, (size_t)((char *)(&(structure)->last + 1) - (char *)&(structure)->first))

// Every event is a member of the board.
static void transfer_link(struct GBA *board, struct mTimingEvent **link, const gba_snapshot *snapshot) {
    ptrdiff_t offset = *link ? (char *)*link - (char *)board : 0;
    OBJECT(offset);
    *link = offset ? (void *)((char *)board + offset) : NULL;
}

static void transfer_events(struct GBA *board, const gba_snapshot *snapshot) {
    struct mTimingEvent *const events[] = {
        &board->video.event,
        &board->audio.sampleEvent,
        &board->audio.psg.frameEvent,
        &board->audio.psg.sampleEvent,
        &board->timers[0].event,
        &board->timers[1].event,
        &board->timers[2].event,
        &board->timers[3].event,
        &board->irqEvent,
        &board->memory.dmaEvent,
        &board->memory.savedata.dust,
        &board->sio.gbp.event,
        NULL,
    };
    MEMBERS(&board->timing, globalCycles, masterCycles);
    transfer_link(board, &board->timing.root, snapshot);
    transfer_link(board, &board->timing.reroot, snapshot);
    for (struct mTimingEvent *const *event = events; *event; event++) {
        OBJECT((*event)->callback); // the library is loaded once, so this holds for every console
        MEMBERS(*event, when, priority);
        transfer_link(board, &(*event)->next, snapshot);
    }
}

// It comes first, as finding the memory that the code is in changes the board.
static void transfer_processor(struct GBA *board, const gba_snapshot *snapshot) {
    struct ARMCore *cpu = board->cpu;
    int region = board->memory.activeRegion;
    OBJECT(region);
    MEMBERS(cpu, regs, privilegeMode);
    if (snapshot->loading && region >= 0) {
        uint32_t address = (uint32_t)cpu->gprs[ARM_PC] - 4;
        board->memory.activeRegion = -1;
        cpu->memory.setActiveRegion(cpu,
                                    address >> 24 == (uint32_t)region ? address : (uint32_t)region << 24);
    }
    MEMBERS(&cpu->memory, activeMask, activeNonseqCycles16);
}

static void transfer_memory(struct GBAMemory *memory, const gba_snapshot *snapshot) {
    BYTES(memory->wram, GBA_EWRAM_BYTES);
    BYTES(memory->iwram, GBA_IWRAM_BYTES);
    OBJECT(memory->io);
    MEMBERS(&memory->hw, devices, readWrite);
    MEMBERS(&memory->hw, pinState, tiltState);
    MEMBERS(memory, waitstatesSeq32, dma);
    MEMBERS(memory, activeDMA, dmaTransferRegister);
}

static void transfer_video(gba_core *core, const gba_snapshot *snapshot) {
    struct GBAVideo *video = &core->board->video;
    MEMBERS(video, vcount, palette);
    MEMBERS(video, oam, frameskipCounter);
    BYTES(video->vram, SIZE_VRAM);
    MEMBERS((struct GBAVideoSoftwareRenderer *)video->renderer, dispcnt, lastHighlightAmount);
    OBJECT(core->pixels);
}

// The resampler's structure is private to blip_buf 1.1, which libmgba includes. Its samples follow it.
typedef struct {
    uint64_t factor, offset;
    int available, size, integrator;
} resampler;

static void transfer_sound(struct GBAAudio *audio, const gba_snapshot *snapshot) {
    MEMBERS(&audio->psg, ch1, ch4);
    MEMBERS(&audio->psg, lastLeft, playingCh4);
    MEMBERS(&audio->psg, frame, currentSamples);
    OBJECT(audio->psg.enable);
    MEMBERS(audio, chA, soundbias);
    MEMBERS(audio, sampleInterval, currentSamples);
    for (int side = 0; side < 2; side++) {
        resampler *channel = (resampler *)(side ? audio->psg.right : audio->psg.left);
        BYTES(channel, sizeof *channel + (size_t)channel->size * sizeof(int));
    }
}

// The kind of chip is guessed from the game's first use of it, so its size can change.
static void transfer_save_chip(struct GBASavedata *chip, const gba_snapshot *snapshot) {
    enum SavedataType type = chip->type;
    ptrdiff_t bank = chip->data && chip->currentBank ? chip->currentBank - chip->data : 0;
    OBJECT(type);
    OBJECT(bank);
    if (type != chip->type)
        GBASavedataForceType(chip, type);
    OBJECT(chip->command);
    MEMBERS(chip, readBitsRemaining, writeAddress);
    MEMBERS(chip, dirty, flashState);
    if (chip->data)
        BYTES(chip->data, GBASavedataSize(chip));
    if (type == SAVEDATA_FLASH512 || type == SAVEDATA_FLASH1M)
        chip->currentBank = chip->data + bank;
}

void bs_mgba_transfer(gba_core *core, const gba_snapshot *snapshot) {
    struct GBA *board = core->board;
    transfer_processor(board, snapshot);
    transfer_memory(&board->memory, snapshot);
    transfer_video(core, snapshot);
    transfer_sound(&board->audio, snapshot);
    transfer_events(board, snapshot);
    for (int i = 0; i < 4; i++) {
        MEMBERS(&board->timers[i], reload, lastEvent);
        OBJECT(board->timers[i].flags);
    }
    OBJECT(board->sio.mode);
    MEMBERS(&board->sio, rcnt, siocnt);
    MEMBERS(board, bus, performingDMA);
    OBJECT(board->springIRQ);
    MEMBERS(board, keysActive, keysLast);
    MEMBERS(board, lastJump, biosStall);
    MEMBERS(board, debug, debugFlags);
    OBJECT(core->bios_loads);
    BYTES(&core->fault, sizeof core->fault); // it points to a constant
    transfer_save_chip(&board->memory.savedata, snapshot);
}
