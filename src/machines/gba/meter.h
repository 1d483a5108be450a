// Measures a game's loop, and says when its pictures are finished. Waiting is known by what the processor
// does: it halts, or it polls the beam and stores nothing. A game may mark its passes and pictures. For one
// that does not, each frame is a pass, and a picture is finished whenever it begins to wait. What runs
// before it first does so counts as loading.
#pragma once

#include "machines/gba/emulator.h"
#include "machines/machine.h"

// An address at which the console has nothing. The marks have the numbers that the IIGS's have.
enum { GBA_MARK = 0x04FFB117, GBA_MARK_PASS = 3, GBA_MARK_PICTURE, GBA_MARK_LOADING };

typedef struct {
    bs_machine *machine;
    uint32_t instruction; // the address of the latest; DMA is charged to it
    uint64_t now, pass_began, work, polled_at, waited_at;
    bool may_be_polling, polling;
    bool marked, in_pass, began_in_frame, loading;
    bool video_changed;    // since the last picture
    bool picture_finished; // for the machine to take and clear
    uint8_t mark;          // written by the instruction under way, or 0
} gba_meter;

void bs_gba_meter_store(gba_meter *meter, uint32_t address, uint32_t value);
void bs_gba_meter_poll(gba_meter *meter);

// After each step. False if it wrote a mark that has no meaning.
bool bs_gba_meter_step(gba_meter *meter, const gba_step *step);
