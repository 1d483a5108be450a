// Proves --font's printers. A text is composed into one frame, and the printer is held to that frame's job.
#include "art/font.h"
#include "base/random.h"
#include "targets/raster/prove.h"
#include "targets/raster/routines.h"

enum { MOST_COLUMNS = 3, MOST_LINES = 2 };

static bs_frame blank_page(const bs_frame *glyph, const char *text) {
    int columns = 1;
    int lines = 1;
    for (int column = 0; *text; text++) {
        lines += *text == '\n';
        column = *text == '\n' ? 0 : column + 1;
        columns = BS_MAX(columns, column);
    }
    bs_frame page = {.width = columns * glyph->width,
                     .height = lines * glyph->height,
                     .origin_x = glyph->origin_x,
                     .origin_y = glyph->origin_y};
    size_t pixels = (size_t)page.width * (size_t)page.height;
    page.pixels = bs_alloc(pixels, sizeof *page.pixels);
    for (size_t i = 0; i < pixels; i++)
        page.pixels[i] = BS_CLEAR;
    return page;
}

static bs_frame compose(const bs_raster_build *build, const bs_sprite *sprite, const char *text) {
    int glyphs[BS_FONT_CODES];
    bs_map_font(sprite, build->request->settings, glyphs, &(bs_diagnostics){0}); // checked with the list
    bs_frame page = blank_page(sprite->frames.at, text);
    int width = sprite->frames.at->width;
    int height = sprite->frames.at->height;
    int left = 0;
    int top = 0;
    for (const uint8_t *code = (const uint8_t *)text; *code; code++) {
        if (*code == '\n') {
            left = 0;
            top += height;
            continue;
        }
        int frame = *code < BS_FONT_CODES ? glyphs[*code] : BS_NO_GLYPH;
        for (int y = 0; y < height && frame != BS_NO_GLYPH; y++)
            memcpy(&page.pixels[(top + y) * page.width + left], &sprite->frames.at[frame].pixels[y * width],
                   (size_t)width * sizeof *page.pixels);
        left += width;
    }
    return page;
}

static bs_raster_job text_job(const bs_raster_build *build, const bs_raster_routine *routine,
                              const char *text) {
    bs_frame page = compose(build, routine->sprite, text);
    bs_raster_routine whole = *routine;
    whole.frame = &page;
    bs_raster_job job = bs_job_of(build, &whole);
    free(page.pixels);
    return job;
}

static bool try_text(bs_harness *harness, const bs_raster_routine *routine, const char *text, int x, int y,
                     bool inked) {
    bs_raster_job job = text_job(harness->build, routine, text);
    bs_random random = {(uint8_t)*text};
    bool good = bs_run_trial(
        harness, &(bs_trial){.routine = routine,
                             .job = &job,
                             .route = BS_BY_PRINTER,
                             .x = x,
                             .y = y,
                             .window = BS_EVERYWHERE,
                             .text = text,
                             .inked = inked,
                             .ink = (uint32_t)bs_random_next(&random) & harness->build->screen.pixel_mask,
                             .fill = BS_RANDOM_FILL,
                             .seed = (uint8_t)*text});
    bs_raster_job_free(&job);
    return good;
}

bool bs_try_text(bs_harness *harness, const bs_raster_routine *routine, const char *text, int x, int y) {
    return try_text(harness, routine, text, x, y, false);
}

// Each byte alone, at every x modulo the alignment that the printer takes, and in many colours.
static void prove_ink(bs_harness *harness, const bs_raster_routine *first) {
    const bs_screen *screen = &harness->build->screen;
    const bs_frame *glyph = first->frame;
    int step = screen->prints_at_even_x ? 2 : 1;
    for (int code = 1; code <= UINT8_MAX; code++)
        for (int left = glyph->origin_x % step; left < 4 && left + glyph->width <= screen->width;
             left += step)
            if (code != '\n')
                try_text(harness, first, (const char[]){(char)code, 0}, left + glyph->origin_x,
                         glyph->origin_y, true);
}

bool bs_prove_printer(bs_harness *harness, const bs_raster_routine *first) {
    const bs_raster_build *build = harness->build;
    const bs_screen *screen = &build->screen;
    const bs_frame *glyph = first->frame;
    int alignment = screen->alignments[BS_WHOLE];
    int columns = BS_MAX(BS_MIN((screen->width - alignment) / glyph->width, MOST_COLUMNS), 1);
    int lines = BS_MAX(BS_MIN(screen->height / glyph->height, MOST_LINES), 1);
    int x = glyph->origin_x + (-glyph->origin_x & (alignment - 1));
    bool has_ink = build->options.ink && first->action == BS_DRAW && first->style == BS_WHOLE;
    int spare_rows = BS_MAX(screen->height - lines * glyph->height, 0);
    for (int code = 1; code < BS_FONT_CODES && !harness->fault;) {
        char text[MOST_LINES * (MOST_COLUMNS + 1)] = {0};
        char *end = text;
        for (int i = 0; i < columns * lines && code < BS_FONT_CODES; i++) {
            if (i && i % columns == 0)
                *end++ = '\n';
            code += code == '\n';
            *end++ = (char)code++;
        }
        int y = glyph->origin_y + code % (spare_rows + 1);
        try_text(harness, first, text, x, y, false);
        if (has_ink)
            try_text(harness, first, text, x, y, true);
    }
    if (has_ink)
        prove_ink(harness, first);
    return !harness->fault;
}
