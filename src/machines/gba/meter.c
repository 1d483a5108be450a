#include "machines/gba/meter.h"

enum {
    LONGEST_POLL = 96, // cycles round a loop that polls, even unoptimised and in ROM
    // A loop that waits for one line of the beam comes round within a few lines of a frame later.
    LATE_CYCLES = GBA_FRAME_CYCLES + 4 * GBA_LINE_CYCLES,
    LONGEST_START = 4 * GBA_FRAME_CYCLES,
    RESTLESS_CYCLES = 60 * GBA_FRAME_CYCLES,
    VIDEO_REGISTERS_END = GBA_IO + 0x60,
};

void bs_gba_meter_store(gba_meter *meter, uint32_t address, uint32_t value) {
    meter->may_be_polling = meter->polling = false;
    if (address == GBA_MARK)
        meter->mark = (uint8_t)value;
    else if (address >= GBA_IO && address < GBA_ROM)
        meter->video_changed |= address < VIDEO_REGISTERS_END || address >= GBA_PALETTE;
}

void bs_gba_meter_poll(gba_meter *meter) {
    meter->polling = meter->may_be_polling && meter->now - meter->polled_at <= LONGEST_POLL;
    meter->may_be_polling = true;
    meter->polled_at = meter->now;
}

static void finish_picture(gba_meter *meter) {
    meter->picture_finished = meter->video_changed;
    meter->video_changed = false;
}

static void begin_pass(gba_meter *meter) {
    bs_statistics *statistics = &meter->machine->statistics;
    if (meter->loading)
        statistics->loading_frames++;
    else if (meter->in_pass)
        bs_count_pass(statistics, (double)meter->work, meter->now - meter->pass_began > LATE_CYCLES);
    meter->in_pass = meter->began_in_frame = true;
    meter->loading = false;
    meter->pass_began = meter->now;
    meter->work = 0;
}

static bool obey_mark(gba_meter *meter) {
    uint8_t mark = meter->mark;
    meter->mark = 0;
    meter->marked = true;
    switch (mark) {
    case GBA_MARK_PASS: begin_pass(meter); return true;
    case GBA_MARK_PICTURE: finish_picture(meter); return true;
    case GBA_MARK_LOADING: meter->loading = true; return true;
    default: return false;
    }
}

static void end_frame(gba_meter *meter) {
    meter->machine->loading = meter->loading && !meter->began_in_frame;
    meter->began_in_frame = false;
    if (meter->marked)
        return;
    if (meter->loading)
        meter->machine->statistics.loading_frames++;
    else
        bs_count_pass(&meter->machine->statistics, (double)meter->work, false);
    meter->loading &= !meter->waited_at && meter->now < LONGEST_START;
    meter->work = 0;
    // A program that never waits never says that a picture is done, so what it has at each blanking must do.
    if (meter->now - meter->waited_at > RESTLESS_CYCLES)
        finish_picture(meter);
}

bool bs_gba_meter_step(gba_meter *meter, const gba_step *step) {
    bs_machine *machine = meter->machine;
    meter->now += step->cycles;
    meter->polling &= meter->now - meter->polled_at <= LONGEST_POLL;
    if (step->kind == GBA_HALTED || meter->polling) {
        meter->waited_at = meter->now;
    } else if (step->cycles) {
        meter->work += step->cycles;
        if (machine->spend && !meter->loading && (meter->in_pass || !meter->marked))
            machine->spend(machine->spend_context, meter->instruction, step->cycles);
    }
    if (!meter->marked && (step->halting || meter->polling))
        finish_picture(meter);
    bool good = !meter->mark || obey_mark(meter);
    if (step->frame_ended)
        end_frame(meter);
    return good;
}
