// Measures a game's loop from its marks. A program that makes none has each display frame for a pass,
// and rests only in WAI.
#include "machines/iigs/state.h"

// A loop that waits for one line of the beam comes round within a few lines of a frame later.
enum { LATE_TICKS = IIGS_FRAME_TICKS + 4 * IIGS_LINE_TICKS };

void bs_iigs_count_work(iigs_machine *iigs, bool resting) {
    iigs_meter *meter = &iigs->meter;
    uint64_t work =
        !resting && (!meter->waiting || meter->interrupt_depth) ? iigs->bus->ticks - meter->counted_to : 0;
    if (work && iigs->machine.spend && (meter->in_pass || !meter->marked))
        iigs->machine.spend(iigs->machine.spend_context, iigs->instruction,
                            bs_iigs_microseconds((double)work));
    meter->work += work;
    meter->counted_to = iigs->bus->ticks;
}

static void begin_pass(iigs_machine *iigs) {
    iigs_meter *meter = &iigs->meter;
    bs_statistics *statistics = &iigs->machine.statistics;
    if (meter->loading)
        statistics->loading_frames++;
    else if (meter->in_pass)
        bs_count_pass(statistics, bs_iigs_microseconds((double)meter->work),
                      iigs->bus->ticks - meter->pass_began > LATE_TICKS);
    meter->in_pass = meter->began_in_frame = true;
    meter->loading = meter->waiting = false;
    meter->pass_began = iigs->bus->ticks;
    meter->work = 0;
}

static void finish_picture(iigs_machine *iigs) {
    for (int row = 0; row < IIGS_HEIGHT; row++)
        bs_iigs_scan(iigs, row, &iigs->finished);
    bs_picture_finished(iigs->judge, iigs->finished.pixels);
}

void bs_iigs_mark(iigs_machine *iigs, uint8_t mark) {
    iigs_meter *meter = &iigs->meter;
    bs_iigs_count_work(iigs, false);
    meter->marked = true;
    switch (mark) {
    case IIGS_MARK_WAIT: meter->waiting = true; break;
    case IIGS_MARK_WORK: meter->waiting = false; break;
    case IIGS_MARK_PASS: begin_pass(iigs); break;
    case IIGS_MARK_PICTURE: finish_picture(iigs); break;
    case IIGS_MARK_LOADING:
        meter->loading = true;
        meter->waiting = false;
        break;
    default: bs_iigs_fault(iigs, "it writes the unknown mark %d to $FF/B117", mark);
    }
}

void bs_iigs_end_frame(iigs_machine *iigs) {
    iigs_meter *meter = &iigs->meter;
    iigs->machine.loading = meter->loading && !meter->began_in_frame;
    meter->began_in_frame = false;
    if (meter->marked)
        return;
    bs_iigs_count_work(iigs, false);
    bs_count_pass(&iigs->machine.statistics, bs_iigs_microseconds((double)meter->work), false);
    meter->work = 0;
}
