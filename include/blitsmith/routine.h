// A compiled routine's figures. Every cost was counted by running it on a model of the machine.
#pragma once

#include <stdbool.h>

enum { BS_FIGURES = 4 };

typedef struct {
    const char *name;    // its symbol
    const char *source;  // the art's path, as given
    const char *kind;    // "draw", "erase", "save", ...
    const char *same_as; // the routine whose code it shares, or NULL
    int frame, phase;    // phase 0 is for an even or aligned x
    long bytes;
    long cycles; // from entry through return
    long floor;  // no routine could do the job in less
    double gain; // how many times faster than the plain method; 0 if that cannot do the job
    // The machine's own, in the order of their keys in --json. On "iigs": body cycles, and microseconds.
    double figures[BS_FIGURES];
    bool verified;
    const char *memory; // where it runs, on a machine with a choice: "iwram" or "rom"; or NULL
    bool approximate;   // that memory's timing is only roughly modelled
} bs_routine;
