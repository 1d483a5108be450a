// For --move: SPRITE_move, and over a picture SPRITE_uncover, which look a step up in the sprite's table.
//
// Their arguments are read from the stack in both conventions: the one for assembly pushes its registers
// first. They use only D0, D1, A0 and A1, which both allow.
#include "targets/easy68k/build.h"
#include "targets/raster/moves.h"

enum { PUSHED_BYTES = 12, C_ARGUMENTS = 6 };

// Of each argument's word, from the stack pointer.
typedef struct {
    int x, y, frame, dx, dy, to_frame;
} offsets;

static const offsets c_offsets = {.x = 6, .y = 10, .frame = 14, .dx = 18, .dy = 22, .to_frame = 26};
static const offsets pushed_offsets = {.frame = 0, .dx = 2, .dy = 4, .x = 6, .y = 8, .to_frame = 10};

typedef struct {
    const bs_raster_build *raster;
    const bs_sprite *sprite;
    const offsets *at;
    bs_m68_draft *draft;
    int table, slow; // labels
} writer;

static void enter(const writer *write, const char *kind) {
    bs_m68_say(write->draft, "%s_%s:", write->sprite->name, kind);
    if (!write->draft->for_c)
        bs_m68_say(write->draft, " movem.w d0-d5,-(sp)");
}

static void leave(const writer *write, const char *instruction) {
    if (!write->draft->for_c)
        bs_m68_say(write->draft, " adda.w #%d,sp", PUSHED_BYTES);
    bs_m68_say(write->draft, " %s", instruction);
}

// Counts a distance from the longest step back, in a register.
static void write_distance(const writer *write, int offset, int reach, int number) {
    bs_m68_say(write->draft, " moveq #%d,d%d\n add.w %d(sp),d%d\n cmpi.w #%d,d%d\n bhi.s @%d", reach, number,
               offset, number, 2 * reach, number, write->slow);
}

// A table's zero means the slow way.
static void write_fetch(const writer *write, int number) {
    bs_m68_say(write->draft, " lsl.w #2,d%d\n move.l 0(a0,d%d.w),d0\n beq.s @%d\n movea.l d0,a0", number,
               number, write->slow);
}

static void write_look_up(const writer *write) {
    const bs_raster_options *options = &write->raster->options;
    size_t frames = write->sprite->frames.count;
    write_distance(write, write->at->dx, options->reach_x, 1);
    write_distance(write, write->at->dy, options->reach_y, 0);
    bs_m68_say(write->draft, " mulu.w #%d,d0\n add.w d0,d1 ; the step's number\n lea [@%d],a0",
               2 * options->reach_x + 1, write->table);
    if (frames > 1) {
        bs_m68_say(write->draft,
                   " move.w %.0d(sp),d0\n mulu.w #%zu,d0\n add.w %d(sp),d0 ; the pair of frames",
                   write->at->frame, frames, write->at->to_frame);
        write_fetch(write, 0);
    }
    write_fetch(write, 1);
    leave(write, "jmp (a0)");
}

// Calls the old frame's routine at the old place, or the new frame's at the new.
static void write_call(const writer *write, bs_action action, bool moved) {
    bs_m68_draft *draft = write->draft;
    const offsets *at = write->at;
    const char *kind = bs_actions[action].kinds[BS_WHOLE];
    bool by_table = write->sprite->frames.count > 1;
    int x = draft->for_c ? 0 : 3;
    if (by_table)
        bs_m68_say(draft, " move.w %.0d(sp),d0\n lsl.w #2,d0\n lea [%s_%s_table],a0\n movea.l 0(a0,d0.w),a0",
                   moved ? at->to_frame : at->frame, write->sprite->name, kind);
    if (draft->for_c)
        bs_m68_say(draft, " movem.l 4(sp),d0/d1");
    else
        bs_m68_say(draft, " movem.w %d(sp),d3/d4", at->x);
    if (moved)
        bs_m68_say(draft, " add.w %d(sp),d%d\n add.w %d(sp),d%d", at->dx, x, at->dy, x + 1);
    if (draft->for_c)
        bs_m68_say(draft, " movem.l d0/d1,-(sp)");
    if (by_table)
        bs_m68_say(draft, " jsr (a0)");
    else
        bs_m68_say(draft, " jsr [%s_%s]", write->sprite->name, kind);
    if (draft->for_c)
        bs_m68_say(draft, " addq.l #8,sp");
}

