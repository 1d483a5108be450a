// The whole IIGS, for the files that model its parts.
#pragma once

#include "machines/iigs/bus.h"
#include "machines/iigs/ensoniq.h"
#include "machines/iigs/machine.h"
#include "machines/steadiness.h"

enum { IIGS_LINES = 262, IIGS_FRAME_TICKS = IIGS_LINES * IIGS_LINE_TICKS };

// The registers of $C000-$C0FF that have something to remember.
typedef struct {
    bs_input input;
    uint8_t key; // bit 7: not yet taken
    uint8_t new_video, border;
    uint8_t video_interrupts; // $C023
    uint8_t enabled, pending; // $C041 and $C046
    uint64_t paddles_started;
} iigs_io;

// The game's own account of its loop, from the marks that it writes.
typedef struct {
    bool marked, in_pass, loading, waiting;
    bool began_in_frame;
    int interrupt_depth;
    uint64_t pass_began, work, counted_to; // in ticks
} iigs_meter;

typedef struct {
    bs_machine machine;
    bs_iigs_bus *bus;
    bs_ensoniq ensoniq;
    iigs_io io;
    iigs_meter meter;
    bs_steadiness *judge;
    bs_picture finished;
    uint64_t lines, samples; // since power-on

    char *path;
    bs_buffer disk;
    bool read_only, disk_changed;
    uint32_t instruction; // the address of the one that is running
    char *fault;
} iigs_machine;

void bs_iigs_fault(iigs_machine *iigs, const char *format, ...) BS_PRINTF(2, 3);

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

// meter.c
void bs_iigs_mark(iigs_machine *iigs, uint8_t mark);
// Brings the count of work up to now. Call it before anything that changes whether time is work.
void bs_iigs_count_work(iigs_machine *iigs, bool resting);
void bs_iigs_end_frame(iigs_machine *iigs);

// machine.c
void bs_iigs_scan(const iigs_machine *iigs, int row, bs_picture *into);
