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
        over_loop += log(first_routine(&run, "gain")) / count;
        worst = fmax(worst, ratio);
        seconds = fmax(seconds, run.seconds);
    }
    printf("EASy68K: ours over the greedy compiler's, on %zu sprites\n", corpus_sprites());
    printf("  instructions %.3f (must 0.82, aim 0.70), worst %.3f  %s\n", exp(instructions), worst,
           verdict(exp(instructions) <= 0.82 && worst <= 1));
    printf("  traps        %.3f (must 1)  %s\n", exp(traps), verdict(traps <= 0));
    printf("  %.1f times fewer instructions than the pixel loop of `gain`; the slowest took %.1f s\n",
           exp(over_loop), seconds);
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
    double gain = json_number_value(json_object_get(restore, "gain"));
    bs_buffer source = bs_contents_of("backdrop.X68", 64 << 20);
    printf("  %-12s %5.1f s %4.0f MB; %4.1f MB of source; %7.0f instructions to draw, %5.0f to restore "
           "32x32, which is\n"
           "               %.1f times fewer than the pixel loop (must 1)  %s\n",
           title, run.seconds, run.megabytes, (double)source.size / 1e6, first_routine(&run, "instructions"),
           json_number_value(json_object_get(restore, "instructions")), gain, verdict(gain >= 1));
    bs_buffer_free(&source);
    bs_buffer_free(&png);
    bs_picture_free(&art);
}

// The mean instructions of a pan by 2 pixels, each step of which is made by `step`.
static double pan(const char *step) {
    bs_buffer source = {0};
    bs_buffer_printf(
        &source,
        " org $1000\nstart jsr level_reset\n moveq #0,d6\n"
        "next addq.w #2,d6\n%s\n moveq #94,d0\n trap #15\n"
        " cmpi.w #LEVEL_WIDTH-LEVEL_VIEW_WIDTH-1,d6\n blt next\n simhalt\n include 'level.X68'\n end start\n",
        step);
    write_file("pan.X68", &source);
    bs_buffer_free(&source);
    measurement run = run_blitsmith("run|pan.X68|--headless|--speed|100000000");
    return run_figure(&run, "work", "mean");
}

static void scroll(const char *level) {
    measurement run = run_blitsmith(
        "compile|-t|easy68k|%s/levels/%s.png|--map|--name|level|--view|320x192|--scroll|2,0|-o|level.X68",
        corpus_folder(), level);
    double scrolled = pan(" moveq #LEVEL_RIGHT2,d0\n jsr level_scroll");
    double drawn = pan(" move.w d6,d3\n moveq #0,d4\n jsr level_draw");
    printf("  %-8s %6.0f, against %6.0f to draw each view whole; compiled in %.0f s of processor time  %s\n",
           level, scrolled, drawn, run.processor_seconds, verdict(scrolled <= drawn));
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
    if (corpus_sprites()) {
        compare();
        puts("EASy68K: instructions for a step of 2 pixels, in a view of 320x192");
        scroll("meadow");
        scroll("hallway");
        scroll("caves");
    }
    puts("EASy68K: a 640x480 backdrop of 255 colours, on one core (bound: 20 s)");
    time_backdrop("smooth", 1);
    time_backdrop("dithered", 3);
    time_backdrop("pure noise", 255);
    time_simulator();
}
