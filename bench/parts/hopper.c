// The work in a frame of Hopper, and the speed of the GBA's model.
#include "bench.h"

enum { BLANKING = 83776, HALF_A_FRAME = 140448 };

static void play(const char *replay, int bound) {
    measurement run = run_blitsmith("run|" BUILD_DIR "/games/hopper/hopper.gba|--headless|--input|" SOURCE_DIR
                                    "/games/hopper/%s.replay",
                                    replay);
    double worst = run_figure(&run, "work", "max"), late = run_figure(&run, "late_frames", NULL),
           torn = run_figure(&run, "torn_frames", NULL);
    printf("  %-7s %4.0f frames, mean %5.0f, worst %5.0f, late %.0f, torn %.0f: %s. %.0f frames a second\n",
           replay, run_figure(&run, "frames", NULL), run_figure(&run, "work", "mean"), worst, late, torn,
           verdict(worst <= bound && late + torn == 0), run_figure(&run, "frames", NULL) / run.seconds);
}

void bench_hopper(void) {
    printf("Hopper: cycles of work in a frame; the worst must be at most %d, or %d where levels scroll\n",
           BLANKING, HALF_A_FRAME);
    play("stress", BLANKING);
    play("win", HALF_A_FRAME);
}
