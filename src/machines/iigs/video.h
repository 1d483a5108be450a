// The Super Hi-Res screen, a row at a time.
#pragma once

#include <stdint.h>

enum { IIGS_SUPER_HI_RES = 0x80, IIGS_LINEAR_SCREEN = 0x40 }; // in $C029
enum { IIGS_LINE_INTERRUPTS = 0x40 };                         // in a line's control byte

// `bank` is bank $E1. Gives 320 opaque pixels; in 640 mode each is the mean of two.
void bs_iigs_scan_row(const uint8_t *bank, int row, uint32_t *pixels);
