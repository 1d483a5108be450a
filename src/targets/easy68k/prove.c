// Runs every routine of the assembled text, and counts what it costs.
#include "base/random.h"
#include "targets/easy68k/rig.h"
#include "targets/routines.h"

enum { RANDOM_TRIALS = 4, RANDOM_RECTANGLES = 60, FAR = 20000 };

typedef struct {
    const easy_build *build;
    bs_result *result;
    easy_rig **rigs;
} prover;

static easy_trial whole_trial(const easy_build *build, const easy_routine *routine, const char *name, int x,
                              int y) {
    const bs_frame *frame = routine->frame;
    return (easy_trial){(uint32_t)bs_assembly_find(&build->assembly, name)->value,
                        {x, y},
                        .frame = frame,
                        .x = build->options.backdrop ? 0 : x,
                        .y = build->options.backdrop ? 0 : y,
                        {0, 0, frame->width - 1, frame->height - 1},
                        routine->action == EASY_ERASE ? build->art.erase : BS_CLEAR};
}

// On either side of each end of the table, far off the screen, and anywhere.
static bool try_positions(easy_rig *rig, const easy_routine *routine) {
    int last = rig->build->table.last_position;
    const int places[][2] = {{0, 0},  {last, 0},     {0, last},     {-1, 7},
                             {7, -1}, {last + 1, 0}, {0, last + 1}, {-FAR, FAR}};
    int count = easy_uses_table(routine->drawing.method) ? (int)BS_COUNT(places) : 0;
    bs_random random = {0};
    for (int i = 0; i < count + (rig->build->options.backdrop ? 0 : RANDOM_TRIALS); i++) {
        int reach = i % 2 ? FAR : EASY_WIDTH;
        int x = i < count ? places[i][0] : bs_random_below(&random, 2 * reach) - reach / 2,
            y = i < count ? places[i][1] : bs_random_below(&random, reach) - reach / 4;
        easy_trial trial = whole_trial(rig->build, routine, routine->name, BS_MIN(x, FAR), y);
        if (!bs_easy_run_trial(rig, &trial))
            return false;
    }
    return true;
}

static bool try_rectangle(easy_rig *rig, easy_trial *trial, int x, int y, int width, int height) {
    memcpy(trial->arguments, (int[]){x, y, width, height}, sizeof trial->arguments);
    trial->part = (bs_box){BS_MAX(x, 0), BS_MAX(y, 0), BS_MIN(x + width, trial->frame->width) - 1,
                           BS_MIN(y + height, trial->frame->height) - 1};
    return bs_easy_run_trial(rig, trial);
}

// Leaves `trial` as the costliest of the squares that cover the picture.
static bool try_rectangles(easy_rig *rig, easy_trial *trial) {
    int width = trial->frame->width, height = trial->frame->height, side = EASY_TYPICAL_SIDE;
    bs_random random = {0};
    bool good = try_rectangle(rig, trial, -side, -side, width + 2 * side, height + 2 * side);
    for (int i = 0; i < RANDOM_RECTANGLES && good; i++) {
        int x = bs_random_below(&random, width + 8) - 4, y = bs_random_below(&random, height + 8) - 4;
        int longest = i % 3 ? 4 : 4 * side, across = bs_random_below(&random, longest) - 1;
        good = try_rectangle(rig, trial, x, y, across, bs_random_below(&random, longest) - 1);
    }
    easy_trial costliest = *trial;
    long most = 0;
    for (int y = -3; y < height && good; y += side)
        for (int x = -5; x < width && good; x += side) {
            good = try_rectangle(rig, trial, x, y, side, side);
            costliest = rig->costs.instructions > most ? *trial : costliest;
            most = BS_MAX(most, rig->costs.instructions);
        }
    *trial = costliest;
    return good;
}

