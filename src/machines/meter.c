#include "machines/machine.h"
#include "machines/steadiness.h"

#include <math.h>

enum {
    OVERDUE_REFRESHES = 2,
    STUCK_REFRESHES = 30,
    STUCK_LOADING_REFRESHES = 300,
    RESTLESS_REFRESHES = 60,
    SMALL_SHARE = 16, // work under a 16th of a refresh is only an interrupt's, and no pass
};

static uint64_t now(const bs_machine *machine) {
    return machine->type->clock(machine);
}

double bs_budget(const bs_machine *machine, double refreshes) {
    return machine->meter.refresh * machine->meter.work_a_tick * refreshes;
}

static void set_refreshes(bs_machine *machine, double refreshes) {
    machine->meter.refreshes = refreshes;
    machine->budget = bs_budget(machine, refreshes);
}

void bs_meter_set_refresh(bs_machine *machine, double ticks) {
    machine->meter.refresh = ticks;
    set_refreshes(machine, machine->meter.refreshes);
}

bool bs_meter_start(bs_machine *machine, const bs_settings *settings, bs_diagnostics *diagnostics) {
    const bs_machine_type *type = machine->type;
    int rate = type->hertz;
    if (!bs_setting_number(settings, "rate", 1, 100, &rate, diagnostics))
        return false;
    if (type->has_beam && type->hertz % rate)
        return bs_bad_usage(
            diagnostics,
            "--rate: a pass lasts a whole number of refreshes, so it takes %d, %d, %d and so on, not %d.",
            type->hertz, type->hertz / 2, type->hertz / 3, rate);
    machine->meter.has_rate = bs_setting(settings, "rate");
    set_refreshes(machine, (double)type->hertz / rate);
    return true;
}

// ---- Passes ----

static void announce(const bs_machine *machine, const bs_loop_pass *pass) {
    if (machine->pass_ended)
        machine->pass_ended(machine->spend_context, pass);
}

static void count_pass(bs_machine *machine, bool late, bool unfinished) {
    bs_statistics *statistics = &machine->statistics;
    bs_loop_pass pass = {.kind = BS_PASS_PLAYED,
                         .frame = statistics->frames - unfinished,
                         .work = (double)machine->meter.work * machine->meter.work_a_tick,
                         .refreshes = machine->meter.refreshes,
                         .late = late,
                         .unfinished = unfinished};
    statistics->passes++;
    statistics->late_frames += late;
    statistics->last_work = pass.work;
    statistics->total_work += pass.work;
    statistics->most_load = BS_MAX(statistics->most_load, pass.work / pass.refreshes);
    if (pass.work > statistics->most_work) {
        statistics->most_work = pass.work;
        statistics->worst_frame = pass.frame;
        statistics->worst_refreshes = pass.refreshes;
    }
    announce(machine, &pass);
}

static void count_loading(bs_machine *machine) {
    machine->statistics.loading_frames++;
    announce(machine, &(bs_loop_pass){.kind = BS_PASS_LOADING});
}

static void begin_pass(bs_machine *machine) {
    bs_meter *meter = &machine->meter;
    meter->pass_began = now(machine);
    meter->work = 0;
    meter->said_late = false;
    meter->overran = false;
}

void bs_meter_end_start_up(bs_machine *machine) {
    const bs_statistics before = machine->statistics;
    if (machine->meter.started)
        return;
    machine->meter.started = true;
    machine->statistics = (bs_statistics){.frames = before.frames,
                                          .loading_frames = before.loading_frames + before.passes,
                                          .torn_frames = before.torn_frames,
                                          .flickered_frames = before.flickered_frames,
                                          .rule_violations = before.rule_violations};
    announce(machine, &(bs_loop_pass){.kind = BS_PASS_START_UP});
}

static bool has_too_much_work(const bs_meter *meter) {
    return (double)meter->work > meter->refresh * meter->refreshes;
}

static bool is_late(const bs_machine *machine) {
    const bs_meter *meter = &machine->meter;
    if (meter->keeps_own_time)
        return meter->said_late || (meter->has_rate && has_too_much_work(meter));
    // Without marks, a pass that lasts long may only be waiting for longer.
    if (!meter->marked && machine->type->has_beam)
        return has_too_much_work(meter);
    return (double)(now(machine) - meter->pass_began) >
           meter->refresh * meter->refreshes + (double)meter->grace;
}

// ---- With marks ----

static void finish_picture(bs_machine *machine) {
    if (!machine->judge || !machine->meter.video_changed)
        return;
    machine->meter.video_changed = false;
    machine->type->render(machine, bs_next_picture(machine->judge));
    bs_picture_finished(machine->judge);
}

// A late pass is longer than the program meant it to be, and the one after it may be shorter.
static void learn_pace(bs_machine *machine) {
    bs_meter *meter = &machine->meter;
    if (!meter->said_late && !meter->was_late) {
        meter->steady_passes++;
        meter->steady_ticks += now(machine) - meter->pass_began;
        double mean = (double)meter->steady_ticks / (double)meter->steady_passes;
        // Its clock counts hundredths of a second, so a period very near a whole number of them is one.
        double whole = round(mean * 100 / meter->ticks_a_second) * meter->ticks_a_second / 100;
        bs_meter_set_refresh(machine, fabs(mean - whole) < mean / 50 ? whole : mean);
    }
    meter->was_late = meter->said_late;
}

