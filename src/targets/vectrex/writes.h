// The writes to the VIA that lead from one ramp's start to the next, and how soon each may come.
// They form chains. Each chain keeps its order, and the scheduler may interleave them.
#pragma once

#include "targets/vectrex/schedule.h"

enum { VX_PORTS, VX_CONTROL, VX_SCALE, VX_CHAINS };
enum { VX_LONGEST_CHAIN = 14, VX_IDLE_CALLS = VIA_REGISTERS, VX_UNKNOWN = -1, VX_ANY_TIME = -100000 };

typedef struct {
    int reg, value;
    int after_start;      // cycles after the last ramp's start
    int after_last;       // after the last write to the same register
    int needs[VX_CHAINS]; // writes of each chain that come first
    bool urgent;          // it must be done by VX_LIGHT_DEADLINE
    bool ends_zero;
    const char *why;
} vx_write;

typedef struct {
    vx_write chains[VX_CHAINS][VX_LONGEST_CHAIN];
    int lengths[VX_CHAINS];
    const vx_vector *vector; // that it starts, or NULL
    const vx_idle_call
        *idle_calls; // those that a write to VX_IDLE_CALLS stands for; its value is their cycles
    int idle_call_count;
} vx_block;

typedef BS_VECTOR(vx_block) vx_blocks;

// The first block's times count from 0 on the code's clock.
vx_blocks bs_vx_list_writes(vx_scheduling *how, const vx_vectors *vectors, int clock);
