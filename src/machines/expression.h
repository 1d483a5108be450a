// Expressions over a machine's registers, memory and symbols. docs/debug.md has the grammar.
#pragma once

#include "machines/machine.h"

// What an expression names.
typedef struct {
    enum { BS_NUMBER, BS_REGISTER, BS_MEMORY } kind;
    int64_t value;
    uint32_t address; // of memory; or a register's number
    int size;         // in bytes, of either
    uint32_t extent;  // of memory: all the bytes of an array or a structure, if they are known; else `size`
} bs_value_of;

// As a value: a variable's name stands for what it holds. Problems are reported as bad usage.
bool bs_evaluate(const bs_machine *machine, const char *text, bs_value_of *result,
                 bs_diagnostics *diagnostics);

// As a place: every name stands for its address, so "table+4" is memory. A register holds the address.
bool bs_evaluate_place(const bs_machine *machine, const char *text, bs_value_of *result,
                       bs_diagnostics *diagnostics);

// Obeys "REGISTER=VALUE", or "PLACE=VALUE,VALUE,...". A value in double quotes is text, with a 0 after it.
bool bs_assign(bs_machine *machine, const char *text, bs_diagnostics *diagnostics);

// By its name as typed, or with cc65's "_" before it, or in another letter case. NULL if there is none.
const bs_label *bs_look_up(const bs_symbols *symbols, const char *name);

// Whether a label is of data and not of code, as far as can be told; and its bytes, up to the next label.
bool bs_is_variable(const bs_machine *machine, const bs_label *label);
uint32_t bs_label_extent(const bs_machine *machine, const bs_label *label);

// What its name stands for as a value.
bs_value_of bs_value_of_label(const bs_machine *machine, const bs_label *label);

// Whether it is a variable that a list of the program's own should have: one that is surely data, and in RAM.
bool bs_is_global(const bs_machine *machine, const bs_label *label);