static void mark_pass(bs_machine *machine) {
    bs_meter *meter = &machine->meter;
    if (meter->loading || !meter->in_pass) {
        count_loading(machine);
    } else {
        count_pass(machine, is_late(machine), false);
        if (meter->keeps_own_time && !meter->has_rate)
            learn_pace(machine);
    }
    begin_pass(machine);
    meter->alive_at = meter->pass_began;
    meter->in_pass = true;
    meter->began_in_frame = true;
    meter->loading = false;
}

bool bs_meter_mark(bs_machine *machine, int mark) {
    bs_meter *meter = &machine->meter;
    if (mark > BS_MARK_REFRESHES && mark <= BS_MARK_REFRESHES + BS_MOST_REFRESHES) {
        set_refreshes(machine, mark - BS_MARK_REFRESHES);
        return true;
    }
    if (mark < BS_MARK_WAIT || mark > (meter->keeps_own_time ? BS_MARK_LATE : BS_MARK_LOADING))
        return false;
    bs_meter_end_start_up(machine);
    meter->marked = true;
    switch (mark) {
    case BS_MARK_PICTURE: finish_picture(machine); return true;
    case BS_MARK_LATE: meter->said_late = true; return true;
    case BS_MARK_PASS: mark_pass(machine); break;
    case BS_MARK_LOADING: meter->loading = true; break;
    default: break;
    }
    meter->waiting = mark == BS_MARK_WAIT;
    return true;
}

// ---- Without marks ----

void bs_meter_poll(bs_meter *meter, uint64_t now) {
    meter->polling = meter->may_be_polling && now - meter->polled_at <= meter->longest_poll;
    meter->may_be_polling = true;
    meter->polled_at = now;
}

void bs_meter_wait(bs_machine *machine) {
    bs_meter *meter = &machine->meter;
    meter->busy = 0;
    if (meter->marked)
        return;
    meter->alive_at = now(machine);
    finish_picture(machine);
    if (meter->started && !meter->overran)
        return;
    if (meter->started)
        count_pass(machine, is_late(machine), false);
    else
        count_loading(machine);
    bs_meter_end_start_up(machine);
    begin_pass(machine);
    meter->ended_in_frame = true;
}

static void end_frame_of_start_up(bs_machine *machine) {
    bs_meter *meter = &machine->meter;
    if (meter->in_loader)
        return;
    if (meter->loading)
        count_loading(machine);
    else // under a beam, a program that never waits misses every refresh
        count_pass(machine, machine->type->has_beam || is_late(machine), false);
    if (now(machine) >= meter->longest_start)
        meter->loading = false;
    begin_pass(machine);
}

static void end_frame_of_play(bs_machine *machine) {
    bs_meter *meter = &machine->meter;
    meter->loading = false;
    if (machine->type->has_beam && meter->busy > meter->grace) {
        meter->overran = true;
    } else if (!meter->ended_in_frame || (double)meter->work > meter->refresh / SMALL_SHARE) {
        count_pass(machine, is_late(machine), false);
        begin_pass(machine);
    }
}

static void end_frame_without_marks(bs_machine *machine) {
    bs_meter *meter = &machine->meter;
    if (meter->started)
        end_frame_of_play(machine);
    else
        end_frame_of_start_up(machine);
    meter->ended_in_frame = false;
    // A program that never waits never says that a picture is done, so what it has at each blanking must do.
    if ((double)meter->busy > RESTLESS_REFRESHES * meter->refresh)
        finish_picture(machine);
}

void bs_meter_end_frame(bs_machine *machine) {
    bs_meter *meter = &machine->meter;
    machine->loading = meter->loading && !meter->began_in_frame;
    if (!meter->marked)
        end_frame_without_marks(machine);
    meter->began_in_frame = false;
}

// ---- The end of a run ----

double bs_seconds_stuck(const bs_machine *machine) {
    const bs_meter *meter = &machine->meter;
    bool has_played = meter->marked ? meter->in_pass : meter->started;
    if (!has_played || machine->ended || bs_has_faulted(machine) ||
        (meter->loading && !machine->statistics.passes))
        return 0;
    double ticks = (double)(now(machine) - meter->alive_at);
    double limit = meter->loading ? STUCK_LOADING_REFRESHES : STUCK_REFRESHES + meter->refreshes;
    return ticks > limit * meter->refresh ? ticks / meter->ticks_a_second : 0;
}

void bs_meter_finish(bs_machine *machine) {
    const bs_meter *meter = &machine->meter;
    bool under_way = meter->marked ? meter->in_pass && !meter->loading : meter->overran;
    if (!under_way || machine->ended || bs_has_faulted(machine))
        return;
    double lasted = (double)(now(machine) - meter->pass_began) / meter->refresh;
    if (meter->keeps_own_time ? bs_seconds_stuck(machine) > 0
                              : lasted > meter->refreshes + OVERDUE_REFRESHES) {
        count_pass(machine, true, true);
        begin_pass(machine);
    }
}
