// A whole Vectrex running a cartridge. docs/vectrex.md says what is modelled.
#pragma once

#include "machines/machine.h"
#include "machines/vectrex/console.h"

// A game describes its loop by writing any value to these addresses, which are ROM on a console.
enum { VECTREX_MARK_WAIT = 0xFFB1, VECTREX_MARK_WORK, VECTREX_MARK_PASS, VECTREX_MARK_LOADING = 0xFFB5 };

extern const bs_machine_type bs_vectrex_machine;

// Sets the stick and the buttons of controller 1.
void bs_vectrex_take_input(bs_vectrex_console *console, const bs_input *input);
