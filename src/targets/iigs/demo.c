// For --demo: a disk that lays the frames out on the screen, a page at a time.
#include "machines/iigs/machine.h"
#include "targets/iigs/build.h"
#include "targets/iigs/disk.h"
#include "targets/iigs/line_palettes.h"
#include "targets/raster/routines.h"

enum { GAP = 4, BACKDROP = 0x223, FRAMES_A_PAGE = 180, SAMPLED_ROUTINES = 64 };

// `blank` clears the screen unseen. `show` lights it, and waits for a key or for a few seconds.
static const char player[] = "  lda #$01FF\n  tcs\n"
                             "  sep #$20\n"
                             "  lda #$41\n  sta >$E1C029 ; until now the screen's memory was interleaved\n"
                             "  lda #$17\n  sta >$E1C035 ; shadow the screen\n"
                             "  lda >$E1C036\n  ora #$80\n  sta >$E1C036\n"
                             "  lda >$E1C034\n  and #$F0\n  sta >$E1C034 ; a black border\n"
                             "  rep #$20\n"
                             "  jmp |page_1\n"
                             "blank: lda #0\n"
                             "  ldx #$2FE\n"
                             "black: sta >$019D00,x\n  dex\n  dex\n  bpl black\n"
                             "  sep #$20\n  lda #$C1\n  sta >$E1C029\n  rep #$20\n"
                             "  lda #%d\n  ldx #31998\n"
                             "clear: sta >$012000,x\n  dex\n  dex\n  bpl clear\n"
                             "  rts\n"
                             "show: ldx #30\n"
                             "colour: lda >%s_palette,x\n  sta >$019E00,x\n  dex\n  dex\n  bpl colour\n"
                             "  lda #%d\n  sta >%d\n"
                             "  ldx #%d\n"
                             "  sep #$20\n"
                             "frame: lda #%d\n  sta >%d\n  lda #%d\n  sta >%d\n"
                             "in_blanking: lda >$E1C02E\n  cmp #$E4\n  beq in_blanking\n"
                             "in_picture: lda >$E1C02E\n  cmp #$E4\n  bne in_picture\n"
                             "  lda >$E1C000\n  bmi turn\n"
                             "  dex\n  bne frame\n"
                             "turn: lda #%d\n  sta >%d\n  sta >$E1C010\n  rep #$20\n"
                             "  rts";

typedef struct {
    const iigs_build *build;
    bs_w65_code *code;
    const bs_raster_routine **shown;
    size_t count;
} demo;

// The frames from `first` that fit one row; gives the row's size.
static size_t fill_row(const demo *show, size_t first, int *width, int *height) {
    size_t end = first;
    for (*width = -GAP, *height = 0; end < show->count; end++) {
        const iigs_plan *plan = &iigs_code_of(show->shown[end])->plan;
        if (*width + GAP + 2 * plan->width > IIGS_WIDTH)
            break;
        *width += GAP + 2 * plan->width;
        *height = BS_MAX(*height, plan->height);
    }
    return end;
}

static size_t write_page(const demo *show, size_t first) {
    bool alone = show->build->options.mr_sprite;
    int width, height, total = -GAP;
    size_t end = first;
    while (end < show->count) {
        size_t next = fill_row(show, end, &width, &height);
        if (total + GAP + height > IIGS_HEIGHT)
            break;
        total += GAP + height;
        end = next;
    }
    bs_w65_write(show->code, "jsr |blank\n%s", alone ? "" : "jsl >blit_begin");
    for (int y = (IIGS_HEIGHT - total) / 2; first < end; y += height + GAP) {
        size_t row_end = fill_row(show, first, &width, &height);
        for (int column = (IIGS_WIDTH - width) / 4; first < row_end; first++) {
            const bs_raster_routine *routine = show->shown[first];
            const iigs_plan *plan = &iigs_code_of(routine)->plan;
            bs_w65_write(show->code, "%s #%d\n clc\n jsl >%s", alone ? "ldy" : "lda",
                         IIGS_SCREEN + y * IIGS_ROW_BYTES + column + plan->origin, routine->name);
            column += plan->width + GAP / 2;
        }
    }
    bs_w65_write(show->code, "%s", alone ? "sei" : "jsl >blit_end");
    bs_iigs_show_line_palettes(show->build, (IIGS_HEIGHT - total) / 2, show->code);
    return end;
}

