// EASy68K's simulator, Sim68K 5.16: a 68000 whose only devices are the tasks of TRAP #15.
// Time is counted in ticks, each of which is one instruction or a pause as long.
#pragma once

#include "cpu/m68000.h"
#include "machines/easy68k/lettering.h"
#include "machines/easy68k/panel.h"
#include "machines/machine.h"

enum { EASY_ROWS = 128, EASY_COLUMNS = 256, EASY_LONGEST_LINE = 79, EASY_LONGEST_NAME = 255 };
enum { EASY_HERTZ = 60, EASY_VECTOR_BYTES = 0x400 };
enum { EASY_HANDLES = 8, EASY_SLOTS = 256, EASY_VOICES = 33, EASY_LEVELS = 8, EASY_MAPS = 4 };

typedef struct {
    bs_lettering font;
    int row, column, y; // y goes on down the window where the grid's rows stop
    uint8_t grid[EASY_ROWS][EASY_COLUMNS];
    bool no_echo, no_prompt, no_line_feed;
    int reading; // the task that waits for the keyboard, or 0
    char line[EASY_LONGEST_LINE + 1];
    int length;
    bool line_is_begun, owes_return; // on the terminal; the return is dropped if a line feed comes next
    bool after_return;               // from the terminal
} easy_console;

typedef struct {
    uint32_t flags, place;
} easy_mouse;

enum { EASY_MOUSE_NOW, EASY_MOUSE_RELEASED, EASY_MOUSE_PRESSED };

typedef struct {
    bs_input held;
    bool down[256]; // by Windows' key codes
    uint8_t last_pressed, last_released;
    uint8_t typed[BS_KEYS + 1];
    size_t typed_count;
    int repeating; // a key
    uint64_t repeat_due, clicked_at;
    easy_mouse mouse[3];
    uint8_t key_levels[2], mouse_levels[3]; // of the interrupts for a press, a release and a move
    int polls;                              // in this frame
} easy_input;

// Files are held in memory, so that a replay's writes can be seen by the guest alone.
typedef struct {
    char *path;
    bs_buffer contents;
    bool exists, changed;
    // As the host had it before the guest first changed it. A state from before then gets this back.
    bs_buffer original;
    bool has_original, existed;
} easy_file;

typedef struct {
    BS_VECTOR(easy_file) known;
    size_t used; // of those; the rest were first used after a state that has since been loaded
    size_t bytes;
    struct {
        size_t file; // from 1; 0 if closed
        uint32_t position;
    } handles[EASY_HANDLES];
    char *chosen; // the answer to a file dialog
} easy_files;

typedef struct {
    size_t file;
    int16_t *samples;
    size_t count;
    uint32_t rate;
} easy_wave;

typedef struct {
    size_t wave; // from 1; 0 if silent
    int slot;
    bool loops;
    uint64_t played; // samples of ours
} easy_voice;

typedef struct {
    BS_VECTOR(easy_wave) waves;
    size_t slots[2][EASY_SLOTS];    // of the one-voice player, and of DirectMusic
    easy_voice voices[EASY_VOICES]; // the first is the one-voice player
    uint64_t samples;               // made so far
} easy_sound;

typedef struct {
    uint32_t first, end;
} easy_range;

typedef struct {
    bs_machine machine;
    bs_m68000 *cpu;
    char *folder;
    bs_canvas canvas;
    easy_files files;
    easy_sound sound;

    // These are fixed once it is open.
    int speed, clock;
    uint64_t limit;
    bool limit_is_total; // or else it is for each frame
    bool noisy, is_unattended, has_maps;
    easy_range maps[EASY_MAPS];
    BS_VECTOR(easy_range) loaded;

    // From here on a snapshot copies the bytes.
    bool exceptions;
    uint64_t paused, wakes_at, drew_at, instructions_before_frame;
    struct {
        uint64_t period, due;
    } timers[EASY_LEVELS];

    // The part of a frame that is being run.
    uint64_t part_began, part_ends, tick;
    uint64_t part_effort; // the canvas's, at which it ends
    uint64_t runnable;    // instructions, before anything else is due; 0 if that is not known yet
    bool rested;

    uint64_t wait_began;
    bool wait_is_interrupted; // and goes on at this place and stack
    uint32_t resume_pc, resume_sp;

    bool double_buffered, shown, has_shown, stalled;
    int window_pen_x, window_pen_y;
    easy_console console;
    easy_panel panel;
    easy_input input;
} easy_machine;

extern const bs_machine_type bs_easy68k_machine;

static inline uint64_t bs_easy_now(const easy_machine *easy) {
    return easy->cpu->instructions + easy->paused;
}

// Sets the low byte or word of a data register.
static inline void bs_easy_result(const easy_machine *easy, int number, uint32_t value, int size) {
    uint32_t *data = &easy->cpu->r[number], mask = size == 1 ? 0xFF : 0xFFFF;
    *data = (*data & ~mask) | (value & mask);
}

void bs_easy_fault(easy_machine *easy, const char *format, ...) BS_PRINTF(2, 3);

bool bs_easy_intercept(void *machine, int vector);
bool bs_easy_can_wake(const easy_machine *easy); // from STOP
void bs_easy_request_interrupt(easy_machine *easy, int level);

// The text at an address register, newly allocated.
char *bs_easy_text(const easy_machine *easy, int number, size_t longest);

bool bs_easy_load(easy_machine *easy, bs_image *image, bs_diagnostics *diagnostics);
bool bs_easy_was_loaded(const easy_machine *easy, uint32_t address);
bool bs_easy_is_source(const char *path);
bs_m68_permission bs_easy_check_maps(const easy_machine *easy, uint32_t address, int size, bool writing);

// Each is false if the task is not one of its own.
bool bs_easy_task(easy_machine *easy, int task);
bool bs_easy_console_task(easy_machine *easy, int task);
bool bs_easy_input_task(easy_machine *easy, int task);
bool bs_easy_file_task(easy_machine *easy, int task);
bool bs_easy_sound_task(easy_machine *easy, int task);

void bs_easy_clear_console(easy_machine *easy);
void bs_easy_go_on_reading(easy_machine *easy);
void bs_easy_draw_prompt(easy_machine *easy);
void bs_easy_set_input(easy_machine *easy, const bs_input *input);

// The file of that name in the program's folder, from 1; 0, with a warning, if there can be none.
size_t bs_easy_file(easy_machine *easy, const char *name);
void bs_easy_save_files(easy_machine *easy);
void bs_easy_transfer_files(easy_files *files, bs_snapshot *snapshot);
void bs_easy_free_files(easy_files *files);

// Brings the frame's sound up to the present.
void bs_easy_mix(easy_machine *easy);
void bs_easy_transfer_sound(easy_sound *sound, bs_snapshot *snapshot);
void bs_easy_free_sound(easy_sound *sound);

// run.c: as bs_machine_type describes them.
void bs_easy_connect_processor(easy_machine *easy);
void bs_easy_begin_frame(bs_machine *machine, const bs_input *input);
bool bs_easy_run(bs_machine *machine, uint64_t until);
void bs_easy_end_frame(bs_machine *machine);
