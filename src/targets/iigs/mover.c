// For --move: SPRITE_move, and over a picture SPRITE_uncover, which look a step up in the sprite's table.
//
// A place is 320 * y + x, so the difference of two is 320 * dy + dx. With the longest step added it is
// 320 * row + column of the table. As 320 is 5 * 64 and the column is small, the low six bits are the column,
// and the rest index a short list in which every fifth word is a row.
#include "targets/iigs/build.h"
#include "targets/raster/moves.h"

// In the work page, clear of the clip walker's and the printers' variables.
enum { NEW_PLACE = 0x50, OLD_PLACE = 0x52, FRAMES = 0x54, OFFSET = 0x56, RETURN = 0x58, RETURN_BANK = 0x5A };
enum { NONE = 0xFFFF, WORDS_A_ROW = IIGS_WIDTH / 64 };

typedef struct {
    iigs_build *build;
    const bs_sprite *sprite;
    const char *name; // the sprite's
    int page, phases, columns, rows;
    bs_w65_code code;
} writer;

static void keep_arguments(writer *write) {
    bs_w65_write(&write->code, "sta |%d\n sty |%d\n stx |%d", write->page + NEW_PLACE,
                 write->page + OLD_PLACE, write->page + FRAMES);
}

// Turns half of the table's index, in A, and a place into X and the screen address.
static void finish_index(writer *write, int place) {
    bs_w65_write(&write->code, "lsr |%d ; two pixels to a byte\n %s asl\n tax\n lda |%d\n adc #$2000",
                 write->page + place, write->phases == 2 ? "rol ; the phase\n" : "", write->page + place);
}

static void jump_by_frame(writer *write, bool old, bs_action action) {
    bs_w65_write(&write->code, "lda |%d\n and #$00FF ; the %s frame", write->page + FRAMES + old,
                 old ? "old" : "new");
    finish_index(write, old ? OLD_PLACE : NEW_PLACE);
    bs_w65_write(&write->code, "jml >%s_%s_any", write->name, bs_actions[action].kinds[BS_WHOLE]);
}

// Routines return to a fixed stack, so the return address comes off it for the length of the first call.
static void call_and_draw(writer *write, const char *first) {
    int page = write->page;
    bs_w65_write(&write->code,
                 "pla ; take the return address\n sta |%d\n phb\n pla\n sta |%d\n"
                 "jsl >%s_%s\n"
                 "lda |%d ; and put it back\n pha\n plb\n lda |%d\n pha",
                 page + RETURN, page + RETURN_BANK, write->name, first, page + RETURN_BANK, page + RETURN);
    jump_by_frame(write, false, BS_DRAW);
}

// Offsets count steps, until the phase is added.
static void look_up(writer *write) {
    const bs_raster_options *options = &write->build->raster.options;
    const char *name = write->name;
    int offset = write->page + OFFSET;
    int longest = options->reach_y * IIGS_WIDTH + options->reach_x;
    bs_w65_write(&write->code,
                 "%s_step: sec\n sbc |%d\n clc\n adc #%d ; from the table's corner\n"
                 "cmp #%d\n bcs %s_beyond\n"
                 "tay\n and #63 ; the column\n cmp #%d\n bcs %s_beyond\n sta |%d\n"
                 "tya\n asl\n asl\n asl\n xba\n and #$00FE\n tax\n"
                 "lda >%s_step_rows,x\n bmi %s_beyond\n adc |%d",
                 name, write->page + OLD_PLACE, longest, 2 * longest + 1, name, write->columns, name, offset,
                 name, name, offset);
    if (write->sprite->frames.count > 1)
        bs_w65_write(&write->code,
                     "sta |%d\n"
                     "lda |%d\n and #$00FF ; the old frame\n asl\n tax\n"
                     "lda |%d\n and #$00FF ; the new one\n asl\n adc >%s_pair_rows,x\n tax\n"
                     "lda >%s_pairs,x\n bmi %s_beyond\n adc |%d",
                     offset, write->page + FRAMES + 1, write->page + FRAMES, name, name, name, offset);
    finish_index(write, OLD_PLACE);
    // The old place was halved on the way to an empty entry.
    bs_w65_write(&write->code,
                 "jmp (%s_move_table,x)\n"
                 "%s_unlisted: txa\n lsr\n %s rol |%d\n"
                 "%s_beyond:",
                 name, name, write->phases == 2 ? "lsr\n" : "", write->page + OLD_PLACE, name);
}

