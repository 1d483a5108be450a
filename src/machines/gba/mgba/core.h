// The few things that Blitsmith asks of libmgba. That library takes longer to load than most jobs take to
// run, so this folder is a module, and nothing outside it names the library.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct gba_core gba_core;

// Any function may be NULL.
typedef struct {
    void *context;
    void (*stored)(void *context, uint32_t address, int size, uint32_t value); // by the processor or by DMA
    void (*beam_polled)(void *context);                                        // DISPSTAT or VCOUNT was read
    void (*row_scanned)(void *context, int row, const uint32_t *pixels); // without it, no picture is made
} gba_watch;

typedef struct {
    enum {
        GBA_EXECUTED, // an instruction
        GBA_STALLED,  // for DMA, or to enter an interrupt
        GBA_HALTED,
    } kind;
    uint32_t cycles;
    bool halting;      // the processor is halted now
    bool frame_ended;  // vertical blanking has begun
    const char *fault; // what the guest did wrong, or NULL
    // If the instruction jumped: where to, and sp. If it also left the address after its own in lr, that.
    uint32_t jumped_to, stack, returns_to;
    bool strayed; // the fault is that there is no code where it jumped to
} gba_step;

typedef struct {
    uint32_t r[16]; // r[15] is the address of the next instruction
    uint32_t status;
} gba_registers;

enum { GBA_THUMB = 0x20 }; // in `status`

// Copies out of the console or into it, as machines/snapshot.h describes.
typedef struct {
    bool loading;
    void (*transfer)(void *context, void *bytes, size_t size);
    void *context;
} gba_snapshot;

typedef struct {
    // Resets a console that has this cartridge and no BIOS file. NULL if libmgba refuses it.
    gba_core *(*open)(const uint8_t *rom, size_t size, const gba_watch *watch, int sample_rate);
    void (*close)(gba_core *core);

    // The address of the instruction that the next step will run, or GBA_PAUSE.
    uint32_t (*next)(const gba_core *core);
    gba_step (*step)(gba_core *core);
    gba_registers (*registers)(const gba_core *core);
    // Goes on in ARM state from r[15], with these registers and flags.
    void (*jump)(gba_core *core, const gba_registers *registers);
    void (*set_register)(gba_core *core, int number, uint32_t value);
    // In the present state, ARM or Thumb. Gives the instruction's length.
    int (*disassemble)(const gba_core *core, uint32_t address, char *text, int size);
    // The function, which may be NULL, is told of each load, with the context of the gba_watch.
    void (*watch_loads)(gba_core *core, void (*loaded)(void *context, uint32_t address, int size));
    void (*transfer)(gba_core *core, const gba_snapshot *snapshot);

    uint8_t (*peek)(const gba_core *core, uint32_t address);
    void (*poke16)(gba_core *core, uint32_t address, uint16_t value);
    uint8_t *(*memory)(gba_core *core, uint32_t address); // in EWRAM, IWRAM or VRAM

    void (*set_keys)(gba_core *core, unsigned held); // a bit each, in the order of KEYINPUT
    // The whole screen as the beam would find it if nothing changed.
    void (*render)(gba_core *core, uint32_t *pixels);
    size_t (*take_sound)(gba_core *core, int16_t *samples, size_t most);
} gba_emulator;

enum { GBA_PAUSE = 1 };
