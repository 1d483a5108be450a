// The Vectrex's addresses and units, which the model, the rule checker and the compiler all name.
#pragma once

enum {
    VECTREX_HERTZ = 1500000,
    VECTREX_FRAME_CYCLES = 30000,
    VECTREX_CARTRIDGE_BYTES = 0x8000,
    VECTREX_RAM = 0xC800,
    VECTREX_RAM_BYTES = 0x400,
    VECTREX_STACK = 0xCBEA, // where the BIOS leaves S
    VECTREX_VIA = 0xD000,
    VECTREX_BIOS = 0xE000,
    VECTREX_BIOS_BYTES = 0x2000,
};

// The beam travels strength x cycles, which are called steps here.
enum {
    VECTREX_UNIT = 127, // steps
    VECTREX_SAFE_X = 16300,
    VECTREX_SAFE_Y = 19500,
    VECTREX_USUAL_RAMP = 2, // K: the cycles that a ramp lasts beyond its scale
    VECTREX_LONGEST_RAMP = 6,
};

// The 6522's registers.
enum {
    VIA_ORB,
    VIA_ORA, // the DAC
    VIA_DDRB,
    VIA_DDRA,
    VIA_T1_LOW,
    VIA_T1_HIGH,
    VIA_T1_LOW_LATCH,
    VIA_T1_HIGH_LATCH,
    VIA_T2_LOW,
    VIA_T2_HIGH,
    VIA_SHIFT,
    VIA_ACR,
    VIA_PCR,
    VIA_IFR,
    VIA_IER,
    VIA_ORA_QUIET,
    VIA_REGISTERS
};

// Port B. Bits 1 and 2 choose the hold that the multiplexer joins to the DAC.
enum { VECTREX_MUX_CLOSED = 0x01, VECTREX_RAMP_OFF = 0x80 };
enum { VECTREX_HOLD_Y, VECTREX_HOLD_REFERENCE, VECTREX_HOLD_BRIGHTNESS, VECTREX_HOLD_SOUND, VECTREX_HOLDS };

enum { VIA_ACR_T1_RAMPS = 0x80, VIA_ACR_T1_REPEATS = 0x40, VIA_ACR_SHIFTS_OUT = 0x10, VIA_SHIFT_CYCLES = 18 };
enum { VIA_FLAG_SHIFT = 0x04, VIA_FLAG_T2 = 0x20, VIA_FLAG_T1 = 0x40, VIA_FLAG_ANY = 0x80 };
enum { VECTREX_PCR_ZERO = 0xCC, VECTREX_PCR_DARK = 0xCE, VECTREX_PCR_LIT = 0xEE };

// What PCR makes of CA2 (/ZERO) and CB2 (/BLANK).
#define VECTREX_ZEROES(pcr) (((pcr)&0x0E) == 0x0C)
#define VECTREX_LIGHTS(pcr) (((pcr)&0xE0) == 0xE0)
