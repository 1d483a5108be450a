// Fills in the assembly language of a level's routines. The text is as bs_w65_write takes it, and also has:
//   @name            the level's symbol NAME_name. So @_name is NAME__name, which is private
//   {NAME}           a number that the level fixes
//   {name}           a variable's offset in the direct page; {name+1} is the byte after
//   {&name}          its whole address, which JMP and JML need
//   .if NAME ... .endif    lines that are kept only if that number is not 0, or with ! if it is. These may
//   nest
#pragma once

#include "targets/iigs/map_build.h"

void bs_iigs_write_template(const iigs_level *level, const char *text, bs_w65_code *code);

// Each scroll has a record: a pointer to its rows' lists, and then the places that a new cell spoils. Those
// are pairs of words, 4 x the columns and 4 x the rows from the cell, and the last is the cell's own: 0, 0.
enum { IIGS_RECORD_BYTES = 32 };

// map_scroll.c
void bs_iigs_write_scrolling(const iigs_level *iigs, bs_w65_code *code);
