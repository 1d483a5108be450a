// The Vectrex compiler on the scaffolds and the icons, and how its time grows.
#include "bench.h"

#include "base/random.h"

static const char *const icons[] = {"anchor",    "bug",   "gamepad-2", "ghost",  "rocket",
                                    "satellite", "skull", "star",      "swords", "zap"};

static measurement compile(const char *file, const char *options) {
    return run_blitsmith("compile|-t|vectrex|--threads|1|%s/vectors/%s.svg|%s", corpus_folder(), file,
                         options);
}

static void compare_scaffolds(void) {
    static const struct {
        const char *file, *title, *options;
        int must, aim;
    } cases[] = {
        {"scaffold", "standard", "", 13540, 11500},
        {"scaffold", "cautious", "--profile|cautious"},
        {"scaffold", "fast", "--profile|fast", 0, 9500},
        {"scaffold", "standard, list", "--optimize|size"},
        {"scaffold-with-rails", "standard", "", 16000, 14000},
        {"scaffold-with-rails", "cautious", "--profile|cautious"},
        {"scaffold-with-rails", "fast", "--profile|fast"},
        {"scaffold-with-rails", "standard, list", "--optimize|size"},
    };
    printf("Vectrex: scenes, on one core (bound: 10 s)\n  %-20s %-15s %6s %6s %5s %10s %7s %6s %6s\n",
           "scene", "rules", "cycles", "bytes", "idle", "BIOS-style", "seconds", "must", "aim");
    for (size_t i = 0; i < BS_COUNT(cases); i++) {
        measurement run = compile(cases[i].file, cases[i].options);
        double cycles = first_routine(&run, "cycles");
        printf("  %-20s %-15s %6.0f %6.0f %5.0f %10.0f %7.2f %6.d %6.d  %s\n", cases[i].file, cases[i].title,
               cycles, first_routine(&run, "bytes"), first_routine(&run, "idle_cycles"),
               first_routine(&run, "plain_cycles"), run.seconds, cases[i].must, cases[i].aim,
               cases[i].must ? verdict(cycles < cases[i].must) : "");
    }
}

static void compare_icons(void) {
    printf("Vectrex: icons, as scenes of 256 units and as sprites of 24\n  %-10s", "icon");
    for (int sprite = 0; sprite < 2; sprite++)
        printf(" %8s %6s %10s", "cycles", "bytes", "BIOS-style");
    for (size_t i = 0; i < BS_COUNT(icons); i++) {
        char *file = bs_format("lucide/%s", icons[i]);
        printf("\n  %-10s", icons[i]);
        for (int sprite = 0; sprite < 2; sprite++) {
            measurement run = compile(file, sprite ? "--sprite|--size|24" : "");
            printf(" %8.0f %6.0f %10.0f", first_routine(&run, "cycles"), first_routine(&run, "bytes"),
                   first_routine(&run, "plain_cycles"));
        }
        free(file);
    }
    puts("");
}

static double time_scatter(int segments) {
    bs_random random = {1};
    FILE *file = fopen("scatter.svg", "w");
    if (!file)
        abort();
    fputs("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 256 256' stroke='#fff'>", file);
    for (int i = 0; i < segments; i++) {
        int numbers[4];
        for (int n = 0; n < 4; n++)
            numbers[n] = n < 2 ? 10 + bs_random_below(&random, 236) : bs_random_below(&random, 21) - 10;
        fprintf(file, "<path d='M%d %dl%d %d.5'/>", numbers[0], numbers[1], numbers[2], numbers[3]);
    }
    fputs("</svg>", file);
    fclose(file);
    measurement run = run_blitsmith("compile|-t|vectrex|--threads|1|--effort|3|scatter.svg");
    printf("  %4d segments %7.2f s %5.0f MB\n", segments, run.seconds, run.megabytes);
    return run.seconds;
}

void bench_vectrex(void) {
    if (corpus_sprites()) {
        compare_scaffolds();
        compare_icons();
    }
    puts("Vectrex: scattered segments, at --effort 3 (bound: ten times as many take 20 times as long)");
    double few = time_scatter(96), many = time_scatter(960);
    printf("  ten times the segments take %.1f times as long\n", many / few);
}
