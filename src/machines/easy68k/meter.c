// Measures a game's loop from its marks, each an EXG of a data register with itself. A program that
// makes none has each frame for a pass, and rests only in STOP, task 23 and waiting for a key.
#include "machines/easy68k/state.h"

enum { MARK_WAIT = 1, MARK_WORK, MARK_PASS, MARK_LOADING = 5, MARK_LATE };

void bs_easy_set_waiting(easy_machine *easy, bool waiting) {
    easy_meter *meter = &easy->meter;
    meter->work += meter->waiting ? 0 : easy->cpu->instructions - meter->counted_to;
    meter->counted_to = easy->cpu->instructions;
    meter->waiting = waiting;
    easy->cpu->watched = waiting || easy->has_maps;
}

static void begin_pass(easy_machine *easy) {
    easy_meter *meter = &easy->meter;
    bs_statistics *statistics = &easy->machine.statistics;
    if (meter->loading || !meter->in_pass) {
        statistics->loading_frames++;
    } else {
        bs_count_pass(statistics, (double)meter->work, meter->late);
        meter->playing_ticks += bs_easy_now(easy) - meter->pass_began;
        easy->machine.budget = (double)meter->playing_ticks / (double)statistics->passes;
    }
    meter->marked = meter->in_pass = meter->began_in_frame = true;
    meter->loading = meter->late = false;
    meter->pass_began = bs_easy_now(easy);
    meter->work = 0;
}

void bs_easy_mark(void *machine, int mark) {
    easy_machine *easy = machine;
    if (mark == MARK_LATE)
        easy->meter.late = true;
    else if ((mark >= MARK_WAIT && mark <= MARK_PASS) || mark == MARK_LOADING)
        bs_easy_set_waiting(easy, mark == MARK_WAIT && easy->meter.marked);
    if (mark == MARK_PASS)
        begin_pass(easy);
    if (mark == MARK_LOADING)
        easy->meter.marked = easy->meter.loading = true;
}

void bs_easy_end_frame(easy_machine *easy) {
    easy_meter *meter = &easy->meter;
    easy->machine.loading = meter->loading && !meter->began_in_frame;
    meter->began_in_frame = false;
    if (meter->marked)
        return;
    bs_easy_set_waiting(easy, false);
    bs_count_pass(&easy->machine.statistics, (double)meter->work, false);
    meter->work = 0;
}