static void write_code(writer *write) {
    const char *name = write->name;
    bs_w65_write(&write->code,
                 "; Moves the sprite. Y: its old place, and A: its new one, each 320 * y + x.\n"
                 "; X: 256 * its old frame + its new frame.\n%s_move::",
                 name);
    keep_arguments(write);
    if (write->build->raster.options.actions[BS_MOVE]) {
        look_up(write);
        call_and_draw(write, "wipe");
        bs_w65_write(&write->code, "%s_wipe:", name);
    } else {
        call_and_draw(write, "step_again");
        bs_w65_write(&write->code, "%s_step_again: lda |%d\n bra %s_step", name, write->page + NEW_PLACE,
                     name);
        bs_w65_write(&write->code,
                     "; The first half of that: it leaves the new frame to be drawn.\n%s_uncover::", name);
        keep_arguments(write);
        look_up(write);
    }
    jump_by_frame(write, true, bs_slow_wipe(&write->build->raster));
}

static void write_indices(writer *write, const bs_moves *moves) {
    bs_w65_code *code = &write->code;
    int frames = (int)write->sprite->frames.count;
    bs_w65_write(code, "%s_step_rows:", write->name);
    for (int i = 0; i <= (write->rows - 1) * WORDS_A_ROW; i++)
        bs_w65_word(code, NULL, i % WORDS_A_ROW ? NONE : i / WORDS_A_ROW * write->columns);
    if (frames == 1)
        return;
    bs_w65_write(code, "%s_pair_rows:", write->name);
    for (int frame = 0; frame < frames; frame++)
        bs_w65_word(code, NULL, 2 * frames * frame);
    bs_buffer pairs = {0};
    for (const int *block = moves->blocks; block < moves->blocks + frames * frames; block++)
        bs_buffer_add_le(&pairs,
                         (uint32_t)(*block == BS_NO_BLOCK ? NONE : *block * write->rows * write->columns), 2);
    bs_w65_write(code, "%s_pairs: ; the first step of each pair of frames", write->name);
    bs_w65_bytes(code, pairs.data, pairs.size);
    bs_buffer_free(&pairs);
}

static void write_table(writer *write, const bs_moves *moves, bool far) {
    bs_raster_build *raster = &write->build->raster;
    const char *unlisted = bs_strings_add(&raster->strings, "%s_unlisted", write->name);
    bs_w65_code jumps = {0};
    bs_w65_write(&write->code, "%s_move_table: ; by pair of frames, dy, dx and phase", write->name);
    for (int block = 0; block < moves->block_count; block++)
        for (int entry = 0; entry < moves->block_entries; entry++) {
            const bs_raster_routine *routine = bs_move_entry(raster, moves, block, entry);
            bs_iigs_add_table_entry(write->build, routine ? routine->name : unlisted, routine && far,
                                    &write->code, &jumps);
        }
    bs_w65_append(&write->code, &jumps, 0, jumps.lines.count);
    bs_w65_free(&jumps);
}

void bs_iigs_add_mover(iigs_build *build, const bs_sprite *sprite, bool far) {
    const bs_raster_options *options = &build->raster.options;
    const bs_moves *moves = bs_moves_of(&build->raster, sprite);
    writer write = {.build = build,
                    .sprite = sprite,
                    .name = sprite->name,
                    .page = build->options.work_page,
                    .phases = bs_phase_count(&build->raster, BS_WHOLE),
                    .columns = 2 * options->reach_x + 1,
                    .rows = 2 * options->reach_y + 1};
    write_code(&write);
    write_indices(&write, moves);
    write_table(&write, moves, far);
    bs_w65_add_piece(&build->program, &write.code);
}
