// A whole Vectrex running a cartridge. docs/vectrex.md says what is modelled.
#pragma once

#include "machines/machine.h"
#include "machines/vectrex/console.h"

// A game describes its loop by writing any value to these addresses, which are ROM on a console.
enum {
    VECTREX_MARKS = 0xFFB0, // plus the mark's number
    VECTREX_MARK_WAIT = VECTREX_MARKS + BS_MARK_WAIT,
    VECTREX_MARK_WORK = VECTREX_MARKS + BS_MARK_WORK,
    VECTREX_MARK_PASS = VECTREX_MARKS + BS_MARK_PASS,
    VECTREX_MARK_LOADING = VECTREX_MARKS + BS_MARK_LOADING,
};

extern const bs_machine_type bs_vectrex_machine;

// Sets the stick and the buttons of controller 1.
void bs_vectrex_take_input(bs_vectrex_console *console, const bs_input *input);
