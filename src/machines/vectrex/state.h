// The whole Vectrex, for the files that run it and look inside it.
#pragma once

#include "machines/vectrex/machine.h"
#include "machines/vectrex/phosphor.h"
#include "machines/vectrex/rules.h"

enum { VECTREX_FIRST_VECTOR = 0xFFF2 };

typedef struct {
    bs_machine machine;
    bs_vectrex_console *console;
    uint8_t (*read_bus)(void *console, uint16_t address); // as the processor has it while nothing watches
    bs_phosphor *phosphor;
    bs_vectrex_checker checker; // with no profile, nothing is checked
    bool told[VECTREX_RULES];
    bool has_bios;
    size_t cartridge_bytes;

    bool in_cartridge;
    bool paced;      // the program restarts T2 in each frame
    bool restarted;  // it has just done so
    bool frame_ends; // and that was the top of a picture
    bool polling;    // for T2
    int mark;        // written by the instruction being run, or 0
    struct {
        uint64_t cycle, instruction;
    } ramps[2]; // the latest to be started, and the one before
    uint64_t samples;
    double sound_level; // its slow mean, which the amplifier does not pass
} vectrex_machine;

// run.c: as bs_machine_type describes them.
void bs_vectrex_connect_devices(vectrex_machine *self);
void bs_vectrex_begin_frame(bs_machine *machine, const bs_input *input);
bool bs_vectrex_run(bs_machine *machine, uint64_t until);
void bs_vectrex_end_frame(bs_machine *machine);
