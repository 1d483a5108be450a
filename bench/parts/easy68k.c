// The EASy68K compiler against a greedy one, its time on the worst backgrounds, and the simulator's speed.
#include "bench.h"

#include "art/picture.h"
#include "base/file.h"
#include "base/random.h"

#include <math.h>

enum { INSTRUCTIONS = 200000000 };

static void compare(void) {
    double instructions = 0, traps = 0, over_loop = 0, worst = 0, seconds = 0,
           count = (double)corpus_sprites();
    for (size_t i = 0; i < corpus_sprites(); i++) {
        measurement run = run_blitsmith("compile|-t|easy68k|%s/sprites/%s.png", corpus_folder(),
                                        baseline_text(i, "sprite"));
        double ours = first_routine(&run, "instructions"),
               ratio = ours / baseline(i, "easy68k_greedy_instructions");
        instructions += log(ratio) / count;
        traps += log(first_routine(&run, "traps") / baseline(i, "easy68k_greedy_traps")) / count;
        over_loop += log(baseline(i, "easy68k_loop_instructions") / ours) / count;
        worst = fmax(worst, ratio);
        seconds = fmax(seconds, run.seconds);
    }
    printf("EASy68K: ours over the greedy compiler's, on %zu sprites\n", corpus_sprites());
    printf("  instructions %.3f (must 0.85, aim 0.65), worst %.3f  %s\n", exp(instructions), worst,
           verdict(exp(instructions) <= 0.85 && worst <= 1));
    printf("  traps        %.3f (must 1)  %s\n", exp(traps), verdict(traps <= 0));
    printf("  %.1f times fewer instructions than the pixel loop; the slowest took %.1f s\n", exp(over_loop),
           seconds);
}

static void write_file(const char *path, const bs_buffer *contents) {
    bs_files_write(&(bs_files){&(bs_file){(char *)path, *contents}, 1, 1}, &(bs_diagnostics){0});
}

// Rolling hills of colour, roughened by `noise` steps.
static void time_backdrop(const char *title, int noise) {
    bs_picture art = bs_picture_new(640, 480);
    bs_random random = {1};
    bs_buffer png = {0};
    for (int i = 0; i < art.width * art.height; i++) {
        int x = i % art.width, y = i / art.width;
        int level =
            (y / 2 + abs(x % 256 - 128) * abs(y % 128 - 64) / 256 + bs_random_below(&random, noise)) % 255;
        art.pixels[i] = BS_OPAQUE | (uint32_t)(level << 16 | (level * 7 & 0xFF) << 8 | (255 - level));
    }
    bs_encode_png(&art, &png);
    write_file("backdrop.png", &png);
    measurement run = run_blitsmith("compile|-t|easy68k|backdrop.png|--backdrop|--threads|1|-o|backdrop.X68");
    json_t *restore = json_array_get(json_object_get(run.json, "routines"), 1);
    printf("  %-12s %5.1f s %4.0f MB; %7.0f instructions to draw, %5.0f to restore 32x32\n", title,
           run.seconds, run.megabytes, first_routine(&run, "instructions"),
           json_number_value(json_object_get(restore, "instructions")));
    bs_buffer_free(&png);
    bs_picture_free(&art);
}

// A sieve, with calls, memory and arithmetic in about the mix of a game's logic.
static void time_simulator(void) {
    bs_buffer source = {0};
    bs_buffer_printf(
        &source,
        " org $1000\nstart move.l #%d,d7\n"
        "again lea $10000,a0\n move.w #1023,d0\nclear clr.l (a0)+\n dbra d0,clear\n moveq #2,d1\n"
        "next bsr strike\n addq.w #1,d1\n cmpi.w #64,d1\n blt next\n"
        " sub.l d6,d7\n bgt again\n simhalt\n"
        "strike movem.l d1-d2,-(sp)\n move.w d1,d2\n mulu d1,d2\n lea $10000,a0\n"
        "cross move.b #1,0(a0,d2.w)\n add.w d1,d2\n cmpi.w #4096,d2\n blt cross\n"
        " move.l #50000,d6\n movem.l (sp)+,d1-d2\n rts\n end start\n",
        INSTRUCTIONS);
    write_file("sieve.X68", &source);
    measurement run = run_blitsmith("run|sieve.X68|--headless");
    double instructions = run_figure(&run, "work", "mean") * run_figure(&run, "frames", NULL);
    printf("EASy68K: the simulator runs %.0f million instructions a second, headless (bound: 50)\n",
           instructions / run.seconds / 1e6);
    bs_buffer_free(&source);
}

void bench_easy68k(void) {
    if (corpus_sprites())
        compare();
    puts("EASy68K: a 640x480 backdrop of 255 colours, on one core (bound: 20 s)");
    time_backdrop("smooth", 1);
    time_backdrop("dithered", 3);
    time_backdrop("pure noise", 255);
    time_simulator();
}