// Every code is printed, in a block of two lines of two.
static bool try_printing(easy_rig *rig, const easy_routine *first) {
    const easy_build *build = rig->build;
    const bs_frame *glyph = first->frame;
    int glyphs[BS_FONT_CODES];
    bs_map_font(first->sprite, build->request->settings, glyphs, &(bs_diagnostics){0});
    bs_frame block = {2 * glyph->width, 2 * glyph->height, glyph->origin_x, glyph->origin_y};
    block.pixels = bs_alloc((size_t)block.width * (size_t)block.height, sizeof(int32_t));
    char *name = bs_format("%s_print%s", first->sprite->name, easy_printer_ending(first->action));
    bool good = true;
    for (int code = 1; code <= BS_FONT_CODES && good; code += 4) {
        uint8_t text[6] = {[2] = '\n'};
        for (int i = 0; i < 4; i++) {
            int own = text[i + i / 2] = (uint8_t)(code + i == '\n' ? UINT8_MAX : code + i);
            int frame = own < BS_FONT_CODES ? glyphs[own] : BS_NO_GLYPH;
            for (int y = 0; y < glyph->height; y++)
                for (int x = 0; x < glyph->width; x++)
                    block.pixels[(i / 2 * glyph->height + y) * block.width + i % 2 * glyph->width + x] =
                        frame == BS_NO_GLYPH ? BS_CLEAR : bs_frame_pixel(&glyph[frame], x, y);
        }
        memcpy(rig->cpu->memory + EASY_SCRATCH, text, sizeof text);
        easy_trial trial = whole_trial(build, first, name, code - 10, 3 * code);
        trial.arguments[2] = EASY_SCRATCH;
        trial.takes_string = true;
        trial.frame = &block;
        trial.part = (bs_box){0, 0, block.width - 1, block.height - 1};
        good = bs_easy_run_trial(rig, &trial);
    }
    free(name);
    free(block.pixels);
    return good;
}

// With a known background, the routine leaves some pixels to it and paints others that are clear.
static void take_preview(const easy_rig *rig, const easy_trial *trial, bs_picture *preview) {
    const bs_art *art = &rig->build->art;
    *preview = bs_picture_new(trial->frame->width, trial->frame->height);
    for (size_t i = 0; i < bs_picture_pixels(preview); i++) {
        uint32_t drawn = rig->canvas.bitmap.pixels[i];
        if (trial->frame->pixels[i] != BS_CLEAR)
            preview->pixels[i] = drawn ? drawn : BS_OPAQUE | art->palette.at[art->background].rgb;
    }
}

static bool try_routine(const prover *prove, easy_rig *rig, size_t index) {
    const easy_build *build = prove->build;
    const easy_routine *routine = &build->routines.at[index];
    bs_routine *figures = &prove->result->routines.at[index];
    const int *window = build->options.window;
    easy_trial trial = whole_trial(build, routine, routine->name, window[0] / 2, window[1] / 2);
    bool restores = routine->action == EASY_RESTORE;
    if (!(restores ? try_rectangle(rig, &trial, 0, 0, trial.frame->width, trial.frame->height)
                   : bs_easy_run_trial(rig, &trial)))
        return false;
    if (index == 0)
        take_preview(rig, &trial, &prove->result->preview);
    if (!(restores ? try_rectangles(rig, &trial)
                   : try_positions(rig, routine->twin ? routine->twin : routine)) ||
        (build->options.font && easy_frame_number(routine) == 0 && !try_printing(rig, routine)))
        return false;
    long plain = bs_easy_run_plain(rig, &trial);
    if (build->request->wants_stories) {
        trial.story = &prove->result->stories.at[index];
        *trial.story = (bs_story){0, 0, (float)trial.frame->width, (float)trial.frame->height, (double)plain};
    }
    if (!bs_easy_run_trial(rig, &trial))
        return false;
    figures->cycles = rig->costs.cycles;
    figures->figures[0] = (double)rig->costs.instructions;
    figures->figures[1] = (double)rig->costs.traps;
    figures->gain = (double)plain / (double)rig->costs.instructions;
    figures->floor = restores ? 1 : bs_easy_floor(&routine->grid, build->art.palette.count);
    return true;
}

static char *prove_routine(void *context, size_t index, int worker, size_t *failed) {
    (void)failed;
    const prover *prove = context;
    easy_rig *rig = prove->rigs[worker] =
        prove->rigs[worker] ? prove->rigs[worker] : bs_easy_rig_new(prove->build);
    prove->result->routines.at[index].verified = try_routine(prove, rig, index);
    char *fault = rig->fault;
    rig->fault = NULL;
    return fault;
}

bool bs_easy_prove(const easy_build *build, bs_result *result, bs_diagnostics *diagnostics) {
    size_t count = build->routines.count, workers = (size_t)bs_worker_count(&build->request->workers);
    prover prove = {build, result, bs_alloc(workers, sizeof(void *))};
    BS_EACH(const easy_routine, routine, build->routines)
        bs_add_routine(build->request, result,
                       (bs_routine){
                           .name = routine->name,
                           .source = routine->sprite->source,
                           .kind = easy_kind(routine->action),
                           .same_as = routine->twin ? routine->twin->name : NULL,
                           .frame = easy_frame_number(routine),
                           .bytes = (long)bs_easy_routine_bytes(build, routine),
                       });
    bool proved = bs_run_proofs(build->request, result, count, prove_routine, &prove, diagnostics);
    for (size_t i = 0; i < workers; i++)
        bs_easy_rig_free(prove.rigs[i]);
    free(prove.rigs);
    return proved;
}
