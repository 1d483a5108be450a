// The whole IIGS, for the files that model its parts.
#pragma once

#include "machines/iigs/bus.h"
#include "machines/iigs/disk_image.h"
#include "machines/iigs/ensoniq.h"

enum { IIGS_LINES = 262, IIGS_FRAME_TICKS = IIGS_LINES * IIGS_LINE_TICKS, IIGS_BOOT_BLOCK = 0x0800 };

// The registers of $C000-$C0FF that have something to remember.
typedef struct {
    bs_input input;
    uint8_t key; // bit 7: not yet taken
    uint8_t new_video, border;
    uint8_t video_interrupts; // $C023
    uint8_t enabled, pending; // $C041 and $C046
    uint64_t paddles_started;
} iigs_io;

typedef struct {
    bs_machine machine;
    bs_iigs_bus *bus;
    uint8_t (*read_bus)(void *bus, uint32_t address); // as the processor has it while nothing watches
    bs_buffer disk;                                   // the whole file
    iigs_disk_layout disk_layout;

    bs_ensoniq ensoniq;
    iigs_io io;
    uint64_t lines, samples; // begun since power-on
    uint64_t counted_to;     // the meter knows of the work up to this tick
    int interrupt_depth;
    bool disk_changed;
} iigs_machine;

// io.c
void bs_iigs_set_input(iigs_machine *iigs, const bs_input *input);
uint8_t bs_iigs_read_io(iigs_machine *iigs, uint8_t port);
void bs_iigs_write_io(iigs_machine *iigs, uint8_t port, uint8_t value);
void bs_iigs_begin_line(iigs_machine *iigs, int line);
void bs_iigs_update_interrupt(iigs_machine *iigs);

// firmware.c
void bs_iigs_boot(iigs_machine *iigs, uint8_t volume);
uint8_t bs_iigs_read_firmware(uint32_t address);
// Called instead of running an instruction that is not in RAM.
void bs_iigs_run_firmware(iigs_machine *iigs);

// run.c: as bs_machine_type describes them.
void bs_iigs_connect_devices(iigs_machine *iigs);
void bs_iigs_begin_frame(bs_machine *machine, const bs_input *input);
bool bs_iigs_run(bs_machine *machine, uint64_t until);
void bs_iigs_render(bs_machine *machine, uint32_t *pixels);

// As an instruction fetch sees it; NULL outside RAM.
const uint8_t *bs_iigs_code_at(const bs_iigs_bus *bus, uint32_t address);
