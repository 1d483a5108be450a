#include "targets/iigs/scene.h"

#include "targets/iigs/runtime.h"
#include "targets/raster/routines.h"

// In cycles of 1 MHz, on the bus.
enum { SOLID_COST = 5, MASKED_COST = 8, MERGE_COST = 1 };
enum { OPCODE_RTS = 0x60, LOWEST_ADDRESS = IIGS_SCREEN_END };

static bool is_needed(const iigs_plan *plan, int row, int column) {
    return column < plan->width && bs_iigs_is_needed(bs_iigs_cell(plan, row, column));
}

// ---- Drawing ----

static int store_cost(iigs_unit unit) {
    if (!unit.keep)
        return SOLID_COST;
    bool clears = (unit.keep | unit.value) != 0xFFFF;
    return MASKED_COST + (clears + (unit.value != 0)) * MERGE_COST;
}

// The cheapest words that cover a row. Words may overlap, which can save reading the screen.
static iigs_units cover_row(const iigs_plan *plan, int row) {
    iigs_units units = {0};
    if (plan->width == 1) {
        if (is_needed(plan, row, 0))
            *BS_APPEND(units) = bs_iigs_unit(plan, row, 0, 1);
        return units;
    }
    int cost[IIGS_ROW_BYTES + 3] = {0};  // of all from this column on
    int start[IIGS_ROW_BYTES + 1] = {0}; // of the word that covers this column
    for (int column = plan->width - 1; column >= 0; column--) {
        cost[column] = is_needed(plan, row, column) ? INT32_MAX : cost[column + 1];
        if (!is_needed(plan, row, column))
            continue;
        for (int first = BS_MIN(column, plan->width - 2); first >= BS_MAX(column - 1, 0); first--) {
            int total = store_cost(bs_iigs_unit(plan, row, first, 2)) + cost[first + 2];
            if (total < cost[column]) {
                cost[column] = total;
                start[column] = first;
            }
        }
    }
    for (int column = 0; column < plan->width; column++)
        if (is_needed(plan, row, column)) {
            *BS_APPEND(units) = bs_iigs_unit(plan, row, start[column], 2);
            column = start[column] + 1;
        }
    return units;
}

// Equal words come together, so that each value is loaded once.
static int compare_units(const void *first, const void *second) {
    const iigs_unit *a = first;
    const iigs_unit *b = second;
    if (a->keep != b->keep)
        return a->keep - b->keep;
    return a->value != b->value ? a->value - b->value : a->offset - b->offset;
}

// A row depends on nothing but X, so that any run of rows can be drawn alone.
static void draw_row(iigs_coder *coder, const iigs_plan *plan, int row) {
    iigs_units units = cover_row(plan, row);
    if (units.count)
        qsort(units.at, units.count, sizeof *units.at, compare_units);
    coder->now.a = IIGS_UNKNOWN;
    BS_EACH(const iigs_unit, unit, units) {
        bs_iigs_set_widths(coder, unit->width, 0);
        bs_iigs_store(coder, IIGS_VIA_X, unit);
    }
    bs_iigs_set_widths(coder, 2, 0);
    free(units.at);
}

// Where the box's address is below 0, adding to it carries into the next bank.
static void write_tall_entry(const char *name, bs_w65_code *code) {
    bs_w65_write(code,
                 "  cmp #%d\n  bcc %s_low\n"
                 "  pea |%d ; far above the screen, so start from the bank below\n  plb\n  plb\n  clc\n"
                 "  jsl >%s_low\n"
                 "  pea |%d\n  plb\n  plb\n  rtl\n"
                 "%s_low:",
                 LOWEST_ADDRESS, name, (IIGS_SCENE_BANK - 1) * 0x101, name, IIGS_SCENE_BANK * 0x101, name);
}

// The way in to the same code for the rows in the clip window. It jumps to the first that shows, with an RTS
// put for the time being at the first that does not. The code's first row lies `above` rows over the origin.
static void write_rows_entry(const char *name, const iigs_plan *plan, int above, int rows,
                             bs_w65_code *code) {
    bs_w65_write(code, "%s_rows::", name);
    if (plan->origin)
        bs_w65_write(code, "adc #%d", -plan->origin & 0xFFFF);
    if (plan->height > BS_MOST_CLIPPED_ROWS)
        write_tall_entry(name, code);
    bs_w65_write(code, "tcd ; keep the address\n tya\n eor #$FFFF");
    if (above)
        bs_w65_write(code, "clc\n adc #%d", above & 0xFFFF);
    bs_w65_write(code,
                 "  tay ; minus the top row, less one\n"
                 "  sec\n  adc >blit_clip_top\n  bpl %s_first\n  lda #0\n"
                 "%s_first: cmp #%d\n  bcs %s_none\n"
                 "  asl\n  pha ; twice the first row that shows\n"
                 "  tya\n  sec\n  adc >blit_clip_bottom\n  bmi %s_hidden\n"
                 "  cmp #%d\n  bcs %s_to_end\n"
                 "  asl\n  cmp 1,s\n  bcc %s_hidden\n",
                 name, name, rows, name, name, rows, name, name);
    bs_w65_write(code,
                 "  tax\n  lda >%s_starts,x\n  tax\n"
                 "  lda >%s,x\n  tay ; the code that the RTS replaces\n"
                 "  lda #%d\n  sta >%s,x\n"
                 "  pla\n  phx\n  jsr |%s_enter\n  plx\n"
                 "  tya\n  sta >%s,x\n  rtl\n"
                 "%s_hidden: pla\n"
                 "%s_none: rtl\n",
                 name, name, OPCODE_RTS, name, name, name, name, name);
    bs_w65_write(code,
                 "%s_to_end: pla\n"
                 "%s_enter: tax\n  lda >%s_starts,x\n  clc\n  adc >%s_base\n  pha\n"
                 "  tdc\n  tax\n  rts ; into that row\n"
                 "%s_base:",
                 name, name, name, name, name);
    bs_w65_word(code, name, -1);
}