static void write_move_over_picture(const writer *write) {
    enter(write, "move");
    for (int i = 0; i < C_ARGUMENTS && write->draft->for_c; i++)
        bs_m68_say(write->draft, " move.l %d(sp),-(sp)", 4 * C_ARGUMENTS);
    bs_m68_say(write->draft, " jsr [%s_uncover]", write->sprite->name);
    if (write->draft->for_c)
        bs_m68_say(write->draft, " adda.w #%d,sp", 4 * C_ARGUMENTS);
    write_call(write, BS_DRAW, true);
    leave(write, "rts");
}

static void write_tables(const writer *write) {
    const bs_moves *moves = bs_moves_of(write->raster, write->sprite);
    size_t frames = write->sprite->frames.count;
    int blocks = bs_m68_new_labels(write->draft, moves->block_count);
    bs_m68_data data = {.draft = write->draft, .size = 'l'};
    bs_m68_say(write->draft, "@%d%s", write->table, frames > 1 ? " ; by old frame, then new" : "");
    for (size_t pair = 0; pair < frames * frames && frames > 1; pair++)
        bs_m68_add_datum(&data, moves->blocks[pair] == BS_NO_BLOCK ? "0" : "@%d",
                         blocks + moves->blocks[pair]);
    for (int block = 0; block < moves->block_count; block++) {
        bs_m68_end_data(&data);
        bs_m68_say(write->draft, "@%d ; by dy, then dx", blocks + block);
        for (int entry = 0; entry < moves->block_entries; entry++) {
            const bs_raster_routine *routine = bs_move_entry(write->raster, moves, block, entry);
            if (routine)
                bs_m68_add_datum(&data, "@%d", easy_code_of(routine)->entry_label);
            else
                bs_m68_add_datum(&data, "0");
        }
    }
    bs_m68_end_data(&data);
}

// Area costs nothing here, so a step seldom saves anything unless much of the sprite stays where it is.
static bool has_useful_step(const bs_raster_build *raster, const bs_sprite *sprite) {
    for (size_t i = raster->first_step; i < raster->routines.count; i++) {
        const bs_raster_routine *routine = &raster->routines.at[i];
        const bs_sprite_step *step = &routine->step;
        if (routine->sprite == sprite && (step->dx || step->dy || step->to_frame != routine->frame_number))
            return true;
    }
    return false;
}

void bs_easy_write_mover(const easy_build *build, const bs_sprite *sprite, bs_m68_draft *draft) {
    writer write = {.raster = &build->raster,
                    .sprite = sprite,
                    .at = draft->for_c ? &c_offsets : &pushed_offsets,
                    .draft = draft};
    bool over_picture = build->raster.options.actions[BS_UNCOVER];
    write.table = bs_m68_new_labels(draft, 1);
    write.slow = bs_m68_new_labels(draft, 1);
    bs_m68_say(draft, "\n; Moves the sprite%s.",
               draft->for_c ? "" : " from D3,D4 by D1,D2, and from frame D0 to frame D5. All are words");
    if (over_picture)
        write_move_over_picture(&write);
    enter(&write, over_picture ? "uncover" : "move");
    bool looks_up = has_useful_step(&build->raster, sprite);
    if (looks_up)
        write_look_up(&write);
    bs_m68_say(draft, "@%d ; the slow way", write.slow);
    write_call(&write, bs_slow_wipe(&build->raster), false);
    if (!over_picture)
        write_call(&write, BS_DRAW, true);
    leave(&write, "rts");
    if (looks_up)
        write_tables(&write);
}