// The promised background, or else an entry that the art leaves free.
static int choose_backdrop(const bs_art *art, bool ors) {
    if (ors || art->background != BS_CLEAR)
        return ors ? 0 : art->background;
    BS_EACH(const bs_palette_entry, entry, art->palette)
        if (!entry->used)
            return (int)(entry - art->palette.at);
    return 0;
}

static void write_demo(demo *show) {
    const bs_art *art = &show->build->raster.art;
    int backdrop = choose_backdrop(art, show->shown[0]->action == BS_OR), pages = 0;
    const bs_palette_entry *entry = &art->palette.at[backdrop];
    bs_w65_write(show->code, player, backdrop * 0x1111, show->build->raster.name,
                 entry->used ? bs_iigs_colour(entry->rgb) : BACKDROP,
                 IIGS_BANK + IIGS_PALETTES + 2 * backdrop, FRAMES_A_PAGE, IIGS_MARK_PASS, IIGS_MARK_ADDRESS,
                 IIGS_MARK_WAIT, IIGS_MARK_ADDRESS, IIGS_MARK_LOADING, IIGS_MARK_ADDRESS);
    for (size_t first = 0; first < show->count;) {
        bs_w65_write(show->code, "page_%d:", ++pages);
        first = write_page(show, first);
        bs_w65_write(show->code, "last_%d: jsr |show", pages);
    }
    bs_w65_write(show->code, pages > 1 ? "jmp |page_1" : "bra last_1");
}

bool bs_iigs_make_demo(bs_raster_build *raster, bs_buffer *disk, bs_diagnostics *diagnostics) {
    const iigs_build *build = iigs_build_of(raster);
    const bs_w65_program *program = &build->program;
    bs_w65_code code = {0};
    demo show = {.build = build, .code = &code, .shown = bs_alloc(raster->routines.count, sizeof(void *))};
    BS_EACH(const bs_raster_routine, routine, raster->routines)
        if (routine->style == BS_WHOLE && bs_actions[routine->action].shows_art &&
            (!show.count || show.shown[show.count - 1]->frame != routine->frame))
            show.shown[show.count++] = routine;
    uint32_t address = ((program->origin + (uint32_t)program->image.size) / IIGS_BANK + 1) * IIGS_BANK;
    write_demo(&show);
    bs_buffer bytes = bs_w65_assemble(&code, address, program);
    iigs_part parts[] = {{"--demo", address, bytes.data, bytes.size},
                         {"the code for --demo", program->origin, program->image.data, program->image.size}};
    bool good = bs_iigs_make_disk(parts, BS_COUNT(parts), bs_setting(raster->request->settings, "demo"), disk,
                                  diagnostics);
    bs_buffer_free(&bytes);
    free(show.shown);
    return good;
}

// From a quick search of routines spread evenly through the list.
static size_t guess_bytes(const bs_raster_build *raster) {
    iigs_build quick = *iigs_build_of(raster);
    bs_request request = *raster->request;
    request.effort = 0;
    quick.raster.request = &request;
    size_t count = raster->first_step;
    size_t stride = count / SAMPLED_ROUTINES | 1; // odd, so as to meet both phases and every kind
    size_t bytes = 0;
    size_t sampled = 0;
    for (size_t i = 0; i < count; i += stride, sampled++) {
        iigs_code code = {0};
        bs_raster_routine routine = raster->routines.at[i];
        if (routine.alias_of)
            continue;
        routine.code = &code;
        bs_raster_job job = bs_job_of(raster, &routine);
        bs_iigs_write_routine(&quick.raster, &routine, &job);
        bytes += code.bytes;
        bs_raster_job_free(&job);
        raster->back_end->free_code(&code);
    }
    return sampled ? bytes / sampled * count : 0;
}

// The full search shrinks code by far less than a fifth, so what is refused here could never have fitted.
bool bs_iigs_check_demo(bs_raster_build *raster, bs_diagnostics *diagnostics) {
    size_t budget = (size_t)raster->request->max_bytes;
    if (!bs_setting(raster->request->settings, "demo") || raster->first_step < SAMPLED_ROUTINES ||
        (budget && budget <= IIGS_DISK_BYTES))
        return true;
    size_t bytes = guess_bytes(raster);
    return bytes - bytes / 5 <= IIGS_DISK_BYTES ||
           bs_bad_input(diagnostics,
                        "%s: the routines would take about %zu KB, and the disk of --demo holds %d KB. Drop "
                        "--demo, or show fewer frames with --crop.",
                        raster->art.sprites.at->source, bytes >> 10, IIGS_DISK_BYTES >> 10);
}