static void write_draw(iigs_coder *coder, const bs_raster_routine *routine, const iigs_plan *plan) {
    bs_w65_code *code = coder->code;
    bs_box used = bs_iigs_smallest_box(plan);
    int32_t starts[IIGS_HEIGHT];
    bs_iigs_point_a(coder, 0);
    bs_iigs_transfer(coder, W65_TAX);
    coder->now.x = coder->now.a;
    for (int row = used.top; row <= used.bottom; row++) {
        starts[row] = (int32_t)code->size;
        draw_row(coder, plan, row);
    }
    bs_w65_write(code, "rtl");
    write_rows_entry(routine->name, plan, routine->frame->origin_y - used.top, bs_box_height(used), code);
    bs_w65_write(code, "%s_starts: ; of each row's code", routine->name);
    for (int row = used.top; row <= used.bottom; row++)
        bs_w65_word(code, NULL, starts[row]);
}

// ---- Restoring ----

// Gives the end of the run of words that starts at `column`. It crosses a gap if that is quicker than moving
// the stack.
static int end_of_run(const iigs_plan *plan, int row, int column) {
    for (;;) {
        column += 2;
        int ahead = is_needed(plan, row, column + 1) ? 1 : 0;
        if (is_needed(plan, row, column))
            continue;
        // A word that starts a byte early is no loss if the bytes from there on are odd in number.
        int length = 0;
        while (ahead && is_needed(plan, row, column + 1 + length))
            length++;
        if (length % 2 == 0)
            return column;
    }
}

// A row's end is where the stack starts for it, and serves as the direct page for the row below.
static void write_restore(iigs_coder *coder, const iigs_plan *plan) {
    for (int row = 0; row < plan->height; row++)
        for (int column = 0; column < plan->width; column++) {
            if (!is_needed(plan, row, column))
                continue;
            int first = row * IIGS_ROW_BYTES + column;
            column = end_of_run(plan, row, column);
            int last = row * IIGS_ROW_BYTES + column - 2;
            column--;
            if (!bs_iigs_reaches(coder->now.d, first) || !bs_iigs_reaches(coder->now.d, last)) {
                bool a_serves = bs_iigs_reaches(coder->now.a, first) && bs_iigs_reaches(coder->now.a, last);
                bs_iigs_point_d(coder, a_serves ? coder->now.a - IIGS_ADDRESS : first);
            }
            bs_iigs_point_s(coder, last + 1);
            for (int offset = last; offset >= first; offset -= 2) {
                bs_iigs_put(coder, W65_PEI, W65_IND, IIGS_ADDRESS + offset - coder->now.d, 2, 7);
                bs_iigs_charge(coder, &(iigs_unit){.offset = offset, .width = 2});
                coder->now.s -= 2;
            }
        }
}

int64_t bs_iigs_write_scene_routine(const iigs_build *build, const bs_raster_routine *routine) {
    iigs_code *own = routine->code;
    iigs_prices prices = bs_iigs_goal_prices(BS_FOR_TIME);
    if (routine->style == BS_CLIPPED) {
        bs_iigs_write_scene_clipped(routine);
        return 0;
    }
    if (routine->style == BS_BY_ROWS) {
        const bs_raster_routine *whole = bs_find_routine(
            &build->raster, routine->sprite, routine->frame_number, BS_WHOLE, BS_DRAW, routine->phase);
        bs_w65_write(&own->code, "jml >%s_rows", bs_original(whole)->name);
        return 0;
    }
    if (routine->action == BS_DRAW) {
        iigs_coder coder = bs_iigs_coder(&own->plan, &prices, true, &own->code);
        write_draw(&coder, routine, &own->plan);
        return coder.cost;
    }
    bs_w65_code body = {0};
    iigs_coder coder = bs_iigs_coder(&own->plan, &prices, true, &body);
    write_restore(&coder, &own->plan);
    bs_iigs_wrap(build, &body, coder.now.s != IIGS_UNKNOWN, &own->code);
    bs_w65_free(&body);
    return coder.cost;
}
